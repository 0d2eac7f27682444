"""What `Queue` needs of the CPU and of a GPU."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import AbstractContextManager
from typing import TYPE_CHECKING, Any, Protocol

if TYPE_CHECKING:
    from ..kernel import Kernel
    from ..launching.gpus import Gpu
    from ..launching.request import Launch
    from ..launching.resources import Resources
    from .arguments.binder import Arguments
    from .arguments.frame import Frame

# Launches if the arguments are like those that it was made from, and says whether it did.
Shortcut = Callable[[Any], bool]


class Launcher(Protocol):
    """For one kernel and one set of sizes. An empty range makes only its frame's resets."""

    def bind(self, frame: Frame) -> Callable[[], None]:
        """Does all that can be done ahead; each call of the result starts the kernel."""

    def shortcut(self, args: Arguments, frame: Frame) -> Shortcut | None:
        """From arguments that were just launched, and their frame."""


class Backend(Protocol):
    name: str
    stream: int | None  # None on the CPU

    def current(self) -> AbstractContextManager[None]:
        """Arrays are read within this: their producers take `stream` for the current device's."""

    def target(self, kernel: Kernel) -> tuple[Resources, Gpu]:
        """What a launch of this kernel is checked against."""

    def launcher(self, kernel: Kernel, launch: Launch) -> Launcher:
        """For a launch that passed the check. The result does not keep `kernel` alive."""

    def wait(self) -> None: ...
