"""Follows each pointer back to its root: an argument, a variable, a constant or local memory.

Beside the pointer we compute its offset from that root, and how much room the root has. A root
that we cannot see through, such as a pointer that is read from memory, is looked up by its address.
"""

from __future__ import annotations

import re
from collections.abc import Iterable
from math import gcd
from typing import NamedTuple

from .accesses import variable_of
from .origins import Kind, Origin, Origins
from .printed import VALUE, PrintedFunction, is_literal

ARGUMENTS = "%arguments"

_BYTES = re.compile(rf"getelementptr (?:i8|\[(\d+) x i8\]), ptr ({VALUE}), i64 ({VALUE})")
ELEMENT = re.compile(
    rf"call ptr @cpu\.element\(ptr (?:align \d+ )?({VALUE}), i64 (\d+), i64 ({VALUE})\)"
)
LOCAL_ACCESSOR = re.compile(rf"call ptr @cpu\.local_accessor\(i64 ({VALUE})\)")
CONSTANT = re.compile(r"call ptr @cpu\.constant\(i64 (\d+)\)")
_SELECT = re.compile(rf"select i1 ({VALUE}), ptr ({VALUE}), ptr ({VALUE})")
_INCOMING = re.compile(rf"\[ ({VALUE}), (%[-\w.$]+) \]")
_LOAD = re.compile(r"load (?:ptr|i64), ptr (%\S+), align \d+")
_KNOWN_OFFSET = re.compile(r"call i64 @sycl\.known_offset\(.*?, i64 (\S+), i64 \d+\).*")
_LOCAL = re.compile(r"call ptr @(sycl\.(?:static_local\.\d+|local_memory))\(.*")
_VARIABLE_NAME = re.compile(r"%v_(\w+)\.")
_ANY_ALIGNMENT = 2**32
_FIELDS = 6  # those of `Bounds` that are values in the code


class Bounds(NamedTuple):
    """The room at `root` begins `before` bytes below it."""

    root: str
    offset: str
    before: str
    readable: str
    writable: str
    number: str  # its origin's, or 0 for a pointer that was looked up
    root_alignment: int = 1
    step: int = 1  # the offset is a multiple of this
    home: list[str] | None = None  # the lines that define the root, unless it is one of several


