"""Optimised kernels still give the right results. lit/passes/ checks their instructions."""

import re

import numpy as np
import pytest
from support.compiling import lambda_kernel
from support.fake_queues import simulated
from support.programs import HEAD, only_kernel
from support.targets import kernel, run

import sycl2ptx
from sycl2ptx.nvptx import processes
from sycl2ptx.nvptx.passes.pipeline import Pipeline

BARRIER = "group_barrier(it.get_group());"
STATIC = "ext::oneapi::group_local_memory_for_overwrite"


def launch_of(parameters, kernel_text, before=""):
    return f"""{before}
    void run(queue &q, nd_range<1> shape, {parameters}) {{
      q.parallel_for(shape, [=](nd_item<1> it) {kernel_text});
    }}"""


def test_a_captured_array_is_indexed(queue):
    compiled = kernel(
        "float *x, Table table", "x[i] = table.v[l % 8];", prelude="struct Table { float v[8]; };"
    )
    x = np.zeros(16, np.float32)
    run(queue, compiled, 16, 16, x=x, table={"v": np.arange(8, dtype=np.float32)})
    assert x.tolist() == [*range(8)] * 2


@pytest.mark.parametrize("made", ["Pair{5}", "Kernel{out, 5}"])
def test_a_default_member_reads_its_own_object_and_not_the_kernel(queue, made):
    source = f"""struct Pair {{ int a; int b = a + 1; }};
    struct Kernel {{
      int *out; int a; int b = a + 1;
      void operator()() const {{ *out = {made}.b * 100 + a; }}
    }};
    void run(queue &q, Kernel k) {{ q.single_task(k); }}"""
    out = np.zeros(1, np.int32)
    queue.launch(only_kernel(source), args={"out": out, "a": 7, "b": 0})
    queue.wait()
    assert out[0] == 607


@pytest.mark.parametrize(
    ("accessors", "declaration"),
    [
        ("", "char odd[3] = {}; int t[4];"),
        ("", f"auto &odd = *{STATIC}<char[3]>(g); auto &t = *{STATIC}<int[4]>(g);"),
        ("local_accessor<int> odd(3, h), t(4, h);", ""),
    ],
)
def test_an_array_can_be_cast_to_a_vec(accessors, declaration):
    body = f"""auto g = it.get_group(); {declaration} odd[x[0]] = 1;
        *(int4 *)&t[0] = *(int4 *)x; {BARRIER} x[0] = t[x[3]] + odd[x[0]];"""
    compiled = kernel("int *x", body, accessors=accessors)
    x = np.int32([2, 40, 0, 1])
    with simulated():
        run(sycl2ptx.Queue("cuda"), compiled, 1, 1, x=x)
    assert x[0] == 41


def test_inlining_stops_before_the_code_explodes():
    prelude = "void f0(float *p) { *p += p[1]; }" + "".join(
        f"void f{n}(float *p) {{ f{n - 1}(p); f{n - 1}(p + 1); }}" for n in range(1, 30)
    )
    ir = sycl2ptx.compile(HEAD + launch_of("float *x", "{ f29(x); }", prelude)).llvm_ir
    headings = re.findall(r"define .*@f_f\d+.*", ir)
    assert 2 <= sum("alwaysinline" not in each for each in headings) <= 4


def test_a_long_function_is_emitted_by_another_process(monkeypatch):
    body = f"float v = *x;\n#pragma unroll\nfor (int j = 0; j < 160; ++j) {{ {'v *= v;' * 20} }}"
    source = HEAD + launch_of("float *x", f"{{ {body} *x = v; }}")
    runs, call = [], processes.call_in_new_python
    monkeypatch.setattr(
        processes, "call_in_new_python", lambda *a: runs.append(call(*a)) or runs[0]
    )
    ptx = sycl2ptx.compile(source, cache=False).ptx
    assert runs == [ptx]
    assert ptx.count("mul.") == 3200

    monkeypatch.setattr(processes, "call_in_new_python", call)
    monkeypatch.setattr("sys.executable", "/nonexistent")
    assert sycl2ptx.compile(source, cache=False).ptx == ptx


