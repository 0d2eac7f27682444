import pickle
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
from support.compiling import (
    CALLEE,
    CALLER,
    HEADER,
    SAXPY,
    directives,
    entries,
    errors_of,
    lambda_kernel,
)

import sycl2ptx

ONE_GOOD_ONE_BAD = f"""{HEADER}
void run(sycl::queue &q, int *out) {{
  q.single_task<class Good>([=] {{ *out = 1; }});
  q.single_task<class Bad>([=] {{ *out = missing; }});
}}"""


@pytest.fixture(scope="module")
def saxpy():
    return sycl2ptx.compile_file(SAXPY)


def test_a_program_has_every_stage(saxpy):
    assert (saxpy.arch, saxpy.diagnostics) == ("sm_90", ())
    assert '!"maxntidx", i32 256' in saxpy.llvm_ir
    assert '"nvvm.maxntid"="256,1,1"' in saxpy.optimized_ir
    assert entries(saxpy.ptx) == ["saxpy"]
    assert saxpy.cubin.startswith(b"\x7fELF")


def test_a_kernel_describes_itself(saxpy):
    kernel = saxpy.kernels["saxpy"]
    assert (kernel.symbol, kernel.kind, kernel.dimensions) == ("saxpy", "nd_range", 1)
    assert kernel.file == str(SAXPY)
    assert "parallel_for" in "".join(SAXPY.read_text().splitlines()[kernel.line - 2 : kernel.line])
    assert [parameter.name for parameter in kernel.parameters] == ["a", "x", "y"]
    assert kernel.bounds == {"max_work_group_size": (1, 1, 256), "min_work_groups_per_cu": 2}


def test_a_wrong_kernel_name_lists_the_right_ones(saxpy):
    with pytest.raises(KeyError, match="has saxpy"):
        saxpy.kernels["daxpy"]


def test_a_kernel_can_be_built_for_another_architecture():
    kernel = sycl2ptx.compile(lambda_kernel("[[intel::max_work_groups_per_mp(2)]]")).kernels["K"]
    assert directives(kernel.ptx_for("sm_90")) == {"maxclusterrank": 2}
    assert ".target sm_80" in kernel.ptx_for("sm_80")
    assert kernel.assembly("sm_80").entries["K"].registers > 0
    with pytest.raises(sycl2ptx.OptionError, match="sm_75"):
        kernel.ptx_for("sm_70")


@pytest.mark.parametrize("number", [75, 80, 86, 87, 88, 89, 90, "90a", 100, 103, 110, 120, 121])
def test_every_architecture_assembles(number):
    program = sycl2ptx.compile_file(SAXPY, arch=f"sm_{number}")
    assert f".target sm_{number}\n" in program.ptx
    assert program.cubin


@pytest.mark.parametrize("defines", [{"SIZE": 96}, {"SIZE": "3 * 32"}, ["SIZE=96"]])
def test_defines(defines):
    source = lambda_kernel("[[sycl::reqd_work_group_size(SIZE)]]")
    assert sycl2ptx.compile(source, defines=defines).kernels["K"].bounds.reqd_work_group_size == (
        96,
    )


def test_headers_are_found_beside_the_file_and_in_include_dirs(tmp_path):
    (tmp_path / "far").mkdir()
    (tmp_path / "far/far.h").write_text("constexpr int far = 32;")
    (tmp_path / "near.h").write_text("#include <far.h>\nconstexpr int near = 2 * far;")
    source = lambda_kernel("[[sycl::reqd_work_group_size(near)]]", prelude='#include "near.h"')
    program = sycl2ptx.compile(source, filename=tmp_path / "a.cpp", include_dirs=[tmp_path / "far"])
    assert directives(program.ptx) == {"reqntid": [64, 1, 1]}


def test_several_files_are_linked(tmp_path):
    (tmp_path / "callee.cpp").write_text(CALLEE)
    (tmp_path / "caller.cpp").write_text(CALLER)
    program = sycl2ptx.compile_file(tmp_path / "callee.cpp", tmp_path / "caller.cpp")
    assert "4242" in program.kernels["K"].ptx_for("sm_90")


