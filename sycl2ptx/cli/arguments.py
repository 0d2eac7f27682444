"""Reads the command line. Wrong usage raises `OptionError`."""

from __future__ import annotations

import argparse
import re
from collections.abc import Sequence
from typing import Any, NamedTuple

from ..core.diagnostics import NOT_THE_SOURCES_FAULT, WARNINGS, Diagnostic, proposal
from ..errors import OptionError
from ..frontend.dialects import FAST_MATH
from ..nvptx.architectures import architecture
from ..options import Options
from ..report import Condition, parse_conditions
from ..support.cores import core_count
from .files import STANDARD_STREAM
from .flags.bounds import bound_options
from .flags.parser import LEVELS, make_parser
from .flags.reading import read_flags

_KINDS_FOR_IR = ("ptx", "llvm", "llvm-opt", "cubin", "json")
# Our warnings are on already, but for one that these would not turn on in clang either.
_WARNING_GROUPS = ("all", "extra", "pedantic")


class Settings(NamedTuple):
    """For one module, with the flags of a build."""

    options: Options  # for the last architecture
    other_architectures: list[str]
    remarks: list[Diagnostic]  # on its flags; they count if it has kernels


class Request(NamedTuple):
    modules: list[list[str]]  # the input files of each
    options: Options  # of the command line alone
    settings: list[Settings]  # of each module
    database: str | None
    is_whole_build: bool  # no file was named, so one without kernels is no mistake
    other_languages: list[str]  # the files of that build that are not C++
    jobs: int
    language: str | None  # of every input; by default its suffix tells
    output: str
    kind: str
    writes_dependencies: bool
    dependency_file: str | None
    dependency_target: str | None
    has_phony_targets: bool
    colour: str
    sarif_file: str | None
    unknown_warnings: list[str]
    report_format: str
    has_what_if: bool
    fail_on: tuple[Condition, ...]
    piped: dict[str, bytes]  # the inputs that cannot be read again, once they have been

    def is_ir(self, path: str) -> bool:
        return self.language == "ir" if self.language else path.lower().endswith((".ll", ".bc"))

    @property
    def settings_files(self) -> list[str]:
        return [path for path in (self.options.bounds_file, self.database) if path]

    @property
    def inputs(self) -> list[str]:
        """Those that are known before compiling."""
        sources = [path for paths in self.modules for path in paths]
        return [
            *sources,
            *self.options.includes,
            *self.options.macro_includes,
            *self.settings_files,
        ]


class _SharedOptions(Options):
    checks_globs = False  # `command` does it, for all modules together


def read_request(arguments: Sequence[str]) -> Request:
    """A faulty compilation database raises `CompileError`."""
    end = arguments.index("--") if "--" in arguments else len(arguments)
    parser, words = make_parser(), _respelled(arguments[:end])
    given, files = _parse(parser, words)
    files += arguments[end + 1 :]
    _check_usage(given, files)
    is_whole_build, build = not files, None
    others: list[str] = []
    if given.database is not None:
        from .flags.database import Database

        build = Database(given.database, given.ignore_flag or ())
        files, others = (files, []) if files else build.sources()
    modules = [files] if given.link else [[path] for path in files]
    is_shared = len(modules) > 1
    options = (alone := _settings(given, is_shared, [])).options
    settings = [alone] * len(modules)
    for index, (theirs, remarks) in enumerate(map(build.flags_for, modules) if build else ()):
        joined = _parse(parser, theirs + words)[0]
        joined.arch = given.arch or joined.arch
        settings[index] = _settings(joined, is_shared, remarks)
    request = Request(
        modules=modules,
        options=options,
        settings=settings,
        database=build.path if build else None,
        is_whole_build=is_whole_build and not given.link,
        other_languages=others,
        jobs=given.jobs or core_count(),
        language=given.language,
        output=given.output,
        kind=given.emit,
        writes_dependencies=given.MD or given.MF is not None,
        dependency_file=given.MF,
        dependency_target=given.MT,
        has_phony_targets=given.MP,
        colour=given.color,
        sarif_file=given.sarif,
        unknown_warnings=[
            f"unknown warning '{name}'{proposal(name, WARNINGS)}"
            for switch, is_on in _switches(given).items()
            # Builds silence many of clang's warnings, which is worth no word unless it is a typo.
            if (name := switch.removeprefix("error=")) not in (*WARNINGS, *_WARNING_GROUPS, "error")
            and (is_on or proposal(name, WARNINGS))
        ],
        report_format=given.report_format or _format_of(given.output),
        has_what_if=not given.no_what_if,
        fail_on=parse_conditions(given.fail_on or ()),
        piped={},
    )
    _check_kind(request, given)
    return request


def _respelled(arguments: Sequence[str]) -> list[str]:
    flags = read_flags(arguments)
    for flag in (flag for flag in flags if flag.reason):
        raise OptionError(flag.refusal)
    return [word for flag in flags for word in flag.ours]


def _parse(
    parser: argparse.ArgumentParser, words: list[str]
) -> tuple[argparse.Namespace, list[str]]:
    """Files are the leftovers, so that they may stand between options."""
    given, files = parser.parse_known_args(words)
    for word in files:
        if word.startswith("-") and word != STANDARD_STREAM:
            known = re.findall(r"(?<![\w-])--?[a-zA-Z][\w-]+", parser.format_help())
            raise OptionError(f"unknown option '{word}'{proposal(word.split('=')[0], known)}")
    return given, files


