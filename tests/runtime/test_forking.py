"""A child compiles and launches, whatever another thread of its parent was doing at the fork."""

import subprocess
import sys

import pytest

# The other thread pauses as it enters a function or a module, until the fork has begun.
SCRIPT = """
import os, signal, sys, threading, time
import numpy as np, sycl2ptx

def work(value):
    text = "void k(sycl::queue q, int *x, int a) { q.single_task([=] { *x = a; }); }"
    program = sycl2ptx.compile("#include <sycl/sycl.hpp>\\n" + text, cache=False)
    kernel, x = program.kernels["k"].specialize(constants={"a": value}), np.zeros(1, "i4")
    sycl2ptx.Queue("cpu").launch(kernel, args={"x": x})
    return x[0] == value and ".entry" in program.ptx

def pause(frame, event, _):
    code = frame.f_code
    if f"{code.co_filename}:{code.co_name}".endswith(sys.argv[1]) and not is_there.is_set():
        is_there.set()
        time.sleep(0.3)

is_there, limit = threading.Event(), sys.getrecursionlimit()
threading.settrace(pause)
threading.Thread(target=work, args=[1]).start()
assert is_there.wait(60)
if not (child := os.fork()):
    signal.alarm(60)
    os._exit(0 if work(2) and sys.getrecursionlimit() == limit else 1)
sys.exit(os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]))
"""


@pytest.mark.parametrize(
    "place",
    [
        "finder.py:find_kernels",
        "program.py:ptx",
        "specialization.py:with_constants",
        "executor.py:<module>",
    ],
)
def test_a_fork_while_another_thread_is_at(place):
    subprocess.run([sys.executable, "-c", SCRIPT, place], check=True)
