"""The edits that `coroutine.ll` needs between runs of LLVM, on what that has printed."""

from __future__ import annotations

from ....core import ir


def with_suspensions(text: str) -> str:
    """Once all waits are inlined into the coroutine, each `cpu.leave` becomes a jump to its end."""
    module = ir.read_module(text)
    for function in module.callers_of("cpu.leave"):
        for block in function.blocks:
            if any(each.calls("cpu.leave") for each in block.instructions[-2:]):
                block.instructions[-2:] = [ir.jump("cpu.suspended")]
    return ir.print_module(module)


def with_optnone(text: str) -> str:
    module = ir.read_module(text)
    (start,) = (each for each in module.functions if each.name == "cpu.start")
    attributes = *start.heading.attributes, "noinline", "optnone"
    start.heading = start.heading.changed(attributes=attributes)
    return ir.print_module(module)


def without_optnone(text: str) -> str:
    module = ir.read_module(text)
    for name, group in module.attribute_groups.items():
        kept = (each for each in ir.read_attributes(group) if each != "optnone")
        module.attribute_groups[name] = " ".join(kept)
    return ir.print_module(module)
