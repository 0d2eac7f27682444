"""Small kernels for the tests of launching."""

from functools import cache

import pytest

import sycl2ptx

PRELUDE = """
#include <sycl/sycl.hpp>
using namespace sycl;
namespace syclex = sycl::ext::oneapi::experimental;
"""


def fresh_kernel(source, **options):
    (kernel,) = sycl2ptx.compile(PRELUDE + source, **options).kernels.values()
    return kernel


kernel_of = cache(fresh_kernel)


def task(parameters, body, prelude=""):
    """A single_task that captures the parameters of the function around it."""
    return kernel_of(
        f"{prelude} void k(queue q, {parameters}) {{ q.single_task([=] {{ {body} }}); }}"
    )


def counter_source(dimensions=1, attributes="", kind="nd_range"):
    """Each work-item adds 1 to its own element of `out`."""
    item, index = ("nd_item", "global_linear") if kind == "nd_range" else ("item", "linear")
    return f"""
        void count(queue q, {kind}<{dimensions}> r, int *out) {{
          q.parallel_for(r, [=]({item}<{dimensions}> it) {attributes} {{
            out[it.get_{index}_id()] += 1;
          }});
        }}"""


def counter(dimensions=1, attributes="", kind="nd_range", **options):
    return kernel_of(counter_source(dimensions, attributes, kind), **options)


def hungry(attributes="", kind="nd_range", live=96):
    """It keeps `live` floats in registers."""
    item, index = ("nd_item", "global_id") if kind == "nd_range" else ("item", "id")
    return kernel_of(f"""
        void hungry(queue q, {kind}<1> r, float *data, int rounds) {{
          q.parallel_for(r, [=]({item}<1> it) {attributes} {{
            float *mine = data + it.get_{index}(0) * {live}, v[{live}];
            #pragma unroll
            for (int i = 0; i < {live}; ++i) v[i] = mine[i];
            for (int round = 0; round < rounds; ++round) {{
              #pragma unroll
              for (int i = 0; i < {live}; ++i) v[i] += v[(i + 1) % {live}];
            }}
            #pragma unroll
            for (int i = 0; i < {live}; ++i) mine[i] = v[i];
          }});
        }}""")


def local_reverser():
    """Reverses the first `n` floats through a local accessor whose size is the launch's to give."""
    return kernel_of("""
        void reverse(handler &h, nd_range<1> r, float *data, int n) {
          local_accessor<float, 1> tile(n, h);
          h.parallel_for(r, [=](nd_item<1> it) {
            int first = it.get_local_id(0), step = it.get_local_range(0);
            for (int i = first; i < n; i += step) tile[i] = data[i];
            group_barrier(it.get_group());
            for (int i = first; i < n; i += step) data[i] = tile[n - 1 - i];
          });
        }""")


def run(queue, kernel, *sizes, **args):
    queue.launch(kernel, *sizes, args=args)
    queue.wait()


def refusal(function, *arguments, **keywords):
    with pytest.raises(sycl2ptx.LaunchError) as caught:
        function(*arguments, **keywords)
    return str(caught.value)


def assert_says(message, *parts):
    assert [part for part in parts if part not in message] == [], message
