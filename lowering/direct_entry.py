"""Makes a `range` kernel's direct entry, which is cheaper and suits nearly every launch.

It has the general entry's name and parameters, but a guard for each loop, and 32-bit indices. It is
right only if the grid covers the range, no accessor has an offset, and each side of the grid and
each buffer's count of elements is below `INDEX_LIMIT`.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from ..core import ir
from ..core.description import Parameter
from ..core.lowered import ELEMENT_INDEX, Function, LoweredKernel
from .range_loops import loop_heads, run_once

INDEX_LIMIT = 2**31

_WORD = 8


def with_direct_entry(kernel: LoweredKernel, parameters: Sequence[Parameter]) -> LoweredKernel:
    entry = ir.read_function(kernel.entry.text)
    names = [each.value for each in entry.heading.parameters]
    sizes = names[len(parameters) :]
    accessors = {
        name: each.layout.dimensions
        for name, each in zip(names, parameters, strict=False)
        if each.layout.kind == "accessor" and each.layout.dimensions
    }
    for head in loop_heads(entry):
        run_once(entry, head)
        head.instructions = _narrow_guard(*head.instructions)
    entry.replace_uses({name: f"{name}.known" for name in (*accessors, *sizes)})
    entry.blocks[0].instructions[:0] = [
        *(each for accessor in accessors.items() for each in _known_accessor(*accessor)),
        *(each for name in sizes for each in _narrowed(name, f"{name}.known")),
    ]
    return kernel._replace(
        entry=kernel.entry._replace(text=ir.print_function(entry)),
        functions={name: _with_narrow_indices(each) for name, each in kernel.functions.items()},
    )


def _narrow_guard(
    load: ir.Instruction, test: ir.Instruction, branch: ir.Instruction
) -> list[ir.Instruction]:
    index, size = (each.value for each in test.operands)
    return [
        load.changed(result=f"{index}.wide"),
        *_narrowed(f"{index}.wide", index),
        ir.binary(test.result, "icmp", "i32", f"{index}.low", f"{size}.known.low", "ult"),
        branch,
    ]


def _narrowed(value: str, result: str, extension: str = "zext") -> list[ir.Instruction]:
    """The same value, of which LLVM then computes only the low half."""
    low = ir.Operand("i32", f"{result}.low")
    return [
        ir.cast(low.value, "trunc", ir.Operand("i64", value), "i32"),
        ir.cast(result, extension, low, "i64"),
    ]


def _known_accessor(given: str, dimensions: int) -> Iterator[ir.Instruction]:
    """Copies the pointer and the two ranges, as `Layout` describes them, and clears the offset."""
    known, words = f"{given}.known", 1 + 3 * dimensions
    yield ir.Instruction("alloca", known, type=f"[{_WORD * words} x i8]", alignment=_WORD)
    yield ir.load(f"{given}.data", "ptr", given, _WORD)
    yield ir.store(ir.Operand("ptr", f"{given}.data"), known, _WORD)
    for word in range(1, words):
        source, target, value = f"{given}.{word}", f"{known}.{word}", "0"
        if word <= 2 * dimensions:
            low, value = ir.Operand("i32", f"{source}.low"), f"{source}.side"
            yield ir.element_pointer(source, "i64", ir.Operand("ptr", given), str(word))
            yield ir.load(low.value, "i32", source, _WORD)
            yield ir.cast(value, "zext", low, "i64")
        yield ir.element_pointer(target, "i64", ir.Operand("ptr", known), str(word))
        yield ir.store(ir.Operand("i64", value), target, _WORD)


def _with_narrow_indices(function: Function) -> Function:
    def narrowed(each: ir.Instruction) -> list[ir.Instruction]:
        if each.result and each.result.startswith(f"%{ELEMENT_INDEX}."):
            return _narrowed(each.operands[0].value, each.result, "sext")
        return [each]

    if ELEMENT_INDEX not in function.text:
        return function
    code = ir.read_function(function.text)
    code.rewrite(narrowed)
    return function._replace(text=ir.print_function(code))
