"""Runs the lit suite, and shows that its checker can fail."""

import subprocess
import sys

import pytest
from support.compiling import ROOT

SUITE = ROOT / "lit"
CASES = [*SUITE.rglob("*.cpp"), *SUITE.rglob("*.ll")]


@pytest.mark.parametrize("name", sorted(str(path.relative_to(SUITE)) for path in CASES))
def test_lit(name, tmp_path):
    lit = [sys.executable, "-c", "from lit.main import main; main()"]
    command = [*lit, "--verbose", "-j1", f"--param=scratch={tmp_path}", SUITE / name]
    result = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, timeout=300)
    assert result.returncode == 0, result.stdout + result.stderr
    assert f"PASS: sycl2ptx :: {name}" in result.stdout


@pytest.mark.parametrize(
    ("checks", "flags", "passes"),
    [
        ("// CHECK: one\n// CHECK-NEXT: line [[# @LINE - 1]]", [], True),
        ("// CHECK: three", [], False),
        ("// CHECK: one\n// CHECK-NOT: line", [], False),
        ("// CHECK-NOT: one\n// CHECK: line", [], False),
        ("// CHECK: line [[# @LINE + 1]]", [], False),
        ("// CHECK: line [[@LINE]]", [], False),
        ("// CHECK: one", ["--implicit-check-not=line"], False),
        ("// CHECK: one", ["--check-prefixes=CHECK,UNWRITTEN"], False),
        ("// CHECK: one\n// UNUSED: three", [], False),
        ("// CHECK: one\n// CHECK-NXT: three", [], False),
        ("// CHECK: one\n// CHECK : three", [], False),
    ],
)
def test_no_check_is_skipped_silently(tmp_path, checks, flags, passes):
    (tmp_path / "test.cpp").write_text(f"// RUN: FileCheck %s\n{checks}\n")
    command = [sys.executable, SUITE / "strict_filecheck.py", tmp_path / "test.cpp", *flags]
    result = subprocess.run(command, input="one\nline 2\n", capture_output=True, text=True)
    assert (result.returncode == 0) == passes, result.stderr
