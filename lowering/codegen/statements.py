"""Statements and whole functions."""

from __future__ import annotations

import re
from typing import NamedTuple

from ...frontend.model import jumps, tree, types
from ...frontend.model.entities import Function
from ...frontend.model.tree import Expression, Statement
from ...frontend.syntax.declarations import DESTRUCTOR
from .. import lowered
from . import ir_types, memory
from .builder import Builder, place_of
from .expressions import Cleanup, Expressions, needs_destructor
from .ir_types import register_type
from .memory import Slot


class _Exit(NamedTuple):
    block: str
    cleanups: int  # how many are outside the statement, and so stay


class Statements:
    def __init__(self, code: Builder, body: Statement | None = None) -> None:
        self.code = code
        self.body = body
        self._cleanups_before: dict[tree.Declare, int] = {}
        self.expressions = Expressions(code, self.run_all)
        self._breaks: list[_Exit] = []
        self._continues: list[_Exit] = []
        self._labels: dict[tree.Label, str] = {}

    def _label(self, label: tree.Label) -> str:
        return self._labels.setdefault(
            label, self.code.name("label_" + ir_types.identifier(label.name))
        )

    def _full_value(self, node: Expression) -> str:
        value = self.expressions.value(node)
        self.expressions.end_full_expression()
        return value

    def run_all(self, statements: list[Statement]) -> None:
        for statement in statements:
            self.run(statement)

    def run(self, node: Statement) -> None:
        code, expressions = self.code, self.expressions
        match node:
            case tree.Evaluate():
                expressions.discard(node.expression)
            case tree.Declare(variable=variable):
                self._cleanups_before[node] = len(expressions.cleanups)
                slot = expressions.slot_of(variable)
                expressions.initialize(slot, node.value)
                expressions.cleanups += [Cleanup(slot)] * needs_destructor(slot.type)
            case tree.Initialize():
                expressions.initialize(expressions.place(node.target), node.value)
            case tree.Block():
                outer = len(expressions.cleanups)
                self.run_all(node.statements)
                expressions.leave_block(outer, node.token)
            case tree.If():
                self._if(node)
            case tree.Loop():
                self._loop(node)
            case tree.Switch():
                self._switch(node)
            case tree.Label():
                code.start(self._label(node))
            case tree.Goto():
                self._goto(node)
            case tree.Break() | tree.Continue():
                target = (self._breaks if isinstance(node, tree.Break) else self._continues)[-1]
                expressions.destroy(expressions.cleanups[target.cleanups :], node.token)
                code.jump(target.block)
            case tree.Return():
                self._return(node)
            case tree.Asm():
                self._asm(node)
        expressions.end_full_expression()

    def _goto(self, node: tree.Goto) -> None:
        if self.body and self.expressions.cleanups:
            declared = jumps.declared_at(self.body)
            left = [each for each in declared[node] if each not in declared[node.label]]
            outer = self._cleanups_before[left[0]] if left else len(self.expressions.cleanups)
            self.expressions.destroy(self.expressions.cleanups[outer:], node.token)
        self.code.jump(self._label(node.label))

    def _if(self, node: tree.If) -> None:
        code = self.code
        then, otherwise, done = code.name("then"), code.name("else"), code.name("endif")
        code.branch(self._full_value(node.condition), then, otherwise if node.otherwise else done)
        code.start(then)
        self.run(node.then)
        if node.otherwise:
            code.jump(done)
            code.start(otherwise)
            self.run(node.otherwise)
        code.start(done)

    def _loop(self, node: tree.Loop) -> None:
        code = self.code
        head, body, step, done = (code.name(each) for each in ("loop", "body", "step", "endloop"))
        code.start(head)
        if node.condition and node.tests_first:
            code.branch(self._full_value(node.condition), body, done)
        code.start(body)
        outer = len(self.expressions.cleanups)
        self._breaks.append(_Exit(done, outer))
        self._continues.append(_Exit(step, outer))
        self.run(node.body)
        del self._breaks[-1], self._continues[-1]
        code.start(step)
        if node.step:
            self.run(node.step)
        if node.condition and not node.tests_first:
            again = code.name("again")
            code.branch(self._full_value(node.condition), again, done)
            code.start(again)
        code.jump(head, node.unroll)
        code.start(done)

    def _switch(self, node: tree.Switch) -> None:
        code, type_ = self.code, register_type(node.value.type)
        done = code.name("endswitch")
        default = self._label(node.cases[None]) if None in node.cases else done
        cases = " ".join(
            f"{type_} {ir_types.constant(number, node.value.type)}, label %{self._label(label)}"
            for number, label in node.cases.items()
            if number is not None
        )
        code.terminate(f"switch {type_} {self._full_value(node.value)}, label %{default} [{cases}]")
        self._breaks.append(_Exit(done, len(self.expressions.cleanups)))
        self.run(node.body)
        self._breaks.pop()
        code.start(done)

    def _return(self, node: tree.Return) -> None:
        expressions, result = self.expressions, "void"
        if node.value and types.is_aggregate(node.value.type):
            expressions.initialize(
                Slot("%result", node.value.type, node.value.type.alignment), node.value
            )
        elif node.value:
            result = f"{register_type(node.value.type)} {expressions.value(node.value)}".strip()
        expressions.end_full_expression()
        expressions.destroy(expressions.cleanups, node.token)
        self.code.terminate(f"ret {result}")

    def _asm(self, node: tree.Asm) -> None:
        code, expressions = self.code, self.expressions
        code.inline_ptx_at = code.inline_ptx_at or place_of(node.token) or "the library"
        outputs = [expressions.place(each) for each in node.outputs]
        operands = [f"{register_type(each.type)} {expressions.value(each)}" for each in node.inputs]
        constraints = [each.replace("+", "=") for each in node.constraints]
        for index, slot in enumerate(outputs):
            if node.constraints[index].startswith("+"):
                operands.append(f"{register_type(slot.type)} {memory.load(code, slot)}")
                constraints.append(str(index))
        escapes = {"$": "$$", "%%": "%", "%=": "${:uid}"}
        text = re.sub(
            r"\$|%%|%=|%(\d+)", lambda m: escapes.get(m[0]) or f"${{{m[1]}}}", node.template
        )
        results = [register_type(slot.type) for slot in outputs]
        result = (
            "void"
            if not results
            else results[0]
            if len(results) == 1
            else f"{{{', '.join(results)}}}"
        )
        spelled = ",".join(constraints + ["~{memory}"] * node.clobbers_memory)
        callee = f'asm sideeffect {ir_types.quoted(text.encode())}, "{spelled}"'
        call = f"call {result} {callee}({', '.join(operands)}) convergent"
        if not outputs:
            code.emit(call, node.token)
            return
        value = code.compute(call, node.token)
        for index, slot in enumerate(outputs):
            memory.store(
                code,
                slot,
                code.compute(f"extractvalue {result} {value}, {index}") if results[1:] else value,
            )


