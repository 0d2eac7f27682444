"""Handles `specialize=`: picks the kernel's variant, and warns if it had to give up registers."""

from __future__ import annotations

import warnings
from collections.abc import Callable, Iterable, Mapping
from math import prod
from typing import TYPE_CHECKING
from weakref import WeakSet

from ..errors import LaunchError, ToolError
from ..launching.check import refusal
from ..launching.range_groups import DEFAULT_WORK_ITEMS, fold
from ..launching.request import GroupPreference, Request
from ..launching.resources import FITS_ANY_KERNEL, target_of
from ..launching.sizes import by_dimension
from ..launching.specialization import (
    encoded,
    is_enabled,
    scalar_parameter,
    variant,
    with_flat_bound,
)
from ..lowering.dimensions import flip
from ..nvptx.architectures import WARP_SIZE
from ..support.callers import depth_of_caller
from .arguments.binder import NO_ARGUMENTS, Arguments, binder_of
from .backend import Backend
from .prepared import KernelHolder, Prepared, PreparedLaunch
from .untraced import untraced

if TYPE_CHECKING:
    from ..kernel import Kernel

_REGISTER_STEP = 4 * WARP_SIZE  # the registers that a work-item may have change only at multiples
_MAX_PREPARED = 128

_already_warned: WeakSet[Kernel] = WeakSet()


def prepare_specialized(
    backend: Backend,
    kernel: Kernel,
    request: Request,
    preference: GroupPreference | None,
    specialize: object,
) -> PreparedLaunch | LaunchByValue:
    names = _names(kernel, specialize)
    if not is_enabled(kernel) or 0 in request.global_size:
        return PreparedLaunch(backend, kernel, request, preference)

    def prepare(kernel: Kernel, values: Mapping[str, bytes]) -> PreparedLaunch:
        general = variant(kernel, None, values, kernel.options.policy)
        specialized, work_items = _for_size(backend, general, request, preference)
        prepared = PreparedLaunch(backend, specialized, request, preference)
        if specialized not in _already_warned:
            _already_warned.add(specialized)
            if cost := _cost_of_fewer_registers(backend, general, specialized, work_items):
                warnings.warn(cost, RuntimeWarning, stacklevel=depth_of_caller())
        return prepared

    return LaunchByValue(kernel, names, prepare) if names else prepare(kernel, {})


class LaunchByValue(KernelHolder):
    """A prepared launch for each set of values that the named arguments take."""

    def __init__(
        self,
        kernel: Kernel,
        names: list[str],
        prepare: Callable[[Kernel, Mapping[str, bytes]], PreparedLaunch],
    ) -> None:
        super().__init__(kernel)
        self._names = names
        self._prepare = prepare
        self._prepared: dict[tuple[bytes, ...], Prepared] = {}

    def as_function(self) -> Prepared:
        return self

    @untraced
    def __call__(self, args: Arguments = NO_ARGUMENTS) -> None:
        self._prepared_for(args)(args)

    @untraced
    def bind(self, args: Arguments = NO_ARGUMENTS) -> Callable[[], None]:
        return self._prepared_for(args).bind(args)

    def _prepared_for(self, args: Arguments) -> Prepared:
        kernel = self.kernel
        try:
            values = {}
            for each, value in zip(
                kernel.parameters, binder_of(kernel).in_order(args), strict=True
            ):
                if each.name in self._names and value is None and each.default is not None:
                    values[each.name] = each.default
                elif each.name in self._names:
                    values |= encoded(kernel, {each.name: value})
            if (prepared := self._prepared.get(key := tuple(values.values()))) is None:
                if len(self._prepared) >= _MAX_PREPARED:
                    self._prepared.clear()
                prepared = self._prepared[key] = self._prepare(kernel, values).as_function()
        except LaunchError as error:
            raise refusal(kernel, error) from error.__cause__
        return prepared


def _names(kernel: Kernel, specialize: object) -> list[str]:
    if specialize is True:
        return []
    if isinstance(specialize, Mapping) or not isinstance(specialize, Iterable):
        raise LaunchError(f"specialize= is True, False or names of scalars, not {specialize!r}")
    given = [specialize] if isinstance(specialize, str) else specialize
    names = [scalar_parameter(kernel, name).name for name in given]
    return [name for name in names if name not in kernel.constants]


def _for_size(
    backend: Backend, kernel: Kernel, request: Request, preference: GroupPreference | None
) -> tuple[Kernel, int]:
    """Returns the variant for the launch, and its fixed number of work-items or else 0."""
    size, policy, bounds = request.local_size, kernel.options.policy, kernel.bounds
    if isinstance(request.preference, tuple):
        size = fold(request.preference, kernel.dimensions)
    elif size is None and bounds.reqd_work_group_size:
        size = by_dimension(flip(bounds.reqd_work_group_size), kernel.dimensions)
    if size is not None:
        return variant(kernel, size, {}, policy), prod(size)
    # A range kernel's shape follows its range. Folding it would recompile for a new global size.
    preferred = (
        request.preference or bounds.work_group_size_hint or preference or DEFAULT_WORK_ITEMS
    )
    work_items = preferred if isinstance(preferred, int) else prod(preferred)
    if work_items > FITS_ANY_KERNEL:  # a mere preference is not worth spills
        work_items = backend.target(kernel)[0].fit(work_items)
    return with_flat_bound(kernel, work_items, policy), 0


def _cost_of_fewer_registers(
    backend: Backend, general: Kernel, specialized: Kernel, work_items: int
) -> str | None:
    """Returns the warning for a launch that fits only because specializing saved registers."""
    if specialized is general or work_items <= FITS_ANY_KERNEL:
        return None
    resources, gpu = backend.target(general)
    if (largest := resources.fit(work_items)) == work_items:
        return None
    arch = target_of(general, gpu)
    opening = (
        f"'{general.name}' uses {resources.registers()} registers, which allows {largest} "
        f"work-items; specialized for {work_items}"
    )

    def spills_at(size: int) -> bool:
        bounded = with_flat_bound(general, size, "override")
        return bounded.assembly(arch).entries[general.symbol].spill_stores > 0

    try:
        usage = specialized.assembly(arch).entries[specialized.symbol]
        if not usage.spill_stores:
            return f"{opening} it uses {usage.registers}, without spilling"
        smaller = range((work_items - 1) // _REGISTER_STEP * _REGISTER_STEP, 0, -_REGISTER_STEP)
        free = next((size for size in smaller if not spills_at(size)), None)
    except ToolError as error:
        return f"{opening} it uses fewer and may spill, which cannot be counted: {error}"
    advice = f"the largest work-group without spills is {free}" if free else "every size spills"
    return (
        f"{opening} it uses {usage.registers} and spills, with {usage.spill_stores} bytes of "
        f"stores and {usage.spill_loads} of loads for each work-item; {advice}"
    )
