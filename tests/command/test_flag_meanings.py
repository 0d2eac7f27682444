"""A flag that changes what code means is honoured or refused, in a build's database too."""

import json
import os
import re
import shlex
import shutil
import subprocess

import numpy as np
import pytest
from support.compiling import HEADER, errors_of, lambda_kernel

import sycl2ptx


def write_database(folder, *commands, file="k.cpp"):
    entries = [{"directory": str(folder), "file": file, "command": each} for each in commands]
    (folder / "compile_commands.json").write_text(json.dumps(entries))


@pytest.fixture(params=["command line", "database"])
def build(request, run, folder):
    def build(flags, source, *more):
        (folder / "k.cpp").write_text(source)
        if request.param == "command line":
            return run(*shlex.split(flags), "k.cpp", *more)
        write_database(folder, f"icpx -fsycl {flags} -o k.o -c k.cpp")
        return run("-p", ".", "k.cpp", *more)

    return build


@pytest.mark.parametrize(
    ("flags", "condition"),
    [
        ("-std=c++17", "__cplusplus == 201703 && !defined __cpp_concepts && !__cpp_lib_span"),
        ("-std=c++11 -std=gnu++2a", "__cplusplus == 202002 && linux && !__STRICT_ANSI__"),
        ("--std c++23", "__cplusplus == 202302 && __cpp_if_consteval && __STRICT_ANSI__"),
        ("--define-macro=A=1 --define-macro B=2 -DC --undefine-macro=C", "A + B + C == 3"),
        ("-Wp,-DA=1,-DB=2 -Wp,-MD,x.d -Xclang -DC=4 -Xpreprocessor -DD=8", "A + B + C + D == 15"),
        ("-Xcompiler -DA=1,-ffast-math -Xarch_device -DB -Xarch_host -DC", "A + B + C == 2"),
        ("-Xcompiler=-ffast-math,-O0", "!__FAST_MATH__ && __OPTIMIZE__"),
        ("-O0", "!__OPTIMIZE__ && __NO_INLINE__"),
        ("-Os", "__OPTIMIZE__ && __OPTIMIZE_SIZE__"),
        ("-Ofast", "__FAST_MATH__"),
        ("-Ofast -O2", "!__FAST_MATH__"),
        ("-ffast-math -fno-finite-math-only", "!__FAST_MATH__"),
        ("-fPIC -pthread -fno-exceptions", "__PIC__ == 2 && _REENTRANT && !__cpp_exceptions"),
        ("-mavx2", "__AVX2__ && __AVX__ && __SSE4_2__"),
        ("-funsigned-char -fsigned-char -m32 -m64", "CHAR_MIN < 0"),
    ],
)
def test_macros_that_flags_define(build, flags, condition):
    result = build(flags, f"{HEADER}#if {condition}\nyes\n#endif", "-E")
    assert (result.stdout.split()[-1], result.stderr) == ("yes", "")


@pytest.mark.parametrize(
    "flag",
    """-funsigned-char -fshort-enums -fshort-wchar -fpack-struct -fpack-struct=2 -m32 -std=c++14
    -fsingle-precision-constant -ftrapv -fno-char8_t -ansi --ftz=true -fnew_fangled -mbig-endian
    -fexec-charset=latin1 --target=aarch64-linux-gnu -trigraphs""".split(),
)
def test_a_flag_that_we_cannot_honour_is_named(build, flag):
    result = build(flag, lambda_kernel())
    assert (bool(result.returncode), result.stdout) == (True, "")
    assert flag in result.stderr


@pytest.mark.parametrize("flags", ["-Xclang -fshort-enums", "-Xcompiler -O2,-fshort-enums"])
def test_so_is_one_that_is_handed_on(build, flags):
    assert "'-fshort-enums' is not supported" in build(flags, lambda_kernel()).stderr


@pytest.mark.parametrize("flags", ["-O2\xa0-DN=2", "-DM=1\xa0-DN=2", "-D\xa0N", "\u2013DN=2"])
def test_pasted_flags_are_named(build, flags):
    result = build(flags, lambda_kernel())
    assert result.returncode and re.search("non-breaking space|dash", result.stderr)


def test_the_flags_of_an_ordinary_build_pass(build):
    flags = """-g3 -Wall -fvisibility=hidden -fno-omit-frame-pointer -fstack-protector-strong
        -fno-strict-aliasing -fdiagnostics-color=never -flto=auto -ffunction-sections -march=native
        -fopenmp -fsanitize=address -fno-sycl-id-queries-fit-in-int -ffile-prefix-map=a=b -fno-plt
        -fsycl-device-code-split=per_kernel --gcc-toolchain=/usr -funroll-loops -fcf-protection"""
    result = build(flags, lambda_kernel())
    assert (result.returncode, result.stderr) == (0, "")


