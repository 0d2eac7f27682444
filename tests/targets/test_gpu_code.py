"""The step from IR to PTX: every target assembles, libdevice is linked, and bad IR is an error."""

import re
from concurrent.futures import ThreadPoolExecutor
from inspect import cleandoc

import pytest
from support.targets import kernel

from sycl2ptx.nvptx import libdevice
from sycl2ptx.nvptx.architectures import ARCHITECTURES
from sycl2ptx.nvptx.compiler import compile_to_ptx
from sycl2ptx.nvptx.ptxas import assemble
from sycl2ptx.nvptx.toolkit import ToolkitError

TILE = "local_accessor<float, 1> tile(range<1>(64), h);"
EVERYTHING = """auto cluster = it.ext_codeplay_cuda_get_cluster_group();
    tile[l] = shift_group_left(it.get_sub_group(), x[i]) + any_of_group(it.get_sub_group(), l);
    group_barrier(it.get_sub_group()); group_barrier(cluster);
    float v = *cluster.map_cluster_local_pointer(&tile[0], cluster.get_group_linear_range() - 1);
    group_barrier(it.ext_oneapi_get_root_group());
    atomic_ref<float, memory_order::seq_cst, memory_scope::system>(*x) += tanh(v) + half(v) * v;
    assert(v < 1); syclex::printf("%f", v);"""


@pytest.mark.parametrize(
    ("arch", "level"), [*((arch, 3) for arch in ARCHITECTURES), *(("sm_90", n) for n in range(3))]
)
def test_every_architecture_and_level_assembles(arch, level, capfd):
    ptx = kernel("float *x", EVERYTHING, accessors=TILE, optimization=level).ptx_for(arch)
    assert f".target {arch}\n" in ptx
    assert ("barrier.cluster" in ptx) == ARCHITECTURES[arch].has_clusters
    assert assemble(ptx, arch).cubin.startswith(b"\x7fELF")
    assert capfd.readouterr().err == ""


def test_a_loop_that_cannot_be_unrolled_prints_nothing(capfd):
    ir = """define void @k(ptr %p) {
    entry:
      br label %loop
    loop:
      %go_on = load volatile i1, ptr %p
      br i1 %go_on, label %loop, label %done, !llvm.loop !0
    done:
      ret void
    }
    !0 = distinct !{!0, !{!"llvm.loop.unroll.full"}}"""
    assert "ld.volatile" in compile_to_ptx(cleandoc(ir), "sm_90")
    assert capfd.readouterr().err == ""


def calling(function):
    return f"""target triple = "nvptx64-nvidia-cuda"
declare double @{function}(double)
define double @f(double %x) {{
  %y = call double @{function}(double %x)
  ret double %y
}}"""


@pytest.mark.parametrize("function", ["llvm.sin.f64", "llvm.exp2.f64", "__nv_no_such_function"])
def test_a_function_that_the_gpu_lacks_is_an_error_and_no_abort(function):
    with pytest.raises(ToolkitError, match=function):
        compile_to_ptx(calling(function), "sm_90")


def test_invalid_ir_is_an_error_and_no_abort():
    with pytest.raises(RuntimeError, match="own value"):
        compile_to_ptx("define i32 @f() {\n%x = add i32 %x, 1\nret i32 %x\n}", "sm_90")


def test_only_the_needed_part_of_libdevice_is_read():
    text = libdevice.slice_for(["__nv_sin"], 90, False)
    assert re.findall(r"define .*@(\w+)", text) == [
        "__nv_sin",
        "__internal_trig_reduction_slowpathd",
    ]


def test_the_index_of_libdevice_is_kept_between_runs(tmp_path, monkeypatch):
    monkeypatch.setenv("SYCL2PTX_CACHE_DIR", str(tmp_path))
    libdevice._load_index.cache_clear()
    first = compile_to_ptx(calling("__nv_exp"), "sm_90")
    libdevice._load_index.cache_clear()
    monkeypatch.setattr(libdevice, "_build_index", None)
    assert compile_to_ptx(calling("__nv_exp"), "sm_90") == first


def test_threads_compile_side_by_side():
    def compile_one(name):
        return compile_to_ptx(calling(f"__nv_{name}"), "sm_90")

    names = ["sin", "exp", "log", "erf"] * 3
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(compile_one, names)) == list(map(compile_one, names))
