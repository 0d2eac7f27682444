"""The helpers that LLVM calls for `half` and 128-bit integers where the host has no instruction.

A C compiler would link them statically, so the Python process cannot be relied on to have them.
"""

from __future__ import annotations

_HALF_TO_FLOAT = """
define float @__extendhfsf2(half %value) {
  %narrow = bitcast half %value to i16
  %bits = zext i16 %narrow to i32
  %magnitude = and i32 %bits, 32767
  %placed = shl i32 %magnitude, 13
  %unscaled = bitcast i32 %placed to float
  %finite = fmul float %unscaled, 0x46F0000000000000 ; 2^112, the difference of the biases
  %finite_bits = bitcast float %finite to i32
  %special_bits = or i32 %placed, u0x7F800000
  %is_finite = icmp ult i32 %magnitude, u0x7C00
  %unsigned = select i1 %is_finite, i32 %finite_bits, i32 %special_bits
  %sign = and i32 %bits, u0x8000
  %placed_sign = shl i32 %sign, 16
  %signed = or i32 %unsigned, %placed_sign
  %result = bitcast i32 %signed to float
  ret float %result
}
"""
_TO_HALF = """
define half @NAME(TYPE %value) {
  %wide = WIDEN TYPE %value to double
  %bits = bitcast double %wide to i64
  %magnitude = and i64 %bits, u0x7FFFFFFFFFFFFFFF
  %absolute = bitcast i64 %magnitude to double
  %in_last_place = fadd double %absolute, 268435456.0 ; 2^28, whose last place is 2^-24
  %subnormal = bitcast double %in_last_place to i64
  %truncated = lshr i64 %magnitude, 42
  %is_odd = and i64 %truncated, 1
  %almost_half = add i64 %is_odd, u0x1FFFFFFFFFF
  %carried = add i64 %magnitude, %almost_half
  %rounded = lshr i64 %carried, 42
  %rebiased = sub i64 %rounded, u0xFC000
  %normal = call i64 @llvm.umin.i64(i64 %rebiased, i64 u0x7C00)
  %is_subnormal = fcmp olt double %absolute, 0x3F10000000000000 ; 2^-14
  %number = select i1 %is_subnormal, i64 %subnormal, i64 %normal
  %is_nan = fcmp uno double %wide, 0.0
  %unsigned = select i1 %is_nan, i64 u0x7E00, i64 %number
  %top = lshr i64 %bits, 48
  %sign = and i64 %top, u0x8000
  %signed = or i64 %unsigned, %sign
  %narrow = trunc i64 %signed to i16
  %result = bitcast i16 %narrow to half
  ret half %result
}
"""

# LLVM calls a helper for 128 bits, but expands anything wider in place. So these must not be
# optimised, which would narrow them again.
_DIVIDE = """
define i128 @NAME(i128 %a, i128 %b) {
  %wide_a = EXTEND i128 %a to i256
  %wide_b = EXTEND i128 %b to i256
  %wide = OPERATION i256 %wide_a, %wide_b
  %result = trunc i256 %wide to i128
  ret i128 %result
}
"""
_FROM_INTEGER = """
define TYPE @NAME(i128 %a) {
  %wide = EXTEND i128 %a to i256
  %result = sitofp i256 %wide to TYPE
  ret TYPE %result
}
"""
_TO_INTEGER = """
define i128 @NAME(TYPE %a) {
  %wide = fptosi TYPE %a to i256
  %result = trunc i256 %wide to i128
  ret i128 %result
}
"""
# All that a half can hold fits 32 bits, and a float's rounding changes none of it.
_HALF_FROM_INTEGER = """
define half @NAME(i128 %a) {
  %wide = EXTEND i128 %a to i256
  %single = sitofp i256 %wide to float
  %result = fptrunc float %single to half
  ret half %result
}
"""
_HALF_TO_INTEGER = """
define i128 @NAME(half %a) {
  %narrow = fptosi half %a to i32
  %result = sext i32 %narrow to i128
  ret i128 %result
}
"""


def helpers() -> dict[str, str]:
    """Each helper's definition, by name."""
    table = {"__extendhfsf2": _HALF_TO_FLOAT}

    def add(name: str, template: str, **blanks: str) -> None:
        for blank, text in {"NAME": name, **blanks}.items():
            template = template.replace(blank, text)
        table[name] = template

    add("__truncsfhf2", _TO_HALF, TYPE="float", WIDEN="fpext")
    add("__truncdfhf2", _TO_HALF, TYPE="double", WIDEN="bitcast")
    add("__divti3", _DIVIDE, OPERATION="sdiv", EXTEND="sext")
    add("__modti3", _DIVIDE, OPERATION="srem", EXTEND="sext")
    add("__udivti3", _DIVIDE, OPERATION="udiv", EXTEND="zext")
    add("__umodti3", _DIVIDE, OPERATION="urem", EXTEND="zext")
    for mode, type, from_integer, to_integer in (
        ("hf", "half", _HALF_FROM_INTEGER, _HALF_TO_INTEGER),
        ("sf", "float", _FROM_INTEGER, _TO_INTEGER),
        ("df", "double", _FROM_INTEGER, _TO_INTEGER),
    ):
        add(f"__floatti{mode}", from_integer, TYPE=type, EXTEND="sext")
        add(f"__floatunti{mode}", from_integer, TYPE=type, EXTEND="zext")
        add(f"__fix{mode}ti", to_integer, TYPE=type)
        add(f"__fixuns{mode}ti", to_integer, TYPE=type)
    return table
