"""The decorator `sycl_op`."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import Any

from ..errors import OptionError
from .backward import Backward
from .registration import Function, register


def sycl_op(
    name: str, *, backward: Function | None = None, mutates: str | Iterable[str] = ()
) -> Callable[[Function], Any]:
    """Makes an operator, named like "library::softmax", of a function that calls `launch`.

    The function has type annotations, allocates its results, and never reads a tensor's values.
    `mutates` names the parameters that it writes to.

    `backward` takes a gradient for each result and then, by their names, any of the function's
    parameters and `output`. It returns a gradient or None for each tensor parameter.
    """
    if not isinstance(name, str) or name.count("::") != 1:
        raise OptionError(f"an operator has a name like 'library::softmax', not {name!r}")
    mutated = (mutates,) if isinstance(mutates, str) else tuple(mutates)
    if backward and mutated:
        raise OptionError(f"'{name}' writes in place, so it cannot have a backward function")

    def decorate(function: Function) -> Any:
        formula = backward and Backward(name, function, backward)  # refuses before any registration
        operator = register(name, function, mutated)
        if formula:
            formula.attach_to(operator)
        return operator

    return decorate
