"""Bounds from outside the source: options, a bounds file, and the launches in the file.

`values` checks what a user gave and `file` reads a bounds file; `policy` sets one outside bound
against the author's; `checks` holds the result against the hardware; `resolution` joins them for
source input, and `existing_ir` for LLVM IR.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

__all__ = ["merge", "resolve"]

if TYPE_CHECKING:
    from .policy import merge
    from .resolution import resolve
else:

    def __getattr__(name: str) -> object:
        # Lazily, because reading the command line needs only `values`.
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        from . import policy, resolution

        return policy.merge if name == "merge" else resolution.resolve
