import json

import pytest
from support.compiling import run_command
from support.reports import HEAVY, heavy_report, hungry_kernel, report_of

from sycl2ptx import OptionError
from sycl2ptx.report import failures, parse_conditions


def failed(report, *words):
    return [each.message for each in failures(report, parse_conditions(words))]


def test_a_limit_itself_passes_and_one_step_beyond_fails():
    (kernel,) = heavy_report().kernels
    for name, figure, step in (
        ("registers-over", kernel.code.registers, -1),
        ("work-group-under", kernel.largest_work_group.work_items, 1),
        ("occupancy-under", kernel.launches[0].occupancy.percent, 0.5),
    ):
        assert failed(heavy_report(), f"{name}={figure}") == []
        (message,) = failed(heavy_report(), f"{name}={figure + step}")
        assert f" {figure:g}" in message
        assert message.endswith(f"[--fail-on {name}={figure + step:g}]")


def test_spills_count_only_as_compiled():
    assert failed(heavy_report(), "spill,stack,launch") == []
    bounded = report_of(hungry_kernel("[[intel::max_work_group_size(1, 1, 1024)]]"))
    spill, stack = failed(bounded, "spill, launch", "stack", "spill")
    assert "kernel 'K' spills at 64 registers" in spill
    assert "bytes of stack" in stack


def test_a_launch_that_needs_too_many_registers_fails():
    source = HEAVY.read_text().replace("(models, group_size)", "(models, 1024)")
    (message,) = failed(report_of(source), "launch")
    assert "cannot launch: 1024 work-items with" in message


@pytest.mark.parametrize(
    ("word", "complaint"),
    [
        ("spills", "did you mean 'spill'"),
        ("", "choose from spill"),
        ("spill=4", "takes no limit"),
        ("registers-over", "from 1 to 255"),
        ("registers-over=6.5", "from 1 to 255"),
        ("occupancy-under=0.5", "from 1 to 100"),
        ("occupancy-under=nan", "from 1 to 100"),
        ("work-group-under=2048", "from 1 to 1024"),
    ],
)
def test_a_wrong_condition_is_refused(word, complaint):
    with pytest.raises(OptionError, match=complaint):
        parse_conditions([word])


def test_the_command_fails_and_still_writes_the_report(tmp_path):
    output = tmp_path / "report.json"
    gate = [HEAVY, "--emit=report", "--no-what-if", "--fail-on=spill", "-o", output]
    assert run_command(*gate).returncode == 0
    run = run_command(*gate, "--max-linear-work-group-size=1024")
    assert run.returncode == 1
    assert "error: kernel 'lorenz96' spills" in run.stderr
    assert json.loads(output.read_text())["kernels"][0]["code"]["spill_store_bytes"] > 0
