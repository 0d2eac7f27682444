"""Writes the instructions of one function as text, which is far quicker than `llvmlite.ir`."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from ...core.lowered import Function, Signature
from ...frontend.source import Token
from . import ir_types
from .module import Links, Module

Operand = tuple[str, str]  # an LLVM type and a value

_LINES_OF_A_BLOCK = 300


def place_of(token: Token) -> str | None:
    """FILE:LINE:COLUMN, for the user's code only."""
    token = token.written_at
    if token.source.is_library:
        return None
    line, column = token.source.locate(token.offset)
    return f"{ascii(token.source.name)[1:-1]}:{line}:{column}"


class Builder:
    def __init__(self, module: Module, is_library: bool = False) -> None:
        self.module = module
        self._has_places = not is_library  # even if a token of the user's has got into it
        self.shares_cleanups = module.shares_cleanups or is_library  # whose text is kept
        self.float_flags = module.arithmetic.flags
        # The factors of each floating product, where it is for us and not LLVM to fuse them.
        self.products: dict[str, tuple[str, str]] | None = None
        self.block = "entry"
        self.constants: dict[str, None] = {}
        self.inline_ptx_at: str | None = None
        self.calls: list[str] = []  # the callee of each call, in the order of the text
        self._prologue: list[str] = []
        self._lines: list[str] = []
        self._count = self._block_start = 0
        self._is_open = True

    def keep_arithmetic_apart(self) -> None:
        """Fuses only within an expression: `modf(a * b)` must split the rounded product."""
        arithmetic = self.module.arithmetic
        self.float_flags = arithmetic.library_flags
        self.products = {} if arithmetic.contracts else None

    def name(self, hint: str) -> str:
        self._count += 1
        return f"{hint}.{self._count}"

    def emit(self, instruction: str, at: Token | None = None) -> None:
        if not self._is_open:
            self.start(self.name("unreachable"))
        place = place_of(at) if at and self._has_places else None
        self._lines.append(f"  {instruction} ; at {place}" if place else f"  {instruction}")

    def mark_line(self, at: Token) -> None:
        if self.module.marks_lines and self._has_places and (place := place_of(at)):
            self._lines.append(f"  ; at {place}")

    def compute(self, instruction: str, at: Token | None = None) -> str:
        self._count += 1
        result = f"%t{self._count}"
        self.emit(f"{result} = {instruction}", at)
        return result

    def allocate(self, hint: str, type_: str, alignment: int, initial: str | None = None) -> str:
        slot = "%" + self.name("v_" + ir_types.identifier(hint))
        self._prologue.append(f"  {slot} = alloca {type_}, align {alignment}")
        if initial:
            self._prologue.append(f"  store {type_} {initial}, ptr {slot}, align {alignment}")
        return slot

    def offset(self, pointer: str, size: int | str) -> str:
        if not size:
            return pointer
        return self.compute(f"getelementptr inbounds i8, ptr {pointer}, i64 {size}")

    def element(self, pointer: str, size: int, index: str) -> str:
        return self.compute(f"getelementptr inbounds [{size} x i8], ptr {pointer}, i64 {index}")

    def call(
        self, name: str, result: str, operands: Sequence[Operand], at: Token | None = None
    ) -> str:
        self.calls.append(name)
        instruction = f"call {result} @{name}({', '.join(f'{t} {v}' for t, v in operands)})"
        if result == "void":
            self.emit(instruction, at)
            return ""
        return self.compute(instruction, at)

    def intrinsic(
        self, name: str, result: str, operands: Sequence[Operand] = (), at: Token | None = None
    ) -> str:
        parameters = tuple(type_.split(" align")[0] for type_, _ in operands)
        self.module.intrinsics[name] = Signature(result, parameters)
        return self.call(name, result, operands, at)

    def constant(
        self, key: object, hint: str, data: bytes, alignment: int, links: Links | None = None
    ) -> str:
        name = self.module.constant(key, hint, data, alignment, links)
        self.constants[name] = None
        return f"@{name}"

    def static_local(self, key: object, size: int, alignment: int) -> str:
        return self.intrinsic(self.module.local_block(key, size, alignment), "ptr")

    def start(self, block: str) -> None:
        """Falls through into a new block."""
        self.jump(block)
        self._lines.append(f"{block}:")
        self.block, self._is_open, self._block_start = block, True, len(self._lines)

    def end_long_block(self) -> None:
        """LLVM walks a variable's whole block to make a register of it."""
        if len(self._lines) - self._block_start > _LINES_OF_A_BLOCK:
            self.start(self.name("on"))

    def terminate(self, instruction: str) -> None:
        self.emit(instruction)
        self._is_open = False

    def jump(self, block: str, unroll: int | None = None) -> None:
        if not self._is_open:
            return
        instruction = f"br label %{block}"
        if unroll is not None:
            hint = self.module.unroll_hint(unroll)
            self.constants[hint] = None
            instruction += f", !llvm.loop {hint}"
        self.terminate(instruction)

    def branch(self, condition: str, if_true: str, if_false: str) -> None:
        self.terminate(f"br i1 {condition}, label %{if_true}, label %{if_false}")

    def count(
        self,
        first: str,
        end: str,
        step: str,
        body: Callable[[str], None],
        unroll: int | None = None,
    ) -> None:
        """`for (size_t i = first; i < end; i += step) body(i)`"""
        counter = self.allocate("i", "i64", 8)
        test, inside, done = (self.name(each) for each in ("count", "count.body", "count.end"))
        self.emit(f"store i64 {first}, ptr {counter}, align 8")
        self.start(test)
        index = self.compute(f"load i64, ptr {counter}, align 8")
        self.branch(self.compute(f"icmp ult i64 {index}, {end}"), inside, done)
        self.start(inside)
        body(index)
        following = self.compute(f"add nuw i64 {index}, {step}")
        self.emit(f"store i64 {following}, ptr {counter}, align 8")
        self.jump(test, unroll)
        self.start(done)

    def finish(self, heading: str, fallback: str) -> Function:
        """`fallback` ends the last block, if nothing else has."""
        if self._is_open:
            self.terminate(fallback)
        lines = [heading + " {", "entry:", *self._prologue, *self._lines, "}"]
        return Function("\n".join(lines), tuple(dict.fromkeys(self.calls)))