def test_a_refused_flag_counts_only_for_a_file_with_kernels(run, folder):
    (folder / "old.cpp").write_text("int main() {}")
    entries = [
        {"directory": ".", "file": "old.cpp", "command": "c++ -std=c++11 -fshort-enums"},
        {"directory": ".", "file": "good.cpp", "command": "c++ -fmystery"},
        {"directory": ".", "file": "other.cu", "command": "nvcc"},
    ]
    (folder / "compile_commands.json").write_text(json.dumps(entries))
    assert run("-p", ".").returncode == 1
    result = run("-p", ".", "--ignore-flag=-fmyst*")
    assert result.returncode == 0
    assert re.findall(r"(\w+\.\w+): note: skipped", result.stderr) == ["other.cu", "old.cpp"]


def test_a_build_is_in_cpp17_unless_it_says_otherwise(run, folder):
    (folder / "k.cpp").write_text("__cplusplus")
    write_database(folder, "icpx -fsycl", "icpx -fsycl -std=c++20")
    result = run("-p", ".", "-E")
    assert result.stdout == "201703L\n"
    assert "builds this file in several ways" in result.stderr


def test_cpp17_has_fewer_keywords_and_no_char8_t():
    prelude = """constexpr int concept = 3, requires = 4; using char8_t = unsigned char;
        static_assert(std::is_same_v<decltype(u8'a'), char>);"""
    body = 'const char *text = u8"é"; *out = concept * requires + (text[0] < 0) * 100;'
    source, out = lambda_kernel(dimensions=0, prelude=prelude, body=body), np.zeros(1, np.uint32)
    queue = sycl2ptx.Queue("cpu")
    queue.launch(sycl2ptx.compile(source, standard="c++17").kernels["K"], args=[out])
    queue.wait()
    assert out[0] == 112
    assert errors_of(source)
    assert " 195;" in sycl2ptx.compile(lambda_kernel(body='*out = u8"é"[0];')).ptx


SUM = "float f(float a, float b) { PRAGMA return (a + b - a - b) / a * b + a; }"
EVERY_LIBERTY = {"reassoc", "nnan", "ninf", "nsz", "arcp", "contract", "afn"}


def liberties(build, flags, pragma=""):
    prelude = SUM.replace("PRAGMA", pragma and f"\n#pragma {pragma}\n")
    source = lambda_kernel(prelude=prelude, body="*out = f(out[1], out[2]);")
    words = re.search(r"fdiv (.*)float", build(flags, source, "--emit=llvm").stdout)[1].split()
    return EVERY_LIBERTY if words == ["fast"] else set(words)


@pytest.mark.parametrize(
    ("flags", "expected"),
    [
        ("--use_fast_math", {"afn", "contract"}),
        ("--use_fast_math --prec-div=true --fmad false", set()),
        ("-ffinite-math-only", {"nnan", "ninf", "contract"}),
        ("-fp-model=fast", EVERY_LIBERTY - {"nnan", "ninf"}),
        ("-ffast-math", EVERY_LIBERTY),
        ("-ffast-math -ffp-contract=off", EVERY_LIBERTY - {"contract"}),
        ("-ffast-math -fno-associative-math -fhonor-nans", EVERY_LIBERTY - {"reassoc", "nnan"}),
    ],
)
def test_each_math_flag_has_its_own_meaning(build, flags, expected):
    assert liberties(build, flags) == expected


@pytest.mark.parametrize("build", ["command line"], indirect=True)
@pytest.mark.parametrize(
    ("pragma", "lost"),
    [
        ("clang fp reassociate(off)", {"reassoc"}),
        ("clang fp reassociate(on) contract(off)", {"contract"}),
        ("float_control(precise, on, push)", EVERY_LIBERTY - {"contract"}),
        ('GCC optimize("O2", "-fno-fast-math")', EVERY_LIBERTY - {"contract"}),
        ('GCC optimize "O3,fp-contract=off"', {"contract"}),
        ("STDC FENV_ACCESS ON", EVERY_LIBERTY),
        ('GCC optimize("O3", "unroll-loops")', set()),
    ],
)
def test_a_pragma_holds_under_fast_math(build, pragma, lost):
    assert liberties(build, "-ffast-math", pragma) == EVERY_LIBERTY - lost


@pytest.mark.parametrize(
    "pragma", ["STDC FENV_ROUND FE_UPWARD", "clang fp eval_method(double)", "ms_struct on"]
)
def test_a_pragma_that_we_cannot_obey_is_named(pragma):
    assert pragma in errors_of(lambda_kernel(prelude=f"#pragma {pragma}"))[0].message


