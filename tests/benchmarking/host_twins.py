"""The benchmarks' CUDA twins, compiled for the host and launched as CuPy would."""

import ctypes
import shutil
import subprocess
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pytest

from benchmarks.suite import NAMES, twin_path

# The stand-in has no tensor cores. The simulator runs nvcc's PTX for that twin.
ON_HOST = [name for name in NAMES if name != "tensor_matmul"]


class _Launch(ctypes.Structure):
    _fields_ = [
        ("grid", ctypes.c_uint * 3),
        ("block", ctypes.c_uint * 3),
        ("count", ctypes.c_size_t),
        ("sizes", ctypes.POINTER(ctypes.c_size_t)),
        ("arguments", ctypes.POINTER(ctypes.c_char_p)),
    ]


@cache
def _library():
    if not shutil.which("g++"):
        pytest.skip("g++ is missing")
    source = '#include "cuda_on_host.h"\n' + "".join(
        f"""namespace {name}_twin {{
        #include "{twin_path(name)}"
        extern "C" bool run_{name}(const fibers::Launch &l) {{ return fibers::run({name}, l); }}
        }}\n"""
        for name in ON_HOST
    )
    with TemporaryDirectory() as folder:
        flags = ["-std=c++20", "-shared", "-fPIC", "-I", Path(__file__).parent, "-x", "c++"]
        command = ["g++", *flags, "-", "-o", f"{folder}/twins.so"]
        subprocess.run(command, input=source, text=True, check=True)
        return ctypes.CDLL(f"{folder}/twins.so")


def _bytes_of(value):
    """As in CuPy, what lies on the host is passed by value."""
    if interface := getattr(value, "__cuda_array_interface__", None):
        value = np.uintp(interface["data"][0])
    assert value.size == 1
    return value.tobytes()


def launch_twin(name, grid, block, args):
    values = list(map(_bytes_of, args))
    sizes = (ctypes.c_size_t * len(values))(*map(len, values))
    arguments = (ctypes.c_char_p * len(values))(*values)
    launch = _Launch((*grid, 1, 1)[:3], (*block, 1, 1)[:3], len(values), sizes, arguments)
    run = getattr(_library(), f"run_{name}")
    run.restype = ctypes.c_bool
    assert run(ctypes.byref(launch)), "the arguments do not fit the parameters"
