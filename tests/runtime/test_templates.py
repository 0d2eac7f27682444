"""A launch chooses a template's instance by its arrays, and a variant has other arguments."""

import pickle

import numpy as np
import pytest
from support.launch_kernels import PRELUDE, assert_says, refusal

import sycl2ptx
from sycl2ptx import CompileError, OptionError, Queue

SOURCE = """
#ifndef OFFSET
#define OFFSET 0
#endif
#define FIXED 1
static_assert(OFFSET >= 0, "negative");

template <class T, int N = 2> void scale(queue q, T *x, T a) {
  q.parallel_for(nd_range<1>(4, N), [=](nd_item<1> it) {
    x[it.get_global_id(0)] *= a * T(it.get_local_range(0) + OFFSET);
  });
}
template <class From, class To> void convert(queue q, const void *from, buffer<To> &to) {
  q.submit([&](handler &h) {
    auto source = static_cast<const From *>(from);
    accessor out(to, h);
    h.parallel_for(range<1>(4), [=](id<1> i) { out[i] = To(source[i]); });
  });
}
template <class T, class Sum> void total(queue q, T *x) {
  q.single_task([=] { x[0] = Sum(x[0]) + Sum(x[1]); });
  q.single_task([=] { x[1] = sizeof(Sum); });
}
namespace lib {
enum class Mode { keep, negate };
template <class T, Mode M> struct Gather {
  struct { const T *values; const int *places; } in;
  T *out;
  void operator()(id<1> i) const { out[i] = (M == Mode::keep ? 1 : -1) * in.values[in.places[i]]; }
};
template <class T, Mode M> void gather(queue q, Gather<T, M> work) {
  q.parallel_for(range<1>(2), work);
}
}
template <class T> SYCL_EXT_ONEAPI_FUNCTION_PROPERTY((syclex::single_task_kernel))
void twice(T *x) { *x = *x + *x; }

void run(queue q, float *x) {
  scale<float, 4>(q, x, 1);
  lib::gather<float, lib::Mode::negate>(q, {});
}
template void twice(std::complex<float> *);
"""


@pytest.fixture(scope="module")
def program():
    return sycl2ptx.compile(PRELUDE + "#include <complex>\n" + SOURCE)


def scaled(kernel, dtype=np.float32, queue=None):
    x, queue = np.ones(4, dtype), queue or Queue("cpu")
    queue.launch(kernel, 4, args={"x": x, "a": 3})
    queue.wait()
    return x[0]


def test_the_sources_instance_comes_first_and_others_are_compiled(program, queue):
    scale = program.kernels["scale"]
    assert "scale" not in program.kernels and scale is program.kernels["scale"]
    assert scale.instances == (program.kernels["scale<float, 4>"],)
    dtypes = np.float32, np.float16, np.int64
    assert [scaled(scale, dtype, queue) for dtype in dtypes] == [12, 6, 6]


def test_a_prepared_launch_and_the_check_choose_too(program):
    launch = Queue("cpu").prepare(program.kernels["scale"], 4)
    floats, longs = np.ones(4, np.float32), np.ones(4, np.int64)
    launch({"x": floats, "a": 0.5}), launch.bind([longs, 2**40])()
    assert (floats[0], longs[0]) == (2, 2**41)
    check = sycl2ptx.check_launch(program.kernels["scale"], 4, args={"x": longs})
    assert check.local_size == (2,)


