"""The pass over existing IR. LLVM itself says what the result means."""

import difflib
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support.bounds import IR, bounds_by_llvm, bounds_in

import sycl2ptx
from sycl2ptx import apply_bounds

PLAIN = "define ptx_kernel void @k() {\n  ret void\n}\n"


@pytest.fixture(params=["clang14.ll", "clang21-unoptimised.ll"])
def clang(request):
    return (IR / request.param).read_text()


def applied(ir, **options):
    """The new text, which a second pass must leave as it is."""
    once = apply_bounds(ir, **options).llvm_ir
    assert apply_bounds(once, **options).llvm_ir == once
    return once


def refusal(ir, **options):
    with pytest.raises(sycl2ptx.CompileError) as caught:
        apply_bounds(ir, **options)
    return str(caught.value)


def module(attributes="", *nodes, rest=""):
    lines = [f"define void @k() {attributes} {{\n  ret void\n}}", rest]
    nodes = ('!"kernel", i32 1', *nodes)
    lines.append(f"!nvvm.annotations = !{{{', '.join(f'!{n}' for n in range(len(nodes)))}}}")
    return "\n".join(lines + [f"!{n} = !{{ptr @k, {node}}}" for n, node in enumerate(nodes)]) + "\n"


def test_it_reads_what_clang_wrote_and_without_bounds_changes_nothing(clang):
    result = apply_bounds(clang)
    assert result.llvm_ir == clang
    assert {name: dict(kernel.bounds) for name, kernel in result.kernels.items()} == {
        "one": {"max_linear_work_group_size": 128},
        "two": {"max_linear_work_group_size": 128, "min_work_groups_per_cu": 4},
        "plain": {},
        "_Z7mangledPf": {},
    }


@pytest.mark.parametrize(
    ("policy", "size", "expected"),
    [
        ("keep", (4, 16), "128"),
        ("tighten", (4, 16), "16, 4, 1"),
        ("tighten", (8, 16), "128"),
        ("tighten", 256, "128"),
        ("override", 256, "256, 1, 1"),
    ],
)
def test_a_new_size_keeps_the_authors_minimum(clang, policy, size, expected):
    found = bounds_by_llvm(applied(clang, max_work_group_size=size, policy=policy))
    assert found["one"] == f".maxntid {expected}"
    assert found["two"] == f".maxntid {expected} .minnctapersm 4"
    assert found["plain"] == found["_Z7mangledPf"] != ""


@pytest.mark.parametrize(("policy", "expected"), [("keep", 4), ("tighten", 4), ("override", 2)])
def test_a_given_minimum(clang, policy, expected):
    ir = applied(clang, min_work_groups_per_cu=2, policy=policy)
    assert bounds_by_llvm(ir) == {
        "one": ".maxntid 128 .minnctapersm 2",
        "two": f".maxntid 128 .minnctapersm {expected}",
        "plain": "",
        "_Z7mangledPf": "",
    }
    assert ir.count("minctasm") == 2


def test_a_kernel_that_shares_an_attribute_group_is_changed_alone(clang):
    ir = applied(clang, max_registers=40, max_work_groups_per_mp=2, bounds_for="*mangled*")
    assert bounds_by_llvm(ir) == bounds_by_llvm(clang) | {
        "_Z7mangledPf": ".maxnreg 40 .maxclusterrank 2"
    }
    changed = [d for d in difflib.ndiff(clang.splitlines(), ir.splitlines()) if d[0] in "+-"]
    assert all("mangled" in line or "nvvm." in line for line in changed)


def test_the_form_and_the_syntax_of_the_module_stay(clang):
    ir = applied(clang, max_work_group_size=64)
    for mark in ('"nvvm.maxntid"', '!"maxntidx"', "ptr @", "(float*)* @"):
        assert (mark in ir) == (mark in clang)


