"""The ways to launch a kernel, and the names, symbols and parameters that each gives."""

import re

import pytest
from support.compiling import HEADER, entries, errors_of, warnings_of

import sycl2ptx

STORE = "[=] { *out = 1; }"
FILL = f"template <class T> void fill(sycl::queue &q, T *out) {{ q.single_task({STORE}); }}"
FUNCTOR = "struct Fill { int *out; void operator()(sycl::id<1> i) const { out[i] = 1; } };"
FREE = """
SYCL_EXT_ONEAPI_FUNCTION_PROPERTY((syclex::nd_range_kernel<2>))
SYCL_EXT_ONEAPI_FUNCTION_PROPERTY((syclex::work_group_size<4, 32>))
void scale(float factor, float *data) {
  data[sycl::ext::oneapi::this_work_item::get_nd_item<2>().get_global_linear_id()] *= factor;
}"""


def source(host, prelude=""):
    return f"{HEADER}{prelude}\nvoid run(sycl::queue &q, int *out, int n) {{\n{host}\n}}"


def compiled(host, prelude="", **options):
    """The program, once ptxas has taken it and its entries are the kernels' symbols."""
    program = sycl2ptx.compile(source(host, prelude), **options)
    assert entries(program.ptx) == [kernel.symbol for kernel in program.kernels.values()]
    assert program.cubin
    return program


def parameters(kernel):
    return [parameter.name for parameter in kernel.parameters]


@pytest.mark.parametrize(
    ("host", "kind", "dimensions"),
    [
        (f"q.single_task({STORE});", "single_task", 1),
        (f"q.submit([&](sycl::handler &h) {{ h.single_task({STORE}); }});", "single_task", 1),
        (f"q.submit([&](auto &h) {{ h.single_task({STORE}); }}).wait();", "single_task", 1),
        (f"auto task = {STORE}; q.single_task(task);", "single_task", 1),
        ("q.parallel_for(n, [=](auto i) { out[i] = 1; });", "range", 1),
        ("q.parallel_for(sycl::range<1>(n), [=](size_t i) { out[i] = 1; });", "range", 1),
        ("q.parallel_for(sycl::range(n, 4), [=](sycl::id<2> i) { out[i[0]] = 1; });", "range", 2),
        ("q.parallel_for(sycl::range<3>(n, 2, 2), [=](auto i) { out[i[2]] = 1; });", "range", 3),
        ("q.parallel_for(sycl::range<2>(n, 2), [=](sycl::item<2> i) { out[i.get_linear_id()] = 1; });",  # noqa: E501
         "range", 2),
        ("q.parallel_for(sycl::nd_range<2>({8, 8}, {4, 4}), [=](sycl::nd_item<2>) { *out = 1; });",
         "nd_range", 2),
        ("sycl::nd_range<3> r({8, 8, 8}, {4, 4, 4}); q.parallel_for(r, [=](auto) { *out = 1; });",
         "nd_range", 3),
        (f"sycl::event e; q.single_task(e, {STORE});", "single_task", 1),
        (f"#define LAUNCH(k) q.single_task(k)\nLAUNCH({STORE});", "single_task", 1),
    ],
)  # fmt: skip
def test_lambda_forms(host, kind, dimensions):
    (kernel,) = compiled(host).kernels.values()
    assert (kernel.name, kernel.kind, kernel.dimensions) == ("run", kind, dimensions)
    assert parameters(kernel) == ["out"]


@pytest.mark.parametrize(
    ("host", "prelude", "names"),
    [
        (f"q.single_task<class Tag>({STORE});", "", ["Tag"]),
        (f"q.single_task({STORE});" * 3, "", ["run", "run_2", "run_3"]),
        ("q.parallel_for(sycl::range<1>(n), Fill{out});", FUNCTOR, ["Fill"]),
        ("Fill f{out}; q.parallel_for(n, f); q.parallel_for(8, f);", FUNCTOR, ["Fill"]),
        ("q.parallel_for<class Tag>(n, Fill{out});", FUNCTOR, ["Tag"]),
        ("", FREE, ["scale"]),
        ("fill(q, out); fill<float>(q, nullptr); fill(q, out);", FILL,
         ["fill<int>", "fill<float>"]),
        (f"q.single_task<Tag<float, 3>>({STORE});", "template <class, int> class Tag;",
         ["Tag<float, 3>"]),
        (f"q.single_task<a::Tag>({STORE});", "namespace a { class Tag; }", ["Tag"]),
        (f"q.single_task<a::Tag>({STORE}); q.single_task<b::Tag>({STORE});",
         "namespace a { class Tag; } namespace b { class Tag; }", ["a::Tag", "b::Tag"]),
    ],
)  # fmt: skip
def test_names(host, prelude, names):
    kernels = compiled(host, prelude).kernels
    assert sorted(kernels) == sorted(names)
    for name, kernel in kernels.items():
        assert kernel.symbol == name if name.isidentifier() else kernel.symbol.isidentifier()


