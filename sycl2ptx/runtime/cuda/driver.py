"""Calls NVIDIA's driver, and turns its result codes into exceptions."""

from __future__ import annotations

import ctypes
import os
from functools import cached_property
from typing import Any

from ...errors import LaunchError

_CUDA_12, _CUDA_12_8 = 12000, 12080


class NoGpuError(LaunchError):
    """There is no GPU that we can use, so the default queue is the CPU's."""


class DriverError(LaunchError):
    code = ""  # as `cuda.h` names it


class Driver:
    def __init__(self) -> None:
        try:
            import cuda.bindings.driver
        except ImportError:
            raise NoGpuError("no GPU can be used: cuda-bindings is not installed") from None
        self.api: Any = cuda.bindings.driver
        self._process = os.getpid()
        try:
            (status,) = self.api.cuInit(0)
        except (RuntimeError, OSError):
            raise NoGpuError("no GPU can be used: no NVIDIA driver is installed") from None
        if status:
            raise NoGpuError(f"no GPU can be used: the NVIDIA driver answers {status.name}")

    def call(self, function: str, *arguments: object) -> Any:
        """Calls a function of the driver, and returns its first output if it has one."""
        try:
            status, *outputs = getattr(self.api, function)(*arguments)
        except RuntimeError as error:  # the bindings are newer than the driver
            raise DriverError(f"{error}; update the NVIDIA driver") from None
        if status:
            raise self.error(function, status)
        return outputs[0] if outputs else None

    @cached_property
    def version(self) -> int:
        """The driver's CUDA version, such as 12040 for 12.4."""
        return int(self.call("cuDriverGetVersion"))

    @cached_property
    def launch_directly(self) -> Any:
        """`cuLaunchKernelEx` at two thirds of the bindings' cost, or None. It takes `pointer`s."""
        return self._as_in_cuda_12("cuLaunchKernelEx")

    def milliseconds_between(self, start: Any, end: Any) -> float:
        """Returns the time between two events. Before CUDA 12.8 the bindings cannot be used."""
        if self.version >= _CUDA_12_8:
            return float(self.call("cuEventElapsedTime", start, end))
        result, events = ctypes.c_float(), (pointer(int(start)), pointer(int(end)))
        if status := self._as_in_cuda_12("cuEventElapsedTime")(ctypes.byref(result), *events):
            raise self.error("cuEventElapsedTime", status)
        return result.value

    def _as_in_cuda_12(self, function: str) -> Any:
        flags = self.api.CUdriverProcAddress_flags.CU_GET_PROC_ADDRESS_LEGACY_STREAM
        try:
            address = self.call("cuGetProcAddress", function.encode(), _CUDA_12, int(flags))
        except DriverError:
            return None
        # Where a prototype lists no parameters, ctypes takes any number of them unchecked.
        return ctypes.CFUNCTYPE(ctypes.c_int)(int(address)) if address else None

    def error(self, function: str, status: Any) -> DriverError:
        status = self.api.CUresult(status)
        _, text = self.api.cuGetErrorString(status)
        explanation = f" ({text.decode(errors='replace')})" if text else ""
        if os.getpid() != self._process:
            explanation += ": CUDA does not survive a fork; start the process with 'spawn'"
        error = DriverError(f"{function} failed with {status.name}{explanation}")
        error.code = status.name
        return error


def pointer(address: int) -> object:
    """Wraps an address so that ctypes passes it without converting it each time."""
    return ctypes.c_void_p.from_param(address)
