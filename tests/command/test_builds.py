"""The command inside a build: make rules, compilation databases, jobs and CMake."""

import json
import os
import shutil
import subprocess
import sys

import pytest
from support.command import GOOD, made_in
from support.compiling import ROOT, SAXPY, directives, entries, lambda_kernel, run_command

import sycl2ptx
from sycl2ptx.cli.arguments import read_request


def needs(*programs):
    missing = [name for name in programs if not shutil.which(name)]
    return pytest.mark.skipif(bool(missing), reason=f"needs {' and '.join(programs)}")


def call(*command):
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout


def touch_later(path, than):
    later = os.stat(than).st_mtime + 2
    os.utime(path, (later, later))


def test_dependency_files(run, folder):
    (folder / "my sizes.h").write_text("")
    (folder / "main.cpp").write_text('#include "my sizes.h"\n' * 2 + GOOD)
    assert run("main.cpp", "-MD", "-o", "out.ptx").returncode == 0
    assert (folder / "out.d").read_text() == "out.ptx: \\\n  main.cpp \\\n  my\\ sizes.h\n"
    assert run("good.cpp", "-MD", "-MF", "rule", "-MT", "all").returncode == 0
    assert (folder / "rule").read_text() == "all: \\\n  good.cpp\n"


@needs("make")
@pytest.mark.parametrize("name", ["a b#c.h", "$(error x).h", "a: b.h", "x!=y.h", "a\\ b.h", "5%.h"])
def test_make_reads_an_odd_name_as_that_file(run, folder, name):
    (folder / name).write_text("")
    (folder / "main.cpp").write_text(f'#include "{name}"\n' + GOOD)
    (folder / "Makefile").write_text("out:\n\t@echo again\n-include out.d\n")
    assert run("main.cpp", "-MD", "-MP", "--emit=llvm", "-o", "out").returncode == 0
    assert "again" not in call("make")
    touch_later(name, than="out")
    assert "again" in call("make")
    if not {"=", "%"} & set(name):
        os.remove(name)
        assert "again" in call("make")


@needs("make")
def test_a_source_whose_path_looks_like_an_assignment(run, folder):
    os.mkdir("N=4")
    (folder / "N=4/k.cpp").write_text(GOOD)
    (folder / "Makefile").write_text("out:\n\t@echo again\n-include out.d\n")
    assert run("N=4/k.cpp", "-MD", "-MP", "--emit=llvm", "-o", "out").returncode == 0
    assert "again" not in call("make")
    touch_later("N=4/k.cpp", than="out")
    assert "again" in call("make")
    assert "a make rule cannot name" in run("good.cpp", "-MD", "-o", "N=4/k.ptx").stderr


@pytest.mark.parametrize("name", ["a;echo b", "a|b", "lib(member)"])
def test_a_name_that_make_cannot_hold_is_refused(run, folder, name):
    (folder / name).write_text("")
    (folder / "main.cpp").write_text(f'#include "{name}"\n' + GOOD)
    result = run("main.cpp", "-MD", "-o", "out")
    assert (result.returncode, made_in(folder)) == (1, [name])
    assert "a make rule cannot name" in result.stderr


@needs("cmake", "make")
def test_the_cmake_example_rebuilds_when_a_header_changes(folder):
    shutil.copytree(ROOT / "examples/cmake", "my project")
    program = shutil.which("sycl2ptx", path=os.path.dirname(sys.executable))
    call("cmake", "-S", "my project", "-B", "build", f"-DSYCL2PTX={program}")
    cubin, header = folder / "build/scale.cubin", folder / "my project/include/sizes.hpp"

    def builds():
        return "Generating scale.cubin" in call("cmake", "--build", "build")

    assert builds() and not builds()
    before = cubin.read_bytes()
    header.write_text("constexpr int group_size = 64;\n")
    touch_later(header, than=cubin)
    assert builds()
    options = {"include_dirs": header.parent}
    assert (
        before
        != cubin.read_bytes()
        == sycl2ptx.compile_file("my project/scale.cpp", **options).cubin
    )


@needs("cmake", "make", "c++")
def test_a_database_that_cmake_wrote(run, folder):
    (folder / "my headers").mkdir()
    (folder / "my headers/size.h").write_text("constexpr int size = SIZE;\n")
    (folder / "host.cpp").write_text("int main() {}\n")
    bounded = lambda_kernel("[[sycl::reqd_work_group_size(size)]]", body="*out = sizeof TEXT;")
    for name in ("a", "b"):
        (folder / f"{name}.cpp").write_text("#include <size.h>\n" + bounded)
    (folder / "CMakeLists.txt").write_text("""
        cmake_minimum_required(VERSION 3.20)
        set(CMAKE_CXX_COMPILER_WORKS ON)
        project(p CXX)
        add_executable(p a.cpp b.cpp host.cpp)
        target_include_directories(p SYSTEM PRIVATE "my headers")
        target_compile_definitions(p PRIVATE "TEXT=\\"a b\\"" SIZE=32)
        target_compile_options(p PRIVATE -march=native -fopenmp -Wall -Werror=return-type -g)
        set_source_files_properties(b.cpp PROPERTIES COMPILE_OPTIONS "-USIZE;-DSIZE=64")""")
    call("cmake", "-B", "build", "-DCMAKE_EXPORT_COMPILE_COMMANDS=ON")

    result = run("-p", "build", "-o", "ptx")
    assert (result.returncode, result.stderr, made_in(folder / "ptx")) == (
        0,
        f"{folder}/host.cpp: note: skipped: it shows no kernel\n",
        ["a.ptx", "b.ptx"],
    )
    sizes = [directives((folder / f"ptx/{n}.ptx").read_text())["reqntid"][0] for n in "ab"]
    assert sizes == [32, 64]
    chosen = run("-p", "build/compile_commands.json", "b.cpp", "-DSIZE=128")
    assert directives(chosen.stdout)["reqntid"][0] == 128
    assert "no kernel" in run("-p", "build", "host.cpp").stderr


