"""What each neutral intrinsic is on an NVIDIA GPU."""

from __future__ import annotations

from collections.abc import Callable

from ...dimensions import AXES
from ..binding import Intrinsic
from . import atomics

_REGISTERS = {
    "local_id": "tid",
    "local_size": "ntid",
    "group_id": "ctaid",
    "group_count": "nctaid",
    "cluster_group_id": "cluster.ctaid",
    "cluster_size": "cluster.nctaid",
    "lane_id": "laneid",
}
_SHUFFLE_MODES = {"index": "idx", "up": "up", "down": "down", "xor": "bfly"}
_GROUP_BARRIER = "call void @llvm.nvvm.barrier.cta.sync.aligned.all(i32 0)"
# Work-items that a work-group lacks count as exited, so the mask of all lanes suits a short
# sub-group too. Shuffles and votes order no memory, as SYCL's must: this barrier follows each, and
# ptxas drops it wherever the lanes are known to run together.
_SUB_GROUP_BARRIER = "call void @llvm.nvvm.bar.warp.sync(i32 -1)"

# Without clusters in the hardware, each work-group is a cluster of one.
_BEFORE_SM_90 = {
    "cluster_group_id": "%result = add i32 0, 0",
    "cluster_size": "%result = add i32 0, 1",
    "cluster_map": "%result = getelementptr i8, ptr %a, i64 0",
}


def body(intrinsic: Intrinsic, arch_number: int) -> str:
    if arch_number < 90:
        if intrinsic.name == "sycl.barrier.cluster":
            return _GROUP_BARRIER
        if intrinsic.family in _BEFORE_SM_90:
            return _BEFORE_SM_90[intrinsic.family]
    if intrinsic.family == "gpu_only":
        return _gpu_only(intrinsic, arch_number)
    if intrinsic.family == "atomic":
        return atomics.body(intrinsic, arch_number)
    if intrinsic.family == "fence":
        order, scope = intrinsic.details
        return f"fence {atomics.SCOPES[atomics.scope_on(arch_number, scope)]} {order}"
    if intrinsic.family == "matrix":
        from . import matrices

        return matrices.body(intrinsic, arch_number)
    if intrinsic.family == "packed":
        from . import packed

        return packed.body(intrinsic, arch_number)
    if register := _REGISTERS.get(intrinsic.family):
        return _read("result", ".".join([register, *intrinsic.details]))
    binding = _FAMILIES[intrinsic.family]
    return binding if isinstance(binding, str) else binding(intrinsic)


def _read(value: str, register: str) -> str:
    return f"%{value} = call i32 @llvm.nvvm.read.ptx.sreg.{register}()"


def _barrier_among(mask: str) -> str:
    return f"call void @llvm.nvvm.bar.warp.sync(i32 {mask})"


def _position(index: str, size: str) -> str:
    """Sets %INDEX to the linear form of that register, and %SIZE to the product of the other."""
    reads = [_read(f"{name}.{axis}", f"{name}.{axis}") for name in (index, size) for axis in AXES]
    arithmetic = f"""
        %{index}.planes = mul i32 %{index}.z, %{size}.y
        %{index}.row = add i32 %{index}.planes, %{index}.y
        %{index}.rows = mul i32 %{index}.row, %{size}.x
        %{index} = add i32 %{index}.rows, %{index}.x
        %{size}.plane = mul i32 %{size}.x, %{size}.y
        %{size} = mul i32 %{size}.plane, %{size}.z
    """
    return "\n".join([*reads, arithmetic])


# A cooperative launch leaves the address of a workspace in two registers. The groups' additions to
# its counter sum to 2^31, so the top bit flips with the last arrival and nothing needs a reset.
# The last barrier is not `.aligned`, since the leader comes to it alone.
_ROOT_BARRIER = f"""
    {_position("tid", "ntid")}
    {_position("ctaid", "nctaid")}
    {_GROUP_BARRIER}
    %is_leader = icmp eq i32 %tid, 0
    %has_peers = icmp ne i32 %nctaid, 1
    %signals = and i1 %is_leader, %has_peers
    br i1 %signals, label %find_workspace, label %done
  find_workspace:
    {_read("high", "envreg1")}
    {_read("low", "envreg2")}
    %high.wide = zext i32 %high to i64
    %low.wide = zext i32 %low to i64
    %high.placed = shl i64 %high.wide, 32
    %workspace = or i64 %high.placed, %low.wide
    %is_cooperative = icmp ne i64 %workspace, 0
    br i1 %is_cooperative, label %arrive, label %refuse
  refuse:
    call void @llvm.trap()
    unreachable
  arrive:
    %counter = add i64 %workspace, 4
    %is_first = icmp eq i32 %ctaid, 0
    %remainder = sub i32 -2147483647, %nctaid
    %share = select i1 %is_first, i32 %remainder, i32 1
    %before = call i32 asm sideeffect "atom.add.release.gpu.u32 $0, [$1], $2;", \
"=r,l,r,~{{memory}}"(i64 %counter, i32 %share)
    br label %poll
  poll:
    %now = call i32 asm sideeffect "ld.acquire.gpu.u32 $0, [$1];", "=r,l,~{{memory}}"(i64 %counter)
    %changed = xor i32 %now, %before
    %has_flipped = icmp slt i32 %changed, 0
    br i1 %has_flipped, label %done, label %poll
  done:
    call void @llvm.nvvm.barrier.cta.sync.all(i32 0)
"""
_BARRIERS = {
    "group": _GROUP_BARRIER,
    "sub_group": _SUB_GROUP_BARRIER,
    "among": _barrier_among("%a"),
    "cluster": """
        call void @llvm.nvvm.barrier.cluster.arrive()
        call void @llvm.nvvm.barrier.cluster.wait()
    """,
    "root": _ROOT_BARRIER,
}


