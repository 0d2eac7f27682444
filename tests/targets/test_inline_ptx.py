"""What the operands of an `asm` statement become. The simulator tells the state spaces apart."""

import numpy as np
import pytest
from support.compiling import errors_of, lambda_kernel
from support.fake_queues import simulated
from support.targets import kernel, run

import sycl2ptx

PRELUDE = """unsigned narrowed(const void *pointer) { return (size_t)pointer; }
unsigned converted(const void *pointer) {
  unsigned address;
  asm("{.reg .u64 a; cvta.to.shared.u64 a, %1; cvt.u32.u64 %0, a;}" : "=r"(address) : "l"(pointer));
  return address;
}"""
LOADS = {
    "pointer": '"ld.shared.u32 %0, [%1 + 4];" : "=r"(out[l]) : "l"(at + l)',
    "named": '"ld.shared.u32 %[to], [%[from]];" : [to] "=r"(out[l]) : [from] "l"(at + l + 1)',
    "narrowed": '"ld.shared.u32 %0, [%1];" : "=r"(out[l]) : "r"(narrowed(at + l) + 4)',
    "constant": '"ld.shared.u32 %0, [%1];" : "=r"(out[l]) : "r"(narrowed(at + 1) + 4 * l)',
    "wide": '"ld.shared.u32 %0, [%1];" : "=r"(out[l]) : "l"((size_t)(at + 1) + 4 * l)',
    "less": '"ld.shared.u32 %0, [%1];" : "=r"(out[l]) : "r"(narrowed(at + 2) - 4 * (1 - l))',
    "widened": '"ld.shared.u32 %0, [%1];" : "=r"(out[l]) : "l"((size_t)narrowed(at + l + 1))',
    "converted": '"ld.shared.u32 %0, [%1];" : "=r"(out[l]) : "r"(converted(at + l + 1))',
    "generic": '"ld.u32 %0, [%1];" : "=r"(out[l]) : "l"(at + l + 1)',
    "narrowed inside": """"{.reg .u32 a; cvt.u32.u64 a, %1; ld.shared.u32 %0, [a];}"
        : "=r"(out[l]) : "l"(at + l + 1)""",
    "converted inside": """"{.reg .u64 a; cvta.to.shared.u64 a, %1; ld.shared.u32 %0, [a];}"
        : "=r"(out[l]) : "l"(at + l + 1)""",
}


@pytest.mark.parametrize("load", LOADS.values(), ids=LOADS)
@pytest.mark.parametrize("level", [0, 3])
def test_a_local_pointer_is_the_address_that_the_instruction_takes(load, level):
    body = f"""auto at = stage.get_multi_ptr<access::decorated::yes>().get_decorated();
        at[l + 1] = 10 + l;
        asm volatile({load} : "memory");"""
    accessors = "local_accessor<int> stage(3, h);"
    compiled = kernel("int *out", body, prelude=PRELUDE, accessors=accessors, optimization=level)
    assert compiled.assembly("sm_90").cubin
    with simulated():
        run(sycl2ptx.Queue("cuda"), compiled, 2, 2, out=(out := np.zeros(2, np.int32)))
    assert out.tolist() == [10, 11]
    # The simulator's window begins at a multiple of 2^32, so a narrowed address would pass too.
    is_shared = "cvta.to.shared" in compiled.ptx or "cvta.shared" not in compiled.ptx
    assert is_shared == ("ld.u32" not in load)


FAR = f"""{PRELUDE}
[[gnu::noinline]] unsigned next(unsigned address) {{ return address + 4; }}
[[gnu::noinline]] unsigned far(const int *pointer) {{ return narrowed(pointer); }}
[[gnu::noinline]] int load(unsigned address) {{
  int value;
  asm volatile("ld.shared.u32 %0, [%1];" : "=r"(value) : "r"(address) : "memory");
  return value;
}}"""
HERE = 'asm volatile("ld.shared.u32 %0, [%1];" : "=r"(out[l]) : "r"({}) : "memory");'


def with_stage(statements, level):
    body = f"int *at = &stage[l]; *at = 10 + l; {statements}"
    accessors = "local_accessor<int> stage(2, h);"
    return kernel("int *out", body, prelude=FAR, accessors=accessors, optimization=level)


@pytest.mark.parametrize("level", [0, 3])
@pytest.mark.parametrize(
    "statements",
    [
        "volatile unsigned kept = narrowed(at);" + HERE.format("kept"),
        "unsigned kept[9]; kept[i] = narrowed(&stage[0]);" + HERE.format("kept[l]"),
        "out[l] = load(narrowed(at));",
        HERE.format("next(narrowed(at))"),
        HERE.format("far(at)"),
        HERE.format("group_broadcast(it.get_sub_group(), narrowed(at))"),
        HERE.format("narrowed(at) / (l + 1) * (l + 1)"),
    ],
)
def test_an_address_that_cannot_be_followed_is_refused(statements, level):
    with pytest.raises(sycl2ptx.Error, match="kernel 'K', inline PTX takes an integer for a"):
        _ = with_stage(statements, level).ptx


@pytest.mark.parametrize("level", [0, 3])
@pytest.mark.parametrize(
    "statements",
    [
        "volatile unsigned kept = converted(at);" + HERE.format("kept"),
        "out[2] = (size_t)out + (at - &stage[0]) + (size_t)at % 4; out[l] = load(converted(at));",
        """volatile size_t kept = (size_t)at; size_t shared;
        asm("cvta.to.shared.u64 %0, %1;" : "=l"(shared) : "l"(kept));"""
        + HERE.format("(unsigned)shared"),
        "out[2] = narrowed(&stage[1 - l]);" + HERE.format("converted(at)"),
    ],
)
def test_a_converted_address_may_go_anywhere(statements, level):
    with simulated():
        out = np.zeros(3, np.int32)
        run(sycl2ptx.Queue("cuda"), with_stage(statements, level), 2, 2, out=out)
    assert out[:2].tolist() == [10, 11]


def test_an_unknown_operand_name():
    (error,) = errors_of(lambda_kernel(body='asm("mov.u32 %[ot], 1;" : [to] "=r"(*out));'))
    assert "no operand %[ot]" in error.message


def test_clangs_builtins():
    body = """int lane = __nvvm_read_ptx_sreg_laneid();
        float next = __nvvm_shfl_sync_down_f32(7, 10.0f * lane, 1, 2);
        __nvvm_bar_warp_sync(7);
        __nvvm_membar_gl();
        out[__nvvm_read_ptx_sreg_tid_x()] = next + __nvvm_vote_ballot_sync(7, lane != 1);"""
    compiled = kernel("int *out", body)
    assert compiled.assembly("sm_75").cubin
    with simulated():
        run(sycl2ptx.Queue("cuda"), compiled, 3, 3, out=(out := np.zeros(3, np.int32)))
    assert out.tolist() == [15, 25, 25]
