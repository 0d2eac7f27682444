"""Compiles a kernel for one local size, or for given values of its scalar parameters.

The result records them in `local_size` and `constants`. The launch check and the argument binder
refuse any other size or value.
"""

from __future__ import annotations

import os
import sys
import threading
from collections.abc import Callable, Hashable, Mapping
from fnmatch import fnmatchcase
from typing import TYPE_CHECKING, Any
from weakref import WeakKeyDictionary

from ..bound_values import checked_policy
from ..bounds.policy import merge
from ..compiling.compiled import AnyKernel, CompiledKernel
from ..core.description import Bounds, Parameter, Sizes
from ..core.diagnostics import proposal
from ..errors import LaunchError
from ..lowering.direct_entry import with_direct_entry
from ..lowering.specialization import with_constants, with_local_size
from .rules import group_shape_problems
from .sizes import SizesLike, read_sizes, show

if TYPE_CHECKING:
    from ..core.lowered import LoweredKernel

_MAX_VARIANTS = 128  # of one kernel: a constant that keeps changing must not fill the memory

_variants: WeakKeyDictionary[CompiledKernel, dict[Hashable, Any]] = WeakKeyDictionary()
_lock = threading.Lock()


def _forget_other_threads() -> None:
    global _lock
    _lock = threading.Lock()


if sys.platform != "win32":
    os.register_at_fork(after_in_child=_forget_other_threads)


def is_enabled(kernel: CompiledKernel) -> bool:
    """Whether SYCL2PTX_SPECIALIZE allows this kernel. It is 0, 1, or globs; `-GLOB` excludes."""
    setting = os.environ.get("SYCL2PTX_SPECIALIZE", "1")
    if setting in ("0", "1"):
        return setting == "1"
    globs = [glob for each in setting.split(",") if (glob := each.strip())]
    allowed = [glob for glob in globs if not glob.startswith("-")] or ["*"]
    excluded = [glob[1:] for glob in globs if glob.startswith("-")]

    def matches(glob: str) -> bool:
        return glob in (kernel.name, kernel.symbol) or fnmatchcase(kernel.name, glob)

    return any(map(matches, allowed)) and not any(map(matches, excluded))


def specialize(
    kernel: AnyKernel,
    local_size: SizesLike | None,
    constants: Mapping[str, Any] | None,
    policy: str | None,
) -> AnyKernel:
    policy = checked_policy(kernel.options.policy if policy is None else policy)
    try:
        size = None if local_size is None else read_sizes(local_size, "the local size")
        if not isinstance(constants, Mapping | None):
            raise LaunchError(f"constants maps names to values, and cannot be {constants!r}")
        return variant(kernel, size, encoded(kernel, constants or {}), policy)
    except LaunchError as error:
        raise LaunchError(f"cannot specialize '{kernel.name}': {error}") from None


def variant(
    kernel: AnyKernel, local_size: Sizes | None, values: Mapping[str, bytes], policy: str
) -> AnyKernel:
    """Returns the specialized kernel. The same request gives the same object, compiled once."""
    if kernel.local_size and local_size not in (None, kernel.local_size):
        raise LaunchError(f"it is already specialized for the local size {show(kernel.local_size)}")
    if kernel.local_size:
        local_size = None
    if local_size is None and not values:
        return kernel
    folds = is_enabled(kernel)
    key = (local_size, frozenset(values.items()), policy, folds)
    return _memoised(kernel, key, lambda: _derive(kernel, local_size, values, policy, folds))


def specialized_as(model: CompiledKernel, kernel: AnyKernel) -> AnyKernel:
    """Returns `kernel` with the local size and the constants that `model` is fixed to."""
    import numpy as np

    constants = {
        each.name: np.frombuffer(each.default or b"", each.layout.dtype).item()
        for each in model.parameters
        if each.name in model.constants
    }
    return specialize(kernel, model.local_size, constants, None)


def with_flat_bound(kernel: AnyKernel, work_items: int, policy: str) -> AnyKernel:
    """Returns the kernel bounded to a number of work-items, in any shape."""
    bounds = merge(kernel.bounds, Bounds(max_linear_work_group_size=work_items), policy)
    if bounds == kernel.bounds:
        return kernel
    return _memoised(kernel, (work_items, policy), lambda: kernel.with_bounds(bounds, "launch"))


