"""Reads DLPack capsules.

We borrow a capsule and leave it unconsumed, so its own destructor calls the producer's deleter,
once, when the last reference goes.
"""

from __future__ import annotations

import ctypes
from ctypes import POINTER, c_int32, c_int64, c_uint8, c_uint16, c_uint32, c_uint64, c_void_p
from functools import cache
from typing import Any, NamedTuple

import numpy as np

from ...errors import LaunchError

CPU, CUDA, CUDA_HOST, CUDA_MANAGED = 1, 2, 3, 13
_READ_ONLY, _IS_COPY = 1, 2
_NUMPY_KINDS = {0: "i", 1: "u", 2: "f", 5: "c", 6: "b"}
_BFLOAT = 4
# Equal to any two plain bytes, and told from them by `is_bfloat16`.
_BFLOAT16 = np.dtype("V2", metadata={"bfloat16": True})


class _DLTensor(ctypes.Structure):
    _fields_ = (
        ("data", c_void_p),
        ("device_type", c_int32),
        ("device_id", c_int32),
        ("ndim", c_int32),
        ("type_code", c_uint8),
        ("bits", c_uint8),
        ("lanes", c_uint16),
        ("shape", POINTER(c_int64)),
        ("strides", POINTER(c_int64)),
        ("byte_offset", c_uint64),
    )


class _DLManagedTensorVersioned(ctypes.Structure):
    _fields_ = (
        ("major", c_uint32),
        ("minor", c_uint32),
        ("manager", c_void_p),
        ("deleter", c_void_p),
        ("flags", c_uint64),
        ("tensor", _DLTensor),
    )


# Prototypes of our own: those on `ctypes.pythonapi` are shared with every other library.
_capsule_name = ctypes.PYFUNCTYPE(ctypes.c_char_p, ctypes.py_object)(
    ("PyCapsule_GetName", ctypes.pythonapi)
)
_capsule_pointer = ctypes.PYFUNCTYPE(c_void_p, ctypes.py_object, ctypes.c_char_p)(
    ("PyCapsule_GetPointer", ctypes.pythonapi)
)


class Tensor(NamedTuple):
    address: int
    shape: tuple[int, ...]
    strides: tuple[int, ...] | None  # in bytes
    dtype: np.dtype[Any]
    is_read_only: bool
    capsule: object


def export(producer: Any, stream: int | None) -> Tensor:
    """The producer makes `stream` wait for its own work on the tensor."""
    try:
        try:
            capsule = producer.__dlpack__(stream=stream, max_version=(1, 0))
        except TypeError:  # PyTorch 2.7, for one, knows only DLPack 0.8 and takes no `max_version`
            capsule = producer.__dlpack__(stream=stream)
        name = _capsule_name(capsule)
    except (BufferError, RuntimeError, TypeError, ValueError) as error:
        raise LaunchError(f"DLPack cannot export the array: {error}") from error

    if name == b"dltensor":
        tensor, flags = _DLTensor.from_address(_capsule_pointer(capsule, name)), 0
    elif name == b"dltensor_versioned":
        managed = _DLManagedTensorVersioned.from_address(_capsule_pointer(capsule, name))
        if managed.major != 1:
            raise LaunchError(f"the array uses DLPack {managed.major}, and we read version 1")
        tensor, flags = managed.tensor, managed.flags
    else:
        raise LaunchError(f"__dlpack__ returned a capsule named {name!r}")

    dtype, rank = _dtype(tensor.type_code, tensor.bits, tensor.lanes), tensor.ndim
    strides = tuple([s * dtype.itemsize for s in tensor.strides[:rank]]) if tensor.strides else None
    return Tensor(
        (tensor.data or 0) + tensor.byte_offset,
        tuple(tensor.shape[:rank]),
        strides,
        dtype,
        bool(flags & (_READ_ONLY | _IS_COPY)),  # what is written to a copy would be lost
        capsule,
    )


def is_bfloat16(dtype: np.dtype[Any]) -> bool:
    """Also for the NumPy type that the package ml_dtypes adds."""
    return dtype.name == "bfloat16" or "bfloat16" in (dtype.metadata or ())


@cache
def _dtype(code: int, bits: int, lanes: int) -> np.dtype[Any]:
    """A type that NumPy lacks, such as bfloat16, is plain bytes."""
    if bits % 8:
        raise LaunchError(f"the array's elements have {bits} bits; view it as bytes")
    if (code, bits, lanes) == (_BFLOAT, 16, 1):
        return _BFLOAT16
    if lanes == 1 and code in _NUMPY_KINDS:
        try:
            return np.dtype(f"{_NUMPY_KINDS[code]}{bits // 8}")
        except TypeError:
            pass
    return np.dtype(f"V{bits // 8 * lanes}")
