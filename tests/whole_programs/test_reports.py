"""The report and the gate read the objects and libraries that sycl2ptx-cxx builds."""

import pytest
from support.compiling import HEADER
from support.reports import CHURN

import sycl2ptx

SOURCE = f"""{HEADER}inline {CHURN}
void run(sycl::queue &q, sycl::nd_range<1> range, unsigned *out) {{
  q.parallel_for(range, [=](sycl::nd_item<1> i) {{ *out = churn(out + i.get_global_id(0)); }});
}}"""
WAITING = f"""{HEADER}SYCL_EXTERNAL int answer();
void wait(sycl::queue &q, int *out) {{ q.single_task([=] {{ *out = answer(); }}); }}"""
BOUNDS = """version = 2
[[kernels]]
calls = "churn"
max-linear-work-group-size = 1024
budget = { spilled-bytes = 8 }
"""


def test_objects_and_archives(builder, monkeypatch):
    monkeypatch.chdir(builder.folder)
    builder.write(k_cpp=SOURCE, waiting_cpp=WAITING, bounds_toml=BOUNDS)
    builder.cxx("-c", "k.cpp", "waiting.cpp", "--arch=sm_80,sm_90a", "--bounds-file=bounds.toml")
    builder.run("ar", "rc", "libk.a", "k.o")
    builder.run("strip", "libk.a")

    settings = {"what_if": False, "bounds_file": "bounds.toml"}
    expected = sycl2ptx.make_report("k.cpp", arch="sm_80,sm_90a", **settings)
    for name in ("k.o", "libk.a"):
        found = sycl2ptx.make_report(name, **settings)
        assert (found.kernels, found.failures) == (expected.kernels, expected.failures)
    assert "[budget spilled-bytes = 8]" in found.failures[0].message

    chosen = sycl2ptx.make_report("k.o", arch=["sm_90", "sm_120"], what_if=False).kernels
    assert [each.arch for each in chosen] == ["sm_90a", "sm_120"]
    with pytest.raises(sycl2ptx.CompileError, match="has no code for sm_75"):
        sycl2ptx.make_report("k.o", arch="sm_75")
    with pytest.raises(sycl2ptx.CompileError, match="compiled only when they are linked"):
        sycl2ptx.make_report("waiting.o")