def test_an_error_carries_its_diagnostics():
    with pytest.raises(sycl2ptx.Error, match=r"bad\.cpp:6:41: error: .*'missing'") as caught:
        sycl2ptx.compile(ONE_GOOD_ONE_BAD, filename="bad.cpp")
    first = caught.value.diagnostics[0]
    assert (first.severity, first.file, first.line, first.column) == ("error", "bad.cpp", 6, 41)
    assert pickle.loads(pickle.dumps(caught.value)).diagnostics == caught.value.diagnostics


def test_keep_going_returns_the_kernels_that_compile():
    program = sycl2ptx.compile(ONE_GOOD_ONE_BAD, keep_going=True)
    assert entries(program.ptx) == ["Good"]
    assert program.diagnostics[0].severity == "error"
    assert errors_of(ONE_GOOD_ONE_BAD, keep_going=True, kernels=["Bad"])


def test_a_kernel_that_is_not_chosen_is_not_compiled():
    program = sycl2ptx.compile(ONE_GOOD_ONE_BAD, kernels=["G*"])
    assert (list(program.kernels), program.diagnostics) == (["Good"], ())
    assert "Ugly" in errors_of(ONE_GOOD_ONE_BAD, kernels=["Ugly"])[0].message


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"include_dir": ["."]}, "did you mean 'include_dirs'"),
        ({"arch": "sm_70"}, "sm_75"),
        ({"arch": "hopper"}, "hopper"),
        ({"optimization": 4}, "4"),
        ({"disabled_warnings": ["no-such-warning"]}, "no-such-warning"),
    ],
)
def test_wrong_options(options, message):
    with pytest.raises(sycl2ptx.OptionError, match=message):
        sycl2ptx.compile_file(SAXPY, **options)


def test_an_unreadable_file_is_a_compile_error(tmp_path):
    with pytest.raises(sycl2ptx.CompileError, match=r"absent\.cpp: error: cannot read"):
        sycl2ptx.compile_file(tmp_path / "absent.cpp")


def test_a_path_is_not_taken_for_source_text():
    with pytest.raises(TypeError, match="compile_file"):
        sycl2ptx.compile(SAXPY)


def test_a_failure_of_ptxas_is_a_tool_error():
    program = sycl2ptx.compile_file(SAXPY, ptxas_options=["--no-such-option"])
    with pytest.raises(sycl2ptx.ToolError, match="no-such-option"):
        _ = program.cubin


def test_a_program_is_plain_data(saxpy):
    assert pickle.loads(pickle.dumps(sycl2ptx.compile_file(SAXPY))).ptx == saxpy.ptx


def test_compiles_in_several_threads_do_not_disturb_each_other():
    def ptx_for(size):
        return sycl2ptx.compile(lambda_kernel(f"[[sycl::reqd_work_group_size({size})]]")).ptx

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(ptx_for, range(1, 13))) == [ptx_for(size) for size in range(1, 13)]


def test_every_public_name_exists():
    assert all(getattr(sycl2ptx, name) for name in sycl2ptx.__all__)
    assert not hasattr(sycl2ptx, "no_such_name")


@pytest.mark.parametrize(
    ("use", "unwanted"),
    [
        ("pass", "numpy llvmlite lark cuda"),
        ("[getattr(sycl2ptx, name) for name in sycl2ptx.__all__]", "torch"),
        ("sycl2ptx.compile_file(sys.argv[1]).llvm_ir", "numpy llvmlite cuda"),
        ("sycl2ptx.compile_file(sys.argv[1]).ptx", "numpy cuda rich"),
    ],
)
def test_nothing_heavy_is_imported_before_it_is_needed(use, unwanted):
    script = f"import sys, sycl2ptx; {use}; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script, SAXPY], text=True).split()
    assert not set(loaded) & set(unwanted.split())
