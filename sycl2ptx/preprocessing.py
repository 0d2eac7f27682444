"""Runs the preprocessor as the options ask: their macros, then their headers, then the file."""

from __future__ import annotations

from typing import NamedTuple

from .frontend.diagnostics import Diagnostic, Reporter
from .frontend.errors import SourceError
from .frontend.preprocess.file_system import Replay, Snapshot
from .frontend.preprocess.preprocessor import Preprocessor
from .frontend.source import Source, Tokens
from .nvptx.architectures import architecture
from .options import Options
from .stack import recursing_deeply


class Preprocessed(NamedTuple):
    text: str
    diagnostics: tuple[Diagnostic, ...]
    files: list[str]


@recursing_deeply
def preprocess(source: Source, options: Options) -> Preprocessed:
    from .frontend.preprocess.printing import as_text

    reporter = reporter_for(options)
    preprocessor, tokens = tokens_of(source, options, reporter)
    return Preprocessed(as_text(tokens), tuple(reporter.diagnostics), preprocessor.includes.files)


def reporter_for(options: Options) -> Reporter:
    return Reporter(options.warnings, options.disabled_warnings, options.warnings_are_errors)


def tokens_of(
    source: Source, options: Options, reporter: Reporter, disk: Snapshot | None = None
) -> tuple[Preprocessor, Tokens]:
    preprocessor = Preprocessor(reporter, options.include_dirs)
    if disk:
        preprocessor.includes.disk = Replay(disk)
    try:
        preprocessor.run(_command_line(options))
        forced = [token for path in options.includes for token in preprocessor.run_file(path)]
        return preprocessor, forced + preprocessor.run(source)
    except SourceError as error:
        reporter.error(error)
        return preprocessor, []


def _command_line(options: Options) -> Source:
    lines = [f"#define __SYCL_CUDA_ARCH__ {architecture(options.arch).number}0"]
    lines += ["#define __FAST_MATH__ 1"] * options.fast_math
    for definition in options.defines:
        name, has_value, value = definition.partition("=")
        lines.append(f"#define {name} {value if has_value else 1}")
    lines += [f"#undef {name}" for name in options.undefines]
    return Source("<command line>", "\n".join(lines))
