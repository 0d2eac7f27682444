"""What both targets need to bind a kernel: defining intrinsics, declaring and following calls."""

from __future__ import annotations

from collections.abc import Iterable, Mapping

from ...core import ir
from ...core.lowered import Function, Signature
from ...core.tuples import NamedTuple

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


def signatures_called(function: ir.Function) -> dict[str, Signature]:
    """Of the functions that it calls by name."""
    return {
        call.callee_name: Signature(call.type, tuple(each.type for each in call.operands))
        for call in function.peek("call", "@")
        if call.callee_name
    }


def declared(signatures: Mapping[str, Signature]) -> list[str]:
    return [
        f"declare {result} @{name}({', '.join(parameters)})"
        for name, (result, parameters) in signatures.items()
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
    through a `__restrict` pointer across a barrier. `instead` is an attribute to put in its place.
    """
    result = dict(functions)
    code = {name: ir.read_function(each.text) for name, each in functions.items()}
    if not (restricted := {name for name in code if code[name].heading.may_mention("noalias")}):
        return result
    synchronizing = [name for name in intrinsics if name.startswith(_SYNCHRONIZING)]
    with_inline_ptx = [
        name for name in code if any(call.is_asm for call in code[name].peek("call", " asm "))
    ]
    unsound = callers_of(synchronizing + with_inline_ptx, functions).union(with_inline_ptx)
    for name in restricted & unsound:
        heading = code[name].heading
        parameters = tuple(_without_noalias(each, instead) for each in heading.parameters)
        code[name].heading = heading.changed(parameters=parameters)
        result[name] = result[name]._replace(text=ir.print_function(code[name]))
    return result


def _without_noalias(parameter: ir.Operand, instead: str) -> ir.Operand:
    attributes = (instead if each == "noalias" else each for each in parameter.attributes)
    return parameter._replace(attributes=tuple(filter(None, attributes)))