def direct_variant(kernel: AnyKernel) -> AnyKernel:
    """Returns the `range` kernel with its direct entry, for the launches that `direct` allows."""

    def derive() -> AnyKernel:
        result = kernel.with_bounds(kernel.bounds)
        result.lowered, result.is_direct = (
            with_direct_entry(kernel.lowered, kernel.parameters),
            True,
        )
        return result

    return _memoised(kernel, "direct", derive)


def bounds_for(kernel: CompiledKernel, local_size: Sizes, policy: str) -> Bounds:
    """Returns the kernel's bounds for one local size, or raises if that size is not allowed."""
    if len(local_size) != kernel.dimensions:
        count = f"{kernel.dimensions} dimension{'s' * (kernel.dimensions > 1)}"
        raise LaunchError(f"the kernel has {count}, but the local size is {show(local_size)}")
    if kernel.kind == "single_task" and local_size != (1,):
        raise LaunchError("a single_task has one work-item")
    bounds = merge(kernel.bounds, size_bound(local_size), policy)
    # The author's code may rely on each side of a maximum, so only `override` gets past one.
    enforced = bounds if policy == "override" else kernel.bounds
    if problem := next(group_shape_problems(local_size, enforced), None):
        raise LaunchError(problem)
    return bounds


def size_bound(local_size: Sizes, minimum: int | None = None) -> Bounds:
    return Bounds(max_work_group_size=(1, 1, *local_size)[-3:], min_work_groups_per_cu=minimum)


def scalar_parameter(kernel: CompiledKernel, name: object) -> Parameter:
    scalars = [each.name for each in kernel.parameters if each.layout.kind == "scalar"]
    for parameter in kernel.parameters:
        if parameter.name == name:
            if parameter.layout.kind != "scalar":
                raise LaunchError(
                    f"only scalars can be constants, and '{name}' is {parameter.type}"
                )
            return parameter
    hint = proposal(str(name), scalars) or f"; its scalars are ({', '.join(scalars)})"
    raise LaunchError(f"it has no parameter {name!r}{hint}")


def encoded(kernel: CompiledKernel, constants: Mapping[str, Any]) -> dict[str, bytes]:
    """Encodes constants as a launch would, leaving out those that are already compiled in."""
    values = {}
    for name, value in constants.items():
        from .scalars import scalar_encoder  # imports NumPy

        parameter = scalar_parameter(kernel, name)
        try:
            data = scalar_encoder(parameter.layout)(value)
        except LaunchError as error:
            raise LaunchError(f"constant '{name}': {error}") from None
        if name not in kernel.constants:
            values[name] = data
        elif data != parameter.default:
            raise LaunchError(f"it is already specialized for another value of '{name}'")
    return values


def _derive(
    kernel: AnyKernel,
    local_size: Sizes | None,
    values: Mapping[str, bytes],
    policy: str,
    folds: bool,
) -> AnyKernel:
    """Builds a variant. Without `folds` its code stays general, but it takes the same launches."""
    bounds = kernel.bounds if local_size is None else bounds_for(kernel, local_size, policy)
    result = kernel.with_bounds(bounds if folds else kernel.bounds, "launch")
    result.local_size = local_size or kernel.local_size
    result.constants = (*kernel.constants, *values)
    result.parameters = tuple(
        each._replace(default=values.get(each.name, each.default)) for each in kernel.parameters
    )
    if folds:
        result.lowered = folded(kernel, local_size, values)
    return result


def folded(
    kernel: CompiledKernel, local_size: Sizes | None, values: Mapping[str, bytes]
) -> LoweredKernel:
    lowered = with_local_size(kernel.lowered, local_size) if local_size else kernel.lowered
    positions = {each.name: index for index, each in enumerate(kernel.parameters)}
    by_position = {positions[name]: data for name, data in values.items()}
    return with_constants(lowered, by_position) if values else lowered


def _memoised(kernel: AnyKernel, key: Hashable, derive: Callable[[], AnyKernel]) -> AnyKernel:
    with _lock:
        variants = _variants.setdefault(kernel, {})
        variants[key] = found = variants.pop(key, None) or derive()
        if len(variants) > _MAX_VARIANTS:
            del variants[next(iter(variants))]
        return found
