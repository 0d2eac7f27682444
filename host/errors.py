"""What goes wrong on the host's side."""

from __future__ import annotations


class HostError(Exception):
    """Its message is one line for the user."""


class ToolFailed(Exception):
    """The host compiler or the linker has printed its own messages."""

    def __init__(self, status: int) -> None:
        super().__init__(status)
        self.status = status
