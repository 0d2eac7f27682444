"""NVIDIA's driver, with its result codes turned into errors."""

from __future__ import annotations

from typing import Any

from ...errors import LaunchError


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
        try:
            (status,) = self.api.cuInit(0)
        except (RuntimeError, OSError):
            raise NoGpuError("no GPU can be used: no NVIDIA driver is installed") from None
        if status:
            raise NoGpuError(f"no GPU can be used: the NVIDIA driver answers {status.name}")

    def call(self, function: str, *arguments: object) -> Any:
        """Returns the function's first output, if it has one."""
        status, *outputs = getattr(self.api, function)(*arguments)
        if status:
            raise self.error(function, status)
        return outputs[0] if outputs else None

    def error(self, function: str, status: Any) -> DriverError:
        _, text = self.api.cuGetErrorString(status)
        explanation = f" ({text.decode(errors='replace')})" if text else ""
        error = DriverError(f"{function} failed with {status.name}{explanation}")
        error.code = status.name
        return error
