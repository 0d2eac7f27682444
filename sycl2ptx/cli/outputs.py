"""Where output goes, and how it gets there whole or not at all."""

from __future__ import annotations

import os
import re
from collections.abc import Iterable
from contextlib import suppress
from typing import NamedTuple, TextIO

from ..errors import OptionError
from .arguments import REPORT_SUFFIXES, STANDARD_STREAM, SUFFIXES, Request

_STDIN, _STDOUT = 0, 1
# With these, -o names one file for all inputs.
_DOCUMENT_SUFFIXES = {"report": (".txt", ".json", ".html", ".htm"), "patch": (".patch", ".diff")}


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
    destinations = [_destination(paths[0], folder, request) for paths in request.modules]
    outputs = [each.output for each in destinations if each.output != STANDARD_STREAM]
    outputs = outputs if folder else outputs[:1]
    rules = {each.dependency_file for each in destinations if each.dependency_file}
    seen = set()
    for path in (*outputs, *rules):
        if (real := os.path.realpath(path)) in seen and not _is_special(path):
            raise OptionError(f"two outputs would both be written to '{path}'")
        seen.add(real)
    if request.kind == "cubin" and not outputs and (len(destinations) > 1 or os.isatty(_STDOUT)):
        raise OptionError("a cubin is binary: say with -o where it goes")
    inputs = [path for paths in request.modules for path in paths]
    refuse_overwriting([*outputs, *rules], filter(None, [*inputs, request.options.bounds_file]))
    return destinations


def _destination(path: str, folder: str | None, request: Request) -> Destination:
    stem = "stdin" if path == STANDARD_STREAM else os.path.splitext(os.path.basename(path))[0]
    default_name = stem + SUFFIXES[request.kind]
    if request.kind == "report":
        default_name += REPORT_SUFFIXES[request.report_format]
    output = os.path.join(folder, default_name) if folder else request.output
    target = default_name if output == STANDARD_STREAM else output
    dependency_file = request.dependency_file or os.path.splitext(target)[0] + ".d"
    return Destination(
        output,
        dependency_file if request.writes_dependencies else None,
        request.dependency_target or _escaped_for_make(target),
    )


def refuse_overwriting(outputs: Iterable[str], inputs: Iterable[str]) -> None:
    existing = [path for path in outputs if path != STANDARD_STREAM and os.path.isfile(path)]
    for source in inputs:
        for path in existing:
            with suppress(OSError):
                if os.path.samestat(os.stat(path), _status_of_input(source)):
                    raise OptionError(f"the output '{path}' would overwrite an input file")


def _status_of_input(path: str) -> os.stat_result:
    return os.fstat(_STDIN) if path == STANDARD_STREAM else os.stat(path)


def make_rule(target: str, prerequisites: Iterable[str]) -> bytes:
    paths = [_escaped_for_make(p) for p in dict.fromkeys(prerequisites) if p != STANDARD_STREAM]
    return os.fsencode(" \\\n  ".join([f"{target}:", *paths]) + "\n")


def _escaped_for_make(path: str) -> str:
    return re.sub(r"([ \t#])", r"\\\1", path).replace("$", "$$")


def _is_special(path: str) -> bool:
    """A device or a pipe, which must be written to and not replaced."""
    return path.startswith("/dev/std") or (os.path.exists(path) and not os.path.isfile(path))


def wants_colour(choice: str, stream: TextIO | None) -> bool:
    is_declined = os.environ.get("NO_COLOR") or os.environ.get("TERM") == "dumb"
    is_terminal = stream is not None and stream.isatty()
    return choice == "always" or (choice == "auto" and is_terminal and not is_declined)


def write(path: str, data: bytes) -> None:
    if path == STANDARD_STREAM:
        # Through its own buffer, so that a failure cannot come back when Python exits.
        with open(_STDOUT, "wb", closefd=False) as stream:
            stream.write(data)
    elif _is_special(path):
        with open(path, "ab") as stream:
            stream.write(data)
    else:
        _replace(os.path.realpath(path), data)


def _replace(path: str, data: bytes) -> None:
    draft = os.path.join(os.path.dirname(path), f".sycl2ptx-{os.urandom(6).hex()}")
    try:
        with open(draft, "xb") as file:
            file.write(data)
        os.replace(draft, path)
    except BaseException:
        with suppress(OSError):
            os.unlink(draft)
        raise
