"""How flags are read, other compilers' spellings included."""

import shlex

import pytest

import sycl2ptx
from sycl2ptx.cli.arguments import read_request


def read(flags):
    return read_request([*shlex.split(flags), "a.cpp"])


@pytest.mark.parametrize(
    ("theirs", "ours"),
    [
        ("-fsycl -std=c++2a -S -Wall -fsycl-device-only", ""),
        ("-fsycl-targets=nvptx64-nvidia-cuda", ""),
        ("-fsycl-targets=spir64,nvidia_gpu_sm_80", "--arch sm_80"),
        ("-Xsycl-target-backend --cuda-gpu-arch=sm_86", "--arch sm_86"),
        ("-Xsycl-target-backend=nvptx64-nvidia-cuda --offload-arch=sm_86", "--arch sm_86"),
        ("-Xsycl-target-backend=amdgcn-amd-amdhsa --offload-arch=gfx90a", ""),
        ("-arch=sm_120", "--arch=sm_120"),
        ("-arch compute_80", "--arch=sm_80"),
        ("-S -emit-llvm", "--emit llvm"),
        ("-emit-llvm -S", "--emit llvm"),
        ("-E", "--emit preprocessed"),
        ("-cubin", "--emit cubin"),
        ("--use_fast_math", "--relax-math approximate"),
        ("-ffast-math -fno-fast-math", ""),
        ("--fmad=false", "-ffp-contract=off"),
        ("--generate-line-info", "-lineinfo"),
        ("-gline-tables-only", "-lineinfo"),
        ("-O0 -O2", "-O 2"),
        ("-isystem=here -g -m64 --include-directory=there", "-isystem here -Ithere"),
        ("-Xcompiler -O1 -mtune=native -fsycl-device-code-split=per_kernel", ""),
        ("-gencode arch=compute_80,code=sm_80", "--arch sm_80"),
        ("--generate-code=arch=compute_86,code=[compute_86,sm_86]", "--arch sm_86"),
        ("-Os", "-O2 -D__OPTIMIZE_SIZE__"),
        ("-fp-model=fast=2", "-ffast-math"),
        ("-Ofast -fp-model=precise", ""),
        ("-j4 -MMD", "-j 4 -MD"),
        ("-Werror -Wno-error", ""),
    ],
)
def test_spellings_that_mean_the_same(theirs, ours):
    assert read(theirs) == read(ours)


def test_options_reach_the_compiler():
    options = read(
        "--arch sm_80 -O1 -ffast-math -ffp-contract=off --kernel 'a*' --kernel b"
    ).options
    assert (options.arch, options.optimization) == ("sm_80", 1)
    assert (options.fast_math, options.contract, list(options.kernels)) == (
        True,
        False,
        ["a*", "b"],
    )


def test_single_warnings_as_errors():
    assert read("-Werror=portability").options.fatal_warnings == ["portability"]
    fatal = read("-Werror -Wno-error=launch").options.fatal_warnings
    assert "return-type" in fatal and not {"launch", "missing-header"} & set(fatal)


def test_a_suffix_may_be_in_upper_case():
    assert read("").is_ir("KERNELS.LL")


def test_options_for_ptxas():
    options = read("-Xcuda-ptxas -O2 -Xptxas=-v,-w --maxrregcount=32").options
    assert list(options.ptxas_options) == ["-O2", "-v", "-w", "--maxrregcount=32"]


def test_the_last_word_on_a_macro_holds():
    assert read("-DA=1 -UA -UB -D B=2 -DC=1 -DC='a b'") == read("-UA -DB=2 -D 'C=a b'")


def test_files_may_stand_between_options_and_after_two_dashes():
    assert read("x.cpp --link y.cpp -- -E").modules == [["x.cpp", "y.cpp", "-E", "a.cpp"]]


@pytest.mark.parametrize(
    "flags",
    [
        "-fsycl-targets=spir64",
        "--arch sm_81,sm_90",
        "--offload-arch=sm_70",
        "--offload-arch=",
        "-std=c99",
        "-O4",
        "-E --link",
        "-x cuda",
        "-o ''",
        "--maxrregcount=many",
        "--relax-math all",
    ],
)
def test_what_we_cannot_do_is_refused(flags):
    with pytest.raises(sycl2ptx.OptionError):
        read(flags)
