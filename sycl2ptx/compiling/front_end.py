"""The way from source text to lowered kernels. pipeline.py takes them on to PTX."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING

from ..core import progress
from ..core.description import DeviceLimits
from ..core.tuples import NamedTuple
from ..frontend import reuse
from ..frontend.diagnostics import Reporter
from ..frontend.dialects import CONTRACT, NO_OVERFLOW, STANDARDS
from ..frontend.errors import ExhaustedError, SourceError
from ..frontend.kernels.finder import build_instances, find_kernels
from ..frontend.kernels.printing import show_kernels
from ..frontend.preprocess import gaps
from ..frontend.source import Source, Tokens
from ..frontend.unit import Unit
from ..lowering.codegen.module import Arithmetic
from ..lowering.kernels import lower
from ..nvptx.architectures import architecture
from ..options import Options
from ..support.garbage import collecting_later
from ..support.stack import recursing_deeply
from . import llvm_process
from .preprocessing import reporter_for, tokens_of
from .translation import Translation

if TYPE_CHECKING:
    from ..core.host_answers import Answers
    from ..core.lowered import LoweredKernel
    from ..core.program_kernels import Hosted
    from ..frontend.kernels.building.kernel import Kernel
    from ..frontend.preprocess.inclusion.file_system import Snapshot
    from ..frontend.preprocess.preprocessor import Preprocessor


class File(NamedTuple):
    source: Source
    options: Options
    disk: Snapshot | None = None


@recursing_deeply
def translate(
    source: Source,
    options: Options,
    linked: Sequence[Source] = (),
    shows_trees: bool = False,
    disk: Snapshot | None = None,
) -> Translation:
    """`linked` are more files, whose kernels and SYCL_EXTERNAL functions join the module.

    Headers are read from `disk`, as far as it has them.
    """
    files = [File(each, options, disk) for each in (source, *linked)]
    with collecting_later():
        return reuse.with_unit(lambda unit: _translate(files, unit, shows_trees, None))


@recursing_deeply
def translate_instances(files: Sequence[File], answers: Answers) -> Translation:
    """For a whole program: the kernels are those that the host compiler found in the first file."""
    with collecting_later():
        return reuse.with_unit(lambda unit: _translate(files, unit, False, answers))


def _translate(
    given: Sequence[File], first: Unit, shows_trees: bool, answers: Answers | None
) -> Translation:
    sources, options = [each.source for each in given], given[0].options
    reporter, target = reporter_for(options), architecture(options.arch)
    files, headers, probes, tests_architecture, tests_for_gpu = [], [], [], False, False
    liberties = {*options.math_liberties, *[CONTRACT] * options.contract}
    liberties.update([NO_OVERFLOW] * (not options.overflow_wraps))
    for file, unit in zip(given, [first, *(Unit() for _ in given[1:])], strict=True):
        preprocessor, tokens = _read(file, unit, reporter)
        tests_architecture |= preprocessor.tests_architecture
        tests_for_gpu |= preprocessor.tests_for_gpu
        files.append((unit, tokens))
        liberties -= preprocessor.forbidden
        headers += preprocessor.includes.files
        probes += preprocessor.includes.disk.probes

    def read_again(as_host: bool) -> list[tuple[Unit, Tokens]]:
        unheard, read = Reporter(), []
        for file in given:
            preprocessor, tokens = _read(file, unit := Unit(), unheard, as_host)
            headers.extend(each for each in preprocessor.includes.files if each not in headers)
            probes.extend(preprocessor.includes.disk.probes)
            read.append((unit, tokens))
        return read

    kernels: Iterable[Kernel] = ()
    lowered: list[tuple[Kernel, LoweredKernel]] = []
    hosted: list[Hosted] = []
    limits = DeviceLimits(*(getattr(target, name) for name in DeviceLimits._fields))
    try:
        if not reporter.error_count and answers:
            kernels, hosted = build_instances(files, limits, answers, read_again, options.may_infer)
        elif not reporter.error_count:
            globs, instantiate = options.kernels, options.instantiate
            kernels = find_kernels(files, limits, globs, instantiate, read_again, options.may_infer)
        lowered = [*_lowered(kernels, Arithmetic(frozenset(liberties)), options)]
    except SourceError as error:
        first.report(error)
    except ExhaustedError as exhausted:
        first.report(exhausted.error)
    for unit, _ in files:
        gaps.warn_of(
            unit.missing_headers, reporter, shows_kernel=bool(answers or first.kernel_names)
        )

    described = [(kernel.description, code) for kernel, code in lowered]
    trees = show_kernels([kernel for kernel, _ in lowered]) if shows_trees else ""
    diagnostics = tuple(reporter.diagnostics)
    result = Translation(described, diagnostics, headers, probes, first.kernel_names, trees, hosted)
    result = result._replace(templates=first.launching_templates)
    if not tests_for_gpu:
        return result
    return result._replace(
        tests_architecture=tests_architecture,
        tests_for_gpu=True,
        texts=[(each.name, each.written) for each in sources],
        answers=[(question, path, answer) for question, path, answer in dict.fromkeys(probes)],
    )


def _lowered(
    kernels: Iterable[Kernel], arithmetic: Arithmetic, options: Options
) -> Iterator[tuple[Kernel, LoweredKernel]]:
    for kernel, lowered in lower(kernels, arithmetic, options.line_info):
        llvm_process.foresee(lowered, kernel.description.bounds)
        yield kernel, lowered
    progress.note("generating code")


def _read(
    file: File, unit: Unit, reporter: Reporter, as_host: bool = False
) -> tuple[Preprocessor, Tokens]:
    progress.note("reading the source")
    preprocessor, tokens = tokens_of(file.source, file.options, reporter, file.disk, as_host)
    unit.file, unit.reporter = file.source.name, reporter
    unit.missing_headers = preprocessor.includes.missing
    unit.includes_our_dpct = preprocessor.includes_our_dpct
    unit.includes_math_h = preprocessor.includes_math_h
    unit.wants_only_requested = file.options.wants_only_requested
    unit.standard = STANDARDS[file.options.standard]
    tokens = gaps.settled(tokens) if preprocessor.has_gaps else tokens
    unit.one_sided = preprocessor.one_sided
    unit.one_sided.lacks_text = preprocessor.has_gaps and gaps.is_among(tokens)
    return preprocessor, tokens
