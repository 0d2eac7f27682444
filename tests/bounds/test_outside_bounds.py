"""Options, bounds files and policies, on source."""

import pytest
from support.bounds import TWO_KERNELS, bounds_in
from support.compiling import errors_of, lambda_kernel, warnings_of

import sycl2ptx
from sycl2ptx.bounds.policy import merge
from sycl2ptx.core.description import Bounds

SHAPE, FLAT = Bounds(max_work_group_size=(1, 16, 16)), Bounds(max_linear_work_group_size=128)
LOW = Bounds(min_work_groups_per_cu=2, max_work_groups_per_mp=2, max_registers=32)
HIGH = Bounds(min_work_groups_per_cu=4, max_work_groups_per_mp=4, max_registers=64)
TIGHT = Bounds(min_work_groups_per_cu=4, max_work_groups_per_mp=2, max_registers=32)


@pytest.mark.parametrize(
    ("author", "outside", "tightened"),
    [
        (SHAPE, FLAT, FLAT),
        (FLAT, SHAPE, FLAT),
        (SHAPE, Bounds(max_work_group_size=(1, 1, 256)), SHAPE),
        (SHAPE, Bounds(max_work_group_size=(1, 2, 64)), Bounds(max_work_group_size=(1, 2, 64))),
        (LOW, HIGH, TIGHT),
        (HIGH, LOW, TIGHT),
    ],
)
def test_the_policies(author, outside, tightened):
    assert merge(author, outside, "keep") == author
    assert merge(author, outside, "tighten") == tightened
    assert merge(author, outside, "override") == outside


@pytest.mark.parametrize("policy", ["keep", "tighten", "override"])
def test_what_only_one_side_gives_holds_under_every_policy(policy):
    assert merge(SHAPE, LOW, policy) == merge(LOW, SHAPE, policy) == {**SHAPE, **LOW}
    required = Bounds(reqd_work_group_size=(256,))
    assert merge(required, FLAT, policy) == merge(required, SHAPE, policy) == required


def test_every_bound_reaches_the_ptx_of_the_chosen_kernel():
    program = sycl2ptx.compile(
        TWO_KERNELS, max_work_group_size=64, min_work_groups_per_cu=2, max_work_groups_per_mp=3,
        max_registers=40, bounds_for="b*",
    )  # fmt: skip
    assert bounds_in(program.ptx) == {
        "bounded": ".maxntid 64, 1, 1 .minnctapersm 4 .maxnreg 40 .maxclusterrank 3",
        "plain": "",
    }
    origins = program.kernels["bounded"].origins
    assert origins["max_work_group_size"] == "option"
    assert origins["min_work_groups_per_cu"] == "source"
    with pytest.raises(sycl2ptx.LaunchError):
        sycl2ptx.check_launch(program.kernels["bounded"], (128,), (128,))


def test_inference_says_so_and_yields_to_a_given_size():
    program = sycl2ptx.compile(TWO_KERNELS, infer_bounds=True, warnings_are_errors=True)
    assert program.kernels["plain"].bounds == {"max_work_group_size": (1, 1, 64)}
    assert program.kernels["plain"].origins == {"max_work_group_size": "inferred"}
    (note,) = program.diagnostics
    assert "'plain': inferred 'max_work_group_size(1, 1, 64)'" in note.message
    given = sycl2ptx.compile(TWO_KERNELS, infer_bounds=True, max_linear_work_group_size=256)
    assert given.kernels["plain"].bounds == {"max_linear_work_group_size": 256}


@pytest.mark.parametrize(
    ("options", "flag", "words", "is_kept"),
    [
        ({"max_work_group_size": 2048}, "hardware-limits", "2,048 work-items", True),
        ({"max_work_group_size": (64, 1, 1)}, "dimension-order", "(1, 1, 64)'?", True),
        ({"max_registers": 8}, "hardware-limits", "raised to 24", True),
        ({"max_registers": 300}, "hardware-limits", "at most 255", True),
        ({"max_registers": 128, "max_work_group_size": 1024}, "hardware-limits", "the 64", True),
        ({"min_work_groups_per_cu": 2}, "ignored-attributes", "without a maximum", False),
        ({"max_work_groups_per_mp": 2, "arch": "sm_80"}, "ignored-attributes", "clusters", False),
    ],
)
def test_warnings(options, flag, words, is_kept):
    program = sycl2ptx.compile(lambda_kernel(), **options)
    (warning,) = warnings_of(program)
    assert (warning.flag, words in warning.message) == (flag, True)
    assert bool(program.kernels["K"].bounds) == is_kept
    assert not sycl2ptx.compile(lambda_kernel(), disabled_warnings=flag, **options).diagnostics
    assert errors_of(lambda_kernel(), warnings_are_errors=True, **options)


