"""Registers a function that launches kernels with `torch.library`."""

from __future__ import annotations

import inspect
from collections.abc import Callable, Collection, Iterator
from functools import wraps
from typing import Any

import torch

from ..errors import LaunchError
from ..runtime.autograd import protected
from .launching import skips_launches

Function = Callable[..., Any]


def register(name: str, function: Function, mutates: Collection[str]) -> Any:
    """The function is its own fake implementation: without its launches, it only allocates."""
    names = list(inspect.signature(function).parameters)

    @wraps(function)
    def run(*arguments: Any, **keywords: Any) -> Any:
        given = dict(zip(names, arguments, strict=False), **keywords)
        storages = [(key, each) for key, value in given.items() for each in storages_in(value)]
        mutable = {id(storage) for key, storage in storages if key in mutates}
        token = protected.set([pair for pair in storages if id(pair[1]) not in mutable])
        try:
            return function(*arguments, **keywords)
        finally:
            protected.reset(token)

    def trace(*arguments: Any, **keywords: Any) -> Any:
        token = skips_launches.set(True)
        try:
            return function(*arguments, **keywords)
        finally:
            skips_launches.reset(token)

    schema = torch.library.infer_schema(function, mutates_args=mutates)
    operator = torch.library.custom_op(name, run, mutates_args=mutates, schema=schema)
    operator.register_fake(trace)
    if mutates:
        _refuse_gradients(name, operator)
    return operator


def storages_in(value: Any) -> Iterator[Any]:
    for each in value if isinstance(value, list | tuple) else (value,):
        if isinstance(each, torch.Tensor):
            yield each.untyped_storage()


def _refuse_gradients(name: str, operator: Any) -> None:
    """PyTorch would let the operator change a tensor, and keep that tensor's old history."""
    overload = operator._opoverload

    def checked(keys: Any, *arguments: Any, **keywords: Any) -> Any:
        if torch.is_grad_enabled() and torch._C._any_requires_grad(*arguments):
            raise LaunchError(
                f"autograd cannot follow '{name}', which writes in place, and an argument requires "
                "a gradient; call it under torch.no_grad()"
            )
        with torch._C._AutoDispatchBelowAutograd():
            after = keys & torch._C._after_autograd_keyset
            return overload.redispatch(after, *arguments, **keywords)

    # These take precedence over the general key. They go when the operator is defined anew.
    for key in ("AutogradCPU", "AutogradCUDA"):
        operator._lib.impl(overload, checked, key, with_keyset=True)
