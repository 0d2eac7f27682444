"""Puts a comparison before each access. Those that fail lead to one block, which reports them."""

from __future__ import annotations

import re
from collections.abc import Iterator
from math import gcd
from typing import NamedTuple

from ..state import Fault
from . import rows
from .accesses import Access, effects_of
from .origins import Origins
from .printed import PrintedFunction, is_literal, label_of
from .provenance import CONSTANT, ELEMENT, LOCAL_ACCESSOR, Bounds, Provenance, local_address

_FUNCTION = re.compile(r"(?ms)^define .*?^\}")
_SITE = re.compile(r"call void @cpu\.site\(.* (\S+)\)")
_LENGTH = re.compile(r"call i64 @cpu\.length\(i64 (.*)\)")
_PREDECESSOR = re.compile(r", %([-\w.$]+) \]")
# Several of LLVM's passes take quadratic time in a function's branches. Other guards are calls.
_MOST_BRANCHES = 100
_LARGEST_ON_STACK = 1024  # each work-item clears those


class Guarded(NamedTuple):
    text: str
    row_proof: str | None  # see `rows`


def with_guards(module: str, origins: Origins) -> Guarded:
    """`module` is what LLVM has printed of the marked functions."""
    functions = [_Guards(PrintedFunction(each), origins) for each in _FUNCTION.findall(module)]
    rest = re.sub(r"(?m)^declare [^@]*@(?:cpu|sycl)\..*", "", _FUNCTION.sub("", module))
    # Only now is it known whether anything may look for a variable by its address.
    texts = ["\n".join(each.lines()) for each in functions]
    (entry,) = (each for each in functions if each.is_entry)
    proof = rows.proof(entry.function, entry.comparisons)
    return Guarded("\n".join([rest, *texts]), proof)


class _Guard(NamedTuple):
    line: int  # the number of the one that makes the access
    block: str
    site: str
    access: Access
    bounds: Bounds

    @property
    def report(self) -> tuple[str, ...]:
        """What `cpu.refuse` takes after the site."""
        access, bounds = self.access, self.bounds
        fault = Fault.BAD_WRITE if access.writes else Fault.BAD_READ
        return (
            f"{fault:d}",
            access.alignment,
            bounds.number,
            bounds.root,
            bounds.offset,
            access.size,
        )

    @property
    def room(self) -> str:
        return self.bounds.writable if self.access.writes else self.bounds.readable

    @property
    def is_plainly_inside(self) -> bool:
        bounds, access = self.bounds, self.access
        if not all(map(is_literal, (bounds.offset, access.size, self.room))):
            return access.size == "0"
        offset, size = int(bounds.offset), int(access.size)
        is_aligned = gcd(bounds.root_alignment, offset) % int(access.alignment) == 0
        return is_aligned and offset >= 0 and size >= 0 and offset + size <= int(self.room)


