"""Makes a shared address of a pointer that was cast to an integer for inline PTX to use as one.

Lowering marks each such integer. The cast is often in another function, so it is found only here,
after inlining. It gave a generic address, where DPC++'s of a decorated pointer gives a shared one.
"""

from __future__ import annotations

from ...core import ir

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
    return bool(marked)


def _rewrite(function: ir.Function) -> None:
    definitions = function.definitions()
    pending = [name for name, each in definitions.items() if _is_mark(each)]
    carriers = set()
    while pending:
        if (source := definitions.pop(pending.pop(), None)) and _carries_address(source):
            carriers.add(source.result)
            pending += [] if _casts_register(source) else source.uses()
    function.rewrite(lambda each: _with_shared_cast(each) if each.result in carriers else [each])


def _is_mark(instruction: ir.Instruction) -> bool:
    return instruction.is_asm and instruction.template == _MARK


def _carries_address(instruction: ir.Instruction) -> bool:
    if instruction.opcode == "and":  # a mask that keeps only the low bits makes an offset of it
        return instruction.operands[1].value.startswith("-")
    return instruction.opcode in _CARRYING or _is_mark(instruction)


def _casts_generic_pointer(instruction: ir.Instruction) -> bool:
    return instruction.opcode == "ptrtoint" and instruction.operands[0].type == "ptr"


def _casts_register(instruction: ir.Instruction) -> bool:
    return _casts_generic_pointer(instruction) and instruction.operands[0].value.startswith("%")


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
    if _casts_generic_pointer(expression):
        cast = ir.Instruction("addrspacecast", type=_SHARED_POINTER, operands=expression.operands)
        operands = [ir.Operand(_SHARED_POINTER, ir.print_expression(cast))]
    else:
        operands = [_shared_constant(each) for each in expression.operands]
    return operand._replace(value=ir.print_expression(expression.changed(operands=tuple(operands))))
