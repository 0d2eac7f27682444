"""Follows each pointer back to its root: an argument, a variable, a constant or local memory.

Beside the pointer we compute its offset from that root, and how much room the root has. A root
that we cannot see through, such as a pointer that is read from memory, is looked up by its address.
"""

from __future__ import annotations

from collections.abc import Iterable
from math import gcd

from .....core import ir
from .....core.tuples import NamedTuple
from .accesses import element_size, size_and_alignment
from .origins import Kind, Origin, Origins
from .printed import Lines, PrintedFunction, is_literal, wide

ARGUMENTS = "%arguments"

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
    home: Lines | None = None  # the lines that define the root, unless it is one of several

    @property
    def values(self) -> tuple[str, ...]:
        """The fields that are values in the code."""
        return self.root, self.offset, self.before, self.readable, self.writable, self.number


class Provenance:
    def __init__(self, function: PrintedFunction, origins: Origins) -> None:
        self._function, self._origins = function, origins
        self._bounds: dict[str, Bounds] = {}
        self._of_origin: dict[int, Bounds] = {}
        self._choices: list[str] = []  # phis and selects whose operands are still to be followed
        self._visited: dict[str, set[str]] = {}
        self.variables: dict[str, tuple[Origin, int]] = {}  # with their alignments
        for register, instruction in function.definitions.items():
            if instruction.opcode == "alloca":
                size, alignment = size_and_alignment(instruction)
                name = register[3:].partition(".")[0] if register.startswith("%v_") else ""
                self.variables[register] = origins.new(Kind.VARIABLE, None, size, name), alignment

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

    def _step(self, pointer: str) -> tuple[str, int, str] | None:
        """The pointer that this one is made from, the size of an element, and the index."""
        instruction = self._function.definition(pointer)
        if instruction.opcode == "getelementptr":
            size = element_size(instruction)
        elif instruction.callee_name == "cpu.element":
            size = int(instruction.operands[1].value)
        else:
            return None
        return instruction.operands[0].value, size, instruction.operands[-1].value

    def _options(self, pointer: str) -> list[str]:
        instruction = self._function.definition(pointer)
        if instruction.opcode not in ("select", "phi"):
            return []
        return [each.value for each in instruction.operands if each.is_pointer]

    def _follow(self, pointer: str) -> Bounds:
        function, steps = self._function, []
        while pointer not in self._bounds and (step := self._step(pointer)):
            steps.append((pointer, step[1], step[2]))
            pointer = step[0]
        if pointer not in self._bounds:
            self._bounds[pointer] = self._of_root(pointer)
        bounds = self._bounds[pointer]
        if steps and bounds.root == "0":  # an offset from null is an address
            self._origins.are_searched = True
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
        choice, lines = self._function.definition(pointer), self._function.before[pointer]
        options = [self._follow(each).values for each in self._options(pointer)]
        for result, *values in zip(self._bounds[pointer].values, *options, strict=True):
            if choice.opcode == "select":
                lines.append(ir.select(result, choice.operands[0].value, "i64", *values))
            else:
                lines.append(ir.phi(result, "i64", zip(values, choice.labels, strict=True)))

    def _origin(self, root: str) -> Origin | None:
        definition, origins = self._function.definition, self._origins
        if root in self.variables:
            return self.variables[root][0]
        source, kind = definition(root), Kind.ARRAY
        match callee := source.callee_name:
            case "cpu.constant":
                return origins.constants[int(source.operands[0].value)]
            case "sycl.local_memory":
                return origins.scratch
            case _ if callee in origins.blocks:
                return origins.blocks[callee]
            case "cpu.local_accessor":
                source, kind = definition(source.operands[0].value), Kind.LOCAL_ACCESSOR
                if source.callee_name == "sycl.known_offset":
                    source = definition(source.operands[2].value)
            case _ if not origins.are_arrays_given:
                return None
        is_plain_load = source.opcode == "load" and not source.flags
        place = self.argument_at(source.operands[0].value) if is_plain_load else None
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
            start = function.call(home, "ptr", "cpu.local_address", function.item, *wide(offset))
        elif origin.kind is Kind.CONSTANT:
            start = f"@cpu.constant.{origin.number - 1}"
        else:
            callee = function.definition(pointer).callee_name
            start = function.call(home, "ptr", callee, function.item, ir.Operand("i32", "0"))
        readable = writable = str(origin.size)
        if origin.kind is Kind.CONSTANT:
            writable = "0"
        elif origin.kind is Kind.SCRATCH:
            readable = writable = function.call(home, "i64", "cpu.scratch_bytes", function.item)
        elif (bounds_at := self._origins.bounds_at.get((origin.kind, origin.place))) is not None:
            readable = self._argument("i64", bounds_at)
            writable = self._argument("i64", bounds_at + 8)
        root = function.address(home, start)
        number = str(origin.number)
        return Bounds(root, "0", "0", readable, writable, number, alignment, _ANY_ALIGNMENT, home)

    def _argument(self, type: str, place: int | None) -> str:
        function = self._function
        field = ir.element_pointer(
            function.new_name(), "i8", ir.Operand("ptr", ARGUMENTS), str(place)
        )
        address = function.define(function.prologue, field)
        return function.define(function.prologue, ir.load(function.new_name(), type, address, 1))

    def _looked_up(self, pointer: str) -> Bounds:
        function = self._function
        self._origins.are_searched = True
        home = function.after[pointer] if pointer in function.definitions else function.prologue
        root = function.address(home, pointer)
        before, readable, writable = function.call_for_numbers(
            home, 3, "cpu.room_at", function.item, *wide(root)
        )
        return Bounds(root, "0", before, readable, writable, "0", 1, _ANY_ALIGNMENT, home)
