"""The hand-written cases in cases/: each file is one kernel, and g++ is its oracle."""

from functools import cache

import numpy as np
import pytest
from support.language import (
    CASE_FILES,
    CASES,
    compile_entry,
    failed_checks,
    needs_gxx,
    run_on_queue,
    run_with_gxx,
    with_entry,
)

pytestmark = pytest.mark.parametrize("path", CASE_FILES, ids=lambda path: path.stem)


@cache
def compiled(path, optimization):
    return compile_entry(with_entry(path.read_text()), optimization, include_dirs=[CASES])


def no_outcomes(text):
    assert "CHECK(" in text
    return np.zeros(text.count("\n") + 1, np.uint64)


@needs_gxx
def test_gxx_passes_every_check(path, tmp_path):
    text = path.read_text()
    outcomes = run_with_gxx(with_entry(text), no_outcomes(text), tmp_path, f"-I{CASES}")
    assert failed_checks(text, outcomes) == []


@pytest.mark.parametrize("optimization", [0, 3], ids=["O0", "O3"])
def test_the_kernel_passes_every_check(path, optimization, queue):
    text = path.read_text()
    outcomes = run_on_queue(queue, compiled(path, optimization), no_outcomes(text))
    assert failed_checks(text, outcomes) == []


def test_ptxas_assembles_the_kernel(path):
    # Optimised, nearly every check would be folded away before ptxas saw it.
    assert compiled(path, 0).cubin.startswith(b"\x7fELF")
