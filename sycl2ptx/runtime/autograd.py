"""Keeps PyTorch's autograd right when a kernel works on its tensors.

Autograd notices that a saved tensor has changed by the tensor's version counter, so a launch
advances the counter of each tensor that its kernel may write. PyTorch is never imported here.
"""

from __future__ import annotations

import warnings
from collections.abc import Callable, Sequence
from contextvars import ContextVar
from sys import modules
from typing import TYPE_CHECKING, Any
from weakref import WeakKeyDictionary

from ..errors import LaunchError, ToolError
from ..nvptx.only_read import OnlyRead
from ..support.callers import depth_of_caller
from .arguments.binder import binder_of
from .arguments.frame import ArgumentError, ArrayUse, Frame

if TYPE_CHECKING:
    from ..kernel import Kernel

# Inside an operator: the name and the storage of each input that it has promised not to change.
protected: ContextVar[Sequence[tuple[str, object]]] = ContextVar("protected", default=())

_analyses: WeakKeyDictionary[Kernel, dict[str, OnlyRead | None]] = WeakKeyDictionary()


def written_tensors(kernel: Kernel, arch: str, frame: Frame) -> list[ArrayUse]:
    """Sources often leave `const` out, so the code decides for a pointer that allows writing."""
    uses = [use for use in frame.arrays if use.is_written and use.array.tensor is not None]
    if not uses or (only_read := _analysis(kernel, arch)) is None:
        return uses
    binder, reset = binder_of(kernel), {offset for offset, _ in frame.resets}
    return [
        use
        for use in uses
        if use.offset in reset or not only_read.holds_for(*binder.place_of(use.offset))
    ]


def guarded(start: Callable[[], None], frame: Frame, kernel_name: str) -> Callable[[], None]:
    """Returns `start` with what autograd needs before each launch."""
    torch, written = modules["torch"], frame.written_tensors
    tensors = [use for use in frame.arrays if use.array.tensor is not None]

    def guarded_start() -> None:
        if torch.is_grad_enabled():
            _mind_gradients(tensors, written, kernel_name)
        for use in written:
            note_write(use.array.tensor, use.name, kernel_name)
        start()

    return guarded_start


def note_write(tensor: Any, name: str, kernel_name: str) -> None:
    for input_name, storage in protected.get():
        if tensor.untyped_storage() is storage:
            raise _refusal(
                kernel_name,
                name,
                f"the kernel may write to the operator's input '{input_name}'; list that in "
                "mutates=, or make the pointer const if the kernel only reads it",
            )
    modules["torch"].autograd.graph.increment_version(tensor)


def _mind_gradients(tensors: list[ArrayUse], written: Sequence[ArrayUse], kernel_name: str) -> None:
    tracked = next((use for use in tensors if use.array.tensor.requires_grad), None)
    if tracked is None:
        return
    untracked = None
    for use in written:
        tensor = use.array.tensor
        if tensor.requires_grad and not (tensor if tensor._base is None else tensor._base).is_leaf:
            raise _refusal(
                kernel_name,
                use.name,
                "the kernel may write to the tensor, whose gradient would then be wrong; make the "
                "launch an operator with sycl2ptx.pytorch.sycl_op, or use torch.no_grad()",
            )
        if not tensor.requires_grad and (tensor.is_floating_point() or tensor.is_complex()):
            untracked = use
    if untracked:
        warnings.warn(
            f"autograd does not record the launch of '{kernel_name}', so no gradient will flow "
            f"from '{untracked.name}' to '{tracked.name}'; make the launch an operator with "
            "sycl2ptx.pytorch.sycl_op, or use torch.no_grad()",
            RuntimeWarning,
            stacklevel=depth_of_caller(),
        )


def _analysis(kernel: Kernel, arch: str) -> OnlyRead | None:
    """None where the types must decide. If the source tests for a GPU, the CPU runs other code."""
    by_arch = _analyses.setdefault(kernel, {})
    if arch not in by_arch:
        try:
            is_plain = kernel._origin is None
            by_arch[arch] = OnlyRead(kernel.ptx_for(arch), kernel.symbol) if is_plain else None
        except ToolError:  # the CPU queue works without libdevice
            by_arch[arch] = None
    return by_arch[arch]


def _refusal(kernel_name: str, name: str, problem: str) -> LaunchError:
    return LaunchError(f"cannot launch '{kernel_name}': {ArgumentError(name, problem)}")
