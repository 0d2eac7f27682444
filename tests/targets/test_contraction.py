"""No library function fuses its arithmetic with its caller's."""

import re

import numpy as np
import pytest
from support.targets import kernel, run

from sycl2ptx.frontend.library import math_rows

PRELUDE = "template <class T> T rounded(T x) { volatile T kept = x; return kept; }"
VECTORS = [
    "dot(V(X), V(Y))",
    "dot(X, Y)",
    "length(X)",
    "distance(X, Y)",
    "distance(V(A) * V(B), V(Y))",
    "normalize(V(X, Y))[0]",
    "fast_normalize(float2(X, Y))[0]",
    "fast_distance(float2(X), float2(Y))",
    "cross(vec<T, 3>(X, Y, Y), vec<T, 3>(Y, A, B))[0]",
    "plus<T>()(X, Y)",
    "multiplies<T>()(X, Y)",
    "reduce_over_group(it.get_sub_group(), X, plus<>())",
    "inclusive_scan_over_group(it.get_group(), X, plus<>())",
]


def calls():
    """Of each function that is a formula of ours, and of a few of libdevice's."""
    rows = math_rows.STANDARD | math_rows.SYCL_ONLY
    for signature, body in rows.items():
        name, parameters = re.fullmatch(r".* (\w+)\((.*)\)", signature).groups()
        is_formula = re.search(r" [-+*] |\*=", body) and signature.startswith("T")
        if is_formula or name in ("sin", "exp", "log1p", "fmod", "round", "hypot"):
            kinds = {"T*": "&whole", "int*": "&integer", "int": "2"}
            values = iter(["X", "Y", "A"])
            types = [each.split()[0] for each in parameters.split(",")]
            yield f"sycl::{name}({', '.join(kinds.get(each) or next(values) for each in types)})"
    yield from VECTORS


def statements(product, result):
    """Each reads its operands anew, so that no product has a second use."""
    for call in calls():
        call = call.replace("X", product)
        if result:
            call = call.replace("V(A) * V(B)", "V(rounded(A * B))")
        reading = "T A = x[i], B = x[i + 32], Y = x[i + 64], C = x[i + 96];"
        for value in (f"{result}({call}) + C", f"C - {result}({call})"):
            yield f"{{ {reading} *to = {value}; to += 32; }}"


@pytest.mark.parametrize("type_", ["float", "double"])
def test_a_result_is_the_same_as_from_rounded_operands(queue, type_):
    x = np.random.default_rng(0).uniform(0.5, 1, 128).astype(type_[0])
    results = []
    for product, result in (("(A * B)", ""), ("rounded(A * B)", "rounded")):
        body = "T whole, *to = out + i; int integer;" + "\n".join(statements(product, result))
        prelude = f"{PRELUDE} using T = {type_}; using V = vec<T, 2>;"
        out = np.zeros((len(list(calls())), 2, 32), x.dtype)
        compiled = kernel("volatile T *x, T *out", body, prelude=prelude)
        run(queue, compiled, 32, 32, x=x, out=out)
        results.append(out)
    differing = [
        call
        for call, *pair in zip(calls(), *results, strict=True)
        if not np.array_equal(*pair, equal_nan=True)
    ]
    assert differing == []


def test_modf_splits_the_rounded_product(queue):
    out = np.ones(2, np.float32)
    compiled = kernel("float a, float b, float *out", "out[0] = sycl::modf(a * b, out + 1);")
    run(queue, compiled, 1, 1, a=123456.7, b=54321.9, out=out)
    assert out.tolist() == [0, np.float32(123456.7) * np.float32(54321.9)]
