"""`sycl.atomic.OPERATION.TYPE.flagged` on an NVIDIA GPU.

The last operand holds the flags of atomic_operations.hpp. They are nearly always constant, so that
one instruction is left after inlining.
"""

from __future__ import annotations

from ..binding import Intrinsic

SCOPES = {
    "group": 'syncscope("block")',
    "cluster": 'syncscope("cluster")',
    "device": 'syncscope("device")',
    "system": "",
}

_PTX_SCOPES = {"group": "cta", "cluster": "cluster", "device": "gpu", "system": "sys"}
_SCOPE_FLAGS = {"group": 0, "device": 1, "system": 2, "cluster": 3}
_ACQUIRES = 4
_MAY_BE_PRIVATE = 8

# In LLVM and in PTX.
_SPELLINGS = {
    "add": ("add", "add.u"),
    "exchange": ("xchg", "exch.b"),
    "and": ("and", "and.b"),
    "or": ("or", "or.b"),
    "xor": ("xor", "xor.b"),
    "smin": ("min", "min.s"),
    "smax": ("max", "max.s"),
    "umin": ("umin", "min.u"),
    "umax": ("umax", "max.u"),
    "uinc_wrap": ("uinc_wrap", "inc.u"),
    "udec_wrap": ("udec_wrap", "dec.u"),
}
_CONSTRAINTS = {"i32": "r", "i64": "l", "f16": "h", "f32": "f", "f64": "d"}

# From %old and %b to %new, where no single instruction of the same name does it.
_PRIVATE_UPDATES = {
    "exchange": "%new = bitcast {T} %b to {T}",
    "cas": """%matches = icmp eq {T} %old, %b
        %new = select i1 %matches, {T} %c, {T} %old""",
    "uinc_wrap": """%wraps = icmp uge {T} %old, %b
        %next = add {T} %old, 1
        %new = select i1 %wraps, {T} 0, {T} %next""",
    "udec_wrap": """%next = sub {T} %old, 1
        %new = call {T} @llvm.umin.{T}({T} %next, {T} %b)""",
    **{
        name: f"%new = call {{T}} @llvm.{name}.{{T}}({{T}} %old, {{T}} %b)"
        for name in ("smin", "smax", "umin", "umax")
    },
}

# The hardware's `float` addition takes subnormals for zero. That cannot change a sum with an
# operand of 2^-101 or more, so only smaller ones take this loop. A zero leaves it without a store.
_TINY_ADDITION = f"""
    %size = call float @llvm.fabs.f32(float %b)
    %is_tiny = fcmp olt float %size, 0x39A0000000000000
    br i1 %is_tiny, label %tiny, label %usual
  tiny:
    %first = load atomic i32, ptr %a monotonic, align 4
    br label %tiny.add
  tiny.add:
    %seen = phi i32 [%first, %tiny], [%found, %tiny.swap]
    %tiny.old = bitcast i32 %seen to float
    %sum = fadd float %tiny.old, %b
    %sum.bits = bitcast float %sum to i32
    %is_unchanged = icmp eq i32 %sum.bits, %seen
    br i1 %is_unchanged, label %tiny.added, label %tiny.swap
  tiny.swap:
    %pair = cmpxchg ptr %a, i32 %seen, i32 %sum.bits monotonic monotonic
    %found = extractvalue {{i32, i1}} %pair, 0
    %is_swapped = extractvalue {{i32, i1}} %pair, 1
    br i1 %is_swapped, label %tiny.added, label %tiny.add
  tiny.added:
    %order = and i32 %c, {_ACQUIRES}
    %acquires = icmp ne i32 %order, 0
    br i1 %acquires, label %tiny.acquire, label %tiny.end
  tiny.acquire:
    fence acq_rel
    br label %tiny.end
  tiny.end:
    br label %done
  usual:
"""


def scope_on(arch_number: int, scope: str) -> str:
    """Without clusters in the hardware, each work-group is a cluster of one."""
    return "group" if scope == "cluster" and arch_number < 90 else scope


