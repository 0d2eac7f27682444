"""The library's intrinsics, as calls that each target defines."""

from __future__ import annotations

from ...core.alignment import block_alignment
from ...core.lowered import ELEMENT_INDEX
from ...frontend.model import tree
from ...frontend.model.types import Floating, Pointer, Type
from ..dimensions import axis_of
from .builder import Builder, Operand
from .ir_types import register_type, suffix

_HALF_OPERATORS = ("packed.add.f16x2", "packed.subtract.f16x2", "packed.multiply.f16x2")


def query(code: Builder, name: str, dimension: int, dimensions: int) -> str:
    """An id or a size in one SYCL dimension. Every such query goes through the flip here."""
    return code.intrinsic(f"sycl.{name}.{axis_of(dimension, dimensions)}", "i32")


def call(code: Builder, node: tree.Intrinsic, values: list[str]) -> str:
    name = node.name
    operands = [
        (register_type(each.type), value)
        for each, value in zip(node.arguments, values, strict=True)
    ]
    if name.startswith("work_item "):
        return _work_item(code, name.split()[1], int(values[0]), values[1])
    if name == "is_constant_evaluated":
        return "false"
    if name == "matrix.declare":  # it is there only to be checked
        return ""
    if name.startswith("matrix."):
        from ...frontend.kernels.building.matrices import instruction_for

        name = instruction_for(node)
    if name in ("load_pair", "store_pair"):
        return _move_pair(code, *values)
    if name in _HALF_OPERATORS:  # they fuse as the user's own operators on `half` do
        name += code.module.arithmetic.flags.replace(" ", ".")
    if name == ELEMENT_INDEX:
        code.emit(f"%{(index := code.name(name))} = add i64 {values[0]}, 0")
        return f"%{index}"
    if name == "static_local":
        size, alignment = map(int, values)
        return code.static_local(node, size, block_alignment(size, alignment))
    if name == "printf unpacked":
        return _printf(code, node, operands)
    if name in ("memcpy", "memmove", "memset"):
        name = f"llvm.{name}.p0.i64" if name == "memset" else f"llvm.{name}.p0.p0.i64"
        code.intrinsic(name, "void", [*operands, ("i1", "false")], node.token)
        return values[0]
    name = name.replace("$", suffix(register_type(_overloaded_on(node))))
    if not name.startswith("llvm."):
        name = f"sycl.{name}"
    return code.intrinsic(name, register_type(node.type), operands, node.token)


def _overloaded_on(node: tree.Intrinsic) -> Type:
    """The type that a `$` in the name stands for."""
    numbers = [each.type for each in node.arguments if not isinstance(each.type, Pointer)]
    if floating := [each for each in numbers if isinstance(each, Floating)]:
        return floating[-1]
    return numbers[0] if numbers else node.type


def _work_item(code: Builder, name: str, dimensions: int, dimension: str) -> str:
    if dimension.isdigit() and int(dimension) < dimensions:
        return query(code, name, int(dimension), dimensions)
    value = query(code, name, 0, dimensions)
    for other in range(1, dimensions):
        is_asked_for = code.compute(f"icmp eq i32 {dimension}, {other}")
        answer = query(code, name, other, dimensions)
        value = code.compute(f"select i1 {is_asked_for}, i32 {answer}, i32 {value}")
    return value


def _move_pair(code: Builder, pointer: str, stored: str | None = None) -> str:
    """Two 16-bit elements as an `i32`. LLVM would split an integer's access, but not a vector's."""
    if stored is None:
        pair = code.compute(f"load <2 x i16>, ptr {pointer}, align 2")
        return code.compute(f"bitcast <2 x i16> {pair} to i32")
    pair = code.compute(f"bitcast i32 {stored} to <2 x i16>")
    code.emit(f"store <2 x i16> {pair}, ptr {pointer}, align 2")
    return ""


def _printf(code: Builder, node: tree.Intrinsic, operands: list[Operand]) -> str:
    """The values go into one buffer, each at its natural alignment."""
    buffer = code.allocate("printed", f"[{8 * len(operands)} x i8]", 8)
    offset = 0
    for argument, (type_, value) in zip(node.arguments[1:], operands[1:], strict=True):
        size = argument.type.size
        offset += -offset % size
        code.emit(f"store {type_} {value}, ptr {code.offset(buffer, offset)}, align {size}")
        offset += size
    return code.intrinsic("sycl.printf", "i32", [operands[0], ("ptr", buffer)], node.token)
