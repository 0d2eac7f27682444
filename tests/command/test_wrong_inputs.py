"""Files of the wrong kind, and faults of our own, through the command and through Python."""

import pytest
from support.command import GOOD
from support.compiling import ROOT

import sycl2ptx
from sycl2ptx.compiling import front_end as driver
from sycl2ptx.frontend.kernels.building import kernel as building
from sycl2ptx.lowering import range_mapping
from sycl2ptx.nvptx import compiler


@pytest.fixture
def mistakes(folder):
    program = sycl2ptx.compile(GOOD)
    (folder / "k.ptx").write_text(program.ptx)
    (folder / "ptx.ll").write_text(program.ptx)
    (folder / "k.cubin").write_bytes(program.cubin)
    (folder / "k.o").write_bytes(b"\x7fELF" + bytes(60))
    (folder / "k.cu").write_text("// A port from SYCL.\n__global__ void k(int *p) { *p = 1; }\n")
    (folder / "ir.txt").write_bytes((ROOT / "tests/data/ir/clang21.ll").read_bytes())
    (folder / "sources").mkdir()


@pytest.mark.parametrize(
    ("name", "what"),
    [
        ("k.ptx", "PTX"),
        ("ptx.ll", "PTX"),
        ("k.cubin", "a cubin"),
        ("k.o", "an object file"),
        ("k.cu", "CUDA source"),
        ("ir.txt", "LLVM IR"),
        ("sources", "a folder"),
    ],
)
def test_a_file_of_the_wrong_kind_is_named(run, mistakes, name, what):
    result = run(name)
    assert (result.returncode, result.stderr.count("\n")) == (1, 1)
    assert result.stderr.startswith(f"{name}: error: this is {what}")
    with pytest.raises(sycl2ptx.CompileError, match=f"this is {what}"):
        sycl2ptx.compile_file(name)


def test_sycl_in_a_cu_file_compiles(run, folder):
    (folder / "k.cu").write_text(GOOD)
    (folder / "indirect.cu").write_text('#include "good.cpp"')
    assert run("k.cu").returncode == run("-x", "c++", "indirect.cu").returncode == 0


def test_a_name_that_no_file_can_have():
    with pytest.raises(sycl2ptx.CompileError, match="cannot read the file"):
        sycl2ptx.compile_file("a\0b")


@pytest.mark.parametrize(
    ("module", "function", "where"),
    [
        (driver, "find_kernels", ""),
        (building, "build", " in the kernel 'K'"),
        (range_mapping, "for_each_index", " in the kernel 'K'"),
        (compiler, "compile_to_ptx", " in the kernel 'K'"),
    ],
)
def test_an_internal_error_is_ours(run, monkeypatch, module, function, where):
    monkeypatch.delenv("SYCL2PTX_TRACEBACK", raising=False)
    monkeypatch.setattr(module, function, lambda *_, **__: 1 // 0)
    monkeypatch.setattr("sys.argv", ["sycl2ptx", "good.cpp", "-DA=b c"])
    heading = f"internal compiler error{where} at test_wrong_inputs.py:"

    result = run("good.cpp", "--no-cache")
    assert result.returncode == 1 and result.stderr.startswith(f"good.cpp: error: {heading}")
    assert "not of your code" in result.stderr and "Traceback" not in result.stderr
    assert result.stderr.endswith(": SYCL2PTX_TRACEBACK=1 sycl2ptx good.cpp '-DA=b c'\n")

    with pytest.raises(sycl2ptx.InternalError, match=heading) as caught:
        _ = sycl2ptx.compile_file("good.cpp", arch="sm_80", cache=False).ptx
    assert "arch='sm_80', cache=False)" in str(caught.value)
    assert isinstance(caught.value.__cause__, ZeroDivisionError)

    monkeypatch.setenv("SYCL2PTX_TRACEBACK", "1")
    with pytest.raises(ZeroDivisionError):
        run("good.cpp", "--no-cache")
