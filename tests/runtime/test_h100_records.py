"""The launch check and `occupancy` against what an H100's driver answered."""

import csv
import json
from math import prod
from pathlib import Path

import pytest

import sycl2ptx
from sycl2ptx.core.description import Bounds, Description, LaunchDefaults
from sycl2ptx.core.lowered import Function, LoweredKernel
from sycl2ptx.nvptx import architectures
from sycl2ptx.nvptx.occupancy import largest_group
from sycl2ptx.options import Options

DATA = Path(__file__).parent.parent / "data"
H100 = json.loads((DATA / "h100-device.json").read_text())
OCCUPANCIES = [
    {key: int(value) for key, value in row.items()}
    for row in csv.DictReader((DATA / "h100-occupancy.csv").read_text().splitlines())
]
RECORDED = [json.loads(line) for line in (DATA / "h100-launches.jsonl").read_text().splitlines()]
# SYCL source cannot fix a kernel's cluster size.
LAUNCHES = [row for row in RECORDED if ".explicitcluster" not in row["directives"]]


def sycl_order(sizes):
    return (*sizes, 1, 1)[2::-1]


def directives_of(row):
    parts = (directive.partition(" ") for directive in row["directives"])
    return {name: [int(each) for each in values.split(",")] for name, _, values in parts}


def kernel_for(row, per_dimension):
    directives, bounds = directives_of(row), {}
    if maximum := directives.get(".maxntid"):
        if per_dimension:
            bounds["max_work_group_size"] = sycl_order(maximum)
        else:
            bounds["max_linear_work_group_size"] = prod(maximum)
    if required := directives.get(".reqntid"):
        bounds["reqd_work_group_size"] = sycl_order(required)
    if rank := directives.get(".maxclusterrank"):
        bounds["max_work_groups_per_mp"] = rank[0]
    description = Description(
        "k", "k", "", 1, "nd_range", 3, (), Bounds(**bounds), LaunchDefaults()
    )
    static_local = {"sycl.static_local.0": (row["static_shared"], 4)}
    lowered = LoweredKernel("k", Function("", ()), (), {}, {}, {}, static_local, None)
    return sycl2ptx.Kernel(description, lowered, Options())


def we_accept(row, device, per_dimension=False):
    try:
        sycl2ptx.check_launch(
            kernel_for(row, per_dimension),
            sycl_order([g * max(b, 1) for g, b in zip(row["grid"], row["block"], strict=True)]),
            sycl_order(row["block"]),
            cluster=row["cluster"] and sycl_order(row["cluster"]),
            cooperative=row["cooperative"],
            device=device,
            registers=row["registers"],
            scratch_bytes=row["dynamic_shared"],
        )
    except sycl2ptx.LaunchError:
        return False
    return True


def should_accept(row):
    """The driver's answer, but for where we differ on purpose."""
    directives = directives_of(row)
    if 0 in row["grid"]:
        return True  # nothing to do
    if row["block"] == [1, 1, 1] and ".reqntid" in directives:
        return False
    if row["result"] == "CUDA_SUCCESS":
        return True
    local_memory = row["static_shared"] + row["dynamic_shared"]
    if 48 * 1024 < local_memory <= H100["max_shared_memory_per_block_optin"]:
        return not row["dynamic_shared_opt_in"]  # we opt in
    cluster = row["cluster"] or [1, 1, 1]
    return (
        not row["non_portable_cluster"]  # we opt in
        and 8 < prod(cluster) <= directives.get(".maxclusterrank", [16])[0]
        and all(count % side == 0 for count, side in zip(row["grid"], cluster, strict=True))
    )


@pytest.mark.parametrize("device", [H100, None], ids=["described", "typical"])
def test_every_recorded_launch(device):
    assert (len(RECORDED), len(LAUNCHES)) == (393, 381)
    assert [row for row in LAUNCHES if we_accept(row, device) != should_accept(row)] == []


def test_a_maximum_size_holds_in_each_dimension():
    rows = [row for row in LAUNCHES if ".maxntid" in directives_of(row)]
    stricter = 0
    for row in rows:
        maximum = [*directives_of(row)[".maxntid"], 1, 1]
        fits = all(side <= most for side, most in zip(row["block"], maximum, strict=False))
        assert we_accept(row, H100, per_dimension=True) == (should_accept(row) and fits), row
        stricter += should_accept(row) and not fits
    assert stricter


def test_every_recorded_occupancy():
    assert len(OCCUPANCIES) == 532
    for row in OCCUPANCIES:
        shared = row["static_shared"] + row["dynamic_shared"]
        found = sycl2ptx.occupancy(
            "sm_90", registers=row["registers"], threads=row["threads"], shared_memory=shared
        )
        assert found.blocks_per_sm == row["blocks_per_sm"], row
        assert largest_group(row["registers"]) == row["max_threads_per_block"], row


def test_the_table_of_limits():
    arch = architectures.architecture("sm_90")
    ours = {
        "max_threads_per_block": architectures.MAX_THREADS_PER_GROUP,
        **{f"max_block_dim_{a}": n for a, n in zip("xyz", architectures.MAX_BLOCK, strict=True)},
        **{f"max_grid_dim_{a}": n for a, n in zip("xyz", architectures.MAX_GRID, strict=True)},
        "max_threads_per_multiprocessor": arch.threads_per_multiprocessor,
        "max_blocks_per_multiprocessor": arch.groups_per_multiprocessor,
        "max_registers_per_multiprocessor": architectures.REGISTERS_PER_MULTIPROCESSOR,
        "max_shared_memory_per_block": architectures.SHARED_WITHOUT_OPT_IN,
        "max_shared_memory_per_block_optin": arch.max_shared_per_group,
        "max_shared_memory_per_multiprocessor": arch.shared_per_multiprocessor,
        "reserved_shared_memory_per_block": arch.reserved_shared_per_group,
    }
    assert ours == {key: H100[key] for key in ours}
