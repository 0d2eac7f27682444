"""The `sycl.atomic.*` intrinsics on the CPU."""

from __future__ import annotations

from ..binding import Intrinsic


def body(intrinsic: Intrinsic) -> str:
    is_sum = intrinsic.details[0] == "add"
    # Its flags may ask it to acquire, which costs a host next to nothing.
    return f"{(_sum if is_sum else _relaxed)(intrinsic)}\nfence acquire"


def _sum(intrinsic: Intrinsic) -> str:
    """Only one thread ever touches a team's local memory, so a sum there needs no lock."""
    type, suffix = intrinsic.signature.result, intrinsic.details[1]
    addition, size = "fadd" if suffix[0] == "f" else "add", int(suffix[1:]) // 8
    return f"""
        %launch = load ptr, ptr %.item->launch
        %team = load i64, ptr %.item->team_memory
        %local_end = load i64, ptr %launch->items_offset
        %address = ptrtoint ptr %a to i64
        %in_team = sub i64 %address, %team
        %is_local = icmp ult i64 %in_team, %local_end
        br i1 %is_local, label %local, label %global
      local:
        %old = load atomic {type}, ptr %a monotonic, align {size}
        %new = {addition} {type} %old, %b
        store atomic {type} %new, ptr %a monotonic, align {size}
        br label %done
      global:
        %locked = atomicrmw {addition} ptr %a, {type} %b monotonic
        br label %done
      done:
        %result = phi {type} [%old, %local], [%locked, %global]
    """


def _relaxed(intrinsic: Intrinsic) -> str:
    """A `sycl.atomic.*` in LLVM's own instructions."""
    operation, suffix, _ = intrinsic.details
    type, size = intrinsic.signature.result, int(suffix[1:]) // 8
    match operation:
        case "load":
            return f"%result = load atomic {type}, ptr %a monotonic, align {size}"
        case "store":
            return f"store atomic {intrinsic.operands[1]}, ptr %a monotonic, align {size}"
        case "cas":
            return f"""%pair = cmpxchg ptr %a, {type} %b, {type} %c monotonic monotonic
                %result = extractvalue {{{type}, i1}} %pair, 0"""
        case "add" if suffix[0] == "f":
            operation = "fadd"
        case _:
            operation = {"exchange": "xchg", "smin": "min", "smax": "max"}.get(operation, operation)
    return f"%result = atomicrmw {operation} ptr %a, {type} %b monotonic"
