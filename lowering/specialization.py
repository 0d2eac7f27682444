"""Folds what a launch knows into a lowered kernel. The entry keeps its parameters."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from ..core import ir
from ..core.lowered import Function, LoweredKernel
from .dimensions import AXES, flip


def with_local_size(kernel: LoweredKernel, local_size: Sequence[int]) -> LoweredKernel:
    """The result is right only for this size, which is in SYCL order."""
    answers = {
        f"sycl.local_size.{axis}": size for axis, size in zip(AXES, flip(local_size), strict=True)
    }

    def answered(instruction: ir.Instruction) -> list[ir.Instruction]:
        if (size := answers.get(instruction.callee_name)) is None:
            return [instruction]
        assert instruction.result
        constant = ir.binary(instruction.result, "add", "i32", "0", str(size))
        return [constant.changed(place=instruction.place)]

    def fold(function: Function) -> Function:
        if answers.keys().isdisjoint(function.callees):
            return function
        code = ir.read_function(function.text)
        code.rewrite(answered)
        callees = tuple(name for name in function.callees if name not in answers)
        return Function(ir.print_function(code), callees)

    return kernel._replace(
        local_size=tuple(local_size),
        entry=fold(kernel.entry),
        functions={name: fold(function) for name, function in kernel.functions.items()},
        intrinsics={name: each for name, each in kernel.intrinsics.items() if name not in answers},
    )


def with_constants(kernel: LoweredKernel, values: Mapping[int, bytes]) -> LoweredKernel:
    """`values` holds the bytes of scalar parameters, by position. The entry then ignores those."""
    entry = ir.read_function(kernel.entry.text)
    names = [each.value for each in entry.heading.parameters]
    assert len(names) == len(kernel.parameters)
    entry.replace_uses(
        {names[n]: _literal(kernel.parameters[n].type, data) for n, data in values.items()}
    )
    return kernel._replace(entry=kernel.entry._replace(text=ir.print_function(entry)))


def with_parameters_of(
    model: LoweredKernel, kernel: LoweredKernel, positions: Sequence[int]
) -> LoweredKernel:
    """`kernel`, taking the arguments of `model`, among which its own have these `positions`.

    Both may end in the sizes of a `range`, which have no position.
    """
    entry = ir.read_function(kernel.entry.text)
    own = entry.heading.parameters
    taken = ir.read_function(model.entry.text).heading.parameters
    parameters = [each._replace(value=f"%unused.{n}") for n, each in enumerate(taken)]
    for position, each in zip([*positions, *range(len(positions) - len(own), 0)], own, strict=True):
        parameters[position] = each
    entry.heading = entry.heading.changed(parameters=tuple(parameters))
    text = ir.print_function(entry)
    return kernel._replace(entry=kernel.entry._replace(text=text), parameters=model.parameters)


def _literal(type: str, data: bytes) -> str:
    bits = int.from_bytes(data, "little", signed=True)
    if type.startswith("i"):
        return str(bits)
    return f"bitcast (i{8 * len(data)} {bits} to {type})"  # exact, even for a NaN
