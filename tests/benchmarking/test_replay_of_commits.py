"""The script that compares two commits' PTX."""

import shutil
import subprocess

import pytest
from support.compiling import ROOT, SAXPY

from benchmarks.corpus import replay


@pytest.fixture
def repository(tmp_path):
    """One commit of the compiler as it is now."""
    folder = tmp_path / "repository"
    for name in ("sycl2ptx", "core", "frontend", "lowering", "nvptx"):
        shutil.copytree(ROOT / name, folder / name, ignore=shutil.ignore_patterns("__pycache__"))
    identity = ["-c", "user.name=test", "-c", "user.email=test@example.invalid"]
    for command in (["init", "-q"], ["add", "."], [*identity, "commit", "-qm", "All"]):
        subprocess.run(["git", *command], cwd=folder, check=True)
    return folder


@pytest.mark.skipif(not shutil.which("git"), reason="git is not installed")
def test_only_the_programs_that_a_change_touches_differ(repository, tmp_path, capsys):
    programs = tmp_path / "programs"
    for name in ("saxpy", "version"):
        (programs / name).mkdir(parents=True)
    shutil.copy(SAXPY, programs / "saxpy")
    (programs / "version" / "main.cpp").write_text("""#include <sycl/sycl.hpp>
    void f(sycl::queue &q, int *p) { q.single_task([=] { *p = __SYCL2PTX__; }); }""")
    macros = repository / "frontend/library/include/predefined_macros.h"
    macros.write_text(macros.read_text().replace("__SYCL2PTX__ 1", "__SYCL2PTX__ 77"))

    assert replay.main([str(programs), "--repository", str(repository)]) == 1
    first, *changes, last = capsys.readouterr().out.splitlines()
    assert first.startswith("version differs from line")
    assert any(line.strip().startswith("+") and "77" in line for line in changes)
    assert last == "1 of 2 programs give the same PTX and errors"