def lower_function(code: Builder, function: Function) -> lowered.Function:
    assert function.body is not None and function.result is not None
    statements = Statements(code, function.body)
    expressions = statements.expressions
    returns_object = types.is_aggregate(function.result)
    parameters = ["ptr %result"] * returns_object + ["ptr %this"] * function.has_this
    for variable in function.parameters:
        type_, name = variable.type, "%" + code.name("p_" + ir_types.identifier(variable.name))
        assert type_ is not None
        is_restrict = variable.is_restrict and register_type(type_) == "ptr"
        parameters.append(f"{register_type(type_)}{' noalias' * is_restrict} {name}")
        if types.is_aggregate(type_):  # the caller has made our copy, and destroys it
            expressions.slots[variable] = Slot(name, type_, type_.alignment)
        else:
            expressions.slots[variable] = expressions.allocate(variable.name, type_)
            memory.store(code, expressions.slots[variable], name)
    if function.name == DESTRUCTOR and function.owner and not function.owner.is_union:
        this = Slot("%this", function.owner.type, function.owner.alignment)
        parts = [
            each for each in function.owner.subobjects if each.type and needs_destructor(each.type)
        ]
        expressions.cleanups += [
            Cleanup(memory.member(code, this, p, p.type)) for p in parts if p.type
        ]
    statements.run(function.body)
    expressions.destroy(expressions.cleanups)
    result = "void" if returns_object else register_type(function.result)
    heading = f"define internal {result} @{code.module.name_of(function)}({', '.join(parameters)})"
    # Running off the end is undefined; returning zero is kinder than what LLVM would make of that.
    fallback = "ret void" if result == "void" else f"ret {result} zeroinitializer"
    return code.finish(f"{heading} {_inlining(function)} convergent nounwind", fallback)


def _inlining(function: Function) -> str:
    declaration = function.declaration
    if declaration.has_attribute("noinline"):
        return "noinline"
    if function.is_library or function.is_lambda or declaration.has_attribute("always_inline"):
        return "alwaysinline"
    return "inlinehint"
