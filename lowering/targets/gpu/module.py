"""Puts lowered kernels and the bindings of their intrinsics together as one NVPTX module."""

from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache

from ....core import ir
from ....core.description import Bounds
from ....core.lowered import DYNAMIC_LOCAL_ALIGNMENT, Function, LoweredKernel, Signature
from ...annotations import annotations
from ..binding import Intrinsic, declared, signatures_called, without_unsound_noalias
from .inlining import choose_inlining
from .intrinsics import body as body_of
from .shapes import Shape, apply_shape, shape_of

# An address in shared or private memory has 32 bits, until it is made a generic pointer.
_HEADER = """\
target datalayout = "e-p3:32:32-p4:32:32-p5:32:32-p6:32:32-p7:32:32-\
i64:64-i128:128-i256:256-v16:16-v32:32-n16:32:64"
target triple = "nvptx64-nvidia-cuda"\
"""
_NOALIAS_IF_READ_ONLY = '"restrict"'  # nvptx/passes/read_only.py acts on it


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
    functions: dict[str, ir.Function] = {}
    external = {name: each for name, each in intrinsics.items() if name.startswith("llvm.")}
    for number, (shape, alike) in enumerate(by_shape.items()):
        definitions = _definitions(alike, shape, arch_number, external)
        if number:
            definitions = _with_suffix(definitions, f".shape{number}")
        functions |= {each.name: each for each in definitions}
    code = [*(functions.pop(kernel.symbol) for kernel, _ in kernels), *functions.values()]
    line_tables = []
    if any(kernel.marks_lines for kernel, _ in kernels):
        from .lines import add_line_info

        line_tables = add_line_info(code)
    sections = [
        _HEADER,
        "\n".join([*constants.values(), *_variables(intrinsics, static_local)]),
        *map(ir.print_function, code),
        "\n".join(line_tables),
        "\n".join(declared(external)),
        _annotations(kernels),
    ]
    return "\n\n".join(filter(None, sections)) + "\n"


def _definitions(
    kernels: Sequence[LoweredKernel], shape: Shape, arch_number: int, external: dict[str, Signature]
) -> list[ir.Function]:
    """Kernels of one shape, and their functions. `external` gains what the bindings call."""
    functions: dict[str, Function] = {}
    intrinsics: dict[str, Signature] = {}
    for kernel in kernels:
        functions[kernel.symbol] = kernel.entry
        functions.update(kernel.functions)
        intrinsics.update(kernel.intrinsics)
    functions = without_unsound_noalias(functions, intrinsics, _NOALIAS_IF_READ_ONLY)
    code = {name: ir.read_function(each.text) for name, each in functions.items()}
    choose_inlining(code)
    for kernel in kernels:
        _mark_struct_parameters(code[kernel.symbol])
    for name, signature in intrinsics.items():
        if name.startswith("sycl."):
            text, called = _binding(Intrinsic(name, signature), shape, arch_number)
            code[name] = ir.read_function(text)
            external |= called
    return list(code.values())


def _mark_struct_parameters(entry: ir.Function) -> None:
    """A parameter is private. Told so, LLVM reads a struct in place instead of from a copy."""
    if entry.heading.may_mention("byval("):
        parameters = tuple(
            each._replace(attributes=("noalias", *each.attributes)) if each.is_by_value else each
            for each in entry.heading.parameters
        )
        entry.heading = entry.heading.changed(parameters=parameters)


def _with_suffix(functions: list[ir.Function], suffix: str) -> list[ir.Function]:
    """Each shape has its own copies of the functions. Only a kernel's name lacks a dot."""
    names = {each.name: each.name + suffix for each in functions if "." in each.name}
    return [ir.read_renamed(ir.print_function(each), names) for each in functions]


@lru_cache(maxsize=1024)
def _binding(
    intrinsic: Intrinsic, shape: Shape, arch_number: int
) -> tuple[str, dict[str, Signature]]:
    """Its text, and the functions that it calls."""
    body = body_of(intrinsic, arch_number)
    binding = ir.read_function(intrinsic.define(body, "alwaysinline convergent nounwind"))
    apply_shape(binding, shape)
    return ir.print_function(binding), signatures_called(binding)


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