def test_the_authors_fault_is_not_told_twice():
    source = lambda_kernel("[[intel::max_work_group_size(1, 1, 2048)]]")
    assert len(warnings_of(sycl2ptx.compile(source, max_registers=32))) == 1


@pytest.mark.parametrize(
    "options",
    [
        {"max_work_group_size": (1, 1, 1, 1)},
        {"max_work_group_size": "1,x"},
        {"max_work_group_size": (0, 1)},
        {"max_work_group_size": (2**16, 2**16)},
        {"max_linear_work_group_size": 2**31},
        {"max_registers": 32.0},
        {"min_work_groups_per_cu": True},
        {"policy": "loosen"},
        {"bounds_for": "K"},
        {"bounds_file": 3},
    ],
)
def test_bad_options(options):
    with pytest.raises(sycl2ptx.OptionError):
        sycl2ptx.compile(lambda_kernel(), **options)


@pytest.fixture
def bounds_file(tmp_path):
    def write(text):
        (path := tmp_path / "bounds.toml").write_text(text)
        return path

    return write


# Users keep such files: every later release must pass this test as it is.
VERSION_1 = """version = 1
[kernels."*"]
max-linear-work-group-size = 512
max-registers = 64
[kernels."bounded"]
max-work-group-size = [1, 1, 256]
min_work_groups_per_cu = 2
max-work-groups-per-mp = 8
policy = "override"
infer-bounds = false
"""


def test_a_file_of_version_1(bounds_file):
    program = sycl2ptx.compile(TWO_KERNELS, bounds_file=bounds_file(VERSION_1))
    assert bounds_in(program.ptx) == {
        "bounded": ".maxntid 256, 1, 1 .minnctapersm 2 .maxnreg 64 .maxclusterrank 8",
        "plain": ".maxntid 512 .maxnreg 64",
    }
    assert set(program.kernels["bounded"].origins.values()) == {"bounds file"}


def test_options_hold_over_the_file_and_an_edited_file_is_read_again(bounds_file):
    for registers in (64, 48):
        path = bounds_file(VERSION_1.replace("64", str(registers)))
        program = sycl2ptx.compile(TWO_KERNELS, bounds_file=path, max_work_group_size=96)
        assert bounds_in(program.ptx)["plain"] == f".maxntid 96, 1, 1 .maxnreg {registers}"


def test_a_table_may_be_for_a_kernel_that_is_left_out(bounds_file):
    for _ in ("compiled", "cached"):
        program = sycl2ptx.compile(TWO_KERNELS, bounds_file=bounds_file(VERSION_1), kernels="plain")
        assert program.kernels["plain"].bounds.max_registers == 64
    misspelt = bounds_file(VERSION_1.replace("bounded", "bonded"))
    assert errors_of(TWO_KERNELS, bounds_file=misspelt, kernels="plain")


def test_an_authors_minimum_holds_once_there_is_a_maximum():
    source = lambda_kernel("[[intel::min_work_groups_per_cu(4)]]")
    program = sycl2ptx.compile(source, max_work_group_size=64, min_work_groups_per_cu=2)
    assert bounds_in(program.ptx) == {"K": ".maxntid 64, 1, 1 .minnctapersm 4"}
    assert "holds after all" in program.diagnostics[-1].message
    assert sycl2ptx.compile(source, max_registers=32).kernels["K"].bounds == {"max_registers": 32}


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("", "starts with 'version = 2', or 'version = 1'"),
        ("version = 3\nnew = 1", "unknown version 3"),
        ("version = true", "unknown version"),
        ("version = ", "not valid TOML"),
        ("version = 1\n[kernel.a]", "did you mean 'kernels'"),
        ("version = 1\n[kernels]\nmax-registers = 1", "one table for each glob"),
        ("version = 1\n[kernels.plain]\nmax-register = 32", "did you mean 'max-registers'"),
        ("version = 1\n[kernels.plain]\nmax-registers = 32\nmax_registers = 40", "twice"),
        ("version = 1\n[kernels.plain]\nmax-registers = '32'", 'in [kernels."plain"]: max_reg'),
        ("version = 1\n[kernels.plain]\npolicy = []", "keep, tighten or override"),
        ("version = 1\n[kernels.plain]\ninfer-bounds = 1", "true or false"),
        ("version = 1\n[kernels.plane]", "matches none of the kernels, which are: bounded, plain"),
    ],
)
def test_faults_of_a_file(bounds_file, text, words):
    (error,) = errors_of(TWO_KERNELS, bounds_file=(path := bounds_file(text)))
    assert (error.file, words in error.message) == (str(path), True), error
