"""`tune`: times a kernel with each candidate's bounds, and picks the fastest."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from statistics import median
from typing import Any

from ..bounds.policy import merge
from ..core.description import Sizes
from ..core.diagnostics import proposal
from ..errors import LaunchError, OptionError
from ..kernel import Kernel
from ..launching.check import resolve
from ..launching.request import Request, read_request
from ..launching.sizes import SizesLike, read_sizes, show, whole_number
from ..launching.specialization import bounds_for, size_bound
from ..runtime.api import Queue, require_kernel
from ..runtime.arguments.binder import Arguments, binder_of
from ..runtime.arguments.frame import Frame
from ..runtime.backend import Backend
from ..runtime.untraced import untraced
from ..support.progress import with_progress
from . import bench, candidates, rehearsal
from .agreement import Outputs, difference
from .result import Trial, Tuning


@untraced
def tune(
    kernel: Kernel,
    global_size: SizesLike | Callable[[Sizes], SizesLike],
    *,
    args: Arguments | Callable[[Sizes], Arguments],
    local_sizes: Iterable[SizesLike] | None = None,
    minimums: Iterable[int | None] | None = None,
    queue: Queue | None = None,
    repeats: int = 7,
    reference: SizesLike | None = None,
    compare: Iterable[str] | None = None,
    rtol: float = 1e-4,
    atol: float = 1e-8,
    progress: bool | None = None,
    cooperative: bool | None = None,
    cluster: SizesLike | None = None,
    scratch_bytes: int | None = None,
) -> Tuning:
    """Times each local size with each `min_work_groups_per_cu`, on copies of the arguments.

    `global_size` and `args` may be functions of the local size. What cannot launch is skipped.
    Outputs that disagree raise `LaunchError`; given a `reference`, a local size that is known to be
    right, those that disagree with it are skipped. `compare` names the outputs that count.
    """
    require_kernel(kernel)
    if not isinstance(queue := Queue() if queue is None else queue, Queue):
        raise OptionError(f"queue is a sycl2ptx.Queue, not {queue!r}")
    if not isinstance(repeats, int) or repeats < 1:
        raise OptionError(f"repeats is a whole number of at least 1, not {repeats!r}")
    try:
        if kernel.kind == "single_task":
            raise LaunchError("a single_task has no work-group size")
        bench.refuse_indirection(kernel)
        search = _Search(
            kernel,
            queue._backend,
            global_size,
            args,
            (cluster, cooperative, scratch_bytes),
            _compared(kernel, compare),
            (rtol, atol),
        )
        planned = search.plan(local_sizes, minimums)
        if reference is not None:
            search.trust(read_sizes(reference, "reference"))
        tracked = with_progress(planned, f"Tuning {kernel.name}", progress)
        trials = tuple(search.run(each, repeats) for each in tracked)
        best = min(trials, key=lambda each: (each.seconds is None, each.seconds))
        if best.kernel is None:
            reasons = "".join(f"\n  {each.label}: {each.skipped}" for each in trials)
            raise LaunchError(f"every candidate was skipped{reasons}")
    except LaunchError as error:
        raise LaunchError(f"cannot tune '{kernel.name}': {error}") from error.__cause__
    return Tuning(trials, best, best.kernel, queue.device)


@dataclass
class _Search:
    kernel: Kernel
    backend: Backend
    global_size: Any
    args: Any
    properties: tuple[Any, bool | None, Any]  # cluster, cooperative and scratch_bytes
    compared: set[str]  # parameters
    tolerance: tuple[float, float]
    first: tuple[Trial, Outputs] | None = None
    trusts_first: bool = False

    def plan(self, local_sizes: Any, minimums: Any) -> list[Trial]:
        kernel = self.kernel
        if local_sizes is None:
            extent = None
            if kernel.kind == "nd_range" and not callable(self.global_size):
                extent = self._request(kernel, (1,) * kernel.dimensions).global_size
            local_sizes = candidates.default_sizes(kernel, extent)
        sizes = [read_sizes(each, "local_sizes") for each in _listed(local_sizes, "local_sizes")]
        if minimums is not None:
            listed = _listed(minimums, "minimums")
            counts = [None if each is None else whole_number(each, "minimums") for each in listed]
        elif self.backend.stream is None:
            counts = [None]  # a minimum means nothing to the CPU
        else:
            counts = []
        arch = self.backend.target(kernel)[1].arch
        planned = [
            Trial(size, minimum or kernel.bounds.min_work_groups_per_cu)
            for size in sizes
            for minimum in counts or candidates.default_minimums(size, arch)
        ]
        return list(dict.fromkeys(planned))

    def trust(self, local_size: Sizes) -> None:
        if reason := self.run(Trial(local_size, None), repeats=1).skipped:
            raise LaunchError(f"the reference {show(local_size)} cannot launch: {reason}")
        self.trusts_first = True

    def run(self, trial: Trial, repeats: int) -> Trial:
        backend, size, minimum = self.backend, trial.local_size, trial.min_work_groups_per_cu
        try:
            allowed = bounds_for(self.kernel, size, self.kernel.options.policy)
        except LaunchError as error:
            return trial._replace(skipped=str(error))
        kernel = self.kernel.with_bounds(merge(allowed, size_bound(size, minimum), "override"))
        # A mistake in the call is the same for every candidate, so it ends the search.
        request, binder = self._request(kernel, size), binder_of(kernel)
        args = self.args(size) if callable(self.args) else self.args
        frame = Frame(binder.blank(request), request.scratch_bytes, backend.stream)
        with backend.current():
            binder.bind(args, frame)
        if 0 in request.global_size:
            raise LaunchError("the global size is empty, so there is nothing to time")
        resources, gpu = backend.target(kernel)
        try:
            if minimum and minimum > (most := candidates.most_resident(size, gpu.arch)):
                raise LaunchError(f"a multiprocessor holds at most {most} such work-groups")
            launch = resolve(kernel, request, frame.local_memory, resources, gpu)
            rehearsal.require_room(self.kernel, launch, frame, backend)
            launcher = backend.launcher(kernel, launch)
        except LaunchError as error:
            return trial._replace(skipped=str(error))
        try:
            outputs, times = bench.measure(backend, launcher, frame, repeats)
        except LaunchError as error:
            raise LaunchError(f"{trial.label} failed: {error}") from None
        if disagreement := self._disagreement(trial, outputs):
            return trial._replace(skipped=disagreement)
        # The CPU has no such registers, and ptxas would take longer than the trial.
        registers = None if backend.stream is None else resources.registers()
        return trial._replace(seconds=median(times), registers=registers, kernel=kernel)

    def _request(self, kernel: Kernel, size: Sizes) -> Request:
        global_size = self.global_size(size) if callable(self.global_size) else self.global_size
        local_size, group = (None, size) if kernel.kind == "range" else (size, None)
        cluster, cooperative, scratch = self.properties
        return read_request(kernel, global_size, local_size, cluster, cooperative, group, scratch)

    def _disagreement(self, trial: Trial, written: Outputs) -> str | None:
        outputs = {
            name: values
            for name, values in written.items()
            if re.split(r"[.\[]", name)[0] in self.compared or name in self.compared
        }
        if self.first is None:
            self.first = trial, outputs
            return None
        first, expected = self.first
        if not (found := difference(outputs, expected, *self.tolerance)):
            return None
        if self.trusts_first:
            return f"it disagrees with the reference: {found}"
        # Either may be the wrong one, so neither can be recommended.
        raise LaunchError(
            f"{trial.label} disagrees with {first.label}: {found}; name a local size that is right "
            "with reference=, or relax rtol=, atol= or compare="
        )


def _listed(values: Any, what: str) -> list[Any]:
    if not isinstance(values, Iterable) or not (listed := list(values)):
        raise OptionError(f"{what} is a list of at least one candidate, not {values!r}")
    return listed


def _compared(kernel: Kernel, names: Iterable[str] | None) -> set[str]:
    parameters = [each.name for each in kernel.parameters]
    compared = set(parameters if names is None else [names] if isinstance(names, str) else names)
    for name in compared.difference(parameters):
        raise LaunchError(f"compare= names no parameter {name!r}{proposal(str(name), parameters)}")
    return compared
