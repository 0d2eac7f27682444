"""Compiles CUDA source to PTX with NVRTC, NVIDIA's run-time compiler."""

from __future__ import annotations

from typing import Any

from .findings import BenchmarkError, NotMeasuredError
from .suite import ARCH

# Where there is a driver, NVRTC keeps its results on disk unless it is told not to.
_OPTIONS = [f"--gpu-architecture={ARCH.replace('sm', 'compute')}".encode(), b"--no-cache"]


class Nvrtc:
    def __init__(self) -> None:
        try:
            from cuda.bindings import nvrtc
            from cuda.pathfinder import find_nvidia_header_directory

            self._api: Any = nvrtc
            _, major, minor = self._api.nvrtcVersion()
        except (ImportError, RuntimeError, OSError):
            raise NotMeasuredError("NVRTC was not found; install the `bench` extra") from None
        self.version = f"{major}.{minor}"
        headers = find_nvidia_header_directory("cudart")  # for <mma.h>
        self._options = [*_OPTIONS, f"-I{headers}".encode()] if headers else _OPTIONS

    def compile(self, source: str) -> str:
        api = self._api
        _, program = api.nvrtcCreateProgram(source.encode(), b"twin.cu", 0, [], [])
        try:
            (status,) = api.nvrtcCompileProgram(program, len(self._options), self._options)
            if status:
                raise BenchmarkError(f"NVRTC failed:\n{self._text_of(program, 'ProgramLog')}")
            return self._text_of(program, "PTX")
        finally:
            api.nvrtcDestroyProgram(program)

    def _text_of(self, program: object, what: str) -> str:
        _, size = getattr(self._api, f"nvrtcGet{what}Size")(program)
        getattr(self._api, f"nvrtcGet{what}")(program, text := bytearray(size))
        return text.rstrip(b"\0").decode(errors="replace")
