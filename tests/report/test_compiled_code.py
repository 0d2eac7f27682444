"""What is read from any compiler's PTX, cubins and symbols."""

import pytest
from support.reports import hungry_kernel

import sycl2ptx
from sycl2ptx.host.entry_names import entry_names
from sycl2ptx.nvptx import ptxas
from sycl2ptx.nvptx.cubins import read_cubin
from sycl2ptx.nvptx.entries import read_entries, target_of, with_directives

ODD_PTX = """\
// .target sm_10, .entry commented() {
.version 8.0
.target sm_80, texmode_independent
.address_size 64
.file 1 "a .entry quoted() { /* b"
.extern .shared .align 16 .b8 tile[];
.extern .entry declared(.param .u64 p);
.visible .entry bare { ret; }
.visible .entry bounded(.param .align 8 .b8 p[16]) .maxntid 0x10, /* .maxnreg 3 */ 010
  .pragma "nounroll"; .minnctapersm 2 // .maxnreg 4
{ { st.shared.u32 [tile], 1; } ret; }
"""


def test_entries_are_found_in_any_layout():
    bare, bounded = read_entries(ODD_PTX)
    assert target_of(ODD_PTX) == "sm_80"
    assert (bare.symbol, bare.line, bare.directives) == ("bare", 8, {})
    assert bounded.directives == {"maxntid": (16, 8), "minnctapersm": (2,)}
    assert (bare.has_dynamic_shared, bounded.has_dynamic_shared) == (False, True)
    changed = with_directives(ODD_PTX, bounded, {"reqntid": (64,)})
    assert [each.directives for each in read_entries(changed)] == [{}, {"reqntid": (64,)}]
    assert ptxas.assemble(changed, "sm_80").entries.keys() == {"bare", "bounded"}


@pytest.mark.parametrize("arch", ["sm_75", "sm_90", "sm_120"])
def test_a_cubin_gives_the_figures_that_ptxas_printed(arch):
    source = hungry_kernel("[[intel::max_work_group_size(1, 2, 512)]]").replace(
        "out[item.get_global_id(0)] = churn(out + item.get_global_id(0));",
        "*out = sycl::reduce_over_group(item.get_group(), churn(out + item.get_local_id(0)),"
        " sycl::plus<>());",
    )
    assembly = ptxas.assemble(sycl2ptx.compile(source, arch="sm_75").ptx, arch)
    cubin = read_cubin(assembly.cubin)
    ((symbol, usage, directives, marks_spills),) = cubin.entries
    assert usage == assembly.entries[symbol]
    assert usage.spill_stores and usage.static_shared
    assert (cubin.arch, directives, marks_spills) == (arch, {"maxntid": (512, 2, 1)}, True)
    for length in (20, 70, len(assembly.cubin) // 2):
        with pytest.raises(ValueError):
            read_cubin(assembly.cubin[:length])


def test_symbols_are_named_like_our_kernels():
    names = {
        "plain": "plain",
        "_ZN1n5heavyIfLi3EEEvPT_": "heavy<float, 3>",
        "_ZL6hiddenPf": "hidden",
        "_ZN1a4sameEv": "a::same",
        "_ZN1b4sameEv": "b::same",
        "_Z4overi": "_Z4overi",
        "_Z4overf": "_Z4overf",
        "_ZTS5Saxpy": "Saxpy",
        "_ZTSZZ3runvENKUlRN4sycl3_V17handlerEE_clES2_E3Tag": "Tag",
        "_ZTSZZ3runvENKUlRN4sycl3_V17handlerEE_clES2_EUlNS0_7nd_itemILi1EEEE_": "run",
        "_Z": "_Z",
    }
    assert entry_names(names) == names
