"""Finds the user's frame, which a warning should point at."""

from __future__ import annotations

import inspect

# PyTorch's frames are among ours where it is kept from tracing a launch.
_PASSED_OVER = ("sycl2ptx.", "torch._dynamo.")


def depth_of_caller() -> int:
    """Returns the `stacklevel` of the first frame outside sycl2ptx."""
    frame, depth = inspect.currentframe(), 0
    while frame and frame.f_globals.get("__name__", "").startswith(_PASSED_OVER):
        frame, depth = frame.f_back, depth + 1
    return depth
