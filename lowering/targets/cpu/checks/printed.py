"""A function as LLVM prints it, and the instructions that we add to it."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable
from itertools import accumulate, count

from .....core import ir

Lines = list[ir.Instruction | ir.Block]  # an empty block stands for its label

# With these LLVM may assume that a mistake is never made, and drop a check or a function's end.
_PROMISES = "nsw nuw nusw exact inbounds nneg disjoint samesign nnan ninf noalias".split()  # noqa: SIM905
_SAFE_WORDS = {
    **dict.fromkeys(_PROMISES, ""),
    **dict.fromkeys(("undef", "poison"), "zeroinitializer"),
    "fast": "reassoc nsz arcp contract afn",
}
_ASSUMPTIONS = ("llvm.lifetime.", "llvm.assume", "llvm.experimental.noalias.")
_NO_DEFINITION = ir.Instruction("")


class UncheckableError(Exception):
    """For an instruction that may touch memory in a way that we do not know."""

    def __init__(self, instruction: ir.Instruction) -> None:
        super().__init__(ir.print_instruction(instruction.changed(result=None)).strip())


class PrintedFunction:
    def __init__(self, function: ir.Function) -> None:
        self.code = function
        self.item = ir.Operand("ptr", function.heading.parameters[0].value)
        self.definitions = function.definitions()
        self.prologue: Lines = []
        # What goes next to the instruction that defines a register.
        self.before: defaultdict[str | None, Lines] = defaultdict(list)
        self.after: defaultdict[str | None, Lines] = defaultdict(list)
        self._numbers = count()

    def definition(self, value: str) -> ir.Instruction:
        """Its opcode is empty for a constant or a parameter."""
        return self.definitions.get(value, _NO_DEFINITION)

    def loop_depths(self) -> dict[str, int]:
        """For each block, how many jumps back pass over it."""
        blocks = self.code.blocks
        changes, passed = [0] * (len(blocks) + 1), {}
        for number, block in enumerate(blocks):
            passed[block.label] = number
            if (last := block.instructions[-1]).opcode == "br":
                for head in passed.keys() & last.labels:
                    changes[passed[head]] += 1
                    changes[number + 1] -= 1
        return dict(zip(passed, accumulate(changes), strict=False))

    def new_name(self) -> str:
        return f"%.check{next(self._numbers)}"

    def define(self, lines: Lines, instruction: ir.Instruction) -> str:
        """Adds the instruction to `lines`, and returns its result."""
        assert instruction.result
        self.definitions[instruction.result] = instruction
        lines.append(instruction)
        return instruction.result

    def call(self, lines: Lines, type: str, name: str, *arguments: ir.Operand) -> str:
        return self.define(lines, ir.call(self.new_name(), type, name, *arguments))

    def binary(self, lines: Lines, opcode: str, type: str, left: str, right: str) -> str:
        return self.define(lines, ir.binary(self.new_name(), opcode, type, left, right))

    def compare(self, lines: Lines, predicate: str, left: str, right: str) -> str:
        return self.define(lines, ir.binary(self.new_name(), "icmp", "i64", left, right, predicate))

    def address(self, lines: Lines, pointer: str) -> str:
        return self.define(
            lines, ir.cast(self.new_name(), "ptrtoint", ir.Operand("ptr", pointer), "i64")
        )

    def call_for_numbers(
        self, lines: Lines, n: int, name: str, *arguments: ir.Operand
    ) -> list[str]:
        """Calls a function that returns `[n x i64]`."""
        type = f"[{n} x i64]"
        operands = (ir.Operand(type, self.call(lines, type, name, *arguments)),)
        parts = (
            ir.Instruction("extractvalue", self.new_name(), operands=operands, indices=(index,))
            for index in range(n)
        )
        return [self.define(lines, each) for each in parts]

    def add(self, lines: Lines, left: str, right: str) -> str:
        if is_literal(left) and is_literal(right):
            return _wrapped(int(left) + int(right))
        if "0" in (left, right):
            return left if right == "0" else right
        return self.binary(lines, "add", "i64", left, right)

    def multiply(self, lines: Lines, value: str, factor: int) -> str:
        if is_literal(value):
            return _wrapped(int(value) * factor)
        return value if factor == 1 else self.binary(lines, "mul", "i64", value, str(factor))


def read_without_promises(text: str) -> ir.Module:
    """The attributes of calls go too."""
    module = ir.read_module(text)
    words = _SAFE_WORDS | dict.fromkeys(module.attribute_groups, "")
    for function in module.definitions:
        for block in function.blocks:
            block.instructions = [
                ir.with_words_replaced(each, words)
                for each in block.instructions
                if not each.callee_name.startswith(_ASSUMPTIONS)
            ]
    return module


def in_blocks(lines: Iterable[ir.Instruction | ir.Block]) -> list[ir.Block]:
    """The first line is a block."""
    blocks: list[ir.Block] = []
    for line in lines:
        if isinstance(line, ir.Block):
            blocks.append(line)
        else:
            blocks[-1].instructions.append(line)
    return blocks


def is_literal(value: str) -> bool:
    return value.lstrip("-").isdigit()


def _wrapped(number: int) -> str:
    return str((number + 2**63) % 2**64 - 2**63)


def wide(*values: str | int) -> list[ir.Operand]:
    return [ir.Operand("i64", str(value)) for value in values]
