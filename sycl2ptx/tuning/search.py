"""`tune`: times a kernel with each candidate's bounds, and picks the fastest."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from statistics import median
from typing import Any

from ..bounds.policy import merge
from ..core.description import Sizes
from ..core.diagnostics import proposal
from ..errors import CompileError, LaunchError, OptionError
from ..kernel import Kernel
from ..launching.check import resolve
from ..launching.global_sizes import GlobalSize, Groups, RoundedUp
from ..launching.request import Request, fixed_local_size, read_request
from ..launching.sizes import SizesLike, read_sizes, whole_number
from ..launching.specialization import bounds_for, size_bound
from ..runtime.api import Queue, require_kernel
from ..runtime.arguments.binder import Arguments, binder_of
from ..runtime.arguments.frame import Frame
from ..runtime.backend import Backend
from ..runtime.instances import first_error, instance_for
from ..runtime.untraced import untraced
from ..support.progress import with_progress
from ..template import KernelTemplate
from . import bench, candidates, rehearsal
from .agreement import Outputs, difference
from .result import Trial, Tuning
from .sweeps import Settings, combinations, listed, takes_local_size, value_for


@untraced
def tune(
    kernel: Kernel | KernelTemplate,
    global_size: GlobalSize | Callable[..., GlobalSize],
    *,
    args: Arguments | Callable[..., Arguments],
    sweep: Mapping[str, Iterable[Any]] | Iterable[Settings] | None = None,
    local_sizes: Iterable[SizesLike] | Callable[..., Iterable[SizesLike]] | None = None,
    minimums: Iterable[int | None] | None = None,
    queue: Queue | None = None,
    repeats: int = 7,
    reference: SizesLike | Settings | None = None,
    compare: Iterable[str] | None = None,
    rtol: float = 1e-4,
    atol: float = 1e-8,
    progress: bool | None = None,
    cooperative: bool | None = None,
    cluster: SizesLike | None = None,
    scratch_bytes: int | None = None,
) -> Tuning:
    """Times each local size with each `min_work_groups_per_cu`, on copies of the arguments.

    `sweep` gives values to try for macros and template parameters. `global_size` and `args` may be
    functions of the local size and of those. What cannot compile or launch is skipped.
    Outputs that disagree raise `LaunchError`; given a `reference`, a candidate that is known to be
    right, those that disagree with it are skipped. `compare` names the outputs that count.
    """
    if not isinstance(kernel, KernelTemplate):
        require_kernel(kernel)
    if not isinstance(queue := Queue() if queue is None else queue, Queue):
        raise OptionError(f"queue is a sycl2ptx.Queue, not {queue!r}")
    if not isinstance(repeats, int) or repeats < 1:
        raise OptionError(f"repeats is a whole number of at least 1, not {repeats!r}")
    if local_sizes is not None and not callable(local_sizes):
        local_sizes = listed(local_sizes, "local_sizes")
    minimums = None if minimums is None else listed(minimums, "minimums")
    swept = combinations(sweep)
    try:
        search = _Search(
            kernel,
            queue._backend,
            global_size,
            args,
            local_sizes,
            (cluster, cooperative, scratch_bytes),
            None if compare is None else {compare} if isinstance(compare, str) else set(compare),
            (rtol, atol),
        )
        planned = [trial for settings in swept for trial in search.plan(settings, minimums)]
        if reference is not None:
            search.trust(reference, swept[0])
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
    kernel: Kernel | KernelTemplate
    backend: Backend
    global_size: Any
    args: Any
    local_sizes: Any
    properties: tuple[Any, bool | None, Any]  # cluster, cooperative and scratch_bytes
    compared: set[str] | None  # parameters; None for all
    tolerance: tuple[float, float]
    first: tuple[Trial, Outputs] | None = None
    trusts_first: bool = False

    def plan(self, settings: Settings, minimums: Any) -> list[Trial]:
        """Each trial's `kernel` is the one to bound. It has none if that does not compile."""
        try:
            kernel = self._kernel_for(settings)
        except CompileError as error:
            if not settings:
                raise
            return [Trial((), None, skipped=first_error(error), settings=settings)]
        sizes = self._given_sizes(settings) or self._default_sizes(kernel, settings)
        if minimums is not None:
            counts = [None if e is None else whole_number(e, "minimums") for e in minimums]
        elif self.backend.stream is None:
            counts = [None]  # a minimum means nothing to the CPU
        else:
            counts = []
        arch = self.backend.target(kernel)[1].arch
        pairs = dict.fromkeys(
            (size, minimum or kernel.bounds.min_work_groups_per_cu)
            for size in sizes
            for minimum in counts or candidates.default_minimums(size, arch)
        )
        return [Trial(*pair, kernel=kernel, settings=settings) for pair in pairs]

    def _kernel_for(self, settings: Settings) -> Kernel:
        kernel = self.kernel.variant(**settings) if settings else self.kernel
        if isinstance(kernel, KernelTemplate):
            size = next(iter(self._given_sizes(settings)), None)
            if size is None and takes_local_size(self.args, settings):
                raise OptionError(
                    "args needs a local size before it can choose the instance; give local_sizes"
                )
            args = value_for(self.args, size, settings)
            kernel = instance_for(kernel, args, self.backend.current)
        if kernel.kind == "single_task":
            raise LaunchError("a single_task has no work-group size")
        bench.refuse_indirection(kernel)
        parameters = [each.name for each in kernel.parameters]
        for name in (self.compared or set()).difference(parameters):
            hint = proposal(str(name), parameters)
            raise LaunchError(f"compare= names no parameter {name!r}{hint}")
        return kernel

    def _given_sizes(self, settings: Settings) -> list[Sizes]:
        if self.local_sizes is None:
            return []
        sizes = listed(value_for(self.local_sizes, None, settings), "local_sizes")
        return [read_sizes(each, "local_sizes") for each in sizes]

    def _default_sizes(self, kernel: Kernel, settings: Settings) -> list[Sizes]:
        # A tile's size is often the local size too, and the kernel then right for no other.
        if settings and (fixed := fixed_local_size(kernel)):
            return [fixed]
        extent = None
        if kernel.kind == "nd_range" and not takes_local_size(self.global_size, settings):
            global_size = value_for(self.global_size, None, settings)
            if not isinstance(global_size, Groups | RoundedUp):
                extent = self._request(kernel, (1,) * kernel.dimensions, settings).global_size
        return candidates.default_sizes(kernel, extent)

    def trust(self, reference: Any, swept: Settings) -> None:
        settings = dict(reference) if isinstance(reference, Mapping) else {"local_size": reference}
        size = settings.pop("local_size", None)
        if missing := [name for name in swept if name not in settings]:
            raise OptionError(f"reference must be a mapping that gives {', '.join(missing)}")
        kernel = self._kernel_for(settings)
        if size is None and (size := fixed_local_size(kernel)) is None:
            raise OptionError("reference needs a 'local_size', as the source does not fix one")
        trial = Trial(read_sizes(size, "reference"), None, kernel=kernel, settings=settings)
        if reason := self.run(trial, repeats=1).skipped:
            raise LaunchError(f"the reference {trial.label} cannot launch: {reason}")
        self.trusts_first = True

    def run(self, trial: Trial, repeats: int) -> Trial:
        if (general := trial.kernel) is None:
            return trial
        trial = trial._replace(kernel=None)
        backend, size, minimum = self.backend, trial.local_size, trial.min_work_groups_per_cu
        try:
            allowed = bounds_for(general, size, general.options.policy)
        except LaunchError as error:
            return trial._replace(skipped=str(error))
        kernel = general.with_bounds(merge(allowed, size_bound(size, minimum), "override"))
        # A mistake in the call is the same for every candidate, so it ends the search.
        request, binder = self._request(kernel, size, trial.settings), binder_of(kernel)
        args = value_for(self.args, size, trial.settings)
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
            rehearsal.require_room(general, launch, frame, backend)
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

    def _request(self, kernel: Kernel, size: Sizes, settings: Settings) -> Request:
        global_size = value_for(self.global_size, size, settings)
        local_size, group = (None, size) if kernel.kind == "range" else (size, None)
        cluster, cooperative, scratch = self.properties
        return read_request(kernel, global_size, local_size, cluster, cooperative, group, scratch)

    def _disagreement(self, trial: Trial, written: Outputs) -> str | None:
        outputs = {
            name: values
            for name, values in written.items()
            if self.compared is None or self.compared & {name, re.split(r"[.\[]", name)[0]}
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
            f"{trial.label} disagrees with {first.label}: {found}; name a candidate that is right "
            "with reference=, or relax rtol=, atol= or compare="
        )
