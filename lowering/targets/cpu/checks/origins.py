"""The arrays and variables that a kernel's pointers can come from."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum

from ..intrinsics import LocalLayout

BOUNDS_BYTES = 16  # how many bytes of an argument may be read, and how many written


class Kind(Enum):
    ARRAY = "array"
    LOCAL_ACCESSOR = "local accessor"
    SCRATCH = "scratch memory"
    LOCAL_BLOCK = "local block"
    CONSTANT = "constant"
    VARIABLE = "variable"


@dataclass
class Origin:
    kind: Kind
    number: int  # from 1, for a fault to name it by
    # Where an argument lies among the others, a block in local memory, or a variable in private
    # memory. None for a variable on the stack.
    place: int | None = None
    size: int = 0  # unless only the launch knows it
    name: str = ""
    is_written: bool = False
    is_handed_on: bool = False  # a pointer to it goes where we cannot follow


class Origins:
    """Those of one kernel. The constants come first."""

    def __init__(
        self, constants: Sequence[tuple[str, int]], local: LocalLayout, argument_bytes: int
    ) -> None:
        self.all: list[Origin] = []
        self.argument_bytes = argument_bytes + -argument_bytes % BOUNDS_BYTES
        self.private_bytes, self.private_alignment = 0, 1
        # Whether some pointer is known only by its address, and so is looked up among all regions.
        self.are_searched = False
        self.are_arrays_given = True  # else a pointer argument is looked up like any other
        self.constants = [self.new(Kind.CONSTANT, None, size, name) for name, size in constants]
        self.blocks = {
            name: self.new(Kind.LOCAL_BLOCK, offset, size)
            for name, (offset, size) in local.blocks.items()
        }
        self.scratch = self.new(Kind.SCRATCH, local.dynamic_offset)
        self._given: dict[tuple[Kind, int], Origin] = {}
        # Where the launch is to put the size of each argument that we use, after the arguments.
        self.bounds_at: dict[tuple[Kind, int | None], int] = {}

    def new(self, kind: Kind, place: int | None, size: int = 0, name: str = "") -> Origin:
        self.all.append(Origin(kind, len(self.all) + 1, place, size, name))
        return self.all[-1]

    def given(self, kind: Kind, place: int) -> Origin:
        """An argument, whose size the launch gives."""
        if (kind, place) not in self._given:
            self._given[kind, place] = self.new(kind, place)
            self.bounds_at[kind, place] = self.argument_bytes
            self.argument_bytes += BOUNDS_BYTES
        return self._given[kind, place]

    def writes_argument(self, place: int) -> bool:
        origin = self._given.get((Kind.ARRAY, place))
        return origin is not None and origin.is_written

    def move_to_private_memory(self, variable: Origin, alignment: int) -> None:
        """Kernels do not recurse, so one place for each work-item is enough."""
        start = self.private_bytes + 64  # a gap, so that a near miss does not land in a neighbour
        variable.place = start + -start % alignment
        self.private_bytes = variable.place + variable.size
        self.private_alignment = max(self.private_alignment, alignment)
