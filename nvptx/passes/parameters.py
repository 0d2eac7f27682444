"""Has a kernel copy a struct parameter that code generation cannot read in place.

LLVM reads one in place unless its address escapes. It then aborts at a use that it does not know,
such as a comparison of that address, or a `memmove`.
"""

from __future__ import annotations

from ...core import ir

_MOVES_ADDRESS = ("getelementptr", "addrspacecast", "bitcast")
_KNOWN_USES = (*_MOVES_ADDRESS, "load", "store", "call", "phi", "select", "ptrtoint")


def may_need_copies(unoptimized: ir.Module) -> bool:
    """A quick test, so that most modules need not be printed after they are optimised."""
    functions = unoptimized.functions
    return any(each.heading.may_mention("byval(") for each in functions) and any(
        each.may_mention("ptrtoint")
        or each.may_mention("@llvm.memmove")
        or each.peek("icmp", " ptr")
        for each in functions
    )


def force_copies(module: ir.Module) -> bool:
    """Lets the address of each such parameter escape. Returns whether there was one."""
    is_changed = False
    for function in module.definitions:
        if escapes := [_escape(each) for each in _unreadable_in_place(function)]:
            function.blocks[0].instructions[:0] = escapes
            is_changed = True
    return is_changed


def _escape(pointer: str) -> ir.Instruction:
    operands = (ir.Operand("ptr", pointer),)
    return ir.Instruction("call", type="void", callee='asm sideeffect "", "l"', operands=operands)


def _unreadable_in_place(function: ir.Function) -> list[str]:
    heading = function.heading
    structs = [each.value for each in heading.parameters if each.is_by_value]
    if "ptx_kernel" not in heading.flags or not structs:
        return []
    moves, pending = {}, []
    for each in function.instructions():
        if each.opcode in _MOVES_ADDRESS:
            moves[each.result] = each
        elif each.may_mention("ptr") and (
            each.opcode not in _KNOWN_USES or each.calls("llvm.memmove")
        ):
            pending += each.uses()
    badly_used = set()
    while pending:
        badly_used.add(value := pending.pop())
        if move := moves.pop(value, None):
            pending += move.uses()
    return [each for each in structs if each in badly_used]
