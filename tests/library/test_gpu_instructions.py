"""The instructions that the library becomes on a GPU, where no run on the CPU can see a slip."""

import re

import numpy as np
import pytest
from support.library import build, source_of

SCOPES = {"work_group": "cta", "device": "gpu", "system": "sys"}
ARRAYS = {"n": np.int32, "u": np.uint32, "x": np.float32, "y": np.float16}
BEFORE = """template <class T> auto at(T& object) {
  return atomic_ref<T, memory_order::relaxed, memory_scope::device>(object);
}"""


def ptx_of(body, arch="sm_90"):
    arrays = {name: np.zeros(1, dtype) for name, dtype in ARRAYS.items()}
    body = f"auto g = it.get_group(); auto sg = it.get_sub_group(); {body}"
    return build(source_of(body, before=BEFORE, **arrays), arch=arch).ptx_for(arch)


def instructions(names, body, arch="sm_90"):
    return re.findall(rf"\b(?:{names})\.[\w.]+", ptx_of(body, arch))


@pytest.mark.parametrize(("scope", "level"), SCOPES.items())
def test_each_order_has_its_fences_and_qualifiers(scope, level):
    release, ordered = f"fence.acq_rel.{level}", f"fence.sc.{level}"
    relaxed = ["atom.relaxed.sys.add.u32" if scope == "system" else "atom.global.add.u32"]
    acquire = [*relaxed, release] if scope == "work_group" else [f"atom.acquire.{level}.add.u32"]
    swap = f"atom.acquire.{level}.global.cas.b32"
    calls = {
        "fetch_add(1, O::relaxed": relaxed,
        "fetch_add(1, O::acquire": acquire,
        "fetch_add(1, O::release": [release, *relaxed],
        "fetch_add(1, O::acq_rel": [release, *acquire],
        "fetch_add(1, O::seq_cst": [ordered, *acquire],
        "load(O::acquire": [f"ld.acquire.{level}.global.b32"],
        "store(1, O::release": [release, f"st.relaxed.{level}.global.b32"],
        "load(O::seq_cst": [ordered, f"ld.acquire.{level}.global.b32"],
        "compare_exchange_weak(seen, 1, O::release, O::acquire": [release, swap],
        "compare_exchange_weak(seen, 1, O::relaxed, O::seq_cst": [ordered, swap],
    }
    body = "using O = memory_order; int seen = 0;" + "".join(
        f"at(n[{index}]).{call}, memory_scope::{scope});" for index, call in enumerate(calls)
    )
    found = instructions(r"atom|fence|(?:ld|st)\.(?:relaxed|acquire)", body, "sm_75")
    assert found == [each for expected in calls.values() for each in expected]


def test_atomics_that_the_hardware_has_are_no_loops():
    body = """at(*y) += 1;
              dpct::atomic_fetch_compare_inc(u, 5); dpct::atomic_fetch_compare_dec(u + 1, 5);"""
    expected = ["add.noftz.f16", "inc.u32", "dec.u32"]
    assert instructions("atom", body) == [f"atom.global.{each}" for each in expected]


@pytest.mark.parametrize(
    ("call", "first"), [("max(1)", "max.s32"), ("max(-1)", "min.u32"), ("min(1)", "min.s32")]
)
def test_a_floating_extreme_tries_one_instruction_before_any_loop(call, first):
    assert instructions("atom", f"at(*x).fetch_{call};")[0] == f"atom.global.{first}"


@pytest.mark.parametrize(("space", "tests"), [("generic", ["isspacep.local"]), ("global", [])])
def test_only_an_atomic_in_an_unknown_space_tests_for_private_memory(space, tests):
    body = f"""atomic_ref<int, memory_order::relaxed, memory_scope::device,
                          access::address_space::{space}_space>(**(int**)n) += 1;"""
    assert instructions("isspacep", body) == tests


def test_a_16_bit_swap_touches_two_bytes():
    assert instructions("atom", "at(*y).fetch_max(1);") == ["atom.relaxed.gpu.cas.b16"]


def test_only_a_float_that_may_be_tiny_is_added_in_a_loop():
    assert instructions("atom", "at(*x) += 1;") == ["atom.global.add.f32"]
    assert len(instructions("atom", "at(*x) += x[1];")) == 2


def test_atomics_on_private_memory_are_plain_arithmetic():
    body = """unsigned v = 0, seen = 7;
              dpct::atomic_fetch_compare_dec(&v, 5); dpct::atomic_fetch_compare_dec(&v, 5);
              dpct::atomic_fetch_compare_inc(&v, 5); at(v).fetch_max(2); at(v) |= 2;
              at(v).compare_exchange_strong(seen, 1000); at(v).store(at(v).exchange(1) + 234);
              *u = at(v).load();"""
    assert re.search(r"st\.global\.b32\s+\[%\w+\], 1234;", ptx_of(body))


@pytest.mark.parametrize("arch", ["sm_75", "sm_80", "sm_121"])
def test_integer_reductions_use_redux_where_it_exists(arch):
    operations = {
        "n[i], plus<>": "add.s32",
        "n[i], minimum<>": "min.s32",
        "n[i], maximum<int>": "max.s32",
        "u[i], minimum<>": "min.u32",
        "u[i], maximum<>": "max.u32",
        "u[i], bit_and<>": "and.b32",
        "u[i], bit_or<>": "or.b32",
        "u[i], bit_xor<>": "xor.b32",
    }
    body = "".join(f"n[i + 1] += reduce_over_group(sg, {each}());" for each in operations)
    expected = [f"redux.sync.{each}" for each in operations.values()] if arch != "sm_75" else []
    assert instructions("redux", body, arch) == expected


def test_single_instructions():
    body = """n[0] = any_of_group(g, n[i]);
              n[1] = ext::oneapi::dot_acc(n[i], u[i], 1);
              u[1] = dpct::byte_level_permute(u[i], u[i + 1], u[i + 2]);"""
    found = instructions("bar|dp4a|prmt", body, "sm_75")
    assert found == ["bar.red.or.pred", "dp4a.s32.u32", "prmt.b32"]


def test_a_shuffle_has_constant_bounds_and_orders_memory():
    ptx = ptx_of("x[i] = shift_group_left(sg, x[i], 3);")
    assert re.search(r"shfl\.sync\.down\.b32\s+%\w+, %\w+, 3, 31, -1;\s+bar\.warp\.sync", ptx)


def test_an_address_space_cast_tests_a_pointer_of_unknown_origin():
    cast = "address_space_cast<addrspace_local, access::decorated::no>(*(int**)u)"
    assert instructions("isspacep", f"n[0] = {cast} != nullptr;") == ["isspacep.shared"]


def test_vec_load_and_store_are_wide_where_the_pointer_allows():
    body = (
        "float4 v; v.load(i, global_ptr<const float>(x)); (v * 2).store(i, global_ptr<float>(x));"
    )
    found = instructions(r"(?:ld|st)\.global", body)
    assert sorted(each[:2] for each in found if ".v4." in each) == ["ld", "st"]


def test_vec_load_leaves_a_private_array_in_registers():
    body = "float a[4] = {x[0], x[5], 1, 2}; float4 v; v.load(0, a); x[i] = dot(v, v);"
    assert ".local" not in ptx_of(body)
