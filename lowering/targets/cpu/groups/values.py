"""Where a value lives that one stretch makes and another uses.

One that is the same for all work-items is computed once, outside the loops. An index or an address
is computed again, so that LLVM sees how it steps. Any other is kept in an array.
"""

from __future__ import annotations

from collections.abc import Mapping

from .....core import ir
from .flow import phis_of
from .stretches import Passage, Stretch
from .uniformity import ID, Varies, is_pure, reads_parameter

_MOST_STEPS = 24  # to compute a value again
_CHEAP = frozenset(
    "add sub mul shl lshr ashr and or xor icmp trunc zext sext select getelementptr".split()
)
_DIVISIONS = ("udiv", "sdiv", "urem", "srem")


class Values:
    def __init__(self, passages: Mapping[str, Passage], varies: Mapping[str, Varies]) -> None:
        self.definitions: dict[str, ir.Instruction] = {}
        self.makers: dict[str, Stretch] = {}  # but for shared values, and the phis of a passage
        self.shared: set[str] = set()
        self._steps: dict[str, int] = {}
        for passage in passages.values():
            for phi in phis_of(passage.stretches[0].blocks[0]):
                self.definitions[name := phi.result or ""] = phi
                if not varies[name]:
                    self.shared.add(name)
            for stretch in passage.stretches:
                for block in stretch.blocks:
                    may_share = not passage.parted_at and block in stretch.passed_by_all
                    for each in block.instructions:
                        if each.result and each.result not in self.definitions:
                            self._place(each.result, each, stretch, may_share)

    def is_common(self, name: str) -> bool:
        """It can be used anywhere as it is."""
        return name in self.shared or name not in self.definitions

    def is_repeatable(self, name: str) -> bool:
        return name in self._steps

    def _place(self, name: str, made: ir.Instruction, stretch: Stretch, may_share: bool) -> None:
        self.definitions[name] = made
        is_fixed = reads_parameter(made, self.definitions, at_fixed_place=True)
        is_movable = is_fixed or (is_pure(made) and not may_trap(made))
        own = [each for each in made.uses() if not self.is_common(each)] if is_movable else []
        if is_movable and may_share and not own:
            self.shared.add(name)
            return
        self.makers[name] = stretch
        if made.opcode == "alloca" or made.calls(ID):
            self._steps[name] = 0
        elif is_fixed or (is_movable and made.opcode in (*_CHEAP, *_DIVISIONS)):
            steps = 1 + sum(self._steps.get(each, _MOST_STEPS) for each in own)
            if steps <= _MOST_STEPS:
                self._steps[name] = steps


def may_trap(instruction: ir.Instruction) -> bool:
    if instruction.opcode not in _DIVISIONS:
        return False
    divisor = instruction.operands[1].value
    return not divisor.isdigit() or divisor == "0"
