"""Chooses the instruction for each operation on `joint_matrix`, or says why there is none.

The library passes the matrices to a `matrix.*` intrinsic by pointer, and their types say the rest.
"""

from __future__ import annotations

from collections.abc import Iterator

from ....core.description import DeviceLimits
from ....core.tensor_cores import CPP_TYPES, PRODUCTS, Product, Shape
from ....core.tuples import NamedTuple
from ...model import tree, types
from ...model.types import Class, Pointer, Type, Value

_MATRIX = "sycl::ext::oneapi::experimental::matrix"
_NUMBERS: dict[Type, str] = {
    types.HALF: "f16",
    types.FLOAT: "f32",
    types.DOUBLE: "f64",
    types.SIGNED_CHAR: "s8",
    types.UNSIGNED_CHAR: "u8",
    types.INT: "s32",
}
_CLASSES = {"sycl::ext::oneapi::bfloat16": "bf16", f"{_MATRIX}::precision::tf32": "tf32"}
_USES = {"a": "use::a", "b": "use::b", "c": "use::accumulator"}  # in the order of `enum use`
_LAYOUTS = ("row", "col", "dynamic")


class _Matrix(NamedTuple):
    type: str  # as in PTX, if tensor cores know it
    use: str
    size: tuple[int, int]
    layout: str

    def __str__(self) -> str:
        return f"{_show(self.size)} {CPP_TYPES.get(self.type, self.type)}"


def instruction_for(node: tree.Intrinsic) -> str:
    """The intrinsic's whole name, once `problem_with` has found none."""
    if not (matrices := _matrices_of(node)):
        return node.name
    _, shape = next(_suitable(matrices))
    if len(matrices) == 1:
        type_, use, _, layout = matrices[0]
        return f"{node.name}.{use}.{shape}.{type_}.{layout}"
    d, a, b, c = matrices
    return f"{node.name}.{shape}.{a.layout}.{b.layout}.{d.type}.{a.type}.{c.type}"


def problem_with(node: tree.Intrinsic, device: DeviceLimits) -> str | None:
    matrices = _matrices_of(node)
    for each in matrices:
        if problem := _lack_of([each], device, f"joint_matrix of {each} for {_USES[each.use]}"):
            return f"{problem}; {device.name} has {_sizes_on(device, each.use)}"
    if len(matrices) > 1:
        d, a, b, c = matrices
        product = f"joint_matrix_mad of {a} times {b} plus {c} to {d}"
        if problem := _lack_of(matrices, device, product):
            return f"{problem}; {device.name} multiplies {_types_on(device)}"
    return None


def _lack_of(matrices: list[_Matrix], device: DeviceLimits, what: str) -> str | None:
    oldest = min((each.oldest_architecture for each, _ in _suitable(matrices)), default=None)
    if oldest is None:
        return f"no GPU has a {what}"
    return f"a {what} needs sm_{oldest} or newer" if oldest > device.number else None


def _suitable(matrices: list[_Matrix]) -> Iterator[tuple[Product, Shape]]:
    for product in PRODUCTS:
        if all(each.type in product.types_of(each.use) for each in matrices):
            for shape in product.shapes:
                if all(each.size == shape.size_of(each.use) for each in matrices):
                    yield product, shape


def _products_on(device: DeviceLimits) -> list[Product]:
    return [each for each in PRODUCTS if each.oldest_architecture <= device.number]


def _sizes_on(device: DeviceLimits, use: str) -> str:
    """Such as "half and int8_t in 16x16 and 8x16; double in 8x4"."""
    by_sizes: dict[str, list[str]] = {}
    named = set()
    for product in _products_on(device):
        sizes = _listed([_show(shape.size_of(use)) for shape in product.shapes])
        for type_ in product.types_of(use):
            if type_ not in named:
                named.add(type_)
                by_sizes.setdefault(sizes, []).append(CPP_TYPES[type_])
    return "; ".join(f"{_listed(names)} in {sizes}" for sizes, names in by_sizes.items())


def _types_on(device: DeviceLimits) -> str:
    return _listed(
        [
            f"two of {CPP_TYPES[each.factors]} into {' or '.join(CPP_TYPES[x] for x in each.sums)}"
            for each in _products_on(device)
        ]
    )


def _listed(words: list[str]) -> str:
    return " and ".join(filter(None, [", ".join(words[:-1]), words[-1]]))


def _show(size: tuple[int, int]) -> str:
    return "{}x{}".format(*size)


def _matrices_of(node: tree.Intrinsic) -> list[_Matrix]:
    pointees = (each.type.pointee for each in node.arguments if isinstance(each.type, Pointer))
    return [
        _described(each)
        for each in pointees
        if isinstance(each, Class) and each.record.is_instance_of(f"{_MATRIX}::joint_matrix")
    ]


def _described(matrix: Class) -> _Matrix:
    _, element, *values = matrix.record.arguments
    assert isinstance(element, Type)
    use, rows, columns, layout = (int(each.number) for each in values if isinstance(each, Value))
    type_ = _NUMBERS.get(element) or _CLASSES.get(str(element)) or f"'{element}'"
    return _Matrix(type_, [*_USES][use], (rows, columns), _LAYOUTS[layout])
