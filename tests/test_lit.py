"""Runs the lit suite, and shows that its checker can fail."""

import re
import subprocess
import sys

import pytest
from support.compiling import ROOT

SUITE = ROOT / "lit"
FILES = [*SUITE.rglob("*.cpp"), *SUITE.rglob("*.ll")]
CASES = [path.relative_to(SUITE) for path in FILES if path.parent.name != "Inputs"]


@pytest.mark.parametrize("folder", sorted({case.parts[0] for case in CASES}))
def test_lit(folder, tmp_path):
    lit = [sys.executable, "-c", "from lit.main import main; main()"]
    command = [*lit, "--verbose", "-j1", f"--param=scratch={tmp_path}", SUITE / folder]
    result = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, timeout=300)
    assert result.returncode == 0, result.stdout + result.stderr
    passed = re.findall(r"^PASS: sycl2ptx :: (\S+)", result.stdout, re.MULTILINE)
    assert sorted(passed) == sorted(str(case) for case in CASES if case.parts[0] == folder)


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
        ("// CHECK: one", ["--implicit-check-not={{zero|l.ne}}"], False),
        ("// CHECK-LABEL: one\n// CHECK: line", ["--implicit-check-not={{one|line}}"], True),
        ("// CHECK: one", ["--match-full-lines"], False),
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
