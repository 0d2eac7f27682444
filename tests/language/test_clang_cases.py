"""The cases in clang_cases.cpp, whose oracle is clang++."""

import shutil
from pathlib import Path

import numpy as np
import pytest
from support.language import (
    CASES,
    compile_entry,
    failed_checks,
    run_on_queue,
    run_with_gxx,
    with_entry,
)

TEXT = Path(__file__).with_name("clang_cases.cpp").read_text()
NO_OUTCOMES = np.zeros(TEXT.count("\n") + 1, np.uint64)


@pytest.mark.skipif(not shutil.which("clang++"), reason="clang++ is not installed")
def test_clang_passes_every_check(tmp_path):
    outcomes = run_with_gxx(
        with_entry(TEXT), NO_OUTCOMES, tmp_path, f"-I{CASES}", compiler="clang++"
    )
    assert failed_checks(TEXT, outcomes) == []


def test_the_kernel_passes_every_check(queue):
    program = compile_entry(with_entry(TEXT), 3, include_dirs=[CASES])
    assert failed_checks(TEXT, run_on_queue(queue, program, NO_OUTCOMES)) == []