class TestRestrict:
    EXCHANGE = (
        f"{{ int i = it.get_local_id(0); out[i] = in[i]; {BARRIER} out[i + 32] = out[31 - i]; }}"
    )

    def test_a_written_pointer_is_read_again_after_a_barrier(self, queue):
        source = launch_of("float *__restrict in, float *__restrict out", self.EXCHANGE)
        compiled = only_kernel(source)
        given, out = np.arange(32, dtype=np.float32), np.zeros(64, np.float32)
        run(queue, compiled, 32, 32, out=out, **{"in": given})
        assert out.tolist() == [*range(32), *range(31, -1, -1)]

    def test_ctrl_c_after_the_module_was_read_anew_frees_it_once(self, monkeypatch):
        def interrupt(*_):
            raise KeyboardInterrupt

        monkeypatch.setattr(Pipeline, "_finish", interrupt)
        source = launch_of("float *__restrict in, float *__restrict out", self.EXCHANGE)
        with pytest.raises(KeyboardInterrupt) as caught:
            _ = only_kernel(source, cache=False).ptx
        (frame,) = (each for each in caught.traceback if each.name == "optimize")
        assert frame.locals["module"].closed


class TestLocalAccessors:
    BODY = f"a[l] = l; b[l] = x[i]; {BARRIER} x[i] = a[31 - l] + b[0] + b[1] + b[2] + b[3];"

    @pytest.mark.parametrize(
        ("accessors", "sizes"),
        [
            ("local_accessor<float> a(32, h), b(32, h);", {}),
            ("local_accessor<char> a(33, h); local_accessor<float> b(32, h);", {}),
            ("local_accessor<float> a(shape.get_local_range(), h), b(32, h);", {"a": 35}),
            ("local_accessor<float> a(8, h), b(32, h); a = {40, h};", {"a": 40}),
        ],
    )
    @pytest.mark.parametrize("check", [False, True])
    def test_accessors_of_any_sizes_do_not_overlap(self, queue, accessors, sizes, check):
        compiled = kernel("float *x", self.BODY, accessors=accessors)
        x = np.full(32, 0.25, np.float32)
        given = {name: sycl2ptx.Local(size) for name, size in sizes.items()}
        run(sycl2ptx.Queue("cpu", check=True) if check else queue, compiled, 32, 32, x=x, **given)
        assert x.tolist() == [*range(32, 0, -1)]

    def test_an_accessor_stays_clear_of_the_scratch_memory(self, queue):
        body = f"""auto *scratch = (float *)syclex::get_work_group_scratch_memory();
            a[l] = 1; {BARRIER} scratch[l] = 2; {BARRIER} x[i] = a[l];"""
        compiled = kernel("float *x", body, accessors="local_accessor<float> a(32, h);")
        x = np.zeros(32, np.float32)
        queue.launch(compiled, (32,), (32,), args={"x": x}, scratch_bytes=128)
        queue.wait()
        assert x.tolist() == [1] * 32


@pytest.mark.parametrize(("count", "warns"), [(4, False), (100, True)])
def test_the_launch_warning_runs_ptxas_only_for_a_heavy_kernel(monkeypatch, count, warns):
    assembled = []
    assembly = sycl2ptx.Kernel.assembly
    monkeypatch.setattr(
        sycl2ptx.Kernel, "assembly", lambda *given: assembled.append(1) or assembly(*given)
    )
    source = f"""void run(queue &q, float *x) {{
      q.parallel_for(nd_range<1>(1024, 1024), [=](nd_item<1> it) {{
        float v[{count}];
        for (int j = 0; j < {count}; ++j) v[j] = x[j * 1024 + it.get_local_id(0)];
        {BARRIER}
        for (int j = 0; j < {count}; ++j) x[j * 1024 + it.get_local_id(0)] = v[{count - 1} - j];
      }});
    }}"""
    said = [each.message for each in sycl2ptx.compile(HEAD + source, cache=False).diagnostics]
    assert (bool(assembled), any("registers" in each for each in said)) == (warns, warns)


@pytest.mark.parametrize(("count", "is_unrolled"), [(2, True), (101, False)])
def test_very_many_loops_are_left_to_ptxas(count, is_unrolled):
    body = "int n = *out;" + "for (int i = 1; i < n; ++i) out[i] ^= out[2 * i];" * count
    ptx = sycl2ptx.compile(lambda_kernel(dimensions=0, body=body)).ptx
    assert (ptx.count("xor.b32") > count) == is_unrolled
