"""Rewrites a kernel's own functions for the host.

Each function gains two leading parameters: its work-item, and the site, which numbers the last
place in the user's code that was passed on the way there.
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping, Sequence

from ....core.lowered import Function
from .arithmetic import Arithmetic
from .back_edges import Loops, loops_of
from .checks.marking import Marker, worth_inlining

CONTEXT = ("ptr %.item", "i32 %.site")
PREFIX = "user."  # keeps a kernel called `sin` apart from libm's

_CALLEE = re.compile(r"@([-\w.$]+)\((\)?)")
_VECTOR_ALIGNMENT = re.compile(r"\balign \d\d+")


class Rewriter:
    def __init__(self, functions: Iterable[str], constants: Sequence[str], check: bool) -> None:
        self.sites: dict[str, int] = {"": 0}
        self.arithmetic = Arithmetic()
        self._functions = set(functions)
        self._constants = {name: number for number, name in enumerate(constants)}
        self._check = check

    def rewritten(self, functions: Mapping[str, Function], inlined: set[str]) -> str:
        loops = loops_of(functions, wants_all=self._check)
        if self._check:
            inlined = inlined | worth_inlining(functions)
        return "\n".join(
            self._function(each.text, loops[name], name in inlined)
            for name, each in functions.items()
        )

    def _function(self, text: str, loops: Loops, must_inline: bool) -> str:
        marker = Marker(text, self._constants) if self._check else None
        heading, entry, *body = text.splitlines()
        lines = [self._heading(heading, must_inline), entry, *loops.counters()]
        lines += marker.prologue if marker else ()
        context = ", ".join(CONTEXT)
        for number, line in enumerate(body, start=2):
            instruction, _, place = line.partition("; at ")
            instruction = instruction.partition(";")[0].strip()
            if place:
                place = place.encode().decode("unicode_escape")
                context = f"ptr %.item, i32 {self.sites.setdefault(place, len(self.sites))}"
            lines += loops.before(number, context)
            for each in self.arithmetic.defined(self._with_context(instruction, context), context):
                lines += marker.marked(each, context) if marker else [_unaligned(each)]
        return "\n".join(lines)

    def _heading(self, heading: str, must_inline: bool) -> str:
        heading = self._with_context(heading, ", ".join(CONTEXT)).replace(" convergent ", " ")
        if not heading.startswith("define internal "):
            heading = heading.replace("define ", "define internal ", 1)
        if must_inline:
            heading = heading.replace(" noinline ", " ").removesuffix("{") + "alwaysinline {"
        if self._check:  # no mistake with a pointer may be undefined behaviour to LLVM
            heading = (
                heading.replace(" noalias ", " ").removesuffix("{") + "null_pointer_is_valid {"
            )
        return heading

    def _with_context(self, line: str, context: str) -> str:
        def rewrite(call: re.Match[str]) -> str:
            name, end = call[1], call[2] or ", "
            if name in self._functions:
                return f"@{PREFIX}{name}({context}{end}"
            return f"@{name}({context}{end}" if name.startswith("sycl.") else call[0]

        return _CALLEE.sub(rewrite, line, count=1) if "@" in line else line


def _unaligned(line: str) -> str:
    """x86 faults on a misaligned vector, and only the checks report one."""
    return line if " alloca " in line else _VECTOR_ALIGNMENT.sub("align 8", line)
