"""Keeps what the checks need to know from being lost when LLVM inlines a kernel.

Each mark is a call of a function that is only declared, and that `guards` takes out again.
"""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from graphlib import TopologicalSorter

from .....core.lowered import Function
from ..back_edges import is_users

DECLARATIONS = """
declare void @cpu.site(ptr, i32)
declare ptr @cpu.constant(i64)
declare ptr @cpu.element(ptr, i64, i64)
declare ptr @cpu.local_accessor(i64)
declare i64 @cpu.length(i64)
declare void @cpu.spin(ptr, i32, i64)
"""

_MOST_COPIED_LINES = 5000
# The library's other arrays, such as an `id`'s, are best in registers at once.
_SUBSCRIPT = re.compile(r"define [^@]*@f_(?:array|array_reducer|span|marray|vec)_operator\.")
_ELEMENT = re.compile(r"(\S+) = getelementptr inbounds \[(\d+) x i8\], ptr (\S+), i64 (\S+)")
_LOCAL_MEMORY = re.compile(r"(\S+) = call ptr @sycl\.local_memory\(")
_ACCESS = re.compile(r"(?:\S+ = load|store) |.*@llvm\.mem(?:cpy|move|set)")
_OF_A_VARIABLE = re.compile(r".*, ptr %v_[\w.]+, align \d+")
_VARIABLE_LENGTH = re.compile(r"(.*@llvm\.mem(?:cpy|move|set).*, i64 )(%\S+)(, i1 .*)")
_CONSTANT = re.compile(r"@([\w.]+)(?![\w.(])")


class Marker:
    """For one function, an instruction at a time."""

    def __init__(self, text: str, constants: Mapping[str, int]) -> None:
        self._constants = constants
        self._keeps_arrays = is_users(text) or bool(_SUBSCRIPT.match(text))
        self._local_memory = set(_LOCAL_MEMORY.findall(text))
        names = dict.fromkeys(name for name in _CONSTANT.findall(text) if name in constants)
        self.prologue = [f"%.{n} = call ptr @cpu.constant(i64 {constants[n]})" for n in names]
        self._lengths = 0

    def marked(self, line: str, context: str) -> Iterator[str]:
        if self.prologue:
            line = _CONSTANT.sub(self._constant, line)
        if element := _ELEMENT.fullmatch(line):
            line = self._element(element)
        elif line == "unreachable" or "@llvm.trap(" in line:
            yield f"call void @cpu.trap({context})"
        elif _ACCESS.match(line) and not _OF_A_VARIABLE.fullmatch(line):
            if block := _VARIABLE_LENGTH.fullmatch(line):
                self._lengths += 1
                yield f"%.length{self._lengths} = call i64 @cpu.length(i64 {block[2]})"
                line = f"{block[1]}%.length{self._lengths}{block[3]}"
            yield f"call void @cpu.site({context})"
        yield line

    def _constant(self, use: re.Match[str]) -> str:
        return f"%.{use[1]}" if use[1] in self._constants else use[0]

    def _element(self, element: re.Match[str]) -> str:
        """LLVM would silently drop an access that it sees to be outside a variable."""
        result, size, array, index = element.groups()
        if array in self._local_memory:  # only a local accessor adds to that intrinsic itself
            return f"{result} = call ptr @cpu.local_accessor(i64 {index})"
        if self._keeps_arrays:
            return f"{result} = call ptr @cpu.element(ptr {array}, i64 {size}, i64 {index})"
        return element[0]


def worth_inlining(functions: Mapping[str, Function]) -> set[str]:
    """Those that pass pointers, whose origin is then plain to see, unless that costs much code."""
    calls = Counter(
        name
        for each in functions.values()
        for name in re.findall(r"call [^@]*@([\w.]+)", each.text)
    )
    graph = {name: functions.keys() & each.callees for name, each in functions.items()}
    chosen: set[str] = set()
    sizes: dict[str, int] = {}  # of those that will be inlined
    for name in TopologicalSorter(graph).static_order():
        heading, _, body = functions[name].text.partition("\n")
        size = body.count("\n") + sum(sizes.get(n, 0) for n in re.findall(r"@([\w.]+)\(", body))
        is_cheap = size * (calls[name] - 1) <= _MOST_COPIED_LINES
        if "ptr " in heading and " inlinehint " in heading and is_cheap:
            chosen.add(name)
        if name in chosen or " alwaysinline " in heading:
            sizes[name] = size
    return chosen
