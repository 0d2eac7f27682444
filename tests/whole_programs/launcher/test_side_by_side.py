"""Kernels are compiled in several processes, and no result depends on which did the work."""

import subprocess
import sys

# In a process of its own, since one with threads does not fork.
SCRIPT = """
import os
from functools import partial
import llvmlite.binding
from sycl2ptx.building.kernel_object import side_by_side

side_by_side.core_count = lambda: 3
owner = os.getpid()

def squares(in_a_worker):
    started, announce = os.pipe()

    def square(n):
        if os.getpid() != owner:
            os.write(announce, b"+")
            in_a_worker()
        elif os.read(started, 1):  # so the owner cannot take all the work
            os.write(announce, b"+")
        return n * n, os.getpid() == owner

    values, were_owners = zip(*side_by_side.results_of([partial(square, n) for n in range(600)]))
    print(values == tuple(n * n for n in range(600)), all(were_owners))

squares(lambda: None)
squares(lambda: os._exit(1))
squares(lambda: 1 / 0)
"""


def test_the_owner_makes_up_for_a_worker_that_fails():
    printed = subprocess.check_output([sys.executable, "-c", SCRIPT], text=True)
    assert printed.splitlines() == ["True False", "True True", "True True"]
