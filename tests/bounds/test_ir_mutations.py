"""Damaged IR is refused or bounded, and what LLVM takes before the pass it takes after it."""

import re

import llvmlite.binding as llvm
from hypothesis import note
from support.compiling import ROOT
from support.language import share_accepted

import sycl2ptx

PATHS = [*sorted((ROOT / "tests/data/ir").glob("*.ll")), ROOT / "lit/llvm-ir/mixed_forms.ll"]
MODULES = [path.read_text() for path in PATHS]
TOKEN = re.compile(r'"[^"\n]*"|[@%!#]?[\w.]+|\S')
LINE = re.compile(r"^(define|attributes|!).*\n", re.MULTILINE)
WORDS = ["", "0", "-1", "9" * 5000, "null", "!{}", '""', '"', ";", "#99", "distinct", "i64", "²"]
BOUNDS = {"max_work_group_size": (1, 2, 16), "max_registers": 40, "policy": "override"}


def mutated(text, random):
    """Changes a line that can hold a bound, or a token of one."""
    for _ in range(random.randint(1, 2)):
        lines = list(LINE.finditer(text))
        line = random.choice(lines)
        tokens = list(TOKEN.finditer(text, *line.span()))
        old, new = random.choice([
            (line, ""),
            (line, line[0] + random.choice(lines)[0]),
            (random.choice(tokens), random.choice(WORDS)),
            (random.choice(tokens), random.choice(tokens)[0]),
            (random.choice(tokens), random.choice(TOKEN.findall(random.choice(lines)[0]))),
        ])  # fmt: skip
        text = text[: old.start()] + new + text[old.end() :]
    return text


def is_bounded(random):
    """Whether LLVM takes a new mutant, and the pass bounds a kernel of it."""
    note(text := mutated(random.choice(MODULES), random))
    try:
        bounded = sycl2ptx.apply_bounds(text, **BOUNDS)
    except sycl2ptx.CompileError as refusal:
        assert refusal.diagnostics[-1].severity == "error"
        return False
    try:
        llvm.parse_assembly(text, llvm.create_context())
    except RuntimeError:
        return False
    module = llvm.parse_assembly(bounded.llvm_ir, llvm.create_context())
    for name in bounded.kernels:
        assert b'"nvvm.maxnreg"="40"' in b" ".join(module.get_function(name).attributes)
    return bool(bounded.kernels)


def test_mutants_are_bounded_or_refused():
    assert share_accepted(is_bounded, examples=400) > 0.05
