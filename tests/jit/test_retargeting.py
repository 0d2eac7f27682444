"""Code that the preprocessor chose for one device is compiled again for the one that runs it."""

import copy
import pickle

import numpy as np
import pytest
from support.compiling import directives, lambda_kernel
from support.fake_queues import simulated

import sycl2ptx

BY_ARCHITECTURE = """
#if __SYCL_CUDA_ARCH__ >= 800
  asm("redux.sync.add.u32 %0, %1, 1;" : "=r"(*out) : "r"(80));
#else
  *out = 75;
#endif
"""


def compiled(body=BY_ARCHITECTURE, attributes="", prelude="", **options):
    source = lambda_kernel(attributes, body=body, prelude=prelude)
    return sycl2ptx.compile(source, **options).kernels["K"]


def result_on(arch, kernel, size=1, **args):
    out = np.zeros(1, np.uint32)
    with simulated(arch):
        sycl2ptx.Queue("cuda").launch(kernel, (size,), (size,), args={"out": out, **args})
    return out[0]


@pytest.mark.parametrize("first", ["sm_75", "sm_90"])
def test_each_gpu_runs_its_own_branch(first):
    kernel = compiled(arch=first)
    assert [result_on(each, kernel) for each in ("sm_75", "sm_80", "sm_90")] == [75, 80, 80]
    assert copy.deepcopy(kernel).assembly("sm_75").cubin


@pytest.mark.parametrize(
    ("prelude", "value", "options"),
    [
        ("", "__SYCL_CUDA_ARCH__", {}),
        ("#define GLUE(a, b) a##b", "GLUE(__SYCL_CUDA, _ARCH__)", {}),
        ("", "0\n#ifdef __SYCL_TARGET_NVIDIA_GPU_SM_86__\n+ 860\n#endif\n", {}),
        ("", "ARCH", {"defines": {"ARCH": "__SYCL_CUDA_ARCH__"}}),
    ],
)
def test_every_way_to_the_macro_counts(prelude, value, options):
    assert result_on("sm_86", compiled(f"*out = {value};", prelude=prelude, **options)) == 860


def test_asking_whether_it_is_defined_needs_no_second_compile():
    kernel = compiled("\n#ifdef __SYCL_CUDA_ARCH__\n*out = 1;\n#endif\n")
    assert kernel.for_architecture("sm_75") is kernel


@pytest.mark.parametrize("is_cached", [False, True])
def test_it_is_the_text_as_first_read(tmp_path, monkeypatch, is_cached):
    monkeypatch.chdir(tmp_path)
    prelude = '#include "all.h"\n#if __SYCL_CUDA_ARCH__ < 800\n#include "old.h"\n#endif'
    (tmp_path / "k.cpp").write_text(lambda_kernel(body="*out = VALUE;", prelude=prelude))
    (tmp_path / "all.h").write_text("#define VALUE 1\n#define BASE 10")
    (tmp_path / "old.h").write_text("#undef VALUE\n#define VALUE BASE + 2")
    for _ in range(1 + is_cached):
        kernel = sycl2ptx.compile_file("k.cpp").kernels["K"]
    (tmp_path / "k.cpp").unlink()
    (tmp_path / "all.h").write_text("#error changed")
    monkeypatch.chdir("/")
    assert result_on("sm_75", kernel) == 12


def test_a_specialized_kernel_stays_so():
    source = """#include <sycl/sycl.hpp>
    void f(sycl::queue q, sycl::nd_range<1> r, unsigned *out, int n) {
      q.parallel_for(r, [=](sycl::nd_item<1> it) {
        *out = __SYCL_CUDA_ARCH__ * n + it.get_local_range(0);
      });
    }"""
    kernel = sycl2ptx.compile(source).kernels["f"].specialize(4, {"n": 100})
    assert result_on("sm_75", kernel, 4) == 75004
    assert "75004" in kernel.ptx_for("sm_75")
    assert directives(kernel.ptx_for("sm_75")) == {"maxntid": [4, 1, 1]}


