"""What SYCL2PTX_RECORD writes, and that both commands then take it for each source."""

import json
import subprocess
import tomllib
from pathlib import Path

import pytest
from support.building import CXX, Builder
from support.hungry_kernels import HungryKernels

import sycl2ptx

SHARED = """#include <sycl/sycl.hpp>
inline void shared(sycl::queue &q, size_t n) {
  q.parallel_for(sycl::nd_range<1>(n, n), [](sycl::nd_item<1>) {});
}
void other(sycl::queue &q, size_t n);
"""
MAIN = """#include "shared.hpp"
#include <unistd.h>
namespace solver { template <int N> void relax() {} }
static void step(sycl::queue &q, sycl::range<2> n) {
  q.parallel_for(sycl::nd_range<2>(n, n), [](sycl::nd_item<2>) { solver::relax<4>(); });
}
template <class T, char C> void typed(sycl::queue &q, size_t n) {
  q.parallel_for(sycl::nd_range<1>(n, n), [](sycl::nd_item<1>) {});
}
int main(int count, char **words) {
  sycl::queue q;
  if (chdir("/"))
    return 1;
  for (int i = 1; i < count; ++i) {
    size_t a = 0, b = 0;
    if (sscanf(words[i], "%zu,%zu", &a, &b) == 2)
      try { step(q, {a, b}); } catch (const sycl::exception &) { puts("refused"); }
    else if (words[i][0] == 'a') {
      other(q, 16), shared(q, 48), typed<int *, '"'>(q, 8), typed<int **, '"'>(q, 4);
      q.parallel_for<class Elements>(100, [](sycl::id<1>) {}).wait();
      fflush(stdout);
      _exit(0);
    }
  }
  q.wait();
}
"""
OTHER = """#include "../shared.hpp"
static void step(sycl::queue &q, size_t n) {
  q.parallel_for(sycl::nd_range<1>(n, n), [](sycl::nd_item<1>) {});
}
void other(sycl::queue &q, size_t n) { step(q, n), shared(q, n); }
"""
SUBFOLDER = 'a "[b]" é'
SOURCES = ["main.cpp", f"{SUBFOLDER}/main.cpp"]
OWN_TABLE = '\n[[kernels]]\nfile = "./main.cpp"\nname = "step"\n{}\n'
SIDES, LINEAR = "max-work-group-size = [1, {}, {}]", "max-linear-work-group-size = {}"


@pytest.fixture(scope="module")
def project(tmp_path_factory, shared_cache):
    builder = Builder(tmp_path_factory.mktemp("recording"), shared_cache)
    builder.write(main_cpp=MAIN, shared_hpp=SHARED)
    (builder.folder / SUBFOLDER).mkdir()
    (builder.folder / SOURCES[1]).write_text(OTHER)
    builder.cxx(*SOURCES, "-o", "app")
    return builder


@pytest.fixture
def file(project):
    (path := project.folder / "bounds.toml").unlink(missing_ok=True)
    return path


@pytest.fixture
def recorded(project, file):
    def recorded(launches, before=None, **variables):
        if before is not None:
            file.write_bytes(before.encode())
        project.run("./app", *launches.split(), SYCL2PTX_RECORD=file.name, **variables)
        return file.read_bytes().decode()

    return recorded


def maximum_of_step(file):
    program = sycl2ptx.compile_file(file.with_name("main.cpp"), bounds_file=file, kernels="step")
    bounds = program.kernels["step"].bounds
    return bounds.max_linear_work_group_size or bounds.max_work_group_size


@pytest.mark.parametrize("place", ["bounds.toml", "build/bounds.toml"])
def test_each_source_gets_its_own_bounds(project, file, place):
    (project.folder / place).parent.mkdir(exist_ok=True)
    project.run("./app", "2,32", "all", SYCL2PTX_RECORD=place)
    command = Path(CXX).with_name("sycl2ptx"), "--emit=json", "--bounds-file", place
    main, other = (
        {
            each["name"].partition(",")[0]: each["bounds"].get("max_work_group_size")
            for each in json.loads(project.run(*command, source))["kernels"]
        }
        for source in SOURCES
    )
    assert main == {
        "step": [1, 2, 32],
        "shared": [1, 1, 48],
        "typed<int *": [1, 1, 8],
        "typed<int **": [1, 1, 4],
        "Elements": None,
    }
    assert other == {"step": [1, 1, 16], "shared": [1, 1, 48]}


def test_a_launch_that_lacks_registers_is_recorded_and_then_runs(project, file):
    launches = "1,512", "1,2048", "all"
    refusals = project.run("./app", *launches, gpu=HungryKernels(), SYCL2PTX_RECORD=file.name)
    assert refusals.split() == ["refused"] * 2
    project.cxx(*SOURCES, "--bounds-file", file.name, "-o", "bounded")
    assert project.run("./bounded", *launches, gpu=(gpu := HungryKernels())) == "refused\n"
    assert ".maxntid 512, 1, 1" in gpu.launches[0].ptx


def test_runs_only_widen_the_bound(recorded):
    assert recorded("") == "version = 2\n"
    for launches, entry in [
        ("2,8 4,8", SIDES.format(4, 8)),
        ("1,1 1,2048", SIDES.format(4, 8)),
        ("4,16", SIDES.format(4, 16)),
        ("16,2", LINEAR.format(64)),
        ("1,100 2,2", LINEAR.format(100)),
    ]:
        assert recorded(launches) == "version = 2\n" + OWN_TABLE.format(entry)


