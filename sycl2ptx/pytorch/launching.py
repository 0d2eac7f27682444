"""Launches a kernel where its tensors are: on that GPU's current stream, or on the CPU."""

from __future__ import annotations

from collections.abc import Mapping
from contextvars import ContextVar
from functools import cache
from typing import Any

import torch

from ..errors import LaunchError
from ..kernel import Kernel
from ..launching.global_sizes import GlobalSize
from ..launching.sizes import SizesLike
from ..runtime.api import Queue, Strided, require_kernel
from ..runtime.arguments.binder import Arguments
from ..runtime.untraced import untraced
from ..template import KernelTemplate

# True while PyTorch runs an operator on tensors without data, to learn its results' shapes.
skips_launches = ContextVar("skips_launches", default=False)

# By device and stream. PyTorch takes its streams from a small pool, and never destroys them.
_cuda_queues: dict[tuple[int, int], Queue] = {}


@untraced
def launch(
    kernel: Kernel | KernelTemplate,
    global_size: GlobalSize | None = None,
    local_size: SizesLike | None = None,
    *,
    args: Arguments,
    check: bool = True,
    **keywords: Any,
) -> None:
    """As `Queue.launch`, but in order with PyTorch's own work, so there is nothing to wait for.

    `check` is the CPU queue's, and has no effect on a GPU.
    """
    if skips_launches.get():
        return
    if not isinstance(kernel, KernelTemplate):
        require_kernel(kernel)
    devices: set[Any] = set()
    args = _detached(args, devices)
    if len(devices) != 1 or (device := next(iter(devices))).type not in ("cpu", "cuda"):
        found = " and ".join(sorted(map(str, devices))) or "none"
        raise LaunchError(
            f"cannot launch '{kernel.name}': its tensors must be on the CPU or on one CUDA device, "
            f"and they are on {found}"
        )
    queue = _cpu_queue(check) if device.type == "cpu" else _cuda_queue(device)
    queue.launch(kernel, global_size, local_size, args=args, **keywords)


@cache
def _cpu_queue(check: bool) -> Queue:
    return Queue("cpu", check=check)


def _cuda_queue(device: Any) -> Queue:
    stream = torch.cuda.current_stream(device).cuda_stream
    if (queue := _cuda_queues.get((device.index, stream))) is None:
        queue = _cuda_queues[device.index, stream] = Queue(str(device), stream=stream)
    return queue


def _detached(value: Any, devices: set[Any]) -> Any:
    """Returns `value` with plain tensors wherever autograd is not looking. Notes their devices.

    A GPU queue holds its arguments for a while, and must not keep their graphs alive with them.
    It also repeats a launch faster for a plain tensor than for a `Parameter`.
    """
    if isinstance(value, torch.Tensor):
        devices.add(value.device)
        return value if value.requires_grad and torch.is_grad_enabled() else value.detach()
    if isinstance(value, Strided):
        return Strided(_detached(value.array, devices))
    if isinstance(value, Mapping):
        return {name: _detached(each, devices) for name, each in value.items()}
    if isinstance(value, list | tuple):
        items = [_detached(each, devices) for each in value]
        return dict(zip(value._fields, items, strict=True)) if hasattr(value, "_fields") else items
    return value
