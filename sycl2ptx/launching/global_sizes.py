"""Global sizes that follow from the local size, so that a caller need not repeat that.

They hold their sizes unread, since `torch.compile` may pass symbols.
"""

from __future__ import annotations

from dataclasses import dataclass

from ..core.alignment import round_up
from ..core.description import Sizes
from .sizes import SizesLike


@dataclass(frozen=True)
class Groups:
    """A global size given as the number of work-groups in each dimension."""

    sizes: SizesLike

    @staticmethod
    def work_items(sizes: Sizes, local_size: Sizes) -> Sizes:
        return tuple(count * side for count, side in zip(sizes, local_size, strict=True))


@dataclass(frozen=True)
class RoundedUp:
    """A global size of at least this many work-items in each dimension, in whole work-groups."""

    sizes: SizesLike

    @staticmethod
    def work_items(sizes: Sizes, local_size: Sizes) -> Sizes:
        return tuple(round_up(size, side) for size, side in zip(sizes, local_size, strict=True))


GlobalSize = SizesLike | Groups | RoundedUp
