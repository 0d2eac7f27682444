"""The edits that `coroutine.ll` needs between runs of LLVM, on what that has printed."""

from __future__ import annotations

from itertools import count

from ....core import ir


def with_suspensions(text: str) -> str:
    """Once all waits are inlined into the coroutine, each `cpu.leave` becomes a jump to its end."""
    module = ir.read_module(text)
    for function in module.callers_of("cpu.leave"):
        for block in function.blocks:
            if any(each.calls("cpu.leave") for each in block.instructions[-2:]):
                block.instructions[-2:] = [ir.jump("cpu.suspended")]
        _drop_misleading_lifetimes(function)
    for function in module.callers_of("cpu.number_of_copy"):
        _number_copies(function)
    return ir.print_module(module)


def _number_copies(coroutine: ir.Function) -> None:
    numbers = count(1)

    def numbered(each: ir.Instruction) -> list[ir.Instruction]:
        if each.result and each.calls("cpu.number_of_copy"):
            return [ir.binary(each.result, "add", "i32", "0", str(next(numbers)))]
        return [each]

    coroutine.rewrite(numbered)


def _drop_misleading_lifetimes(coroutine: ir.Function) -> None:
    """LLVM may compute an address in a variable on entry, long before the variable's life starts.

    If no wait falls into that life, it then leaves the variable on the stack but keeps the address
    across waits, where it dangles. Without a marked life, the variable moves to the frame.
    """
    entry = coroutine.blocks[0].instructions
    variables = {each.result for each in entry if each.opcode == "alloca"}
    used = {name for each in entry if each.opcode != "alloca" for name in each.uses()} & variables
    if used:
        coroutine.rewrite(
            lambda each: [] if each.calls("llvm.lifetime.") and used & {*each.uses()} else [each]
        )


def with_optnone(text: str) -> str:
    module = ir.read_module(text)
    (start,) = (each for each in module.functions if each.name == "cpu.start")
    attributes = *start.heading.attributes, "noinline", "optnone"
    start.heading = start.heading.changed(attributes=attributes)
    return ir.print_module(module)


def without_optnone(text: str) -> str:
    """It also empties the copy of the code that would destroy a coroutine, which nothing calls."""
    module = ir.read_module(text)
    module.functions = [
        ir.Function(each.heading, [ir.Block("entry", [ir.Instruction("unreachable")])])
        if each.name == "cpu.start.destroy"
        else each
        for each in module.functions
    ]
    for name, group in module.attribute_groups.items():
        kept = (each for each in ir.read_attributes(group) if each != "optnone")
        module.attribute_groups[name] = " ".join(kept)
    return ir.print_module(module)
