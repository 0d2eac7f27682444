import ctypes
import struct

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from support.targets import kernel, run

import sycl2ptx
from sycl2ptx.runtime.cpu.printf import _CONVERSION, _convert


@pytest.mark.parametrize("check", [False, True])
def test_printf_writes_to_sys_stdout(capsys, check):
    body = r"""syclex::printf("%d: %c %ld %.2f %-4s|%.2s %*u µ 100%%\n",
        i, 'a' + i, -1L << 40, 0.5f * i, "ab", text, 3, 7u);"""
    text = np.frombuffer(b"xyz\0", np.int8)
    run(sycl2ptx.Queue("cpu", check=check), kernel("const char *text", body), 2, 2, text=text)
    assert capsys.readouterr().out == (
        "0: a -1099511627776 0.00 ab  |xy   7 µ 100%\n1: b -1099511627776 0.50 ab  |xy   7 µ 100%\n"
    )


INTEGERS = st.tuples(
    st.sampled_from([length + kind for length in ("hh", "h", "", "ll") for kind in "diuoxX"]),
    st.integers(-(2**63), 2**63 - 1) | st.integers(-2, 2),
)
FLOATS = st.tuples(st.sampled_from("fFeEgGaA"), st.floats(allow_nan=False))


@pytest.mark.skipif(
    not hasattr(ctypes.CDLL(None), "gnu_get_libc_version"), reason="the oracle is glibc"
)
@given(
    st.text("-+ #0", max_size=3),
    st.sampled_from(["", "1", "12"]),
    st.sampled_from(["", ".", ".1", ".5", ".20"]),
    INTEGERS | FLOATS,
)
def test_conversions_agree_with_c(flags, width, precision, conversion):
    kind, value = conversion
    if kind in "gG":
        flags = flags.replace("#", "")  # glibc drops digits when rounding carries
    template, is_float = f"%{flags}{width}{precision}{kind}", isinstance(value, float)
    expected = ctypes.create_string_buffer(512)
    argument = ctypes.c_double(value) if is_float else ctypes.c_longlong(value)
    ctypes.CDLL(None).snprintf(expected, len(expected), template.encode(), argument)
    found = _convert(
        _CONVERSION.fullmatch(template), lambda code: struct.unpack_from(code, argument)[0], None
    )
    assert found == expected.value.decode()
