"""Writes the loop that runs one stretch for each work-item."""

from __future__ import annotations

from collections.abc import Container

from .....core import ir
from .....core.alignment import round_up
from ..state import SUB_GROUP_SIZE
from . import faults
from .stretches import Stretch, UnsuitableError
from .uniformity import ID, WAIT, is_pure
from .values import Values, may_trap

_MOST_ITEMS = 1024
_MOST_PRIVATE_BYTES = 16384  # of a work-item's variables
_SHUFFLE_LINES = 32
_PADDING = 272  # keeps the arrays from competing for the same lines of the cache


class Arrays:
    """Each has an element for every work-item."""

    def __init__(self) -> None:
        self.declarations: dict[str, str] = {}
        self.wanted: dict[str, str] = {}  # the type of each value that is read from its own array
        self.private_bytes = 0

    def named(self, name: str, type: str, alignment: int = 1) -> str:
        array, room = f"{name}-all", f"[{_MOST_ITEMS + _PADDING} x {type}]"
        self.declarations.setdefault(array, f"{array} = alloca {room}, align {max(alignment, 64)}")
        return array

    def add_margin(self, name: str) -> None:
        """Lets this array of `i32` be read up to a sub-group before its start, as after its end."""
        whole = self.named(f"{name}-whole", "i32")
        start = f"getelementptr inbounds i32, ptr {whole}, i64 {SUB_GROUP_SIZE}"
        self.declarations[f"{name}-all"] = f"{name}-all = {start}"

    def of_variable(self, variable: ir.Instruction) -> tuple[str, str]:
        """The array, and the type of its elements."""
        if variable.operands or (size := ir.size_of(variable.type)) is None:
            raise UnsuitableError("a variable has an unknown size")
        alignment = variable.alignment or 1
        if f"{variable.result}-all" not in self.declarations:
            self.private_bytes += round_up(size, alignment)
        if self.private_bytes > _MOST_PRIVATE_BYTES:
            raise UnsuitableError("its private variables are too large")
        type = f"[{round_up(max(size, 1), alignment)} x i8]"
        return self.named(variable.result or "", type, alignment), type


