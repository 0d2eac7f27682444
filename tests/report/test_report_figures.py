"""The report's figures, against ptxas itself and against the launch check."""

import re
import subprocess
from dataclasses import replace

import pytest
from support.compiling import HEADER, ROOT, lambda_kernel
from support.reports import figures_of, heavy_kernel, heavy_report, hungry_kernel

import sycl2ptx
from sycl2ptx.compiling import pipeline
from sycl2ptx.nvptx.toolkit import ptxas_path
from sycl2ptx.report import build_report

BOUNDED = "[[intel::max_work_group_size(1, 1, 1024)]]"


def ask_ptxas(ptx, folder):
    (folder / "k.ptx").write_text(ptx)
    command = [ptxas_path(), "-v", "-arch=sm_90", "k.ptx"]
    log = subprocess.check_output(command, cwd=folder, stderr=subprocess.STDOUT, text=True)
    patterns = ("registers", "bytes spill stores", "bytes spill loads", "bytes stack frame")
    return tuple(int(re.search(rf"(\d+) {pattern}", log)[1]) for pattern in patterns)


def launched(local_size, setup="", body="*out = 1;", attributes=""):
    return f"""{HEADER}void run(sycl::queue &q, unsigned *out, size_t n) {{
  q.submit([&](sycl::handler &h) {{
    {setup}
    h.parallel_for(sycl::nd_range<1>(n, {local_size}),
                   [=](sycl::nd_item<1> item) {attributes} {{ {body} }});
  }});
}}"""


def test_registers_and_spills_are_those_of_ptxas(tmp_path):
    source = hungry_kernel(BOUNDED)
    code = figures_of(source).code
    assert code == ask_ptxas(sycl2ptx.compile(source).ptx, tmp_path)
    assert code.spills


def test_spills_count_in_a_function_that_is_not_inlined(tmp_path):
    source = hungry_kernel(BOUNDED, "__attribute__((noinline))")
    _, the_entrys_own, *_ = ask_ptxas(sycl2ptx.compile(source).ptx, tmp_path)
    assert figures_of(source).code.spill_store_bytes > the_entrys_own


def test_the_largest_work_group_is_the_largest_that_launches():
    largest, limited_by = heavy_report().kernels[0].largest_work_group
    assert limited_by == ("registers",)
    sycl2ptx.check_launch(heavy_kernel(), (largest,), (largest,))
    with pytest.raises(sycl2ptx.LaunchError, match="registers"):
        sycl2ptx.check_launch(heavy_kernel(), (largest + 1,), (largest + 1,))


@pytest.mark.parametrize(
    ("attributes", "dimensions", "largest", "size", "origin"),
    [
        ("", 1, (1024, ("hardware",)), (256,), "assumed"),
        ("", 0, (1, ("single_task",)), (1,), "single_task"),
        ("[[sycl::work_group_size_hint(96)]]", 1, (1024, ("hardware",)), (96,),
         "work_group_size_hint"),
        ("[[sycl::reqd_work_group_size(4, 16)]]", 2, (64, ("reqd_work_group_size",)), (4, 16),
         "reqd_work_group_size"),
        ("[[intel::max_work_group_size(2, 4, 64)]]", 3, (512, ("max_work_group_size",)),
         (2, 4, 64), "maximum"),
        ("[[intel::max_work_group_size(256, 1, 1)]]", 1, (1, ("max_work_group_size",)), (1,),
         "maximum"),
        ("[[intel::max_work_group_size(1, 1, 4096)]]", 1,
         (1024, ("hardware", "max_work_group_size")), (1024,), "maximum"),
        ("[[sycl::reqd_work_group_size(2048)]]", 1, (0, ("launch",)), (2048,),
         "reqd_work_group_size"),
    ],
)  # fmt: skip
def test_sizes_follow_the_attributes(attributes, dimensions, largest, size, origin):
    kernel = figures_of(lambda_kernel(attributes, dimensions))
    assert kernel.largest_work_group == largest
    (launch,) = kernel.launches
    assert (launch.local_size, launch.origin) == (size, origin)
    assert (launch.problem is None) == (largest[0] > 0)


def test_bounds_come_in_both_orders_with_their_origins():
    source = lambda_kernel("[[intel::max_work_group_size(2, 4, 8)]]", 3)
    assert figures_of(source, min_work_groups_per_cu=3).bounds == (
        ("max_work_group_size", (2, 4, 8), (8, 4, 2), "source", ".maxntid 8, 4, 2"),
        ("min_work_groups_per_cu", 3, None, "option", ".minnctapersm 3"),
    )
    (inferred,) = figures_of(launched(96), infer_bounds=True).bounds
    assert (inferred.origin, inferred.cuda_order) == ("inferred", (96, 1, 1))


