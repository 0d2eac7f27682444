"""Runs the statements of one call at compile time."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from ..model import tree
from ..model.tree import Expression, Statement
from .storage import NotConstantError, Stored

if TYPE_CHECKING:
    from .interpreter import Interpreter


def refusal(node: Expression | Statement) -> NotConstantError:
    if isinstance(node, tree.HostValue):
        return NotConstantError(node.error.token, node.error.message, node.error.notes)
    return NotConstantError(node.token, "this is not a constant expression")


class Statements:
    def __init__(self, interpreter: Interpreter) -> None:
        self.returned: Stored = None
        self._interpreter = interpreter

    def run(self, node: Statement) -> Statement | None:
        """Returns the `break`, `continue` or `return` that ended the statement, if one did."""
        lifetimes = self._interpreter.lifetimes
        objects, temporaries = len(lifetimes.objects), len(lifetimes.temporaries)
        ended_by = self._run(node)
        if lifetimes.objects or lifetimes.temporaries:
            lifetimes.end(lifetimes.temporaries, temporaries)
            if isinstance(node, (tree.Block, tree.Switch)):
                lifetimes.end(lifetimes.objects, objects)
        return ended_by

    def _run(self, node: Statement) -> Statement | None:
        self._interpreter.count(1, node.token)
        if type(node) is tree.Block:  # the commonest, for which a `match` would be slow
            return self._run_all(node.statements)
        if type(node) is tree.Evaluate:
            self._interpreter.evaluate(node.expression)
            return None
        match node:
            case tree.Declare():
                self._interpreter.declare(node)
            case tree.Initialize():
                self._interpreter.initialize(node)
            case tree.If():
                holds = self._interpreter.full_value(node.condition)
                branch = node.then if holds else node.otherwise
                return self.run(branch) if branch else None
            case tree.Loop():
                return self._loop(node)
            case tree.Switch():
                return self._switch(node)
            case tree.Return():
                self.returned = self._interpreter.value(node.value) if node.value else None
                return node
            case tree.Break() | tree.Continue():
                return node
            case tree.Goto() | tree.Asm():
                raise refusal(node)
        return None

    def _run_all(self, statements: Sequence[Statement]) -> Statement | None:
        for statement in statements:
            if ended_by := self.run(statement):
                return ended_by
        return None

    def _loop(self, node: tree.Loop) -> Statement | None:
        skips_test = not node.tests_first
        while skips_test or node.condition is None or self._interpreter.full_value(node.condition):
            skips_test = False
            ended_by = self.run(node.body)
            if isinstance(ended_by, tree.Return):
                return ended_by
            if isinstance(ended_by, tree.Break):
                break
            if node.step:
                self.run(node.step)
        return None

    def _switch(self, node: tree.Switch) -> Statement | None:
        number = self._interpreter.full_value(node.value)
        assert isinstance(number, int)
        label = node.cases.get(number) or node.cases.get(None)
        if label is None:
            return None
        if not isinstance(node.body, tree.Block) or label not in node.body.statements:
            raise refusal(label)
        ended_by = self._run_all(node.body.statements[node.body.statements.index(label) :])
        return None if isinstance(ended_by, tree.Break) else ended_by
