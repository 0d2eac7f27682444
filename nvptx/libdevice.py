"""Cuts the functions that a module calls out of NVIDIA's math library.

Reading and linking all of libdevice costs more than the rest of a compile. So it is turned into
text once and indexed by name, and each compile parses only what it reaches.
"""

from __future__ import annotations

import re
from collections.abc import Iterable
from functools import cache
from typing import TypedDict

import llvmlite.binding as llvm

from ..core import stamps
from ..core.derived_cache import cached
from .toolkit import ToolkitError, libdevice_path


class Index(TypedDict):
    preamble: str  # types, attribute groups and loop metadata
    definitions: dict[str, str]  # functions, declarations and tables


_NAME = re.compile(r"@([\w.$]+)")
_QUESTION = re.compile(r"call i32 @__nvvm_reflect\(ptr @([\w.]+)\).*")
# Those that nvcc's --use_fast_math replaces, less powf: its fast form is NaN for a negative base.
_HAS_FAST_FORM = re.compile(r"@__nv_(sin|cos|sincos|tan|exp|exp10|log|log2|log10)f\(")
_ON_VALUES_ONLY = re.compile(r"(?m)^declare \w+ @__nv_\w+\((?:(?:float|double|i\d+)(?:, )?)*\)$")


def with_fast_forms(ir: str) -> str:
    """`ir`, calling the approximate single-precision functions."""
    return _HAS_FAST_FORM.sub(r"@__nv_fast_\1f(", ir)


def declared_pure(ir: str) -> str:
    """The optimiser sees only the declarations, and may move or merge these calls."""
    return _ON_VALUES_ONLY.sub(r"\g<0> nounwind willreturn memory(none)", ir)


def slice_for(names: Iterable[str], arch_number: int, fast_math: bool) -> str:
    """A module that defines `names`."""
    index = _load_index()
    definitions = index["definitions"]
    answers = {
        "__CUDA_ARCH": arch_number * 10,
        "__CUDA_FTZ": int(fast_math),
        "__CUDA_PREC_SQRT": int(not fast_math),
        "__CUDA_PREC_DIV": int(not fast_math),
    }

    def answer(question: re.Match[str]) -> str:
        asked = definitions[question[1]].split('"')[1].removesuffix("\\00")
        return f"add i32 0, {answers.get(asked, 0)}"

    reached: dict[str, str] = {}
    pending = sorted(names)
    while pending:
        name = pending.pop()
        if name not in reached:
            if name not in definitions:
                raise ToolkitError(f"{libdevice_path()} has no function '{name}'")
            reached[name] = _QUESTION.sub(answer, definitions[name])
            pending += _NAME.findall(reached[name])
    return "\n".join([index["preamble"], *reached.values()])


@cache
def _load_index() -> Index:
    return cached("libdevice", _build_index, stamps.of_file(libdevice_path()), stamps.of_llvmlite())


def _build_index() -> Index:
    try:
        bitcode = libdevice_path().read_bytes()
        with llvm.create_context() as context, llvm.parse_bitcode(bitcode, context) as module:
            text = str(module)
    except (OSError, RuntimeError) as error:
        raise ToolkitError(f"cannot read {libdevice_path()}: {error}") from None
    text = re.sub(r" +; preds = .*|, !srcloc !\d+", "", text)
    # The linker then drops a function once it has been inlined everywhere.
    text = re.sub(r"(?m)^define (?!internal )", "define linkonce_odr ", text)
    # Its tables are never written, and loads from them can then be folded.
    text = re.sub(r"(?m)^(@\S+ = internal addrspace\(1\)) global ", r"\1 constant ", text)
    definitions = re.findall(r"(?m)^(?:define .*\n(?:[^}\n].*\n|\n)*\}|declare .*|@.*)", text)
    return {
        "preamble": "\n".join(re.findall(r"(?m)^(?:%|attributes |!\d).*", text)),
        "definitions": {_NAME.findall(each.partition("\n")[0])[0]: each for each in definitions},
    }
