"""Reads the command line into a `Request`: which files to compile, how, and what to write."""

from __future__ import annotations

import argparse
import re
import sys
from collections.abc import Sequence

from ..core.diagnostics import proposal
from ..core.tuples import NamedTuple
from ..errors import OptionError
from ..options import Options
from ..report import Condition, format_of, parse_conditions
from ..support.cores import core_count
from .files import STANDARD_STREAM
from .flags.meaning import Settings, settings_from, unknown_warnings
from .flags.parser import make_parser
from .flags.reading import read_flags

_KINDS_FOR_IR = ("ptx", "llvm", "llvm-opt", "cubin", "json", "report")
_KINDS_WITHOUT_CODE = ("preprocessed", "ast", "patch")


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
    compared: list[str]
    fail_on: tuple[Condition, ...]
    baseline: str | None
    names_architecture: bool  # else compiled code is judged for its own
    piped: dict[str, bytes]  # the inputs that cannot be read again, once they have been

    def is_ir(self, path: str) -> bool:
        return self.language == "ir" if self.language else path.lower().endswith((".ll", ".bc"))

    @property
    def has_gate(self) -> bool:
        """May raise `CompileError` for the bounds file, whose budgets are a gate too."""
        if self.fail_on or self.baseline:
            return True
        limits = (limit for table in self.options.bounds_tables for limit in table.budget)
        return self.kind not in _KINDS_WITHOUT_CODE and any(each is not None for each in limits)

    @property
    def is_measured(self) -> bool:
        return self.kind == "report" or self.has_gate

    @property
    def settings_files(self) -> list[str]:
        paths = *self.options.files_of_bounds, self.database, self.baseline, *self.compared
        return [path for path in paths if path]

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


def read_request(arguments: Sequence[str]) -> Request:
    """Wrong usage raises `OptionError`, and a faulty compilation database `CompileError`."""
    if sys.getfilesystemencoding() != "utf-8" and not "".join(arguments).isascii():
        # A macro or a glob would silently differ from the same bytes in the source.
        raise OptionError("an argument is not ASCII, and the locale is not UTF-8: set PYTHONUTF8=1")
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
    options = (alone := settings_from(given, is_shared, [])).options
    settings = [alone] * len(modules)
    for index, (build_words, remarks) in enumerate(map(build.flags_for, modules) if build else ()):
        joined = _parse(parser, build_words + words)[0]
        joined.arch = given.arch or joined.arch
        settings[index] = settings_from(joined, is_shared, remarks)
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
        unknown_warnings=unknown_warnings(given),
        report_format=given.report_format or format_of(given.output),
        has_what_if=not given.no_what_if and not given.compare,
        compared=given.compare or [],
        fail_on=parse_conditions(given.fail_on or ()),
        baseline=given.baseline,
        names_architecture=bool(given.arch),
        piped={},
    )
    _check_kind(request, given)
    return request


def _respelled(arguments: Sequence[str]) -> list[str]:
    flags = read_flags(arguments)
    for flag in (flag for flag in flags if flag.reason):
        raise OptionError(flag.refusal)
    return [word for flag in flags for word in flag.respelled]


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


def _check_kind(request: Request, given: argparse.Namespace) -> None:
    if request.kind != "report" and (given.report_format or given.no_what_if):
        raise OptionError("--report-format and --no-what-if go with --emit report")
    if request.kind != "report" and given.compare:
        raise OptionError("--compare goes with --emit report")
    if request.kind == "preprocessed" and (request.fail_on or request.baseline):
        flag = "--fail-on" if request.fail_on else "--baseline"
        raise OptionError(f"{flag} judges compiled kernels, and preprocessing compiles none")
    needs_source = {
        f"--emit {request.kind}": request.kind not in _KINDS_FOR_IR,
        "--link": given.link,
        "--kernel": given.kernel and request.kind != "report",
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
    paths |= {"--baseline": given.baseline, "--compare": min(given.compare or ["-"])}
    for flag in (flag for flag, path in paths.items() if path == ""):
        raise OptionError(f"{flag} needs a file name")
    if given.jobs < 0:
        raise OptionError(f"-j needs a number of jobs, not {given.jobs}")
