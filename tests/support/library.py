"""Runs a few lines of C++ as a kernel, for the tests of the library."""

import numpy as np

import sycl2ptx

CPP_TYPES = {
    "bool": "bool",
    "int8": "signed char",
    "uint8": "unsigned char",
    "int16": "short",
    "uint16": "unsigned short",
    "int32": "int",
    "uint32": "unsigned",
    "int64": "long",
    "uint64": "unsigned long",
    "float16": "sycl::half",
    "float32": "float",
    "float64": "double",
}
PRELUDE = """#include <sycl/sycl.hpp>
using namespace sycl;
namespace experimental = ext::oneapi::experimental;"""


def cpp(dtype):
    return CPP_TYPES[np.dtype(dtype).name]


def build(source, **options):
    """The one kernel of `source`, after ptxas has accepted it."""
    program = sycl2ptx.compile(f"{PRELUDE}\n{source}", **options)
    assert program.cubin.startswith(b"\x7fELF")
    (kernel,) = program.kernels.values()
    return kernel


def source_of(body, dimensions=1, *, before="", host="", **arrays):
    """`body` sees the `nd_item` as `it`, its linear id as `i`, and a pointer for each array."""
    parameters = "".join(f", {cpp(array.dtype)}* {name}" for name, array in arrays.items())
    return f"""{before}
        void launch(queue& q, nd_range<{dimensions}> sizes{parameters}) {{
          q.submit([&](handler& h) {{
            {host}
            h.parallel_for(sizes, [=](nd_item<{dimensions}> it) {{
              size_t i = it.get_global_linear_id();
              {body}
            }});
          }});
        }}"""


def run(queue, body, size=(1,), local=None, *, before="", host="", launch=None, **arrays):
    kernel = build(source_of(body, len(size), before=before, host=host, **arrays))
    queue.launch(kernel, size, local or size, args=arrays, **launch or {})
    queue.wait()
    return kernel


def check(queue, cases, size=None, local=None, *, setup="", ulps=0, before="", **inputs):
    """Each work-item evaluates the expressions that are the keys of `cases`, and must get its
    element of their values. In them an input's name stands for the work-item's element of it."""
    size = size or (next(iter(inputs.values())).shape if inputs else (1,))
    expected = [np.broadcast_to(value, size) for value in cases.values()]
    results = {f"out{n}": np.full(size, 111, each.dtype) for n, each in enumerate(expected)}
    loads = [f"auto {name} = {name}s[i];" for name in inputs]
    stores = [f"{out}[i] = {text};" for out, text in zip(results, cases, strict=True)]
    arrays = {f"{name}s": array for name, array in inputs.items()} | results
    kernel = run(queue, "\n".join([*loads, setup, *stores]), size, local, before=before, **arrays)
    for text, result, value in zip(cases, results.values(), expected, strict=True):
        if ulps and value.dtype.kind == "f":
            limits = np.finfo(value.dtype)
            tolerance = {"rtol": ulps * float(limits.eps), "atol": float(limits.tiny)}
            np.testing.assert_allclose(result, value, **tolerance, err_msg=text)
        else:
            np.testing.assert_array_equal(result, value, err_msg=text)
    return kernel


def holds(queue, *conditions, **keywords):
    check(queue, {f"bool({condition})": True for condition in conditions}, **keywords)


def random(dtype, shape=64, seed=0):
    """Floats from -4 to 4, or integers over their type's whole range with both its ends."""
    generator = np.random.default_rng(seed)
    if np.dtype(dtype).kind == "f":
        return generator.uniform(-4, 4, shape).astype(dtype)
    limits = np.iinfo(dtype)
    values = generator.integers(limits.min, limits.max, shape, dtype, endpoint=True)
    values.flat[:3] = generator.permutation(np.array([limits.min, limits.max, 0], dtype))
    return values
