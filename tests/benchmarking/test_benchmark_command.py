"""What the command reports. No test here depends on how long anything takes."""

import os
import subprocess
import sys

import pytest
from support.compiling import HEADER, ROOT

import sycl2ptx
from benchmarks import first_launch, processes
from benchmarks.findings import BenchmarkError, NotMeasuredError, Settings, Target
from benchmarks.printing import verdict_rows
from benchmarks.processes import Cost
from benchmarks.sections import checks, code, cores, cpu, process, programs, scaling, warm
from benchmarks.suite import mean_of


@pytest.fixture
def settings(tmp_path):
    return Settings(["triad"], tmp_path, rounds=1, is_small=True, dpcpp="no-dpcpp")


def run_command(*arguments):
    command = [sys.executable, "-m", "benchmarks", *arguments]
    no_gpu = {**os.environ, "CUDA_VISIBLE_DEVICES": ""}
    return subprocess.run(command, cwd=ROOT, env=no_gpu, capture_output=True, text=True)


def test_what_is_missing_is_named():
    run = run_command("code", "launch", "--nvcc", "no-nvcc", "--markdown")
    assert run.returncode == 0
    lines = run.stdout.partition("### Targets")[2].splitlines()
    assert lines[2] == "| Measure | Result | Target | Verdict |"
    assert "| at most 1.02 | not measured: no-nvcc was not found; " in lines[4]
    assert "| below 1.00 | not measured: no GPU can be used" in lines[8]


def test_an_unknown_kernel_is_refused():
    run = run_command("-k", "triad,trident")
    assert run.returncode == 2
    assert "there is no kernel 'trident'" in run.stderr


@pytest.mark.parametrize(
    ("relation", "verdicts"),
    [("at least", "MISSED met met"), ("at most", "met met MISSED"), ("below", "met MISSED MISSED")],
)
def test_verdicts(relation, verdicts):
    rows = [verdict_rows({Target("t", relation, 2): value})[0] for value in (1, 2, 3)]
    assert [row[-1] for row in rows] == verdicts.split()


def test_saxpy_does_not_count_in_a_mean():
    assert mean_of({"saxpy": 100, "triad": 2, "scan": 8}) == pytest.approx(4)


@pytest.mark.parametrize("module", [warm, code, cpu, checks], ids=lambda module: module.__name__)
def test_a_section_gives_a_figure_for_each_target(module, settings):
    try:
        findings = module.measure(settings)
    except NotMeasuredError as reason:
        pytest.skip(str(reason))
    further = ["triad, general entry", "mean with general entries"] if module is code else []
    assert [row[0] for row in findings.rows] == ["triad", *further]
    assert {len(row) for row in findings.rows} == {len(findings.headings)}
    assert all(findings.results[target] >= 0 for target in module.SECTION.targets)


def test_whole_programs_are_not_measured_without_dpcpp(settings):
    with pytest.raises(NotMeasuredError, match=r"no-dpcpp was not found|need Linux"):
        programs.measure(settings)


def test_local_memory_traffic_is_counted(tmp_path):
    (ptx := tmp_path / "indexed.ptx").write_text("""
        .version 8.0
        .target sm_90
        .address_size 64
        .entry indexed(.param .u64 out, .param .u32 i, .param .u32 j) {
          .local .align 4 .b8 table[4096];
          .reg .b64 %out; .reg .b32 %i, %j, %x;
          ld.param.u64 %out, [out]; ld.param.u32 %i, [i]; ld.param.u32 %j, [j];
          mov.u32 %x, table; add.u32 %i, %i, %x; add.u32 %j, %j, %x;
          st.local.u32 [%i], %j; ld.local.u32 %x, [%j]; st.global.u32 [%out], %x;
          ret;
        }""")
    try:
        cost = code.cost_of(ptx, "indexed")
    except NotMeasuredError as reason:
        pytest.skip(str(reason))
    assert (cost.local_accesses, cost.spilled_bytes) == (2, 0)


def test_whole_process_ratios(settings, monkeypatch):
    def compile_cost(command, settings, SYCL2PTX_CACHE="0"):
        return Cost(6 if "-ptx" in command else 1 if SYCL2PTX_CACHE == "1" else 2, 50)

    monkeypatch.setattr(process, "compile_cost", compile_cost)
    results = process.measure(settings._replace(nvcc=sys.executable)).results
    figures = {target.measure: result for target, result in results.items()}
    assert figures["Whole process on matmul, speed-up over nvcc -ptx"] == 3
    assert figures["Cache hit on saxpy, speed-up over nvcc -ptx"] == 6
    assert "no-dpcpp was not found" in str(figures["Whole process on saxpy, speed-up over DPC++"])


def test_start_up_does_not_hide_a_quadratic(settings, monkeypatch):
    def compile_cost(command, settings, kernels):
        count = int(os.path.basename(command[-1]).partition("_")[0])
        return Cost(100 + (count / 300) ** 2 if "statements" in command[-1] else count, 100 + count)

    monkeypatch.setattr(scaling, "compile_cost", compile_cost)
    monkeypatch.setattr(scaling, "_launch_cost", lambda path: compile_cost([path.name], None, 1))
    results = scaling.measure(settings._replace(is_small=False)).results
    time, net_time, _, net_memory = (results[target] for target in scaling.SECTION.targets)
    assert (time, net_memory) == pytest.approx((10, 10))
    assert net_time == pytest.approx(100, rel=0.01)


def test_noise_makes_growth_unclear_unless_it_is_too_steep_anyway():
    assert scaling._net_growth(0.5, 5, noise=0.05) == ("10.0x", 10)
    assert scaling._net_growth(0.1, 2, noise=0.1) == ("unclear", None)
    assert scaling._net_growth(-0.01, 4, noise=0.1) == ("over 40.0x", 40)


def test_the_file_of_many_kernels_compiles():
    copies = sycl2ptx.compile(cores.source_of(["saxpy", "triad"], 2)).kernels.values()
    assert [each.bounds.max_work_groups_per_mp for each in copies] == [1, 1, 2, 2]


def test_the_scaling_files_compile():
    programs = [sycl2ptx.compile(HEADER + shape.source(5)) for shape in scaling.SHAPES]
    assert [len(each.kernels) for each in programs] == [1, 5, 1, 1, 1, 1, 1, 1, 1]
    for shape in scaling.SHAPES:
        if not shape.emit:
            first_launch.launch(HEADER + shape.source(5))


def test_a_process_is_charged_with_its_own_memory_alone(tmp_path):
    ballast = b"x" * 150_000_000
    script = "import sys; data = b'x' * 50_000_000; print('said'); sys.exit(3)"
    finished = processes.run([sys.executable, "-S", "-c", script], tmp_path, timeout=60)
    assert (finished.status, finished.log) == (3, "said\n")
    assert 50 < finished.megabytes < len(ballast) / 1e6


def test_a_process_is_ended_at_its_timeout(tmp_path):
    assert processes.run(["sleep", "60"], tmp_path, timeout=0.01).status < 0


def test_a_compiler_that_writes_no_kernel_is_not_timed(settings):
    with pytest.raises(BenchmarkError, match="did not compile"):
        processes.compile_cost(["true"], settings)
