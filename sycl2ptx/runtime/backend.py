"""The interface that the CPU and CUDA backends implement for `Queue`."""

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
    """Launches one kernel with one set of sizes. For an empty range it only resets reductions."""

    def bind(self, frame: Frame) -> Callable[[], None]:
        """Returns a function that starts the kernel with these arguments."""

    def shortcut(self, args: Arguments, frame: Frame) -> Shortcut | None:
        """Returns a fast path for arguments like these, which were just launched, or None."""


class Backend(Protocol):
    name: str
    stream: int | None  # None on the CPU

    def current(self) -> AbstractContextManager[None]:
        """Makes the device current, as the producers of arrays need while those are read."""

    def target(self, kernel: Kernel) -> tuple[Resources, Gpu]:
        """Returns what a launch of this kernel is checked against."""

    def launcher(self, kernel: Kernel, launch: Launch) -> Launcher:
        """Prepares a launch that passed the check. The result does not keep `kernel` alive."""

    def wait(self) -> None: ...
