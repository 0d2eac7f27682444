"""Whether two launches wrote the same: integers exactly, floating point within a tolerance."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

import numpy as np

Values = np.ndarray[Any, Any]
Outputs = dict[str, Values]  # by the argument's name


def difference(found: Outputs, expected: Outputs, rtol: float, atol: float) -> str | None:
    """The first, in words."""

    def compare(name: str, ours: Values, theirs: Values) -> Iterator[str]:
        if ours.shape != theirs.shape or ours.dtype != theirs.dtype:
            yield f"{name} has another shape or type; leave it out of compare="
        elif ours.dtype.names:
            for field in ours.dtype.names:
                yield from compare(f"{name}.{field}", ours[field], theirs[field])
        else:
            if ours.dtype.kind in "fc":
                with np.errstate(all="ignore"):
                    differs = ~np.isclose(ours, theirs, rtol, atol, equal_nan=True)
            else:
                differs = ours != theirs
            if count := np.count_nonzero(differs):
                first = np.unravel_index(np.argmax(differs), ours.shape)
                yield (
                    f"{name}{[int(index) for index in first]} is {ours[first]}, not "
                    f"{theirs[first]} ({count} of {ours.size} values differ)"
                )

    differences = (
        each
        for name in expected
        if name in found
        for each in compare(name, found[name], expected[name])
    )
    return next(differences, None)
