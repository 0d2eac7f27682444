"""Which work-items are sure to agree on a value. Nothing read from mutable memory is trusted."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Mapping
from enum import IntEnum

from .....core import ir
from ..state import SUB_GROUP_SIZE
from .flow import Flow, phis_of

ID, WAIT = "cpu.id.", "cpu.meet."
_PARAMETERS = ("%group", "%launch", "%arguments")
_PURE = frozenset(
    """add sub mul udiv sdiv urem srem shl lshr ashr and or xor fadd fsub fmul fdiv frem icmp fcmp
    trunc zext sext fptrunc fpext fptoui fptosi uitofp sitofp ptrtoint inttoptr bitcast fneg freeze
    select extractelement insertelement shufflevector extractvalue insertvalue getelementptr
    """.split()
)


class Varies(IntEnum):
    NEVER = 0  # within a work-group
    BY_SUB_GROUP = 1
    BY_ITEM = 2


def is_pure(instruction: ir.Instruction) -> bool:
    """Its result follows from its operands, and it has no effect."""
    if instruction.opcode != "call":
        return instruction.opcode in _PURE
    is_arithmetic = instruction.calls("llvm.") and instruction.type not in ("void", "ptr")
    return is_arithmetic and not any(each.is_pointer for each in instruction.operands)


def reads_parameter(
    load: ir.Instruction, definitions: Mapping[str, ir.Instruction], at_fixed_place: bool = False
) -> bool:
    if load.opcode != "load" or load.flags:
        return False
    pointer = load.operands[0].value
    while (step := definitions.get(pointer)) and step.opcode == "getelementptr":
        if at_fixed_place and not all(each.is_literal for each in step.operands[1:]):
            return False
        pointer = step.operands[0].value
    return pointer in _PARAMETERS


def variations(flow: Flow, dimensions: int) -> defaultdict[str, Varies]:
    """Of each register."""
    definitions = flow.definitions
    followers: dict[str, list[str]] = defaultdict(list)  # those that vary at least as much
    pending = []
    for name, each in definitions.items():
        if each.calls(WAIT + "ballot") or _names_sub_group(each, definitions, dimensions):
            pending.append((name, Varies.BY_SUB_GROUP))
        elif each.opcode == "phi" or is_pure(each) or reads_parameter(each, definitions):
            for used in each.uses():
                followers[used].append(name)
        else:
            pending.append((name, Varies.BY_ITEM))
    # Those who part at a branch may come by different edges, or after different numbers of trips.
    phis = {label: [x.result or "" for x in phis_of(block)] for label, block in flow.blocks.items()}
    for branch, region in flow.regions.items():
        for label in (*region, flow.joins[branch]):
            followers[flow.condition(branch)] += phis[label]

    found: defaultdict[str, Varies] = defaultdict(lambda: Varies.NEVER)
    while pending:
        name, level = pending.pop()
        if found[name] < level:
            found[name] = level
            pending += [(each, level) for each in followers[name]]
    return found


def _names_sub_group(
    instruction: ir.Instruction, definitions: Mapping[str, ir.Instruction], dimensions: int
) -> bool:
    """As `id / 32` and `id < 32` do."""
    if instruction.opcode not in ("lshr", "icmp") or not instruction.operands[1].is_literal:
        return False
    source, number = (
        definitions.get(instruction.operands[0].value),
        int(instruction.operands[1].value),
    )
    if source and source.opcode == "zext":
        source = definitions.get(source.operands[0].value)
    if not (source and dimensions == 1 and source.calls(ID + "x")):
        return False
    if instruction.opcode == "lshr":
        return number >= SUB_GROUP_SIZE.bit_length() - 1
    first_of_rest = {"ult": number, "ugt": number + 1}.get(instruction.flags[-1])
    return first_of_rest is not None and first_of_rest % SUB_GROUP_SIZE == 0
