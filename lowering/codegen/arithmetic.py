"""Operators and conversions on scalars."""

from __future__ import annotations

from ...frontend.model import types
from ...frontend.model.types import Floating, Pointer, Type
from ...frontend.source import Token
from .builder import Builder
from .ir_types import is_signed, register_bits, register_type, suffix
from .memory import resize

# Signed, unsigned, floating.
_OPCODES = {
    "+": ("add", "add", "fadd"),
    "-": ("sub", "sub", "fsub"),
    "*": ("mul", "mul", "fmul"),
    "/": ("sdiv", "udiv", "fdiv"),
    "%": ("srem", "urem", ""),
    "<<": ("shl", "shl", ""),
    ">>": ("ashr", "lshr", ""),
    "&": ("and", "and", ""),
    "|": ("or", "or", ""),
    "^": ("xor", "xor", ""),
    "==": ("icmp eq", "icmp eq", "fcmp oeq"),
    "!=": ("icmp ne", "icmp ne", "fcmp une"),
    "<": ("icmp slt", "icmp ult", "fcmp olt"),
    "<=": ("icmp sle", "icmp ule", "fcmp ole"),
    ">": ("icmp sgt", "icmp ugt", "fcmp ogt"),
    ">=": ("icmp sge", "icmp uge", "fcmp oge"),
}


def binary(
    code: Builder,
    operator: str,
    left: str,
    left_type: Type,
    right: str,
    right_type: Type,
    at: Token,
) -> str:
    if isinstance(left_type, Pointer) and operator in ("+", "-"):
        return _pointer_arithmetic(code, operator, left, left_type, right, right_type)
    if operator in ("<<", ">>"):
        right = convert(code, right, right_type, left_type)
    signed, unsigned, floating = _OPCODES[operator]
    if not isinstance(left_type, Floating):
        flags = code.module.signed_flags * (operator in ("+", "-", "*"))
        opcode = signed + flags if is_signed(left_type) else unsigned
    elif floating.startswith("fcmp"):
        opcode = floating
    else:
        return _floating(code, floating, left_type, left, right)
    instruction = f"{opcode} {register_type(left_type)} {left}, {right}"
    may_fault = opcode[1:] in ("div", "rem")
    return code.compute(instruction, at if may_fault else None)


def _floating(code: Builder, opcode: str, type_: Type, left: str, right: str) -> str:
    register, products = register_type(type_), code.products
    if products and opcode in ("fadd", "fsub") and (left in products or right in products):
        operands = [*products[left], right] if left in products else [*products[right], left]
        if opcode == "fsub":
            negated = 2 if left in products else 0
            operands[negated] = unary(code, "-", operands[negated], type_)
        name = f"llvm.fmuladd.{suffix(register)}"
        return code.intrinsic(name, register, [(register, each) for each in operands])
    result = code.compute(f"{opcode}{code.float_flags} {register} {left}, {right}")
    if products is not None and opcode == "fmul":
        products[result] = left, right
    return result


def _pointer_arithmetic(
    code: Builder, operator: str, pointer: str, type_: Pointer, other: str, other_type: Type
) -> str:
    size = type_.pointee.size
    if isinstance(other_type, Pointer):
        first, second = (code.compute(f"ptrtoint ptr {each} to i64") for each in (pointer, other))
        distance = code.compute(f"sub i64 {first}, {second}")
        return code.compute(f"sdiv exact i64 {distance}, {max(size, 1)}")
    index = other if operator == "+" else code.compute(f"sub i64 0, {other}")
    return code.element(pointer, size, index)


def unary(code: Builder, operator: str, value: str, type_: Type) -> str:
    register = register_type(type_)
    if operator != "-":
        return code.compute(f"xor {register} {value}, {'true' if operator == '!' else -1}")
    if isinstance(type_, Floating):
        return code.compute(f"fneg{code.float_flags} {register} {value}")
    opcode = "sub" + code.module.signed_flags * is_signed(type_)
    return code.compute(f"{opcode} {register} 0, {value}")


def convert(code: Builder, value: str, source: Type, target: Type) -> str:
    before, after = register_type(source), register_type(target)
    if before == after or target.plain is types.VOID:
        return value
    if after == "i1":
        test = "fcmp une" if isinstance(source, Floating) else "icmp ne"
        return code.compute(f"{test} {before} {value}, zeroinitializer")
    if isinstance(source, Floating) and isinstance(target, Floating):
        opcode = "fpext" if source.size < target.size else "fptrunc"
    elif isinstance(source, Floating):
        if target.size < 4:  # through `int`, as hosts do, so that `(unsigned char) 300.0f` wraps
            return convert(code, convert(code, value, source, types.INT), types.INT, target)
        opcode = "fptosi" if is_signed(target) else "fptoui"
    elif isinstance(target, Floating):
        opcode = "sitofp" if is_signed(source) else "uitofp"
    elif before == "ptr":
        opcode = "ptrtoint"
    elif after == "ptr":
        address = convert(code, value, source, types.LONG)
        return code.compute(f"inttoptr i64 {address} to ptr")
    else:
        return resize(code, value, register_bits(source), register_bits(target), is_signed(source))
    return code.compute(f"{opcode} {before} {value} to {after}")
