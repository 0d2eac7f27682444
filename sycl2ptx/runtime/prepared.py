"""A launch that is checked once and run many times."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from ..errors import LaunchError
from .arguments.binder import NO_ARGUMENTS, Arguments, binder_of
from .arguments.frame import Frame
from .backend import Backend, Launcher
from .launch.check import resolve
from .launch.request import GroupPreference, Request

if TYPE_CHECKING:
    from ..program import Kernel


def refusal(kernel: Kernel, error: LaunchError) -> LaunchError:
    return LaunchError(f"cannot launch '{kernel.name}': {error}")


class PreparedLaunch:
    """What `Queue.prepare` returns. Call it with the `args` of `Queue.launch`."""

    def __init__(
        self, backend: Backend, kernel: Kernel, request: Request, preference: GroupPreference | None
    ) -> None:
        self._backend = backend
        self._kernel = kernel
        self._request = request
        self._preference = preference
        self._binder = binder_of(kernel)
        self._blank = self._binder.blank(request)
        # Local accessors are arguments, so each size of local memory has a check of its own.
        self._launchers: dict[int, Launcher] = {}
        self._launcher_for(self._binder.bind_some({}, self._new_frame()).local_memory)

    def __call__(self, args: Arguments = NO_ARGUMENTS) -> None:
        self.bind(args)()

    def bind(self, args: Arguments = NO_ARGUMENTS) -> Callable[[], None]:
        """Checks and packs the arguments too. Each call of the result launches with them."""
        try:
            frame = self._binder.bind(args, self._new_frame())
            size = frame.local_memory
            return (self._launchers.get(size) or self._launcher_for(size))(frame)
        except LaunchError as error:
            raise refusal(self._kernel, error) from error.__cause__

    def _new_frame(self) -> Frame:
        return Frame(self._blank, self._request.scratch_bytes, self._backend.stream)

    def _launcher_for(self, local_memory: int) -> Launcher:
        kernel, backend = self._kernel, self._backend
        resources, gpu = backend.target(kernel)
        launch = resolve(kernel, self._request, local_memory, resources, gpu, self._preference)
        # A reduction over nothing still sets its result.
        is_idle = launch.is_empty and all(each.reset_to is None for each in kernel.parameters)
        launcher = _do_nothing if is_idle else backend.launcher(kernel, launch)
        self._launchers[local_memory] = launcher
        return launcher


def _do_nothing(frame: Frame) -> Callable[[], None]:
    return lambda: None
