"""What both targets do with IR text: define an intrinsic, declare what is called, walk calls."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from ...core.lowered import Function, Signature

_CALL = re.compile(r"call ([\w{}, ]+) @([\w.]+)\(([^)]*)\)")
_SYNCHRONIZING = ("sycl.barrier.", "sycl.fence.", "sycl.atomic.", "sycl.shuffle.", "sycl.ballot")


class Intrinsic(NamedTuple):
    """`sycl.atomic.add.i32.device` is of the family "atomic", with three `details`."""

    name: str
    signature: Signature

    @property
    def family(self) -> str:
        return self.name.split(".")[1]

    @property
    def details(self) -> list[str]:
        return self.name.split(".")[2:]

    @property
    def operands(self) -> list[str]:
        """With their types. A binding's body knows them as %a, %b, %c and %d."""
        return [f"{type} %{'abcd'[n]}" for n, type in enumerate(self.signature.parameters)]

    def define(self, body: str, attributes: str, leading_parameters: Iterable[str] = ()) -> str:
        """A function that runs `body` and returns its %result."""
        result = self.signature.result
        lines = [line.strip() for line in body.splitlines() if line.strip()]
        lines.append("ret void" if result == "void" else f"ret {result} %result")
        indented = "\n".join(line if line.endswith(":") else f"  {line}" for line in lines)
        parameters = ", ".join([*leading_parameters, *self.operands])
        head = f"define internal {result} @{self.name}({parameters}) {attributes}"
        return f"{head} {{\nentry:\n{indented}\n}}"


def declarations(bindings: str, intrinsics: Mapping[str, Signature]) -> list[str]:
    """Declares LLVM's own among `intrinsics`, and what `bindings` call but do not define."""
    external = {name: each for name, each in intrinsics.items() if name.startswith("llvm.")}
    known = set(re.findall(r"(?m)^(?:define|declare) [^@]*@([\w.]+)", bindings))
    for result, name, arguments in _CALL.findall(bindings):
        if name not in known:
            types = tuple(argument.split()[0] for argument in arguments.split(",") if argument)
            external[name] = Signature(result, types)
    return [
        f"declare {result} @{name}({', '.join(parameters)})"
        for name, (result, parameters) in external.items()
    ]


def callers_of(callees: Iterable[str], functions: Mapping[str, Function]) -> set[str]:
    """The functions that reach one of `callees`, at any depth."""
    callers: set[str] = set()
    newest = set(callees)
    while newest:
        newest = {
            name
            for name, function in functions.items()
            if name not in callers and not newest.isdisjoint(function.callees)
        }
        callers |= newest
    return callers


def without_unsound_noalias(
    functions: Mapping[str, Function], intrinsics: Iterable[str], instead: str = ""
) -> dict[str, Function]:
    """Drops `noalias` from the functions that synchronise with other work-items.

    LLVM takes it to mean that no other thread writes there either, and so would carry a value read
    through a `__restrict` pointer across a barrier.
    """
    synchronizing = [name for name in intrinsics if name.startswith(_SYNCHRONIZING)]
    with_inline_ptx = [name for name, each in functions.items() if " asm " in each.text]
    result = dict(functions)
    for name in callers_of(synchronizing + with_inline_ptx, functions).union(with_inline_ptx):
        heading, body = result[name].text.split("\n", 1)
        heading = heading.replace(" noalias ", f" {instead} " if instead else " ")
        result[name] = result[name]._replace(text=f"{heading}\n{body}")
    return result