def _ballot(intrinsic: Intrinsic) -> str:
    if intrinsic.details == ["active"]:
        return "%result = call i32 @llvm.nvvm.activemask()"
    mask, vote = ("%a", "%b") if intrinsic.details else ("-1", "%a")
    return f"""%result = call i32 @llvm.nvvm.vote.ballot.sync(i32 {mask}, i1 {vote})
        {_barrier_among(mask)}"""


def _shuffle(intrinsic: Intrinsic) -> str:
    if intrinsic.details == ["among"]:
        return f"""%result = call i32 @llvm.nvvm.shfl.sync.idx.i32(i32 %a, i32 %b, i32 %c, i32 31)
            {_barrier_among("%a")}"""
    mode = _SHUFFLE_MODES[intrinsic.details[0]]
    limit = 0 if mode == "up" else 31
    return f"""
        %result = call i32 @llvm.nvvm.shfl.sync.{mode}.i32(i32 -1, i32 %a, i32 %b, i32 {limit})
        {_SUB_GROUP_BARRIER}
    """


def _gpu_only(intrinsic: Intrinsic, arch_number: int) -> str:
    """The CPU answers each of these with zero, and the library then takes a portable path."""
    match intrinsic.details:
        case ["is_present"]:
            return "%result = add i1 true, false"
        case ["has_reduce"]:
            return f"%result = icmp uge i32 {arch_number}, 80"
        case ["reduce", _] if arch_number < 80:
            return "%result = add i32 0, 0"
        case ["reduce", operation]:
            mask = "%b" if len(intrinsic.operands) > 1 else "-1"  # a pickle's call may have none
            return f"""%result = call i32 @llvm.nvvm.redux.sync.{operation}(i32 %a, i32 {mask})
                {_barrier_among(mask)}"""
        case ["any_of_group"]:
            return "%result = call i1 @llvm.nvvm.barrier.cta.red.or.aligned.all(i32 0, i1 %a)"
        case ["lies_outside", space]:
            return f"""%is_inside = call i1 @llvm.nvvm.isspacep.{space}(ptr %a)
                %result = xor i1 %is_inside, true"""
    callee = f"llvm.nvvm.{'.'.join(intrinsic.details)}"
    return f"%result = call i32 @{callee}({', '.join(intrinsic.operands)})"


def _static_local(intrinsic: Intrinsic) -> str:
    return f"%result = addrspacecast ptr addrspace(3) @{intrinsic.name}.block to ptr"


def _load_read_only(intrinsic: Intrinsic) -> str:
    return f"""
        %global = addrspacecast ptr %a to ptr addrspace(1)
        %result = load {intrinsic.signature.result}, ptr addrspace(1) %global, !invariant.load !{{}}
    """


def _math(intrinsic: Intrinsic) -> str:
    name, precision = intrinsic.details
    result = intrinsic.signature.result
    callee = f"__nv_{name}{'f' if precision == 'f32' else ''}"
    call = f"call {result} @{callee}({', '.join(intrinsic.operands)})"
    return call if result == "void" else f"%result = {call}"


def _approximate(value: str, function: str, *operands: str) -> str:
    name = "ex2.approx.f32" if function == "ex2" else f"{function}.approx.f"
    return f"%{value} = call float @llvm.nvvm.{name}(float %{', float %'.join(operands)})\n"


def _power_of(log2_of_base: str) -> str:
    return f"%scaled = fmul float %a, {log2_of_base}\n" + _approximate("result", "ex2", "scaled")


def _logarithm(of_two: str) -> str:
    return _approximate("binary", "lg2", "a") + f"%result = fmul float %binary, {of_two}"


_NATIVE = {
    **{name: _approximate("result", name, "a") for name in ("sin", "cos", "sqrt", "rsqrt")},
    "tan": _approximate("sine", "sin", "a")
    + _approximate("cosine", "cos", "a")
    + _approximate("result", "div", "sine", "cosine"),
    "exp": _power_of("0x3FF7154760000000"),  # log2(e)
    "exp2": _approximate("result", "ex2", "a"),
    "exp10": _power_of("0x400A934F00000000"),  # log2(10)
    "log": _logarithm("0x3FE62E4300000000"),  # ln(2)
    "log2": _approximate("result", "lg2", "a"),
    "log10": _logarithm("0x3FD3441360000000"),  # log10(2)
    "pow": _approximate("binary", "lg2", "a")
    + "%scaled = fmul float %binary, %b\n"
    + _approximate("result", "ex2", "scaled"),
    "divide": _approximate("result", "div", "a", "b"),
}

_FAMILIES: dict[str, str | Callable[[Intrinsic], str]] = {
    "barrier": lambda intrinsic: _BARRIERS[intrinsic.details[0]],
    "shuffle": _shuffle,
    "ballot": _ballot,
    "local_memory": "%result = addrspacecast ptr addrspace(3) @__sycl_local_memory to ptr",
    "static_local": _static_local,
    "known_offset": "%result = add i64 %b, 0",
    # LLVM takes the result of its own `mapa` to alias no local memory of this work-group's.
    "cluster_map": '%result = call ptr asm "mapa.u64 $0, $1, $2;", "=l,l,r"(ptr %a, i32 %b) '
    "memory(none)",
    "load_read_only": _load_read_only,
    "math": _math,
    "native": lambda intrinsic: _NATIVE[intrinsic.details[0]],
    "printf": "%result = call i32 @vprintf(ptr %a, ptr %b)",
    "assert_fail": "call void @__assertfail(ptr %a, ptr %b, i32 %c, ptr @__sycl_function, i64 1)",
    "trap": "call void @llvm.trap()",
}