def test_a_shared_group_that_holds_a_bound_keeps_it_for_the_others():
    ir = PLAIN.replace("()", "() #0") + PLAIN.replace("@k()", "@other() #0")
    ir += 'attributes #0 = { "nvvm.maxntid"="256" }\n'
    one = applied(ir, max_linear_work_group_size=64, bounds_for="k")
    assert bounds_by_llvm(one) == {"k": ".maxntid 64", "other": ".maxntid 256"}
    assert "256" not in applied(ir, max_linear_work_group_size=64)


def test_several_pairs_in_a_node():
    ir = module("", '!"maxntidx", i32 8, !"maxnreg", i32 48, !"maxntidz", i32 16, !"x", !{i32 1}')
    assert apply_bounds(ir).kernels["k"].bounds["max_work_group_size"] == (16, 1, 8)
    ir = applied(ir, max_linear_work_group_size=64)
    assert '!1 = !{ptr @k, !"maxnreg", i32 48, !"x", !{i32 1}}' in ir
    assert bounds_by_llvm(ir) == {"k": ".maxntid 64 .maxnreg 48"}


def test_a_node_that_something_else_uses_stays_for_it():
    ir = module("", '!"maxntidx", i32 512, !"maxnreg", i32 48', rest="!other = !{!1}")
    new = applied(ir, max_linear_work_group_size=64)
    assert ir.splitlines()[-1] in new
    assert bounds_by_llvm(new) == {"k": ".maxntid 64 .maxnreg 48"}


def test_a_required_size_stays_and_gets_no_maximum_beside_it():
    ir = module("", '!"reqntidx", i32 32', '!"reqntidy", i32 4')
    assert applied(ir, max_work_group_size=(8, 64), policy="override") == ir
    result = apply_bounds(ir, max_work_group_size=64, min_work_groups_per_cu=2, policy="override")
    assert bounds_by_llvm(result.llvm_ir) == {"k": ".reqntid 32, 4 .minnctapersm 2"}
    assert "does not allow 'reqd_work_group_size(1, 4, 32)'" in result.diagnostics[0].message


def test_an_authors_minimum_without_a_maximum_is_kept_for_one():
    ir = module("", '!"minctasm", i32 3')
    assert "minctasm" in applied(ir, max_registers=32)
    result = apply_bounds(ir, max_linear_work_group_size=64)
    assert bounds_by_llvm(result.llvm_ir) == {"k": ".maxntid 64 .minnctapersm 3"}
    assert not result.diagnostics


def test_a_cluster_bound_that_llvm_would_drop_silently_warns():
    (warning,) = apply_bounds(module("", '!"maxclusterrank", i32 2'), arch="sm_80").diagnostics
    assert warning.flag == "ignored-attributes"


def test_numbas_spelling():
    ir = """define void @"a$b"(i32* %".1")\r
{\r
entry:\r
  ret void\r
}\r
!nvvm.annotations = !{ !0 }\r
!0 = !{ void (i32*)* @"a\\24b", !"kernel", i32 1 }"""
    new = applied(ir, max_linear_work_group_size=96, bounds_for="a$b")
    assert bounds_by_llvm(new) == {"a$b": ".maxntid 96"}
    assert "\n" not in new.replace("\r\n", "")


def test_an_old_data_layout_compiles():
    layout = "e-p:64:64:64-i1:8:8-i8:8:8-i64:64:64-f32:32:32-v16:16:16-v32:32:32-n16:32:64"
    ir = f'target datalayout = "{layout}"\n{PLAIN}'
    assert bounds_in(apply_bounds(ir, max_registers=32).ptx) == {"k": ".maxnreg 32"}


def test_strings_comments_and_labels_mislead_nobody():
    ir = """@s = constant [20 x i8] c"define void @k() #0;"
; define ptx_kernel void @ghost() "
; !0 = !{ptr @k, !"maxntidx", i32 1}
define cc 71 void @k(ptr byval({ i32, i32 }) %attributes) "note"="{ ; #0" align 4 !a !0 {
define:
  ret void
}
!0 = !{}
"""
    new = applied(ir, max_linear_work_group_size=32)
    assert new.startswith(ir)
    assert bounds_by_llvm(new) == {"k": ".maxntid 32"}


