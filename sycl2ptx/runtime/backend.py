"""What `Queue` needs of the CPU and of a GPU."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Protocol

if TYPE_CHECKING:
    from ..program import Kernel
    from .arguments.frame import Frame
    from .launch.gpus import Gpu
    from .launch.request import Launch
    from .launch.resources import Resources

# Does all that can be done ahead for one frame; each call of the result starts the kernel.
Launcher = Callable[["Frame"], Callable[[], None]]


class Backend(Protocol):
    name: str
    stream: int | None  # None on the CPU

    def target(self, kernel: Kernel) -> tuple[Resources, Gpu]:
        """What a launch of this kernel is checked against."""

    def launcher(self, kernel: Kernel, launch: Launch) -> Launcher:
        """For a launch that passed the check. An empty one makes only its frame's resets."""

    def wait(self) -> None: ...
