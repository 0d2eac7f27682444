"""The launch check and `occupancy` against what an H100's driver answered."""

import csv

import pytest
from support.h100_launches import (
    DATA,
    H100,
    LAUNCHES,
    RECORDED,
    directives_of,
    kernel_for,
    should_accept,
    sycl_order,
)

import sycl2ptx
from sycl2ptx.nvptx import architectures
from sycl2ptx.nvptx.occupancy import largest_group

OCCUPANCIES = [
    {key: int(value) for key, value in row.items()}
    for row in csv.DictReader((DATA / "h100-occupancy.csv").read_text().splitlines())
]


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
