"""Wherever Ctrl-C strikes a compile, the next one gives the same code as ever."""

import os
import subprocess
import sys

import pytest
from support.compiling import lambda_kernel

import sycl2ptx

SOURCE = lambda_kernel(
    body="sycl::float2 v(out[1], 2); *out = sycl::sin(v.x()) + item.get_group(0);"
)

# Each forked child is a process whose first compile is struck at its n-th import.
AT_IMPORTS = """
import os, sys, sycl2ptx
source, expected = sys.argv[1:3]

class Strike:
    def find_spec(self, name, *rest):
        self.left -= name.startswith(("sycl2ptx.", "llvmlite"))
        if self.left == 0:
            self.left = -1
            raise KeyboardInterrupt

for strike_at in map(int, sys.argv[3:]):
    if os.fork():
        print(strike_at, os.wait()[1], flush=True)
        continue
    sys.meta_path.insert(0, strike := Strike())
    strike.left = strike_at
    try:
        sycl2ptx.compile(source, cache=False).ptx
    except KeyboardInterrupt:
        os._exit(sycl2ptx.compile(source, cache=False).ptx != expected)
    os._exit(2)
"""

# A real signal, at calls that are spread evenly over a compile with the kept library.
AT_CALLS = """
import itertools, signal, sys, threading, time, sycl2ptx
source, expected, count = sys.argv[1:]
signal.signal(signal.SIGINT, signal.default_int_handler)

def build(strike_at=-1, text=source):
    calls = itertools.count()
    def strike(*_):
        if next(calls) == strike_at:
            signal.pthread_kill(threading.main_thread().ident, signal.SIGINT)
            time.sleep(0.02)  # the front end's thread stays here until it is told
    threading.setprofile(strike)
    sys.setprofile(strike)
    try:
        return sycl2ptx.compile(text, cache=False).ptx, next(calls)
    finally:
        sys.setprofile(None)
        threading.setprofile(None)

build()
total, struck = build()[1], 0
for strike_at in range(1, total, max(1, total // int(count))):
    try:
        build(strike_at)
    except KeyboardInterrupt:
        struck += 1
    assert sycl2ptx.compile(source, cache=False).ptx == expected, strike_at
    assert signal.getsignal(signal.SIGINT) is signal.default_int_handler
other = threading.Thread(target=lambda: print(struck, build()[0] == expected), daemon=True)
other.start()
other.join(60)
"""


def output_of(script, *arguments):
    expected = sycl2ptx.compile(SOURCE).ptx
    command = [sys.executable, "-c", script, SOURCE, expected, *map(str, arguments)]
    return subprocess.check_output(command, text=True, timeout=1000)


@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")
def test_at_an_import_of_the_first_compile():
    places = range(5, 170, 19)
    assert output_of(AT_IMPORTS, *places).splitlines() == [f"{each} 0" for each in places]


def test_anywhere_in_a_later_compile():
    struck, works_on_another_thread = output_of(AT_CALLS, 30).split()
    assert int(struck) > 25 and works_on_another_thread == "True"
