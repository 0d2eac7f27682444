"""Chooses a template's instance by the dtypes of a launch's arrays.

An array may reach the kernel by any road: as a parameter, through a functor, or from a cast. So
nothing is deduced from how the source spells its types. The arrays' types are tried as the
template's arguments, and the compiled kernel's parameters say whether they take the arrays.
"""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, nullcontext, suppress
from itertools import product
from typing import Any, NamedTuple

import numpy as np

from ..core.description import LaunchingTemplate
from ..errors import CompileError, LaunchError
from ..kernel import Kernel
from ..launching.spelling import TYPE_OF_DTYPE
from ..template import KernelTemplate
from .arguments.arrays import NO_STREAM, Strided, read_array
from .arguments.binder import NO_ARGUMENTS, Arguments, binder_of
from .arguments.dlpack import is_bfloat16
from .arguments.elements import has_pointer
from .arguments.frame import ArrayUse, Frame
from .prepared import Prepared
from .untraced import untraced

Current = Callable[[], AbstractContextManager[None]]  # as `Backend.current`

_REALS = [TYPE_OF_DTYPE[each] for each in ("float32", "float64", "float16", "bfloat16")]
_COMPLEX = [TYPE_OF_DTYPE[each] for each in ("complex64", "complex128")]


class _Fit(NamedTuple):
    kernel: Kernel
    problem: str | None  # why it does not take the arrays
    is_exact: bool = False  # no array stands for another type, as floats may for a `float4`


def instance_for(
    template: KernelTemplate, args: Arguments, current: Current = nullcontext
) -> Kernel:
    try:
        key = _dtypes_of(args)
        if (kernel := template._chosen.get(key)) is None:
            with current():
                kernel = template._chosen.setdefault(key, _choose(template, args))
    except LaunchError as error:
        message = f"cannot choose an instance of '{template.name}': {error}"
        raise LaunchError(message) from error.__cause__
    return kernel


class LaunchByType:
    """A prepared launch for each instance that the arguments choose."""

    def __init__(
        self, template: KernelTemplate, current: Current, prepare: Callable[[Kernel], Prepared]
    ) -> None:
        self._template, self._current, self._prepare = template, current, prepare
        self._prepared: dict[Kernel, Prepared] = {}

    @untraced
    def __call__(self, args: Arguments = NO_ARGUMENTS) -> None:
        self._prepared_for(args)(args)

    @untraced
    def bind(self, args: Arguments = NO_ARGUMENTS) -> Callable[[], None]:
        return self._prepared_for(args).bind(args)

    def _prepared_for(self, args: Arguments) -> Prepared:
        kernel = instance_for(self._template, args, self._current)
        if kernel not in self._prepared:
            self._prepared[kernel] = self._prepare(kernel)
        return self._prepared[kernel]


def _choose(template: KernelTemplate, args: Arguments) -> Kernel:
    """One that the source asks for comes first, since it may fix what the arrays leave open."""
    fits = [_fit(each, args) for each in template.instances]
    taking = [each for each in fits if each.problem is None]
    exact = [each for each in taking if each.is_exact]
    if len(exact) == 1:
        return exact[0].kernel
    failure: LaunchError | CompileError = _none_takes(fits)
    if template._recipe and template._recipe.template:
        try:
            return _instantiated(template, template._recipe.template, args)
        except (LaunchError, CompileError) as error:
            failure = error
    if len(taking) == 1:
        return taking[0].kernel
    if taking:
        names = " and ".join(each.kernel.name for each in exact or taking)
        raise LaunchError(f"{names} take these arrays; launch one of them by its name")
    raise failure


