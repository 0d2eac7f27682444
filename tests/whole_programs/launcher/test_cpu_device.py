"""The C++ runtime's CPU device, under sanitizers. The Python queue says what is right."""

import subprocess

import numpy as np
import pytest
from support.launcher import FOLDER, Launcher, error, line, program_kernel, variant_of

import sycl2ptx
from sycl2ptx import Local
from sycl2ptx.building.job import Device
from sycl2ptx.building.kernel_object import kernel_object
from sycl2ptx.options import Options

both_ways = pytest.mark.parametrize("check", [False, True], ids=["unchecked", "checked"])


@pytest.fixture(scope="module")
def kernels():
    return sycl2ptx.compile((FOLDER / "kernels.cpp").read_text(), filename="k.cpp").kernels


def object_of(kernels, names, cpu="x86-64", specializes=False):
    numbered = [program_kernel([*kernels].index(n), variant_of(kernels[n])) for n in names]
    return kernel_object(numbered, Device(Options(), [], cpu, specializes))


@pytest.fixture(scope="module")
def library(launcher, kernels):
    return launcher.library("kernels", object_of(kernels, kernels))


@pytest.fixture
def run(launcher, library, kernels):
    def answer(name, *sizes, check=False, **settings):
        launch = line([*kernels].index(name), *sizes, **settings)
        return launcher.answers([f"open {library}", launch], check)[1]

    return answer


def printed(numbers):
    return " ".join(map(str, np.ravel(numbers)))


def in_python(kernel, *sizes, ints, args=(), **keywords):
    """What the launcher should print."""
    out = np.zeros(ints, np.int32)
    try:
        sycl2ptx.Queue("cpu").launch(kernel, *sizes, args={"out": out, **dict(args)}, **keywords)
    except sycl2ptx.LaunchError as fault:
        return error("kernel", f"kernel '{kernel.name}' failed: {fault}")
    return printed(out)


def test_all_code_of_a_kernel_rounds_alike(run, kernels):
    expected = in_python(kernels["arithmetic"], 1000, ints=3000)
    for settings in ({}, {"portable": 1}, {"check": True}, {"round_upward": 1}):
        assert run("arithmetic", 1000, ints=3000, **settings) == expected, settings


@pytest.mark.parametrize("cpu", ["native", "x86-64-v3", "nano"])
def test_code_for_a_chosen_cpu(launcher, kernels, cpu):
    library = launcher.library(cpu, object_of(kernels, ["arithmetic"], cpu))
    _, answer = launcher.answers([f"open {library}", line(0, 1000, ints=3000)])
    assert answer == in_python(kernels["arithmetic"], 1000, ints=3000)
    assert (b".cpu.v3" in library.read_bytes()) == (cpu == "nano")


def test_the_object_needs_only_the_runtime_and_the_c_library(library):
    listing = subprocess.check_output(["nm", "-gP", library.with_suffix(".o")], text=True)
    symbols = dict(each.split()[:2] for each in listing.splitlines())
    assert set(symbols.values()) == {"U"}
    assert {name for name in symbols if not name.startswith("sycl2ptx_")} <= {
        *("_longjmp", "memcpy", "memset", "fma", "fmaf", "sinf")
    }


def test_loops_are_vectorised_and_only_where_the_machine_allows(library):
    def code(symbol):
        command = ["objdump", f"--disassemble={symbol}", library]
        return subprocess.check_output(command, text=True)

    assert "ymm" in code("cube.1.cpu.v3")
    assert "vfm" in code("arithmetic.0.cpu.v3")
    assert "ymm" not in code("cube.1.cpu")
    assert "fmaf" in code("arithmetic.0.cpu")


@both_ways
def test_ranges(run, check):
    for shape in (3, 5, 70), (70000, 1, 1), (2, 0, 3):
        plane, row, column = np.indices(shape)
        expected = printed(plane + row * column)
        assert run("cube", shape, ints=plane.size, check=check) == expected
    assert run("summing", 300_001, ints=1, check=check) == "300000"
    cells = np.zeros((4, 5), int)
    cells[1:3, 2:5] = [[0, 1, 2], [10, 11, 12]]
    assert run("ranged", (2, 3), ints=20, cells=(2, 3, 4, 5, 1, 2), check=check) == printed(cells)


