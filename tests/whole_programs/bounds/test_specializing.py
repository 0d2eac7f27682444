"""What `sycl2ptx-cxx --specialize` gives the driver. launches.cpp is the program."""

import re
from functools import cache
from pathlib import Path

import pytest
from simulator.driver import Driver
from support.building import Builder
from support.hungry_kernels import HungryKernels

from sycl2ptx.nvptx import ptxas

SOURCE = Path(__file__).with_name("launches.cpp")
SMALL_GPU = {"multiprocessor_count": 1}


@pytest.fixture(scope="module")
def run(tmp_path_factory, shared_cache):
    builder = Builder(tmp_path_factory.mktemp("specializing"), shared_cache)

    @cache
    def program(policy):
        arch = ["--arch=sm_75,sm_86"] if policy == "override" else []
        builder.cxx(SOURCE, "--specialize", f"--policy={policy}", *arch, "-o", policy)
        return f"./{policy}"

    def run(launches, policy="tighten", **variables):
        return builder.run(program(policy), *launches.split(), **variables).splitlines()

    return run


def directives(gpu):
    pattern = re.compile(r"^\.(?:maxntid|minnctapersm) .*", re.MULTILINE)
    return [" ".join(pattern.findall(each.ptx)) for each in gpu.launches]


def assert_ptxas_takes_all(gpu):
    for ptx in {each.ptx for each in gpu.launches}:
        assert ptxas.assemble(ptx, "sm_90").warnings == ()


def test_each_local_size_is_compiled_once(run):
    gpu = Driver()
    launches = (
        "plain:64:32 plain:96:32 plain:64:64 plain:32:32 tile:4:16:2:8 elements:5 elements:300"
    )
    assert run(launches, gpu=gpu) == ["32", "32", "64", "32", "208", "1", "1"]
    sizes = ["32, 1, 1", "32, 1, 1", "64, 1, 1", "32, 1, 1", "8, 2, 1", "256", "256"]
    assert directives(gpu) == [f".maxntid {each}" for each in sizes]
    assert gpu.calls.count("cuModuleLoadDataEx") == 4
    assert ["%ntid" in each.ptx for each in gpu.launches] == [False] * 5 + [True] * 2
    assert_ptxas_takes_all(gpu)


@pytest.mark.parametrize(
    ("policy", "maxima"), [("keep", [64]), ("tighten", [32]), ("override", [32, 128])]
)
def test_policies(run, policy, maxima):
    gpu = Driver()
    _, larger = answers = run("bounded:32:32 bounded:128:128", policy, gpu=gpu)
    assert directives(gpu) == [f".maxntid {each}, 1, 1 .minnctapersm 2" for each in maxima]
    assert larger == "1" if policy == "override" else "max_work_group_size(1, 1, 64)" in larger
    assert run("bounded:32:32 bounded:128:128", policy) == answers  # on the CPU
    assert_ptxas_takes_all(gpu)


def test_a_maximum_that_might_have_been_raised_holds_when_it_is_not(run):
    gpu = Driver()
    _, larger = run("bounded:32:32 bounded:128:128", "override", gpu=gpu, SYCL2PTX_SPECIALIZE="0")
    assert directives(gpu) == [".maxntid 64, 1, 1 .minnctapersm 2"]
    assert "max_work_group_size(1, 1, 64)" in larger
    assert_ptxas_takes_all(gpu)


@pytest.mark.parametrize(
    ("setting", "chosen"),
    [
        ("0", "000"),
        ("1", "111"),
        ("", "111"),
        ("t?le , e*", "011"),
        ("-p*", "011"),
        ("*e*,-tile", "001"),
    ],
)
def test_the_variable_chooses_kernels(run, setting, chosen):
    gpu = Driver()
    answers = run("plain:8:8 tile:2:2:2:2 elements:8", gpu=gpu, SYCL2PTX_SPECIALIZE=setting)
    assert answers == ["8", "202", "1"]
    assert "".join(str(int(bool(each))) for each in directives(gpu)) == chosen


def test_the_check_judges_the_specialized_kernel(run):
    assert run("plain:512:512", gpu=HungryKernels()) == ["512"]
    (refusal,) = run("plain:512:512", gpu=HungryKernels(), SYCL2PTX_SPECIALIZE="0")
    assert "512 work-items with 255 registers" in refusal and "--specialize" in refusal


def test_refusals_are_those_of_the_general_kernel(run):
    launches = "plain:8:0 plain:2048:2048 plain:10:4 tile:6:32:32:2 plain:0:7"
    answers = run(launches, gpu=Driver())
    assert answers == run(launches, gpu=Driver(), SYCL2PTX_SPECIALIZE="0")
    assert "the local size (2, 32) would pass" in answers[3] and answers[4] == "0"


def test_a_cooperative_launch_that_fits_only_the_general_kernel(run):
    class FewerWhenBounded(Driver):
        def _blocks_per_multiprocessor(self, kernel, threads, shared):
            return 2 if ".maxntid" in kernel.ptx else 3

    gpu = FewerWhenBounded(SMALL_GPU)
    *ran, refusal = run("together:8:4 together:12:4 together:16:4", gpu=gpu)
    assert (ran, directives(gpu)) == (["1", "1"], [".maxntid 4, 1, 1", ""])
    assert "all its 4 work-groups at once" in refusal


def test_the_cpu_has_the_limits_of_the_newest_architecture_named(run):
    assert run("local_memory") == [str(227 * 1024)]
    local_bytes, refusal = run("local_memory together:8000:1", "override")
    assert local_bytes == str(99 * 1024)
    assert "like an sm_86 GPU, holds 1312 (16 on each of 82 multiprocessors)" in refusal
