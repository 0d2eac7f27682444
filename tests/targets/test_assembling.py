"""Whatever compiles gives PTX that ptxas takes, at the lowest version that will do."""

import re

import numpy as np
import pytest
from support.compiling import errors_of, warnings_of
from support.targets import kernel, run

import sycl2ptx
from sycl2ptx.nvptx.ptxas import assemble
from sycl2ptx.nvptx.toolkit import ToolkitError


def assert_lowest_version(compiled, version, previous):
    assert f".version {version}\n" in compiled.ptx
    assert compiled.assembly(compiled.arch).cubin
    with pytest.raises(ToolkitError):
        assemble(compiled.ptx.replace(f".version {version}", f".version {previous}"), compiled.arch)


@pytest.mark.parametrize(
    ("arch", "instructions", "version", "previous"),
    [
        ("sm_75", "abs.f32 %0, %0;", "6.3", "6.2"),
        ("sm_75", "tanh.approx.f32 %0, %0;", "7.0", "6.5"),
        ("sm_80", "ld.global.nc.L2::128B.f32 %0, [%1]; tanh.approx.f32 %0, %0;", "7.4", "7.3"),
        ("sm_90", "{.reg .pred p; elect.sync _|p, -1;}", "8.0", "7.8"),
        ("sm_90", "{.reg .b128 q; atom.relaxed.gpu.exch.b128 q, [%1], q;}", "8.3", "8.2"),
        ("sm_90a", "fence.acquire.gpu;", "8.6", "8.5"),
        ("sm_107", "abs.f32 %0, %0;", "9.4", "9.3"),
        ("sm_107f", "abs.f32 %0, %0;", "9.4", "9.3"),
    ],
)
def test_inline_ptx_sets_the_version(arch, instructions, version, previous):
    body = f'asm volatile("{instructions}" : "+f"(x[0]) : "l"(x));'
    assert_lowest_version(kernel("float *x", body, arch=arch), version, previous)


def with_table(size):
    prelude = f"struct Table {{ char at[{size - 8}]; }};"
    return kernel("char *out, Table table", "out[i] = table.at[i];", prelude=prelude)


def test_large_parameters_set_the_version(queue):
    assert_lowest_version(compiled := with_table(32764), "8.1", "8.0")
    values, out = np.arange(32756).astype(np.int8), np.zeros(32756, np.int8)
    run(queue, compiled, 32756, 4, out=out, table={"at": values})
    assert np.array_equal(out, values)


def test_too_large_parameters_are_an_error():
    source = """#include <sycl/sycl.hpp>
    struct Table { char at[32757]; };
    void large(sycl::queue q, char *out, Table t) { q.single_task([=] { *out = t.at[*out]; }); }
    void small(sycl::queue q, char *out) { q.single_task([=] { *out = 1; }); }"""
    (error,) = errors_of(source)
    assert error.line == 3 and "32765 bytes, and the limit is 32764" in error.message
    program = sycl2ptx.compile(source, keep_going=True)
    assert list(program.kernels) == ["small"] and program.cubin


def test_too_much_static_local_memory_earns_a_warning():
    (warning,) = warnings_of(
        sycl2ptx.compile("""#include <sycl/sycl.hpp>
        void f(sycl::queue q, sycl::nd_range<1> r, int *x) {
          q.parallel_for(r, [=](sycl::nd_item<1> it) {
            *x = (*sycl::ext::oneapi::group_local_memory<int[20000]>(it.get_group()))[*x];
          });
        }""")
    )
    assert "80000 bytes of static local memory" in warning.message


POLLS = {
    "atomic": "atomic_ref<int, memory_order::relaxed, memory_scope::device>((int &){}).load()",
    "volatile": "*(const volatile int *)&{}",
}


@pytest.mark.parametrize("poll", POLLS.values(), ids=POLLS)
@pytest.mark.parametrize("place", ["flags[i]", "table[i]", "(i ? flags[1] : table[0])"])
def test_a_polling_load_stays_out_of_the_read_only_cache(queue, poll, place):
    compiled = kernel(
        "const int *__restrict flags, const int *__restrict data, int *__restrict out",
        f"out[i] = {poll.format(place)} + data[i] + !flags;",
        prelude="constexpr int table[] = {5, 6};",
    )
    assert len(re.findall(r"ld\.global\.nc", compiled.ptx)) == 1  # that of `data`
    numbers, out = np.array([5, 6], np.int32), np.zeros(2, np.int32)
    run(queue, compiled, 2, 2, flags=numbers, data=numbers, out=out)
    assert out.tolist() == [10, 12]


@pytest.mark.parametrize("optimization", [0, 3])
@pytest.mark.parametrize(
    ("statement", "expected"),
    [
        ("out[0] = row.at + out[0] == (const int *)out;", 0),
        ("out[0] = row.at + out[0] < row.at + 2;", 1),
        ("memmove(out, row.at + 1, 4 * out[0]);", 8),
    ],
)
def test_any_use_of_a_captured_struct_s_address(queue, statement, expected, optimization):
    prelude, out = "struct Row { int at[3]; };", np.ones(1, np.int32)
    compiled = kernel("Row row, int *out", statement, prelude=prelude, optimization=optimization)
    assert compiled.assembly("sm_90").cubin
    run(queue, compiled, 1, 1, row={"at": [7, 8, 9]}, out=out)
    assert out[0] == expected


def test_names_that_ptx_or_we_ourselves_use():
    names = """function_name inlined_at WARP_SZ A7 _ param0 retval0 func_retval0 vprintf malloc free
        __local_depot0 __sycl_local_memory __sycl_function __assertfail __cudart_i2opi_f
        __internal_trig_reduction_slowpathd __tcgen05_tmem_max_col_size k k_param_0 memcpy sinf
        tid ld entry prototype_0 temp_param_reg""".split()
    launches = "".join(
        f"h.parallel_for<tags::{name}>(sycl::nd_range<1>(1, 1), work);" for name in names
    )
    program = sycl2ptx.compile(f"""#include <sycl/sycl.hpp>
        namespace tags {{ {"".join(f"class {name};" for name in names)} }}
        [[gnu::noinline]] double rest(double *x) {{
          assert(x[0]);
          return printf("%f", sycl::sin(x[0]) + sycl::sin(float(x[1])));
        }}
        void f(sycl::handler &h, double *x) {{
          sycl::local_accessor<double> shared(2, h);
          auto work = [=](sycl::nd_item<1>) {{
            double own[2] = {{x[0], shared[0]}};
            *x = rest(own);
          }};
          {launches}
        }}""")
    assert list(program.kernels) == names
    assembled = assemble(program.ptx, "sm_90", ["-O0"]).entries
    assert assembled.keys() == {each.symbol for each in program.kernels.values()}