class _Guards:
    """Of one function."""

    def __init__(self, function: PrintedFunction, origins: Origins) -> None:
        self.function, self._origins = function, origins
        self._provenance = Provenance(function, origins)
        self.is_entry = "@cpu.invoke(" in function.heading
        self.comparisons: list[rows.Comparison | None] = []
        self._limits: dict[tuple[str, ...], str] = {}
        self._refusals: list[tuple[str, ...]] = []  # a block, and what it has to report
        self._last_parts: dict[str, str] = {}  # the label of each block's end, once it is split
        self._added: list[list[str]] = [[] for _ in function.lines]  # before each line

        guards = [each for each in self._guards() if not each.is_plainly_inside]
        depths = function.loop_depths()
        by_heat = sorted(range(len(guards)), key=lambda index: -depths[guards[index].line])
        hottest = set(by_heat[:_MOST_BRANCHES])
        for index, guard in enumerate(guards):
            (self._branch if index in hottest else self._call)(guard)

    def _guards(self) -> Iterator[_Guard]:
        block, site, provenance = "", "0" if self.is_entry else "%.site", self._provenance
        for number, line in enumerate(self.function.lines):
            if label := label_of(line):
                block = label
                continue
            if marker := _SITE.match(line):
                site = marker[1]
            effects = effects_of(line.partition(" = ")[2] if line.startswith("%") else line)
            self._origins.are_searched |= effects.searches
            for origin in provenance.newly_reached(effects.handed_on, "handing on"):
                origin.is_handed_on = True
            written = [each.pointer for each in effects.accesses if each.writes]
            for origin in provenance.newly_reached(written, "writing"):
                origin.is_written = True
            for access in effects.accesses:
                if length := _LENGTH.fullmatch(self.function.definitions.get(access.size, "")):
                    access = access._replace(size=length[1])
                if access.writes or provenance.argument_at(access.pointer) is None:
                    bounds = provenance.bounds(access.pointer)
                    guard = _Guard(number, block, effects.site or site, access, bounds)
                    pair = effects.swapped_pair
                    yield self._of_bytes_needed(guard, *pair) if pair else guard

    def _of_bytes_needed(self, guard: _Guard, old: str, new: str) -> _Guard:
        """Of two that are swapped, one may lie just outside if it stays as it is."""
        function, lines, bounds = self.function, self._added[guard.line], guard.bounds
        operands = _wide(bounds.root, bounds.offset, bounds.before, bounds.readable)
        call = f"call [2 x i64] @cpu.bytes_needed({operands}, i16 {old}, i16 {new})"
        needed = function.define(lines, call)
        offset, size = (
            function.define(lines, f"extractvalue [2 x i64] {needed}, {n}") for n in (0, 1)
        )
        access = guard.access._replace(size=size, alignment=size)
        return guard._replace(bounds=bounds._replace(offset=offset), access=access)

    def _call(self, guard: _Guard) -> None:
        self.comparisons.append(None)
        operands = _wide(*guard.report, guard.bounds.before, guard.room)
        context = f"ptr {self.function.item}, i32 {guard.site}"
        call = f"call preserve_mostcc void @cpu.require({context}, {operands})"
        self._added[guard.line].append(call)

    def _branch(self, guard: _Guard) -> None:
        function, lines = self.function, self._added[guard.line]
        block, following = self._last_parts.get(guard.block, guard.block), function.new_name()
        is_allowed = self._comparison(guard)
        if guard.bounds.number == "0" or not is_literal(guard.bounds.number):
            block = function.new_name()[1:]
            lines += [f"br i1 {is_allowed}, label {following}, label %{block}", f"{block}:"]
            search = f"call i1 @cpu.is_in_some_region(ptr {function.item}, {_wide(*guard.report)})"
            is_allowed = function.define(lines, search)
        lines += [f"br i1 {is_allowed}, label {following}, label %.refuse", f"{following[1:]}:"]
        self._refusals.append((block, guard.site, *guard.report))
        self._last_parts[guard.block] = following[1:]

    def _comparison(self, guard: _Guard) -> str:
        function, lines, (*_, access, bounds) = self.function, self._added[guard.line], guard
        start = function.add(lines, bounds.before, bounds.offset)
        if (
            bounds.home is None
            or not is_literal(access.size)
            or bounds.step % int(access.alignment)
        ):
            self.comparisons.append(None)
            address = function.add(lines, bounds.root, bounds.offset)
            operands = _wide(start, access.size, guard.room, address, access.alignment)
            return function.define(lines, f"call i1 @cpu.fits({operands})")
        # The first offset at which the access does not fit, or 0 if the root is misaligned for it.
        root = "0" if bounds.root_alignment >= int(access.alignment) else bounds.root
        key = guard.room, access.size, root, access.alignment
        if key not in self._limits:
            self._limits[key] = function.define(bounds.home, f"call i64 @cpu.limit({_wide(*key)})")
        self.comparisons.append(rows.Comparison(start, self._limits[key]))
        is_inside = function.define(lines, f"icmp ult i64 {start}, {self._limits[key]}")
        if self.is_entry:
            return function.define(lines, f"or i1 {rows.IS_PROVED}, {is_inside}")
        return is_inside

    def lines(self) -> Iterator[str]:
        function = self.function
        yield function.heading
        yield function.lines[0]
        yield from self._variables()
        yield from function.prologue
        for line, guards in zip(function.lines[1:], self._added[1:], strict=True):
            register, _, instruction = line.partition(" = ")
            if register in self._provenance.variables or _SITE.match(line):
                continue
            yield from guards
            if instruction.startswith("phi "):
                for phi in (*function.before.get(register, ()), line):
                    yield _PREDECESSOR.sub(self._last_part, phi)
                continue
            yield from function.before.get(register, ())
            is_mark = "@cpu." in instruction
            yield f"{register} = {_unmarked(instruction, function.item)}" if is_mark else line
            yield from function.after.get(register, ())
        yield from self._refusal()
        yield "}"

    def _last_part(self, predecessor: re.Match[str]) -> str:
        return f", %{self._last_parts.get(predecessor[1], predecessor[1])} ]"

    def _variables(self) -> Iterator[str]:
        """LLVM may take any branch on a value that was never written, so it must see none."""
        function, origins, first_uses = self.function, self._origins, []
        for register, (origin, alignment) in self._provenance.variables.items():
            if origin.size > _LARGEST_ON_STACK or (origin.is_handed_on and origins.are_searched):
                origins.move_to_private_memory(origin, alignment)
                operands = f"ptr {function.item}, i64 {origin.place}"
                first_uses.append(f"{register} = call ptr @cpu.private_address({operands})")
            else:
                yield f"{register} = {function.definitions[register]}"
                operands = f"ptr align {alignment} {register}, i8 0, i64 {origin.size}, i1 false"
                first_uses.append(f"call void @llvm.memset.p0.i64({operands})")
        yield from first_uses

    def _refusal(self) -> Iterator[str]:
        if not self._refusals:
            return
        yield ".refuse:"
        blocks, *columns = zip(*self._refusals, strict=True)
        operands = []
        for index, values in enumerate(columns):
            type, pairs = "i64" if index else "i32", zip(values, blocks, strict=True)
            incoming = ", ".join(f"[ {value}, %{block} ]" for value, block in pairs)
            yield f"%.refused{index} = phi {type} {incoming}"
            operands.append(f"{type} %.refused{index}")
        yield f"call void @cpu.refuse(ptr {self.function.item}, {', '.join(operands)})"
        yield "unreachable"


def _wide(*values: str) -> str:
    return ", ".join(f"i64 {value}" for value in values)


def _unmarked(instruction: str, item: str) -> str:
    if element := ELEMENT.fullmatch(instruction):
        return f"getelementptr [{element[2]} x i8], ptr {element[1]}, i64 {element[3]}"
    if accessor := LOCAL_ACCESSOR.fullmatch(instruction):
        return local_address(item, accessor[1])
    if constant := CONSTANT.fullmatch(instruction):
        return f"getelementptr i8, ptr @cpu.constant.{constant[1]}, i64 0"
    if length := _LENGTH.fullmatch(instruction):
        return f"add i64 {length[1]}, 0"
    return instruction
