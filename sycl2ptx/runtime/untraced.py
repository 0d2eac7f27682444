"""Keeps `torch.compile` out of our code, which hands addresses to C and cannot be traced.

A launch inside a compiled function is then a break in its graph.
"""

from __future__ import annotations

from collections.abc import Callable
from functools import wraps
from sys import modules
from typing import ParamSpec, TypeVar

_Parameters = ParamSpec("_Parameters")
_Result = TypeVar("_Result")

TRACER = "torch._dynamo"


def untraced(function: Callable[_Parameters, _Result]) -> Callable[_Parameters, _Result]:
    """Hides a function from `torch.compile`, even if PyTorch is imported only later."""
    disabled: dict[object, Callable[_Parameters, _Result]] = {}

    @wraps(function)
    def call(*arguments: _Parameters.args, **keywords: _Parameters.kwargs) -> _Result:
        if TRACER not in modules:
            return function(*arguments, **keywords)
        if (torch := modules["torch"]) not in disabled:
            disabled[torch] = torch.compiler.disable(function)
        return disabled[torch](*arguments, **keywords)

    return call
