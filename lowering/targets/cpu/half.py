"""The helpers that LLVM calls to convert a `half` where the host has no instruction.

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
define half @{name}({type} %value) {{
  %wide = {widen} {type} %value to double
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
}}
"""

HELPERS = {
    "__extendhfsf2": _HALF_TO_FLOAT,
    "__truncsfhf2": _TO_HALF.format(name="__truncsfhf2", type="float", widen="fpext"),
    "__truncdfhf2": _TO_HALF.format(name="__truncdfhf2", type="double", widen="bitcast"),
}
