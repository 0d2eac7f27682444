"""Where each output goes, and the make rules that name them."""

from __future__ import annotations

import os
import re
from collections import defaultdict
from collections.abc import Iterable
from typing import TextIO

from ..core.diagnostics import Diagnostic
from ..core.tuples import NamedTuple
from ..errors import CompileError, OptionError
from ..report import SUFFIXES as REPORT_SUFFIXES
from .arguments import Request
from .files import STANDARD_STREAM, clash
from .flags.parser import SUFFIXES

_STDOUT = 1
_THE_COMPILER = os.path.abspath(__file__)  # every output does depend on it
# With these, -o names one file for all inputs.
_DOCUMENT_SUFFIXES = {"report": (*REPORT_SUFFIXES.values(), ".htm"), "patch": (".patch", ".diff")}


class Destination(NamedTuple):
    output: str
    dependency_file: str | None
    dependency_target: str


def output_folder(request: Request) -> str | None:
    output = request.output
    is_document = output.lower().endswith(_DOCUMENT_SUFFIXES.get(request.kind, ()))
    needs_folder = len(request.modules) > 1 and not is_document
    is_folder = needs_folder or output.endswith(("/", os.sep)) or os.path.isdir(output)
    return output if is_folder and output != STANDARD_STREAM else None


def plan(request: Request) -> list[Destination]:
    """One destination for each module, named after its first file."""
    folder = output_folder(request)
    if folder and os.path.lexists(folder) and not os.path.isdir(folder):
        raise OptionError(f"with several inputs -o names a folder, and '{folder}' is none")
    firsts = [paths[0] for paths in request.modules]
    stems = _distinct_stems(firsts) if folder else map(_stem, firsts)
    destinations = [_destination(stem, folder, request) for stem in stems]
    outputs = [each.output for each in destinations]
    outputs = outputs if folder else outputs[:1]
    is_printed = STANDARD_STREAM in outputs
    if request.kind == "cubin" and is_printed and (len(destinations) > 1 or os.isatty(_STDOUT)):
        raise OptionError("a cubin is binary: say with -o where it goes")
    if is_printed and request.sarif_file == STANDARD_STREAM:
        raise OptionError("--sarif - takes standard output: say with -o where the rest goes")
    rules = {each.dependency_file for each in destinations}
    refuse_clashes(filter(None, [*outputs, *rules, request.sarif_file]), request.inputs)
    return destinations


def _stem(path: str) -> str:
    return "stdin" if path == STANDARD_STREAM else os.path.splitext(os.path.basename(path))[0]


def _distinct_stems(paths: list[str]) -> list[str]:
    """Files of one name keep the folders that tell them apart, and at last their suffixes."""
    namesakes = defaultdict(set)
    for path in paths:
        namesakes[_stem(path)].add(os.path.abspath(path))

    def distinct(path: str) -> str:
        if len(alike := namesakes[_stem(path)]) == 1 or path == STANDARD_STREAM:
            return _stem(path)
        whole, folders = os.path.abspath(path), [*map(os.path.dirname, alike)]
        below = os.path.relpath(whole, os.path.commonpath(folders))
        return below if folders.count(os.path.dirname(whole)) > 1 else os.path.splitext(below)[0]

    return [*map(distinct, paths)]


def _destination(stem: str, folder: str | None, request: Request) -> Destination:
    default_name = stem + SUFFIXES[request.kind]
    if request.kind == "report":
        default_name += REPORT_SUFFIXES[request.report_format]
    output = os.path.join(folder, default_name) if folder else request.output
    target = default_name if output == STANDARD_STREAM else output
    dependency_file = request.dependency_file or os.path.splitext(target)[0] + ".d"
    return Destination(
        output,
        dependency_file if request.writes_dependencies else None,
        request.dependency_target or _escaped_for_make(target).replace("%", "\\%"),
    )


def refuse_clashes(outputs: Iterable[str], inputs: Iterable[str]) -> None:
    if problem := clash(outputs, inputs):
        raise OptionError(problem)


def make_rule(target: str, sources: list[str], others: list[str], has_phonies: bool) -> bytes:
    """Raises `CompileError` for a file whose name make would read as something else."""
    paths = [path for path in dict.fromkeys([*sources, *others]) if path != STANDARD_STREAM]
    if paths and "=" in paths[0]:
        # make reads `target: N=4/k.cpp` as an assignment, so another file has to stand first.
        paths.insert(0, next((path for path in paths if "=" not in path), _THE_COMPILER))
        paths = list(dict.fromkeys(paths))
    unreadable = [path for path in paths if re.search(r"[\r\n\t;|]|[\\)]$|^[+?!]?=", path)]
    unreadable += [each for each in (target, *paths[:1]) if "=" in re.sub(r"\$\(.*\)", "", each)]
    for path in unreadable:
        message = f"a make rule cannot name the file {path!r}"
        raise CompileError([Diagnostic("error", message, "sycl2ptx")])
    lines = [" \\\n  ".join([f"{target}:", *map(_escaped_for_make, paths)])]
    if has_phonies:  # with = or %, the line would be an assignment or a pattern
        plain = [
            path for path in paths if path not in sources and not re.search("[=%]|^[.]\\w", path)
        ]
        lines += [f"{_escaped_for_make(path)}:" for path in plain]
    return os.fsencode("\n".join(lines) + "\n")


def _escaped_for_make(path: str) -> str:
    drive, rest = os.path.splitdrive(path)
    return drive + re.sub(r"(\\*)([ \t#:])", r"\1\1\\\2", rest).replace("$", "$$")


def wants_colour(choice: str, stream: TextIO | None) -> bool:
    is_declined = os.environ.get("NO_COLOR") or os.environ.get("TERM") == "dumb"
    is_terminal = stream is not None and stream.isatty()
    return choice == "always" or (choice == "auto" and is_terminal and not is_declined)
