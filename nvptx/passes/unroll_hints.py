"""Takes `#pragma unroll` out of sight of LLVM's default pipeline.

That pipeline prints to stderr of each hint that it could not follow.
"""

from __future__ import annotations

from ...core import ir

_REQUESTS = ("full", "enable", "count")


def without_unroll_hints(text: str) -> str:
    if "llvm.loop.unroll." not in text:
        return text
    module = ir.read_module(text)
    for name, node in module.metadata.items():
        for request in _REQUESTS:
            node = node.replace(f'!"llvm.loop.unroll.{request}"', f'!"ignored.unroll.{request}"')
        module.metadata[name] = node
    return ir.print_module(module)
