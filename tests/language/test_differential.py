"""Generated programs, on which g++ and our kernels must agree. agreement.py makes long runs."""

import secrets

import numpy as np
import pytest
from agreement import PROGRAMS_IN_A_FILE, verdicts
from generators.families import FAMILIES
from generators.sample import Sample
from support.language import FUZZ_FACTOR, needs_gxx

import sycl2ptx

pytestmark = needs_gxx


@pytest.mark.parametrize("turn", range(FUZZ_FACTOR))
@pytest.mark.parametrize("family", FAMILIES)
def test_programs_compute_what_gxx_computes(family, turn, queue):
    first = secrets.randbits(32) if turn else 0
    found = verdicts(family, range(first, first + PROGRAMS_IN_A_FILE), {"the queue": queue})
    assert "\n".join(str(each) for each in found if each.disagreement) == ""


def test_a_wrong_and_a_refused_program_are_told_from_their_neighbours(monkeypatch):
    bodies = iter([
        "*data = 1;",
        "\n#ifdef __SYCL_DEVICE_ONLY__\n*data = 2;\n#endif\n",
        "*data = 3; delete new int;",
        "*data = 4;\n*data = undeclared;\n",
    ])  # fmt: skip

    def family(random):
        source = f"void entry(unsigned long *data) {{ {next(bodies)} }}"
        return Sample(source, np.zeros(1, np.uint64), is_pruned=True)

    monkeypatch.setitem(FAMILIES, "planted", family)
    found = verdicts("planted", range(4), {"cpu": sycl2ptx.Queue("cpu")})
    kinds = [each.disagreement and each.disagreement.kind for each in found]
    assert kinds == [None, "wrong", "refused", None]


def test_a_program_is_disputed_only_if_the_arbiter_differs_from_gxx(monkeypatch, tmp_path):
    source = """void entry(unsigned long *data) {
        #if defined(__SYCL_DEVICE_ONLY__) || defined(OTHER)
        ++*data;
        #endif
        ++*data;
    }"""
    monkeypatch.setitem(FAMILIES, "planted", lambda _: Sample(source, np.zeros(1, np.uint64)))
    other = tmp_path / "other"
    other.write_text('#!/bin/sh\nexec g++ -DOTHER "$@"\n')
    other.chmod(0o755)
    for arbiter, kind in (("g++", "wrong"), (str(other), "disputed")):
        (verdict,) = verdicts("planted", [0], {"cpu": sycl2ptx.Queue("cpu")}, arbiter)
        assert verdict.disagreement.kind == kind
