"""A kernel from its body alone."""

import os
import re
import signal
import threading
import time
from functools import cache

import pytest

import sycl2ptx

FILE = "test.cpp"
FIRST_LINE = 9  # of a body whose prelude and accessors have one line each


@cache
def kernel(parameters, body, dimensions=1, *, prelude="", accessors="", **options):
    """In `body`, `it` is the nd_item, and `i` and `l` are its global and local linear ids."""
    source = f"""#include <sycl/sycl.hpp>
using namespace sycl; namespace syclex = ext::oneapi::experimental;
{prelude}
void run(queue &q, nd_range<{dimensions}> shape, {parameters}) {{
  q.submit([&](handler &h) {{
    {accessors}
    h.parallel_for<class K>(shape, [=](nd_item<{dimensions}> it) {{
      int i = it.get_global_linear_id(), l = it.get_local_linear_id();
      {body}
    }});
  }});
}}"""
    return sycl2ptx.compile(source, filename=FILE, **options).kernels["K"]


def run(queue, kernel, global_size, local_size, cluster=None, cooperative=False, **arguments):
    sizes = [size if isinstance(size, tuple) else (size,) for size in (global_size, local_size)]
    queue.launch(kernel, *sizes, args=arguments, cluster=cluster, cooperative=cooperative)
    queue.wait()


def failure(*arguments, check=True, **keywords):
    """The message of a launch that fails on the CPU, without the columns of its places."""
    with pytest.raises(sycl2ptx.LaunchError) as caught:
        run(sycl2ptx.Queue("cpu", check=check), *arguments, **keywords)
    return re.sub(rf"({FILE}:\d+):\d+", r"\1", str(caught.value))


def at(body_line=0):
    return f"{FILE}:{FIRST_LINE + body_line}"


def interrupt_once_written(array):
    """Presses Ctrl-C as soon as a kernel has written the first element."""

    def watch():
        while not array[0]:
            time.sleep(0.01)
        os.kill(os.getpid(), signal.SIGINT)

    threading.Thread(target=watch, daemon=True).start()
