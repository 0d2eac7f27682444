"""Sends each memory access through `cpu.checked`.

This reads IR that LLVM has printed after inlining the library, when most private variables have
become registers and need no check. Before each access that is left stands a `cpu.site` marker.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import count

from .state import FIELD_PREFIX, Fault

_MARKER = re.compile(r"  call void @cpu\.site\((.*)\)")
_TYPE = r"[<\[]\d+ x \w+[>\]]|\{[^}]*\}|\w+"
_POINTER = r"%\S+|null|inttoptr \(i64 -?\d+ to ptr\)"
_LOAD_OR_STORE = re.compile(
    rf"  (?:\S+ = load|(?P<writes>store)) (?:volatile )?(?P<type>{_TYPE}).*"
    rf", ptr (?P<pointer>{_POINTER}), align (?P<alignment>\d+)"
)
_BLOCK_OPERATION = re.compile(r"  call void @llvm\.mem(?:cpy|move|set).*, i64 (\S+), i1 ")
_BLOCK_OPERAND = re.compile(
    rf"(?:(?<=(?P<writes>\d)\()|, )ptr (?:\w+ )*?(?:align (?P<alignment>\d+) )?"
    rf"(?P<pointer>{_POINTER})(?=,)"
)


def with_checks(module: str) -> str:
    return re.sub(
        r"(?ms)^define .*?^\}",
        lambda function: "\n".join(_checked_lines(function[0])),
        module,
    )


def _checked_lines(function: str) -> Iterator[str]:
    variables = set(re.findall(r"(\S+) = alloca ", function))
    numbers = count()
    context = ""
    for line in function.splitlines():
        if marker := _MARKER.match(line):
            context = marker[1]
            continue
        afterwards = []
        for operand, size, may_copy_pointer in _accesses(line) if context else ():
            pointer = operand["pointer"]
            if pointer in variables or pointer.startswith(FIELD_PREFIX):
                continue
            checked = f"%.checked{next(numbers)}"
            fault = Fault.BAD_WRITE if operand["writes"] else Fault.BAD_READ
            yield (
                f"  {checked} = call ptr @cpu.checked({context}, ptr {pointer}, i64 {size}, "
                f"i64 {operand['alignment'] or 1}, i32 {fault:d})"
            )
            line = line[: operand.start("pointer")] + checked + line[operand.end("pointer") :]
            if operand["writes"] and may_copy_pointer:
                item = context.partition(",")[0]
                afterwards = [f"  call void @cpu.untag_written({item}, ptr {pointer}, i64 {size})"]
        yield line
        yield from afterwards


def _accesses(line: str) -> list[tuple[re.Match[str], str, bool]]:
    """From the right, so that replacing one operand does not move the next."""
    if access := _LOAD_OR_STORE.match(line):
        type = access["type"]
        return [(access, _size_of(type), type in ("ptr", "i64", "i128") or not type.isalnum())]
    if block := _BLOCK_OPERATION.match(line):
        operands = reversed(list(_BLOCK_OPERAND.finditer(line)))
        return [(operand, block[1], "@llvm.memset" not in line) for operand in operands]
    return []


def _size_of(type: str) -> str:
    if re.fullmatch(r"i\d+", type):
        return str((int(type[1:]) + 7) // 8)
    return f"ptrtoint (ptr getelementptr ({type}, ptr null, i32 1) to i64)"
