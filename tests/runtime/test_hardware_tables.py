"""Architectures, occupancy, and finding and running ptxas."""

import sys

import pytest

import sycl2ptx
from sycl2ptx.nvptx import toolkit
from sycl2ptx.nvptx.architectures import ARCHITECTURES, architecture
from sycl2ptx.nvptx.ptxas import assemble

HEADER = ".version 6.3\n.target sm_75\n.address_size 64\n"
READS_SHARED = """
.visible .entry reads_shared(.param .u64 out) {
  .shared .align 4 .b8 tile[4100];
  .reg .b64 a; .reg .b32 b;
  ld.param.u64 a, [out]; ld.volatile.shared.u32 b, [tile+8]; bar.sync 0; st.u32 [a], b; ret;
}
"""


def test_suffixes_share_their_architectures_limits():
    assert architecture("sm_90a") == architecture("sm_90")._replace(name="sm_90a")
    assert architecture("sm_120f").number == 120


@pytest.mark.parametrize(
    ("name", "reason"),
    [("sm_70", "starts at sm_75"), ("sm_91", "unknown"), ("sm_80a", "unknown"), ("90", "unknown")],
)
def test_architectures_that_we_lack(name, reason):
    with pytest.raises(sycl2ptx.OptionError, match=reason):
        sycl2ptx.occupancy(name, 32, 256)


@pytest.mark.parametrize("arch", ARCHITECTURES.values(), ids=ARCHITECTURES)
def test_ptxas_agrees_on_what_a_multiprocessor_holds(arch):
    def is_honoured(threads, groups):
        entry = f".entry k() .maxntid {threads} .minnctapersm {groups} {{ ret; }}"
        return not assemble(HEADER + entry, arch.name).warnings

    assert is_honoured(32, arch.groups_per_multiprocessor)
    assert not is_honoured(32, arch.groups_per_multiprocessor + 1)
    assert is_honoured(256, arch.threads_per_multiprocessor // 256)
    assert not is_honoured(256, arch.threads_per_multiprocessor // 256 + 1)


def test_occupancy_names_its_limit():
    assert sycl2ptx.occupancy("sm_90", registers=64, threads=256) == (4, 0.5, ("registers",))
    assert sycl2ptx.occupancy("sm_86", 16, 32, 50_000).limited_by == ("shared_memory",)
    assert sycl2ptx.occupancy("sm_75", 16, 1025).blocks_per_sm == 0
    assert sycl2ptx.occupancy("sm_90", 256, 32).blocks_per_sm == 0


@pytest.mark.parametrize("numbers", [(32, 0, 0), (-1, 32, 0), (32, 32, -1), (32, 32.0, 0)])
def test_occupancy_refuses_nonsense(numbers):
    with pytest.raises(sycl2ptx.OptionError):
        sycl2ptx.occupancy("sm_90", *numbers)


def test_usage_is_read_for_each_entry():
    assembly = assemble(HEADER + READS_SHARED + ".visible .entry idle() { ret; }", "sm_90")
    assert assembly.cubin.startswith(b"\x7fELF")
    busy, idle = assembly.entries["reads_shared"], assembly.entries["idle"]
    assert (busy.static_shared, busy.barriers, idle.static_shared, idle.barriers) == (4100, 1, 0, 0)
    assert busy.registers > idle.registers > 0


def test_a_failure_quotes_ptxas():
    with pytest.raises(toolkit.ToolkitError, match="frobnicate"):
        assemble(HEADER + ".entry k() { frobnicate; }", "sm_90")


def test_a_toolkit_serves_where_the_wheels_are_absent(monkeypatch, tmp_path):
    libdevice = tmp_path / "nvvm/libdevice/libdevice.10.bc"
    libdevice.parent.mkdir(parents=True)
    libdevice.touch()
    monkeypatch.setenv("CUDA_HOME", str(tmp_path))
    monkeypatch.setattr(sys, "path", [])
    assert toolkit.libdevice_path.__wrapped__() == libdevice


def test_a_wheel_for_cuda_12_in_another_folder_hides_nothing(monkeypatch, tmp_path):
    found = toolkit.ptxas_path()
    (tmp_path / "nvidia").mkdir()
    (tmp_path / "nvidia/__init__.py").touch()
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.delitem(sys.modules, "nvidia", raising=False)
    assert toolkit.ptxas_path.__wrapped__() == found


def test_a_missing_file_names_its_wheel(monkeypatch):
    monkeypatch.setattr(toolkit, "_roots", lambda: ())
    with pytest.raises(toolkit.ToolkitError, match="pip install nvidia-cuda-nvcc"):
        toolkit.ptxas_path.__wrapped__()
