"""The matrix products that tensor cores compute. Types and shapes are named as in PTX."""

from __future__ import annotations

from collections.abc import Iterable

from .tuples import NamedTuple

INTRINSICS = "sycl.matrix."


class Shape(NamedTuple):
    """An m x k matrix `a` times a k x n matrix `b`, added to an m x n matrix `c`."""

    m: int
    n: int
    k: int

    def size_of(self, use: str) -> tuple[int, int]:
        return {"a": (self.m, self.k), "b": (self.k, self.n), "c": (self.m, self.n)}[use]

    def __str__(self) -> str:
        return f"m{self.m}n{self.n}k{self.k}"


class Product(NamedTuple):
    factors: str  # the type of `a` and `b`
    sums: tuple[str, ...]  # those that `c` and the result may each have
    shapes: tuple[Shape, ...]
    oldest_architecture: int

    def types_of(self, use: str) -> tuple[str, ...]:
        return self.sums if use == "c" else (self.factors,)


_DEPTH_16 = Shape(16, 16, 16), Shape(8, 32, 16), Shape(32, 8, 16)
# host/runtime/platform/matrix_combinations.cpp lists the same for programs that ask.
PRODUCTS = (
    Product("f16", ("f32", "f16"), _DEPTH_16, 75),
    Product("s8", ("s32",), _DEPTH_16, 75),
    Product("u8", ("s32",), _DEPTH_16, 75),
    Product("bf16", ("f32",), _DEPTH_16, 80),
    Product("tf32", ("f32",), (Shape(16, 16, 8),), 80),
    Product("f64", ("f64",), (Shape(8, 8, 4),), 80),
)
SHAPES = {str(shape): shape for product in PRODUCTS for shape in product.shapes}
CPP_TYPES = {
    "f16": "half",
    "s8": "int8_t",
    "u8": "uint8_t",
    "bf16": "bfloat16",
    "tf32": "tf32",
    "f64": "double",
    "f32": "float",
    "s32": "int32_t",
}


class Need(NamedTuple):
    architecture: int = 0
    reason: str = ""  # completes "it ..."


def need_of(intrinsics: Iterable[str]) -> Need:
    """The oldest architecture that has all the matrix instructions among a kernel's intrinsics."""
    words = {word for name in intrinsics if name.startswith(INTRINSICS) for word in name.split(".")}
    needs = (
        Need(
            number, f"has a joint_matrix of {CPP_TYPES[factors]}, which needs sm_{number} or newer"
        )
        for factors, _, _, number in PRODUCTS
        if factors in words
    )
    return max(needs, default=Need())
