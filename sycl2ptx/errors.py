"""The errors that the public API raises."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable

    from .core.diagnostics import Diagnostic


class Error(Exception):
    """The base of all our errors."""


class CompileError(Error):
    """The source cannot be compiled. `diagnostics` says why, warnings and notes included."""

    def __init__(self, diagnostics: Iterable[Diagnostic]) -> None:
        self.diagnostics = tuple(diagnostics)
        super().__init__(self.diagnostics)

    def __str__(self) -> str:
        return "\n".join(map(str, self.diagnostics))


class InternalError(Error):
    """A fault of the compiler, not of its input. The message says how to reproduce it."""


class LaunchError(Error):
    """A launch was refused, or failed on its device."""


class OptionError(Error, ValueError):
    """An option has a value that we do not know, such as an architecture below sm_75."""


class ToolError(Error):
    """libdevice or ptxas is missing, or ptxas failed."""
