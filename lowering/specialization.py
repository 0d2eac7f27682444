"""Folds what a launch knows into a lowered kernel. The entry keeps its parameters."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence

from ..core.lowered import Function, LoweredKernel
from .dimensions import AXES, flip

_INTEGER_TYPE = re.compile(r"i\d+")


def with_local_size(kernel: LoweredKernel, local_size: Sequence[int]) -> LoweredKernel:
    """The result is right only for this size, which is in SYCL order."""
    answers = {
        f"sycl.local_size.{axis}": size for axis, size in zip(AXES, flip(local_size), strict=True)
    }

    def fold(function: Function) -> Function:
        text = function.text
        for query in answers.keys() & function.callees:
            text = text.replace(f"= call i32 @{query}()", f"= add i32 0, {answers[query]}")
        return Function(text, tuple(name for name in function.callees if name not in answers))

    return kernel._replace(
        local_size=tuple(local_size),
        entry=fold(kernel.entry),
        functions={name: fold(function) for name, function in kernel.functions.items()},
        intrinsics={name: each for name, each in kernel.intrinsics.items() if name not in answers},
    )


def with_constants(kernel: LoweredKernel, values: Mapping[int, bytes]) -> LoweredKernel:
    """`values` holds the bytes of scalar parameters, by position. The entry then ignores those."""
    heading, _, body = kernel.entry.text.partition("\n")
    names = re.findall(r"%[^\s,)]+", heading)
    assert len(names) == len(kernel.parameters)
    literals = {names[n]: _literal(kernel.parameters[n].type, data) for n, data in values.items()}
    body = re.sub(r"%[^\s,)\]]+", lambda use: literals.get(use[0], use[0]), body)
    return kernel._replace(entry=kernel.entry._replace(text=f"{heading}\n{body}"))


def _literal(type: str, data: bytes) -> str:
    bits = int.from_bytes(data, "little", signed=True)
    if _INTEGER_TYPE.fullmatch(type):
        return str(bits)
    return f"bitcast (i{8 * len(data)} {bits} to {type})"  # exact, even for a NaN
