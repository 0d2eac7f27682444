"""Makes a shared address of a pointer that was cast to an integer for inline PTX to use as one.

Lowering marks each such integer. The cast is often in another function, so it is found only here,
after inlining. It gave a generic address, where DPC++'s of a decorated pointer gives a shared one.
"""

from __future__ import annotations

import re

MARK = "// a shared address"

_MARKED = re.compile(rf'(?m)^  (%\S+) = (?:tail )?call \w+ asm "{MARK}"')
# What carries an address along. A mask that keeps only its low bits makes an offset of it.
_CARRIES = re.compile(
    r"(?m)^  (%\S+) = (?:(?:add|or|xor|trunc|zext|sext|freeze|phi|select|ptrtoint) .*"
    rf'|and .*, -\d+|(?:tail )?call \w+ asm "{MARK}".*)'
)
_VALUE = re.compile(r"%[-\w.$]+")
_CAST = re.compile(r"  (%\S+) = ptrtoint ptr (%\S+) to (\w+)")
_CONSTANT_CAST = re.compile(r"ptrtoint \(ptr (?!addrspace\()(.*?) to (i\d+)\)")


def with_shared_casts(ir: str) -> str:
    """`ir` is as LLVM prints it."""
    return "\ndefine ".join(map(_in_function, ir.split("\ndefine ")))


def _in_function(function: str) -> str:
    pending = _MARKED.findall(function)
    lines = {each[1]: each[0] for each in _CARRIES.finditer(function)} if pending else {}
    rewritten = {}
    while pending:
        if line := lines.pop(pending.pop(), None):
            rewritten[line] = _with_shared_cast(line)
            pending += [] if _CAST.match(line) else _VALUE.findall(line)
    return "\n".join(rewritten.get(line, line) for line in function.split("\n"))


def _with_shared_cast(line: str) -> str:
    if cast := _CAST.match(line):
        result, pointer, type = cast.groups()
        shared = f"%shared.{result[1:]}"
        return (
            f"  {shared} = addrspacecast ptr {pointer} to ptr addrspace(3)\n"
            f"  {result} = ptrtoint ptr addrspace(3) {shared} to {type}"
        )
    return _CONSTANT_CAST.sub(
        r"ptrtoint (ptr addrspace(3) addrspacecast (ptr \1 to ptr addrspace(3)) to \2)", line
    )
