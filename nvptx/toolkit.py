"""Finds NVIDIA's files: in its wheels, else in an installed CUDA toolkit.

`cuda.pathfinder` does the same, but every run looks for these files, and importing it takes longer
than a whole cached run.
"""

from __future__ import annotations

import os
import sys
from functools import cache

TYPE_CHECKING = False  # a cached run of the command imports this, and neither typing nor pathlib
if TYPE_CHECKING:
    from collections.abc import Iterator
    from pathlib import Path

LIBDEVICE = "nvvm/libdevice/libdevice.10.bc"
PTXAS = "bin/ptxas.exe" if os.name == "nt" else "bin/ptxas"


class ToolkitError(Exception):
    """A file of NVIDIA's is missing, or NVIDIA's tools cannot compile the code."""


@cache
def libdevice_path() -> Path:
    return _required(LIBDEVICE, "libdevice", wheel="nvidia-nvvm")


@cache
def ptxas_path() -> Path:
    return _required(PTXAS, "ptxas", wheel="nvidia-cuda-nvcc")


def locate(relative_path: str) -> str | None:
    return next(filter(os.path.isfile, (os.path.join(r, relative_path) for r in _roots())), None)


def _required(relative_path: str, what: str, wheel: str) -> Path:
    from pathlib import Path

    if found := locate(relative_path):
        return Path(found)
    raise ToolkitError(
        f"{what} was not found: run `pip install {wheel}`, or set CUDA_HOME to a CUDA toolkit"
    )


def _roots() -> Iterator[str]:
    # Not through `import nvidia`: a wheel for CUDA 12 makes that a package, which hides ours.
    for folder in sys.path:
        yield os.path.abspath(os.path.join(folder, "nvidia", "cu13"))
    for variable in ("CUDA_HOME", "CUDA_PATH"):
        if os.environ.get(variable):
            yield os.path.abspath(os.environ[variable])  # ptxas runs in another folder

    from shutil import which

    if on_path := which("ptxas"):
        yield os.path.dirname(os.path.dirname(os.path.realpath(on_path)))
    yield "/usr/local/cuda"
    yield "/usr/lib/cuda"  # Debian's
