"""A SYCL device compiler for NVIDIA GPUs.

`compile` and `compile_file` turn SYCL source into a `Program`; a `Queue` runs its kernels.
"""

from __future__ import annotations

import os
from importlib import import_module

from .errors import CompileError, Error, InternalError, LaunchError, OptionError, ToolError
from .support import forking
from .support.version import __version__ as __version__

TYPE_CHECKING = False  # importing `typing` would take a tenth of a cached run

__all__ = [
    "CompileError",
    "Error",
    "Groups",
    "InternalError",
    "Kernel",
    "KernelTemplate",
    "LaunchError",
    "Local",
    "OptionError",
    "Program",
    "Queue",
    "RoundedUp",
    "Strided",
    "ToolError",
    "apply_bounds",
    "check_launch",
    "compile",
    "compile_file",
    "make_report",
    "occupancy",
    "tune",
]

# In a checkout the stages lie beside this folder; installing moves them into it.
if not os.path.isdir(os.path.join(__path__[0], "frontend")):
    __path__.append(os.path.dirname(__path__[0]))

forking.install()

# Imported on first use, so that compiling never pays for NumPy and `--help` pays for nothing.
_LAZY = {
    "Kernel": ".kernel",
    "KernelTemplate": ".template",
    **dict.fromkeys(("Program", "compile", "compile_file"), ".program"),
    **dict.fromkeys(("Local", "Queue", "check_launch", "occupancy"), ".runtime.api"),
    **dict.fromkeys(("Groups", "RoundedUp", "Strided"), ".runtime.api"),
    "make_report": ".report.api",
    "tune": ".tuning.search",
    "apply_bounds": ".bounds.existing_ir",
}

if TYPE_CHECKING:
    from .bounds.existing_ir import apply_bounds
    from .kernel import Kernel
    from .program import Program, compile, compile_file
    from .report.api import make_report
    from .runtime.api import Groups, Local, Queue, RoundedUp, Strided, check_launch, occupancy
    from .template import KernelTemplate
    from .tuning.search import tune
else:

    def __getattr__(name: str) -> object:
        if name not in _LAZY:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        try:
            globals()[name] = value = getattr(import_module(_LAZY[name], __name__), name)
        except KeyboardInterrupt as interrupt:
            import_module(".support.half_imported", __name__).forget(interrupt)
            raise
        return value


def __dir__() -> list[str]:
    return [*__all__, "__version__"]
