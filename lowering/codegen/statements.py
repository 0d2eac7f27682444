"""Statements and whole functions."""

from __future__ import annotations

from ...core import lowered
from ...core.tuples import NamedTuple
from ...frontend.model import jumps, tree, types
from ...frontend.model.entities import Function, Record
from ...frontend.model.tree import Expression, Statement
from ...frontend.syntax.declarations import DESTRUCTOR
from . import counted_loops, headings, inline_ptx, ir_types, memory, objects
from .builder import Builder
from .cleanups import needs_destructor
from .expressions import Expressions
from .ir_types import register_type
from .memory import Slot


class _Exit(NamedTuple):
    block: str
    depth: int  # how many cleanups are outside the statement, and so stay


class Statements:
    def __init__(
        self, code: Builder, body: Statement | None = None, returns_to: str | None = None
    ) -> None:
        """`returns_to` is the block that follows a body which is not a function of its own."""
        self.code = code
        self._returns_to = returns_to
        self.body = body
        self._cleanups_before: dict[tree.Declare, int] = {}
        self.expressions = Expressions(code, self.run_all)
        self.cleanups = self.expressions.cleanups
        self._breaks: list[_Exit] = []
        self._continues: list[_Exit] = []
        self._labels: dict[tree.Label, str] = {}
        self._shared_return: tuple[str, Slot | None] | None = None  # its block, and the result
        self._declared: dict[tree.Node, list[tree.Declare]] = {}

    def _label(self, label: tree.Label) -> str:
        name = self.code.name("label_" + ir_types.identifier(label.name))
        return self._labels.setdefault(label, name)

    def _full_value(self, node: Expression) -> str:
        value = self.expressions.value(node)
        self.cleanups.end_full_expression()
        return value

    def run_all(self, statements: list[Statement]) -> None:
        for statement in statements:
            self.run(statement)

    def run(self, node: Statement) -> None:
        code, expressions = self.code, self.expressions
        code.end_long_block()
        code.mark_line(node.token)
        match node:
            case tree.Evaluate():
                expressions.discard(node.expression)
            case tree.Declare(variable=variable):
                self._cleanups_before[node] = self.cleanups.depth
                slot = expressions.slot_of(variable)
                objects.initialize(expressions, slot, node.value)
                self.cleanups.add_to_block(slot)
            case tree.Initialize():
                objects.initialize(expressions, expressions.place(node.target), node.value)
            case tree.Block():
                with self.cleanups.block(node.token):
                    self._block(node)
            case tree.If():
                self._if(node)
            case tree.Loop():
                self._loop(node, node.unroll)
            case tree.Switch():
                self._switch(node)
            case tree.Label():
                code.start(self._label(node))
            case tree.Goto():
                self._goto(node)
            case tree.Break():
                self._leave(self._breaks[-1], node)
            case tree.Continue():
                self._leave(self._continues[-1], node)
            case tree.Return():
                self._return(node)
            case tree.Asm():
                inline_ptx.lower(expressions, node)
        self.cleanups.end_full_expression()

    def _block(self, node: tree.Block) -> None:
        counted = counted_loops.read(node)
        if counted is None:
            self.run_all(node.statements)
        elif counted.is_written_out:
            for value in counted.values:
                self.expressions.known[counted.counter] = value
                self.run(counted.loop.body)
            self.expressions.known.pop(counted.counter, None)
        else:
            self.run(node.statements[0])
            self._loop(counted.loop, counted.unroll)

    def _leave(self, target: _Exit, jump: Statement) -> None:
        self.cleanups.jump(target.block, target.depth, jump.token)

    def _goto(self, node: tree.Goto) -> None:
        depth = self.cleanups.depth
        if self.body and depth:
            declared = self._declared = self._declared or jumps.declared_at(self.body)
            left = jumps.entered(declared[node.label], declared[node])
            if left:
                depth = self._cleanups_before[left[0]]
        self.cleanups.jump(self._label(node.label), depth, node.token)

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

    def _loop(self, node: tree.Loop, unroll: int | None) -> None:
        code = self.code
        head, body, step, done = (code.name(each) for each in ("loop", "body", "step", "endloop"))
        code.start(head)
        if node.condition and node.tests_first:
            code.branch(self._full_value(node.condition), body, done)
        code.start(body)
        self._breaks.append(_Exit(done, self.cleanups.depth))
        self._continues.append(_Exit(step, self.cleanups.depth))
        self.run(node.body)
        del self._breaks[-1], self._continues[-1]
        code.start(step)
        code.mark_line(node.token)
        if node.step:
            self.run(node.step)
        if node.condition and not node.tests_first:
            again = code.name("again")
            code.branch(self._full_value(node.condition), again, done)
            code.start(again)
        code.jump(head, unroll)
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
        self._breaks.append(_Exit(done, self.cleanups.depth))
        self.run(node.body)
        self._breaks.pop()
        code.start(done)

    def _return(self, node: tree.Return) -> None:
        code, expressions, scalar = self.code, self.expressions, ""
        if node.value and types.is_aggregate(node.value.type):
            destination = Slot("%result", node.value.type, node.value.type.alignment)
            objects.initialize(expressions, destination, node.value)
        elif node.value:
            scalar = expressions.value(node.value)
        self.cleanups.end_full_expression()
        type_ = node.value.type.plain if node.value and scalar else None
        if self._returns_to:
            self.cleanups.jump(self._returns_to, 0, node.token)
        elif not self.cleanups.depth:
            code.terminate(f"ret {register_type(type_)} {scalar}" if type_ else "ret void")
        else:
            if self._shared_return is None:
                slot = expressions.allocate("returned", type_) if type_ else None
                self._shared_return = code.name("return"), slot
            block, slot = self._shared_return
            if slot:
                memory.store(code, slot, scalar)
            self.cleanups.jump(block, 0, node.token)

    def finish(self, fallback: str) -> None:
        """Ends the last block with `fallback`, and adds the one where cleanups lead a `return`."""
        if self._shared_return:
            code, (block, slot) = self.code, self._shared_return
            code.terminate(fallback)
            code.start(block)
            result = f"{register_type(slot.type)} {memory.load(code, slot)}" if slot else "void"
            code.terminate(f"ret {result}")


def lower_function(code: Builder, function: Function) -> lowered.Function:
    assert function.body is not None
    statements = Statements(code, function.body)
    parameters = headings.receive_parameters(statements.expressions, function)
    if function.name == DESTRUCTOR and function.owner and not function.owner.is_union:
        _destroy_parts_afterwards(statements, function.owner)
    statements.run(function.body)
    statements.cleanups.unwind(0)
    heading = headings.heading(function, code.module.name_of(function), parameters)
    result = headings.result_type(function)
    # Running off the end is undefined; returning zero is kinder than what LLVM would make of that.
    fallback = "ret void" if result == "void" else f"ret {result} zeroinitializer"
    statements.finish(fallback)
    return code.finish(heading, fallback)


def _destroy_parts_afterwards(statements: Statements, record: Record) -> None:
    this = Slot("%this", record.type, record.alignment)
    for part in record.subobjects:
        if part.type and needs_destructor(part.type):
            statements.cleanups.add_to_block(memory.member(statements.code, this, part, part.type))
