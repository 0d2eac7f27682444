"""What each neutral intrinsic is on the CPU. A body also knows its %.item and %.site."""

from __future__ import annotations

from collections.abc import Callable, Mapping

from ....core.tuples import NamedTuple
from ...dimensions import AXES
from ..binding import Intrinsic
from . import atomics, mathematics

WAITING = ("sycl.barrier.", "sycl.shuffle.", "sycl.ballot", "sycl.cluster_map")
_LAUNCH = "%launch = load ptr, ptr %.item->launch"


class LocalLayout(NamedTuple):
    """A work-group's local memory: the static blocks, then the dynamic part."""

    blocks: Mapping[str, tuple[int, int]]  # offset and size, by intrinsic
    dynamic_offset: int
    alignment: int


def body(intrinsic: Intrinsic, local: LocalLayout, check: bool) -> str:
    match intrinsic.family:
        case "local_memory":
            return _local_memory(local.dynamic_offset)
        case "static_local":
            return _local_memory(local.blocks[intrinsic.name][0])
        case "gpu_only" if intrinsic.details[0] == "lies_outside":
            return _lies_outside(intrinsic.details[1])
        case "atomic":
            return atomics.body(intrinsic)
        case "matrix":
            return _matrix(intrinsic, check)
        case "known_offset":  # the checks know an accessor by the offset that the launch gave
            return f"%result = add i64 {'%a' if check else '%b'}, 0"
    return _FAMILIES[intrinsic.family](intrinsic)


def _local_memory(offset: int) -> str:
    return f"""
        %base = load ptr, ptr %.item->local_memory
        %result = getelementptr i8, ptr %base, i64 {offset}
    """


def _lies_outside(space: str) -> str:
    """`space` is named as in PTX. Private memory is the stack and what follows the local memory."""
    is_inside = {"shared": "%is_local", "local": "%is_private", "global": "%is_global"}[space]
    return f"""
        {_LAUNCH}
        %address = ptrtoint ptr %a to i64
        %team = load i64, ptr %.item->team_memory
        %in_team = sub i64 %address, %team
        %local_end = load i64, ptr %launch->items_offset
        %team_end = load i64, ptr %launch->team_bytes
        %is_local = icmp ult i64 %in_team, %local_end
        %is_in_team = icmp ult i64 %in_team, %team_end
        %worker = load ptr, ptr %.item->worker
        %stack_top = load i64, ptr %worker->stack_top
        %stack_pointer = call ptr @llvm.stacksave.p0()
        %red_zone = getelementptr i8, ptr %stack_pointer, i64 -128
        %is_above = icmp uge ptr %a, %red_zone
        %is_below = icmp ult i64 %address, %stack_top
        %is_on_stack = and i1 %is_above, %is_below
        %is_ours = or i1 %is_in_team, %is_on_stack
        %is_private = xor i1 %is_ours, %is_local
        %is_global = xor i1 %is_ours, true
        %result = xor i1 {is_inside}, true
    """


def _of_item(intrinsic: Intrinsic) -> str:
    return f"%result = load i32, ptr %.item->{intrinsic.family}.{intrinsic.details[0]}"


def _of_launch(intrinsic: Intrinsic) -> str:
    return f"{_LAUNCH}\n%result = load i32, ptr %launch->{intrinsic.family}.{intrinsic.details[0]}"


def _within(index: str, size: str, axis: str) -> str:
    """Sets %size.AXIS, and %index.AXIS to the item's `index` within such a box."""
    operation = "urem i32 {0}, {1}" if index == "group_id" else "add i32 {0}, 0"
    return f"""
        %size.{axis} = load i32, ptr %launch->{size}.{axis}
        %whole.{axis} = load i32, ptr %.item->{index}.{axis}
        %index.{axis} = {operation.format(f"%whole.{axis}", f"%size.{axis}")}
    """


def _linear(index: str, size: str) -> str:
    return f"""
        {_LAUNCH}
        {"".join(_within(index, size, axis) for axis in AXES)}
        %planes = mul i32 %index.z, %size.y
        %row = add i32 %planes, %index.y
        %rows = mul i32 %row, %size.x
        %linear = add i32 %rows, %index.x
    """


def _cluster_group_id(intrinsic: Intrinsic) -> str:
    axis = intrinsic.details[0]
    within = _within("group_id", "cluster_size", axis)
    return f"{_LAUNCH}\n{within}\n%result = add i32 %index.{axis}, 0"


def _cluster_map(_: Intrinsic) -> str:
    return f"""
        {_LAUNCH}
        {"".join(_within("group_id", "cluster_size", axis) for axis in AXES)}
        %plane = mul i32 %size.x, %size.y
        %size = mul i32 %plane, %size.z
        %groups = zext i32 %size to i64
        %asked = zext i32 %b to i64
        %exists = icmp ult i64 %asked, %groups
        br i1 %exists, label %map, label %fail
      fail:
        {_fault("NO_SUCH_GROUP", "%asked", "%groups")}
        unreachable
      map:
        %memory = load ptr, ptr %.item->team_memory
        %address = ptrtoint ptr %a to i64
        %team_start = ptrtoint ptr %memory to i64
        %in_team = sub i64 %address, %team_start
        %all_groups = load i64, ptr %launch->items_offset
        %is_local = icmp ult i64 %in_team, %all_groups
        br i1 %is_local, label %move, label %elsewhere
      elsewhere:
        {_fault("NOT_LOCAL")}
        unreachable
      move:
        %stride = load i64, ptr %launch->local_stride
        %in_group = urem i64 %in_team, %stride
        %group_start = mul i64 %asked, %stride
        %moved = add i64 %group_start, %in_group
        %result = getelementptr i8, ptr %memory, i64 %moved
    """


