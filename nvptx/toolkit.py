"""Where NVIDIA's files are: in its wheels, else in an installed CUDA toolkit."""

from __future__ import annotations

import os
from collections.abc import Iterator
from functools import cache
from importlib.util import find_spec
from pathlib import Path

_PTXAS = "ptxas.exe" if os.name == "nt" else "ptxas"


class ToolkitError(Exception):
    """A file of NVIDIA's is missing, or ptxas failed."""


@cache
def libdevice_path() -> Path:
    return _find("nvvm/libdevice/libdevice.10.bc", "libdevice", wheel="nvidia-nvvm")


@cache
def ptxas_path() -> Path:
    return _find(f"bin/{_PTXAS}", "ptxas", wheel="nvidia-cuda-nvcc")


def _find(relative_path: str, what: str, wheel: str) -> Path:
    for root in _roots():
        if (root / relative_path).is_file():
            return root / relative_path
    raise ToolkitError(
        f"{what} was not found: run `pip install {wheel}`, or set CUDA_HOME to a CUDA toolkit"
    )


def _roots() -> Iterator[Path]:
    wheels = find_spec("nvidia")
    for folder in (wheels and wheels.submodule_search_locations) or ():
        yield Path(folder, "cu13")
    for variable in ("CUDA_HOME", "CUDA_PATH"):
        if os.environ.get(variable):
            yield Path(os.environ[variable])

    from shutil import which

    if on_path := which(_PTXAS):
        yield Path(on_path).resolve().parent.parent
    yield Path("/usr/local/cuda")
    yield Path("/usr/lib/cuda")  # Debian's
