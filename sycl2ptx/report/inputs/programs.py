"""The kernels of an object, a library or an executable that `sycl2ptx-cxx` built."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

from ...compiling.labels import StoredKernel
from ...nvptx.architectures import architecture
from ...options import Options
from .compiled import FromPtx, Module


def of_program(
    stored: Iterable[StoredKernel], named: Sequence[str], options: Options
) -> Iterator[FromPtx]:
    """For the `named` architectures, or else the build's. Raises ValueError if one has no code."""
    kernels: dict[str, dict[str, StoredKernel]] = defaultdict(dict)
    for each in stored:
        kernels[each.key][each.arch] = each
    # The order in the file is the linker's.
    for by_arch in sorted(kernels.values(), key=lambda found: _place(next(iter(found.values())))):
        variants = sorted(by_arch.values(), key=lambda each: _number(each.arch))
        own = sorted({*by_arch, variants[0].built_for}, key=lambda arch: (_number(arch), arch))
        for arch in named or own:
            usable = [each for each in variants if runs_on(each.arch, arch)]
            if not usable:
                raise ValueError(
                    f"kernel '{variants[0].label.name}' is built for {', '.join(by_arch)}, "
                    f"and has no code for {arch}"
                )
            chosen = by_arch.get(arch, usable[-1])
            yield FromPtx(
                chosen.label, Module(chosen.ptx, assembled_as(chosen.arch, arch), options)
            )


def runs_on(target: str, arch: str) -> bool:
    """Whether a GPU can load PTX for this target. A suffix ties it to one GPU or one family."""
    own, other = int(target[3:].rstrip("af")), _number(arch)
    if target.endswith("a"):
        return own == other
    return own <= other and (not target.endswith("f") or own // 10 == other // 10)


def assembled_as(target: str, arch: str) -> str:
    """ptxas wants the target's suffix repeated."""
    return arch + target[-1] if target[-1] in "af" and arch[-1].isdecimal() else arch


def _number(arch: str) -> int:
    return architecture(arch).number


def _place(kernel: StoredKernel) -> tuple[str, str, int, str]:
    label = kernel.label
    return label.source, label.file, label.line, label.name
