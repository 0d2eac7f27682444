"""Follows the integers that may be the generic address of something in shared memory."""

from __future__ import annotations

from collections.abc import Iterable

from ...core import ir

_SHARED = "addrspace(3)"
_WINDOW_BYTES = 2**24  # an address in shared memory is below this, and the rest is the window's
_WITH_MEMORY = ("load", "store", "atomicrmw", "cmpxchg")
_MOVING_A_POINTER = ("getelementptr", "phi", "select", "freeze", "addrspacecast")


class Addresses:
    """Those in one function."""

    def __init__(self, function: ir.Function) -> None:
        self._function, self._definitions = function, function.definitions()
        self.registers: set[str] = set()
        count = -1
        while count < (count := len(self.registers)):  # a loop's phi comes before its operand
            for name, instruction in self._definitions.items():
                if name not in self.registers and self._gives_address(instruction):
                    self.registers.add(name)

    def may_be(self, operand: ir.Operand) -> bool:
        if expression := ir.read_expression(operand.value):
            return self._gives_address(expression)
        return operand.value in self.registers

    def are_handed_on(self) -> bool:
        """To memory, or to another function."""
        return any(
            (each.opcode == "ret" or _reaches_elsewhere(each))
            and any(map(self.may_be, each.operands))
            for each in self._function.instructions()
        )

    def _gives_address(self, instruction: ir.Instruction) -> bool:
        opcode, operands = instruction.opcode, instruction.operands
        if opcode == "ptrtoint":
            return casts_generic_pointer(instruction) and self._may_be_shared(operands[0])
        if opcode == "sub":  # the distance between two is the same in any space
            return self.may_be(operands[0]) != self.may_be(operands[1])
        ends_here = opcode in ("icmp", "inttoptr", "getelementptr") or takes_low_bits(instruction)
        if ends_here or instruction.is_asm or _reaches_elsewhere(instruction):
            return False
        return any(map(self.may_be, operands))

    def _may_be_shared(self, pointer: ir.Operand) -> bool:
        """A kernel's own parameters point to global memory."""
        pending, seen = [pointer], set()
        while pending:
            type, value, _ = pending.pop()
            if _SHARED in type or _SHARED in value:
                return True
            if value in seen or not value.startswith("%"):
                continue
            seen.add(value)
            if not (source := self._definitions.get(value)):
                if not _is_kernel(self._function):
                    return True
            elif source.opcode in _MOVING_A_POINTER:
                pending += [each for each in source.operands if each.is_pointer]
            elif source.opcode != "alloca":
                return True
        return False


def come_from_elsewhere(operands: Iterable[ir.Operand], function: ir.Function) -> bool:
    """Whether one may be computed from an integer that was in memory or in another function."""
    definitions = function.definitions()
    parameters = {each.value for each in function.heading.parameters if not _is_kernel(function)}
    pending = list(operands)
    while pending:
        if (operand := pending.pop()).is_pointer:
            continue
        if operand.value in parameters:
            return True
        if source := definitions.pop(operand.value, None):
            if _reaches_elsewhere(source):
                return True
            pending += () if source.is_asm else source.operands  # which may be a `cvta`
    return False


def casts_generic_pointer(instruction: ir.Instruction) -> bool:
    return instruction.opcode == "ptrtoint" and instruction.operands[0].type == "ptr"


def takes_low_bits(instruction: ir.Instruction) -> bool:
    """That makes an offset of an address."""
    if instruction.opcode not in ("and", "urem", "srem"):
        return False
    limit = instruction.operands[1]
    return limit.is_literal and 0 <= int(limit.value) < _WINDOW_BYTES


def _reaches_elsewhere(instruction: ir.Instruction) -> bool:
    """LLVM's intrinsics, such as a shuffle, count as arithmetic."""
    if instruction.opcode == "call":
        return not (instruction.is_asm or instruction.calls("llvm."))
    return instruction.opcode in _WITH_MEMORY


def _is_kernel(function: ir.Function) -> bool:
    return "ptx_kernel" in function.heading.flags
