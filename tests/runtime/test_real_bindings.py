"""The CUDA queue through the real cuda.bindings, down to a stub of libcuda written in C."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from sycl2ptx.nvptx.toolkit import ptxas_path

PRELUDE = '''
import gc, os
from types import SimpleNamespace
import numpy as np
import sycl2ptx

def compile(name, more="", **options):
    return sycl2ptx.compile(f"""
        #include <sycl/sycl.hpp>
        void {name}(sycl::queue q, sycl::nd_range<2> r, short step, int *data) {{
          q.parallel_for(r, [=](sycl::nd_item<2>) {{ int by = step; *data += by; {more} }});
        }}""", **options).kernels[name]

def on_gpu(address, length=1, stream=None):
    interface = dict(data=(address, False), shape=(length,), typestr="<i4", stream=stream)
    return SimpleNamespace(__cuda_array_interface__=interface)

def report(action):
    try:
        action()
    except sycl2ptx.LaunchError as error:
        print(error, flush=True)
'''

PROGRAM = """
kernel, data = compile("add"), np.zeros(3, np.int32)
queue = sycl2ptx.Queue()
queue.launch(kernel, (8, 256), (2, 32), args=[-7, data])
print(queue.device, data, flush=True)

queue = sycl2ptx.Queue("cuda", stream=0x50)
properties = dict(cluster=(2, 8), cooperative=True, scratch_bytes=70000)
run = queue.prepare(kernel, (8, 256), (2, 32), **properties)
gc.collect()
run([300, on_gpu(data.ctypes.data, 1 << 24, stream=0x60)])
queue.wait()
print(data, flush=True)
report(lambda: run([1, on_gpu(4)]))
del run, kernel
gc.collect()
report(lambda: queue.prepare(compile("rejected"), (1, 1), (1, 1)))
"""

EXPECTED = """\
function add of 30
copy 12 in on 1
launch f0: grid 8,4,1 block 32,2,1 shared 0 stream 1 step -7
synchronize 1
copy 12 out on 1
synchronize 1
free
cuda:0 [-7  0  0]
allow 70000 bytes
allow large clusters 1
fit f0: grid 8,4,1 block 32,2,1 shared 70000 stream 50 cluster 8,2,1 holds 7
record e0 on 60
50 waits for e0
launch f0: grid 8,4,1 block 32,2,1 shared 70000 stream 50 cluster 8,2,1 cooperative 1 step 300
record e0 on 50
60 waits for e0
synchronize 50
[293   0   0]
cannot launch 'add': argument 'data': the array is on cuda:4, not on cuda:0
unload 30
cannot launch 'rejected': cuModuleLoadDataEx failed with CUDA_ERROR_INVALID_PTX (from the stub)
a log with room for 8192 bytes
destroy e0
"""

ON_CUDA_12 = """
queue, options = sycl2ptx.Queue(), ["--maxrregcount", "40", "-v", "-O2", "-lineinfo"]
kept = queue.prepare(compile("add", ptxas_options=options), (1, 1), (1, 1))
report(lambda: queue.prepare(compile("add", ptxas_options=["-O2", "-dlcm=cg"]), (1, 1), (1, 1)))
kernel, args = compile("add", 'printf("done");'), [1, np.zeros(1, np.int32)]
tuned = sycl2ptx.tune(kernel, (1, 32), args=args, local_sizes=[(1, 32)], queue=queue)
print("took", tuned.best.seconds, flush=True)
"""

ENDURANCE = """
import ctypes, sys
from concurrent.futures import ThreadPoolExecutor
from support import fake_libraries
from support.memory import growth

cupy = sys.modules["cupy"] = fake_libraries.cupy()
kernel, queue = compile("add"), sycl2ptx.Queue()
driver = ctypes.CDLL("libcuda.so.1")

def launch_many(_):
    data = np.zeros(1, np.int32)
    array = cupy.array(data)
    driver.cuCtxPushCurrent_v2(ctypes.c_void_p(0xC0))
    for step in range(1000):
        queue.launch(kernel, (1, 1), (1, 1), args=[step, array])
        queue.launch(kernel, (1, 1), (1, 1), args=[1, cupy.array(data)])
        if step % 10 == 0:
            queue.launch(kernel, (1, 1), (1, 1), args=[1, on_gpu(data.ctypes.data, stream=0x60)])
            queue.launch(kernel, (1, 1), (1, 1), args=[1, data])
    driver.cuCtxPopCurrent_v2(ctypes.byref(ctypes.c_void_p()))
    queue.wait()
    return int(data[0])

sys.setswitchinterval(1e-5)
with ThreadPoolExecutor(3) as pool:
    print(*pool.map(launch_many, range(3)))
objects, size = growth(lambda: launch_many(0))
print(objects < 200, size < 20_000)

if not os.fork():
    report(queue.wait)
    os._exit(0)
os.wait()
"""


def output_over_the_stub(program, folder, *flags):
    pytest.importorskip("cuda.bindings.driver")
    headers = ptxas_path().parent.parent / "include"
    if sys.platform != "linux" or not shutil.which("cc") or not (headers / "cuda.h").exists():
        pytest.skip("needs Linux, a C compiler and cuda.h")
    stub = Path(__file__).with_name("stub_libcuda.c")
    library = folder / "libcuda.so.1"
    subprocess.run(
        ["cc", "-shared", "-fPIC", "-w", f"-I{headers}", *flags, stub, "-o", library], check=True
    )
    environment = dict(os.environ)
    for name, first in (("LD_LIBRARY_PATH", folder), ("PYTHONPATH", stub.parent.parent)):
        environment[name] = os.pathsep.join(filter(None, [str(first), os.environ.get(name)]))
    command = [sys.executable, "-Wignore::DeprecationWarning", "-c", PRELUDE + program]
    run = subprocess.run(command, env=environment, capture_output=True, text=True)
    assert run.stderr == ""
    return run.stdout


@pytest.mark.parametrize("version", [12000, 13000])
def test_what_reaches_the_driver(tmp_path, version):
    assert output_over_the_stub(PROGRAM, tmp_path, f"-DDRIVER={version}") == EXPECTED


def test_tuning_options_and_printing_on_a_driver_for_cuda_12(tmp_path):
    lines = output_over_the_stub(ON_CUDA_12, tmp_path, "-DDRIVER=12040").splitlines()
    assert lines[:4] == ["at most 40 registers", "level 2", "lines 1", "function add of 30"]
    assert "'-dlcm=cg' needs a driver for CUDA 13, and this one is for CUDA 12.4" in lines[4]
    assert f"print {64 << 20}" in lines and "took 0.0025" in lines


def test_threads_many_launches_and_a_fork(tmp_path):
    sums, leaks, after_fork = output_over_the_stub(ENDURANCE, tmp_path, "-DQUIET").splitlines()
    assert (sums, leaks) == ("500700 500700 500700", "True True")
    assert "CUDA does not survive a fork" in after_fork
