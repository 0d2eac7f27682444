"""The launches that an H100's driver judged, and what we should make of each."""

import json
from math import prod
from pathlib import Path

import sycl2ptx
from sycl2ptx.core.description import Bounds, Description, LaunchDefaults
from sycl2ptx.core.lowered import Function, LoweredKernel
from sycl2ptx.options import Options

DATA = Path(__file__).parent.parent / "data"
H100 = json.loads((DATA / "h100-device.json").read_text())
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
    lowered = LoweredKernel(
        "k", Function("define void @k() {\n  ret void\n}", ()), (), {}, {}, {}, static_local, None
    )
    return sycl2ptx.Kernel(description, lowered, Options())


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