def test_types_are_found_through_casts_accessors_functors_and_free_functions(program):
    queue, kernels = Queue("cpu"), program.kernels
    floats, bytes_ = np.array([1.5, 2.5, 3.5, 4.5], np.float32), np.zeros(4, np.uint8)
    queue.launch(kernels["convert"], 4, args={"source": floats, "out": bytes_})
    assert bytes_.tolist() == [1, 2, 3, 4]
    queue.launch(kernels["convert"], 4, args={"source": bytes_, "out": floats})
    assert floats.tolist() == [1, 2, 3, 4]

    places = np.array([3, 0], np.int32)
    for kernel, dtype, expected in [
        (kernels["Gather"], np.float32, [-4, -1]),
        (kernels["gather"].variant(M="lib::Mode::keep"), np.int64, [4, 1]),
        (kernels["Gather"].instances[0].variant(T=np.int64), np.int64, [-4, -1]),
    ]:
        out = np.zeros(2, dtype)
        queue.launch(kernel, 2, args={"in": (floats.astype(dtype), places), "out": out})
        assert out.tolist() == expected

    # The file's instance would take these too, as the two parts of one number.
    queue.launch(kernels["twice"], args=[floats])
    assert floats.tolist() == [2, 2, 3, 4]


def test_what_the_arrays_leave_open_is_never_guessed(program):
    queue, kernels, x = Queue("cpu"), program.kernels, np.array([1.5, 2.5], np.float32)
    assert "do not say what 'Sum' is" in refusal(queue.launch, kernels["total"], args=[x])
    queue.launch(kernels["total"].variant(Sum="int"), args=[x])
    queue.launch(kernels["total_2"].instance(T=x.dtype, Sum=np.float64), args=[x])
    assert x.tolist() == [3, 8]
    args = {"in": (x.astype(np.float64), np.zeros(2, np.int32)), "out": np.zeros(2)}
    assert "do not say what 'M' is" in refusal(queue.launch, kernels["Gather"], 2, args=args)
    message = refusal(queue.launch, kernels["scale"], 4, args={"y": np.ones(4, np.int64)})
    assert_says(message, "instance of 'scale'", "scale<long, 2>: it has no parameter 'y'")
    with pytest.raises(OptionError, match="value for its parameter 'Sum'"):
        kernels["total"].instance(T="float")
    with pytest.raises(KeyError, match="convert"):
        kernels["conver"]


def test_variants_set_template_arguments_and_macros(program):
    template, kernel = program.kernels["scale"], program.kernels["scale<float, 4>"]
    assert kernel.variant(N=1) is kernel.variant(N=1) is template.instance(T="float", N=1)
    variants = kernel.variant(N=1), kernel.variant(OFFSET=1), kernel.variant(OFFSET=1).variant(N=1)
    assert [scaled(each) for each in (*variants, template.variant(OFFSET=1))] == [3, 15, 6, 15]
    assert kernel.specialize(constants={"a": 3}).variant(N=1).constants == ("a",)

    for settings, reason in [
        ({"OFSET": 1}, "did you mean 'OFFSET'"),
        ({"FIXED": 2}, "#ifndef FIXED"),
        ({"N": [1]}, "a number, a dtype or C"),
    ]:
        with pytest.raises(OptionError, match=reason):
            kernel.variant(**settings)
    with pytest.raises(CompileError, match="(?s)negative.*-DOFFSET=-1"):
        kernel.variant(N=1, OFFSET=-1)


def test_a_variant_finds_its_headers_from_another_folder(tmp_path, monkeypatch):
    (tmp_path / "fill.hpp").write_text(
        "template <int N> void fill(queue q, int *x) { q.single_task([=] { *x = N; }); }\n"
        "void run(queue q, int *x) { fill<VALUE>(q, x); }"
    )
    monkeypatch.chdir(tmp_path)
    kernels = sycl2ptx.compile(PRELUDE + '#include "fill.hpp"', defines={"VALUE": 1}).kernels
    monkeypatch.chdir("/")
    Queue("cpu").launch(kernels["fill<1>"].variant(VALUE=7), args=[x := np.zeros(1, np.int32)])
    assert x[0] == 7


def test_a_pickled_program_has_its_instances_and_a_pickled_template_its_source(program):
    opened = pickle.loads(pickle.dumps(program)).kernels["scale"]
    assert scaled(opened) == 12
    assert "not of int64" in refusal(scaled, opened, np.int64)
    with pytest.raises(OptionError, match="pickle"):
        opened.instances[0].variant(N=1)
    assert scaled(pickle.loads(pickle.dumps(program.kernels["scale"])), np.int64) == 6
