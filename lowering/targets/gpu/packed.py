"""Arithmetic on `bfloat16`, and on pairs of 16-bit floats. The library passes them as integers."""

from __future__ import annotations

from ..binding import Intrinsic

_OLDEST_WITH_BFLOAT16 = 80
# LLVM's type, and the suffix of its intrinsics.
_TYPES = {
    "f16x2": ("<2 x half>", "v2f16"),
    "bf16x2": ("<2 x bfloat>", "v2bf16"),
    "bf16": ("bfloat", "bf16"),
}
_OPERATORS = {"add": "fadd", "subtract": "fsub", "multiply": "fmul", "negate": "fneg"}
_FUNCTIONS = {"fma": "fma", "fmin": "minnum", "fmax": "maxnum", "fabs": "fabs"}


def body(intrinsic: Intrinsic, arch_number: int) -> str:
    bits = intrinsic.signature.result
    operation, name, *flags = intrinsic.details
    if operation == "has":
        oldest = _OLDEST_WITH_BFLOAT16 if name == "bfloat16" else 0
        return f"%result = icmp uge i32 {arch_number}, {oldest}"
    type_, suffix = _TYPES[name]
    if "bfloat" in type_ and arch_number < _OLDEST_WITH_BFLOAT16:  # it is never reached
        return f"%result = add {bits} 0, 0"
    if operation == "round" and name == "bf16":
        lines = ["%value = fptrunc float %a to bfloat"]
    elif operation == "round":
        lines = [
            "%low = insertelement <2 x float> poison, float %a, i32 0",
            "%both = insertelement <2 x float> %low, float %b, i32 1",
            f"%value = fptrunc <2 x float> %both to {type_}",
        ]
    else:
        lines = [f"%x{n} = bitcast {each} to {type_}" for n, each in enumerate(intrinsic.operands)]
        values = [f"%x{n}" for n in range(len(lines))]
        if operation in _OPERATORS:
            opcode = " ".join([_OPERATORS[operation], *flags])
            lines.append(f"%value = {opcode} {type_} {', '.join(values)}")
        else:
            operands = ", ".join(f"{type_} {each}" for each in values)
            lines.append(
                f"%value = call {type_} @llvm.{_FUNCTIONS[operation]}.{suffix}({operands})"
            )
    return "\n".join([*lines, f"%result = bitcast {type_} %value to {bits}"])