class Provenance:
    def __init__(self, function: PrintedFunction, origins: Origins) -> None:
        self._function, self._origins = function, origins
        self._bounds: dict[str, Bounds] = {}
        self._of_origin: dict[int, Bounds] = {}
        self._choices: list[str] = []  # phis and selects whose operands are still to be followed
        self._visited: dict[str, set[str]] = {}
        self.variables: dict[str, tuple[Origin, int]] = {}  # with their alignments
        for register, instruction in function.definitions.items():
            if variable := variable_of(instruction):
                name = _VARIABLE_NAME.match(register)
                origin = origins.new(Kind.VARIABLE, None, variable[0], name[1] if name else "")
                self.variables[register] = origin, variable[1]

    def bounds(self, pointer: str) -> Bounds:
        result = self._follow(pointer)
        while self._choices:
            self._choose(self._choices.pop())
        return result

    def newly_reached(self, pointers: Iterable[str], purpose: str) -> list[Origin]:
        """The origins that these may have, but for those that `purpose` has been given before."""
        visited, found = self._visited.setdefault(purpose, set()), []
        waiting = list(pointers)
        while waiting:
            if (pointer := waiting.pop()) not in visited:
                visited.add(pointer)
                if step := self._step(pointer):
                    waiting.append(step[0])
                elif options := self._options(pointer):
                    waiting += options
                elif origin := self._origin(pointer):
                    found.append(origin)
        return found

    def argument_at(self, pointer: str) -> int | None:
        """Where in the launch's arguments a pointer of the entry's own points."""
        place = 0
        while (step := self._step(pointer)) and is_literal(step[2]):
            pointer, place = step[0], place + step[1] * int(step[2])
        return place if pointer == ARGUMENTS else None

    def _instruction(self, register: str) -> str:
        return self._function.definitions.get(register, "")

    def _step(self, pointer: str) -> tuple[str, int, str] | None:
        """The pointer that this one is made from, the size of an element, and the index."""
        instruction = self._instruction(pointer)
        if element := ELEMENT.fullmatch(instruction):
            return element[1], int(element[2]), element[3]
        if plain := _BYTES.fullmatch(instruction):
            return plain[2], int(plain[1] or 1), plain[3]
        return None

    def _options(self, pointer: str) -> list[str]:
        instruction = self._instruction(pointer)
        if select := _SELECT.fullmatch(instruction):
            return [select[2], select[3]]
        if instruction.startswith("phi ptr "):
            return [value for value, _ in _INCOMING.findall(instruction)]
        return []

    def _follow(self, pointer: str) -> Bounds:
        function, steps = self._function, []
        while pointer not in self._bounds and (step := self._step(pointer)):
            steps.append((pointer, step[1], step[2]))
            pointer = step[0]
        if pointer not in self._bounds:
            self._bounds[pointer] = self._of_root(pointer)
        bounds = self._bounds[pointer]
        for register, size, index in reversed(steps):
            distance = function.multiply(function.after[register], index, size)
            bounds = self._bounds[register] = bounds._replace(
                offset=function.add(function.after[register], bounds.offset, distance),
                step=gcd(bounds.step, int(distance) if is_literal(distance) else size),
            )
        return bounds

    def _of_root(self, pointer: str) -> Bounds:
        if self._options(pointer):
            self._choices.append(pointer)
            root, offset, before, readable, writable, number = (
                self._function.new_name() for _ in range(_FIELDS)
            )
            return Bounds(root, offset, before, readable, writable, number)
        if pointer in ("null", "zeroinitializer"):
            return Bounds("0", "0", "0", "0", "0", "0")
        if not (origin := self._origin(pointer)):
            return self._looked_up(pointer)
        if origin.number not in self._of_origin:
            self._of_origin[origin.number] = self._at_start_of(origin, pointer)
        return self._of_origin[origin.number]

    def _choose(self, pointer: str) -> None:
        """Chooses among the options' bounds as the instruction does among the options."""
        instruction, lines = self._instruction(pointer), self._function.before[pointer]
        options = [self._follow(each) for each in self._options(pointer)]
        for field, result in enumerate(self._bounds[pointer][:_FIELDS]):
            values = [each[field] for each in options]
            if select := _SELECT.fullmatch(instruction):
                lines.append(f"{result} = select i1 {select[1]}, i64 {values[0]}, i64 {values[1]}")
            else:
                pairs = zip(values, _INCOMING.findall(instruction), strict=True)
                incoming = ", ".join(f"[ {value}, {block} ]" for value, (_, block) in pairs)
                lines.append(f"{result} = phi i64 {incoming}")

    def _origin(self, root: str) -> Origin | None:
        instruction, origins = self._instruction(root), self._origins
        if root in self.variables:
            return self.variables[root][0]
        if constant := CONSTANT.fullmatch(instruction):
            return origins.constants[int(constant[1])]
        if local := _LOCAL.fullmatch(instruction):
            return origins.blocks.get(local[1]) or origins.scratch
        kind = Kind.ARRAY
        if accessor := LOCAL_ACCESSOR.fullmatch(instruction):
            kind, instruction = Kind.LOCAL_ACCESSOR, self._instruction(accessor[1])
            if known := _KNOWN_OFFSET.fullmatch(instruction):
                instruction = self._instruction(known[1])
        elif not origins.are_arrays_given:
            return None
        load = _LOAD.fullmatch(instruction)
        place = self.argument_at(load[1]) if load else None
        return None if place is None else origins.given(kind, place)

    def _at_start_of(self, origin: Origin, pointer: str) -> Bounds:
        """All is computed when the function is entered, and so outside its loops."""
        function, home, alignment = self._function, self._function.prologue, 1
        if origin.kind is Kind.VARIABLE:
            start, alignment = pointer, self.variables[pointer][1]
        elif origin.kind is Kind.ARRAY:
            start = self._argument("ptr", origin.place)
        elif origin.kind is Kind.LOCAL_ACCESSOR:
            offset = self._argument("i64", origin.place)
            start = function.define(home, local_address(function.item, offset))
        elif origin.kind is Kind.CONSTANT:
            start = f"@cpu.constant.{origin.number - 1}"
        else:
            callee = self._instruction(pointer).partition("(")[0]
            start = function.define(home, f"{callee}(ptr {function.item}, i32 0)")
        readable = writable = str(origin.size)
        if origin.kind is Kind.CONSTANT:
            writable = "0"
        elif origin.kind is Kind.SCRATCH:
            size = f"call i64 @cpu.scratch_bytes(ptr {function.item})"
            readable = writable = function.define(home, size)
        elif (bounds_at := self._origins.bounds_at.get((origin.kind, origin.place))) is not None:
            readable = self._argument("i64", bounds_at)
            writable = self._argument("i64", bounds_at + 8)
        root = function.define(home, f"ptrtoint ptr {start} to i64")
        number = str(origin.number)
        return Bounds(root, "0", "0", readable, writable, number, alignment, _ANY_ALIGNMENT, home)

    def _argument(self, type: str, place: int | None) -> str:
        function = self._function
        field = f"getelementptr i8, ptr {ARGUMENTS}, i64 {place}"
        address = function.define(function.prologue, field)
        return function.define(function.prologue, f"load {type}, ptr {address}, align 1")

    def _looked_up(self, pointer: str) -> Bounds:
        function = self._function
        self._origins.are_searched = True
        home = function.after[pointer] if pointer in function.definitions else function.prologue
        root = function.define(home, f"ptrtoint ptr {pointer} to i64")
        room = function.define(
            home, f"call [3 x i64] @cpu.room_at(ptr {function.item}, i64 {root})"
        )
        before, readable, writable = (
            function.define(home, f"extractvalue [3 x i64] {room}, {n}") for n in range(3)
        )
        return Bounds(root, "0", before, readable, writable, "0", 1, _ANY_ALIGNMENT, home)


def local_address(item: str, offset: str) -> str:
    return f"call ptr @cpu.local_address(ptr {item}, i64 {offset})"
