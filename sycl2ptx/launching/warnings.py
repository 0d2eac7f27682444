"""Warns of launches in the source that must fail, using the same check as the queues."""

from __future__ import annotations

import copy
from collections.abc import Collection
from contextlib import suppress
from dataclasses import replace
from math import prod
from operator import mul

from ..compiling.compiled import CompiledKernel, compile_together
from ..core.description import Bounds, LaunchSite
from ..core.diagnostics import Diagnostic, diagnostic_at
from ..core.local_memory import bytes_needed, fixed_blocks
from ..errors import LaunchError, ToolError
from ..nvptx.architectures import MAX_REGISTERS_PER_THREAD
from ..nvptx.occupancy import largest_group
from ..nvptx.pressure import registers_at_most
from ..options import Options
from .check import refusal, resolve
from .gpus import typical_gpu
from .request import Request
from .resources import FITS_ANY_KERNEL, Resources, estimated_resources


def launch_warnings(kernels: Collection[CompiledKernel], options: Options) -> list[Diagnostic]:
    if "launch" in options.disabled_warnings:
        return []
    severity = "error" if "launch" in options.fatal_warnings else "warning"
    with suppress(ToolError):
        compile_together(filter(_may_lack_registers, kernels), options.arch, options)
    warnings = [
        diagnostic_at(site.at, severity, problem, "launch")
        for kernel in kernels
        for site in kernel.launches
        if (problem := _problem_of(kernel, site))
    ]
    return list(dict.fromkeys(warnings))


def _may_lack_registers(kernel: CompiledKernel) -> bool:
    return any(prod(site.local_size or ()) > FITS_ANY_KERNEL for site in kernel.launches)


def _problem_of(kernel: CompiledKernel, site: LaunchSite) -> str | None:
    gpu, scratch = typical_gpu(kernel.arch), kernel.launch_defaults.scratch_bytes or 0
    local_memory = bytes_needed(fixed_blocks(kernel.parameters, scratch), scratch)
    judged = copy.copy(kernel)
    # The sub-group size has a warning of its own, and the other bounds need a size to judge.
    judged.bounds = (
        replace(kernel.bounds, reqd_sub_group_size=None) if site.local_size else Bounds()
    )
    try:
        request = _smallest_request(kernel, site, scratch)
        resources = _sparing_ptxas(estimated_resources(kernel, gpu), kernel, request)
        resolve(judged, request, local_memory, resources, gpu)
    except LaunchError as error:
        return str(refusal(kernel, error))
    except ToolError:  # whoever needs the tool's output will hear of it then
        pass
    return None


def _smallest_request(kernel: CompiledKernel, site: LaunchSite, scratch: int) -> Request:
    """Builds the site's request, with the smallest possible value for each unknown size."""
    defaults, ones = kernel.launch_defaults, (1,) * kernel.dimensions
    local, cluster = site.local_size or ones, defaults.cluster or None
    one_cluster = tuple(map(mul, local, cluster or ones))
    global_size = site.global_size if site.local_size and site.global_size else one_cluster
    return Request(global_size, local, None, cluster, defaults.cooperative, scratch)


def _sparing_ptxas(resources: Resources, kernel: CompiledKernel, request: Request) -> Resources:
    """Makes `resources` run ptxas only if a high estimate of the registers does not fit."""

    def registers() -> int:
        if request.cooperative:
            return resources.registers()
        guess = min(registers_at_most(kernel.ptx), MAX_REGISTERS_PER_THREAD)
        return (
            0 if prod(request.local_size or ()) <= largest_group(guess) else resources.registers()
        )

    return resources._replace(registers=registers)
