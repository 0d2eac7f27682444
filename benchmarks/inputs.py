"""Builds each kernel's workload. `n` is roughly the number of elements in its largest array."""

from __future__ import annotations

from collections.abc import Callable
from math import isqrt
from typing import Literal

import numpy as np
from numpy import float16, float32, float64, int32, uint32, uint64

import sycl2ptx

from . import references
from .references import Array
from .workload import Workload

# On a GPU, far more than its caches hold.
_ELEMENTS = {"small": 2**13, "cpu": 2**22, "gpu": 2**26}
_SAMPLED = 500


def workload_for(name: str, size: Literal["small", "cpu", "gpu"]) -> Workload:
    return _MAKERS[name](_ELEMENTS[size])


def _uniform(*shape: int, low: float = 0, high: float = 1, dtype: type = float32) -> Array:
    return np.random.default_rng(shape).uniform(low, high, shape).astype(dtype)


def _sample(n: int) -> slice:
    """Picks indices to check. An odd stride makes them meet every position in a work-group."""
    return slice(None, None, n // _SAMPLED | 1)


def _saxpy(n: int) -> Workload:
    x, y = _uniform(2, n)
    return Workload(
        (n,), (256,), {"x": x, "y": y}, {"a": float32(3)}, {"y": 3 * x + y},
        takes_any_local_size=True,
    )  # fmt: skip


def _triad(n: int) -> Workload:
    a, b, c = _uniform(3, n, dtype=float64)
    scalars = {"n": uint64(n), "scalar": float64(0.4)}
    return Workload(
        (n,), (256,), {"a": a, "b": b, "c": c}, scalars, {"a": b + 0.4 * c},
        tolerance=1e-14, takes_any_local_size=True,
    )  # fmt: skip


def _stencil(n: int) -> Workload:
    side = 2 ** (n.bit_length() // 3)
    shape = nz, ny, nx = n // (side * side // 2), side // 2, side
    grid = _uniform(*shape)
    scalars = {"nz": uint64(nz), "ny": uint64(ny), "nx": uint64(nx)}
    return Workload(
        global_size=(nz - 2, ny - 2, nx - 2),
        local_size=(1, 4, 64),
        arrays={"in": grid, "out": np.zeros_like(grid)},
        scalars={**scalars, "center": float32(0.4), "side": float32(0.1)},
        expected={"out": references.swept(grid, 0.4, 0.1)},
        takes_any_local_size=True,
    )


def _convolution(n: int) -> Workload:
    height = isqrt(n // 2) // 16 * 16
    image, weights = _uniform(height, 2 * height), _uniform(9)
    by_value = np.array([(weights,)], [("weights", float32, 9)])
    return Workload(
        global_size=image.shape,
        local_size=(16, 32),
        arrays={"in": image, "out": np.zeros_like(image)},
        scalars={"height": int32(height), "width": int32(2 * height), "filter": by_value},
        expected={"out": references.convolved(image, weights)},
    )


def _strided_size(n: int) -> tuple[int]:
    """Returns a global size for a strided loop: at most enough to fill a large GPU twice."""
    return (min(n // 8, 2**19),)


def _reduction(n: int) -> Workload:
    values = _uniform(n - 5)
    return Workload(
        global_size=_strided_size(n),
        local_size=(256,),
        arrays={"in": values, "total": np.zeros(1, float32)},
        scalars={"n": uint64(len(values))},
        expected={"total": values.sum(dtype=float64, keepdims=True)},
        tolerance=5e-5,
        takes_any_local_size=True,
    )


def _histogram(n: int) -> Workload:
    words = _uniform(n - 5, high=2**32, dtype=uint32)
    chunks = np.array_split(words.view(np.uint8), 64)  # bincount widens its input to 64 bits
    return Workload(
        global_size=_strided_size(n),
        local_size=(256,),
        arrays={"words": words, "counts": np.zeros(256, uint32)},
        scalars={"n": uint64(len(words))},
        expected={"counts": np.sum([np.bincount(each, minlength=256) for each in chunks], axis=0)},
        takes_any_local_size=True,
    )


def _scan(n: int) -> Workload:
    values = _uniform(n, low=-100, high=100, dtype=int32)
    sums = values.reshape(-1, 512).cumsum(axis=1)
    return Workload(
        global_size=(n // 2,),
        local_size=(256,),
        arrays={"in": values, "out": np.zeros_like(values), "totals": np.zeros(len(sums), int32)},
        scalars={},
        expected={"out": sums.ravel() - values, "totals": sums[:, -1]},
        local_accessors={"tree": sycl2ptx.Local(528)},
    )


def _matmul(elements: int) -> Workload:
    m = max(isqrt(elements) // 2, 256)
    n, k = m + 128, m // 2 - 104  # all different, so that a mix-up shows
    a, b = _uniform(m, k, low=-1), _uniform(k, n, low=-1)
    matrices = {"a": a, "b": b, "c": np.zeros((m, n), float32)}
    return Workload(
        global_size=(m // 8, n // 8),
        local_size=(16, 16),
        arrays={name: matrix.reshape(-1, 4) for name, matrix in matrices.items()},
        scalars={"n": int32(n), "k": int32(k)},
        expected={"c": (a.astype(float64) @ b).reshape(-1, 4)},
    )


def _tensor_matmul(elements: int) -> Workload:
    m = max(isqrt(elements) // 2, 128)
    n, k = m + 128, m // 2 + 32
    a, b = _uniform(m, k, low=-1, dtype=float16), _uniform(n, k, low=-1, dtype=float16)
    sample = _sample(m)
    return Workload(
        global_size=(m // 128, 2 * n),
        local_size=(1, 256),
        arrays={"a": a, "b": b, "c": np.zeros((m, n), float32)},
        scalars={"n": int32(n), "k": int32(k)},
        expected={"c": a[sample].astype(float64) @ b.astype(float64).T},
        sample=sample,
        tolerance=1e-4,  # tensor cores may cut their sums off instead of rounding them
    )


def _nbody(elements: int) -> Workload:
    n = max(elements // 512, 512)
    bodies, sample = _uniform(n, 4), _sample(n)
    return Workload(
        global_size=(n,),
        local_size=(256,),
        arrays={"bodies": bodies, "accelerations": np.ones_like(bodies)},
        scalars={"n": int32(n), "softening": float32(0.01)},
        expected={"accelerations": references.accelerations(bodies[sample], bodies, 0.01)},
        sample=sample,
        tolerance=2e-4,  # of a long sum in single precision
    )


def _black_scholes(elements: int) -> Workload:
    n = elements // 4 - 5
    options, sample = _uniform(5, n, low=1, high=10), _sample(n)
    calls, puts = references.option_prices(options[:3, sample], rate=0.02, volatility=0.3)
    return Workload(
        global_size=(n,),
        local_size=(256,),
        arrays=dict(zip(("spot", "strike", "years", "call", "put"), options, strict=True)),
        scalars={"n": uint64(n), "rate": float32(0.02), "volatility": float32(0.3)},
        expected={"call": calls, "put": puts},
        sample=sample,
        takes_any_local_size=True,
    )


def _pendulum(elements: int) -> Workload:
    n = (padded := elements // 8) - 5
    states = _uniform(n, 2, low=-3, high=3, dtype=float64)
    times, sample = _uniform(n, high=20, dtype=float64), _sample(n)
    members = "gravity drag exponent drive frequency decay".split()
    model = np.array([(9.8, 0.1, 0.35, 1.2, 0.7, 0.05)], [(each, float64) for each in members])
    return Workload(
        global_size=(padded,),
        local_size=(128,),
        arrays={"times": times, "states": states},
        scalars={"n": int32(n), "model": model, "dt": float64(0.01)},
        expected={"states": references.swung(states[sample], times[sample], model, 0.01)},
        sample=sample,
        tolerance=1e-13,
        takes_any_local_size=True,
    )


def _lorenz96(elements: int) -> Workload:
    n, steps = max(elements // 128, 512), 32
    state, sample = _uniform(24, n, low=-2, high=6), (slice(None), _sample(n))
    return Workload(
        global_size=(n,),
        local_size=(256,),
        arrays={"state": state},
        scalars={"n": int32(n), "steps": int32(steps), "dt": float32(0.01), "forcing": float32(8)},
        expected={"state": references.lorenz96(state[sample], steps, 0.01, 8)},
        sample=sample,
        takes_any_local_size=True,
    )


def _softmax(n: int) -> Workload:
    rows, sample = _uniform(n // 256, 256, low=-4, high=4), _sample(n // 256)
    powers = np.exp(rows[sample], dtype=float64)
    return Workload(
        global_size=(32 * len(rows),),
        local_size=(128,),
        arrays={"in": rows, "out": np.zeros_like(rows)},
        scalars={},
        expected={"out": powers / powers.sum(axis=1, keepdims=True)},
        sample=sample,
    )


_MAKERS: dict[str, Callable[[int], Workload]] = {
    maker.__name__.removeprefix("_"): maker
    for maker in (
        _saxpy, _triad, _stencil, _convolution, _reduction, _histogram, _scan, _matmul, _nbody,
        _black_scholes, _pendulum, _lorenz96, _softmax, _tensor_matmul,
    )
}  # fmt: skip
