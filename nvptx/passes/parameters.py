"""Has a kernel copy a struct parameter that code generation cannot read in place.

LLVM reads one in place unless its address escapes. It then aborts at a use that it does not know,
such as a comparison of that address, or a `memmove`.
"""

from __future__ import annotations

import re

_BY_VALUE = re.compile(r"byval\([^)]*\)[^%]*(%[-\w.$]+)")
_FIRST_INSTRUCTION = re.compile(r"(?m)^(?=  )")
_INSTRUCTION = re.compile(r"(?m)^  (?:(%\S+) = )?(?:tail )?(\w+) (.*)")
_VALUE = re.compile(r"%[-\w.$]+")
_MOVES_ADDRESS = ("getelementptr", "addrspacecast", "bitcast")
_KNOWN_USES = (*_MOVES_ADDRESS, "load", "store", "call", "phi", "select", "ptrtoint")


def may_need_copies(unoptimized_ir: str) -> bool:
    """A sieve, so that most modules need not be printed."""
    pattern = r"icmp \w+ ptr|ptrtoint|@llvm\.memmove"
    return "byval(" in unoptimized_ir and re.search(pattern, unoptimized_ir) is not None


def with_copies(ir: str) -> str:
    """`ir` is as LLVM prints it."""
    variables, *functions = ir.split("\ndefine ")
    return "\ndefine ".join([variables, *map(_with_escapes, functions)])


def _with_escapes(function: str) -> str:
    heading = function.partition("\n")[0]
    if "ptx_kernel" not in heading or not (parameters := _BY_VALUE.findall(heading)):
        return function
    sources: dict[str, list[str]] = {}
    pending = []
    for result, opcode, operands in _INSTRUCTION.findall(function):
        if opcode in _MOVES_ADDRESS:
            sources[result] = _VALUE.findall(operands)
        elif opcode not in _KNOWN_USES or "@llvm.memmove" in operands:
            pending += _VALUE.findall(operands)
    troubled = set()
    while pending:
        troubled.add(value := pending.pop())
        pending += sources.pop(value, [])
    escapes = "".join(
        f'  call void asm sideeffect "", "l"(ptr {each})\n'
        for each in parameters
        if each in troubled
    )
    return _FIRST_INSTRUCTION.sub(escapes, function, count=1)