def _switches(given: argparse.Namespace) -> dict[str, bool]:
    """The last word on a warning holds."""
    if given.is_quiet:
        return dict.fromkeys(WARNINGS, False)
    switches = {}
    for word in given.warnings or ():
        switches[word.removeprefix("no-")] = not word.startswith("no-")
        if word.startswith("error="):
            switches[word.removeprefix("error=")] = True
    return switches


def _settings(given: argparse.Namespace, is_shared: bool, remarks: list[Diagnostic]) -> Settings:
    named = [name for each in given.arch or [Options.arch] for name in each.split(",")]
    named = [name for name in named if not name.startswith("gfx")] or named  # AMD's
    named = list(dict.fromkeys(named[::-1]))[::-1]
    is_too_old = re.compile(r"sm_([2-6]\d|7[0-4])").fullmatch
    *others, last = [name for name in named if not is_too_old(name)] or named[-1:]
    try:
        for name in others:
            architecture(name)
    except ValueError as error:
        raise OptionError(str(error)) from None
    if left_out := [name for name in named if name not in (*others, last)]:
        message = f"{', '.join(left_out)} is left out: the oldest architecture is sm_75"
        remarks = [*remarks, Diagnostic("warning", message, "sycl2ptx")]
    return Settings(_options(given, last, is_shared), others, remarks)


def _math_liberties(given: argparse.Namespace) -> list[str]:
    allowed = dict.fromkeys(FAST_MATH, given.level == "fast")
    for is_allowed, parts in given.math or ():
        allowed |= dict.fromkeys(parts, is_allowed)
    return [part for part in FAST_MATH if allowed[part]]


def _warning_options(switches: dict[str, bool]) -> dict[str, Any]:
    are_errors = switches.get("error", False)
    fatal = [name for name in WARNINGS if switches.get(f"error={name}")]
    if are_errors and any(switches.get(f"error={name}") is False for name in WARNINGS):
        ordinary = [name for name in WARNINGS if name not in NOT_THE_SOURCES_FAULT]
        are_errors, fatal = False, fatal + [n for n in ordinary if f"error={n}" not in switches]
    return {
        "warnings": [name for name in WARNINGS if switches.get(name) is True],
        "disabled_warnings": [name for name in WARNINGS if switches.get(name) is False],
        "warnings_are_errors": are_errors,
        "error_warnings": fatal,
    }


def _options(given: argparse.Namespace, arch: str, is_shared: bool) -> Options:
    words = [(True, "__OPTIMIZE_SIZE__")] * (given.level in ("s", "z")) + (given.macros or [])
    macros = {re.split("[(=]", text)[0]: (is_set, text) for is_set, text in words}
    liberties = _math_liberties(given)
    is_fast = len(liberties) == len(FAST_MATH)
    return (_SharedOptions if is_shared else Options)(
        arch=arch,
        standard=given.std,
        defines=tuple(text for is_set, text in macros.values() if is_set),
        undefines=tuple(text for is_set, text in macros.values() if not is_set),
        quote_dirs=given.quote_dirs,
        include_dirs=given.include_dirs,
        system_dirs=given.system_dirs,
        after_dirs=given.after_dirs,
        includes=given.include,
        macro_includes=given.imacros,
        host_flags=given.host_flag,
        optimization=LEVELS[given.level],
        fast_math=is_fast,
        relaxed_math=() if is_fast else liberties,
        contract=given.ffp_contract != "off",
        overflow_wraps=given.wraps,
        kernels=tuple(given.kernel or ()),
        instantiate=tuple(given.instantiate or ()),
        keep_going=given.keep_going,
        ptxas_options=tuple(given.Xptxas or ()),
        cache=not given.no_cache,
        line_info=given.lineinfo,
        **_warning_options(_switches(given)),
        **bound_options(given),
    )


def _format_of(output: str) -> str:
    suffix = output.lower().rpartition(".")[2] if "." in output else ""
    return {"json": "json", "html": "html", "htm": "html"}.get(suffix, "text")


def _check_kind(request: Request, given: argparse.Namespace) -> None:
    if request.kind != "report" and (given.report_format or given.no_what_if):
        raise OptionError("--report-format and --no-what-if go with --emit report")
    if request.kind == "preprocessed" and request.fail_on:
        raise OptionError("--fail-on judges compiled kernels, and preprocessing compiles none")
    needs_source = {
        f"--emit {request.kind}": request.kind not in _KINDS_FOR_IR,
        "--link": given.link,
        "--fail-on": request.fail_on,
        "--kernel": given.kernel,
    }
    for path in (path for paths in request.modules for path in paths if request.is_ir(path)):
        for flag in (flag for flag, is_given in needs_source.items() if is_given):
            hint = "; --bounds-for chooses the kernels that get bounds" * (flag == "--kernel")
            raise OptionError(f"{flag} needs SYCL source, and '{path}' is LLVM IR{hint}")


def _check_usage(given: argparse.Namespace, files: list[str]) -> None:
    if not files and given.database is None:
        raise OptionError("no input file")
    if files.count(STANDARD_STREAM) > 1:
        raise OptionError("standard input can be read only once")
    if given.link and given.emit == "preprocessed":
        raise OptionError("preprocessed files cannot be linked")
    paths = {"-o": given.output, "-MF": given.MF, "-p": given.database, "--sarif": given.sarif}
    for flag in (flag for flag, path in paths.items() if path == ""):
        raise OptionError(f"{flag} needs a file name")
    if given.jobs < 0:
        raise OptionError(f"-j needs a number of jobs, not {given.jobs}")