@pytest.mark.parametrize("wraps", [False, True])
def test_signed_overflow_wraps_only_on_request(build, wraps):
    body = "int n = *out; *out = sycl::int2(n).x() + 1 > n ? 1001 : 1002;"
    assert ("1002" in build("-fwrapv" * wraps, lambda_kernel(body=body)).stdout) == wraps


@pytest.mark.skipif(not shutil.which("g++"), reason="needs g++")
@pytest.mark.parametrize(
    ("flags", "variables"),
    [
        ("-idirafter a -isystem b -Ic -iquote d", {}),
        ("-Ia -Ib -Ia -I./b -Ic -isystem a", {}),
        ("-iquote a -iquote b -Ib -Ia -Iabsent", {}),
        ("-Ia -idirafter a -Ib -iquote c -isystem c", {}),
        ("-isystem a -Ib", {"CPATH": "c:a", "CPLUS_INCLUDE_PATH": "d:b"}),
        ("-Ia -Ib -include n.h -imacros c/n.h", {}),
    ],
)
def test_headers_are_searched_in_the_order_of_gcc(build, folder, monkeypatch, flags, variables):
    for name in "abcd":
        (folder / name).mkdir()
        chain = "#if __has_include_next(<n.h>)\n#include_next <n.h>\n#endif\n"
        (folder / name / "n.h").write_text(f"{name} M\n#undef M\n#define M m{name}\n{chain}")
    flags += " -idirafter ."  # g++ cannot ask `__has_include_next` in the last folder
    for name, value in variables.items():
        monkeypatch.setenv(name, value)
    ours = build(flags, '#include "n.h"\nthen\n#include <n.h>\n', "-E").stdout
    theirs = subprocess.check_output(["g++", "-E", "-P", *flags.split(), "k.cpp"], text=True)
    assert ours.split() == theirs.split()


def test_the_environments_folders_are_part_of_the_key(folder, monkeypatch):
    for value in ("1001", "1002"):
        os.mkdir(value)
        (folder / value / "n.h").write_text(f"#define N {value}")
        monkeypatch.setenv("CPATH", value)
        source = lambda_kernel(prelude="#include <n.h>", body="*out = N;")
        assert f" {value};" in sycl2ptx.compile(source).ptx


LARGE_TILE = f"""{HEADER}void run(sycl::queue &q, float *out) {{
  q.submit([&](sycl::handler &h) {{
    sycl::local_accessor<float, 1> tile(20000, h);
    h.parallel_for(sycl::nd_range<1>(64, 64), [=](sycl::nd_item<1>) {{
      *out = tile[__SYCL_CUDA_ARCH__];
    }});
  }});
}}"""


@pytest.mark.parametrize(
    "flags",
    [
        "-gencode arch=compute_75,code=sm_75 -gencode arch=compute_90,code=sm_90",
        "-fsycl-targets=nvidia_gpu_sm_75,spir64,nvidia_gpu_sm_90",
        "--offload-arch=sm_70,sm_75 --offload-arch=sm_90",
    ],
)
def test_each_architecture_is_judged_and_the_last_is_emitted(build, flags):
    emitted = build(flags, LARGE_TILE)
    assert ".target sm_90" in emitted.stdout
    assert "warning: the output holds sm_90 alone, not sm_75" in emitted.stderr
    assert ("sm_70 is left out" in emitted.stderr) == ("sm_70" in flags)
    gate = build(flags, LARGE_TILE, "--fail-on=launch")
    assert gate.returncode == 1 and "error: for sm_75: kernel 'run' cannot launch" in gate.stderr
    report = build(flags, LARGE_TILE, "--emit=report", "--report-format=json", "--no-what-if")
    assert [each["arch"] for each in json.loads(report.stdout)["kernels"]] == ["sm_75", "sm_90"]
    assert build(flags, LARGE_TILE, "--arch=sm_80,sm_90", "-w").stderr == ""


@pytest.mark.parametrize(
    "option",
    [
        {"fast_math": "false"},
        {"cache": None},
        {"contract": [1]},
        {"infer_bounds": 2},
        {"optimization": True},
        {"optimization": 2.0},
        {"arch": 90},
        {"standard": "c++14"},
        {"relaxed_math": ["everything"]},
        {"include_dirs": [3]},
        {"include_dirs": "a\0"},
        {"defines": {3: 4}},
        {"defines": {"N": [1, 2]}},
        {"policy": ["keep"]},
    ],
    ids=str,
)
def test_an_option_of_the_wrong_type(option):
    with pytest.raises(sycl2ptx.OptionError):
        sycl2ptx.compile(lambda_kernel(), **option)
