"""Checks a function's body, a statement at a time, going on after errors."""

from __future__ import annotations

from collections.abc import Callable

from ...constants import evaluator
from ...errors import LimitError, SourceError, unsupported
from ...model import tree, types
from ...model.entities import Function, Scope
from ...model.tree import Block, Expression, Statement
from ...source import Token, Tokens
from ...syntax.blocks import clauses, parse_block, without_semicolon
from ...syntax.brackets import expect
from ...syntax.parser import Syntax
from ..conversion import conversions
from ..expression import expressions
from ..objects import member_initializers
from . import comparisons, functions, inline_ptx, labels, local_declarations, loops, returns

_SCOPED = ("compound", "if", "if_constexpr", "for", "while", "do", "switch")  # make their own


def check_function(function: Function) -> Statement:
    return Body(function).check()


def check_statement_expression(syntax: Syntax, scope: Scope) -> Expression:
    """GNU's `({ statements; value; })`. Control may not leave it."""
    use = syntax.token
    if scope.frame is None or scope.frame.is_host:
        raise unsupported(use, "outside a device function, statement expressions are")
    if any(token.kind in ("return", "goto") for token in syntax.children[0]):
        raise unsupported(use, "leaving a statement expression is")
    statements = Body(scope.frame.function).block(syntax.children[0], scope.child())
    if not statements or not isinstance(last := statements[-1], tree.Evaluate):
        return tree.Compound(types.VOID, use, statements, None)
    value = last.expression
    if value.type.plain is not types.VOID:
        value = conversions.convert(value, types.decayed(value.type))
    return tree.Compound(value.type, use, statements[:-1], value)


