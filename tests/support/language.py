"""Runs the same C++ as a kernel and, compiled by g++, on the host."""

import ctypes
import os
import re
import shutil
import subprocess
import uuid
from pathlib import Path

import pytest
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st

import sycl2ptx

CASES = Path(__file__).resolve().parents[1] / "language" / "cases"
CASE_FILES = sorted(CASES.glob("*.cpp"))
GXX = ["g++", "-std=c++20", "-ffp-contract=off", "-fsigned-char"]
# SYCL2PTX_FUZZ=20 runs twenty times as many generated cases, and new ones each time.
FUZZ_FACTOR = int(os.environ.get("SYCL2PTX_FUZZ", "1"))

needs_gxx = pytest.mark.skipif(not shutil.which("g++"), reason="g++, the oracle, is not installed")


def fuzzing(examples):
    """Settings for a test that compiles what it draws, which is too slow for shrinking."""
    return settings(
        max_examples=examples * FUZZ_FACTOR,
        derandomize=FUZZ_FACTOR == 1,
        database=None,
        deadline=None,
        phases=[Phase.generate],
        suppress_health_check=[HealthCheck.function_scoped_fixture, HealthCheck.too_slow],
    )


def share_accepted(attempt, examples):
    """Fuzzes `attempt(random)`, which says whether its input was accepted, and counts those.

    A fuzzer that allows a refusal needs this, or it would pass if every input were refused.
    """
    outcomes = []

    @fuzzing(examples)
    @given(random=st.randoms(use_true_random=True))
    def fuzz(random):
        outcomes.append(attempt(random))

    fuzz()
    return sum(outcomes) / len(outcomes)


def as_kernel(source):
    """`source` defines `void entry(unsigned long *data)`."""
    return f"""{source}
#include <sycl/sycl.hpp>
void launch(sycl::queue &q, unsigned long *data) {{ q.single_task([=] {{ entry(data); }}); }}
"""


def compile_entry(source, optimization, **options):
    options |= {"optimization": optimization, "contract": False, "cache": False}
    return sycl2ptx.compile(as_kernel(source), **options)


def run_on_queue(queue, program, data):
    """What the program's one kernel makes of a copy of `data`."""
    (kernel,) = program.kernels.values()
    data = data.copy()
    queue.launch(kernel, args={"data": data})
    queue.wait()
    return data


def run_with_gxx(source, data, folder, *flags, compiler=GXX[0]):
    """What `entry` makes of a copy of `data`."""
    library = folder / f"{uuid.uuid4()}.so"  # a path is only ever loaded once
    text = f'{source}\nextern "C" void start(unsigned long *data) {{ entry(data); }}\n'
    command = [
        compiler,
        *GXX[1:],
        *flags,
        "-w",
        "-shared",
        "-fPIC",
        "-o",
        library,
        "-x",
        "c++",
        "-",
    ]
    built = subprocess.run(command, input=text, capture_output=True, text=True)
    assert built.returncode == 0, built.stderr
    data = data.copy()
    ctypes.CDLL(str(library)).start(ctypes.c_void_p(data.ctypes.data))
    library.unlink()
    return data


def with_entry(text):
    """A file of cases, followed by the function that runs each of them."""
    names = re.findall(r"^namespace (\w+) \{$", text, re.MULTILINE)
    calls = "".join(f"  {name}::test(outcomes);\n" for name in names)
    return f"{text}\nvoid entry(unsigned long *outcomes) {{\n{calls}}}\n"


def failed_checks(text, outcomes):
    """The checks that were false or never ran, each with its case and line."""
    failures, case = [], None
    for number, line in enumerate(text.splitlines(), 1):
        if opening := re.fullmatch(r"namespace (\w+) \{", line):
            case = opening[1]
        if "CHECK(" in line and outcomes[number] != 1:
            verdict = "is false" if outcomes[number] else "never ran"
            failures.append(f"{case}, line {number}, {verdict}: {line.strip()}")
    return failures
