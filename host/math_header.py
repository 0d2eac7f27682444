"""Writes the host's math functions from the rows that kernels' math functions are made of.

`python -m sycl2ptx.host.math_header` rewrites the header after a row has changed. A row's body
becomes a member of `detail::math<T>`, and the overloads in `sycl::` call that. Each overload is a
template, so that under `using namespace sycl` it gives way to an equal one of C's or of `std`'s.
"""

from __future__ import annotations

import re
import textwrap
from collections.abc import Callable, Iterator
from pathlib import Path

from ..frontend.library import math_rows
from ..frontend.library.math_table import Row, parse_row

HEADER = Path(__file__).parent / "include/sycl/values/math/table.hpp"

_PREAMBLE = """\
// Generated from frontend/library/math_rows.py by `python -m sycl2ptx.host.math_header`.
#pragma once

#include "intrinsics.hpp"

// The rows rely on the implicit conversions between numbers.
#pragma GCC system_header
// clang-format off
"""

# What the device library's private names are called on the host.
_SPELLINGS = {
    r'__intrinsic<bool>\("gpu_only.is_present"\)': "false",
    r'__intrinsic<\w+>\("\w+\.(\w+)\.sat\.\$", ': r"intrinsic::\1_sat(",
    r'__intrinsic<\w+>\("\w+\.(\w+)\.\$", ': r"intrinsic::\1(",
    r"__floating\b": "is_floating",
    r"__(signed_of|unsigned_of|wide)\b": r"\1",
    r"//.*": "",
}


def header_text() -> str:
    floating = _rows(math_rows.STANDARD | math_rows.SYCL_ONLY)
    numbers, integers = _rows(math_rows.ANY_NUMBER), _rows(math_rows.INTEGER)
    approximate = {
        "native": _rows(math_rows.APPROXIMATE),
        "half_precision": _rows(math_rows.HALF_PRECISION),
    }
    lines = ["namespace sycl {"]
    for row in floating:
        lines += [_for_one_type(row, "math", type_) for type_ in ("float", "double")]
        lines += [_for_half(row), _for_vectors(row, "sycl")]
    for rows, condition in (numbers, "when_numbers"), (integers, "when_integers"):
        for row in rows:
            lines += [_for_any_types(row, condition), _for_vectors(row, "sycl")]
    for space, rows in approximate.items():
        lines.append(f"namespace {space} {{")
        for row in rows:
            lines += [_for_one_type(row, f"{space}_math", "float"), _for_vectors(row, space)]
        lines.append(f"}} // namespace {space}")
    lines += ["namespace detail {", *_definitions("math", floating + numbers + integers)]
    for space, rows in approximate.items():
        lines += _definitions(f"{space}_math", rows)
    lines += ["} // namespace detail", "} // namespace sycl"]
    wrapped = (textwrap.fill(line, 100, subsequent_indent="    ") for line in lines)
    return "\n".join([_PREAMBLE, *wrapped, ""])


def _rows(table: dict[str, str]) -> list[Row]:
    return [parse_row(*entry) for entry in table.items()]


def _parameters(row: Row, type_of: Callable[[str, str], str]) -> str:
    """`type_of` gets a parameter's type in the row, and its name."""
    return ", ".join(f"{type_of(type_, name)} {name}" for type_, name in row.parameters)


def _definitions(struct: str, rows: list[Row]) -> Iterator[str]:
    yield f"template <class T> struct {struct} {{"
    for row in rows:
        body = row.body
        for device, host in _SPELLINGS.items():
            body = re.sub(device, host, body)
        parameters = _parameters(row, lambda type_, _: type_)
        yield f"  static {row.result} {row.name}({parameters}) {{ {' '.join(body.split())} }}"
    yield "};"


def _for_one_type(row: Row, struct: str, scalar: str) -> str:
    parameters = _parameters(row, lambda type_, _: type_.replace("T", scalar))
    return (
        f"template <class T = {scalar}> {row.result.replace('T', scalar)} {row.name}({parameters})"
        f" {{ return detail::{struct}<T>::{row.name}({row.arguments}); }}"
    )


def _own_types(row: Row, condition: str) -> tuple[str, str]:
    """Gives each `T` parameter a type of its own: the template's parameters, and those types."""
    types = [name.upper() for type_, name in row.parameters if type_ == "T"]
    listed = ", ".join(types)
    head = ", ".join(f"class {type_}" for type_ in types)
    return f"{head}, detail::{condition}<{listed}> = 0", listed


def _for_half(row: Row) -> str:
    """Its parameters are deduced, as any number would convert to a `half`."""
    head, _ = _own_types(row, "when_half")
    parameters = _parameters(
        row, lambda type_, name: name.upper() if type_ == "T" else type_.replace("T", "half")
    )
    arguments = (f"half({name})" if type_ == "T" else name for type_, name in row.parameters)
    return (
        f"template <{head}, class T = {'half' if row.computes_in_half else 'float'}>"
        f" {row.result.replace('T', 'half')} {row.name}({parameters})"
        f" {{ return detail::math<T>::{row.name}({', '.join(arguments)}); }}"
    )


def _for_any_types(row: Row, condition: str) -> str:
    """With a type for each parameter it is also less specialised than `std::min` and the like."""
    head, types = _own_types(row, condition)
    parameters = _parameters(row, lambda _, name: name.upper())
    arguments = ", ".join(f"T({name})" for _, name in row.parameters)
    return (
        f"template <{head}> auto {row.name}({parameters}) {{ using T = detail::common<{types}>;"
        f" return detail::math<T>::{row.name}({arguments}); }}"
    )


def _for_vectors(row: Row, namespace: str) -> str:
    """`x` is a vector; each other argument may be a scalar, which every element then shares."""
    head = ", ".join(f"class {name.upper()}" for name in row.vector_first)
    parameters = _parameters(row, lambda _, name: f"const {name.upper()}&")
    spellings = {"T": "detail::lane<V>({}, i)", "int": "detail::lane<V, int>({}, i)"}
    lanes = (spellings.get(type_, "&(*{})[i]").format(name) for type_, name in row.parameters)
    generators = {"T": "generate<V>", "bool": "generate_mask<V>"}
    generator = generators.get(row.result, f"generate<detail::with_elements<V, {row.result}>>")
    return (
        f"template <{head}, class V = detail::vector_of<X>> auto {row.name}({parameters})"
        f" {{ return detail::{generator}([&](int i)"
        f" {{ return {namespace}::{row.name}({', '.join(lanes)}); }}); }}"
    )


if __name__ == "__main__":
    HEADER.write_text(header_text())
