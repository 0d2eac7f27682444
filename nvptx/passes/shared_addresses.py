"""Makes a shared address of a pointer that was cast to an integer for inline PTX to use as one.

Lowering marks each such integer. The cast is often in another function, so it is found only here,
after inlining. It gave a generic address, where DPC++'s of a decorated pointer gives a shared one.
A kernel is refused if such an integer may get there by a way that cannot be followed.
"""

from __future__ import annotations

from ...core import ir
from ..toolkit import ToolkitError
from . import generic_integers
from .generic_integers import casts_generic_pointer

_MARK = "// a shared address"
_SHARED_POINTER = "ptr addrspace(3)"
_CARRYING = ("add", "or", "xor", "trunc", "zext", "sext", "freeze", "phi", "select", "ptrtoint")


def marked_functions(module: ir.Module) -> list[ir.Function]:
    return [each for each in module.functions if any(map(_is_mark, each.peek("call", _MARK)))]


def make_casts_shared(module: ir.Module) -> bool:
    """Returns whether any integer is marked."""
    marked = marked_functions(module)
    for function in marked:
        _rewrite(function)
    for kernel in module.definitions if marked else ():
        if "ptx_kernel" in kernel.heading.flags and _may_get_generic_address(kernel, module):
            raise ToolkitError(
                f"in the kernel '{kernel.name}', inline PTX takes an integer for a shared-memory "
                "address, but that may be a pointer's generic address which has passed through "
                "memory, a call that is not inlined, or arithmetic other than adding an offset; "
                "keep it a pointer until the `asm` statement, or make the integer with "
                "`cvta.to.shared`"
            )
    return bool(marked)


def _may_get_generic_address(kernel: ir.Function, module: ir.Module) -> bool:
    """Whether a mark may still get one, now that the casts that lead to marks are rewritten."""
    functions = _reached_from(kernel, module)
    marks = {each: list(filter(_is_mark, each.find("call"))) for each in functions}
    if not any(marks.values()):
        return False
    is_handed_on = is_received = False
    for function in functions:
        addresses = generic_integers.Addresses(function)
        operands = [mark.operands[0] for mark in marks[function]]
        if any(map(addresses.may_be, operands)):
            return True
        is_handed_on |= addresses.are_handed_on()
        is_received |= generic_integers.come_from_elsewhere(operands, function)
    return is_handed_on and is_received


def _reached_from(kernel: ir.Function, module: ir.Module) -> list[ir.Function]:
    unreached = {each.name: each for each in module.definitions if each is not kernel}
    reached = [kernel]
    for function in reached:
        callees = (call.callee_name for call in function.peek("call", "@"))
        reached += [unreached.pop(name) for name in callees if name in unreached]
    return reached


def _rewrite(function: ir.Function) -> None:
    definitions = function.definitions()
    pending = [name for name, each in definitions.items() if _is_mark(each)]
    addresses = generic_integers.Addresses(function)
    carriers: set[str | None] = set()
    while pending:
        if not (source := definitions.pop(pending.pop(), None)):
            continue
        if source.opcode == "sub" and source.result in addresses.registers:
            carriers.add(source.result)
            pending += source.operands[0].names
        elif _carries_address(source):
            carriers.add(source.result)
            pending += [] if _casts_register(source) else source.uses()
    function.rewrite(lambda each: _with_shared_cast(each) if each.result in carriers else [each])


def _is_mark(instruction: ir.Instruction) -> bool:
    return instruction.is_asm and instruction.template == _MARK


def _carries_address(instruction: ir.Instruction) -> bool:
    if instruction.opcode == "and":
        return instruction.operands[1].is_literal and not generic_integers.takes_low_bits(
            instruction
        )
    return instruction.opcode in _CARRYING or _is_mark(instruction)


def _casts_register(instruction: ir.Instruction) -> bool:
    return casts_generic_pointer(instruction) and instruction.operands[0].value.startswith("%")


def _with_shared_cast(instruction: ir.Instruction) -> list[ir.Instruction]:
    if not _casts_register(instruction):
        return [instruction.changed(operands=tuple(map(_shared_constant, instruction.operands)))]
    assert instruction.result
    shared = ir.Operand(_SHARED_POINTER, f"%shared.{instruction.result[1:]}")
    return [
        ir.cast(shared.value, "addrspacecast", instruction.operands[0], shared.type),
        ir.cast(instruction.result, "ptrtoint", shared, instruction.type),
    ]


def _shared_constant(operand: ir.Operand) -> ir.Operand:
    """The same for the casts inside a constant expression."""
    if not (expression := ir.read_expression(operand.value)):
        return operand
    if casts_generic_pointer(expression):
        cast = ir.Instruction("addrspacecast", type=_SHARED_POINTER, operands=expression.operands)
        operands = [ir.Operand(_SHARED_POINTER, ir.print_expression(cast))]
    else:
        operands = [_shared_constant(each) for each in expression.operands]
    return operand._replace(value=ir.print_expression(expression.changed(operands=tuple(operands))))
