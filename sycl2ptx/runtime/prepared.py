"""A launch that is checked once and run many times."""

from __future__ import annotations

from collections.abc import Callable, Hashable
from contextlib import suppress
from sys import modules
from typing import TYPE_CHECKING, Protocol, cast
from weakref import ref

from ..core.lazy import cached_property
from ..errors import LaunchError
from ..launching import direct
from ..launching.check import refusal, resolve
from ..launching.request import GroupPreference, Launch, Request
from ..launching.resources import target_of
from ..launching.specialization import direct_variant
from . import autograd
from .arguments.binder import NO_ARGUMENTS, Arguments, binder_of
from .arguments.forms import form_of
from .arguments.frame import ArgumentError, Frame
from .backend import Backend, Launcher, Shortcut
from .untraced import TRACER, untraced

if TYPE_CHECKING:
    from ..kernel import Kernel

_MAX_SHORTCUTS = 32


class Prepared(Protocol):
    """What `Queue.prepare` returns."""

    def __call__(self, args: Arguments = NO_ARGUMENTS) -> None:
        """Launches, with the `args` of `Queue.launch`."""

    def bind(self, args: Arguments = NO_ARGUMENTS) -> Callable[[], None]:
        """Checks and packs the arguments too. Each call of the result launches with them."""


class KernelHolder:
    """Keeps a kernel alive until `let_go_of`, which a cache keyed weakly by that kernel calls."""

    def __init__(self, kernel: Kernel) -> None:
        self._reference = ref(kernel)
        self._held: Kernel | None = kernel

    @property
    def kernel(self) -> Kernel:
        kernel = self._reference()
        assert kernel is not None
        return kernel

    def let_go_of(self, kernel: Kernel) -> None:
        if self._held is kernel:
            self._held = None


class PreparedLaunch(KernelHolder):
    def __init__(
        self, backend: Backend, kernel: Kernel, request: Request, preference: GroupPreference | None
    ) -> None:
        super().__init__(kernel)
        self._backend = backend
        self._request = request
        self._preference = preference
        self._binder = binder_of(kernel)
        self._blank = self._binder.blank(request)
        self._shortcuts: dict[Hashable, Shortcut] = {}  # by the form of the arguments
        self._latest: Shortcut = _no_shortcut
        self._has_direct_entry = backend.stream is not None and direct.has_direct_entry(kernel)
        slots = zip(kernel.parameters, self._binder.slots, strict=False)
        self._accessors = [
            place for each, slot in slots for place in direct.accessors_in(each.layout, slot.start)
        ]
        # By the size of local memory and by whether the direct entry suits: both follow arguments.
        self._launchers: dict[tuple[int, bool], Launcher] = {}
        self._launcher_for(self._binder.bind_some({}, self._new_frame()))

    def as_function(self) -> Prepared:
        """Returns this launch as a plain function, which is a tenth cheaper to call."""

        def launch(args: Arguments = NO_ARGUMENTS) -> None:
            is_traced = TRACER in modules and modules["torch"].compiler.is_compiling()
            if is_traced or not self._latest(args):
                self._launch(args)

        vars(launch)["bind"] = self._bind_ahead
        return cast(Prepared, launch)

    @untraced
    def _bind_ahead(self, args: Arguments = NO_ARGUMENTS) -> Callable[[], None]:
        with self._backend.current():
            start, frame = self._bind(args)
        renewals = [(use.name, use.array.renew) for use in frame.arrays if use.array.renew]

        def renew_and_start() -> None:
            with self._backend.current():
                for name, renew in renewals:
                    try:
                        renew()
                    except LaunchError as error:
                        raise refusal(self.kernel, ArgumentError(name, error)) from None
                start()

        return untraced(renew_and_start if renewals else start)

    @untraced
    def _launch(self, args: Arguments) -> None:
        form = None if self._backend.stream is None else form_of(args)
        shortcut = self._shortcuts.get(form)
        with self._backend.current():
            if shortcut and shortcut(args):
                self._latest = shortcut
                return
            start, frame = self._bind(args)
            start()
        if form is not None and not shortcut:
            if len(self._shortcuts) >= _MAX_SHORTCUTS:
                self._shortcuts.clear()
            shortcut = self._launcher_for(frame).shortcut(args, frame)
            self._latest = self._shortcuts[form] = shortcut or _no_shortcut

    def _bind(self, args: Arguments) -> tuple[Callable[[], None], Frame]:
        try:
            frame = self._binder.bind(args, self._new_frame())
            start = self._launcher_for(frame).bind(frame)
        except LaunchError as error:
            raise refusal(self.kernel, error) from error.__cause__
        if "torch" in modules and any(use.array.tensor is not None for use in frame.arrays):
            kernel = self.kernel
            frame.written_tensors = autograd.written_tensors(kernel, self._arch, frame)
            start = autograd.guarded(start, frame, kernel.name)
        return start, frame

    @cached_property
    def _arch(self) -> str:
        return target_of(self.kernel, self._backend.target(self.kernel)[1])

    def _new_frame(self) -> Frame:
        return Frame(self._blank, self._request.scratch_bytes, self._backend.stream)

    def _launcher_for(self, frame: Frame) -> Launcher:
        suits = self._has_direct_entry and direct.accessors_allow(self._accessors, frame.data)
        if launcher := self._launchers.get(key := (frame.local_memory, suits)):
            return launcher
        kernel, launch = self._choose_entry(*key)
        # A reduction over nothing still sets its result.
        is_idle = launch.is_empty and all(each.reset_to is None for each in kernel.parameters)
        launcher = _Idle() if is_idle else self._backend.launcher(kernel, launch)
        self._launchers[key] = launcher
        return launcher

    def _choose_entry(self, local_memory: int, may_be_direct: bool) -> tuple[Kernel, Launch]:
        def resolved(kernel: Kernel) -> Launch:
            target = self._backend.target(kernel)
            return resolve(kernel, self._request, local_memory, *target, self._preference)

        if may_be_direct:
            with suppress(LaunchError):  # the general entry may need fewer registers
                if direct.grid_allows(launch := resolved(variant := direct_variant(self.kernel))):
                    return variant, launch
        return self.kernel, resolved(self.kernel)


class _Idle:
    def bind(self, frame: Frame) -> Callable[[], None]:
        return lambda: None

    def shortcut(self, args: Arguments, frame: Frame) -> None:
        return None


def _no_shortcut(args: Arguments) -> bool:
    return False