KEYS = ["maxntidx", "maxntidy", "maxntidz", "minctasm", "maxnreg", "maxclusterrank"]
KEYS += ["cluster_max_blocks", "maxntid", "maxntidw"]
PAIR = st.builds('!"{}", i32 {}'.format, st.sampled_from(KEYS), st.sampled_from([2, 4, 32]))
ATTRIBUTE = st.sampled_from(
    ["", '"nvvm.maxntid"="16"', '"nvvm.maxntid"="8,3,5"', '"nvvm.minctasm"="7" nounwind']
)


@settings(max_examples=60, deadline=None, derandomize=True, database=None)
@given(st.lists(st.lists(PAIR, min_size=1, max_size=3), max_size=4), ATTRIBUTE, ATTRIBUTE)
def test_any_mix_of_forms_is_read_as_llvm_reads_it_and_replaced_whole(nodes, inline, grouped):
    rest = f"attributes #3 = {{ {grouped} }}" * bool(grouped)
    ir = module(inline + " #3" * bool(grouped), *map(", ".join, nodes), rest=rest)
    bounds = apply_bounds(ir).kernels["k"].bounds
    sizes = bounds.max_work_group_size or (1, 1, bounds.max_linear_work_group_size)
    found = {
        name: [int(n) for n in values.split(",")]
        for name, values in re.findall(r"\.(\w+) ([^.]+)", bounds_by_llvm(ir)["k"])
    }
    assert (*found.get("maxntid", [None]), 1, 1)[:3] == sizes[::-1]
    assert found.get("minnctapersm", [None]) == [bounds.min_work_groups_per_cu]
    assert found.get("maxclusterrank", [None]) == [bounds.max_work_groups_per_mp]
    assert found.get("maxnreg", [None]) == [bounds.max_registers]

    new = applied(
        ir, max_linear_work_group_size=16, min_work_groups_per_cu=4, max_registers=32,
        max_work_groups_per_mp=2, policy="override",
    )  # fmt: skip
    assert bounds_by_llvm(new) == {"k": ".maxntid 16 .minnctapersm 4 .maxnreg 32 .maxclusterrank 2"}
    for key in (r'maxntid[xyz]"|nvvm\.maxntid', "minctasm", "maxnreg", "cluster"):
        assert len(re.findall(key, new)) == 1


def test_code_that_was_optimised_for_a_bound_gets_no_looser_one():
    ir = (IR / "clang21.ll").read_text()
    assert "range(i32 0, 128)" in ir
    message = refusal(ir, max_work_group_size=256, policy="override")
    assert "'one' may have been optimised for at most 128 work-items" in message
    same_count = applied(ir, max_work_group_size=(2, 64), policy="override")
    assert bounds_by_llvm(same_count)["one"] == ".maxntid 64, 2, 1"


def test_so_does_code_whose_every_id_was_folded_away():
    ir = """define ptx_kernel void @k(ptr %out) "nvvm.maxntid"="128" {
  %id = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %half = udiv i32 %id, 128
  store i32 %half, ptr %out
  call void @helper()
  ret void
}
define internal void @helper() {
  ret void
}
"""
    assert '"256"' in applied(ir, max_linear_work_group_size=256, policy="override")
    optimised = apply_bounds(ir).optimized_ir
    assert "store i32 0" in optimised
    assert "optimised for" in refusal(optimised, max_linear_work_group_size=256, policy="override")


def test_bitcode_to_a_cubin():
    result = apply_bounds(
        (IR / "clang14.bc").read_bytes(), max_work_group_size=256, policy="override", arch="sm_80"
    )
    assert bounds_in(result.ptx)["two"] == ".maxntid 256, 1, 1 .minnctapersm 4"
    assert result.cubin.startswith(b"\x7fELF")