@pytest.mark.parametrize(
    ("table", "maximum"),
    [
        ("max_work_group_size = '4,64'", None),
        ('name = "st\\u0065p"\nmax-linear-work-group-size = 1_024', None),
        ("calls = ['relax<4>', 'solver::*']\nmax-work-group-size = [\n 2, # rows\n 32,\n]", None),
        ('file = "ma?n.cpp"\nmax-work-group-size = [8, 8]\nbudget = { registers = 64 }', 64),
        (
            'file = "./x/../main.cpp"\nmax-work-group-size = 128\n[kernels.budget]\noccupancy=1.5',
            128,
        ),
        ("max-work-group-size = [2, 32]\nmax-linear-work-group-size = 32", (1, 2, 32)),
        ('calls = "elsewhere"\nmax-work-group-size = 512', (1, 2, 32)),
        ('file = "ain.cpp"\nmax-work-group-size = 512', (1, 2, 32)),
        ('name = "step"\nmax-registers = 40 # and no end of line', (1, 2, 32)),
    ],
)
def test_the_users_tables_stay_and_count(recorded, file, table, maximum):
    before = f"\ufeff# mine\r\nversion = 2\r\n[[ kernels ]]\n{table}"
    after = recorded("2,32", before)
    assert after.startswith(before) and (after == before) == (maximum is None)
    assert maximum is None or maximum_of_step(file) == maximum


def test_a_recorded_table_is_edited_in_place(recorded, file):
    text = "version = 2\n" + OWN_TABLE.format("{} # measured\nmin-work-groups-per-cu = 2")
    file.with_name("target").write_text(text.format(SIDES.format(1, 8)))
    file.with_name("target").chmod(0o640)
    file.symlink_to("target")
    assert recorded("2,32") == text.format(SIDES.format(2, 32))
    assert file.is_symlink() and file.stat().st_mode & 0o777 == 0o640


def test_version_1_becomes_version_2_only_when_it_must_change(recorded):
    before = "version = 1 # old\n[kernels.'a\\b']\n[kernels.step] # hot\nmax-work-group-size = 64\n"
    assert recorded("1,64", before) == before
    after = recorded("1,128")
    assert "# old" in after and "# hot" in after
    assert tomllib.loads(after) == {
        "version": 2,
        "kernels": [
            {"name": "a\\b"},
            {"name": "step", "max-work-group-size": 64},
            {"file": "./main.cpp", "name": "step", "max-work-group-size": [1, 1, 128]},
        ],
    }


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("int main() {}\n", "line 1: '=' should follow the key"),
        ("[project]\nname = 'x'\n", "a bounds file starts with 'version = 2'"),
        ("version = 3\n", "line 1: this program reads versions 1 and 2"),
        ("version = 2\nkernels = [{ name = 'x' }]", "line 2: a program reads only tables that"),
        ("version = 2\n[kernels.x]\n", "line 2: in version 2 each table starts with [[kernels]]"),
        ("version = 1\n[[kernels]]\n", "line 2: a program reads only [kernels."),
        ("version = 2\n[[kernels]]\nname = 'x", "line 3: the string is not closed"),
        ('version = 2\n[[kernels]]\nname = "\\', "line 3: the string has an unknown escape"),
        ("version = 2\n[[kernels]]\nname = 'x'\nname = 'y'", "line 4: this key is given twice"),
        ("version = 2\n[[kernels]]\nmax-work-group-size = [1, -2]", "line 3: this is not a work-"),
        ("version = 2\n[[kernels]]\ncalls = " + "[" * 9999, "line 3: the value is nested too"),
        ("version = 2\n[[kernels]]\ncalls = ['a'", "line 3: the list is not closed"),
    ],
    ids=range(12),
)
def test_a_file_that_it_cannot_read_is_left_alone(project, file, text, reason):
    file.write_text(text)
    done = project.attempt("./app", "2,2", "4,4", SYCL2PTX_RECORD=file.name)
    (line,) = done.stderr.splitlines()
    assert line.startswith("bounds.toml: warning: SYCL2PTX_RECORD leaves") and reason in line
    assert (done.returncode, file.read_text()) == (0, text)


@pytest.mark.parametrize("path", ["missing/bounds.toml", SUBFOLDER])
def test_a_path_that_it_cannot_write(project, path):
    done = project.attempt("./app", "2,2", SYCL2PTX_RECORD=path)
    assert done.returncode == 0 and done.stderr.startswith(f"{path}: warning: ")


def test_processes_share_a_file(project, file):
    environment = project.environment | {"SYCL2PTX_RECORD": file.name}
    runs = [[f"1,{size}" for size in range(first, 200, 8)] for first in range(1, 9)]
    processes = [
        subprocess.Popen(["./app", *each, "all"], cwd=project.folder, env=environment)
        for each in runs
    ]
    assert [each.wait() for each in processes] == [0] * len(runs)
    tables = tomllib.loads(file.read_text())["kernels"]
    assert sorted(each["max-work-group-size"][2] for each in tables) == [4, 8, 16, 48, 48, 199]
    assert [*project.folder.glob("bounds.toml.*")] == []
