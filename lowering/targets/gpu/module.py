"""Lowered kernels as one NVPTX module."""

import re
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache

from ....core.description import Bounds
from ....core.lowered import DYNAMIC_LOCAL_ALIGNMENT, Function, LoweredKernel, Signature
from ...annotations import annotations
from ..binding import Intrinsic, declarations, without_unsound_noalias
from .inlining import with_inlining_chosen
from .intrinsics import body as body_of
from .shapes import Shape, shape_of, with_shape

_HEADER = """\
target datalayout = "e-p6:32:32-i64:64-i128:128-i256:256-v16:16-v32:32-n16:32:64"
target triple = "nvptx64-nvidia-cuda"\
"""
_NOALIAS_IF_READ_ONLY = '"restrict"'  # nvptx/passes/read_only.py acts on it
_INTERNAL_FUNCTION = re.compile(r"@(?:f_\w*|sycl)\.[\w.]+(?=\()")


def gpu_module(kernels: Sequence[tuple[LoweredKernel, Bounds]], arch_number: int) -> str:
    constants: dict[str, str] = {}
    intrinsics: dict[str, Signature] = {}
    static_local: dict[str, tuple[int, int]] = {}
    by_shape: dict[Shape, list[LoweredKernel]] = {}
    for kernel, bounds in kernels:
        constants.update(kernel.constants)
        intrinsics.update(kernel.intrinsics)
        static_local.update(kernel.static_local)
        by_shape.setdefault(shape_of(kernel, bounds), []).append(kernel)
    definitions: dict[str, str] = {}
    for number, (shape, alike) in enumerate(by_shape.items()):
        suffix = f".shape{number}" if number else ""
        for name, text in _definitions(alike, shape, arch_number).items():
            text = _INTERNAL_FUNCTION.sub(rf"\g<0>{suffix}", text) if suffix else text
            definitions[name + suffix * ("." in name)] = text
    bindings = "\n".join(text for name, text in definitions.items() if name.startswith("sycl."))
    code = [*(definitions.pop(kernel.symbol) for kernel, _ in kernels), *definitions.values()]
    if any(kernel.marks_lines for kernel, _ in kernels):
        from .lines import with_line_info

        code = [with_line_info("\n\n".join(code))]
    sections = [
        _HEADER,
        "\n".join([*constants.values(), *_variables(intrinsics, static_local)]),
        *code,
        "\n".join(declarations(bindings, intrinsics)),
        _annotations(kernels),
    ]
    return "\n\n".join(filter(None, sections)) + "\n"


def _definitions(
    kernels: Sequence[LoweredKernel], shape: Shape, arch_number: int
) -> dict[str, str]:
    """Kernels of one shape, and the functions that they share."""
    functions: dict[str, Function] = {}
    intrinsics: dict[str, Signature] = {}
    for kernel in kernels:
        functions[kernel.symbol] = kernel.entry
        functions.update(kernel.functions)
        intrinsics.update(kernel.intrinsics)
    functions = without_unsound_noalias(functions, intrinsics, _NOALIAS_IF_READ_ONLY)
    # A parameter is private. Told so, LLVM reads a struct in place instead of from a copy.
    definitions = {
        name: each.text.replace("ptr byval(", "ptr noalias byval(")
        for name, each in with_inlining_chosen(functions).items()
    }
    for name, signature in intrinsics.items():
        if name.startswith("sycl."):
            definitions[name] = _binding(Intrinsic(name, signature), shape, arch_number)
    return definitions


@lru_cache(maxsize=1024)
def _binding(intrinsic: Intrinsic, shape: Shape, arch_number: int) -> str:
    body = with_shape(body_of(intrinsic, arch_number), shape)
    return intrinsic.define(body, "alwaysinline convergent nounwind")


def _variables(
    intrinsics: Mapping[str, Signature], static_local: Mapping[str, tuple[int, int]]
) -> Iterator[str]:
    for name, (size, alignment) in static_local.items():
        type = f"[{max(size, 1)} x i8]"
        yield f"@{name}.block = internal addrspace(3) global {type} undef, align {alignment}"
    if "sycl.local_memory" in intrinsics:
        declaration = "@__sycl_local_memory = external addrspace(3) global [0 x i8]"
        yield f"{declaration}, align {DYNAMIC_LOCAL_ALIGNMENT}"
    if "sycl.assert_fail" in intrinsics:
        yield '@__sycl_function = internal constant [7 x i8] c"kernel\\00"'


def _annotations(kernels: Sequence[tuple[LoweredKernel, Bounds]]) -> str:
    nodes = [
        f'!{{ptr @{kernel.symbol}, !"{key}", i32 {value}}}'
        for kernel, bounds in kernels
        for key, value in [("kernel", 1), *annotations(bounds)]
    ]
    # The kernels' own metadata is numbered from 1000.
    numbers = [f"!{n if n < 1000 else 2**30 + n}" for n in range(len(nodes))]
    lines = [f"{number} = {node}" for number, node in zip(numbers, nodes, strict=True)]
    return "\n".join([f"!nvvm.annotations = !{{{', '.join(numbers)}}}", *lines])
