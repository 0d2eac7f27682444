"""Reads NumPy arrays, DLPack tensors and `__cuda_array_interface__` objects into one form."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from math import prod
from typing import Any, NamedTuple

import numpy as np

from ...errors import LaunchError
from . import dlpack, libraries

# For `read_array`: the caller only looks at the array, so its producer need order nothing.
NO_STREAM = -1

_HAS_MOVED = "the array has been moved or resized since `bind`; bind it again"


@dataclass(frozen=True, eq=False)
class Strided:
    """The argument for a pointer whose kernel indexes by the array's strides.

    The array need not be contiguous. The kernel gets the address of its first element.
    """

    array: Any


class Array(NamedTuple):
    """Contiguous, in C order. A strided view is all that lies between its two ends."""

    address: int
    shape: tuple[int, ...]
    dtype: np.dtype[Any]
    size: int  # in bytes
    is_read_only: bool
    owner: object  # keeps the memory alive
    is_on_gpu: bool = False
    ordinal: int | None = None  # the GPU's, where the producer names it
    stream: int | None = None  # has work on the array that we must order ours with
    library: libraries.Library | None = None  # whose current stream is such a one, at each launch
    renew: Callable[[], None] | None = None  # to call before a launch that comes some time later
    tensor: Any = None  # the user's object, if that is PyTorch's
    strides: Sequence[int] | None = None  # in bytes, and only until `read_array` has judged them
    has_gaps: bool = False  # a strided view leaves some of these bytes out
    repeats: bool = False  # a strided view has a stride of 0


def read_array(value: Any, stream: int | None) -> Array:
    """`stream` is the one that the kernel will run on, or None on the CPU."""
    if isinstance(value, Strided):
        return _spanned(_read(value.array, stream))
    array = _read(value, stream)
    if array.strides is not None:
        _require_c_order(array.shape, array.strides, array.dtype.itemsize)
    return array


def _read(value: Any, stream: int | None) -> Array:
    if isinstance(value, np.ndarray):
        return _from_numpy(value)
    # DLPack comes first: PyTorch has both protocols, and orders its streams only for this one.
    # It has no records, though, and CuPy does.
    dtype = getattr(value, "dtype", None)
    has_records = isinstance(dtype, np.dtype) and dtype.kind == "V"
    if hasattr(value, "__dlpack__") and not (
        has_records and hasattr(value, "__cuda_array_interface__")
    ):
        return _from_dlpack(value, stream)
    if (interface := getattr(value, "__cuda_array_interface__", None)) is not None:
        _require_gpu_queue(stream)
        return _from_cuda_interface(value, interface)
    raise LaunchError(
        f"expected an array (NumPy, DLPack or __cuda_array_interface__), not {type(value).__name__}"
    )


def _from_numpy(value: np.ndarray[Any, Any]) -> Array:
    flags = value.flags
    if type(value) is not np.ndarray and np.ma.is_masked(value):
        raise LaunchError("the array is masked, and a kernel would use the values under the mask")
    address = value.ctypes.data
    array = Array(address, value.shape, value.dtype, value.nbytes, not flags.writeable, value)
    return array if flags.c_contiguous else array._replace(strides=value.strides)


def _from_dlpack(value: Any, stream: int | None) -> Array:
    try:
        device_type, ordinal = value.__dlpack_device__()
    except (AttributeError, BufferError, RuntimeError, ValueError) as error:
        raise LaunchError(f"DLPack cannot tell where the array is: {error}") from error
    is_on_gpu = device_type in (dlpack.CUDA, dlpack.CUDA_MANAGED)
    if is_on_gpu:
        _require_gpu_queue(stream)
    elif device_type not in (dlpack.CPU, dlpack.CUDA_HOST):
        raise LaunchError(f"the array is on another kind of device (DLPack type {device_type})")
    if is_tensor := libraries.is_tensor(value):
        _require_plain_values(value)
    # PyTorch exports nothing that requires a gradient. See autograd.py for what makes this safe.
    exported = value.detach() if is_tensor and value.requires_grad else value
    tensor = dlpack.export(exported, stream if is_on_gpu else None)
    library = libraries.maker_of(value) if is_on_gpu else None
    renew = None
    if is_tensor:
        renew = partial(_require_same_memory, value, value.data_ptr(), value.shape)
    elif is_on_gpu and not library:
        renew = partial(_export_again, value, stream, tensor)
    return Array(
        tensor.address,
        tensor.shape,
        tensor.dtype,
        prod(tensor.shape) * tensor.dtype.itemsize,
        tensor.is_read_only,
        (value, tensor.capsule),
        is_on_gpu,
        ordinal if device_type == dlpack.CUDA else None,
        _named_stream(value) if is_on_gpu and not library else None,
        library,
        renew,
        value if is_tensor else None,
        tensor.strides,
    )


def _require_plain_values(tensor: Any) -> None:
    """PyTorch exports such a view's memory, whose signs differ from the tensor's."""
    if tensor.is_conj():
        raise LaunchError("the tensor is a conjugate view; pass its resolve_conj()")
    if tensor.is_neg():
        raise LaunchError("the tensor is a negated view; pass its resolve_neg()")


def _require_same_memory(tensor: Any, address: int, shape: Sequence[int]) -> None:
    if (tensor.data_ptr(), tensor.shape) != (address, shape):
        raise LaunchError(_HAS_MOVED)


def _export_again(value: Any, stream: int | None, first: dlpack.Tensor) -> None:
    """Only then does the producer order its latest work before ours."""
    again = dlpack.export(value, stream)
    if (again.address, again.shape) != (first.address, first.shape):
        raise LaunchError(_HAS_MOVED)


def _named_stream(value: Any) -> int | None:
    """DLPack cannot make the producer's later work wait for ours. Its other protocol may."""
    try:
        return value.__cuda_array_interface__.get("stream") or None
    except (AttributeError, BufferError, KeyError, RuntimeError, TypeError, ValueError):
        return None


