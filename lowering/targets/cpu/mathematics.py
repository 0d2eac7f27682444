"""libdevice's functions on the host: libm's where it has them, else formulas over its doubles."""

from __future__ import annotations

from ....core import ir
from ..binding import Intrinsic, declared, signatures_called

_PI = "0x400921FB54442D18"

# From %x to %y in double, so that a float's result is all but correctly rounded. An angle is
# reduced exactly before it is multiplied by an inexact pi.
_FORMULAS = {
    "exp10": "%y = call double @pow(double 10.0, double %x)",
    "sinpi": f"""
        %from_integer = call double @remainder(double %x, double 1.0)
        %from_even = call double @remainder(double %x, double 2.0)
        %angle = fmul double %from_integer, {_PI}
        %sine = call double @sin(double %angle)
        %is_integer = fcmp oeq double %from_integer, 0.0
        %sign = select i1 %is_integer, double %x, double %from_even
        %y = call double @llvm.copysign.f64(double %sine, double %sign)
    """,
    "cospi": f"""
        %from_even = call double @remainder(double %x, double 2.0)
        %distance = call double @llvm.fabs.f64(double %from_even)
        %complement = fsub double 0.5, %distance
        %angle = fmul double %complement, {_PI}
        %y = call double @sin(double %angle)
    """,
}


def body(intrinsic: Intrinsic) -> str:
    """Of a `math` intrinsic, or of a `native` one, which is as precise here."""
    name, precision = intrinsic.details
    type = intrinsic.signature.result
    is_single = precision == "f32"
    if name == "sincos":  # which not every libm has; its pointers are the library's own
        type = intrinsic.signature.parameters[0]
        return f"""
            %sine = call {type} @sin{"f" * is_single}({type} %a)
            %cosine = call {type} @cos{"f" * is_single}({type} %a)
            store {type} %sine, ptr %b
            store {type} %cosine, ptr %c
        """
    if name == "divide":
        return f"%result = fdiv {type} %a, %b"
    if name == "sqrt":
        return f"%result = call {type} @llvm.sqrt.{precision}({type} %a)"
    if name == "rsqrt":  # within the 2 ulp that SYCL allows, as a GPU's is
        return f"""
            %root = call {type} @llvm.sqrt.{precision}({type} %a)
            %result = fdiv {type} 1.0, %root
        """
    if name in _FORMULAS:
        widen, narrow = ("fpext", "fptrunc") if is_single else ("bitcast", "bitcast")
        return f"""
            %x = {widen} {type} %a to double
            {_FORMULAS[name]}
            %result = {narrow} double %y to {type}
        """
    operands = intrinsic.operands
    return f"%result = call {type} @{name}{'f' * is_single}({', '.join(operands)})"


def libm_declarations(bindings: str) -> list[str]:
    """libm's are the only functions that bindings call whose names have no dot."""
    calls = map(signatures_called, ir.read_module(bindings).definitions)
    return declared({name: each[name] for each in calls for name in each if "." not in name})
