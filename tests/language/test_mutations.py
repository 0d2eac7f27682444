"""Damaged or senseless source compiles or gets an error, never a crash. Some must compile."""

import pytest
from generators.mixtures import mixture
from generators.mutations import mutated, single_cases
from hypothesis import note
from support.compiling import ROOT
from support.language import CASES, as_kernel, share_accepted, with_entry

import sycl2ptx
from sycl2ptx.frontend import limits

EXAMPLES = [path.read_text() for path in sorted(ROOT.glob("examples/*.cpp"))]


@pytest.fixture(autouse=True)
def low_limits(monkeypatch):
    """Damage often makes a loop or a recursion endless."""
    monkeypatch.setattr(limits, "CONSTANT_STEPS", 100_000)
    monkeypatch.setattr(limits, "INSTANTIATION_DEPTH", 100)


def compiles(source, **options):
    """Fails unless the source gives a whole program or errors with a place."""
    note(source)
    try:
        program = sycl2ptx.compile(source, cache=False, **options)
    except sycl2ptx.CompileError as refusal:
        errors = [each for each in refusal.diagnostics if each.severity == "error"]
        assert errors
        assert all(each.line or "no kernel" in each.message for each in errors)
        return False
    assert program.ptx.count(".entry") == len(program.kernels)
    return True


def test_damaged_cases():
    def attempt(random):
        source = as_kernel(with_entry(mutated(*random.choice(single_cases()), random)))
        return compiles(source, optimization=0, include_dirs=[CASES])

    assert share_accepted(attempt, examples=200) > 0.02


def test_damaged_examples():
    def attempt(random):
        text = random.choice(EXAMPLES)
        return compiles(mutated(text, text.index("#include"), random), infer_bounds=True)

    assert share_accepted(attempt, examples=40) > 0


def test_any_type_in_any_construct():
    def attempt(random):
        options = {"optimization": random.choice([0, 3]), "line_info": random.random() < 0.2}
        return compiles(mixture(random), **options)

    assert share_accepted(attempt, examples=80) > 0.1