class Body:
    """What the statements of one function share."""

    def __init__(self, function: Function) -> None:
        self.function = function
        self.labels = labels.Labels()
        self.loop_depth = 0
        self.has_return = False
        self.result_as_written: types.Type = types.VOID

    def check(self) -> Statement:
        function = self.function
        body = Block(function.token, self.recovering(self._whole_body))
        function.errors += self.labels.undefined()
        if not function.errors and not self.has_return:
            returns.note_absence(function)
        elif not function.errors:
            returns.warn_of_open_end(function, body)
        if not function.errors:
            function.errors += self.labels.skipped_initializers(body)
        return body

    def _whole_body(self) -> list[Statement]:
        function = self.function
        scope = functions.signature(function)
        self.result_as_written = functions.declared_result(function)
        prologue: list[Statement] = []
        if functions.is_constructor(function):
            prologue = member_initializers.constructor_prologue(function, scope)
        if function.declaration.body:
            return prologue + self.block(function.declaration.body, scope)
        if function.name == "operator=":
            return member_initializers.assignment_body(function, scope)
        if function.name.startswith("operator"):
            return comparisons.defaulted_body(function, scope)
        return prologue

    def recovering(self, check: Callable[[], list[Statement]]) -> list[Statement]:
        try:
            return check()
        except LimitError:
            raise
        except SourceError as error:
            self.function.errors.append(error)
            return []

    def block(self, braces: Tokens, scope: Scope) -> list[Statement]:
        statements = []
        for syntax in scope.unit.parse_once(parse_block, braces):
            statements += self._statement(syntax, scope)
        return statements

    def _statement(self, syntax: Syntax, scope: Scope) -> list[Statement]:
        return self.recovering(lambda: self._dispatch(syntax, scope))

    def nested(self, syntax: Syntax, scope: Scope) -> Statement:
        statements = self._statement(syntax, scope if syntax.kind in _SCOPED else scope.child())
        is_block = syntax.kind == "compound" and statements
        return statements[0] if is_block else Block(syntax.token, statements)

    def _dispatch(self, syntax: Syntax, scope: Scope) -> list[Statement]:
        use, parts = syntax.token, syntax.children
        match syntax.kind:
            case "simple":
                return self.simple(without_semicolon(parts[0]), scope)
            case "compound":
                return [Block(use, self.block(parts[0], scope.child()))]
            case "if" | "if_constexpr":
                return [Block(use, self._if(syntax, scope.child()))]
            case "for" | "while" | "do":
                return [Block(use, loops.check(self, syntax, scope.child()))]
            case "switch":
                return [Block(use, labels.check_switch(self, syntax, scope.child()))]
            case "case":
                label = self.recovering(lambda: [self.labels.case(parts[0], scope)])
                return label + self._statement(parts[1], scope)
            case "return":
                self.has_return = True
                return [returns.check(self, use, without_semicolon(parts[0]), scope)]
            case "break" | "continue":
                expect(parts[0], 0, ";")
                leaves_switch = syntax.kind == "break" and self.labels.switches
                if not self.loop_depth and not leaves_switch:
                    raise SourceError(use, f"'{syntax.kind}' is not inside a loop")
                return [tree.Break(use) if syntax.kind == "break" else tree.Continue(use)]
            case "goto":
                expect(parts[0], 0, "NAME")
                expect(parts[0], 1, ";")
                return [tree.Goto(use, self.labels.named(parts[0][0]))]
            case "label":
                return [self.labels.define(use), *self._statement(parts[1], scope)]
            case "attributed":
                statements = self._statement(parts[1], scope)
                loops.apply_unroll_hints(parts[0], statements, scope)
                return statements
            case "asm":
                return [inline_ptx.check(without_semicolon(parts[0]), scope, use)]
        raise unsupported(use, "exceptions are")

    def evaluate(self, tokens: Tokens, scope: Scope) -> list[Statement]:
        if not tokens:
            return []
        expression = expressions.check_tokens(tokens, scope, tokens[0])
        return [tree.Evaluate(tokens[0], conversions.discarded(expression))]

    def simple(self, tokens: Tokens, scope: Scope) -> list[Statement]:
        if not (declaration := local_declarations.as_declaration(tokens, scope)):
            return self.evaluate(tokens, scope)
        statements = []
        for each in local_declarations.declarations_in(declaration, scope):
            statements += self.recovering(lambda: local_declarations.check(each, scope))  # noqa: B023
        return statements

    def condition(
        self, tokens: Tokens, scope: Scope, use: Token
    ) -> tuple[list[Statement], Expression]:
        """A condition may declare the variable that it tests."""
        may_initialize = any(token.kind in ("=", "{") for token in tokens)
        if not (may_initialize and local_declarations.as_declaration(tokens, scope)):
            return [], expressions.check_tokens(tokens, scope, use)
        declaration = local_declarations.declarations_in(tokens, scope)[-1]
        statements = local_declarations.check(declaration, scope)
        declared = scope.names.get(declaration.name)
        if not declared:
            raise SourceError(use, "expected a condition")
        return statements, expressions.of_entity(declared[-1], use, scope)

    def header(self, parentheses: Tokens, scope: Scope) -> tuple[list[Statement], Tokens]:
        """`(initialization; condition)`, of which the first part is optional."""
        *first, condition = clauses(parentheses)
        if len(first) > 1:
            raise SourceError(parentheses[0], "too many ';' in this condition")
        return self.simple(first[0] if first else [], scope), condition

    def test(self, tokens: Tokens, scope: Scope, use: Token) -> tuple[list[Statement], Expression]:
        """Goes on after an error, so that the statement's body is still checked."""
        try:
            statements, value = self.condition(tokens, scope, use)
            return statements, conversions.to_bool(value)
        except SourceError as error:
            self.function.errors.append(error)
            return [], tree.Constant(types.BOOL, use, 0)

    def _if(self, syntax: Syntax, scope: Scope) -> list[Statement]:
        parentheses, *branches = syntax.children
        statements, written = self.header(parentheses, scope)
        if syntax.kind == "if_constexpr":
            holds = evaluator.condition(written, scope, syntax.token)
            taken = branches[:1] if holds else branches[1:]
            return statements + [self.nested(each, scope) for each in taken]
        declared, condition = self.test(written, scope, syntax.token)
        # A chain of `if`s shares one scope where it can, or each lookup would climb it.
        if scope.parent and not scope.names and not scope.directives:
            scope = scope.parent
        then = self.nested(branches[0], scope)
        otherwise = self.nested(branches[1], scope) if len(branches) > 1 else None
        return [*statements, *declared, tree.If(syntax.token, condition, then, otherwise)]