@pytest.mark.parametrize(
    ("ir", "words"),
    [
        ("", "no kernel"),
        (PLAIN.replace("ptx_kernel", ""), "no kernel"),
        ('target triple = "spir64"\n' + PLAIN, "'spir64', not for nvptx64"),
        (module('"nvvm.maxntid"="many"'), "<ir>:1:33: error: 'nvvm.maxntid' takes an integer"),
        (module("", '!"maxnreg", i32 -1'), "not '-1'"),
        (module("", '!"maxnreg"'), "keys with values"),
        (PLAIN + "!nvvm.annotations = !{!7}", "'!7' is not defined"),
    ],
)
def test_refusals(ir, words):
    assert words in refusal(ir)


def test_a_text_that_is_cut_anywhere_raises_only_our_error():
    ir = module("#0", '!"maxntidx", i32 128', rest='attributes #0 = { "nvvm.minctasm"="2" }')
    refused = 0
    for end in range(len(ir)):
        try:
            apply_bounds(ir[:end], max_work_group_size=64)
        except sycl2ptx.CompileError:
            refused += 1
    assert refused > len(ir) // 2


def test_a_glob_must_match():
    assert "'kk' matches none of the kernels" in refusal(PLAIN, max_registers=32, bounds_for="kk")


LIKE_DPCPP = """declare i64 @__spirv_LocalInvocationId_x()
declare i32 @never_called()
define ptx_kernel void @a(ptr %p) #0 !max_work_group_size !0 !min_work_groups_per_cu !1 {
  %id = call i64 @__spirv_LocalInvocationId_x()
  store i64 %id, ptr %p
  ret void
}
define ptx_kernel void @b() #0 !max_work_group_size !0 {
  ret void
}
attributes #0 = { "nvvm.maxntid"="32,8,1" "nvvm.minctasm"="2" "sycl-max-work-group-size"="8,32" }
!0 = !{i32 32, i32 8, i32 1}
!1 = !{i32 2}
"""


def attached(ir, kernel):
    (heading,) = re.findall(rf"@{kernel}\(.*", ir)
    pairs = re.findall(r"!(\w+) (!\d+)", heading)
    return {name: re.search(rf"(?m)^{node} = !{{(.*)}}", ir)[1] for name, node in pairs}


def test_dpcpps_own_record_of_a_bound_follows_it():
    bounds = {"max_work_group_size": (1, 2, 64), "min_work_groups_per_cu": 4}
    ir = applied(LIKE_DPCPP, bounds_for="a", **bounds)
    assert attached(ir, "a") == {
        "max_work_group_size": "i32 64, i32 2, i32 1",
        "min_work_groups_per_cu": "i32 4",
    }
    assert attached(ir, "b") == attached(LIKE_DPCPP, "b")
    flat = applied(LIKE_DPCPP, max_linear_work_group_size=64)
    assert attached(flat, "b") == {} and "sycl-max" not in flat
    assert ".maxntid 64\n" in apply_bounds(flat).ptx


def test_what_the_module_lacks_earns_a_warning():
    (warning,) = apply_bounds(LIKE_DPCPP).diagnostics
    assert "does not define '__spirv_LocalInvocationId_x', so" in warning.message
    assert not apply_bounds(LIKE_DPCPP, disabled_warnings="undefined-symbols").diagnostics
    with pytest.raises(sycl2ptx.CompileError, match="does not define"):
        apply_bounds(LIKE_DPCPP, error_warnings="undefined-symbols")


def test_an_intrinsic_that_needs_a_later_ptx_gets_it():
    ir = """define ptx_kernel void @k(ptr %p) "target-features"="+ptx83,+sm_90" {
      %elected = call {i32, i1} @llvm.nvvm.elect.sync(i32 -1)
      store {i32, i1} %elected, ptr %p
      ret void
    }"""
    assert ".version 8.3" in (module := apply_bounds(ir)).ptx and module.cubin