@both_ways
def test_work_groups_that_wait(run, check):
    rooted = run("rooted", 96, 32, cooperative=1, n=9, ints=96, check=check)
    assert rooted == printed(np.arange(95, -1, -1) + 3)
    assert run("rooted", 2, 2, n=9, ints=2, check=check) == "4 3"  # a lone one needs no property
    assert "use_root_sync" in run("rooted", 96, 32, n=9, ints=96, check=check)
    assert "holds 1056 (8 on each" in run("rooted", 1057 * 256, 256, cooperative=1, check=check)
    assert run("chain", 100, 1, ints=100, check=check) == printed(range(100, 0, -1))
    neighbours = run("neighbours", 8, 1, cluster=4, n=4, tile=(1, 1), ints=8, check=check)
    assert neighbours == "1 2 3 0 5 6 7 4"
    assert run("hierarchical", (2, 3), ints=3, check=check) == "120 120 120"
    assert run("hierarchical", (2, 3), (2, 7), ints=3, check=check) == "120 120 120"


@both_ways
def test_local_accessors(run, check):
    def mirror(**accessors):
        return run("mirror", 8, 4, ints=8, bytes=(1, 3), check=check, **accessors)

    assert mirror(tile=(2, 4), other=(3, 4)) == printed([-1] * 8)
    assert mirror(tile=(2, 4), other=(2, 4)) == "3 2 1 0 7 6 5 4"  # copies share their memory
    assert mirror(tile=(2, 2**62), other=(3, 4)).startswith(error("memory_allocation"))
    assert run("fixed", 1, 1, ints=1, tile=(1, 4), other=(2, 8), scratch=5, check=check) == "-16"


def test_local_accessors_that_the_code_does_not_suit(run):
    refusal = error("kernel_argument", "cannot launch 'fixed': ")
    assert run("fixed", 1, 1, tile=(1, 4), other=(2, 9)) == (
        f"{refusal}the range of 'other' is (9), but the kernel was compiled for (8)"
    )
    assert run("fixed", 1, 1, tile=(1, 4), other=(1, 8)).startswith(
        f"{refusal}'tile' and 'other' are copies of one local accessor"
    )
    assert run("local_in_range", 1, tile=(1, 4)).startswith(error("kernel_argument"))


def test_local_memory_is_packed_as_in_python(run, kernels):
    for lengths in (3, 4, 1), (1, 1, 3), (17, 0, 5):
        named = dict(zip(("bytes", "tile", "other"), lengths, strict=True))
        launch = sycl2ptx.check_launch(
            kernels["mirror"],
            1,
            1,
            args={n: Local(each) for n, each in named.items()},
            scratch_bytes=3,
        )
        accessors = {name: (ord(name[0]), length) for name, length in named.items()}
        shape = run("mirror", 1, 1, scratch=3, gpu=(90, 1, 1000, 1024), **accessors)
        assert int(shape.split()[7]) == launch.local_memory


@both_ways
def test_faults_are_explained_as_in_python(run, kernels, check):
    for n in range(1, 7) if check else range(2, 6):
        expected = in_python(kernels["faulty"], (16, 32), (2, 32), ints=512, args={"n": n})
        assert expected.startswith(error("kernel", "kernel 'faulty' failed: k.cpp:"))
        assert run("faulty", (16, 32), (2, 32), ints=512, n=n, check=check) == expected
    assert run("rooted", 32, 8, cooperative=1, ints=32, n=2, check=check) == in_python(
        kernels["rooted"], 32, 8, cooperative=True, ints=32, args={"n": 2}
    )
    assert run("neighbours", 2, 1, cluster=2, n=3, tile=(1, 1), ints=2, check=check).endswith(
        "work-item 1 asked for the local memory of work-group 2 in a cluster of 2"
    )


def test_unchecked_work_items_may_meet_at_different_barriers(run):
    expected = printed([*range(33, 65), *range(32, 64)])
    assert run("faulty", (2, 32), (2, 32), ints=64, n=6) == expected


