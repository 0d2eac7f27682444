"""Finds each kernel's counterpart in another report: an earlier one, or that of the original.

The rules are tried in turn, from the surest. A rule makes a pair only where it leaves no choice.
"""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator, Sequence
from pathlib import PurePath

from ..bounds.ports import originals_of
from ..core.description import Bounds, Callee, Identity
from ..original_file import OriginalKernel, name_parts
from .records import KernelReport

Rule = Callable[[KernelReport], Hashable]  # None where it says nothing of that kernel
Pairs = dict[int, int]  # from an index of `kernels` to one of `others`


def earlier_selves(kernels: Sequence[KernelReport], others: Sequence[KernelReport]) -> Pairs:
    """The same kernel on the same architecture. Its file may have moved."""
    pairs: Pairs = {}
    paths = (path for each in (*kernels, *others) for path in (each.source, each.file))
    deepest = max((len(PurePath(path).parts) for path in set(paths)), default=0)
    for rule in _rules(deepest):
        if len(pairs) < min(len(kernels), len(others)):
            pairs |= _pairs_by(rule, kernels, others, pairs)
    return pairs


def counterparts(kernels: Sequence[KernelReport], others: Sequence[KernelReport]) -> Pairs:
    """Also an entry of the CUDA original, which several kernels of a port may share."""
    if not {each.arch for each in kernels} & {each.arch for each in others}:
        kernels, others = ([k._replace(arch="") for k in side] for side in (kernels, others))
    pairs = earlier_selves(kernels, others)
    pairs |= _pairs_by(lambda kernel: (kernel.arch, kernel.symbol), kernels, others, pairs)
    pairs |= _originals(kernels, others, set(pairs), set(pairs.values()))
    ports = _originals(others, kernels, set(pairs.values()), set(pairs))
    pairs |= {original: port for port, original in reversed(ports.items())}
    if not pairs and len({k.symbol for k in kernels}) == len({k.symbol for k in others}) == 1:
        pairs = _pairs_by(lambda kernel: kernel.arch, kernels, others, pairs)
    return pairs


def _rules(deepest: int) -> Iterator[Rule]:
    """Files are compared by ever shorter ends of their paths, and at last not at all."""

    def rule(name: Rule, path: str, depth: int) -> Rule:
        return lambda kernel: (
            (key := name(kernel))
            and (kernel.arch, key, PurePath(getattr(kernel, path)).parts[::-1][:depth])
        )

    for depth in range(deepest, -1, -1):
        for name in (_name_and_calls, _function_and_calls, lambda kernel: kernel.name):
            yield from (rule(name, path, depth) for path in ("source", "file"))


def _name_and_calls(kernel: KernelReport) -> Hashable:
    return kernel.name, kernel.calls


def _function_and_calls(kernel: KernelReport) -> Hashable:
    """A name such as `step_2` counts launches, so it changes when one is added before it."""
    return (re.sub(r"_\d+(?=<|$)", "", kernel.name), kernel.calls) if kernel.calls else None


def _pairs_by(
    rule: Rule, kernels: Sequence[KernelReport], others: Sequence[KernelReport], known: Pairs
) -> Pairs:
    def groups(side: Sequence[KernelReport], taken: set[int]) -> dict[Hashable, list[int]]:
        found = defaultdict(list)
        for index, kernel in enumerate(side):
            if index not in taken and (key := rule(kernel)) is not None:
                found[key].append(index)
        return found

    def are_copies(side: Sequence[KernelReport], indices: list[int]) -> bool:
        """One file may be in a program twice."""
        return len({(side[index].source, side[index].name) for index in indices}) == 1

    theirs = groups(others, set(known.values()))
    pairs: Pairs = {}
    for key, ours in groups(kernels, set(known)).items():
        if are_copies(kernels, ours) and are_copies(others, theirs[key]):
            pairs |= dict(zip(ours, theirs[key], strict=False))
    return pairs


def _originals(
    ports: Sequence[KernelReport],
    entries: Sequence[KernelReport],
    paired: set[int],
    taken: set[int],
) -> Pairs:
    """Each port's original, as `--bounds-from` finds it."""
    by_architecture: dict[str, dict[int, OriginalKernel]] = defaultdict(dict)
    for index, each in enumerate(entries):
        if each.kind == "entry" and index not in taken:
            parts = name_parts(each.symbol)
            original = OriginalKernel(
                each.name, each.symbol, *parts, Bounds(), each.file, each.line
            )
            by_architecture[each.arch][index] = original
    pairs = {}
    for index, port in enumerate(ports):
        originals = by_architecture[port.arch]
        found = [] if index in paired else originals_of(_identity(port), [*originals.values()])
        if len(found) == 1:
            pairs[index] = next(place for place, each in originals.items() if each is found[0])
    return pairs


def _identity(kernel: KernelReport) -> Identity:
    """Of a kernel that was read from JSON, only the direct calls are known."""
    parts = (each.removesuffix(">").partition("<") for each in kernel.calls)
    callees = (Callee((name,), (inside,) * bool(inside), True) for name, _, inside in parts)
    return kernel.identity or Identity(kernel.name, callees=tuple(callees))