def test_bounds_follow_the_architecture():
    attribute = "[[intel::max_work_group_size(1, 1, __SYCL_CUDA_ARCH__ < 800 ? 64 : 128)]]"
    kernel = compiled("*out = 1;", attribute, max_registers=40)
    assert directives(ptx := kernel.ptx_for("sm_75")) == {"maxntid": [64, 1, 1]}
    assert ".maxnreg 40" in ptx
    for each in (kernel, kernel.specialize(128)):
        sycl2ptx.check_launch(each, 128, 128, device="sm_80")
        with pytest.raises(sycl2ptx.LaunchError, match="allows 64"):
            sycl2ptx.check_launch(each, 128, 128, device="sm_75")


@pytest.mark.parametrize(
    ("otherwise", "message"),
    [("", r"other parameters \(\) for sm_75 than for sm_90"), ("#error too old", "too old")],
)
def test_what_cannot_be_compiled_again(otherwise, message):
    kernel = compiled(f"\n#if __SYCL_CUDA_ARCH__ >= 900\n*out = 1;\n#else\n{otherwise}\n#endif\n")
    with pytest.raises(sycl2ptx.CompileError, match=message):
        kernel.ptx_for("sm_75")


def test_a_pickle_says_that_it_cannot_be():
    kernel = pickle.loads(pickle.dumps(compiled()))
    assert result_on("sm_90", kernel) == 80
    with pytest.raises(sycl2ptx.LaunchError, match="pickle.*arch='sm_75'"):
        result_on("sm_75", kernel)


def test_the_cpu_takes_the_branch_without_ptx():
    guarded = '\n#ifdef __NVPTX__\nasm("mov.u32 %0, 7;" : "=r"(*out));\n#else\n*out = 8;\n#endif\n'
    for body, expected in ((guarded, 8), (BY_ARCHITECTURE, 75)):
        out = np.zeros(1, np.uint32)
        sycl2ptx.Queue("cpu").launch(compiled(body), (1,), (1,), args=[out])
        assert out[0] == expected


def on_cpu(kernel, **args):
    out = np.zeros(1, np.uint32)
    local = None if kernel.kind == "range" else (1,)
    sycl2ptx.Queue("cpu").launch(kernel, (1,), local, args={"out": out, **args})
    return out[0]


def with_branches(gpu, portable):
    source = f"""#include <sycl/sycl.hpp>
    struct Pair {{
    #ifdef __NVPTX__
      char padding;
    #endif
      int first;
    }};
    void run(sycl::queue &q, unsigned *out, int a, long b, Pair pair) {{
      q.parallel_for(sycl::range(1), [=](sycl::id<1> i) {{
    #if defined(__SYCL_DEVICE_ONLY__) && defined(__NVPTX__)
        {gpu}
    #else
        {portable}
    #endif
      }});
    }}"""
    (kernel,) = sycl2ptx.compile(source).kernels.values()
    return kernel


def test_the_portable_branch_may_use_fewer_parameters_in_another_order():
    kernel = with_branches("int sum = a + b; out[i] = sum;", "auto to = out; to[i] = 100 * b;")
    assert on_cpu(kernel, a=1, b=2) == 200


def test_a_portable_branch_that_does_not_suit_the_arguments():
    pair = {"pair": {"padding": 0, "first": 5}}
    with pytest.warns(RuntimeWarning, match="GPU's branch .* 'pair' has another type, layout"):
        assert on_cpu(with_branches("*out = pair.first;", "*out = -pair.first;"), **pair) == 5
    for portable, reason in (("*out = a;", "it also takes 'a'"), ("oops;", "'oops'")):
        with pytest.raises(sycl2ptx.LaunchError, match=f"(?s)inline PTX.*without __NV.*{reason}"):
            on_cpu(with_branches('asm("mov.u32 %0, 7;" : "=r"(*out));', portable))


def test_a_file_without_such_a_branch_is_translated_once(monkeypatch):
    bound = "\n#ifdef __NVPTX__\n[[intel::max_work_group_size(1, 1, 8)]]\n#endif\n"
    kernel = compiled("\n#ifndef __CUDA_ARCH__\n*out = 1;\n#endif\n", bound)
    monkeypatch.delattr("sycl2ptx.compiling.pipeline.translate")
    assert on_cpu(kernel) == 1
