"""Compares the outputs of two launches: integers exactly, floating point within a tolerance."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

import numpy as np

from ..runtime.arguments.dlpack import is_bfloat16

Values = np.ndarray[Any, Any]
Outputs = dict[str, Values]  # by the argument's name


def difference(found: Outputs, expected: Outputs, rtol: float, atol: float) -> str | None:
    """Describes the first difference between two sets of outputs, or returns None."""

    def compare(name: str, actual: Values, reference: Values) -> Iterator[str]:
        if actual.shape != reference.shape or actual.dtype != reference.dtype:
            yield f"{name} has another shape or type; leave it out of compare="
        elif actual.dtype.names:
            for field in actual.dtype.names:
                yield from compare(f"{name}.{field}", actual[field], reference[field])
        elif is_bfloat16(actual.dtype):
            yield from compare(name, _widened(actual), _widened(reference))
        else:
            if actual.dtype.kind in "fc":
                with np.errstate(all="ignore"):
                    differs = ~np.isclose(actual, reference, rtol, atol, equal_nan=True)
            else:
                differs = actual != reference
            if count := np.count_nonzero(differs):
                first = np.unravel_index(np.argmax(differs), actual.shape)
                yield (
                    f"{name}{[int(index) for index in first]} is {actual[first]}, not "
                    f"{reference[first]} ({count} of {actual.size} values differ)"
                )

    differences = (
        each
        for name in expected
        if name in found
        for each in compare(name, found[name], expected[name])
    )
    return next(differences, None)


def _widened(values: Values) -> Values:
    """A bfloat16 is the upper half of a float."""
    return np.left_shift(values.view(np.uint16), 16, dtype=np.uint32).view(np.float32)
