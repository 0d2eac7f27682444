"""Runs the preprocessor as the options ask: their macros, then their headers, then the file."""

from __future__ import annotations

from dataclasses import replace

from ..core.diagnostics import Diagnostic
from ..core.tuples import NamedTuple
from ..frontend.diagnostics import Reporter
from ..frontend.dialects import FAST_MATH
from ..frontend.errors import SourceError
from ..frontend.preprocess import gaps
from ..frontend.preprocess.conditional.sides import DEVICE_MACROS, GPU_MACROS, TARGET_MACROS
from ..frontend.preprocess.inclusion.file_system import Snapshot
from ..frontend.preprocess.inclusion.search_path import Folders
from ..frontend.preprocess.preprocessor import Preprocessor
from ..frontend.source import Source, Tokens
from ..nvptx.architectures import architecture
from ..options import Options
from ..support.stack import recursing_deeply


class Preprocessed(NamedTuple):
    text: str
    diagnostics: tuple[Diagnostic, ...]
    files: list[str]


@recursing_deeply
def preprocess(source: Source, options: Options) -> Preprocessed:
    from ..frontend.preprocess.printing import as_text

    reporter = reporter_for(options)
    preprocessor, tokens = tokens_of(source, options, reporter)
    gaps.warn_of(preprocessor.includes.missing, reporter, shows_kernel=True)
    return Preprocessed(as_text(tokens), tuple(reporter.diagnostics), preprocessor.includes.files)


def reporter_for(options: Options) -> Reporter:
    return Reporter(options.warnings, options.disabled_warnings, options.fatal_warnings)


def tokens_of(
    source: Source,
    options: Options,
    reporter: Reporter,
    disk: Snapshot | None = None,
    as_host: bool = False,
) -> tuple[Preprocessor, Tokens]:
    folders = Folders(
        options.quote_dirs, options.include_dirs, options.system_dirs, options.after_dirs
    )
    preprocessor = Preprocessor(reporter, folders, options.standard, options.host_flags, disk)
    preprocessor.macros.predefine(_macros_of_options(options))
    preprocessor.one_sided.is_read_as_host = as_host
    for name in [*preprocessor.macros.entries] if as_host else ():
        if name.startswith(DEVICE_MACROS):
            preprocessor.macros.undefine(name)
    try:
        preprocessor.run(_command_line(options))
        for path in options.macro_includes:
            preprocessor.run_file(path)
        forced = [token for path in options.includes for token in preprocessor.run_file(path)]
        return preprocessor, forced + preprocessor.run(source)
    except SourceError as error:
        reporter.error(error)
        return preprocessor, []


def without_gpu_macros(options: Options) -> Options:
    """With these options, a file takes its branches for devices without PTX."""
    target = f"{TARGET_MACROS}{architecture(options.arch).number}__"
    return replace(options, undefines=(*options.undefines, *GPU_MACROS, target))


def _macros_of_options(options: Options) -> list[str]:
    number = architecture(options.arch).number
    lines = [f"__SYCL_CUDA_ARCH__ {number}0", f"__SYCL_TARGET_NVIDIA_GPU_SM_{number}__ 1"]
    lines.append("__OPTIMIZE__ 1" if options.optimization else "__NO_INLINE__ 1")
    return lines + ["__FAST_MATH__ 1"] * (set(options.math_liberties) == set(FAST_MATH))


def _command_line(options: Options) -> Source:
    lines = []
    for definition in options.defines:
        name, has_value, value = definition.partition("=")
        lines.append(f"#define {name} {value if has_value else 1}")
    lines += [f"#undef {name}" for name in options.undefines]
    # The comment keeps a backslash that ends a value from joining the next line.
    return Source(
        "<command line>", "\n".join(line + "/**/" * line.endswith("\\") for line in lines)
    )
