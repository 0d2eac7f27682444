"""A function as LLVM prints it, and the lines that we add to it."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import accumulate, count

# A register, a literal, or a constant expression in parentheses.
VALUE = r"(?:[a-z][a-z ]* \((?:[^()]|\([^()]*\))*\)|[-%\w.$]+)"
REGISTER = re.compile(r"%[-\w.$]+")

_LABEL = re.compile(r"([-\w.$]+):")
# With these LLVM may assume that a mistake is never made, and drop a check or a function's end.
_PROMISES = re.compile(
    r" (?:nsw|nuw|nusw|exact|inbounds|nneg|disjoint|samesign|nnan|ninf|noalias)(?= )"
)
_REMARKS = re.compile(r";.*| #\d+")  # a comment, or the attributes of a call
_NO_VALUE = re.compile(r"(?<= )(?:undef|poison)\b")
_ASSUMPTIONS = re.compile(r"call void @llvm\.(?:lifetime|assume|experimental\.noalias)")


class UncheckableError(Exception):
    """For an instruction that may touch memory in a way that we do not know."""


class PrintedFunction:
    def __init__(self, text: str) -> None:
        text = _NO_VALUE.sub("zeroinitializer", _PROMISES.sub("", text))
        text = text.replace(" fast ", " reassoc nsz arcp contract afn ")
        self.heading, *body, _ = text.splitlines()
        self.item = REGISTER.findall(self.heading)[0]
        stripped = (_REMARKS.sub("", line).strip() for line in body)
        self.lines = [line for line in stripped if line and not _ASSUMPTIONS.match(line)]
        self.definitions: dict[str, str] = {}  # each register's instruction
        for line in self.lines:
            if line.startswith("%"):
                name, _, self.definitions[name] = line.partition(" = ")
        self.prologue: list[str] = []
        # What goes next to the instruction that defines a register.
        self.before: defaultdict[str, list[str]] = defaultdict(list)
        self.after: defaultdict[str, list[str]] = defaultdict(list)
        self._numbers = count()

    def loop_depths(self) -> list[int]:
        """For each line, how many jumps back pass over it."""
        changes, labels = [0] * len(self.lines), {}
        for number, line in enumerate(self.lines):
            if label := label_of(line):
                labels[f"%{label}"] = number
            elif line.startswith("br "):
                for head in labels.keys() & REGISTER.findall(line):
                    changes[labels[head]] += 1
                    changes[number] -= 1
        return list(accumulate(changes))

    def new_name(self) -> str:
        return f"%.check{next(self._numbers)}"

    def define(self, lines: list[str], instruction: str) -> str:
        """Adds the instruction to `lines`, and returns its result."""
        name = self.new_name()
        self.definitions[name] = instruction
        lines.append(f"{name} = {instruction}")
        return name

    def add(self, lines: list[str], left: str, right: str) -> str:
        if is_literal(left) and is_literal(right):
            return wrapped(int(left) + int(right))
        if "0" in (left, right):
            return left if right == "0" else right
        return self.define(lines, f"add i64 {left}, {right}")

    def multiply(self, lines: list[str], value: str, factor: int) -> str:
        if is_literal(value):
            return wrapped(int(value) * factor)
        return value if factor == 1 else self.define(lines, f"mul i64 {value}, {factor}")


def label_of(line: str) -> str | None:
    return label[1] if (label := _LABEL.fullmatch(line)) else None


def is_literal(value: str) -> bool:
    return value.lstrip("-").isdigit()


def wrapped(number: int) -> str:
    return str((number + 2**63) % 2**64 - 2**63)


def pointer_operands(instruction: str) -> Iterator[str]:
    for operand in re.finditer(rf"\bptr (?:align \d+ )?({VALUE})", instruction):
        yield operand[1]