def _instantiated(template: KernelTemplate, written: LaunchingTemplate, args: Arguments) -> Kernel:
    assert template._recipe is not None
    present = {_type_of(_read_dtype(each)) for each in _arrays_in(args)}
    types = [each for each in TYPE_OF_DTYPE.values() if each in present]
    choices: dict[str, list[str | None]] = {}  # None is the default
    for name, is_type, default in written.parameters:
        if name and name not in template._recipe.arguments:
            choices[name] = [None] if default else []
            choices[name] += types if is_type else []
            if not choices[name]:
                raise _undecided(name)

    tried: list[tuple[dict[str, str], _Fit]] = []
    errors = []
    for values in product(*choices.values()):
        arguments = {name: value for name, value in zip(choices, values, strict=True) if value}
        try:
            tried.append((arguments, _fit(template.instance(**arguments), args)))
        except CompileError as error:
            errors.append(error)
            continue
        if tried[-1][1].is_exact:
            break
    if not tried:
        raise errors[0]
    arguments, best = max(tried, key=lambda each: (each[1].is_exact, each[1].problem is None))
    if best.problem:
        raise _none_takes([fit for _, fit in tried], errors)
    # If another type would do as well, as for an accumulator's, the arrays have not decided.
    for name, value in arguments.items():
        with suppress(CompileError):
            other = _fit(template.instance(**{**arguments, name: _another(value)}), args)
            if other.problem is None and other.is_exact >= best.is_exact:
                raise _undecided(name)
    return best.kernel


def _another(type_: str) -> str:
    """One of the same kind, for which the template is likely to compile too."""
    alike = next((kind for kind in (_REALS, _COMPLEX) if type_ in kind), ["int", "long"])
    return next(each for each in alike if each != type_)


def _fit(kernel: Kernel, args: Arguments) -> _Fit:
    binder = binder_of(kernel)
    frame = Frame(bytes(binder.size), 0, NO_STREAM)
    names = [each.name for each in kernel.parameters]
    scalars = {each.name for each in kernel.parameters if not has_pointer(each.layout)}
    try:
        if not isinstance(args, Mapping):
            args = dict(zip(names, binder.in_order(args), strict=True))
        binder.bind_some({name: args[name] for name in args if name not in scalars}, frame)
    except LaunchError as error:
        return _Fit(kernel, str(error))
    return _Fit(kernel, None, all(map(_is_exact, frame.arrays)))


def _is_exact(use: ArrayUse) -> bool:
    element, dtype = use.element, use.array.dtype
    if element.kind == "scalar":
        return bool(dtype == element.dtype)
    type_ = _type_of(dtype)
    return not type_ or element.kind == "opaque" or element.type.removeprefix("const ") == type_


def _type_of(dtype: np.dtype[Any]) -> str | None:
    return TYPE_OF_DTYPE.get("bfloat16" if is_bfloat16(dtype) else dtype.name)


def _read_dtype(array: Any) -> np.dtype[Any]:
    return (array if isinstance(array, np.ndarray) else read_array(Strided(array), NO_STREAM)).dtype


def _is_array(value: object) -> bool:
    return hasattr(value, "__dlpack__") or hasattr(value, "__cuda_array_interface__")


def _arrays_in(value: Any) -> Iterator[Any]:
    if isinstance(value, Strided):
        yield value.array
    elif _is_array(value):
        yield value
    elif isinstance(value, Mapping | list | tuple):
        for each in value.values() if isinstance(value, Mapping) else value:
            yield from _arrays_in(each)


def _dtypes_of(value: Any) -> Hashable:
    """The same for all arguments that choose the same instance."""
    if type(value) in (int, float):
        return None
    if isinstance(value, Mapping):
        return *value, *map(_dtypes_of, value.values())
    if isinstance(value, list | tuple):
        return tuple(map(_dtypes_of, value))
    array = value.array if isinstance(value, Strided) else value
    dtype: Hashable = getattr(array, "dtype", None)
    if dtype is None and _is_array(array):
        dtype = _read_dtype(array)
    return None if dtype is None else (dtype,)  # a bare NumPy dtype may compare equal to None


def _undecided(name: str) -> LaunchError:
    return LaunchError(
        f"the arrays do not say what '{name}' is; launch its variant({name}=...), or give that "
        "parameter a default"
    )


def _none_takes(fits: list[_Fit], errors: Sequence[CompileError] = ()) -> LaunchError:
    reasons = [f"{each.kernel.name}: {each.problem}" for each in fits]
    reasons += [f"another does not compile: {first_error(each)}" for each in errors]
    return LaunchError("none takes these arguments" + "".join(f"\n  {each}" for each in reasons))


def first_error(error: CompileError) -> str:
    first = next(each for each in error.diagnostics if each.severity == "error")
    return f"{first.file}:{first.line}: {first.message}"
