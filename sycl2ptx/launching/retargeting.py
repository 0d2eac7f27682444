"""Compiles a kernel again for another device, if its source chooses code by the device's macros.

It uses the source text as it was first read, even if the files have changed since.
"""

from __future__ import annotations

import glob
from dataclasses import replace
from typing import TYPE_CHECKING, Any
from weakref import WeakKeyDictionary

from ..bounds.policy import merge
from ..bounds.resolution import resolve
from ..compiling import pipeline
from ..compiling.compiled import AnyKernel, CompiledKernel
from ..core.description import Bounds
from ..core.diagnostics import Diagnostic, has_errors
from ..errors import CompileError, Error, LaunchError
from ..frontend.source import Source
from ..nvptx.architectures import architecture
from .specialization import folded, is_enabled

if TYPE_CHECKING:
    from ..options import Options

_GPU_MACROS = ("__NVPTX__", "__SYCL_CUDA_ARCH__")
_CPU = "the CPU"

_recompiled: WeakKeyDictionary[CompiledKernel, dict[str, Any]] = WeakKeyDictionary()


def for_architecture(kernel: AnyKernel, arch: str) -> AnyKernel:
    if kernel._origin is None:
        raise LaunchError(
            f"the source of '{kernel.name}' tests the architecture and was compiled for "
            f"{kernel.arch}, and a pickle holds no source to compile again for {arch}; compile "
            f"it with arch='{arch}'"
        )
    return _compiled_again(kernel, arch, replace(kernel.options, arch=arch))


def for_cpu(kernel: AnyKernel) -> AnyKernel:
    """Returns the kernel with its source's branch for devices without PTX, if that compiles."""
    if kernel._origin is None:
        return kernel
    target = f"__SYCL_TARGET_NVIDIA_GPU_SM_{architecture(kernel.arch).number}__"
    options = replace(kernel.options, undefines=(*kernel.options.undefines, *_GPU_MACROS, target))
    try:
        return _compiled_again(kernel, _CPU, options)
    except Error:
        return kernel


def _compiled_again(kernel: AnyKernel, device: str, options: Options) -> AnyKernel:
    """Compiles the kernel for a device and remembers it. If two threads race, the first wins."""
    by_device: dict[str, AnyKernel] = _recompiled.setdefault(kernel, {})
    if device not in by_device:
        general = _from_source(kernel, device, options)
        if difference := _difference(kernel, general):
            message = (
                f"kernel '{kernel.name}' has {difference} for {device} than for {kernel.arch}; "
                f"give it the same for both, or compile it with arch='{options.arch}'"
            )
            raise CompileError([Diagnostic("error", message, kernel.file, kernel.line, 1)])
        by_device.setdefault(device, _specialized_like(kernel, general))
    return by_device[device]


def _from_source(kernel: AnyKernel, device: str, options: Options) -> AnyKernel:
    assert kernel._origin is not None
    sources = [Source(*each) for each in kernel._origin.texts]
    one_kernel = replace(options, kernels=glob.escape(kernel.name), warnings_are_errors=False)
    translation = pipeline.translate(sources, one_kernel, kernel._origin.disk)
    if not translation.kernels or has_errors(translation.diagnostics):
        note = f"while compiling '{kernel.name}' again for {device}"
        raise CompileError(
            [*translation.diagnostics, Diagnostic("note", note, kernel.file, kernel.line, 1)]
        )
    kernel.options.share_files_with(one_kernel)
    translation = translation.seen_from(kernel._origin.disk.folder)
    ((description, origins), *_), _ = resolve(translation, one_kernel)
    result = type(kernel)(description, translation.kernels[0][1], options)
    result.origins = origins
    return result


def _difference(kernel: CompiledKernel, other: CompiledKernel) -> str | None:
    """Describes how `other` differs, if arguments packed for `kernel` would not suit it."""
    expected, found = (
        [p._replace(default=None) if p.name in kernel.constants else p for p in each.parameters]
        for each in (kernel, other)
    )
    if expected != found:
        return f"other parameters ({', '.join(f'{p.type} {p.name}' for p in found)})"
    for name in ("symbol", "kind", "dimensions", "launch_defaults"):
        if getattr(kernel, name) != getattr(other, name):
            return "another kind of launch"
    return None


def _specialized_like(kernel: AnyKernel, general: AnyKernel) -> AnyKernel:
    """Returns `general` with the bounds, local size and constants that `kernel` was given."""
    assert kernel._origin is not None
    first, bounds = kernel._origin.bounds, kernel.bounds
    if general.bounds != first:
        given = {name: value for name, value in bounds.items() if value != first.get(name)}
        bounds = merge(general.bounds, Bounds(**given), kernel.options.policy)  # type: ignore[arg-type]
    result = general.with_bounds(bounds, "launch")
    result.parameters, result.constants = kernel.parameters, kernel.constants
    result.local_size = kernel.local_size
    if is_enabled(kernel):
        values = {p.name: p.default or b"" for p in kernel.parameters if p.name in kernel.constants}
        result.lowered = folded(general, kernel.local_size, values)
    return result
