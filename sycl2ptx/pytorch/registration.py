"""Registers a function that launches kernels with `torch.library`."""

from __future__ import annotations

import inspect
from collections.abc import Callable, Collection, Iterator
from functools import wraps
from typing import Any

import torch
from torch._library.autograd import make_autograd_impl
from torch.autograd import forward_ad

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
        storages = [
            (key, each.untyped_storage()) for key in given for each in tensors_in(given[key])
        ]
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
    _refuse_wrong_gradients(name, operator, is_in_place=bool(mutates))
    return operator


def tensors_in(value: Any) -> Iterator[Any]:
    for each in value if isinstance(value, list | tuple) else (value,):
        if isinstance(each, torch.Tensor):
            yield each


def _refuse_wrong_gradients(name: str, operator: Any, is_in_place: bool) -> None:
    """PyTorch would give a tangent of zero, and let a changed tensor keep its old history."""
    overload = operator._opoverload
    differentiate = make_autograd_impl(overload, operator)

    def checked(keys: Any, *arguments: Any, **keywords: Any) -> Any:
        if is_in_place and torch.is_grad_enabled() and torch._C._any_requires_grad(*arguments):
            raise LaunchError(
                f"autograd cannot follow '{name}', which writes in place, and an argument requires "
                "a gradient; call it under torch.no_grad()"
            )
        for tensor in (each for argument in arguments for each in tensors_in(argument)):
            if forward_ad.unpack_dual(tensor).tangent is not None:
                raise LaunchError(f"'{name}' has no forward-mode derivative")
        return differentiate(keys, *arguments, **keywords)

    # These take precedence over the general key. They go when the operator is defined anew.
    for key in ("AutogradCPU", "AutogradCUDA"):
        operator._lib.impl(overload, checked, key, with_keyset=True)
