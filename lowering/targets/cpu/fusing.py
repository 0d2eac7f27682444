"""Fuses multiplications into additions for a host that has no instruction for it.

LLVM would round twice there, and a kernel's results would depend on the machine that it is tested
on. The C library's `fma` is slow, but exact.
"""

from __future__ import annotations

import re
from collections import Counter

_TYPE = r"(?:float|double|<\d+ x (?:float|double)>)"
_VALUE = r"(?:<[^>]*>|splat \([^)]*\)|[^\s,]+)"
_OPERATION = rf"(%\S+) = {{}} (?:\w+ )*?(?:contract|fast) (?:afn )?({_TYPE}) ({_VALUE}), ({_VALUE})"
_PRODUCT = re.compile(_OPERATION.format("fmul"))
_SUM = re.compile(_OPERATION.format("(fadd|fsub)"))


def fused(module: str) -> str:
    """`module` is optimised already, as it is when a host with the instruction chooses."""
    module = re.sub(r"(?m)^declare .*@llvm\.fmuladd\..*", "", module)
    module = module.replace("@llvm.fmuladd.", "@llvm.fma.")
    return re.sub(r"(?ms)^define .*?^\}", lambda function: _in_function(function[0]), module)


def _in_function(text: str) -> str:
    mentions = Counter(re.findall(r"%[-\w.$]+", text))
    # A product that is needed elsewhere too stays as it is.
    products = {name: (a, b) for name, _, a, b in _PRODUCT.findall(text) if mentions[name] == 2}

    def fuse(addition: re.Match[str]) -> str:
        result, opcode, type, left, right = addition.groups()
        if left not in products and right not in products:
            return addition[0]
        operands = [*products[left], right] if left in products else [*products[right], left]
        negation = ""
        if opcode == "fsub":
            place, negated = 2 if left in products else 0, f"%.negated.{result[1:]}"
            negation, operands[place] = f"{negated} = fneg {type} {operands[place]}\n", negated
        typed = ", ".join(f"{type} {each}" for each in operands)
        return f"{negation}{result} = call {type} @llvm.fma({typed})"

    return _SUM.sub(fuse, text)
