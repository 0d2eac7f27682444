"""Checks that an array's elements are those that a pointer or an accessor expects."""

from __future__ import annotations

from collections.abc import Iterator
from math import prod
from typing import Any, NamedTuple

import numpy as np

from ...core.description import Layout, Member
from ...errors import LaunchError

DType = np.dtype[Any]
_CHARACTERS = (np.dtype("int8"), np.dtype("uint8"), np.dtype("S1"))


class Element:
    """An element type, and the arrays that hold it.

    An array holds it as records, or, if the type is all of one scalar like a `float4`, as that
    scalar with a last axis for the lanes.
    """

    def __init__(self, layout: Layout) -> None:
        self.layout = layout
        self._is_lanes: dict[DType, bool] = {}

    def shape_of(self, shape: tuple[int, ...], dtype: DType) -> tuple[int, ...]:
        """An array's shape counted in elements. Raises LaunchError if it holds something else."""
        if dtype not in self._is_lanes:
            self._is_lanes[dtype] = self._classify(dtype)
        if not self._is_lanes[dtype]:
            return shape
        lanes = self.layout.size // dtype.itemsize
        rest, taken = list(shape), 1
        while rest and taken % lanes:
            taken *= rest.pop()
            if taken % lanes and (not taken or lanes % taken):
                break
        if taken % lanes:
            raise LaunchError(
                f"a {self.layout.type} takes the room of {lanes} {dtype}, and the array's shape is "
                f"{shape}; give it a last axis of {lanes}"
            )
        return (*rest, taken // lanes) if taken != lanes or not rest else tuple(rest)

    def _classify(self, dtype: DType) -> bool:
        layout = self.layout
        if dtype.hasobject:
            raise LaunchError("the array holds Python objects")
        if layout.kind == "opaque" or self._is_text(dtype):
            return False
        expected = _dtype_of(layout)
        if dtype == expected:
            return False
        expected_name = str(expected)
        if layout.kind in ("struct", "array"):
            if dtype.itemsize == layout.size and _is_same_record(dtype, expected, layout):
                return False
            kinds = {run.kind for run in _runs(expected)}
            if len(kinds) == 1 and layout.size % (lane := kinds.pop()).itemsize == 0:
                if dtype == lane:
                    return layout.size > lane.itemsize
                expected_name = f"{layout.size // lane.itemsize} x {lane}"
        raise LaunchError(f"expected an array of {expected_name} ({layout.type}), not of {dtype}")

    def _is_text(self, dtype: DType) -> bool:
        return self.layout.type in ("char", "const char") and dtype in _CHARACTERS


def element_of(layout: Layout) -> Layout:
    assert layout.element is not None
    return layout.element


def flat_members(layout: Layout, offset: int = 0) -> Iterator[Member]:
    """A struct's members by the names that C++ reaches them with."""
    for member in layout.members:
        if layout.is_vector and member.layout.length == 4 and layout.type.endswith(("3", "3>")):
            # The fourth lane of a `vec` of three is padding.
            lanes = member.layout._replace(length=3, size=member.layout.size // 4 * 3)
            yield member._replace(offset=offset + member.offset, layout=lanes)
        elif member.name:
            yield member._replace(offset=offset + member.offset)
        elif member.bits is None:  # an anonymous struct or union
            yield from flat_members(member.layout, offset + member.offset)


def is_empty(layout: Layout) -> bool:
    if layout.kind == "array":
        return layout.length == 0 or (layout.element is not None and is_empty(layout.element))
    return layout.kind == "struct" and all(is_empty(m.layout) for m in flat_members(layout))


def has_pointer(layout: Layout) -> bool:
    if layout.kind in ("pointer", "accessor", "local_accessor"):
        return True
    parts = [layout.element] if layout.element else [member.layout for member in layout.members]
    return any(map(has_pointer, parts))


def _dtype_of(layout: Layout) -> DType:
    if layout.kind == "scalar":
        return np.dtype(layout.dtype)
    if layout.kind == "pointer":
        return np.dtype("uint64")
    if layout.kind == "array" and layout.element:
        return np.dtype((_dtype_of(layout.element), (layout.length,)))
    members = [m for m in flat_members(layout) if m.bits is None and not is_empty(m.layout)]
    names = [member.name for member in members]
    return np.dtype(
        {
            # A member may hide one of a base.
            "names": [name + "_" * names[i + 1 :].count(name) for i, name in enumerate(names)],
            "formats": [_dtype_of(member.layout) for member in members],
            "offsets": [member.offset for member in members],
            "itemsize": layout.size,
        }
    )


class _Run(NamedTuple):
    """Scalars of one kind in a record: one, or those of one member in all elements of arrays."""

    kind: DType
    offset: int
    shape: tuple[int, ...]
    strides: tuple[int, ...]


def _is_same_record(given: DType, expected: DType, layout: Layout) -> bool:
    """The same scalars lie at the same offsets, and no field stands in for another."""
    if given.kind == "V" and not given.names:
        return True  # plain bytes
    expected_runs, given_runs = set(_runs(expected)), set(_runs(given))
    if not _names_agree(given, expected) or not (expected_runs or given.names or is_empty(layout)):
        return False
    # Fields of the array's that lie in our padding or our bit-fields do no harm.
    if expected_runs <= given_runs:
        return True
    needed, matched = np.zeros((2, layout.size), bool)  # by byte; of a union, one member is enough
    for kind in {run.kind for run in expected_runs}:
        starts = _starts(expected_runs, kind, layout.size)
        common = starts & _starts(given_runs, kind, layout.size)
        for byte in range(kind.itemsize):
            needed[byte:] |= starts[: layout.size - byte]
            matched[byte:] |= common[: layout.size - byte]
    return bool((needed == matched).all())


def _names_agree(given: DType, expected: DType) -> bool:
    given_fields, expected_fields = given.base.fields, expected.base.fields
    if not (given_fields and expected_fields):
        return True
    return all(
        given_fields[name][1] == expected_fields[name][1]
        and _names_agree(given_fields[name][0], expected_fields[name][0])
        for name in given_fields.keys() & expected_fields.keys()
    )


def _starts(runs: set[_Run], kind: DType, size: int) -> np.ndarray[Any, Any]:
    """For each byte of a record, whether such a scalar starts there."""
    starts = np.zeros(size, bool)
    for run in runs:
        if run.kind == kind:
            np.ndarray(run.shape, bool, starts, run.offset, run.strides)[...] = True
    return starts


def _runs(dtype: DType) -> Iterator[_Run]:
    if dtype.subdtype:
        count, stride = prod(dtype.shape), dtype.base.itemsize
        for run in _runs(dtype.base) if count else ():
            yield run._replace(shape=(count, *run.shape), strides=(stride, *run.strides))
    elif dtype.fields is not None:
        for member, offset, *_ in dtype.fields.values():
            yield from (run._replace(offset=offset + run.offset) for run in _runs(member))
    elif dtype.kind == "c":
        yield from _runs(np.dtype((f"{dtype.str[0]}f{dtype.itemsize // 2}", (2,))))
    elif dtype.kind == "S":
        yield from _runs(np.dtype(("int8", (dtype.itemsize,))))
    else:
        yield _Run(dtype, 0, (), ())