def test_a_bound_that_gives_no_directive_shows_none():
    source = lambda_kernel(properties="syclex::max_work_group_size<512>, "
                           "syclex::max_linear_work_group_size<64>")  # fmt: skip
    assert [bound.directive for bound in figures_of(source).bounds] == [None, ".maxntid 64"]


def test_local_memory_is_what_a_launch_takes_and_limits_occupancy():
    setup = "sycl::local_accessor<char> a(3, h); sycl::local_accessor<double, 2> b({100, 50}, h);"
    body = """auto &c = *sycl::ext::oneapi::group_local_memory_for_overwrite<int[64]>(
                  item.get_group());
              c[*out] = a[*out] + b[*out][1]; item.barrier(); *out = c[1];"""
    kernel = figures_of(launched(64, setup, body))
    assert kernel.local_memory == (256, 16 + 40000, ())
    (launch,) = kernel.launches
    assert launch.origin == "launch"
    assert launch.occupancy == (64, 5, 15.62, ("local_memory",))


def test_local_memory_of_unknown_size_is_named():
    kernel = figures_of(launched(64, "sycl::local_accessor<int> tile(n, h);", "*out = tile[0];"))
    assert kernel.local_memory == (0, 0, ("tile",))


def test_with_too_much_local_memory_nothing_launches():
    kernel = figures_of(launched(64, "sycl::local_accessor<int> t(60000, h);", "*out = t[0];"))
    assert kernel.largest_work_group == (0, ("local_memory",))
    assert "240000 bytes of local memory" in kernel.launches[0].problem


@pytest.mark.parametrize(("size", "complaint"), [(0, "at least 1"), (4096, "at most 1024")])
def test_an_impossible_local_size_is_a_problem_and_no_what_if(size, complaint):
    kernel = figures_of(launched(size), what_if=True)
    assert complaint in kernel.launches[0].problem
    assert [column.work_items for column in kernel.what_if] == [128, 256, 512, 1024]


def test_a_range_kernel_is_judged_at_the_size_that_it_would_get():
    source = (
        HEADER
        + """void fill(sycl::queue &q, int *out, size_t n) {
      q.parallel_for(sycl::range<2>(n, n), [=](sycl::id<2> i) { out[i[0] * n + i[1]] = 1; });
    }"""
    )
    (launch,) = figures_of(source).launches
    kernel = sycl2ptx.compile(source).kernels["fill"]
    assert launch.origin == "default"
    assert launch.local_size == sycl2ptx.check_launch(kernel, (4096, 4096)).local_size


def test_a_launch_beyond_the_bound_has_no_occupancy():
    source = launched(256, attributes="[[intel::max_work_group_size(1, 1, 128)]]")
    (launch,) = figures_of(source).launches
    assert "max_work_group_size" in launch.problem
    assert launch.occupancy == (256, 0, 0, ("launch",))


@pytest.mark.parametrize(
    ("size", "minimum"), [(128, 2), (256, None), (256, 3), (512, 1), (1024, None), (1024, 2)]
)
def test_a_what_if_is_what_writing_the_attributes_gives(size, minimum, tmp_path):
    (column,) = (each for each in heavy_report().kernels[0].what_if if each.work_items == size)
    trial = column.trials[minimum or 0]
    kernel = heavy_kernel()
    bounds = replace(
        kernel.bounds, max_work_group_size=(1, 1, size), min_work_groups_per_cu=minimum
    )
    assert trial.min_work_groups_per_cu == minimum
    assert trial.code == ask_ptxas(kernel.with_bounds(bounds).ptx, tmp_path)
    assert trial.occupancy.work_groups >= (minimum or 1)


def test_spilling_starts_where_the_table_says():
    columns = heavy_report().kernels[0].what_if
    assert [(each.work_items, len(each.trials)) for each in columns] == [
        (128, 17), (256, 9), (512, 5), (1024, 3)
    ]  # fmt: skip
    for column in columns:
        assert [trial.code.spills for trial in column.trials].index(True) == column.spills_from
    assert columns[-1].spills_from == 0


def test_cells_with_the_same_register_budget_share_a_run(monkeypatch):
    runs = []
    assemble = pipeline.assemble
    monkeypatch.setattr(pipeline, "assemble", lambda *a: runs.append(a) or assemble(*a))
    columns = build_report([heavy_kernel()]).kernels[0].what_if
    assert len(runs) < sum(len(column.trials) for column in columns) / 2


def test_a_required_size_is_the_only_what_if_and_the_architecture_limits_the_minimum():
    source = (ROOT / "examples" / "tiled_matmul.cpp").read_text()
    (column,) = figures_of(source, what_if=True, arch="sm_75").what_if
    assert column.work_items == 256
    assert [trial.min_work_groups_per_cu for trial in column.trials] == [None, 1, 2, 3, 4]
