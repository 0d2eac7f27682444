"""Compiles a kernel again for another device, if its source chooses code by the device's macros.

It uses the source text as it was first read, even if the files have changed since.
"""

from __future__ import annotations

import glob
import warnings
from dataclasses import replace
from typing import TYPE_CHECKING, Any
from weakref import WeakKeyDictionary

from ..bounds.policy import merge
from ..bounds.resolution import resolve
from ..compiling import pipeline
from ..compiling.compiled import AnyKernel, CompiledKernel
from ..compiling.preprocessing import without_gpu_macros
from ..core.description import Bounds, Parameter
from ..core.diagnostics import Diagnostic, has_errors
from ..core.lowered import LoweredKernel
from ..errors import CompileError, Error, LaunchError
from ..frontend.source import Source
from ..lowering.specialization import with_parameters_of
from .specialization import direct_variant, folded, is_enabled

if TYPE_CHECKING:
    from ..options import Options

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


def for_cpu(kernel: CompiledKernel) -> LoweredKernel:
    """Returns the code of the source's branch for devices without PTX, or else the GPU's code."""
    if kernel._origin is None:
        return kernel.lowered
    by_device: dict[str, LoweredKernel] = _recompiled.setdefault(kernel, {})
    if _CPU not in by_device:
        by_device.setdefault(_CPU, _portable_code(kernel))
    return by_device[_CPU]


def _portable_code(kernel: CompiledKernel) -> LoweredKernel:
    ptx_at = kernel.lowered.inline_ptx_at
    refusal = f"{ptx_at}: inline PTX (`asm`) cannot run on the CPU queue, and without __NVPTX__"
    try:
        general = _from_source(kernel, _CPU, without_gpu_macros(kernel.options))
    except Error as error:
        if ptx_at:
            raise LaunchError(f"{refusal} the kernel does not compile:\n{error}") from None
        return kernel.lowered  # the source is for NVIDIA's GPUs alone
    if difference := _portable_difference(kernel, general):
        if ptx_at:
            raise LaunchError(f"{refusal} {difference}")
        warnings.warn(
            f"the CPU queue runs the GPU's branch of '{kernel.name}', since without __NVPTX__ "
            f"{difference}",
            RuntimeWarning,
            stacklevel=1,
        )
        return kernel.lowered
    positions = {each.name: index for index, each in enumerate(kernel.parameters)}
    return with_parameters_of(
        kernel.lowered,
        _specialized_like(kernel, general).lowered,
        [positions[each.name] for each in general.parameters],
    )


def _portable_difference(kernel: CompiledKernel, other: CompiledKernel) -> str | None:
    """Describes why a launch of `kernel` would not suit `other`, which may use fewer parameters."""
    given = {each.name: each for each in _as_written(kernel, kernel)}
    for each in _as_written(kernel, other):
        if each.name not in given:
            return f"it also takes '{each.name}'; use that in both branches"
        if each != given[each.name]:
            return f"'{each.name}' has another type, layout or size; give it the same in both"
    assert kernel._origin is not None
    for name in ("reqd_work_group_size", "max_work_group_size", "max_linear_work_group_size"):
        if other.bounds.get(name) not in (None, kernel._origin.bounds.get(name)):
            return f"it has another {name}"
    return None if _is_launched_alike(kernel, other) else "it has another kind of launch"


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
    # Unnamed kernels are numbered, so a launch that only one device sees shifts the later names.
    if result.line != kernel.line and [*translation.names] != [*kernel._origin.names]:
        message = f"'{kernel.name}' is another kernel for {device}; give the kernel a name"
        raise CompileError([Diagnostic("error", message, kernel.file, kernel.line, 1)])
    result.origins = origins
    return result


def _difference(kernel: CompiledKernel, other: CompiledKernel) -> str | None:
    """Describes how `other` differs, if arguments packed for `kernel` would not suit it."""
    if _as_written(kernel, kernel) != (found := _as_written(kernel, other)):
        return f"other parameters ({', '.join(f'{p.type} {p.name}' for p in found)})"
    return None if _is_launched_alike(kernel, other) else "another kind of launch"


def _as_written(kernel: CompiledKernel, other: CompiledKernel) -> list[Parameter]:
    """The parameters of `other`, without the values that `kernel` is specialized for."""
    return [p._replace(default=None) if p.name in kernel.constants else p for p in other.parameters]


def _is_launched_alike(kernel: CompiledKernel, other: CompiledKernel) -> bool:
    names = "symbol", "kind", "dimensions", "launch_defaults"
    return all(getattr(kernel, name) == getattr(other, name) for name in names)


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
        used = {each.name for each in general.parameters}.intersection(kernel.constants)
        values = {p.name: p.default or b"" for p in kernel.parameters if p.name in used}
        result.lowered = folded(general, kernel.local_size, values)
    return direct_variant(result) if kernel.is_direct else result
