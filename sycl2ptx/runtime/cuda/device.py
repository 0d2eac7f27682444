"""Opens a GPU's primary context, which CuPy and PyTorch share, and keeps its loaded kernels."""

from __future__ import annotations

import threading
from functools import cache
from typing import TYPE_CHECKING, Any
from weakref import WeakKeyDictionary, finalize

from ...errors import OptionError
from ...launching.gpus import ATTRIBUTES, described_gpu
from .driver import Driver, NoGpuError
from .function import Function

if TYPE_CHECKING:
    from ...kernel import Kernel

_NAME_BYTES = 256


class Device:
    def __init__(self, ordinal: int) -> None:
        self.ordinal = ordinal
        self.driver = driver = Driver()
        if ordinal >= (count := driver.call("cuDeviceGetCount")):
            raise NoGpuError(f"there is no cuda:{ordinal}: the driver sees {count} GPUs")
        handle = driver.call("cuDeviceGet", ordinal)
        name = driver.call("cuDeviceGetName", _NAME_BYTES, handle).split(b"\0")[0].decode()
        attributes = {"name": name}
        for key in ATTRIBUTES:
            attribute = getattr(driver.api.CUdevice_attribute, f"CU_DEVICE_ATTRIBUTE_{key.upper()}")
            attributes[key] = driver.call("cuDeviceGetAttribute", attribute, handle)
        try:
            self.gpu = described_gpu(attributes)
        except OptionError as error:
            raise NoGpuError(f"cuda:{ordinal} ({name}) cannot be used: {error}") from None
        # Retained for the life of the process, as the CUDA runtime does.
        self.context = driver.call("cuDevicePrimaryCtxRetain", handle)
        self._functions: WeakKeyDictionary[Kernel, Function] = WeakKeyDictionary()
        self._unused_modules: list[Any] = []
        self._lock = threading.Lock()

    def __enter__(self) -> None:
        """Makes the context current. The exit restores the one that other libraries were using."""
        self.driver.call("cuCtxPushCurrent", self.context)

    def __exit__(self, *exception: object) -> None:
        self.driver.api.cuCtxPopCurrent()

    def function(self, kernel: Kernel) -> Function:
        """Compiles and loads the kernel on first use."""
        if function := self._functions.get(kernel):
            return function
        with self, self._lock:
            if (function := self._functions.get(kernel)) is None:
                # Not in the finalizer: that may run at any time, even during a graph capture.
                while self._unused_modules:
                    self.driver.call("cuModuleUnload", self._unused_modules.pop())
                function = self._functions[kernel] = Function(self.driver, self.gpu, kernel)
                finalize(function, self._unused_modules.append, function.module)
            return function


@cache
def open_device(ordinal: int) -> Device:
    return Device(ordinal)
