"""Computes the expected results of the longer kernels, in NumPy and double precision."""

from __future__ import annotations

import math
from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]


def swept(grid: Array, center: float, side: float) -> Array:
    """Returns the grid after one sweep of the stencil. Its faces stay zero."""
    inside = (slice(1, -1),) * 3
    result = np.zeros(grid.shape)
    for axis in range(3):
        for shift in (-1, 1):
            result[inside] += side * np.roll(grid, shift, axis)[inside]
    result[inside] += center * grid[inside]
    return result


def convolved(image: Array, weights: Array) -> Array:
    height, width = image.shape
    padded = np.pad(image.astype(float), len(weights) // 2, mode="edge")
    rows = np.array(sum(w * padded[:, k : k + width] for k, w in enumerate(weights)))
    return np.array(sum(w * rows[k : k + height] for k, w in enumerate(weights)))


def accelerations(targets: Array, bodies: Array, softening: float) -> Array:
    positions, masses = bodies[:, :3].astype(float), bodies[:, 3]
    result = np.zeros(targets.shape)
    for target, acceleration in zip(targets, result, strict=True):
        offsets = positions - target[:3]
        acceleration[:3] = masses * ((offsets**2).sum(axis=1) + softening) ** -1.5 @ offsets
    return result


def option_prices(options: Array, rate: float, volatility: float) -> tuple[Array, Array]:
    """Returns the prices of calls and puts, from rows of spot prices, strikes and years."""
    spot, strike, years = options.astype(float)
    cdf = np.vectorize(lambda x: (1 + math.erf(x / math.sqrt(2))) / 2)
    spread = volatility * np.sqrt(years)
    d1 = (np.log(spot / strike) + (rate + volatility**2 / 2) * years) / spread
    d2, discounted = d1 - spread, strike * np.exp(-rate * years)
    return spot * cdf(d1) - discounted * cdf(d2), discounted * cdf(-d2) - spot * cdf(-d1)


def swung(states: Array, times: Array, model: Array, dt: float) -> Array:
    gravity, drag, exponent, drive, frequency, decay = model.item()

    def slope(time: Array, state: Array) -> Array:
        angle, speed = state.T
        push = drive * np.exp(-decay * time) * np.cos(frequency * time)
        friction = drag * speed * (1 + speed**2) ** exponent
        return np.stack([speed, push - gravity * np.sin(angle) - friction], axis=1)

    return states + dt * slope(times + dt / 2, states + dt / 2 * slope(times, states))


def lorenz96(state: Array, steps: int, dt: float, forcing: float) -> Array:
    def tendency(x: Array) -> Array:
        ahead, behind, two_behind = (np.roll(x, shift, axis=0) for shift in (-1, 1, 2))
        return np.array((ahead - two_behind) * behind - x + forcing)

    x = state.astype(float)
    for _ in range(steps):
        k1 = tendency(x)
        k2 = tendency(x + dt / 2 * k1)
        k3 = tendency(x + dt / 2 * k2)
        x = x + dt / 6 * (k1 + 2 * k2 + 2 * k3 + tendency(x + dt * k3))
    return x
