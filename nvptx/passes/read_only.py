"""Decides which loads may use the read-only cache. Each function takes IR as LLVM prints it."""

from __future__ import annotations

import re

_MARK = '"restrict"'
_KERNEL_HEADING = re.compile(r"(?m)^define ptx_kernel .*")
_ONLY_READ = re.compile(rf"\bptr ((?:\w+ )*readonly captures\(none\)) {_MARK}")
_POLLING_LOAD = re.compile(r"= load (?:atomic|volatile) .*?, ptr (.*)")
_VALUE = re.compile(r'[%@](?:[-\w.$]+|"[^"]*")')
_MAKES_POINTER = re.compile(
    r"(?m)^  (%\S+) = (?:getelementptr|addrspacecast|bitcast|freeze|phi|select|(?:tail )?call) (.*)"
)
_PARAMETER = re.compile(r"ptr (?:[^,%(]|\([^)]*\))*(%[-\w.$]+)")
_CONSTANT = re.compile(r"(?m)^(@\S+)( = (?:[\w()]+ )*?)constant ")


def with_noalias(ir: str) -> str:
    """Lets a kernel with barriers read through its `__restrict` pointers from that cache.

    LLVM takes `noalias` to mean that no other thread writes there either, so such a kernel's
    pointers come with a mark instead. Where LLVM has found that the kernel never writes through
    one, no thread does.
    """
    if _MARK not in ir:
        return ir
    return _KERNEL_HEADING.sub(lambda heading: _ONLY_READ.sub(r"ptr noalias \1", heading[0]), ir)


def without_cached_polling(ir: str) -> str:
    """Keeps what an atomic or volatile load reads out of that cache.

    Code generation would send the load there if it reads a constant, or a `noalias` parameter that
    the kernel never writes. It then either aborts, or misses what the host or another kernel
    stores.
    """
    variables, *functions = ir.split("\ndefine ")
    polled = [_polled_objects(each) for each in functions]
    by_any = set[str]().union(*polled)
    variables = _CONSTANT.sub(
        lambda each: f"{each[1]}{each[2]}global " if each[1] in by_any else each[0], variables
    )
    return "\ndefine ".join([variables, *map(_without_noalias, functions, polled)])


def _polled_objects(function: str) -> set[str]:
    """All that the addresses of its atomic and volatile loads are computed from."""
    pending = _VALUE.findall(" ".join(_POLLING_LOAD.findall(function)))
    operands = dict(_MAKES_POINTER.findall(function)) if pending else {}
    found = set()
    while pending:
        found.add(value := pending.pop())
        pending += _VALUE.findall(operands.pop(value, ""))
    return found


def _without_noalias(function: str, names: set[str]) -> str:
    def rewrite(parameter: re.Match[str]) -> str:
        return parameter[0].replace(" noalias ", " ") if parameter[1] in names else parameter[0]

    heading, newline, body = function.partition("\n")
    return _PARAMETER.sub(rewrite, heading) + newline + body
