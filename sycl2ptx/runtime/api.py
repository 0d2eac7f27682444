"""The public `Queue`, `check_launch` and `occupancy`. Every size here is in SYCL order."""

from __future__ import annotations

import os
import pickle
import re
from collections.abc import Iterable, Mapping
from functools import partial
from numbers import Integral
from typing import TYPE_CHECKING, Any
from weakref import WeakKeyDictionary

from ..errors import LaunchError, OptionError
from ..kernel import Kernel
from ..launching.check import refusal, resolve
from ..launching.global_sizes import GlobalSize, Groups, RoundedUp
from ..launching.gpus import described_gpu, typical_gpu
from ..launching.request import Launch, read_preference, read_request
from ..launching.resources import estimated_resources
from ..launching.sizes import SizesLike, whole_number
from ..nvptx import occupancy as _occupancy
from ..options import named_architecture
from ..template import KernelTemplate
from .arguments.arrays import NO_STREAM, Strided
from .arguments.binder import NO_ARGUMENTS, Arguments, binder_of
from .arguments.frame import Frame, Local
from .backend import Backend
from .instances import LaunchByType, instance_for
from .prepared import Prepared, PreparedLaunch
from .untraced import untraced

if TYPE_CHECKING:
    from .specializing import LaunchByValue

__all__ = ["Groups", "Local", "Queue", "RoundedUp", "Strided", "check_launch", "occupancy"]

_MAX_REMEMBERED = 128  # sets of sizes, for each kernel


class Queue:
    """Runs kernels in order on one device: "cpu", "cuda" or "cuda:N".

    The default is the first GPU, else the CPU. `stream` is a CUDA stream of CuPy's or PyTorch's, or
    a handle. The CPU checks memory accesses unless `check` is False, and with a `seed` it runs
    work-items and work-groups in a shuffled order. `work_group_size` is the default for `range`
    kernels: a number of work-items, or a shape.
    """

    def __init__(
        self,
        device: str | None = None,
        *,
        stream: object = None,
        check: bool | None = None,
        seed: int | None = None,
        work_group_size: SizesLike | None = None,
    ) -> None:
        self._preference = read_preference(work_group_size)
        self._backend = _open(device, stream, check, seed)
        self._check, self._seed, self._has_stream = check, seed, stream is not None
        self._remembered: WeakKeyDictionary[Kernel, dict[bytes, Prepared]] = WeakKeyDictionary()

    @property
    def device(self) -> str:
        """Either "cpu" or "cuda:N"."""
        return self._backend.name

    @untraced
    def launch(
        self,
        kernel: Kernel | KernelTemplate,
        global_size: GlobalSize | None = None,
        local_size: SizesLike | None = None,
        *,
        args: Arguments = NO_ARGUMENTS,
        cooperative: bool | None = None,
        cluster: SizesLike | None = None,
        specialize: bool | Iterable[str] = False,
        work_group_size: SizesLike | None = None,
        scratch_bytes: int | None = None,
    ) -> None:
        """Starts a kernel, or raises `LaunchError`. Its results are valid after `wait`.

        `args` maps the kernel's parameters to values, or lists the values in their order.
        `cooperative`, `cluster` and `scratch_bytes` default to the source's launch properties.
        `specialize` compiles for this local size: True, or names of scalars to fold as well.
        """
        if isinstance(kernel, KernelTemplate):
            kernel = instance_for(kernel, args, self._backend.current)
        request = (global_size, local_size, cluster, cooperative, work_group_size, scratch_bytes)
        switch = os.environ.get("SYCL2PTX_SPECIALIZE") if specialize else None
        key = launch = None
        try:
            # Unlike a tuple, a pickle tells 4 from 4.0, and keeps what a list holds now.
            key = pickle.dumps((request, specialize, switch))
            launch = self._remembered[kernel][key]
        except (KeyError, TypeError, AttributeError, pickle.PicklingError):
            pass
        if launch is None:
            prepared = self._prepare(kernel, request, specialize)
            launch = prepared.as_function()
            if key is not None:
                prepared.let_go_of(kernel)
                if len(remembered := self._remembered.setdefault(kernel, {})) >= _MAX_REMEMBERED:
                    remembered.clear()
                remembered[key] = launch
        launch(args)

    @untraced
    def prepare(
        self,
        kernel: Kernel | KernelTemplate,
        global_size: GlobalSize | None = None,
        local_size: SizesLike | None = None,
        *,
        cooperative: bool | None = None,
        cluster: SizesLike | None = None,
        specialize: bool | Iterable[str] = False,
        work_group_size: SizesLike | None = None,
        scratch_bytes: int | None = None,
    ) -> Prepared:
        """Compiles the kernel for the device and checks the sizes. Call the result with `args`."""
        request = (global_size, local_size, cluster, cooperative, work_group_size, scratch_bytes)

        def prepared(kernel: Kernel) -> Prepared:
            return self._prepare(kernel, request, specialize).as_function()

        if isinstance(kernel, KernelTemplate):
            return LaunchByType(kernel, self._backend.current, prepared)
        return prepared(kernel)

    def _prepare(
        self, kernel: Kernel, given: tuple[Any, ...], specialize: object
    ) -> PreparedLaunch | LaunchByValue:
        require_kernel(kernel)
        try:
            request = read_request(kernel, *given)
            if specialize:
                from .specializing import prepare_specialized

                return prepare_specialized(
                    self._backend, kernel, request, self._preference, specialize
                )
            return PreparedLaunch(self._backend, kernel, request, self._preference)
        except LaunchError as error:
            raise refusal(kernel, error) from error.__cause__

    @untraced
    def wait(self) -> None:
        """Returns when every launch has finished. Raises `LaunchError` if one failed."""
        self._backend.wait()

    def __reduce__(self) -> tuple[Any, ...]:
        """Pickles the queue, so that another process opens its own on the same device."""
        if self._has_stream:
            raise TypeError("a queue with a stream cannot be pickled: the stream is this process's")
        opening = partial(
            Queue, check=self._check, seed=self._seed, work_group_size=self._preference
        )
        return opening, (self.device,)

    def __repr__(self) -> str:
        return f"Queue({self.device!r})"