def test_checks_know_the_programs_allocations(run):
    def access(n, at, out=2):
        return run("access_at", n=n, at=at, out=out, ints=4, check=True).partition("work-item 0 ")

    assert access(0, -2)[0] == "1 0 0 0"
    allocation = "of the allocation that 'out' points into, which has 16 bytes"
    assert access(0, 2)[2] == f"writes 4 bytes at offset 16 {allocation}"
    assert access(0, -3)[2] == f"writes 4 bytes at offset -4 {allocation}"
    assert access(0, 0, out=1000)[2].endswith("no live USM allocation and in no accessor's buffer")
    assert access(1, 4)[2].startswith("reads 4 bytes at offset 16 of the private variable 'own'")
    assert access(2, 5)[2].startswith("reads 4 bytes at offset 20 of the constant 'primes'")
    assert access(3, 8)[2] == "writes 4 bytes through a null pointer (address 0x8)"
    assert run(
        "mirror", 8, 8, ints=8, bytes=(1, 3), tile=(2, 4), other=(3, 8), check=True
    ).endswith("work-item 4 writes 4 bytes at offset 16 of 'tile', which has 16 bytes")
    assert run("ranged", (2, 3), ints=6, cells=(2, 3, 2, 3, 1, 0), check=True).endswith(
        "work-item (1, 0) writes 4 bytes at offset 24 of 'cells', which has 24 bytes"
    )
    assert run("printing", n=2, check=True).endswith("runs past the end of its array")


@both_ways
def test_printf(run, check):
    assert run("printing", n=1, check=check) == "1 b -1099511627776 +0.50 ab  |xy 0xff -1 100%\n"


@both_ways
def test_private_memory_larger_than_a_usual_stack(run, check):
    assert run("deep", n=2048, ints=1, check=check) == "2048"


def test_inline_ptx_is_refused_with_its_place(run):
    answer = run("with_ptx", ints=1)
    assert answer.startswith(error("kernel_not_supported", "cannot launch 'with_ptx': k.cpp:"))
    assert answer.endswith("inline PTX (`asm`) cannot run on the CPU")


def test_fills_and_copies(launcher):
    assert launcher.answers(["memory"]) == ["-" + "abc" * 30000 + "-" * 9989 + "12--45--78"]


def test_a_slot_is_listed_as_long_as_its_listing_lives(launcher):
    assert launcher.answers(["slots"]) == ["13;1;;"]


def test_a_library_takes_its_kernels_and_variables_with_it(launcher, kernels):
    library = launcher.library("closing", object_of(kernels, ["supplied"]))
    number = [*kernels].index("supplied")
    launch, on_gpu = line(number, ints=2), line(number, gpu=(90, 1, 0, 1024))
    opening = f"open {library}"
    lines = [opening, launch, f"{launch} constant=3", on_gpu, "close", launch, opening, launch]
    answers = launcher.answers(lines)
    assert answers[1:3] == ["7 41", "3 42"]
    assert answers[4] == "the GPU forgets supplied"
    assert answers[5].startswith(error("runtime", "this kernel has no device code"))
    assert answers[7:] == ["7 41"]  # at exit, the GPU is told to forget nothing


def test_a_library_takes_its_specialized_kernels_with_it(launcher, kernels):
    library = launcher.library("specialized", object_of(kernels, ["supplied"], specializes=True))
    number = [*kernels].index("supplied")
    launches = [f"open {library}", line(number, ints=2), line(number, gpu=(90, 1, 99, 1024))]
    answers = launcher.answers([*launches, "close", *launches])
    # The general kernel, and one for each device.
    assert answers[3].splitlines() == ["the GPU forgets supplied"] * 3
    assert answers[5:] == answers[1:3] == ["7 41", "1 1 1 1 1 1 0 0 0 90"]


@both_ways
def test_threads_launch_side_by_side(thread_checked_launcher, library, kernels, check):
    launches = {
        "summing": ((3001,), {"ints": 1}),
        "chain": ((20, 1), {"ints": 20}),
        "rooted": ((96, 32), {"cooperative": 1, "n": 9, "ints": 96}),
        "faulty": (((16, 32), (2, 32)), {"n": 5, "ints": 512}),
        "cube": (((4, 4, 64),), {"ints": 1024}),
        "deep": ((), {"n": 0, "ints": 1}),
    }
    lines = [
        line([*kernels].index(name), *sizes, again=20 * bool(sizes), threads=threads, **settings)
        for name, (sizes, settings) in launches.items()
        for threads in (1, 4)
    ]
    _, *answers = thread_checked_launcher.answers([f"open {library}", *lines], check)
    assert answers[0] == str(21 * 3000)
    assert [each.splitlines() for each in answers[1::2]] == [[each] * 4 for each in answers[::2]]


@pytest.fixture(scope="module")
def thread_checked_launcher(tmp_path_factory):
    return Launcher(tmp_path_factory.mktemp("threads"), "thread")