def _from_cuda_interface(value: Any, interface: dict[str, Any]) -> Array:
    try:
        address, is_read_only = interface["data"]
        shape, dtype = tuple(interface["shape"]), np.dtype(interface["typestr"])
        # Without fields, `descr` is one nameless entry.
        if dtype.kind == "V" and any(field[0] for field in interface.get("descr") or ()):
            dtype = np.lib.format.descr_to_dtype(interface["descr"])
    except (KeyError, TypeError, ValueError) as error:
        raise LaunchError(f"its __cuda_array_interface__ is malformed: {error!r}") from None
    if interface.get("mask") is not None:
        raise LaunchError("the array is masked")
    if (stream := interface.get("stream")) == 0:
        raise LaunchError("its __cuda_array_interface__ names stream 0, which the protocol forbids")
    size = prod(shape) * dtype.itemsize
    library = libraries.maker_of(value)
    array = Array(
        address or 0, shape, dtype, size, is_read_only, value, True, None, stream, library
    )
    return array._replace(strides=interface.get("strides"))


def _require_gpu_queue(stream: int | None) -> None:
    if stream is None:
        raise LaunchError("the array is on a GPU, and the queue runs on the CPU")


def _require_c_order(shape: Sequence[int], strides: Sequence[int], item_size: int) -> None:
    if 0 in shape:
        return
    expected = item_size * prod(shape)
    for length, stride in zip(shape, strides, strict=True):
        expected //= length
        if length > 1 and stride != expected:
            raise LaunchError(
                f"the array is not contiguous in C order (shape {tuple(shape)}, strides "
                f"{tuple(strides)} bytes); pass a contiguous copy, or sycl2ptx.Strided(array) if "
                "the kernel is given its strides"
            )


def _spanned(view: Array) -> Array:
    """The stretch of memory that a view lies in."""
    if view.strides is None or not view.size:
        return view
    item_size = view.dtype.itemsize
    axes = [axis for axis in zip(view.shape, view.strides, strict=True) if axis[0] > 1]
    if any(stride < 0 or stride % item_size for _, stride in axes):
        raise LaunchError(
            f"a view's strides must be whole elements and not negative, and these are "
            f"{tuple(view.strides)} bytes; pass a contiguous copy"
        )
    size = sum((length - 1) * stride for length, stride in axes) + item_size
    return view._replace(
        shape=(size // item_size,),
        size=size,
        strides=None,
        has_gaps=size > item_size * prod(length for length, stride in axes if stride),
        repeats=not all(stride for _, stride in axes),
    )
