"""The C++ launch check, against an H100's driver and against the Python queues' check."""

import random
from math import prod

import pytest
from support import h100_launches
from support.h100_launches import H100, LAUNCHES, should_accept, sycl_order
from support.launcher import description_of, error, line, program_kernel

import sycl2ptx
from sycl2ptx.building.job import Device
from sycl2ptx.building.kernel_object import kernel_object
from sycl2ptx.core.description import Bounds, Description, LaunchDefaults
from sycl2ptx.core.lowered import EntryParameter, Function, LoweredKernel
from sycl2ptx.core.program_kernels import Piece, Variant
from sycl2ptx.nvptx.occupancy import largest_group
from sycl2ptx.options import Options

MULTIPROCESSORS = H100["multiprocessor_count"]


def h100(registers=32, resident=1, architecture=90, private_bytes=0):
    """The answers of the launcher's GPU."""
    limits = architecture, MULTIPROCESSORS, H100["max_shared_memory_per_block_optin"]
    return *limits, largest_group(registers), registers, resident * MULTIPROCESSORS, private_bytes


def empty_kernel(kind="nd_range", dimensions=3, **bounds):
    description = Description(
        "k", "k", "", 1, kind, dimensions, (), Bounds(**bounds), LaunchDefaults()
    )
    sizes = (EntryParameter("i64", 8, 8),) * dimensions * (kind == "range")
    named = ", ".join(f"i64 %size{n}" for n in range(len(sizes)))
    entry = Function(f"define void @k({named}) {{\nentry:\n  ret void\n}}", ())
    lowered = LoweredKernel("k", entry, sizes, {}, {}, {}, {}, None)
    return sycl2ptx.Kernel(description, lowered, Options())


def variant(kernel, arch="sm_90", pieces=()):
    return Variant(arch, description_of(kernel), kernel.lowered, pieces)


@pytest.fixture
def answers(launcher, request):
    """Takes each kernel's variants, and lines that number the kernels from 0."""

    def ask(variants, lines):
        kernels = [program_kernel(n, *each, runs_on_cpu=False) for n, each in enumerate(variants)]
        library = launcher.library(
            request.node.name, kernel_object(kernels, Device(Options(), [], "x86-64", False))
        )
        return launcher.answers([f"open {library}", *lines])[1:]

    return ask


def python_answer(kernel, *sizes, **keywords):
    try:
        return sycl2ptx.check_launch(kernel, *sizes, device=H100, **keywords)
    except sycl2ptx.LaunchError as refusal:
        return str(refusal)


def test_every_launch_that_an_h100_judged(answers):
    numbers, variants, lines = {}, [], []
    for row in LAUNCHES:
        key = str(row["directives"]), row["static_shared"]
        if numbers.setdefault(key, len(numbers)) == len(variants):
            variants.append([variant(h100_launches.kernel_for(row, per_dimension=False))])
        usage = row["registers"], max(prod(row["block"]), 1), key[1] + row["dynamic_shared"]
        sizes = [
            groups * max(side, 1) for groups, side in zip(row["grid"], row["block"], strict=True)
        ]
        settings = {
            "cluster": row["cluster"] and sycl_order(row["cluster"]),
            "cooperative": row["cooperative"],
            "scratch": row["dynamic_shared"],
            "gpu": h100(row["registers"], sycl2ptx.occupancy("sm_90", *usage).blocks_per_sm),
        }
        lines.append(line(numbers[key], sycl_order(sizes), sycl_order(row["block"]), **settings))
    judged = zip(LAUNCHES, answers(variants, lines), strict=True)
    assert [each for each in judged if each[1].startswith("error") == should_accept(each[0])] == []


def test_refusals_are_worded_as_in_python(answers):
    kernels = [
        empty_kernel(dimensions=2),
        empty_kernel(max_work_group_size=(2, 4, 64), max_work_groups_per_mp=4),
        empty_kernel(dimensions=2, reqd_work_group_size=(4, 32)),
        empty_kernel(dimensions=1, max_linear_work_group_size=100),
        empty_kernel(),
    ]
    launches = [
        (0, (8, 8), (0, 8), None),
        (0, (64, 64), (64, 32), None),
        (0, (2**62, 2**62), (2**20, 2**20), None),
        (0, (10, 100), (4, 4), None),
        (0, (2, 2), (3, 3), None),
        (0, (6, 32), (32, 2), None),
        (0, (70000, 1), (1, 1), None),
        (0, (4, 6), (1, 1), (3, 2)),
        (0, (64, 64), (1, 1), (4, 8)),
        (0, (4, 4), (1, 1), (0, 2)),
        (1, (64, 4, 2), (64, 4, 2), None),
        (1, (2, 2, 2), (1, 1, 1), (2, 2, 2)),
        (2, (32, 32), (32, 4), None),
        (2, (32, 32), (8, 8), None),
        (3, (128,), (128,), None),
        (4, (128, 1, 1), (128, 1, 1), None),
    ]
    lines = [line(n, *sizes, cluster=cluster, gpu=h100()) for n, *sizes, cluster in launches]
    assert answers([[variant(each)] for each in kernels], lines) == [
        error("nd_range", python_answer(kernels[n], *sizes, registers=32)) for n, *sizes in launches
    ]


