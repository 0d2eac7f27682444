"""Puts a comparison before each access. Those that fail lead to one block, which reports them."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import NamedTuple

from ..state import Fault
from . import rows
from .accesses import Access, Effects, effects_of
from .origins import Origins
from .printed import PrintedFunction, is_literal, label_of
from .provenance import CONSTANT, ELEMENT, LOCAL_ACCESSOR, Bounds, Provenance, local_address

_FUNCTION = re.compile(r"(?ms)^define .*?^\}")
_SITE = re.compile(r"call void @cpu\.site\((.*)\)")
_LENGTH = re.compile(r"call i64 @cpu\.length\(i64 (.*)\)")
_PREDECESSOR = re.compile(r", %([-\w.$]+) \]")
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
    (entry,) = (each for each in functions if "@cpu.invoke(" in each.function.heading)
    proof = rows.proof(entry.function, entry.comparisons)
    return Guarded("\n".join([rest, *texts]), proof)


class _Guards:
    """Of one function."""

    def __init__(self, function: PrintedFunction, origins: Origins) -> None:
        self.function, self._origins = function, origins
        self._provenance = Provenance(function, origins)
        self._is_entry = "@cpu.invoke(" in function.heading
        self.comparisons: list[rows.Comparison | None] = []
        self._limits: dict[tuple[str, str, str, int], str] = {}
        self._refusals: list[tuple[str, ...]] = []  # a block, and what it has to report
        self._last_parts: dict[str, str] = {}  # the label of each block's end, once it is split
        self._block = self._first_part = ""
        self._guards: list[list[str]] = []  # before each line
        self._site = "0" if self._is_entry else "%.site"
        for line in function.lines:
            self._guards.append([])
            self._read(line)

    def _read(self, line: str) -> None:
        if label := label_of(line):
            self._block = self._first_part = label
        elif marker := _SITE.match(line):
            self._site = marker[1].split()[-1]
        else:
            effects = effects_of(line.partition(" = ")[2] if line.startswith("%") else line)
            self._origins.are_searched |= effects.searches
            for origin in self._provenance.newly_reached(effects.handed_on, "handing on"):
                origin.is_handed_on = True
            for access in effects.accesses:
                if access.writes or self._provenance.argument_at(access.pointer) is None:
                    self._guard(access, effects)

    def _guard(self, access: Access, effects: Effects) -> None:
        if access.writes:
            for origin in self._provenance.newly_reached([access.pointer], "writing"):
                origin.is_written = True
        if length := _LENGTH.fullmatch(self.function.definitions.get(access.size, "")):
            access = access._replace(size=length[1])
        bounds = self._provenance.bounds(access.pointer)
        site = effects.context.split()[-1] if effects.context else self._site
        if effects.swapped_pair:
            bounds, access = self._bytes_needed(bounds, access, *effects.swapped_pair)
        if not _is_plainly_inside(bounds, access):
            self._branch(bounds, access, site)

    def _bytes_needed(
        self, bounds: Bounds, access: Access, old: str, new: str
    ) -> tuple[Bounds, Access]:
        """Of two that are swapped, one may lie just outside if it stays as it is."""
        function, lines = self.function, self._guards[-1]
        start = function.add(lines, bounds.before, bounds.offset)
        operands = f"i64 {bounds.root}, i64 {bounds.offset}, i64 {start}, i64 {bounds.readable}"
        call = f"call [2 x i64] @cpu.bytes_needed({operands}, i16 {old}, i16 {new})"
        needed = function.define(lines, call)
        offset, size = (
            function.define(lines, f"extractvalue [2 x i64] {needed}, {n}") for n in (0, 1)
        )
        return bounds._replace(offset=offset, step=1), access._replace(size=size)

    def _branch(self, bounds: Bounds, access: Access, site: str) -> None:
        function, lines = self.function, self._guards[-1]
        is_allowed, alignment = self._comparison(bounds, access)
        following, failure = function.new_name(), "%.refuse"
        is_known = is_literal(bounds.number) and bounds.number != "0"
        if not is_known:
            failure = function.new_name()
        lines.append(f"br i1 {is_allowed}, label {following}, label {failure}")
        fault = str(Fault.BAD_WRITE.value if access.writes else Fault.BAD_READ.value)
        report = fault, alignment, bounds.number, bounds.root, bounds.offset, access.size
        if not is_known:
            self._block = failure[1:]
            lines.append(f"{self._block}:")
            operands = ", ".join(f"i64 {each}" for each in report)
            call = f"call i1 @cpu.is_in_some_region(ptr {function.item}, {operands})"
            lines.append(f"br i1 {function.define(lines, call)}, label {following}, label %.refuse")
        self._refusals.append((self._block, site, *report))
        self._block = self._last_parts[self._first_part] = following[1:]
        lines.append(f"{self._block}:")

    def _comparison(self, bounds: Bounds, access: Access) -> tuple[str, str]:
        """Whether the access is allowed, and the alignment that it needs."""
        function, lines = self.function, self._guards[-1]
        room = bounds.writable if access.writes else bounds.readable
        start = function.add(lines, bounds.before, bounds.offset)
        alignment = str(access.alignment)
        if (
            bounds.home is not None
            and is_literal(access.size)
            and not bounds.step % access.alignment
        ):
            limit = self._limit(bounds, bounds.home, room, access)
            is_allowed = function.define(lines, f"icmp ult i64 {start}, {limit}")
            self.comparisons.append(rows.Comparison(start, limit))
            if self._is_entry:
                is_allowed = function.define(lines, f"or i1 {rows.IS_PROVED}, {is_allowed}")
            return is_allowed, alignment
        self.comparisons.append(None)
        if not is_literal(access.size):  # one byte of a pair needs none
            alignment = function.define(
                lines, f"call i64 @llvm.umin.i64(i64 {alignment}, i64 {access.size})"
            )
        address = function.add(lines, bounds.root, bounds.offset)
        operands = f"i64 {start}, i64 {access.size}, i64 {room}, i64 {address}, i64 {alignment}"
        return function.define(lines, f"call i1 @cpu.fits({operands})"), alignment

    def _limit(self, bounds: Bounds, home: list[str], room: str, access: Access) -> str:
        """The first offset at which the access does not fit; 0 if the root is misaligned for it."""
        key = bounds.root, room, access.size, access.alignment
        if key not in self._limits:
            root = "0" if bounds.root_alignment >= access.alignment else bounds.root
            operands = f"i64 {room}, i64 {access.size}, i64 {root}, i64 {access.alignment}"
            self._limits[key] = self.function.define(home, f"call i64 @cpu.limit({operands})")
        return self._limits[key]

    def lines(self) -> Iterator[str]:
        function = self.function
        yield function.heading
        yield function.lines[0]
        yield from self._variables()
        yield from function.prologue
        for line, guards in zip(function.lines[1:], self._guards[1:], strict=True):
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


def _is_plainly_inside(bounds: Bounds, access: Access) -> bool:
    if access.size == "0":
        return True
    room = bounds.writable if access.writes else bounds.readable
    if not all(map(is_literal, (bounds.offset, access.size, room))):
        return False
    offset, size = int(bounds.offset), int(access.size)
    is_aligned = bounds.root_alignment >= access.alignment and offset % access.alignment == 0
    return is_aligned and offset >= 0 and size > 0 and offset + size <= int(room)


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
