"""Reads CuPy's and PyTorch's arrays through their own attributes.

An export through DLPack takes longer than a launch. So it serves for the first array, and these
attributes tell whether a later one is just like it. Neither library is ever imported by us.
"""

from __future__ import annotations

import sys
from collections.abc import Callable, Hashable
from functools import cache
from typing import Any, NamedTuple


class Library(NamedTuple):
    # The address, the device's ordinal, and all else that decides whether a kernel takes the array.
    inspect: Callable[[Any], tuple[int, int, Hashable]]
    current_stream: Callable[[int], int]  # of the current device, whose ordinal it is given
    can_move: bool  # an array's memory and element type may change while the object stays


def library_of(value: object) -> Library | None:
    """Not for subclasses, which may mean something else by the same attributes."""
    kind = type(value)
    if kind is getattr(cupy := sys.modules.get("cupy"), "ndarray", None):
        return _cupy(cupy)
    if kind is getattr(torch := sys.modules.get("torch"), "Tensor", None):
        return _torch(torch)
    return None


def maker_of(value: object) -> Library | None:
    """For subclasses too, whose work goes on the same streams."""
    if isinstance(value, getattr(cupy := sys.modules.get("cupy"), "ndarray", ())):
        return _cupy(cupy)
    return _torch(sys.modules["torch"]) if is_tensor(value) else None


def is_tensor(value: object) -> bool:
    return isinstance(value, getattr(sys.modules.get("torch"), "Tensor", ()))


def is_symbolic(sizes: object) -> bool:
    """Whether a size, or one of several, is only a symbol that PyTorch traces with."""
    symbol = getattr(sys.modules.get("torch"), "SymInt", ())
    listed = sizes if isinstance(sizes, tuple | list) else (sizes,)
    return any(isinstance(each, symbol) for each in listed)


@cache
def _cupy(cupy: Any) -> Library:
    current_stream = cupy.cuda.get_current_stream

    def inspect(array: Any) -> tuple[int, int, Hashable]:
        data = array.data
        return data.ptr, data.device_id, (array.dtype, array.shape, array.strides)

    return Library(inspect, lambda _: current_stream().ptr, can_move=False)


@cache
def _torch(torch: Any) -> Library:
    def inspect(tensor: Any) -> tuple[int, int, Hashable]:
        try:
            is_plain = tensor.is_contiguous() and not tensor.requires_grad
            if is_plain and not (tensor.is_conj() or tensor.is_neg()) and tensor.is_cuda:
                return tensor.data_ptr(), tensor.get_device(), (tensor.dtype, tensor.shape)
        except RuntimeError:  # sparse or nested
            pass
        return 0, -1, None

    def current_stream(ordinal: int) -> Any:
        return torch.cuda.current_stream(ordinal).cuda_stream

    # PyTorch's own generated code calls this one, which makes no stream object.
    raw_stream = getattr(torch._C, "_cuda_getCurrentRawStream", current_stream)
    return Library(inspect, raw_stream, can_move=True)