def write_database(folder, **entry):
    entry = {"directory": str(folder), "file": "good.cpp", **entry}
    (folder / "compile_commands.json").write_text(json.dumps([entry]))


@pytest.mark.parametrize(
    ("theirs", "ours"),
    [
        ("-o -DNO.o -MD -MT -Ono -MF x.d -c good.cpp -E -Werror -flto -Wextra -x c++", ""),
        (
            "-Ia -I b -isystem c -iquote d -Wp,-DA,-UB",
            "-I{0}/a -I{0}/b -iquote{0}/d -isystem{0}/c -DA -UB",
        ),
        (
            "-Xclang -include-pch -Xclang x.pch -Xclang -include -Xclang bad.cpp",
            "-include {0}/bad.cpp",
        ),
        (
            "-fsycl -fsycl-targets=spir64,nvidia_gpu_sm_80 -Os -ffast-math",
            "--arch sm_80 -Os -ffast-math",
        ),
        ("-Xsycl-target-backend=amdgcn-amd-amdhsa --offload-arch=gfx90a -fsycl-targets=spir64", ""),
        (
            "-Xsycl-target-backend --cuda-gpu-arch=sm_86 -Xcuda-ptxas -O1",
            "--arch sm_86 -Xptxas=-O1",
        ),
        ("-Xlinker -O1 -Wl,-O2 -Wno-launch -Wno-unused -D 'A=b c'", "-Wno-launch -DA=b\tc"),
        ("@flags.rsp", "-DIN_FILE"),
    ],
)
def test_what_is_taken_from_a_command(folder, theirs, ours):
    (folder / "flags.rsp").write_text("-DIN_FILE -pipe\n")
    write_database(folder, command=f"ccache c++ {theirs}")
    words = [word.format(folder).replace("\t", " ") for word in ours.split(" ") if word]
    expected = read_request(["-std=c++17", *words, "x"])
    assert read_request(["-p.", "good.cpp"]).settings == expected.settings


@pytest.mark.parametrize(
    ("entry", "message"),
    [
        ("[{", "not JSON"),
        ("{}", "a list of commands"),
        ({}, "lacks a directory, a file or a command"),
        ({"arguments": ["c++", 3]}, "lacks"),
        ({"command": "c++ 'open"}, "cannot read the command"),
        ({"arguments": ["c++"], "file": "other.cpp"}, "no command for 'good.cpp'"),
    ],
)
def test_a_faulty_database(run, folder, entry, message):
    if isinstance(entry, str):
        (folder / "compile_commands.json").write_text(entry)
    else:
        write_database(folder, **entry)
    result = run("-p", "compile_commands.json", "good.cpp")
    assert (result.returncode, result.stdout) == (1, "")
    assert result.stderr.startswith("compile_commands.json: error:") and message in result.stderr


def test_a_build_without_kernels_is_an_error(run, folder):
    (folder / "good.cpp").write_text("int main() {}")
    write_database(folder, arguments=["c++"])
    result = run("-p", ".", "--emit=report")
    assert (result.returncode, result.stdout) == (1, "")
    assert "no file of the build has a kernel" in result.stderr


@pytest.mark.parametrize("kind", ["ptx", "json", "report"])
def test_jobs_change_nothing_but_the_time(run, kind):
    arguments = ["--emit", kind, "--keep-going", SAXPY, "bad.cpp", "warned.cpp", "absent.cpp"]
    arguments += ["--no-what-if"] * (kind == "report")
    alone, together = run(*arguments), run_command("-j", "3", *arguments)
    assert (together.returncode, together.stdout, together.stderr) == (
        1,
        alone.stdout,
        alone.stderr,
    )
    assert kind != "ptx" or entries(together.stdout) == ["saxpy", "Good", "K"]


def test_a_job_that_dies_is_an_error(folder):
    script = """import os, sys
from sycl2ptx.cli import main, products
products.pipeline.translate = lambda *_: os._exit(3)
sys.exit(main())"""
    command = [sys.executable, "-c", script, "-j2", "good.cpp", "warned.cpp", "-o", "out"]
    result = subprocess.run(command, capture_output=True, text=True, timeout=120)
    assert (result.returncode, made_in(folder)) == (1, [])
    assert result.stderr.startswith("good.cpp: error: a compiling process died")
