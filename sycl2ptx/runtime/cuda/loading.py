"""Loads a kernel's module, on drivers for CUDA 12 and later.

Callers must make the device's context current.
"""

from __future__ import annotations

import re
from typing import TYPE_CHECKING, Any

from ...errors import LaunchError
from ...nvptx.versions import version_of
from .driver import Driver, DriverError

if TYPE_CHECKING:
    from ...kernel import Kernel

_LOG_BYTES = 8192
_CUDA_OF_OUR_PTXAS = 13000
# The driver's own 1 MiB holds only a few thousand lines, and later ones overwrite them.
_LEAST_PRINTF_BYTES = 64 << 20

# Those of ptxas's options that the driver's compiler has too.
_JIT_OPTIONS = {
    r"--?maxrregcount[= ](\d+)": "MAX_REGISTERS",
    r"(?:-O[= ]?|--opt-level[= ])(\d)": "OPTIMIZATION_LEVEL",
    r"-lineinfo|--generate-line-info": "GENERATE_LINE_INFO",
}
_CHANGES_NO_CODE = re.compile(r"(?<!\S)(?:-v|--verbose|-w|--disable-warnings|--?warn-\S+)(?!\S)")


def load(driver: Driver, kernel: Kernel, arch: str) -> Any:
    """Loads the kernel's PTX, which old drivers accept too, or its cubin if ptxas has options."""
    ptx, log = kernel.ptx_for(arch), bytearray(_LOG_BYTES)
    image = ptx.encode() + b"\0"
    options: dict[str, object] = {"ERROR_LOG_BUFFER": log, "ERROR_LOG_BUFFER_SIZE_BYTES": len(log)}
    if kernel.options.ptxas_options and driver.version >= _CUDA_OF_OUR_PTXAS:
        image = kernel.assembly(arch).cubin
    elif kernel.options.ptxas_options:
        options |= _for_the_driver(" ".join(kernel.options.ptxas_options), driver)
    if "vprintf" in ptx:
        _make_room_to_print(driver, kernel.launch_defaults.stream_bytes)
    names = [getattr(driver.api.CUjit_option, f"CU_JIT_{name}") for name in options]
    try:
        return driver.call("cuModuleLoadDataEx", image, len(names), names, [*options.values()])
    except DriverError as error:
        if error.code == "CUDA_ERROR_UNSUPPORTED_PTX_VERSION":
            raise LaunchError(_too_new(ptx, arch, driver)) from None
        details = log.split(b"\0")[0].decode(errors="replace").strip()
        raise LaunchError(f"{error}\n{details}".strip()) from None


def _for_the_driver(ptxas_options: str, driver: Driver) -> dict[str, int]:
    """Translates ptxas's options for a CUDA 12 driver, which cannot load CUDA 13's cubins."""
    options, rest = {}, _CHANGES_NO_CODE.sub("", ptxas_options)
    for spelling, name in _JIT_OPTIONS.items():
        pattern = re.compile(rf"(?<!\S)(?:{spelling})(?!\S)")
        for given in pattern.finditer(rest):
            options[name] = int(given[1]) if given.groups() else 1
        rest = pattern.sub("", rest)
    if rest.strip():
        raise LaunchError(
            f"the ptxas option '{rest.strip()}' needs a driver for CUDA 13, and this one is for "
            f"CUDA {_spelled(driver.version)}; leave the option out, or update the NVIDIA driver"
        )
    return options


def _make_room_to_print(driver: Driver, stream_bytes: int) -> None:
    """Enlarges the driver's printf buffer, which is possible only until a kernel has printed."""
    limit = driver.api.CUlimit.CU_LIMIT_PRINTF_FIFO_SIZE
    size, needed = driver.call("cuCtxGetLimit", limit), max(stream_bytes, _LEAST_PRINTF_BYTES)
    if size >= needed:
        return
    try:
        driver.call("cuCtxSetLimit", limit, needed)
    except DriverError as error:
        if size < stream_bytes:
            raise LaunchError(
                f"its streams may print {stream_bytes} bytes, and the driver's buffer of {size} "
                f"cannot grow ({error}); prepare it before any kernel that prints is launched, or "
                "make the streams smaller"
            ) from None


def _too_new(ptx: str, arch: str, driver: Driver) -> str:
    major, minor = version_of(ptx)
    # PTX 7.x came with CUDA 11.x and so on, but CUDA 12.6 brought no new PTX.
    cuda = f"{major + 4}.{minor + (major == 8 and minor >= 6)}" if major >= 7 else "10.0"
    return (
        f"its PTX for {arch} is version {major}.{minor}, which needs a driver for CUDA {cuda}, and "
        f"this one is for CUDA {_spelled(driver.version)}; update the NVIDIA driver"
    )


def _spelled(version: int) -> str:
    return f"{version // 1000}.{version % 1000 // 10}"
