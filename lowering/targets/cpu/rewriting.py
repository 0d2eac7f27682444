"""Rewrites a kernel's own functions for the host.

Each function gains two leading parameters: its work-item, and the site, which numbers the last
place in the user's code that was passed on the way there. A division by zero, which would end the
process, becomes a fault.
"""

from __future__ import annotations

import re
from collections.abc import Iterator

from ...lowered import LoweredKernel
from .state import ADDRESS_MASK

CONTEXT = ("ptr %.item", "i32 %.site")
PREFIX = "user."  # keeps a kernel called `sin` apart from libm's

_CALLEE = re.compile(r"@([-\w.$]+)\((\)?)")
_DIVISION = re.compile(r"(\S+ = ([su])(?:div|rem)(?: exact)? (i\d+) (.+), )(\S+)")
_ACCESS = re.compile(r"(?:\S+ = load|store) |.*@llvm\.mem(?:cpy|move|set)")
_POINTER_COMPARISON = re.compile(r"(\S+ = icmp [\w ]+ ptr) ([^\s,]+), (\S+)")
_POINTER_TO_INTEGER = re.compile(r"(\S+ = ptrtoint ptr) (%\S+) (to \w+)")
_VECTOR_ALIGNMENT = re.compile(r"\balign \d\d+")

_GUARDED_DIVISOR = """
define internal {type} @{name}(ptr %item, i32 %site, {type} %a, {type} %b) alwaysinline {{
  %is_zero = icmp eq {type} %b, 0
  br i1 %is_zero, label %fail, label %fine
fail:
  call void @cpu.fault(ptr %item, i32 %site, i32 $DIVISION_BY_ZERO, i64 0, i64 0, i64 0)
  unreachable
fine:
  %is_least = icmp eq {type} %a, {least}
  %negates = icmp eq {type} %b, -1
  %may_overflow = and i1 %is_least, %negates
  %overflows = and i1 %may_overflow, {is_signed}
  %divisor = select i1 %overflows, {type} 1, {type} %b
  ret {type} %divisor
}}"""


class Rewriter:
    def __init__(self, kernel: LoweredKernel, check: bool) -> None:
        self.sites: dict[str, int] = {"": 0}
        self.guards: dict[str, str] = {}  # the helpers that the rewritten text calls
        self._functions = {kernel.symbol, *kernel.functions}
        self._check = check
        self._temporaries = 0

    def function(self, text: str, must_inline: bool) -> str:
        lines: list[str] = []
        site = "%.site"
        for line in text.splitlines():
            instruction, _, place = line.partition("; at ")
            instruction = instruction.partition(";")[0].strip()
            if place:
                place = place.encode().decode("unicode_escape")
                site = str(self.sites.setdefault(place, len(self.sites)))
            if instruction.startswith("define "):
                lines.append(self._head(instruction, must_inline))
            else:
                lines += self._instruction(instruction, f"ptr %.item, i32 {site}")
        return "\n".join(lines)

    def _head(self, head: str, must_inline: bool) -> str:
        head = self._with_context(head, ", ".join(CONTEXT)).replace(" convergent ", " ")
        if not head.startswith("define internal "):
            head = head.replace("define ", "define internal ", 1)
        if must_inline:
            head = head.replace(" noinline ", " ").removesuffix("{") + "alwaysinline {"
        return head

    def _with_context(self, line: str, context: str) -> str:
        def rewrite(call: re.Match[str]) -> str:
            name, end = call[1], call[2] or ", "
            if name in self._functions:
                return f"@{PREFIX}{name}({context}{end}"
            return f"@{name}({context}{end}" if name.startswith("sycl.") else call[0]

        return _CALLEE.sub(rewrite, line, count=1)

    def _instruction(self, line: str, context: str) -> Iterator[str]:
        if division := _DIVISION.fullmatch(line):
            start, signedness, type, dividend, divisor = division.groups()
            if not divisor.isdigit() or divisor == "0":
                guard, guarded = self._guard(type, signedness), self._temporary()
                operands = f"{type} {dividend}, {type} {divisor}"
                yield f"{guarded} = call {type} @{guard}({context}, {operands})"
                line = start + guarded
        elif self._check:
            yield from self._for_checks(line, context)
            return
        elif " alloca " not in line:
            # x86 faults on a misaligned vector; only `check` reports one.
            line = _VECTOR_ALIGNMENT.sub("align 8", self._with_context(line, context))
        yield line

    def _for_checks(self, line: str, context: str) -> Iterator[str]:
        """Marks the site of an access, and hides the tags from code that looks at an address."""
        if _ACCESS.match(line):
            yield f"call void @cpu.site({context})"
        elif comparison := _POINTER_COMPARISON.fullmatch(line):
            left, right = self._temporary(), self._temporary()
            yield _untag(left, comparison[2])
            yield _untag(right, comparison[3])
            line = f"{comparison[1]} {left}, {right}"
        elif conversion := _POINTER_TO_INTEGER.fullmatch(line):
            address = self._temporary()
            yield _untag(address, conversion[2])
            line = f"{conversion[1]} {address} {conversion[3]}"
        yield self._with_context(line, context)

    def _guard(self, type: str, signedness: str) -> str:
        name = f"cpu.divisor.{signedness}.{type}"
        least, is_signed = -(2 ** (int(type[1:]) - 1)), str(signedness == "s").lower()
        self.guards[name] = _GUARDED_DIVISOR.format(
            name=name, type=type, least=least, is_signed=is_signed
        )
        return name

    def _temporary(self) -> str:
        self._temporaries += 1
        return f"%.cpu{self._temporaries}"


def _untag(result: str, pointer: str) -> str:
    return f"{result} = call ptr @llvm.ptrmask.p0.i64(ptr {pointer}, i64 {ADDRESS_MASK})"
