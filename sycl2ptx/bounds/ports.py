"""Says which kernel of the CUDA original a SYCL kernel is the port of.

The answer depends on that kernel alone, so it is the same whichever others are compiled with it.
"""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from typing import TYPE_CHECKING

from ..core.description import Bounds, Callee, Identity
from ..core.diagnostics import Diagnostic, proposal
from ..original_file import OriginalKernel, name_parts
from .checks import spelled
from .findings import listed, warning

if TYPE_CHECKING:
    from ..options import Options

_QUALIFIER = re.compile(r"(\w+|\([\w ]+\))?::")
_CUDA_VECTOR = re.compile(
    r"(?:__|__nv_)?(u?)(char|short|int|long|longlong|float|double|half|bfloat16)([1-4])"
)
_SYCL_SPELLINGS = {
    "__half": "half",
    "__nv_bfloat16": "bfloat16",
    "longlong": "long",
    "long long": "long",
    "unsigned long long": "unsigned long",
    "signed char": "char",
    "true": "1",
    "false": "0",
}


def bounds_of_original(kernel: Identity, options: Options) -> Bounds:
    """None are given if it matches several kernels whose bounds differ."""
    found = originals_of(kernel, options.original_kernels)
    return found[0].bounds if found and _agree(found) else Bounds()


def originals_of(kernel: Identity, originals: Sequence[OriginalKernel]) -> list[OriginalKernel]:
    """What it calls through other functions counts only if nothing nearer matches."""
    if same := [each for each in originals if each.symbol == kernel.name != each.name]:
        return same
    callees = kernel.callees or ()
    near = [_own_name(kernel.name), *(each for each in callees if each.is_direct)]
    for names in (near, callees):
        if found := {id(e): e for name in names for e in _named(name, kernel, originals)}:
            return [*found.values()]
    return []


def mismatches(kernels: Collection[Identity], options: Options) -> Iterator[Diagnostic]:
    """Names what matches nothing, or twice. Originals without bounds have nothing to lose."""
    originals = options.original_kernels
    ports: dict[int, list[str]] = {id(each): [] for each in originals}
    idle = []
    for kernel in {(each.name, each.file): each for each in kernels}.values():
        found = originals_of(kernel, originals)
        idle += [] if found else [kernel.name]
        if not _agree(found):
            names = listed([f"'{each.name}'" for each in found])
            message = f"kernel '{kernel.name}' matches {names}, whose bounds differ, and gets none"
            yield from warning(message, found[0].file, options, found[0].line)
        for each in found:
            ports[id(each)] += [f"'{kernel.name}'" * _agree(found)]
    are_all_known = all(each.callees is not None for each in kernels)
    called = {callee.path[-1] for each in kernels for callee in each.callees or ()}
    for each in (each for each in originals if each.bounds):
        if len(names_of_ports := [*filter(None, ports[id(each)])]) > 1:
            message = f"'{each.name}' matches {listed(names_of_ports)}; each gets its bounds"
            yield from warning(message, each.file, options, each.line)
        elif not ports[id(each)] and are_all_known:
            lost = ", ".join(spelled(name, each.bounds) for name in each.bounds)
            hint = proposal(each.path[-1], {*called, *idle} - {each.path[-1]})
            hint = hint or f"; those without an original are {listed(idle)}" * bool(idle)
            message = f"'{each.name}' matches no kernel, so none gets its {lost}{hint}"
            yield from warning(message, each.file, options, each.line)
    if not any(each.bounds for each in originals):
        yield from warning("none of its kernels has bounds", options.bounds_from[0], options)


def _agree(found: Sequence[OriginalKernel]) -> bool:
    return all(each.bounds == found[0].bounds for each in found)


def _own_name(name: str) -> Callee:
    """A kernel of LLVM IR is named by its symbol. `scale<float>_2` is not a `scale`."""
    if name.startswith("_Z"):
        return Callee(*name_parts(name), is_direct=True)
    head, _, arguments = name.partition("<")
    if arguments and not arguments.endswith(">"):
        return Callee((name,), (), is_direct=True)
    return Callee(tuple(head.split("::")), (arguments[:-1],) * bool(arguments), is_direct=True)


def _named(
    name: Callee, kernel: Identity, originals: Sequence[OriginalKernel]
) -> list[OriginalKernel]:
    """Namespaces count only to tell namesakes apart. Template arguments count if both have some."""
    found = [each for each in originals if each.path[-1] == name.path[-1]]
    found = [each for each in found if each.path[-len(name.path) :] == name.path] or found
    found = [each for each in found if each.path == name.path] or found
    meanings = Counter(enumerator for enumerator, _ in kernel.enumerators)
    numbers = {word: str(number) for word, number in kernel.enumerators if meanings[word] == 1}
    if not (words := [numbers.get(word, word) for word in _words(name.arguments)]):
        return [each for each in found if not each.arguments] or found
    instances = [(each, _words(each.arguments)) for each in found if each.arguments]
    extended = [each for each, theirs in instances if _is_extended(each, theirs, words, kernel)]
    return (
        [each for each, theirs in instances if theirs == words]
        or [e for e in extended if e.bounds.max_linear_work_group_size == kernel.most_work_items]
        or extended
        or [each for each in found if not each.arguments]
    )


def _words(arguments: Sequence[str]) -> list[str]:
    """The names and numbers in them, at any depth, in spellings that CUDA and SYCL share."""
    words: list[str] = []
    for part in re.split("[<>,]", _QUALIFIER.sub("", ",".join(arguments))):
        word = re.sub(r"^\([\w ]+\)(?=-?\d)", "", part.strip())  # an enumeration's value
        if vector := _CUDA_VECTOR.fullmatch(word):
            element = _SYCL_SPELLINGS.get(vector[2], vector[2])
            words += "vec", "unsigned " * bool(vector[1]) + element, vector[3]
        elif word:
            words.append(_SYCL_SPELLINGS.get(word, word))
    return [word.replace(" ", "") for word in words]


def _is_extended(
    original: OriginalKernel, theirs: list[str], ours: list[str], kernel: Identity
) -> bool:
    """Ports add arguments, such as an accessor's type or the size of a sub-group.

    An added number may change the work-group, so then the launches must be known to fit.
    """
    remaining = iter(ours)
    if not all(word in remaining for word in theirs):
        return False
    counts = {sum(word.lstrip("-").isdecimal() for word in each) for each in (theirs, ours)}
    maximum = original.bounds.max_linear_work_group_size
    return len(counts) == 1 or not maximum or 0 < kernel.most_work_items <= maximum
