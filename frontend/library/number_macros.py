"""The macros that describe each integer and floating type, as what follows their `#define`."""

from __future__ import annotations

from collections.abc import Iterator

from ...core.tuples import NamedTuple


class _Integer(NamedTuple):
    name: str  # of the signed type, in macros
    bits: int
    type: str
    suffix: str

    @property
    def maximum(self) -> str:
        return f"{(1 << self.bits - 1) - 1}{self.suffix}"

    @property
    def unsigned_suffix(self) -> str:
        return "U" * (self.bits >= 32) + self.suffix  # the smaller types are promoted to `int`

    @property
    def unsigned_maximum(self) -> str:
        return f"{(1 << self.bits) - 1}{self.unsigned_suffix}"


_BASIC = (
    _Integer("SCHAR", 8, "signed char", ""),
    _Integer("SHRT", 16, "short", ""),
    _Integer("INT", 32, "int", ""),
    _Integer("LONG", 64, "long", "L"),
)
_LONG = _BASIC[-1]
_LONG_LONG = _Integer("LLONG", 64, "long long", "LL")
_EXACT = [each._replace(name=f"INT{each.bits}") for each in _BASIC]
_LEAST = [each._replace(name=f"INT_LEAST{each.bits}") for each in _BASIC]
_FAST = [each._replace(name=f"INT_FAST{each.bits}") for each in _BASIC]
# In glibc, though not in the compiler's own macros, all but the smallest are `long`.
_FAST_OF_GLIBC = [_FAST[0], *(_LONG._replace(name=each.name) for each in _FAST[1:])]
_WIDEST = [_LONG._replace(name=name) for name in ("INTMAX", "INTPTR")]

# For half, float and double. A GPU's `long double` is a double.
_PREFIXES = (("FLT16", "F16", 0), ("FLT", "F", 1), ("DBL", "", 2), ("LDBL", "L", 2))
_FLOATING = {
    "MANT_DIG": (11, 24, 53),
    "DIG": (3, 6, 15),
    "DECIMAL_DIG": (5, 9, 17),
    "MIN_EXP": (-13, -125, -1021),
    "MAX_EXP": (16, 128, 1024),
    "MIN_10_EXP": (-4, -37, -307),
    "MAX_10_EXP": (4, 38, 308),
    "HAS_DENORM": (1, 1, 1),
    "HAS_INFINITY": (1, 1, 1),
    "HAS_QUIET_NAN": (1, 1, 1),
    "MAX": ("6.5504e+4", "3.40282347e+38", "1.7976931348623157e+308"),
    "MIN": ("6.103515625e-5", "1.17549435e-38", "2.2250738585072014e-308"),
    "EPSILON": ("9.765625e-4", "1.19209290e-7", "2.2204460492503131e-16"),
    "DENORM_MIN": ("5.9604644775390625e-8", "1.40129846e-45", "4.9406564584124654e-324"),
}
_IN_CFLOAT = {name: name for name in _FLOATING if not name.startswith(("HAS_", "DENORM"))} | {
    "HAS_SUBNORM": "HAS_DENORM",
    "TRUE_MIN": "DENORM_MIN",
}


def of_compiler() -> Iterator[str]:
    for each in _BASIC:
        yield f"__{each.name}_MAX__ {each.maximum}"
        yield f"__{each.name}_WIDTH__ {each.bits}"
    for each in (*_EXACT, *_LEAST, *_FAST, *_WIDEST):
        yield f"__{each.name}_TYPE__ {each.type}"
        yield f"__U{each.name}_TYPE__ unsigned {each.type.removeprefix('signed ')}"
        yield f"__{each.name}_MAX__ {each.maximum}"
        yield f"__U{each.name}_MAX__ {each.unsigned_maximum}"
        yield f"__{each.name}_WIDTH__ {each.bits}"
    for prefix, suffix, column in _PREFIXES:
        for name, values in _FLOATING.items():
            value = values[column]
            yield f"__{prefix}_{name}__ {value + suffix if isinstance(value, str) else _c(value)}"


def integer_limits() -> Iterator[str]:
    """Of <climits> and <cstdint>."""
    for each in (*_BASIC, _LONG_LONG, *_EXACT, *_LEAST, *_FAST_OF_GLIBC, *_WIDEST):
        unsigned = "UCHAR" if each.name == "SCHAR" else f"U{each.name}"
        yield f"{each.name}_MIN (-{each.maximum} - 1)"
        yield f"{each.name}_MAX {each.maximum}"
        yield f"{unsigned}_MAX {each.unsigned_maximum}"
        yield f"{each.name}_WIDTH {each.bits}"
        yield f"{unsigned}_WIDTH {each.bits}"
    for each in (*_EXACT, _WIDEST[0]):
        for name, suffix in ((each.name, each.suffix), (f"U{each.name}", each.unsigned_suffix)):
            yield f"{name}_C(n) n{suffix and '##'}{suffix}"


def floating_limits() -> Iterator[str]:
    """Of <cfloat>."""
    yield from ("FLT_RADIX 2", "FLT_EVAL_METHOD 0", "FLT_ROUNDS 1", "DECIMAL_DIG 17")
    for prefix in ("FLT", "DBL", "LDBL"):
        yield from (f"{prefix}_{name} __{prefix}_{suffix}__" for name, suffix in _IN_CFLOAT.items())


def formats() -> Iterator[str]:
    """Of <cinttypes>, for `printf`."""
    for each in (*_EXACT, *_LEAST, *_FAST_OF_GLIBC, *_WIDEST):
        name, length = each.name.removeprefix("INT").lstrip("_"), each.suffix.lower()
        yield from (f'PRI{letter}{name} "{length}{letter}"' for letter in "diouxX")


def _c(value: object) -> str:
    return f"({value})" if str(value).startswith("-") else str(value)
