"""The reader and the printer of core/ir, with LLVM as the judge."""

import llvmlite.binding as llvm
import pytest
from support.compiling import ROOT

import sycl2ptx
from sycl2ptx.core import ir
from sycl2ptx.core.ir import Operand
from sycl2ptx.core.ir.forms import FORMS
from sycl2ptx.nvptx import compiler, libdevice

RARE_FORMS = ROOT / "tests/data/every-instruction.ll"


def as_llvm_prints(text):
    with llvm.create_context() as context, llvm.parse_assembly(text, context) as module:
        return str(module)


def printed_from_fields(text):
    """No heading and no instruction keeps the text that it was read from."""
    module = ir.read_module(text)
    for function in module.functions:
        function.heading = function.heading.changed()
        function.rewrite(lambda each: [each.changed()])
    return ir.print_module(module)


def assert_round_trip(text):
    assert as_llvm_prints(printed_from_fields(text)) == as_llvm_prints(text)


@pytest.mark.parametrize(
    "path", sorted((ROOT / "benchmarks/kernels").glob("*.cpp")), ids=lambda path: path.stem
)
def test_a_benchmark_comes_back_the_same(path):
    lowered = sycl2ptx.compile_file(path, line_info=path.stem == "scan").llvm_ir
    assert_round_trip(lowered)
    assert_round_trip(compiler.optimize(lowered, "sm_90"))


@pytest.mark.parametrize(
    "path", [RARE_FORMS, *sorted((ROOT / "tests/data/ir").glob("*.ll"))], ids=lambda path: path.stem
)
def test_another_compilers_ir_comes_back_the_same(path):
    assert_round_trip(as_llvm_prints(path.read_text()))


def test_libdevice_comes_back_the_same():
    names = ["__nv_sin", "__nv_powf", "__nv_tgamma", "__nv_remquof"]
    assert_round_trip(libdevice.slice_for(names, 90, False))


def test_the_rare_forms_are_among_the_samples():
    module = ir.read_module(as_llvm_prints(RARE_FORMS.read_text()))
    seen = {each.opcode for function in module.functions for each in function.instructions()}
    assert {tuple(FORMS[opcode]) for opcode in seen} == set(map(tuple, FORMS.values()))


def test_the_fields_of_instructions():
    load = ir.read_instruction("%x = load volatile <4 x float>, ptr %p, align 16 ; at a;b.cpp:1:2")
    assert (load.result, load.opcode, load.flags) == ("%x", "load", ("volatile",))
    assert (load.type, load.operands) == ("<4 x float>", (Operand("ptr", "%p"),))
    assert (load.alignment, load.place) == (16, "a;b.cpp:1:2")

    address = "getelementptr (i8, ptr @table, i64 4)"
    call = ir.read_instruction(f"tail call void @f(ptr align 4 {address}, i32 %n) #1, !dbg !3")
    assert (call.flags, call.callee_name, call.attributes) == (("tail",), "f", ("#1",))
    assert call.operands == (Operand("ptr", address, ("align 4",)), Operand("i32", "%n"))
    assert (call.uses(), call.metadata) == (["@table", "%n"], (("!dbg", "!3"),))

    phi = ir.read_instruction("%i = phi i64 [ 0, %entry ], [ %next, %loop ]")
    assert (phi.uses(), phi.labels) == (["%next"], ("entry", "loop"))


@pytest.mark.parametrize(
    "line",
    [
        "%x = conjure i32 1",
        "%x = add i32 1",
        "%x = add i32 1, 2, 3",
        "%x = load i32, ptr %p, sideways",
        "store i32 1, ptr %p eventually",
        "call void @f(i32 1",
        "%x = alloca [4 x [2 x i8]",
        "br label 7",
        "ret",
    ],
)
def test_an_unknown_instruction_is_an_error(line):
    with pytest.raises(ir.UnreadableError):
        ir.read_instruction(line).changed()


@pytest.mark.parametrize(
    "text", ["uselistorder ptr @f, { 1, 0 }", "define void @f() { ret void }", "@x = i32 1"]
)
def test_an_unknown_line_is_an_error(text):
    with pytest.raises(ir.UnreadableError):
        ir.read_module(text)


FUNCTION = """define i32 @f(i32 %a,   i32 %ab) {
entry:
  ; at f.cpp:1:1
  %x = add   i32 %ab, 1 ; a remark on %a
  %y = call i32 asm "mov %a", "=r,r"(i32 %a)
  %z = call i32 @g(ptr getelementptr (%a, ptr @table, i64 1))
  ret i32 %a
}"""


def test_what_is_not_changed_keeps_its_text():
    function = ir.read_function(FUNCTION)
    assert ir.print_function(function) == FUNCTION
    assert [each.opcode for each in function.instructions()][:2] == [ir.LINE_MARK, "add"]
    assert ir.print_function(function) == FUNCTION


def test_only_uses_are_replaced():
    function = ir.read_function(FUNCTION)
    function.replace_uses({"%a": "7", "@table": "@other"})
    assert ir.print_function(function).splitlines()[3:7] == [
        "  %x = add   i32 %ab, 1 ; a remark on %a",
        '  %y = call i32 asm "mov %a", "=r,r"(i32 7)',
        "  %z = call i32 @g(ptr getelementptr (%a, ptr @other, i64 1))",
        "  ret i32 7",
    ]


def test_callers_are_found_without_reading_other_functions():
    module = ir.read_module(FUNCTION + "\ndefine void @h() {\n  conjure\n}\ndeclare i32 @g(ptr)")
    assert [each.name for each in module.callers_of("g")] == ["f"]
    assert module.callers_of("table") == []
    assert [each.name for each in module.declarations] == ["g"]
