"""What the operands of an `asm` statement become. The simulator tells the state spaces apart."""

import numpy as np
import pytest
from support.compiling import errors_of, lambda_kernel
from support.fake_queues import simulated
from support.targets import kernel, run

import sycl2ptx
from sycl2ptx.frontend.library.loader import whole_header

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


def test_every_builtin_assembles():
    special = {"wait_group": "1", "shared_global": "&stage[0], out", "match_all": "1, 2, out"}
    special["ldg"] = "nullptr"
    calls = []
    for each in whole_header("nvvm_builtins.hpp") + whole_header("nvvm_arithmetic.hpp"):
        usual = ", ".join(["*out"] * len(each.parameters))
        arguments = next((text for word, text in special.items() if word in each.name), usual)
        calls.append(f"{each.name}({arguments});")
    compiled = kernel("int *out", "".join(calls), accessors="local_accessor<int> stage(4, h);")
    assert len(calls) > 200 and compiled.assembly("sm_90").cubin


def test_builtins_that_compute():
    body = """float third = 1.0f / 3, up = __nvvm_div_rp_f(out[0], 3), down = __nvvm_div_rz_f(1, 3);
        out[0] = (up == third) + 2 * (down < third);
        out[1] = __nvvm_f2i_rm(-1.5f) * __nvvm_d2ui_rp(2.1);
        out[2] = __nvvm_prmt(0x11223344, 0x55667788, 0x0147);
        out[3] = __nvvm_mulhi_ui(1u << 31, 6) + __nvvm_fma_rn_d(2, 3, 40);
        out[4] = __nvvm_vote_all_sync(1, true) + 2 * __nvvm_vote_any_sync(1, false);
        out[5] = __nvvm_redux_sync_add(7, 1) + __nvvm_bar0_popc(9) + __nvvm_bar0_and(0);"""
    with simulated():
        run(sycl2ptx.Queue("cuda"), kernel("int *out", body), 1, 1, out=(out := np.ones(6, "i4")))
    assert out.tolist() == [3, -6, 0x44338855, 49, 1, 8]


@pytest.mark.parametrize("level", [0, 3])
def test_tied_operands_and_constants_that_inlining_makes(level):
    prelude = """int shifted(int x, int by) {
          asm("shl.b32 %0, %0, %2;" : "=r"(x) : "0"(x), "n"(by * 2));
          return x;
        }"""
    body = """long address;
        asm("add.s64 %[to], %[to], %[by];" : [to] "=l"(address) : "[to]"(out), [by] "i"(4));
        *(int *)address = shifted(l + 3, 2);"""
    compiled = kernel("int *out", body, prelude=prelude, optimization=level)
    with simulated():
        run(sycl2ptx.Queue("cuda"), compiled, 1, 1, out=(out := np.zeros(2, np.int32)))
    assert out.tolist() == [0, 48]


def test_an_immediate_may_be_the_counter_of_an_unrolled_loop_but_no_variable():
    loop = '_Pragma("unroll") for (int k = 0; k < 2; ++k) __nvvm_cp_async_wait_group({});'
    assert "cp.async.wait_group 1;" in kernel("int *out", loop.format("k")).ptx
    with pytest.raises(sycl2ptx.Error, match=r'operand 0 of .*"cp.async.wait_group .* a constant'):
        _ = kernel("int *out", loop.format("*out")).ptx


@pytest.mark.parametrize(
    ("operands", "message"),
    [
        ('"=r"(*out) : "1"(1)', "'1' names no output"),
        ('"+r"(*out) : "0"(1)', "already has an input"),
        ('"=r"(*out) : "0"(1.0)', "'double' does not fit the asm constraint 'r'"),
        ('"=r"(*out) : "n"(1.5)', "is an integer, not a 'double'"),
        ('[a] "=r"(*out) : [a] "r"(1)', "two operands [a]"),
    ],
)
def test_operands_that_are_refused(operands, message):
    (error,) = errors_of(lambda_kernel(body=f'asm("mov.u32 %0, %1;" : {operands});'))
    assert message in error.message
