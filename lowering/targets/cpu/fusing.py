"""Fuses multiplications into additions for a host that has no instruction for it.

LLVM would round twice there, and a kernel's results would depend on the machine that it is tested
on. The C library's `fma` is slow, but exact.
"""

from __future__ import annotations

from collections import Counter

from ....core import ir


def may_need_fusing(text: str) -> bool:
    return "fmul" in text  # as `llvm.fmuladd` is


def fused(text: str) -> str:
    """The module is optimised already, as it is when a host with the instruction chooses."""
    module = ir.read_module(text)
    module.functions = [x for x in module.functions if not x.name.startswith("llvm.fmuladd.")]
    for function in module.definitions:
        if function.may_mention("fmul"):
            fuse(function)
    return ir.print_module(module)


def fuse(function: ir.Function, within_blocks: bool = False) -> None:
    """`within_blocks` is for code that LLVM is yet to optimise, and may still reassociate."""
    products = {each.result: each for each in function.find("fmul") if _may_fuse(each)}
    instructions = function.instructions() if products else ()
    uses = Counter(name for each in instructions for name in each.uses())
    # A product that is needed elsewhere too stays as it is.
    factors = {name: each.operands for name, each in products.items() if name and uses[name] == 1}

    at_hand = {} if within_blocks else factors

    def replace(instruction: ir.Instruction) -> list[ir.Instruction]:
        if within_blocks and instruction.opcode == "br":
            at_hand.clear()
        elif within_blocks and instruction.result in factors:
            at_hand[instruction.result] = factors[instruction.result]
        if instruction.calls("llvm.fmuladd.") and not within_blocks:
            return [instruction.changed(callee="@llvm.fma")]
        if instruction.opcode not in ("fadd", "fsub") or not _may_fuse(instruction):
            return [instruction]
        if within_blocks and {"reassoc", "fast"}.intersection(instruction.flags):
            return [instruction]
        left, right = instruction.operands
        if left.value in at_hand:
            return _multiply_add(instruction, [*factors[left.value], right], subtracted=2)
        if right.value in at_hand:
            return _multiply_add(instruction, [*factors[right.value], left], subtracted=0)
        return [instruction]

    function.rewrite(replace)


def _may_fuse(operation: ir.Instruction) -> bool:
    is_allowed = "contract" in operation.flags or "fast" in operation.flags
    return is_allowed and operation.operands[0].type.rstrip(">").endswith(("float", "double"))


def _multiply_add(
    addition: ir.Instruction, operands: list[ir.Operand], subtracted: int
) -> list[ir.Instruction]:
    """`subtracted` is the operand that changes its sign if the addition is an `fsub`."""
    assert addition.result
    type, negation = operands[0].type, []
    if addition.opcode == "fsub":
        negated = f"%.negated.{addition.result[1:]}"
        negation.append(ir.Instruction("fneg", negated, operands=(operands[subtracted],)))
        operands[subtracted] = ir.Operand(type, negated)
    return [*negation, ir.call(addition.result, type, "llvm.fma", *operands)]
