import ctypes
import struct

import numpy as np
import pytest
from support.targets import kernel, run

import sycl2ptx
from sycl2ptx.runtime.cpu.printf import Printer


@pytest.mark.parametrize("check", [False, True])
def test_printf_writes_to_sys_stdout(capsys, check):
    body = r"""syclex::printf("%d: %c %ld %.2f %-4s|%.2s %*u µ 100%%\n",
        i, 'a' + i, -1L << 40, 0.5f * i, "ab", text, 3, 7u);"""
    text = np.frombuffer(b"xyz\0", np.int8)
    run(sycl2ptx.Queue("cpu", check=check), kernel("const char *text", body), 2, 2, text=text)
    assert capsys.readouterr().out == (
        "0: a -1099511627776 0.00 ab  |xy   7 µ 100%\n1: b -1099511627776 0.50 ab  |xy   7 µ 100%\n"
    )


def printed(capsys, template, layout, *values):
    """Through the function that a kernel calls, since the library rewrites most such formats."""
    printer, packed = Printer(None), struct.pack(layout, *values)
    signature = ctypes.c_int, ctypes.c_char_p, ctypes.c_char_p, ctypes.c_size_t, ctypes.c_size_t
    taken = ctypes.CFUNCTYPE(*signature)(printer.address)(template.encode(), packed, 0, 0)
    return taken, capsys.readouterr().out


@pytest.mark.parametrize(
    ("template", "layout", "values", "expected"),
    [
        ("%hhd %lx %hu %zd", "iqiq", (200, 1 << 40, -1, -5), "-56 10000000000 65535 -5"),
        ("%*d|%-+*.*f|", "iiiid", (-3, 7, 7, 2, 0.5), "7  |+0.50  |"),
        ("%.*f %Lg %#06x %.a", "iddid", (-1, 1, 1e-5, 10, 1), "1.000000 1e-05 0x000a 0x1p+0"),
        ("%c%lc%c|%p", "iiiQ", (65, 0x142, 0, 255), "AB\0|0xff"),
        ("%8.2s|%ls", "QQ", (0, 7), "  (null)|(null)"),
        ("%n %1$d %m %5% %d", "i", (3,), "%n %1$d %m % 3"),
    ],
)
def test_each_conversion_takes_a_value_of_its_type(capsys, template, layout, values, expected):
    assert printed(capsys, template, layout, *values) == (len(values), expected)
