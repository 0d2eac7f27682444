"""Rewrites a kernel's own functions for the host.

Each function gains two leading parameters: its work-item, and the site, which numbers the last
place in the user's code that was passed on the way there.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence

from ....core import ir
from .arithmetic import Arithmetic
from .back_edges import Loops
from .checks.marking import Marker

ITEM = ir.Operand("ptr", "%.item")
CONTEXT = ITEM, ir.Operand("i32", "%.site")
PREFIX = "user."  # keeps a kernel called `sin` apart from libm's

_MOST_ALIGNMENT = 8  # x86 faults on a misaligned vector, and only the checks report one


class Rewriter:
    def __init__(self, functions: Iterable[str], constants: Sequence[str], check: bool) -> None:
        self.sites: dict[str, int] = {"": 0}
        self.arithmetic = Arithmetic()
        self._functions = set(functions)
        self._constants = {name: number for number, name in enumerate(constants)}
        self._check = check

    def rewrite(self, function: ir.Function, loops: Loops, must_inline: bool) -> None:
        marker = Marker(function, self._constants) if self._check else None
        context: tuple[ir.Operand, ...] = CONTEXT

        def rewritten(instruction: ir.Instruction) -> Iterator[ir.Instruction]:
            nonlocal context
            if instruction.has_place:
                context = ITEM, ir.Operand("i32", str(self._site_of(instruction)))
            if instruction.opcode == ir.LINE_MARK:
                return
            yield from loops.before(instruction, context)
            for each in self.arithmetic.defined(self._with_context(instruction, context), context):
                yield from marker.marked(each, context) if marker else [_unaligned(each)]

        function.rewrite(rewritten)
        function.blocks[0].instructions[:0] = (
            *loops.counters(),
            *(marker.prologue if marker else ()),
        )
        function.heading = self._heading(function.heading, must_inline)

    def _site_of(self, instruction: ir.Instruction) -> int:
        place = (instruction.place or "").encode().decode("unicode_escape")
        return self.sites.setdefault(place, len(self.sites))

    def _heading(self, heading: ir.Heading, must_inline: bool) -> ir.Heading:
        parameters = heading.parameters
        attributes = [each for each in heading.attributes if each != "convergent"]
        if must_inline:
            attributes = [*(each for each in attributes if each != "noinline"), "alwaysinline"]
        if self._check:  # no mistake with a pointer may be undefined behaviour to LLVM
            parameters = tuple(each.without("noalias") for each in parameters)
            attributes.append("null_pointer_is_valid")
        name, parameters = PREFIX + heading.name, CONTEXT + parameters
        return ir.Heading(name, heading.type, parameters, ("internal",), tuple(attributes))

    def _with_context(
        self, instruction: ir.Instruction, context: tuple[ir.Operand, ...]
    ) -> ir.Instruction:
        name = instruction.callee_name
        if name in self._functions:
            name = PREFIX + name
        elif not name.startswith("sycl."):
            return instruction
        return ir.call(instruction.result, instruction.type, name, *context, *instruction.operands)


def _unaligned(instruction: ir.Instruction) -> ir.Instruction:
    if instruction.opcode in ("load", "store") and (instruction.alignment or 1) > _MOST_ALIGNMENT:
        return instruction.changed(alignment=_MOST_ALIGNMENT)
    if instruction.calls("llvm.mem"):
        return instruction.changed(operands=tuple(map(_unaligned_pointer, instruction.operands)))
    return instruction


def _unaligned_pointer(operand: ir.Operand) -> ir.Operand:
    if (operand.alignment or 1) <= _MOST_ALIGNMENT:
        return operand
    return operand._replace(attributes=(f"align {_MOST_ALIGNMENT}",))
