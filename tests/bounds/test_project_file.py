"""Version 2 of the bounds file: selectors, tables for other files, and budgets."""

import json
from pathlib import Path

import pytest

import sycl2ptx
from sycl2ptx.bounds.selectors import budget_of
from sycl2ptx.bounds_file import Budget, read_tables
from sycl2ptx.cli.command import run

STEP = """#include <sycl/sycl.hpp>
#include "../fill.hpp"
inline void prepare(int *p) { *p = 1; }
namespace grid { template <int N> void relax(int *p) { *p += N; } }
inline void solve(int *p) { grid::relax<2>(p); }
void step(sycl::queue &q, sycl::nd_range<1> r, int *p) {
#ifdef CLEAR
  q.parallel_for(r, [=](sycl::nd_item<1>) { *p = 0; });
#endif
  q.parallel_for(r, [=](sycl::nd_item<1>) { prepare(p); });
  q.parallel_for(r, [=](sycl::nd_item<1>) { solve(p); grid::relax<3>(p); });
}
"""
FILL = """inline void fill(sycl::queue &q, sycl::nd_range<1> r, int *p) {
  q.parallel_for(r, [=](sycl::nd_item<1>) { *p = 7; });
}
"""


@pytest.fixture(autouse=True)
def project(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for folder in ("a", "b"):
        Path(folder).mkdir()
        Path(folder, "main.cpp").write_text(STEP)
    Path("fill.hpp").write_text(FILL)


def write(*tables):
    Path("b.toml").write_text("version = 2\n" + "".join(f"[[kernels]]\n{t}\n" for t in tables))


def compiled(*tables, source="a/main.cpp", **options):
    write(*tables)
    return sycl2ptx.compile_file(source, bounds_file="b.toml", **options)


def selected(selectors, **options):
    program = compiled(f"{selectors}\nmax-registers = 40", **options)
    return " ".join(name for name, kernel in program.kernels.items() if kernel.bounds)


@pytest.mark.parametrize(
    ("selectors", "names"),
    [
        ("", "fill step step_2"),
        ("name = 'step*'", "step step_2"),
        ("calls = 'prepare'", "step"),
        ("calls = 'relax'", "step_2"),
        ("calls = 'grid::relax<2>'", "step_2"),
        ("calls = ['solve', 'relax<3>']", "step_2"),
        ("calls = ['solve', 'prepare']", ""),
        ("calls = 'relax<4>'", ""),
        ("calls = 'rid::relax'", ""),
        ("file = 'a/main.cpp'\nname = 'step'", "step"),
        ("file = './a/*.cpp'", "fill step step_2"),
        ("file = './main.cpp'", ""),
        ("file = 'ain.cpp'", ""),
        ("file = 'b/main.cpp'", ""),
        ("file = 'fill.hpp'", "fill"),
    ],
)
def test_selectors(selectors, names):
    assert selected(selectors) == names


def test_an_added_launch_moves_no_bound():
    assert selected("calls = 'solve'", defines="CLEAR") == "step_3"


def test_a_path_from_the_bounds_file_holds_in_any_folder(monkeypatch):
    write("file = './a/main.cpp'\nname = 'step'\nmax-registers = 40")
    for folder, expected in (("a", 40), ("../b", None)):
        monkeypatch.chdir(folder)
        program = sycl2ptx.compile_file("main.cpp", bounds_file="../b.toml")
        assert program.kernels["step"].bounds.max_registers == expected


def test_only_a_table_for_this_file_must_match():
    assert not compiled("file = 'b/main.cpp'\nname = 'other'").diagnostics
    assert not compiled("file = '*.cpp'\nname = 'other'").diagnostics
    assert not compiled("file = 'main.cpp'\ncalls = 'solve'", kernels="step").diagnostics
    (warning,) = compiled("calls = 'other'", warnings_are_errors=True).diagnostics
    assert (warning.severity, warning.flag) == ("warning", "unmatched-bounds")
    with pytest.raises(sycl2ptx.CompileError, match="none calls 'slove'; did you mean 'solve'"):
        compiled("file = 'a/main.cpp'\ncalls = 'slove'")


def test_a_whole_build_names_the_tables_for_files_that_it_lacks(capfd):
    write("file = 'b/main.cpp'\ncalls = 'solve'\nmax-registers = 40", "file = 'gone.cpp'")
    commands = [
        {"directory": str(Path(each).resolve()), "file": "main.cpp", "command": "c++ -c main.cpp"}
        for each in "ab"
    ]
    Path("compile_commands.json").write_text(json.dumps(commands))
    assert run("-p compile_commands.json -j1 --bounds-file b.toml --emit json".split()) == 0
    output, errors = capfd.readouterr()
    assert [bool(each["bounds"]) for each in json.loads(output)["kernels"]] == [False] * 5 + [True]
    assert 'warning: table 2 (file = "gone.cpp") matches' in errors and "table 1" not in errors


def test_a_later_budget_wins_key_by_key():
    program = compiled(
        "budget = { registers = 64, spilled-bytes = 8 }",
        "calls = 'solve'\nbudget.spilled_bytes = 0\nbudget.occupancy = 62.5",
    )
    budgets = {name: budget_of(k.identity, k.options) for name, k in program.kernels.items()}
    assert (budgets["step"], budgets["step_2"]) == (Budget(8, 64), Budget(0, 64, 62.5))
    assert not any(each.bounds for each in program.kernels.values())


@pytest.mark.parametrize(
    ("text", "problem"),
    [
        ("2\n[kernels.step]", "starts with [[kernels]]"),
        ("1\n[[kernels]]", "needs 'version = 2'"),
        ("1\n[kernels.step]\ncalls = 'solve'", "needs 'version = 2'"),
        ("2\n[[kernels]]\n[[kernels]]\ncall = 'f'", "in table 2: unknown key 'call'; did you mean"),
        ("2\n[[kernels]]\nfile = ''", "'file' takes a name or a glob"),
        ("2\n[[kernels]]\ncalls = [1]", "'calls' takes a name or a glob"),
        ("2\n[[kernels]]\nbudget = 3", "a budget is written as"),
        ("2\n[[kernels]]\nbudget.register = 3", "did you mean 'registers'"),
        ("2\n[[kernels]]\nbudget.registers = 256", "from 1 to 255"),
        ("2\n[[kernels]]\nbudget.spilled-bytes = true", "takes an integer"),
        ("2\n[[kernels]]\nbudget.occupancy = 0.5", "in percent"),
        ("2\n[[kernels]]\nbudget.occupancy = nan", "takes a percentage"),
    ],
)
def test_faults_of_the_file(text, problem):
    Path("b.toml").write_text(f"version = {text}")
    with pytest.raises(sycl2ptx.CompileError) as caught:
        read_tables("b.toml")
    assert problem in str(caught.value)