class ItemLoop:
    """A trip first fetches all that it needs from other stretches, and last stores its results."""

    def __init__(
        self,
        name: str,
        stretch: Stretch,
        values: Values,
        arrays: Arrays,
        copied: Container[str],
        check: bool,
    ) -> None:
        """`copied` are the blocks that other loops may have too, such as dead ends."""
        self.name, self.stretch, self._values, self._arrays = name, stretch, values, arrays
        self.before: list[str] = []  # runs once
        self._copies: list[str] = []  # start each trip
        self.may_fault = False  # with checks, where it then goes on without its later work-items
        self.fetched: set[str] = set()
        self._head: list[str] = []
        self._body: list[str] = []
        self._tail: list[str] = []
        self._check, self._uses_axes = check, False
        self._has_effect = len(stretch.blocks) > len(stretch.passed_by_all)
        self._labels = {each.label: f"{name}-{each.label}" for each in stretch.blocks}
        self._names = {
            each.result: self._own(each.result)
            for block in stretch.blocks
            if block.label in copied
            for each in block.instructions
            if each.result
        }
        self._count = 0
        # Whether it could run for work-items that do not exist, with no harm done.
        self._is_harmless = not self._has_effect
        for block in stretch.blocks:
            self._body.append(f"{self._labels[block.label]}:")
            for each in block.instructions[: -1 if block is stretch.blocks[-1] else None]:
                if check and each.calls(faults.ESCAPE):
                    self._body.append(f"br label %{name}--failed")
                    self.may_fault = True
                    break
                if each.opcode != "phi" or block is not stretch.blocks[0]:
                    self._add(each)

    def value(self, operand: ir.Operand) -> str:
        """What it is called in this loop."""
        name, values = operand.value, self._values
        if name in self._names:
            return self._names[name]
        if values.is_common(name):
            return name
        made = values.definitions[name]
        if made.opcode == "alloca":
            array, type = self._arrays.of_variable(made)
            self._head.append(f"{self._own(name)} = {self._element(array, type)}")
        elif made.calls(ID):
            self._uses_axes |= not made.calls(ID + "linear")
            self._names[name] = f"%{self.name}-id-{made.callee_name.removeprefix(ID)}"
            return self._names[name]
        elif values.makers.get(name) is self.stretch:
            return name
        elif values.is_repeatable(name):
            again = self._with_own_operands(made).changed(result=self._own(name))
            self._head.append(ir.print_instruction(again))
        else:
            self._arrays.wanted[name] = operand.type
            self.fetched.add(name)
            self._head += self.load(self._own(name), operand.type, name)
        self._names[name] = self._own(name)
        return self._names[name]

    def keep(self, operand: ir.Operand, array: str) -> None:
        self._tail += self.store(ir.Operand(operand.type, self.value(operand)), array)

    def copy(self, phi: str, type: str, source: str) -> None:
        """Gives a phi its value from another array."""
        self._copies += self.load(value := self.temporary(), type, source)
        self._copies += self.store(ir.Operand(type, value), phi)

    def load(self, result: str, type: str, array: str, index: str = "") -> list[str]:
        """A truth value takes a byte, since LLVM vectorises no access of an `i1`."""
        stored, place = "i8" if type == "i1" else type, self.temporary()
        lines = [f"{place} = {self._element(self._arrays.named(array, stored), stored, index)}"]
        if type != "i1":
            return [*lines, f"{result} = load {type}, ptr {place}"]
        return [*lines, f"{place}b = load i8, ptr {place}", f"{result} = trunc i8 {place}b to i1"]

    def store(self, operand: ir.Operand, array: str) -> list[str]:
        (type, value, _), place, lines = operand, self.temporary(), []
        if type == "i1":
            lines, type, value = [f"{place}b = zext i1 {value} to i8"], "i8", f"{place}b"
        lines.append(f"{place} = {self._element(self._arrays.named(array, type), type)}")
        return [*lines, f"store {type} {value}, ptr {place}"]

    def temporary(self) -> str:
        self._count += 1
        return f"%{self.name}--{self._count}"

    @property
    def is_needed(self) -> bool:
        return self._has_effect or bool(self._tail or self._copies)

    @property
    def mostly_shuffles(self) -> bool:
        """Its work-items fetch from anywhere, which a vector loop would also do one by one."""
        is_shuffle = self.stretch.blocks[0].instructions[0].calls(WAIT + "shuffle")
        return is_shuffle and len(self._body) <= _SHUFFLE_LINES

    def lines(self, first: str, end: str, dimensions: int, hint: str) -> list[str]:
        """For the work-items with these linear ids. It starts and ends inside a block."""
        n = self.name
        has_rows = self._uses_axes and dimensions > 1 and first == "0"
        lines = [f"br label %{n}--start", f"{n}--start:"]
        if has_rows:
            lines += [
                f"br label %{n}--row",
                f"{n}--row:",
                f"%{n}--r = phi i32 [0, %{n}--start], [%{n}--next-r, %{n}--row-done]",
                f"%{n}--base = phi i64 [0, %{n}--start], [%{n}--next-base, %{n}--row-done]",
                *_y_and_z(n, dimensions),
            ]
            end, rows_end = "%the-width", end
            if rows_end != "%the-count":
                lines.append(f"%{n}--rest = sub nuw i64 {rows_end}, %{n}--base")
                lines.append(f"%{n}--width = call i64 @llvm.umin.i64(i64 %{n}--rest, i64 {end})")
                end = f"%{n}--width"
        elif self._is_harmless and first == "0":  # LLVM then needs no second loop for the rest
            end = "%the-padded-count"
        # LLVM needs `ult` to bound the ids by a clipped end, and `ne` to see that no rest is left.
        predicate = "ult" if self._check and end != "%the-padded-count" else "ne"
        lines += [
            f"br label %{n}--item",
            f"{n}--item:",
            f"%{n}--i = phi i64 [{first}, %{n}--{'row' if has_rows else 'start'}], "
            f"[%{n}--next, %{n}--latch]",
            f"%{n}--index = add nuw nsw i64 %{n}--i, {f'%{n}--base' if has_rows else 0}",
            f"%{n}-id-linear = trunc nuw nsw i64 %{n}--index to i32",
        ]
        if has_rows or dimensions == 1:
            lines.append(f"%{n}-id-x = trunc nuw nsw i64 %{n}--i to i32")
        else:
            lines.append(f"%{n}-id-x = urem i32 %{n}-id-linear, %the-size-x")
            lines.append(f"%{n}--r = udiv i32 %{n}-id-linear, %the-size-x")
        lines += [
            *(() if has_rows else _y_and_z(n, dimensions)),
            *self._copies,
            *self._head,
            f"br label %{self._labels[self.stretch.blocks[0].label]}",
            *self._body,
            *self._tail,
            f"br label %{n}--latch",
            f"{n}--latch:",
            f"%{n}--next = add nuw nsw i64 %{n}--i, 1",
            f"%{n}--more = icmp {predicate} i64 %{n}--next, {end}",
            f"br i1 %{n}--more, label %{n}--item, label %{n}--row-done, !llvm.loop {hint}",
            f"{n}--row-done:",
        ]
        if has_rows:
            lines += [
                f"%{n}--next-r = add nuw nsw i32 %{n}--r, 1",
                f"%{n}--next-base = add nuw nsw i64 %{n}--base, %the-width",
                f"%{n}--more-rows = icmp ult i64 %{n}--next-base, {rows_end}",
                f"br i1 %{n}--more-rows, label %{n}--row, label %{n}--done",
                f"{n}--done:",
            ]
        if self.may_fault:
            lines.append(faults.stopping(n, f"%{n}--index"))
        return lines

    def _add(self, instruction: ir.Instruction) -> None:
        result = instruction.result or ""
        if result in self._values.shared:
            self.before.append(ir.print_instruction(instruction))
        elif instruction.calls(WAIT):
            if result:
                self._receive(result, instruction)
        elif not (
            instruction.opcode == "alloca"
            or instruction.calls(ID)
            or instruction.calls("llvm.lifetime.")
        ):
            if instruction.opcode != "br" and not self._is_harmless_step(instruction):
                self._is_harmless = False
            self._has_effect |= instruction.opcode != "br" and not is_pure(instruction)
            if instruction.opcode in ("br", "phi"):
                instruction = self._with_own_labels(instruction)
            instruction = self._with_own_operands(instruction)
            if result in self._names:
                instruction = instruction.changed(result=self._names[result])
            self._body.append(ir.print_instruction(instruction))

    def _is_harmless_step(self, instruction: ir.Instruction) -> bool:
        if instruction.opcode == "load":
            is_plain = not (instruction.flags or instruction.metadata)
            return is_plain and self._values.is_common(instruction.operands[0].value)
        return is_pure(instruction) and not may_trap(instruction)

    def _receive(self, result: str, wait: ir.Instruction) -> None:
        index = ""
        if wait.calls(WAIT + "shuffle"):
            index = self.temporary()
            self._body += [  # a work-item that does not exist may ask for any
                f"{index}a = freeze i32 {self.value(wait.operands[1])}",
                f"{index}b = and i32 {index}a, {_MOST_ITEMS - 1}",
                f"{index} = zext i32 {index}b to i64",
            ]
        elif wait.calls(WAIT + "shift"):
            index = self.temporary()
            self._arrays.add_margin(offered(wait))
            self._body += [
                f"{index}a = freeze i32 {self.value(wait.operands[1])}",
                f"{index}b = srem i32 {index}a, {SUB_GROUP_SIZE}",
                f"{index}c = sext i32 {index}b to i64",
                f"{index} = add nsw i64 %{self.name}--index, {index}c",
            ]
        self._body += self.load(result, "i32", offered(wait), index)

    def _with_own_labels(self, instruction: ir.Instruction) -> ir.Instruction:
        if instruction.opcode == "phi":
            pairs = zip(instruction.operands, instruction.labels, strict=True)
            operands, labels = zip(*(x for x in pairs if x[1] in self._labels), strict=True)
            instruction = instruction.changed(operands=operands, labels=labels)
        return instruction.changed(labels=tuple(self._labels[x] for x in instruction.labels))

    def _with_own_operands(self, instruction: ir.Instruction) -> ir.Instruction:
        operands = (*instruction.operands, *(x for _, each in instruction.bundles for x in each))
        names = {x.value: new for x in operands if (new := self.value(x)) != x.value}
        return instruction.with_uses_replaced(names) if names else instruction

    def _own(self, name: str) -> str:
        return f"%{self.name}-{name[1:]}"

    def _element(self, array: str, type: str, index: str = "") -> str:
        return f"getelementptr inbounds {type}, ptr {array}, i64 {index or f'%{self.name}--index'}"


def offered(wait: ir.Instruction) -> str:
    """Names the array of what the work-items give to a shuffle or a ballot."""
    return f"{wait.result}-offered"


def _y_and_z(name: str, dimensions: int) -> list[str]:
    row = f"%{name}--r"
    y, z = {
        1: ("add i32 0, 0", "add i32 0, 0"),
        2: (f"add i32 {row}, 0", "add i32 0, 0"),
        3: (f"urem i32 {row}, %the-size-y", f"udiv i32 {row}, %the-size-y"),
    }[dimensions]
    return [f"%{name}-id-y = {y}", f"%{name}-id-z = {z}"]
