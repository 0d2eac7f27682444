"""Compiles a file's kernels for each architecture that the program is to run on."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from ..bounds.resolution import resolve
from ..bounds.unmatched import unmatched
from ..compiling import front_end, pipeline
from ..compiling.front_end import File
from ..compiling.preprocessing import without_gpu_macros
from ..compiling.translation import Translation
from ..core.diagnostics import Diagnostic, has_errors
from ..core.host_answers import Answers
from ..core.program_kernels import Hosted, Variant
from ..core.tensor_cores import need_of
from ..core.tuples import NamedTuple
from ..nvptx.architectures import ARCHITECTURES, architecture

_GENERATIONS = ("sm_75", "sm_80", "sm_90")  # each has instructions that our own code uses


class Compiled(NamedTuple):
    hosted: Hosted
    gpu: tuple[Variant, ...]
    cpu: Variant


class Outcome(NamedTuple):
    kernels: list[Compiled]
    translation: Translation  # for the architecture of the options
    diagnostics: list[Diagnostic]


def compile_kernels(files: Sequence[File], answers: Answers, named: Sequence[str]) -> Outcome:
    """Those of the first file, for the `named` architectures, or else for all."""
    own = files[0].options.arch
    translation, variants, diagnostics = _translate(files, answers, own)
    if has_errors(diagnostics):
        return Outcome([], translation, diagnostics)
    by_architecture = {own: variants}
    may_differ = translation.tests_architecture or any(
        k.inline_ptx_at for _, k in translation.kernels
    )
    wanted = named or (ARCHITECTURES if may_differ else _GENERATIONS)
    for arch in (each for each in wanted if each != own):
        if not named and not translation.tests_architecture:
            by_architecture[arch] = {
                slot: _moved(each, arch)
                for slot, each in variants.items()
                if need_of(each.lowered.intrinsics).architecture <= architecture(arch).number
            }
            continue
        _, by_architecture[arch], more = _translate(files, answers, arch)
        diagnostics += more if named else []  # else a kernel may well refuse an architecture
    ordered = sorted(by_architecture, key=lambda arch: architecture(arch).number)
    for_cpu = variants | (_portable(files, answers) if translation.tests_for_gpu else {})
    kernels = []
    for hosted in translation.hosted:
        gpu = [
            by_architecture[a][hosted.slot] for a in ordered if hosted.slot in by_architecture[a]
        ]
        kernels.append(
            Compiled(hosted, tuple(gpu if named else _distinct(gpu)), for_cpu[hosted.slot])
        )
    return Outcome(kernels, translation, [*dict.fromkeys(diagnostics)])


def _portable(files: Sequence[File], answers: Answers) -> dict[str, Variant]:
    """The kernels that compile without the GPU's macros, and then still agree with the host."""
    portable = [each._replace(options=without_gpu_macros(each.options)) for each in files]
    files[0].options.share_files_with(portable[0].options)
    return _translate(portable, answers, files[0].options.arch)[1]


def _translate(
    files: Sequence[File], answers: Answers, arch: str
) -> tuple[Translation, dict[str, Variant], list[Diagnostic]]:
    given = files[0].options
    files = [each._replace(options=replace(each.options, arch=arch)) for each in files]
    given.share_files_with(options := files[0].options)
    translation = front_end.translate_instances(files, answers)
    if files[0].disk:  # the link may run in another folder
        translation = translation.seen_from(files[0].disk.folder)
    resolved, diagnostics = resolve(translation, options)
    if not has_errors(translation.diagnostics):
        diagnostics += unmatched(translation.identities, options, "file")
    variants = {
        hosted.slot: Variant(arch, description, lowered, hosted.pieces, origins)
        for hosted, (description, origins), (_, lowered) in zip(
            translation.hosted, resolved, translation.kernels, strict=True
        )
    }
    return translation, variants, [*translation.diagnostics, *diagnostics]


def _moved(variant: Variant, arch: str) -> Variant:
    """The driver ignores a minimum that its GPU cannot meet, but not a cluster's bound."""
    description = variant.description
    if not architecture(arch).has_clusters:
        bounds = replace(description.bounds, max_work_groups_per_mp=None)
        description = description._replace(bounds=bounds)
    return variant._replace(arch=arch, description=description)


def _distinct(variants: list[Variant]) -> list[Variant]:
    """PTX runs on newer GPUs too. Inline PTX may need the newer one to be named."""
    kept, last = [], None
    for each in variants:
        ir = pipeline.to_llvm_ir([(each.lowered, each.description.bounds)], each.arch)
        if (ir, each.pieces) != last or each.lowered.inline_ptx_at:
            kept.append(each)
        last = ir, each.pieces
    return kept
