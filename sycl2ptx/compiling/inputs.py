"""Reads an input file, and says what it is if it is the wrong kind."""

from __future__ import annotations

import os
import re
import sys

from ..core.diagnostics import Diagnostic
from ..errors import CompileError
from ..frontend.source import Source, decode, read_limited

STDIN_NAME = "<stdin>"
PTX, CUBIN, OBJECT, ARCHIVE = "PTX", "a cubin", "an object file or a program", "a static library"

_REPORTED = (PTX, CUBIN, OBJECT, ARCHIVE)
_CUDA_MACHINE = b"\xbe\x00"  # an ELF header's e_machine, at byte 18
_BINARIES = {
    b"\x7fELF": OBJECT,
    b"!<arch>\n": ARCHIVE,
    b"!<thin>\n": "a thin archive",
    b"\x50\xed\x55\xba": "a CUDA fat binary",
    b"\x03\x02\x23\x07": "SPIR-V",
}
_PTX = rb"(?s)(?:\s|//[^\n]*+|/\*.*?\*/)*+\.version\s+\d"
_TEXTUAL_IR = rb"\s*+(?:; ModuleID|source_filename =|target (?:datalayout|triple) =)"
_SYCL = r"sycl::|namespace\s+sycl|#\s*include\s*.(?:sycl|CL)/"


def read_bytes(path: str | None, may_be_compiled: bool = False) -> bytes:
    """None is standard input. Raises `CompileError`, also for what has been compiled already."""
    name = STDIN_NAME if path is None else path
    try:
        if path is None:
            data = read_limited(sys.stdin.buffer) if sys.stdin else b""
        else:
            with open(path, "rb") as file:
                is_program = may_be_compiled and os.path.isfile(path) and compiled_kind(file.peek())
                data = file.read() if is_program else read_limited(file)
    except (OSError, ValueError) as error:  # the latter for a name that no file can have
        if os.path.isdir(name):
            raise _refusal(name, "this is a folder; name the source files in it") from None
        reason = getattr(error, "strerror", error)
        raise _refusal(name, f"cannot read the file: {reason}") from error
    if not may_be_compiled and (kind := compiled_kind(data)):
        advice = "give the SYCL source" + ", or ask for a report" * (kind in _REPORTED)
        raise _refusal(name, f"this is {kind}, which is compiled already; {advice}")
    return data


def as_source(name: str, data: bytes, trusts_suffix: bool = True) -> Source:
    """Raises `CompileError` for CUDA and LLVM IR."""
    if is_bitcode(data) or _starts_with(_TEXTUAL_IR, data):
        advice = "give it to the command with -x ir, or to sycl2ptx.apply_bounds"
        raise _refusal(name, f"this is LLVM IR, not SYCL source; {advice}")
    text = decode(data)
    if trusts_suffix and name.lower().endswith((".cu", ".cuh")) and not re.search(_SYCL, text):
        advice = "nvcc compiles it, and -x c++ reads it as SYCL all the same"
        raise _refusal(name, f"this is CUDA source, not SYCL; {advice}")
    return Source(name, text)


def is_bitcode(module: bytes) -> bool:
    return module.startswith((b"BC\xc0\xde", b"\xde\xc0\x17\x0b"))


def is_ir(name: str, data: bytes) -> bool:
    return name.lower().endswith(".ll") or is_bitcode(data) or _starts_with(_TEXTUAL_IR, data)


def compiled_kind(data: bytes) -> str | None:
    if data.startswith(b"\x7fELF") and data[18:20] == _CUDA_MACHINE:
        return CUBIN
    if b".target" in data and _starts_with(_PTX, data):
        return PTX
    return next((kind for start, kind in _BINARIES.items() if data.startswith(start)), None)


def _starts_with(pattern: bytes, data: bytes) -> bool:
    return re.match(pattern, data) is not None


def _refusal(name: str, message: str) -> CompileError:
    return CompileError([Diagnostic("error", message, name)])
