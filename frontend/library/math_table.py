"""Writes the C++ overloads of one function of math_rows.py, when its name is first looked up.

The overload for `vec` and `marray` recognises them by a member type, so a call on scalars never
loads their headers.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable
from functools import cache, partial

from ...core.tuples import NamedTuple
from . import math_rows
from .loader import MATH_H

_FLOATING = ("float", "double", "_Float16")


class Row(NamedTuple):
    result: str
    name: str
    parameters: list[tuple[str, str]]  # type and name
    body: str

    @property
    def arguments(self) -> str:
        return ", ".join(name for _, name in self.parameters)

    @property
    def vector_first(self) -> list[str]:
        """The parameters in the order of their types: `step<float4>(0.5f, x)` names that of `x`."""
        return sorted((name for _, name in self.parameters), key="x".__ne__)

    @property
    def writes_through_t(self) -> bool:
        return any(type_ == "T*" for type_, _ in self.parameters)

    @property
    def takes_pointer(self) -> bool:
        """As its last parameter."""
        return self.parameters[-1][0].endswith("*")

    @property
    def computes_in_half(self) -> bool:
        return self.name in math_rows.COMPUTED_IN_HALF or self.writes_through_t


def declared_names() -> Iterable[tuple[str, str]]:
    """Each function's namespace and name."""
    return _writers().keys()


def source_for(namespace: str, name: str) -> str:
    text = _writers()[namespace, name]()
    return f"namespace {namespace} {{\n{text}\n}}\n" if namespace else f"{text}\n"


@cache
def _writers() -> dict[tuple[str, str], Callable[[], str]]:
    in_c = math_rows.STANDARD | math_rows.C_ONLY
    families: list[tuple[str, str, dict[str, str], Callable[[Row], str]]] = [
        ("sycl", "", math_rows.STANDARD | math_rows.SYCL_ONLY, _sycl_floating),
        ("sycl", "", math_rows.ANY_NUMBER, partial(_sycl_generic, "__is_convertible({}, double)")),
        ("sycl", "", math_rows.INTEGER, partial(_sycl_generic, "__integer<{}>")),
        ("sycl::native", "", math_rows.APPROXIMATE, _approximate),
        ("sycl::half_precision", "", math_rows.HALF_PRECISION, _approximate),
        ("std", "", in_c, _standard),
        ("std", "f", in_c, _float_suffixed),
    ]
    writers: dict[tuple[str, str], Callable[[], str]] = {}
    for namespace, suffix, rows, write in families:
        for signature, body in rows.items():
            name = signature[: signature.index("(")].rpartition(" ")[2] + suffix
            writers[namespace, name] = partial(_write_row, write, signature, body)
            if namespace == "std":
                writers["", name] = writers[MATH_H, name] = partial("using std::{};".format, name)
                if not suffix and _is_double_in_c(signature):
                    writers["", name] = partial(_write_row, _for_double, signature, body)
    return writers


def _is_double_in_c(signature: str) -> bool:
    """The others are macros in C, or would not take a `float *`, so they keep their overloads."""
    return (
        not signature.startswith("bool") and "T*" not in signature and "fpclassify" not in signature
    )


def _for_double(row: Row) -> str:
    return _overload(row._replace(body=_call_converted(row, "std", "double")), "double")


def parse_row(signature: str, body: str) -> Row:
    head, _, tail = signature.removesuffix(")").partition("(")
    result, _, name = head.rpartition(" ")
    parameters = [(type_, name) for type_, name in map(str.split, tail.split(","))]
    row = Row(result, name, parameters, body)
    if body == math_rows.LIBDEVICE:
        body = f'__intrinsic<{result}>("math.{name}.$", {row.arguments})'
    return row._replace(body=body if "return" in body else f"return {body};")


def _write_row(write: Callable[[Row], str], signature: str, body: str) -> str:
    return write(parse_row(signature, body))


def _overload(row: Row, type_: str) -> str:
    parameters = ", ".join(" ".join(parameter) for parameter in row.parameters)
    return re.sub(r"\bT\b", type_, f"inline {row.result} {row.name}({parameters}) {{ {row.body} }}")


def _call_converted(row: Row, namespace: str, type_: str) -> str:
    arguments = (f"{type_}({name})" if each == "T" else name for each, name in row.parameters)
    return f"return {namespace}::{row.name}({', '.join(arguments)});"


def _sycl_floating(row: Row) -> str:
    half = row if row.computes_in_half else row._replace(body=_call_converted(row, "sycl", "float"))
    overloads = [_overload(row, "float"), _overload(row, "double"), _overload(half, "_Float16")]
    return "\n".join([*overloads, *_with_named_types(row), _elementwise(row)])


