"""The intrinsics that differ when a whole work-group runs as one function."""

from __future__ import annotations

from ...binding import Intrinsic
from ..intrinsics import source_lane

_LANE = """
    %linear = call i32 @cpu.id.linear()
    %lane = urem i32 %linear, $SUB_GROUP_SIZE
"""
_BALLOT = f"""
    {_LANE}
    %vote = zext i1 %a to i32
    %bit = shl i32 %vote, %lane
    %result = call i32 @cpu.meet.ballot(i32 %bit)
"""
# A lane that asks for one that is absent gets its own value.
_SOURCE = """
    %launch = load ptr, ptr %.item->launch
    %width = load i32, ptr %launch->local_size.x
    %height = load i32, ptr %launch->local_size.y
    %depth = load i32, ptr %launch->local_size.z
    %plane = mul i32 %width, %height
    %count = mul i32 %plane, %depth
    %leader = sub i32 %linear, %lane
    %some_source = freeze i32 %source
    %asked = add i32 %leader, %some_source
    %is_lane = icmp ult i32 %some_source, $SUB_GROUP_SIZE
    %is_item = icmp ult i32 %asked, %count
    %exists = and i1 %is_lane, %is_item
"""
_SHUFFLE = f"""{_SOURCE}
    %giver = select i1 %exists, i32 %asked, i32 %linear
    %result = call i32 @cpu.meet.shuffle(i32 %a, i32 %giver)
"""
# Neighbours read neighbouring values here, which is one load for a vector of them.
_SHIFT = f"""{_SOURCE}
    %distance = sub i32 %source, %lane
    %given = call i32 @cpu.meet.shift(i32 %a, i32 %distance)
    %result = select i1 %exists, i32 %given, i32 %a
"""


def body(intrinsic: Intrinsic) -> str | None:
    """None if it is as in a coroutine."""
    match intrinsic.name.split(".")[1:]:
        case ["lane_id"]:
            return f"{_LANE}\n%result = add i32 %lane, 0"
        case ["barrier", "group" | "sub_group" as scope]:
            return f"call void @cpu.meet.{scope}()"
        case ["ballot"]:
            return _BALLOT
        case ["shuffle", "up" | "down"]:
            return _LANE + source_lane(intrinsic) + _SHIFT
        case ["shuffle", "index" | "xor"]:
            return _LANE + source_lane(intrinsic) + _SHUFFLE
    return None
