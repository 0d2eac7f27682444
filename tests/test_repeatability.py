"""A compile gives the same bytes whatever went before it or runs beside it, and keeps nothing."""

import ctypes
import gc
import os
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
from support.compiling import ROOT, SAXPY, lambda_kernel

import sycl2ptx
from sycl2ptx.core.ir import reading

FILES = [
    SAXPY,
    ROOT / "examples/tiled_matmul.cpp",
    ROOT / "examples/cooperative_reduction.cpp",
    ROOT / "examples/outside_launch/kernels.cpp",
    ROOT / "tests/data/program-1.cpp",
]
DIGESTS = """import hashlib, sys, sycl2ptx
for name in sys.argv[1:]:
    program = sycl2ptx.compile_file(name)
    outputs = program.llvm_ir, program.ptx, program.cubin, program.diagnostics
    print(name, hashlib.sha256(repr(outputs).encode()).hexdigest())"""


def test_output_depends_on_neither_seed_cache_folder_nor_order(tmp_path):
    def digests(folder, names, **variables):
        (tmp_path / folder).mkdir(exist_ok=True)
        for path in FILES:
            shutil.copy(path, tmp_path / folder)
        command = [sys.executable, "-c", DIGESTS, *names]
        printed = subprocess.check_output(
            command, cwd=tmp_path / folder, env=os.environ | variables
        )
        return sorted(printed.splitlines())

    names = [path.name for path in FILES]
    fresh = digests("a", names, PYTHONHASHSEED="1")
    assert len(fresh) == len(FILES)
    assert digests("b", names[::-1], PYTHONHASHSEED="2", SYCL2PTX_CACHE="0") == fresh
    assert digests("b", names, PYTHONHASHSEED="3") == fresh


def test_threads_that_start_together_in_a_new_process():
    script = """import sys, sycl2ptx
from concurrent.futures import ThreadPoolExecutor
def ptx(path):
    return sycl2ptx.compile_file(path, cache=False).ptx
sys.setswitchinterval(1e-5)
with ThreadPoolExecutor(len(sys.argv)) as pool:
    print(*pool.map(ptx, sys.argv[1:]), sep="", end="")"""
    printed = subprocess.check_output([sys.executable, "-c", script, *FILES], text=True)
    assert printed == "".join(sycl2ptx.compile_file(path).ptx for path in FILES)


def test_a_deep_expression_compiles_on_a_threads_stack():
    source = lambda_kernel(body=f"*out = {' + '.join(['*out'] * 2000)};")
    with ThreadPoolExecutor(1) as pool:
        assert "K" in pool.submit(sycl2ptx.compile, source).result().kernels


class MallocTotals(ctypes.Structure):
    _fields_ = [
        ("others", ctypes.c_size_t * 7),
        ("in_use", ctypes.c_size_t),
        ("last", ctypes.c_size_t * 2),
    ]


def test_compiles_leave_no_memory_behind():
    """It asks malloc, since memory that was freed earlier would hide a leak from the system."""
    if sys.platform != "linux" or not (totals := getattr(ctypes.CDLL(None), "mallinfo2", None)):
        pytest.skip("needs glibc's mallinfo2")
    totals.restype = MallocTotals

    def size_after(numbers):
        for n in numbers:
            body = f"S{n} s{n}{{}}; s{n}.v[*out] = *out; *out = sycl::sin(s{n}.v[out[1]] + {n});"
            source = lambda_kernel(body=body, prelude=f"struct S{n} {{ float v[8]; }};")
            assert sycl2ptx.compile(source, cache=False).ptx
        reading._fields_of.cache_clear()  # it is bounded, but not full yet
        sys._clear_type_cache()
        gc.collect()
        return sys.getallocatedblocks(), totals().in_use

    before = size_after(range(10))
    blocks, native_bytes = (
        new - old for new, old in zip(size_after(range(10, 74)), before, strict=True)
    )
    assert blocks < 64 * 20  # a compile makes tens of thousands
    assert native_bytes < 64 * 15_000  # one of LLVM's pass managers has 30,000
