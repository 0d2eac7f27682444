"""The operations on `joint_matrix`, as LLVM's intrinsics for `wmma`.

A work-item's part of a matrix, its fragment, is in memory until LLVM makes registers of it.
"""

from __future__ import annotations

from ....core.tensor_cores import SHAPES
from ....core.tuples import NamedTuple
from ..binding import Intrinsic

_SPACES = {"generic": 0, "global": 1, "shared": 3}
# The type of a register, and how many elements it holds.
_REGISTERS = {
    "f16": ("<2 x half>", 2),
    "bf16": ("i32", 2),
    "s8": ("i32", 4),
    "u8": ("i32", 4),
    "tf32": ("i32", 1),
    "s32": ("i32", 1),
    "f32": ("float", 1),
    "f64": ("double", 1),
}
_SUB_GROUP_BARRIER = "call void @llvm.nvvm.bar.warp.sync(i32 -1)"


class _Fragment(NamedTuple):
    pointer: str
    register: str
    registers: int

    @property
    def result(self) -> str:
        """What an instruction that makes one returns."""
        several = "{" + ", ".join([self.register] * self.registers) + "}"
        return several if self.registers > 1 else self.register

    def read(self, name: str) -> tuple[list[str], list[str]]:
        """The instructions that load its registers, and those as operands."""
        lines: list[str] = []
        for n in range(self.registers):
            lines += self._place(name, n), f"%{name}{n} = load {self.register}, ptr %{name}.at{n}"
        return lines, [f"{self.register} %{name}{n}" for n in range(self.registers)]

    def write(self, name: str, call: str) -> list[str]:
        lines = [f"%{name} = call {self.result} {call} convergent"]
        if self.registers == 1:
            return [*lines, f"store {self.register} %{name}, ptr {self.pointer}"]
        for n in range(self.registers):
            lines += self._place(name, n), f"%{name}{n} = extractvalue {self.result} %{name}, {n}"
            lines.append(f"store {self.register} %{name}{n}, ptr %{name}.at{n}")
        return lines

    def _place(self, name: str, n: int) -> str:
        offset = n * (8 if self.register == "double" else 4)
        return f"%{name}.at{n} = getelementptr inbounds i8, ptr {self.pointer}, i64 {offset}"


def body(intrinsic: Intrinsic, arch_number: int) -> str:
    result = intrinsic.signature.result
    match intrinsic.details:
        case ["mad", *details]:
            return "\n".join(_multiply(*details))
        case ["load" | "store", *_] as details:
            return "\n".join(_move(*details))
        case ["has_tf32"]:
            return f"%result = icmp uge i32 {arch_number}, 80"
        case ["round_to_tf32"] if arch_number >= 80:
            return "%result = call i32 @llvm.nvvm.f2tf32.rna(float %a)"
    # The library calls the others only where it takes a portable path.
    return "" if result == "void" else f"%result = freeze {result} poison"


def _fragment(pointer: str, use: str, shape: str, type_: str) -> _Fragment:
    rows, columns = SHAPES[shape].size_of(use)
    elements = 16 if type_ == "f16" and use != "c" else rows * columns // 32
    register, packed = _REGISTERS[type_]
    return _Fragment(pointer, register, elements // packed)


def _move(operation: str, space: str, use: str, shape: str, type_: str, layout: str) -> list[str]:
    """Between the fragment %a and the memory %b, whose stride is %c. %d is true for columns."""
    fragment, number = _fragment("%a", use, shape, type_), _SPACES[space]
    lines, memory = [], "ptr %b"
    if number:
        lines.append(f"%memory = addrspacecast ptr %b to ptr addrspace({number})")
        memory = f"ptr addrspace({number}) %memory"

    def in_order(order: str) -> list[str]:
        role = "store.d" if operation == "store" else f"load.{use}"
        callee = f"@llvm.nvvm.wmma.{shape}.{role}.{order}.stride.{type_}.p{number}"
        if operation == "load":
            return fragment.write(f"{order}.value", f"{callee}({memory}, i32 %c)")
        loads, values = fragment.read(f"{order}.value")
        # Which work-item writes an element is unspecified, so no program could order that itself.
        store = f"call void {callee}({memory}, {', '.join(values)}, i32 %c) convergent"
        return [*loads, _SUB_GROUP_BARRIER, store, _SUB_GROUP_BARRIER]

    if layout != "dynamic":
        return lines + in_order(layout)
    lines.append("br i1 %d, label %col, label %row")
    for order in ("row", "col"):
        lines += f"{order}:", *in_order(order), "br label %done"
    return [*lines, "done:"]


def _multiply(
    shape: str, a_layout: str, b_layout: str, d_type: str, factors: str, c_type: str
) -> list[str]:
    """%a = %b * %c + %d"""
    lines, operands = [], []
    for pointer, use, type_ in (("%b", "a", factors), ("%c", "b", factors), ("%d", "c", c_type)):
        loads, values = _fragment(pointer, use, shape, type_).read(f"of_{use}")
        lines += loads
        operands += values
    types = f"{d_type}.{c_type}" if factors == "f16" else factors
    callee = f"@llvm.nvvm.wmma.{shape}.mma.{a_layout}.{b_layout}.{types}"
    product = _fragment("%a", "c", shape, d_type)
    return lines + product.write("sum", f"{callee}({', '.join(operands)})")