def _lane(result: str) -> str:
    return f"{_linear('local_id', 'local_size')}\n%{result} = urem i32 %linear, $SUB_GROUP_SIZE"


def _wait(kind: str, site: str = "%.site") -> str:
    return f"call void @cpu.wait(ptr %.item, i32 {site}, i32 ${kind.upper()})"


def _exchange(kind: str, value: str, site: str = "%.site") -> str:
    return f"""
        store i32 {value}, ptr %.item->offered
        {_wait(kind, site)}
        %result = load i32, ptr %.item->received
    """


def _among(members: str, value: str, source: str = "$SUB_GROUP_SIZE", site: str = "%.site") -> str:
    """See some_lanes.ll."""
    return f"""
        store i32 {members}, ptr %.item->members
        store i32 {source}, ptr %.item->source_lane
        {_exchange("SOME_LANES", value, site)}
    """


def _barrier(intrinsic: Intrinsic) -> str:
    return _among("%a", "0") if intrinsic.details == ["among"] else _wait(intrinsic.details[0])


def _ballot(intrinsic: Intrinsic) -> str:
    if intrinsic.details == ["active"]:
        return "%copy = call i32 @cpu.number_of_copy()" + _among("0", "%copy")
    if intrinsic.details:
        site = "0" if intrinsic.details == ["anywhere"] else "%.site"
        return "%vote = zext i1 %b to i32" + _among("%a", "%vote", site=site)
    return "%vote = zext i1 %a to i32" + _exchange("BALLOT", "%vote")


def source_lane(intrinsic: Intrinsic) -> str:
    """Sets a shuffle's %source from the caller's %lane."""
    source = {
        "index": "add i32 0",
        "up": "sub i32 %lane",
        "down": "add i32 %lane",
        "xor": "xor i32 %lane",
    }[intrinsic.details[0]]
    # As on the GPU, only the operand's five low bits count.
    return f"""
        %operand = urem i32 %b, $SUB_GROUP_SIZE
        %source = {source}, %operand
    """


def _shuffle(intrinsic: Intrinsic) -> str:
    if intrinsic.details == ["among"]:
        return _among("%a", "%b", "%c")
    return f"""
        {_lane("lane")}
        {source_lane(intrinsic)}
        store i32 %source, ptr %.item->source_lane
        {_exchange("SHUFFLE", "%a")}
    """


def _matrix(intrinsic: Intrinsic, check: bool) -> str:
    """The library multiplies by itself, and each work-item reads what the others show it."""
    result = intrinsic.signature.result
    match intrinsic.details:
        case ["show"]:
            return "store ptr %a, ptr %.item->shown"
        case ["shown", _]:
            return f"""
                {_lane("lane")}
                %distance = sub i32 %a, %lane
                %other = getelementptr [$Item x i8], ptr %.item, i32 %distance
                %values = load ptr, ptr %other->shown
                %place = getelementptr {result}, ptr %values, i32 %b
                %result = load {result}, ptr %place
            """
        case ["refuse", reason] if check or reason != "misaligned":
            return f"%number = zext i32 %a to i64\n{_fault(f'MATRIX_{reason.upper()}', '%number')}"
    return "" if result == "void" else f"%result = add {result} 0, 0"  # these are the GPU's


def _fence(intrinsic: Intrinsic) -> str:
    order, scope = intrinsic.details
    # One thread runs all of a work-group.
    return f'fence syncscope("singlethread") {order}' if scope == "group" else f"fence {order}"


def _fault(kind: str, first: str = "0", second: str = "0", third: str = "0") -> str:
    details = f"i64 {first}, i64 {second}, i64 {third}"
    return f"call void @cpu.fault(ptr %.item, i32 %.site, i32 ${kind}, {details})"


_PRINTF = f"""
    {_LAUNCH}
    %print = load ptr, ptr %launch->print
    %team = load ptr, ptr %.item->team_memory
    %private = load ptr, ptr %.item->private_memory
    %result = call i32 %print(ptr %a, ptr %b, ptr %team, ptr %private)
    %has_failed = icmp eq i32 %result, $PRINTF_FAILED
    br i1 %has_failed, label %fail, label %done
  fail:
    {_fault("BAD_PRINTF")}
    unreachable
  done:
"""
_ASSERT_FAIL = f"""
    %text = ptrtoint ptr %a to i64
    %file = ptrtoint ptr %b to i64
    %line = zext i32 %c to i64
    {_fault("ASSERTION", "%text", "%file", "%line")}
"""

_FAMILIES: dict[str, Callable[[Intrinsic], str]] = {
    "local_id": _of_item,
    "group_id": _of_item,
    "local_size": _of_launch,
    "group_count": _of_launch,
    "cluster_size": _of_launch,
    "cluster_group_id": _cluster_group_id,
    "lane_id": lambda _: _lane("result"),
    "barrier": _barrier,
    "shuffle": _shuffle,
    "ballot": _ballot,
    "fence": _fence,
    "load_read_only": lambda intrinsic: (
        f"%result = load {intrinsic.signature.result}, ptr %a, align 1"
    ),
    # An instruction that the library has a portable path for, or the question whether it exists.
    "gpu_only": lambda intrinsic: f"%result = add {intrinsic.signature.result} 0, 0",
    "packed": lambda intrinsic: f"%result = add {intrinsic.signature.result} 0, 0",
    "cluster_map": _cluster_map,
    "math": mathematics.body,
    "native": mathematics.body,
    "printf": lambda _: _PRINTF,
    "assert_fail": lambda _: _ASSERT_FAIL,
    "trap": lambda _: _fault("TRAP"),
}
