"""Where generated code usually loses to nvcc's, and where each remedy must not apply."""

import re

import numpy as np
import pytest
from support.fake_queues import simulated
from support.programs import HEAD, only_kernel
from support.targets import kernel, run

import sycl2ptx
from sycl2ptx.nvptx import processes
from sycl2ptx.nvptx.passes.pipeline import Pipeline

BARRIER = "group_barrier(it.get_group());"
STATIC = "ext::oneapi::group_local_memory_for_overwrite"


def loads(ptx):
    return re.findall(r"\bld\.(?!param)([\w.]+)", ptx)


def launch_of(parameters, kernel_text, before=""):
    return f"""{before}
    void run(queue &q, nd_range<1> shape, {parameters}) {{
      q.parallel_for(shape, [=](nd_item<1> it) {kernel_text});
    }}"""


def test_a_captured_array_is_indexed_in_place(queue):
    compiled = kernel(
        "float *x, Table table", "x[i] = table.v[l % 8];", prelude="struct Table { float v[8]; };"
    )
    assert ".local" not in compiled.ptx
    assert re.findall(r"\bst\.(\w+)", compiled.ptx) == ["global"]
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


def test_the_lanes_of_a_vec_in_memory_are_one_load():
    body = "x[i] = v[i].x() + v[i].y() + v[i].z() + v[i].w();"
    assert loads(kernel("float *x, const float4 *v", body).ptx) == ["global.v4.b32"]


def test_loops_over_a_private_array_are_unrolled_without_a_pragma():
    body = """float v[48];
        for (int j = 0; j < 48; ++j) v[j] = x[i + j * 64] * x[j] + x[j + 48] / x[j + 96];
        for (int j = 0; j < 48; ++j) x[i + j * 64] = v[47 - j] / v[j] + v[(j + 7) % 48];"""
    assert ".local" not in kernel("float *x", body).ptx


def test_a_vec_that_is_built_in_one_branch_stays_in_registers():
    body = "if (x[i]) *to = *from; else *to = uint4(0, 0, 0, 0);"
    assert ".local" not in kernel("int *x, uint4 *to, uint4 *from", body).ptx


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


def test_a_sum_in_memory_leaves_the_loop():
    body = "for (int j = 0; j < n; ++j) total[i] += x[j];"
    ptx = kernel("float *__restrict total, const float *__restrict x, int n", body).ptx
    loops = re.findall(r"(?s)(\$L__BB\w+):((?:(?!\n\$L).)*)bra\s+\1;", ptx)
    assert loops and all("ld.global" in body and "st.global" not in body for _, body in loops)


def test_a_large_helper_keeps_global_addresses():
    lines = "".join(f"p[{n}] = p[{n + 1}] * p[{n + 2}] + {n};" for n in range(150))
    prelude = f"void helper(float *p) {{ {lines} }}"
    ptx = kernel("float *x", "helper(x + i); helper(x + l);", prelude=prelude).ptx
    assert ".func" not in ptx
    assert {each.split(".")[0] for each in loads(ptx)} == {"global"}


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

    def test_a_pointer_that_is_only_read_uses_the_read_only_cache_despite_a_barrier(self, queue):
        source = launch_of("float *__restrict in, float *__restrict out", self.EXCHANGE)
        compiled = only_kernel(source)
        assert loads(compiled.ptx) == ["global.nc.b32", "global.b32"]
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

    def test_the_attribute_covers_every_pointer(self):
        parameters = "const float *in, float *out"
        marked = launch_of(parameters, f"[[intel::kernel_args_restrict]] {self.EXCHANGE}")
        assert loads(only_kernel(marked).ptx) == ["global.nc.b32", "global.b32"]
        assert loads(only_kernel(launch_of(parameters, self.EXCHANGE)).ptx) == ["global.b32"] * 2

    @pytest.mark.parametrize(
        "between",
        [
            BARRIER,
            'asm volatile("bar.sync 0;" ::: "memory");',
            "shift_group_left(it.get_sub_group(), 1);",
            "atomic_ref<int, memory_order::acq_rel, memory_scope::device>(*flag).load();",
        ],
    )
    def test_a_pointer_that_is_written_is_read_again_after_synchronising(self, between):
        body = f"float first = x[0]; const_cast<float &>(x[9]) = 2; {between} *out = first + x[0];"
        ptx = kernel("const float *__restrict x, float *__restrict out, int *flag", body).ptx
        assert [each for each in loads(ptx) if "gpu" not in each] == ["global.b32"] * 2

    @pytest.mark.parametrize(
        ("body", "is_handed_on"),
        [
            ("copy(in, out, it.get_global_id(0));", True),
            ("copy(in, out, out[0]);", False),
            ("copy(in, out, 0); copy(out, out + 1, 0);", False),
            ("copy(in, out, pick());", False),
        ],
    )
    def test_a_function_that_is_the_whole_kernel_hands_its_promise_on(self, body, is_handed_on):
        before = """int pick() { return 1; }
            void copy(const float *__restrict from, float *__restrict to, int i) {
              to[i] = from[i];
            }"""
        ptx = only_kernel(launch_of("float *in, float *out", f"{{ {body} }}", before)).ptx
        assert (".nc" in ptx) == is_handed_on


class TestLocalAccessors:
    BODY = f"a[l] = l; b[l] = x[i]; {BARRIER} x[i] = a[31 - l] + b[0] + b[1] + b[2] + b[3];"

    @pytest.mark.parametrize(
        ("accessors", "sizes", "is_built_in"),
        [
            ("local_accessor<float> a(32, h), b(32, h);", {}, True),
            ("local_accessor<char> a(33, h); local_accessor<float> b(32, h);", {}, False),
            ("local_accessor<float> a(shape.get_local_range(), h), b(32, h);", {"a": 35}, False),
            ("local_accessor<float> a(8, h), b(32, h); a = {40, h};", {"a": 40}, False),
        ],
    )
    @pytest.mark.parametrize("check", [False, True])
    def test_offsets_are_built_in_only_where_sure(
        self, queue, accessors, sizes, is_built_in, check
    ):
        compiled = kernel("float *x", self.BODY, accessors=accessors)
        assert ("[__sycl_local_memory+" in compiled.ptx) == is_built_in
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


def test_kernels_that_share_a_helper_each_get_their_own_sizes():
    source = """using namespace ext::oneapi::this_work_item;
    size_t size() { return get_nd_item<1>().get_local_range(0); }
    #define FIXED(n) [[sycl::reqd_work_group_size(n)]]
    void run(queue &q, nd_range<1> shape, size_t *out) {
      q.parallel_for<class A>(shape, [=](nd_item<1>) FIXED(64) { *out = size(); });
      q.parallel_for<class B>(shape, [=](nd_item<1>) { *out = size(); });
      q.parallel_for<class C>(shape, [=](nd_item<1>) FIXED(96) { *out = size(); });
    }"""
    _, a, b, c = sycl2ptx.compile(HEAD + source).ptx.split(".entry")
    assert "], 64;" in a and "%ntid" not in a
    assert "%ntid.x" in b
    assert "], 96;" in c and "%ntid" not in c


@pytest.mark.parametrize(("dimensions", "axes"), [(1, "x"), (2, "xy"), (3, "xyz")])
def test_axes_that_a_kernel_lacks_are_not_read(dimensions, axes):
    body = "x[i] = it.get_sub_group().get_group_linear_id();"
    ptx = kernel("float *x", body, dimensions).ptx
    assert set(re.findall(r"%n?tid\.(\w)", ptx)) == set(axes)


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
