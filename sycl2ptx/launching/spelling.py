"""Spells Python values and dtypes in C++, as macros' values and template arguments."""

from __future__ import annotations

import math
from numbers import Integral, Real
from typing import Any

from ..errors import OptionError

TYPE_OF_DTYPE = {
    "float32": "float",
    "float64": "double",
    "float16": "sycl::half",
    "bfloat16": "sycl::ext::oneapi::bfloat16",
    "complex64": "std::complex<float>",
    "complex128": "std::complex<double>",
    "int32": "int",
    "int64": "long",
    "int16": "short",
    "int8": "signed char",
    "uint32": "unsigned int",
    "uint64": "unsigned long",
    "uint16": "unsigned short",
    "uint8": "unsigned char",
    "bool": "bool",
}


def spelled(name: str, value: Any) -> str:
    """Text is C++ already. A dtype is NumPy's or PyTorch's."""
    if isinstance(value, str) and value.strip():
        return value
    if type(value).__name__ in ("bool", "bool_"):  # NumPy's too
        return "true" if value else "false"
    if isinstance(value, Integral):
        return str(int(value))
    if isinstance(value, Real) and math.isfinite(value):
        return repr(float(value))
    dtype = value.__name__ if isinstance(value, type) else str(value).removeprefix("torch.")
    if dtype not in TYPE_OF_DTYPE:
        raise OptionError(f"'{name}' takes a number, a dtype or C++ text, not {value!r}")
    return TYPE_OF_DTYPE[dtype]
