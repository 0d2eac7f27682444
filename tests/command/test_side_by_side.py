"""Kernels are compiled in several processes, and no result depends on which did the work."""

import os
import subprocess
import sys

import pytest

# In a process of its own, since one with threads does not fork.
SCRIPT = """
import os
from functools import partial
import llvmlite.binding
from sycl2ptx.compiling import side_by_side

side_by_side.most_processes = lambda: 3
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


COUNTING_FORKS = """
import os, sys
import llvmlite.binding
from sycl2ptx.compiling import side_by_side

side_by_side.most_processes = lambda: 4
forks = []
os.register_at_fork(before=lambda: forks.append(1))
assert side_by_side.results_of([int] * 50) == [0] * 50
print(len(forks))
"""


def forks_under(server, **how):
    environment = os.environ | {"MAKEFLAGS": f" -j8 --jobserver-auth={server}"}
    command = [sys.executable, "-c", COUNTING_FORKS]
    return int(subprocess.check_output(command, env=environment, **how))


@pytest.mark.parametrize(("tokens", "forks"), [(b"", 0), (b"ab", 2), (b"abcde", 3)])
def test_each_worker_takes_a_slot_of_make_and_gives_it_back(tokens, forks):
    reading, writing = os.pipe()
    os.write(writing, tokens)
    assert forks_under(f"{reading},{writing}", pass_fds=(reading, writing)) == forks
    os.close(writing)
    with open(reading, "rb") as rest:
        assert sorted(rest.read()) == sorted(tokens)


def test_a_job_server_may_be_a_named_pipe(tmp_path):
    os.mkfifo(path := tmp_path / "jobs")
    with open(path, "r+b", buffering=0) as server:
        server.write(b"+")
        assert forks_under(f"fifo:{path}") == 1
        assert server.read(2) == b"+"


def test_a_job_server_that_make_has_closed_gives_no_slot():
    assert forks_under("3,4") == 0
