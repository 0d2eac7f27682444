"""Finds the pointers among a kernel's parameters that it surely never stores through.

`const` does not tell: a `mutable` member or a cast gets past it. So this follows each register
that the PTX uses for anything but arithmetic or a load, back to the parameters that it came from.
"""

from __future__ import annotations

import re
from collections import defaultdict

_POINTER_BYTES = 8
_SKIPPED = re.compile(r"//.*|/\*(?s:.*?)\*/|\.entry [^{]*|(?m:^\s*\.(?:loc|file)\b.*)")
_INSTRUCTION = re.compile(r"(?:[\s{}]|[\w$]+:(?!:)|@!?[%\w$]+\s)*+([\w.:]*)(.*)", re.DOTALL)
_NAME = re.compile(r"(?<![\w.])[%A-Za-z_$][\w$]*")
_FIRST_OPERAND = re.compile(r"\s*(?:\{[^}]*\}|[^,]*)")
_PARAMETER_ADDRESS = re.compile(r"\[\s*([\w$]+_param_\d+)\s*(?:\+\s*(\d+)\s*)?\]")
_ARITHMETIC = frozenset(
    "abs add and cvt cvta div mad max min mov mul neg not or rem selp shl shr sub xor".split()
)

# A register or a whole parameter, or some bytes of a parameter: its name, and their range.
_Source = str | tuple[str, range]


class OnlyRead:
    def __init__(self, ptx: str, symbol: str) -> None:
        """`ptx` holds that one kernel."""
        self._symbol = symbol
        sources: dict[_Source, list[_Source]] = defaultdict(list)
        pending: list[_Source] = []
        for statement in _SKIPPED.sub("", ptx).split(";"):
            opcode, operands = _INSTRUCTION.findall(statement)[0]
            results, inputs = _flow(opcode, operands)
            if results is None:
                pending += inputs
            for result in results or ():
                sources[result] += inputs
        self._escaping: set[_Source] = set()
        while pending:
            self._escaping.add(source := pending.pop())
            pending += sources.pop(source, ())
        self._escaping_parts = [each for each in self._escaping if isinstance(each, tuple)]

    def holds_for(self, parameter: int, offset: int) -> bool:
        """For the pointer at this offset in the parameter of this number."""
        name = f"{self._symbol}_param_{parameter}"
        return name not in self._escaping and not any(
            whole == name and part.start < offset + _POINTER_BYTES and offset < part.stop
            for whole, part in self._escaping_parts
        )


def _flow(opcode: str, operands: str) -> tuple[list[str] | None, list[_Source]]:
    """The registers that an instruction sets, and from what. None if its inputs escape."""
    name, *modifiers = opcode.split(".")
    if name in ("", "setp", "isspacep"):  # a declaration, or a predicate, which holds no address
        return [], []
    if name not in _ARITHMETIC and name != "ld":
        return None, [*_NAME.findall(operands)]
    first = _FIRST_OPERAND.findall(operands)[0]
    results, rest = _NAME.findall(first), operands[len(first) :]
    if name == "ld" and ("global" in modifiers or "shared" in modifiers):
        return [], []  # a pointer gets there only by a store, and has then escaped
    if name == "ld" and (address := _PARAMETER_ADDRESS.search(rest)):
        start, size = int(address[2] or 0), len(results) * int(modifiers[-1][1:]) // 8
        return results, [(address[1], range(start, start + size))]
    return results, [*_NAME.findall(rest)]