def _with_named_types(row: Row) -> list[str]:
    """For a call on scalars that names its types, or that of its pointer."""
    body = f"return sycl::{row.name}({row.arguments});"
    if row.takes_pointer:
        pointer = "std::remove_cv_t<Pointer>", row.parameters[-1][1]
        named = row._replace(parameters=[*row.parameters[:-1], pointer], body=body)
        return [f"template <class Pointer> {_overload(named, each)}" for each in _FLOATING]
    if row.name not in math_rows.TEMPLATES_FOR_SCALARS:
        return []
    head = "template <class F, class... Same> requires (__floating<F> && __alike<F, Same...>)"
    return [f"{head} {_overload(row._replace(body=body), 'std::remove_cv_t<F>')}"]


def _approximate(row: Row) -> str:
    return f"{_overload(row, 'float')}\n{_elementwise(row)}"


def _float_suffixed(row: Row) -> str:
    return _overload(row._replace(name=f"{row.name}f"), "float")


def _deduced(row: Row, condition: str) -> tuple[str, str, str]:
    """With a type of its own for each `T` parameter: the template head, parameters and types."""
    types = [f"T_{name}" for type_, name in row.parameters if type_ == "T"]
    head = ", ".join(f"class {type_}" for type_ in types)
    constraint = " && ".join(map(condition.format, types))
    parameters = ", ".join(
        f"T_{name} {name}" if type_ == "T" else f"{type_} {name}" for type_, name in row.parameters
    )
    return f"template <{head}> requires ({constraint})", parameters, ", ".join(types)


def _standard(row: Row) -> str:
    overloads = [_overload(row, "float"), _overload(row, "double")]
    if not row.writes_through_t:
        head, parameters, types = _deduced(row, "__number<{}>")
        promoted = f"__promoted<{types}>"
        result = promoted if row.result == "T" else row.result
        body = _call_converted(row, "std", promoted)
        overloads.append(f"{head} {result} {row.name}({parameters}) {{ {body} }}")
    if row.name in math_rows.ALSO_COMPLEX:
        overloads.append(_for_complex(row))
    return "\n".join(overloads)


def _for_complex(row: Row) -> str:
    names = [name for _, name in row.parameters]
    head = ", ".join(f"class T_{name}" for name in names)
    constraint = " || ".join(f"__complex_number<T_{name}>" for name in names)
    parameters = ", ".join(f"const T_{name}& {name}" for name in names)
    body = f"return __complex::{row.name}({row.arguments});"
    return f"template <{head}> requires ({constraint}) auto {row.name}({parameters}) {{ {body} }}"


def _sycl_generic(condition: str, row: Row) -> str:
    """Operands of one type keep it; mixed ones meet in the type of their sum."""
    same = ", ".join(f"T {name}" for _, name in row.parameters)
    constraint = condition.format("T")
    head = f"template <class T, class... Same> requires ({constraint} && __alike<T, Same...>)"
    overloads = [f"{head} T {row.name}({same}) {{ {row.body} }}"]
    if len(row.parameters) > 1:
        head, parameters, types = _deduced(row, condition)
        # The unary plus makes a `bfloat16` a `float`.
        common = f"using T = decltype({' + '.join(f'+{name}' for _, name in row.parameters)});"
        # The `int` keeps it from a call that names a type, to which all operands then convert.
        head = f"{head[:-1].replace('<', '<int = 0, ', 1)} && !__alike<{types}>)"
        body = _call_converted(row, "sycl", "T")
        overloads.append(f"{head} auto {row.name}({parameters}) {{ {common} {body} }}")
    return "\n".join([*overloads, _elementwise(row)])


def _elementwise(row: Row) -> str:
    """`x` is a vector; each other argument may be a scalar, which every element then shares."""
    head = [f"class T_{name}" for name in row.vector_first]
    parameters, lanes = [], []
    for type_, name in row.parameters:
        parameters.append(f"T_{name} {name}")
        if type_.endswith("*"):
            lanes.append(f"&(*{name})[i]")
        else:
            element = "typename V::value_type" if type_ == "T" else type_
            lanes.append(f"__lane<V, {element}>({name}, i)")
    results = {"T": "V", "bool": "typename V::__mask"}
    result = results.get(row.result, f"typename V::template __with<{row.result}>")
    value = f"{row.name}({', '.join(lanes)})"
    if row.result == "bool":
        value += " ? V::__true : 0"
    in_pairs = ""
    if row.name in math_rows.PACKED_FOR_HALF:
        types = ", ".join(f"T_{name}" for name in row.vector_first)
        in_pairs = f"""
          if constexpr (__is_same(typename V::value_type, _Float16))
            if constexpr (V::__in_pairs && __alike<V, {types}>)
              if (__has_instructions_for<_Float16>())
                return __packed_{row.name}({row.arguments});"""
    return f"""template <{", ".join(head)}, class V = typename T_x::__vector>
        auto {row.name}({", ".join(parameters)}) {{{in_pairs}
          {result} result;
          #pragma unroll 16
          for (int i = 0; i < V::__count; ++i) result.__data[i] = {value};
          return result;
        }}"""
