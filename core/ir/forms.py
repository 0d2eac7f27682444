"""How each of LLVM's instructions is spelled. The reader and the printer both follow this table.

A form lists what comes after the opcode. A word in capitals is a part of the instruction, and
anything else stands for itself. Any instruction may end in an alignment and in metadata.

    FLAGS      words such as `nsw`, `volatile`, `ult` or `fastcc`
    TYPE       a type by itself
    OPERAND    a type and a value      VALUE  one more value, of the type before
    MORE       any further operands, each after a comma
    LABEL      `label %name`           LABELS  a list of those, in square brackets
    ORDERING   an atomic operation's scope and orderings, if it has any
    CALL       the callee, the arguments, the attributes and the operand bundles

The other parts belong to one or two opcodes each.
"""

from __future__ import annotations

_OPCODES_BY_FORM = {
    "FLAGS OPERAND , VALUE": "add sub mul udiv sdiv urem srem shl lshr ashr and or xor "
    "fadd fsub fmul fdiv frem icmp fcmp",
    "FLAGS OPERAND to TYPE": "trunc zext sext fptrunc fpext fptoui fptosi uitofp sitofp "
    "ptrtoint ptrtoaddr inttoptr bitcast addrspacecast",
    "FLAGS OPERAND MORE": "fneg freeze select extractelement insertelement shufflevector resume",
    "OPERAND MORE INDICES": "extractvalue insertvalue",
    "FLAGS TYPE MORE": "alloca getelementptr",
    "FLAGS TYPE , OPERAND ORDERING": "load",
    "FLAGS OPERAND MORE ORDERING": "store atomicrmw cmpxchg",
    "ORDERING": "fence",
    "FLAGS TYPE INCOMING": "phi",
    "FLAGS TYPE CALL": "call",
    "RETURNED": "ret",
    "TARGETS": "br",
    "OPERAND , LABEL CASES": "switch",
    "": "unreachable",
    # Only other compilers write the rest.
    "OPERAND , TYPE": "va_arg",
    "OPERAND , LABELS": "indirectbr",
    "FLAGS TYPE CALL to LABEL LABELS": "callbr",
    "FLAGS TYPE CALL to LABEL unwind LABEL": "invoke",
    "TYPE CLAUSES": "landingpad",
    "within PAD HANDLERS unwind UNWIND": "catchswitch",
    "within PAD PAD_ARGUMENTS": "catchpad cleanuppad",
    "from PAD to LABEL": "catchret",
    "from PAD unwind UNWIND": "cleanupret",
    "RECORD": "#dbg_value #dbg_declare #dbg_declare_value #dbg_assign #dbg_label",
}
FORMS = {
    opcode: form.split() for form, opcodes in _OPCODES_BY_FORM.items() for opcode in opcodes.split()
}
CALLING = ("call", "invoke", "callbr")
BEFORE_CALL = ("tail", "musttail", "notail")  # the only flags that come before an opcode
TO_CALLER = "to caller"  # the attribute of an instruction that unwinds to no label
