"""Cuts the functions that a module calls out of NVIDIA's math library.

Reading and linking all of libdevice costs more than the rest of a compile. So it is turned into
text once and indexed by name, and each compile parses only what it reaches.
"""

from __future__ import annotations

from collections.abc import Collection, Iterable
from functools import cache
from typing import TypedDict

import llvmlite.binding as llvm

from ..core import ir, stamps
from ..core.derived_cache import cached
from .passes import alignment
from .toolkit import ToolkitError, libdevice_path


class Index(TypedDict):
    preamble: str  # types, attribute groups and loop metadata
    definitions: dict[str, str]  # functions, declarations and tables


_REFLECT = "__nvvm_reflect"  # through which libdevice asks how it is being compiled
# libdevice's fast power is NaN for a negative base and for 0 to the 0, which no flag allows.
_SIGNED_POWER = "__nv_fast_signed_powf"
_OUR_DEFINITIONS = {
    _SIGNED_POWER: f"""
define linkonce_odr float @{_SIGNED_POWER}(float %x, float %y) alwaysinline {{
  %base = call float @llvm.fabs.f32(float %x)
  %power = call float @__nv_fast_powf(float %base, float %y)
  %base_is_one = fcmp oeq float %base, 1.0
  %exponent_is_zero = fcmp oeq float %y, 0.0
  %is_one = or i1 %base_is_one, %exponent_is_zero
  %size = select i1 %is_one, float 1.0, float %power
  %half = fmul float %y, 0.5
  %whole_half = call float @llvm.trunc.f32(float %half)
  %is_even = fcmp oeq float %half, %whole_half
  %signed = call float @llvm.copysign.f32(float %size, float %x)
  %of_whole = select i1 %is_even, float %size, float %signed
  %whole = call float @llvm.trunc.f32(float %y)
  %is_whole = fcmp oeq float %y, %whole
  %bits = bitcast float %x to i32
  %past_minus_zero = sub i32 %bits, u0x80000001
  %is_negative_and_finite = icmp ult i32 %past_minus_zero, u0x7F7FFFFF
  %of_fraction = select i1 %is_negative_and_finite, float 0x7FF8000000000000, float %size
  %result = select i1 %is_whole, float %of_whole, float %of_fraction
  ret float %result
}}""",
    "llvm.fabs.f32": "declare float @llvm.fabs.f32(float)",
    "llvm.trunc.f32": "declare float @llvm.trunc.f32(float)",
    "llvm.copysign.f32": "declare float @llvm.copysign.f32(float, float)",
}
# Those that nvcc's --use_fast_math replaces.
_FAST_FORMS = {
    f"__nv_{name}f": f"__nv_fast_{name}f"
    for name in ("sin", "cos", "sincos", "tan", "exp", "exp10", "log", "log2", "log10")
} | {"__nv_powf": _SIGNED_POWER}


def use_fast_forms(module: ir.Module) -> None:
    """Has it call the approximate single-precision functions."""
    declared = {each.name for each in module.declarations}
    renamed = {slow: fast for slow, fast in _FAST_FORMS.items() if slow in declared}
    present = {each.name for each in module.functions}
    module.functions = [
        ir.read_renamed(ir.print_function(each), renamed) if _names_any(each, renamed) else each
        for each in module.functions
        if renamed.get(each.name) not in present
    ]


def _names_any(function: ir.Function, names: Collection[str]) -> bool:
    return function.name in names or any(map(function.may_mention, names))


def declare_pure(declaration: ir.Function) -> None:
    """The optimiser sees only the declaration, and may then move or merge the calls."""
    heading = declaration.heading
    is_bare = not (heading.flags or heading.attributes)
    if is_bare and not any(each.is_pointer or each.attributes for each in heading.parameters):
        declaration.heading = heading.changed(attributes=("nounwind", "willreturn", "memory(none)"))


def slice_for(names: Iterable[str], arch_number: int, fast_math: bool) -> str:
    """A module that defines `names`."""
    index = _load_index()
    definitions = _OUR_DEFINITIONS | index["definitions"]
    answers = {
        "__CUDA_ARCH": arch_number * 10,
        "__CUDA_FTZ": int(fast_math),
        "__CUDA_PREC_SQRT": int(not fast_math),
        "__CUDA_PREC_DIV": int(not fast_math),
    }

    def answered(instruction: ir.Instruction) -> list[ir.Instruction]:
        if instruction.callee_name != _REFLECT:
            return [instruction]
        (text,) = instruction.uses()
        question = definitions[text[1:]].split('"')[1].removesuffix("\\00")
        assert instruction.result
        return [ir.binary(instruction.result, "add", "i32", "0", str(answers.get(question, 0)))]

    def with_answers(text: str) -> str:
        if not text.startswith("define ") or _REFLECT not in text:
            return text
        function = ir.read_function(text)
        function.rewrite(answered)
        return ir.print_function(function)

    reached: dict[str, str] = {}
    pending = sorted(names)
    while pending:
        name = pending.pop()
        if name not in reached:
            if name not in definitions:
                raise ToolkitError(f"{libdevice_path()} has no function '{name}'")
            reached[name] = with_answers(definitions[name])
            pending += ir.globals_in(reached[name])
    return "\n".join([index["preamble"], *reached.values()])


@cache
def _load_index() -> Index:
    return cached("libdevice", _build_index, stamps.of_file(libdevice_path()), stamps.of_llvmlite())


def _build_index() -> Index:
    try:
        bitcode = libdevice_path().read_bytes()
        with llvm.create_context() as context, llvm.parse_bitcode(bitcode, context) as module:
            library = ir.read_module(str(module))
    except (OSError, RuntimeError) as error:
        raise ToolkitError(f"cannot read {libdevice_path()}: {error}") from None
    definitions = {each.name: ir.print_global(_as_table(each)) for each in library.globals}
    tables = {
        f"@{each.name}": int(number)
        for each in library.globals
        if (number := each.contents.rpartition(", align ")[2]).isdigit() and number != "1"
    }
    for function in library.definitions:
        alignment.of_tables(function, tables)  # first, since it skips a body only while unread
        _prepare(function)
    definitions |= {each.name: ir.print_function(each) for each in library.functions}
    rest = ir.Module()
    rest.preamble = [line for line in library.preamble if line.startswith("%")]
    rest.attribute_groups = library.attribute_groups
    rest.metadata = {name: node for name, node in library.metadata.items() if name[1].isdigit()}
    return {"preamble": ir.print_module(rest), "definitions": definitions}


def _as_table(variable: ir.Global) -> ir.Global:
    """Its tables are never written, and loads from them can then be folded."""
    is_table = variable.flags == ("internal", "addrspace(1)")
    return variable._replace(kind="constant") if is_table else variable


def _prepare(function: ir.Function) -> None:
    def without_source_line(instruction: ir.Instruction) -> list[ir.Instruction]:
        if not instruction.may_mention("!srcloc"):
            return [instruction]
        metadata = tuple(each for each in instruction.metadata if each[0] != "!srcloc")
        return [instruction.changed(metadata=metadata)]

    if function.may_mention("!srcloc"):
        function.rewrite(without_source_line)
    # The linker then drops a function once it has been inlined everywhere.
    if "internal" not in (flags := function.heading.flags):
        function.heading = function.heading.changed(flags=("linkonce_odr", *flags))
