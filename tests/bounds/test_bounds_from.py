"""`--bounds-from`: the bounds of a CUDA original, from its PTX or IR."""

import json
from pathlib import Path

import pytest
from support.programs import HEAD

import sycl2ptx
from sycl2ptx.cli.command import run

LINEAR = "max_linear_work_group_size"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def write_ptx(**directives):
    entries = (f".visible .entry {name}()\n{text}\n{{ ret; }}" for name, text in directives.items())
    Path("a.ptx").write_text("\n".join([".version 8.0", ".target sm_90", *entries]))


def port(declarations, *bodies, local="n"):
    launch = "q.parallel_for(nd_range<1>(4096, %s), [=](nd_item<1>) { %s; });\n"
    launches = "".join(launch % (local, body) for body in bodies)
    return f"{HEAD}{declarations}\nvoid f(queue &q, int n) {{\n{launches}}}"


def restored(source, **options):
    """Each kernel's count of threads, and the warnings."""
    program = sycl2ptx.compile(source, bounds_from="a.ptx", **options)
    warnings = [each.message for each in program.diagnostics if each.severity == "warning"]
    return [each.bounds.get(LINEAR) for each in program.kernels.values()], warnings


def test_all_bounds_come_over_and_the_maximum_fits_any_shape():
    write_ptx(_Z4stepPf=".maxntid 256, 1, 1\n.minnctapersm 3\n.maxclusterrank 4\n.maxnreg 64")
    source = f"""{HEAD} void f(queue &q) {{
      q.parallel_for<class step>(nd_range<2>({{64, 64}}, {{16, 16}}), [](nd_item<2>) {{}}); }}"""
    program = sycl2ptx.compile(source, bounds_from="a.ptx")
    kernel = program.kernels["step"]
    assert list(kernel.bounds.items()) == [
        (LINEAR, 256),
        ("min_work_groups_per_cu", 3),
        ("max_work_groups_per_mp", 4),
        ("max_registers", 64),
    ]
    assert set(kernel.origins.values()) == {"original"} and not program.diagnostics
    sycl2ptx.check_launch(kernel, (256, 4), (128, 2))


def test_llvm_ir_on_either_side():
    Path("a.ll").write_text("""define void @_ZN4grid5relaxEv() { ret void }
        !nvvm.annotations = !{!0}
        !0 = !{ptr @_ZN4grid5relaxEv, !"kernel", i32 1, !"maxntidx", i32 96}""")
    (kernel,) = sycl2ptx.compile(
        port("void relax() {}", "relax()"), bounds_from="a.ll"
    ).kernels.values()
    assert dict(kernel.bounds) == {LINEAR: 96}
    module = sycl2ptx.apply_bounds(
        "define ptx_kernel void @_ZTS5relax() { ret void }", bounds_from="a.ll"
    )
    assert dict(module.kernels["_ZTS5relax"].bounds) == {LINEAR: 96}


def test_instances_match_by_their_arguments():
    write_ptx(
        _Z1kIfLi64EEvv=".maxntid 64",
        _Z1kIfLi128EEvv=".maxntid 128",
        _Z1kI6__halfLi64EEvv=".maxntid 32",
        _Z1kI6float4Li64EEvv=".maxntid 16",
        _Z1mIL4Mode1EEvv=".maxntid 512",
        _Z1mIL4Mode0EEvv=".maxntid 256",
    )
    declarations = """template <class T, int N> void k() {}
        enum class Mode { slow, fast }; template <Mode M, class Item> void m(Item) {}"""
    calls = "k<float, 128>", "k<float, 64>", "k<half, 64>", "k<float4, 64>", "k<float, 256>"
    bodies = [f"{each}()" for each in calls] + ["m<Mode::fast>(1)", "m<Mode::slow>(1)"]
    assert restored(port(declarations, *bodies)) == ([128, 64, 32, 16, None, 512, 256], [])


@pytest.mark.parametrize(("local", "bound"), [("96", 96), ("192", None), ("n", None)])
def test_an_added_number_matches_only_if_the_launch_fits(local, bound):
    write_ptx(_Z1kILi3EEvv=".maxntid 96", _Z1kILi32EEvv=".maxntid 128")
    source = port("template <int Lanes, int Warps> void k() {}", "k<32, 3>()", local=local)
    assert restored(source)[0] == [bound]


def test_what_matches_nothing_or_twice_is_named():
    write_ptx(a=".maxntid 32", b=".maxntid 64", c=".maxntid 96", gone=".maxntid 8", unbounded="")
    functions = "void a() {} void b() {} void c() {} void wrapper() { a(); }"
    sizes, warnings = restored(port(functions, "a()", "wrapper()", "b(); c()", "n"))
    assert sizes == [32, 32, None, None]
    assert warnings == [
        "kernel 'f_3' matches 'b', 'c', whose bounds differ, and gets none",
        "'a' matches 'f', 'f_2'; each gets its bounds",
        f"'gone' matches no kernel, so none gets its '{LINEAR}(8)'; "
        "those without an original are f_4",
    ]


def test_the_policy_and_other_sources_of_bounds():
    write_ptx(a=".maxntid 256\n.minnctapersm 2")
    source = port("void a() {}", "a()").replace(
        ") { a", ") [[intel::max_work_group_size(1, 1, 128)]] { a"
    )
    assert restored(source)[0] == [None]
    assert restored(source, policy="override")[0] == [256]
    assert restored(source, max_linear_work_group_size=64)[0] == [64]
    assert restored(port("void a() {}", "a()", local="32"), infer_bounds=True)[0] == [256]


def test_the_command_serves_several_files_and_notices_a_new_original(capfd):
    for name in "ab":
        Path(f"{name}.cpp").write_text(port(f"void {name}() {{}}", f"{name}()"))
    write_ptx(a=".maxntid 32", b=".maxntid 64")
    assert run("a.cpp b.cpp -j1 --bounds-from a.ptx --emit json".split()) == 0
    output, errors = capfd.readouterr()
    assert [each["bounds"][LINEAR] for each in json.loads(output)["kernels"]] == [32, 64]
    assert errors == ""
    assert run("a.cpp --bounds-from a.ptx -Werror=unmatched-bounds".split()) == 1
    assert "a.ptx:6:1: error: 'b' matches no kernel" in capfd.readouterr().err


@pytest.mark.parametrize(
    ("data", "problem"),
    [
        (None, "No such file"),
        (b"\x7fELF\2\1\1\0", "not text"),
        (b"__global__ void k() {}", "nvcc -ptx"),
        (b".target sm_90\n.entry k() .maxntid 65536, 65536 {}", "takes integers"),
    ],
)
def test_a_file_that_will_not_do(data, problem):
    if data:
        Path("a.ptx").write_bytes(data)
    with pytest.raises(sycl2ptx.CompileError, match=f"a.ptx: error: cannot take bounds.*{problem}"):
        restored(port("", "n"))