def body(intrinsic: Intrinsic, arch_number: int) -> str:
    type, flags = intrinsic.signature.result, intrinsic.operands[-1]
    cases, blocks, results = [], [], ["[%old, %private]"]
    for scope, scope_flag in _SCOPE_FLAGS.items():
        for acquires in (False, True) if type != "void" else (False,):
            block = f"{scope}.acquiring" if acquires else scope
            cases.append(f"i32 {scope_flag + _ACQUIRES * acquires}, label %{block}")
            operation = _visible(intrinsic, f"%{block}.old", scope_on(arch_number, scope), acquires)
            blocks.append(f"{block}:\n{operation}\nbr label %done\n")
            results.append(f"[%{block}.old, %{block}]")
    detour = ""
    if intrinsic.details[:2] == ["add", "f32"]:
        detour = _TINY_ADDITION
        results.append("[%tiny.old, %tiny.end]")
    # The hardware faults on an atomic in private memory, where a plain access does as well.
    return f"""
        %may_be_private = icmp uge {flags}, {_MAY_BE_PRIVATE}
        br i1 %may_be_private, label %test, label %visible
      test:
        %is_private = call i1 @llvm.nvvm.isspacep.local(ptr %a)
        br i1 %is_private, label %private, label %visible
      private:
        {_private(intrinsic)}
        br label %done
      visible:
        {detour}
        %kind = and {flags}, {_MAY_BE_PRIVATE - 1 if type != "void" else _ACQUIRES - 1}
        switch i32 %kind, label %group [{" ".join(cases[1:])}]
      {"".join(blocks)}
      done:
        {"" if type == "void" else f"%result = phi {type} {', '.join(results)}"}
    """


def _private(intrinsic: Intrinsic) -> str:
    operation, type = intrinsic.details[0], intrinsic.signature.parameters[1]
    load = f"%old = load {type}, ptr %a"
    if operation == "load":
        return load
    if operation == "store":
        return f"store {type} %b, ptr %a"
    plain = f"%new = {operation if type[0] == 'i' else 'fadd'} {type} %old, %b"
    update = _PRIVATE_UPDATES.get(operation, plain).format(T=type)
    return f"{load}\n{update}\nstore {type} %new, ptr %a"


def _visible(intrinsic: Intrinsic, old: str, scope: str, acquires: bool) -> str:
    operation, suffix, _ = intrinsic.details
    type, bits = intrinsic.signature.parameters[1], int(suffix[1:])
    order = "acquire" if acquires else "monotonic"
    ordering = f"{SCOPES[scope]} {order}"
    semantics = f"{'acquire' if acquires else 'relaxed'}.{_PTX_SCOPES[scope]}"
    match operation:
        case "load":
            return f"{old} = load atomic {type}, ptr %a {ordering}, align {bits // 8}"
        case "store":
            return f"store atomic {type} %b, ptr %a {ordering}, align {bits // 8}"
        case "cas" if bits == 16:  # for which LLVM would swap the four bytes around them
            return _swap_halfword(old, semantics, "ptr %a, i16 %b, i16 %c")
        case "cas":
            return f"""{old}.pair = cmpxchg ptr %a, {type} %b, {type} %c {ordering} {order}
                {old} = extractvalue {{{type}, i1}} {old}.pair, 0"""
    in_llvm, in_ptx = _SPELLINGS[operation]
    if suffix[0] == "f":
        in_llvm, in_ptx = "fadd", "add.noftz.f" if bits == 16 else "add.f"
    # LLVM writes every `atomicrmw` as relaxed and device-wide, but only there does it name the
    # state space. That suits the narrower scopes too: the same cache does the work for each.
    if scope in ("group", "cluster") or (scope == "device" and not acquires):
        relaxed = f"{old} = atomicrmw {in_llvm} ptr %a, {type} %b {SCOPES['device']} monotonic"
        return f"{relaxed}\nfence {SCOPES[scope]} acq_rel" if acquires else relaxed
    register = _CONSTRAINTS[suffix]
    return (
        f'{old} = call {type} asm sideeffect "atom.{semantics}.{in_ptx}{bits} $0, [$1], $2;", '
        f'"={register},l,{register},~{{memory}}"(ptr %a, {type} %b)'
    )


def _swap_halfword(old: str, semantics: str, operands: str) -> str:
    return (
        f'{old} = call i16 asm sideeffect "atom.{semantics}.cas.b16 $0, [$1], $2, $3;", '
        f'"=h,l,h,h,~{{memory}}"({operands})'
    )
