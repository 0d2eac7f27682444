"""`printf` prints the same on every queue. The simulator knows only what CUDA's manual lists."""

import numpy as np
import pytest
from support.compiling import errors_of, lambda_kernel
from support.fake_queues import simulated
from support.targets import kernel, run

import sycl2ptx

CASES = [
    ("%zu %jd %tx %5zd|", "sizeof(int), -1L << 40, 255L, -3L", "4 -1099511627776 ff    -3|"),
    ("%%zu %hhd %hhu %hd %#hhx", "200, -1, 70000, 0x1ff", "%zu -56 255 4464 0xff"),
    ("%Lf %F %F %5.1F", "1.5, 2.5f, -1 / (l * 0.0), half(3)", "1.500000 2.500000 -INF   3.0"),
    ("%*d|%*d|%.*f|%.*f|%.f", "3, 1, -3, 2, 1, 0.25, -1, 0.5, 2.0", "  1|2  |0.2|0.500000|2"),
    (
        "%c%c%.*s %c%lld %u",
        "'a', 98, 2, \"xyz\", 'c', 1LL << 40, -1",
        "abxy c1099511627776 4294967295",
    ),
    ("%00000000-----5d|%y 100%", "true", "1    |%y 100%"),
    ("x" * 3000 + "%hhd", "1", "x" * 3000 + "1"),
    ("%zu," * 32, ", ".join(["1ul"] * 32), "1," * 32),
]


@pytest.mark.parametrize("device", ["cpu", "simulator"])
@pytest.mark.parametrize("form", ['"{}"', '&"{}"[l]'], ids=["literal", "computed"])
def test_every_conversion(capfd, device, form):
    calls = (f'printf({form.format(text)}, {values}); printf("\\n");' for text, values, _ in CASES)
    compiled = kernel("int unused", "".join(calls))
    assert compiled.assembly("sm_90").cubin
    if device == "cpu":
        run(sycl2ptx.Queue("cpu"), compiled, 1, 1)
    else:
        with simulated():
            run(sycl2ptx.Queue("cuda"), compiled, 1, 1)
    assert capfd.readouterr().out.splitlines() == [expected for *_, expected in CASES]


def test_a_format_from_an_argument(queue, capfd):
    text = np.frombuffer(b"%zu of %s\n\0", np.int8)
    run(queue, kernel("const char *text", 'printf(text, 1ul << 32, "it");'), 1, 1, text=text)
    assert capfd.readouterr().out == "4294967296 of it\n"


@pytest.mark.parametrize("text", ['"%d"', "(const char *)out"])
def test_over_32_values_are_an_error(text):
    (error,) = errors_of(lambda_kernel(body=f"printf({text}{', 1' * 33});"))
    assert "at most 32 values, not 33" in error.message