def test_a_range_gets_the_work_groups_that_it_gets_in_python(answers):
    kernels = [empty_kernel("range", dimensions) for dimensions in (1, 2, 3)] + [
        empty_kernel("range", 2, max_work_group_size=(3, 48)),
        empty_kernel("range", 3, max_linear_work_group_size=100),
        empty_kernel("range", 2, reqd_work_group_size=(5, 7)),
        empty_kernel("range", 1, work_group_size_hint=(1024,)),
        empty_kernel("range", 2, work_group_size_hint=(2, 4, 8)),
    ]
    chance, lines, expected = random.Random(1), [], []
    for number, kernel in [*enumerate(kernels)] * 40:
        sizes = [chance.randint(1, 2 ** chance.choice((3, 7, 11, 40))) for _ in range(3)]
        sizes, registers = sizes[: kernel.dimensions], chance.choice((32, 128))
        lines.append(line(number, sizes, gpu=h100(registers)))
        launch = python_answer(kernel, sizes, registers=registers)
        shapes = (launch.group_count, launch.local_size)
        expected.append([size for each in shapes for size in (*each[::-1], 1, 1)[:3]])
    found = answers([[variant(each)] for each in kernels], lines)
    assert [[*map(int, each.split()[:6])] for each in found] == expected


def test_what_depends_on_the_gpu(answers):
    plain, one = empty_kernel(dimensions=1), (1, 1)
    streams = tuple(Piece("stream", name, 0, 0, 16 * n, 16) for n, name in enumerate("ab"))
    variants = [
        [variant(plain, arch, streams) for arch in ("sm_75", "sm_90a", "sm_100f")],
        [variant(plain)],
        [variant(empty_kernel(dimensions=1, reqd_sub_group_size=16))],
        [variant(empty_kernel(dimensions=2, reqd_work_group_size=(4, 32)))],
        [variant(empty_kernel(dimensions=1, reqd_work_group_size=(2048,)))],
    ]
    chosen = {75: 75, 89: 75, 90: 90, 100: 100, 103: 100, 120: 75}
    expected = {
        **{
            line(0, *one, gpu=h100(architecture=gpu)): f"1 1 1 1 1 1 0 0 0 {ptx}"
            for gpu, ptx in chosen.items()
        },
        line(0, 6, 2, a=100, b=20, scratch=9, gpu=h100(architecture=75)): "3 1 1 2 1 1 0 9 120 75",
        line(1, 0, 0, gpu=h100()): "0 0 0 0 0 0 0 0 0 90",
        line(1, 1024, 1024, gpu=h100(128)): error(
            "nd_range",
            "cannot launch 'k': 1024 work-items with 128 registers each take more than a "
            "work-group's 65536 registers, as the hardware rounds them; use at most 512 ",
        ),
        line(1, 265, 1, cooperative=1, gpu=h100(resident=2)): error(
            "nd_range",
            "cannot launch 'k': a cooperative launch runs all its 265 work-groups at once, and "
            "this sm_90 GPU holds 264 (2 on each of 132 multiprocessors)",
        ),
        line(1, *one, gpu=h100(architecture=80)): error(
            "kernel_not_supported",
            "cannot launch 'k': it was compiled for sm_90, which this sm_80 GPU cannot run; build "
            "it with --arch sm_80",
        ),
        line(0, *one, cluster=1, gpu=h100(architecture=80)): error("feature_not_supported"),
        line(1, *one, scratch=2**64 - 1, gpu=h100()): error("memory_allocation"),
        line(1, *one, gpu=h100(private_bytes=2**20)): error("memory_allocation"),
        line(2, *one, gpu=h100()): error("kernel_not_supported"),
        line(4, 2048, 2048, gpu=h100()): error("kernel_not_supported"),
        line(1, facts=1, gpu=h100(128)): "0 512 128 0 0 0",
        line(3, facts=1, gpu=h100()): "0 128 32 4 32 0",
        line(2, facts=1, gpu=h100()): "0 0 0 0 0 0it requires sub-groups of 16",
        line(99, *one): error("runtime", "this kernel has no device code"),
    }
    found = zip(answers(variants, expected), expected.values(), strict=True)
    assert [each[: len(start)] for each, start in found] == [*expected.values()]