@untraced
def check_launch(
    kernel: Kernel | KernelTemplate,
    global_size: GlobalSize | None = None,
    local_size: SizesLike | None = None,
    cluster: SizesLike | None = None,
    cooperative: bool | None = None,
    device: str | Mapping[str, Any] | None = None,
    *,
    args: Arguments = NO_ARGUMENTS,
    registers: int | None = None,
    work_group_size: SizesLike | None = None,
    scratch_bytes: int | None = None,
) -> Launch:
    """Returns the launch as a queue would make it, or raises `LaunchError`. It needs no GPU.

    `device` is an architecture's name or a mapping of the driver's device attributes. `args` need
    name only the local accessors. `registers` stands in for ptxas's count.
    """
    if isinstance(kernel, KernelTemplate):
        kernel = instance_for(kernel, args)
    require_kernel(kernel)
    if isinstance(device, Mapping):
        gpu = described_gpu(device)
    elif isinstance(device, str | None):
        gpu = typical_gpu(kernel.arch if device is None else device)
    else:
        raise OptionError(f"device is an architecture or a mapping of attributes, not {device!r}")
    try:
        if registers is not None:
            registers = whole_number(registers, "registers")
        request = read_request(
            kernel, global_size, local_size, cluster, cooperative, work_group_size, scratch_bytes
        )
        binder = binder_of(kernel)
        frame = Frame(binder.blank(request), request.scratch_bytes, NO_STREAM)
        local_memory = binder.bind_some(args, frame).local_memory
        resources = estimated_resources(kernel, gpu, registers)
        return resolve(kernel, request, local_memory, resources, gpu)
    except LaunchError as error:
        raise refusal(kernel, error) from error.__cause__


def occupancy(
    arch: str, registers: int, threads: int, shared_memory: int = 0
) -> _occupancy.Occupancy:
    """How many work-groups one multiprocessor holds at once, and what limits them.

    `registers` is per work-item; `threads` and the bytes of `shared_memory` are per work-group.
    """
    try:
        registers = whole_number(registers, "registers")
        shared_memory = whole_number(shared_memory, "shared_memory")
        threads = whole_number(threads, "threads")
    except LaunchError as error:
        raise OptionError(str(error)) from None
    if not threads:
        raise OptionError("threads must be at least 1")
    return _occupancy.occupancy(named_architecture(arch), registers, threads, shared_memory)


def require_kernel(kernel: object) -> None:
    if not isinstance(kernel, Kernel):
        raise LaunchError(f"expected one of `program.kernels`, not {type(kernel).__name__}")


def _open(device: str | None, stream: object, check: bool | None, seed: int | None) -> Backend:
    if not isinstance(check, bool | None):
        raise OptionError(f"check is True or False, not {check!r}")
    if isinstance(seed, bool) or not isinstance(seed, Integral | None):
        raise OptionError(f"seed is a whole number, not {seed!r}")
    wants_cpu = check or seed is not None
    if device is None and (wants_cpu or stream is not None):
        device = "cpu" if wants_cpu else "cuda"
    match = re.fullmatch(r"cpu|cuda(?::([0-9]+))?", "cuda" if device is None else str(device))
    if not match:
        raise OptionError(f"unknown device {device!r}; choose 'cpu', 'cuda' or 'cuda:N'")
    if match[0] != "cpu":
        from .cuda.backend import CudaBackend
        from .cuda.driver import NoGpuError

        if check:
            raise OptionError("check=True is for the CPU queue; on a GPU use compute-sanitizer")
        if seed is not None:
            raise OptionError("seed= is for the CPU queue; a GPU chooses its own order")
        try:
            return CudaBackend(int(match[1] or 0), stream)
        except NoGpuError:
            if device is not None:
                raise
    if stream is not None:
        raise OptionError("the CPU queue takes no stream")

    from .cpu.backend import CpuBackend

    return CpuBackend(check is not False, seed)