@pytest.mark.parametrize(
    ("host", "symbol"),
    [
        ("fill(q, &out);", "fill_int_ptr"),
        (f"q.single_task<Tag<float, -4>>({STORE});", "Tag_float_neg4"),
        (f"q.single_task<class \u03c0>({STORE});", "u03c0"),
        (f"q.single_task<class vprintf>({STORE});", "kernel_vprintf"),
    ],
)
def test_symbols(host, symbol):
    prelude = FILL.replace("= 1", "= {}") + "template <class, int> class Tag;"
    assert entries(compiled(host, prelude).ptx) == [symbol]


def test_an_escaped_name_never_takes_another_kernels_symbol():
    (escaped,) = compiled("fill(q, out);", FILL).kernels.values()
    program = compiled(f"fill(q, out); q.single_task<class {escaped.symbol}>({STORE});", FILL)
    assert len({kernel.symbol for kernel in program.kernels.values()}) == 2


def test_captures_are_in_order_of_first_use_and_constants_are_none():
    host = """
        constexpr int fixed = 3;
        const int also_fixed = 4;
        int could_be_deduced = 5, unused = 6;
        auto half = n / 2.0;
        q.single_task([=] { out[n] = fixed + also_fixed + half + could_be_deduced; });"""
    kernel = compiled(host).kernels["run"]
    assert parameters(kernel) == ["out", "n", "half", "could_be_deduced"]
    assert [each.type for each in kernel.parameters[1:]] == ["int", "double", "int"]


def test_members_and_function_parameters_are_in_order_of_declaration():
    functor = "struct Add { int unused, n; int *out; void operator()() const { *out += n; } };"
    kernels = compiled("q.single_task(Add{0, n, out});", functor + FREE).kernels
    assert parameters(kernels["Add"]) == ["unused", "n", "out"]
    assert parameters(kernels["scale"]) == ["factor", "data"]
    assert dict(kernels["scale"].bounds) == {"reqd_work_group_size": (4, 32)}


def test_the_documented_ptx_parameter_layout():
    host = """
        sycl::buffer<float, 2> buffer(sycl::range<2>(8, 8));
        q.submit([&](sycl::handler &h) {
          sycl::accessor view(buffer, h, sycl::write_only);
          h.parallel_for<class Ranged>(sycl::range<2>(8, 8), [=](sycl::id<2> i) { view[i] = n; });
        });
        q.submit([&](sycl::handler &h) {
          sycl::local_accessor<int, 1> tile(sycl::range<1>(n), h);
          h.parallel_for<class Tiled>(sycl::nd_range<1>(8, 8), [=](sycl::nd_item<1>) {
            tile[0] = *out;
          });
        });"""
    kernels = compiled(host).kernels

    def sizes(name):
        ptx = kernels[name].ptx_for("sm_90")
        declared = re.findall(r"\.param .*?\.[bu](\d+) .*_param_\d+(?:\[(\d+)\])?,?$", ptx, re.M)
        return [int(bits) // 8 * int(count or 1) for bits, count in declared]

    assert sizes("Ranged") == [8 + 3 * 2 * 8, 4, 8, 8]
    assert sizes("Tiled") == [8 + 8, 8]


def test_a_template_that_nothing_calls_only_warns():
    program = compiled(f"q.single_task({STORE});", FILL)
    assert list(program.kernels) == ["run"]
    assert [each.flag for each in warnings_of(program)] == ["uninstantiated-kernel"]


def test_instantiate():
    program = compiled("", FILL, instantiate=["fill<float>", "fill<unsigned char>"])
    assert list(program.kernels) == ["fill<float>", "fill<unsigned char>"]
    assert not program.diagnostics


def test_instantiating_what_is_not_there_is_an_error():
    errors = errors_of(source(f"q.single_task({STORE});", FILL), instantiate=["fil<float>"])
    assert "fil" in errors[0].message


def test_a_launch_whose_kernel_cannot_be_found_is_an_error():
    (error,) = errors_of(source(f"q.single_task({STORE});\nq.single_task(from_elsewhere());"))
    assert "from_elsewhere" in error.source_line


def test_a_file_without_a_kernel_is_an_error():
    (error,) = errors_of(source(""))
    assert "no kernel" in error.message
