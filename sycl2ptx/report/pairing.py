"""Finds each kernel's counterpart in another report: an earlier one, or that of the original.

The rules are tried in turn, from the surest. A rule makes a pair only where it leaves no choice.
"""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator, Sequence
from pathlib import PurePath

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
    for shorten in (str, _without_arguments):
        free = [index for index in range(len(others)) if index not in pairs.values()]
        for index in (index for index in range(len(kernels)) if index not in pairs):
            found = [each for each in free if _are_ports(kernels[index], others[each], shorten)]
            pairs |= {index: found[0]} if len(found) == 1 else {}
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


def _are_ports(one: KernelReport, other: KernelReport, shorten: Callable[[str], str]) -> bool:
    """Whether one has the other's name, or calls a function of that name."""

    def stands_for(port: KernelReport, original: KernelReport) -> bool:
        name = shorten(re.sub(r"^(\w+::)+", "", original.name))
        return original.kind == "entry" and name in map(shorten, (port.name, *port.calls))

    return one.arch == other.arch and (stands_for(one, other) or stands_for(other, one))


def _without_arguments(name: str) -> str:
    return name.partition("<")[0]
