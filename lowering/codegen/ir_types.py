"""C++ types and constants as LLVM spells them. Classes and arrays are just bytes."""

from __future__ import annotations

import re
import struct
from functools import lru_cache

from ...frontend.model import types
from ...frontend.model.types import Class, Floating, Integer, Type

_REGISTERS: dict[Type, str] = {
    **{each: f"i{each.bits}" for each in vars(types).values() if isinstance(each, Integer)},
    types.HALF: "half",
    types.FLOAT: "float",
    types.DOUBLE: "double",
    types.VOID: "void",
}
_VECTORS = ("sycl::vec", "std::__vector")
_SUFFIXES = {"half": "f16", "float": "f32", "double": "f64"}
_IN_PAIRS = {"half": "half", "sycl::ext::oneapi::bfloat16": "i16"}

_FEWEST_ZEROS_LEFT_OUT = 1024
_ESCAPES = [chr(n) if 32 <= n < 127 and chr(n) not in '";@\\' else f"\\{n:02X}" for n in range(256)]


def register_type(type_: Type) -> str:
    """Objects are handled by their address."""
    if type(type_) is types.Pointer:
        return "ptr"
    return _REGISTERS.get(type_.plain) or _REGISTERS.get(types.representation(type_), "ptr")


def register_bits(integer: Type) -> int:
    return int(register_type(integer).removeprefix("i"))


def memory_type(type_: Type) -> str:
    if types.is_aggregate(type_):
        return f"[{type_.size} x i8]"
    register = register_type(type_)
    return "i8" if register == "i1" else register


def vector_type(type_: Type) -> str | None:
    """For a `vec` that is best copied by one wide load and one wide store."""
    if isinstance(type_, Class) and any(map(type_.record.is_instance_of, _VECTORS)):
        element = type_.record.arguments[0]
        if isinstance(element, (Integer, Floating)) and 4 <= element.size < type_.size <= 32:
            return f"<{type_.size // element.size} x {register_type(element)}>"
        if type_.size == 8 and str(element) in _IN_PAIRS:  # or LLVM would take an `i64` apart
            return f"<4 x {_IN_PAIRS[str(element)]}>"
    return None


def suffix(register: str) -> str:
    return _SUFFIXES.get(register, register)


def is_signed(type_: Type) -> bool:
    type_ = types.representation(type_)
    return isinstance(type_, Integer) and type_.signed


def constant(value: int | float, type_: Type) -> str:
    register = register_type(type_)
    if register == "half":
        return "0xH" + struct.pack(">e", value).hex().upper()
    if register in _SUFFIXES:
        is_short = abs(value) < 1e6 and float(value * 64).is_integer()
        return f"{value:.6f}" if is_short else "0x" + struct.pack(">d", value).hex().upper()
    if register == "ptr":
        return "null"
    if register == "i1":
        return "true" if value else "false"
    half_range = 1 << (8 * type_.size - 1)
    return str((int(value) + half_range) % (2 * half_range) - half_range)


def quoted(data: bytes) -> str:
    return f'"{data.decode("latin-1").translate(_ESCAPES)}"'


def constant_bytes(data: bytes) -> str:
    """With their type. LLVM spends a hundred bytes on each that is written, even on a zero."""
    written = data.rstrip(b"\0")
    if not written:
        return f"[{len(data)} x i8] zeroinitializer"
    if (zeros := len(data) - len(written)) < _FEWEST_ZEROS_LEFT_OUT:
        return f"[{len(data)} x i8] c{quoted(data)}"
    start, rest = f"[{len(written)} x i8]", f"[{zeros} x i8]"
    return f"<{{ {start}, {rest} }}> <{{ {start} c{quoted(written)}, {rest} zeroinitializer }}>"


@lru_cache(maxsize=1024)
def identifier(name: str) -> str:
    return re.sub(r"[^A-Za-z0-9]+", "_", name).strip("_")[:60] or "unnamed"
