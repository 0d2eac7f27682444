"""`asm` statements, as LLVM's inline assembly."""

from __future__ import annotations

import re

from ...frontend.model import tree
from . import ir_types, memory
from .builder import Builder, place_of
from .expressions import Expressions
from .ir_types import register_type
from .shared_operands import shared_addresses

_SHARED_ADDRESS = "// a shared address"  # nvptx/passes/shared_addresses.py acts on it
_ESCAPES = {"$": "$$", "%%": "%", "%=": "${:uid}"}


def lower(expressions: Expressions, node: tree.Asm) -> None:
    code = expressions.code
    code.inline_ptx_at = code.inline_ptx_at or place_of(node.token) or "the library"
    outputs = [expressions.place(each) for each in node.outputs]
    operands = [f"{register_type(each.type)} {expressions.value(each)}" for each in node.inputs]
    for number in shared_addresses(node.template):
        if (index := number - len(outputs)) >= 0 and node.constraints[number] in ("r", "l"):
            operands[index] = _as_shared(code, operands[index], node.constraints[number])
    for index, constraint in enumerate(node.constraints[len(outputs) :]):
        if constraint.isdigit():
            operands[index] = _as_type_of(code, operands[index], outputs[int(constraint)])
    constraints = [each.replace("+", "=") for each in node.constraints]
    for index, slot in enumerate(outputs):
        if node.constraints[index].startswith("+"):
            operands.append(f"{register_type(slot.type)} {memory.load(code, slot)}")
            constraints.append(str(index))
    if node.clobbers_memory:
        constraints.append("~{memory}")

    result = _result_type(outputs)
    callee = f'asm sideeffect {_template(node.template)}, "{",".join(constraints)}"'
    call = f"call {result} {callee}({', '.join(operands)}) convergent"
    if not outputs:
        code.emit(call, node.token)
    elif len(outputs) == 1:
        memory.store(code, outputs[0], code.compute(call, node.token))
    else:
        values = code.compute(call, node.token)
        for index, slot in enumerate(outputs):
            memory.store(code, slot, code.compute(f"extractvalue {result} {values}, {index}"))


def _as_shared(code: Builder, operand: str, constraint: str) -> str:
    type_ = operand.split()[0]
    if type_ == "ptr":
        shared = code.compute(f"addrspacecast {operand} to ptr addrspace(3)")
        return f"i64 {code.compute(f'ptrtoint ptr addrspace(3) {shared} to i64')}"
    mark = f'call {type_} asm "{_SHARED_ADDRESS}", "={constraint},0"({operand}) memory(none)'
    return f"{type_} {code.compute(mark)}"


def _as_type_of(code: Builder, operand: str, output: memory.Slot) -> str:
    """LLVM ties only operands of one type, and a register may hold a pointer or a `half` too."""
    given, wanted = operand.split()[0], register_type(output.type)
    if given == wanted:
        return operand
    cast = "ptrtoint" if given == "ptr" else "inttoptr" if wanted == "ptr" else "bitcast"
    return f"{wanted} {code.compute(f'{cast} {operand} to {wanted}')}"


def _template(written: str) -> str:
    """GCC's `%0` is LLVM's `${0}`."""
    text = re.sub(r"\$|%%|%=|%(\d+)", lambda m: _ESCAPES.get(m[0]) or f"${{{m[1]}}}", written)
    return ir_types.quoted(text.encode())


def _result_type(outputs: list[memory.Slot]) -> str:
    registers = [register_type(slot.type) for slot in outputs]
    if len(registers) > 1:
        return "{" + ", ".join(registers) + "}"
    return registers[0] if registers else "void"
