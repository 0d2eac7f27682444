"""Checks a function's body, a statement at a time, going on after errors."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial

from ..constants import arithmetic, evaluator
from ..errors import LimitError, SourceError, unsupported
from ..model import jumps, tree, types
from ..model.entities import Function, Scope, Variable
from ..model.tree import Block, Expression, Label, Statement
from ..model.types import Array, Class
from ..names import layout, lookup, terminals
from ..preprocess.lexer import lex_at
from ..source import Token, Tokens
from ..syntax.attributes import Attribute
from ..syntax.blocks import clauses, find_colon, parse_block, without_semicolon
from ..syntax.brackets import expect
from ..syntax.parser import Syntax
from ..templates import deduction
from . import (
    calls,
    conversions,
    expressions,
    functions,
    inline_ptx,
    local_declarations,
    member_initializers,
    operators,
    variables,
)


def check_function(function: Function) -> Statement:
    return _Body(function).check()


def check_statement_expression(syntax: Syntax, scope: Scope) -> Expression:
    """GNU's `({ statements; value; })`. Control may not leave it."""
    use = syntax.token
    if scope.frame is None or scope.frame.is_host:
        raise unsupported(use, "outside a device function, statement expressions are")
    if any(token.kind in ("return", "goto") for token in syntax.children[0]):
        raise unsupported(use, "leaving a statement expression is")
    statements = _Body(scope.frame.function).block(syntax.children[0], scope.child())
    if not statements or not isinstance(last := statements[-1], tree.Evaluate):
        return tree.Compound(types.VOID, use, statements, None)
    value = last.expression
    if value.type.plain is not types.VOID:
        value = conversions.convert(value, types.decayed(value.type))
    return tree.Compound(value.type, use, statements[:-1], value)


class _Body:
    def __init__(self, function: Function) -> None:
        self._function = function
        self._loop_depth = 0
        self._switches: list[tree.Switch] = []
        self._labels: dict[str, Label] = {}
        self._defined_labels: set[str] = set()
        self._has_return = self._has_jumps = False
        self._result_as_written: types.Type = types.VOID

    def check(self) -> Statement:
        function = self._function
        statements = self._recovering(self._whole_body)
        function.errors += [
            SourceError(label.token, f"there is no label '{name}'")
            for name, label in self._labels.items()
            if name not in self._defined_labels
        ]
        if not self._has_return and not function.errors:
            if isinstance(function.result, types.Deduced):
                function.result = types.VOID
            elif function.result is not types.VOID and function.declaration.body:
                message = f"'{function.display_name}' returns no value"
                function.scope.unit.reporter.warn("return-type", function.token, message)
        body = Block(function.token, statements)
        if self._has_jumps and not function.errors:
            function.errors += _jumps_past_initializers(body)
        return body

    def _whole_body(self) -> list[Statement]:
        function = self._function
        scope = functions.signature(function)
        self._result_as_written = functions.declared_result(function)
        statements = (
            member_initializers.constructor_prologue(function, scope)
            if functions.is_constructor(function)
            else []
        )
        if function.declaration.body:
            return statements + self.block(function.declaration.body, scope)
        if function.name.startswith("operator") and function.name != "operator=":
            raise unsupported(function.token, "a defaulted comparison is")
        return (
            member_initializers.assignment_body(function, scope)
            if function.name == "operator="
            else statements
        )

    def _recovering(self, check: Callable[[], list[Statement]]) -> list[Statement]:
        try:
            return check()
        except LimitError:
            raise
        except SourceError as error:
            self._function.errors.append(error)
            return []

    def block(self, braces: Tokens, scope: Scope) -> list[Statement]:
        return [each for syntax in parse_block(braces) for each in self._statement(syntax, scope)]

    def _statement(self, syntax: Syntax, scope: Scope) -> list[Statement]:
        return self._recovering(lambda: self._dispatch(syntax, scope))

    def _nested(self, syntax: Syntax, scope: Scope) -> Statement:
        statements = self._statement(syntax, scope.child())
        is_block = syntax.kind == "compound" and statements
        return statements[0] if is_block else Block(syntax.token, statements)

    def _dispatch(self, syntax: Syntax, scope: Scope) -> list[Statement]:
        use, parts = syntax.token, syntax.children
        match syntax.kind:
            case "simple":
                return self._simple(without_semicolon(parts[0]), scope)
            case "compound":
                return [Block(use, self.block(parts[0], scope.child()))]
            case "if" | "if_constexpr":
                return [Block(use, self._if(syntax, scope.child()))]
            case "for" | "while" | "do":
                return [Block(use, self._loop(syntax, scope.child()))]
            case "switch":
                return [Block(use, self._switch(syntax, scope.child()))]
            case "case":
                return self._recovering(lambda: [self._case(parts[0], scope)]) + self._statement(
                    parts[1], scope
                )
            case "return":
                return [self._return(use, without_semicolon(parts[0]), scope)]
            case "break" | "continue":
                expect(parts[0], 0, ";")
                if not self._loop_depth and not (self._switches and syntax.kind == "break"):
                    raise SourceError(use, f"'{syntax.kind}' is not inside a loop")
                return [(tree.Break if syntax.kind == "break" else tree.Continue)(use)]
            case "goto":
                expect(parts[0], 0, "NAME")
                return [tree.Goto(use, self._label(parts[0][0]))]
            case "label":
                if use.text in self._defined_labels:
                    raise SourceError(use, f"the label '{use.text}' is defined twice")
                self._defined_labels.add(use.text)
                return [self._label(use), *self._statement(parts[1], scope)]
            case "attributed":
                return self._attributed(parts[0], self._statement(parts[1], scope), scope)
            case "asm":
                return [inline_ptx.check(without_semicolon(parts[0]), scope, use)]
        raise unsupported(use, "exceptions are")

    def _label(self, name: Token) -> Label:
        self._has_jumps = True
        return self._labels.setdefault(name.text, Label(name, name.text))

    def _evaluate(self, tokens: Tokens, scope: Scope) -> list[Statement]:
        if not tokens:
            return []
        expression = expressions.check_tokens(tokens, scope, tokens[0])
        return [tree.Evaluate(tokens[0], conversions.discarded(expression))]

    def _simple(self, tokens: Tokens, scope: Scope) -> list[Statement]:
        if not (declaration := local_declarations.as_declaration(tokens, scope)):
            return self._evaluate(tokens, scope)
        return [
            statement
            for each in local_declarations.declarations_in(declaration)
            for statement in self._recovering(partial(local_declarations.check, each, scope))
        ]

    def _condition(
        self, tokens: Tokens, scope: Scope, use: Token
    ) -> tuple[list[Statement], Expression]:
        """A condition may declare the variable that it tests."""
        if not any(
            token.kind in ("=", "{") for token in tokens
        ) or not local_declarations.as_declaration(tokens, scope):
            return [], expressions.check_tokens(tokens, scope, use)
        declaration = local_declarations.declarations_in(tokens)[-1]
        statements = local_declarations.check(declaration, scope)
        declared = scope.names.get(declaration.name)
        if not declared:
            raise SourceError(use, "expected a condition")
        return statements, expressions.of_entity(declared[-1], use, scope)

    def _header(self, parentheses: Tokens, scope: Scope) -> tuple[list[Statement], Tokens]:
        """`(initialization; condition)`, of which the first part is optional."""
        *first, condition = clauses(parentheses)
        if len(first) > 1:
            raise SourceError(parentheses[0], "too many ';' in this condition")
        return self._simple(first[0] if first else [], scope), condition

    def _test(self, tokens: Tokens, scope: Scope, use: Token) -> tuple[list[Statement], Expression]:
        """Goes on after an error, so that the statement's body is still checked."""
        try:
            statements, value = self._condition(tokens, scope, use)
            return statements, conversions.to_bool(value)
        except SourceError as error:
            self._function.errors.append(error)
            return [], tree.Constant(types.BOOL, use, 0)

    def _if(self, syntax: Syntax, scope: Scope) -> list[Statement]:
        parentheses, *branches = syntax.children
        statements, written = self._header(parentheses, scope)
        if syntax.kind == "if_constexpr":
            taken = (
                branches[:1] if evaluator.condition(written, scope, syntax.token) else branches[1:]
            )
            return statements + [self._nested(each, scope) for each in taken]
        declared, condition = self._test(written, scope, syntax.token)
        then = self._nested(branches[0], scope)
        # A chain of `else if` shares one scope where it can, or each lookup would climb it.
        otherwise = (
            self._nested(
                branches[1],
                scope if scope.names or scope.directives or not scope.parent else scope.parent,
            )
            if branches[1:]
            else None
        )
        return [*statements, *declared, tree.If(syntax.token, condition, then, otherwise)]

    def _loop_body(self, syntax: Syntax, scope: Scope) -> Statement:
        self._loop_depth += 1
        body = self._nested(syntax, scope)
        self._loop_depth -= 1
        return body

    def _loop(self, syntax: Syntax, scope: Scope) -> list[Statement]:
        use = syntax.token
        if syntax.kind == "do":
            body, parentheses, end = syntax.children
            expect(end, 0, ";")
            checked = self._loop_body(body, scope)
            return [
                tree.Loop(
                    use,
                    conversions.to_bool(expressions.check_tokens(parentheses[1:-1], scope, use)),
                    checked,
                    tests_first=False,
                )
            ]
        parentheses, body = syntax.children
        parts = clauses(parentheses) if syntax.kind == "for" else [[], parentheses[1:-1], []]
        if len(parts) < 3 and find_colon(parts[-1]) < len(parts[-1]):
            return self._simple(parts[0] if parts[1:] else [], scope) + self._range_for(
                parts[-1], body, scope, use
            )
        if len(parts) != 3:
            raise SourceError(parentheses[-1], "expected two ';' between the parentheses of 'for'")
        statements = self._recovering(lambda: self._simple(parts[0], scope))
        declared, condition = (
            self._test(parts[1], scope, use) if parts[1] or syntax.kind == "while" else ([], None)
        )
        step = Block(use, self._recovering(lambda: self._evaluate(parts[2], scope)))
        checked = self._loop_body(body, scope)
        if declared and condition:
            checked, condition = (
                Block(
                    use,
                    [*declared, tree.If(use, condition, Block(use, [checked]), tree.Break(use))],
                ),
                None,
            )
        return [*statements, tree.Loop(use, condition, checked, step)]

    def _range_for(self, header: Tokens, body: Syntax, scope: Scope, use: Token) -> list[Statement]:
        colon = find_colon(header)
        sequence = expressions.check(
            terminals.parse_initializer(header[colon + 1 :], scope, use), scope
        )
        if isinstance(sequence, tree.Braced) and sequence.elements:
            sequence = conversions.convert(
                sequence, types.decayed(sequence.elements[0].type).array(None)
            )
        statements: list[Statement] = []

        def hold(name: str, value: Expression, by_reference: bool) -> Variable:
            variable, statement = local_declarations.hidden_variable(
                use.respelled("NAME", name), value, scope, by_reference
            )
            statements.append(statement)
            scope.add(variable)
            return variable

        whole = variables.refer(hold("__range", sequence, True), use, scope)
        for name in ("begin", "end"):
            hold(f"__{name}", _end_of(whole, name, scope), False)
        condition = conversions.to_bool(
            expressions.check_tokens(lex_at(header[colon], "__begin != __end"), scope, use)
        )
        step = self._simple(lex_at(header[colon], "++__begin"), scope)
        inner = scope.child()
        declaration = local_declarations.declarations_in(
            [*header[:colon], *lex_at(header[colon], "= *__begin")]
        )[-1]
        element = local_declarations.check(declaration, inner)
        return [
            *statements,
            tree.Loop(
                use,
                condition,
                Block(use, [*element, self._loop_body(body, inner)]),
                Block(use, step),
            ),
        ]

    def _attributed(
        self, attributes: list[Attribute], statements: list[Statement], scope: Scope
    ) -> list[Statement]:
        inner = statements[0].statements if statements and isinstance(statements[0], Block) else []
        for attribute in attributes:
            if (
                attribute.name in ("loop_unroll", "opencl_unroll_hint")
                and inner
                and isinstance(inner[-1], tree.Loop)
            ):
                count = (
                    evaluator.integer(attribute.arguments, scope, attribute.token)
                    if attribute.arguments
                    else None
                )
                if count is not None and not 0 <= count < 1 << 31:
                    raise SourceError(attribute.token, f"a loop cannot be unrolled {count} times")
                inner[-1].unroll = 0 if count is None else max(count, 1)
        return statements

    def _switch(self, syntax: Syntax, scope: Scope) -> list[Statement]:
        statements, written = self._header(syntax.children[0], scope)
        declared, value = self._condition(written, scope, syntax.token)
        value = conversions.promote(conversions.to_scalar(value))
        if not isinstance(types.representation(value.type), types.Integer):
            raise SourceError(value.token, f"cannot switch on a '{value.type}'")
        switch = tree.Switch(syntax.token, value, Block(syntax.token, []), {})
        self._has_jumps = True
        self._switches.append(switch)
        switch.body = self._nested(syntax.children[1], scope)
        self._switches.pop()
        return [*statements, *declared, switch]

    def _case(self, tokens: Tokens, scope: Scope) -> Statement:
        use = tokens[0]
        if not self._switches:
            raise SourceError(use, f"'{use.text}' is not inside a switch")
        switch, number = self._switches[-1], None
        if use.kind == "case":
            value = evaluator.value_of(
                terminals.parse_tokens("expression", tokens[1:], scope, use), scope
            )
            if value.type is not switch.value.type and not (
                types.is_integral(value.type) and types.is_integral(switch.value.type)
            ):
                raise SourceError(
                    use, f"a case of type '{value.type}' in a switch on '{switch.value.type}'"
                )
            number = int(arithmetic.convert(value.number, switch.value.type))
        if number in switch.cases:
            raise SourceError(
                use, "this case is there twice", [(switch.cases[number].token, "the first is here")]
            )
        return switch.cases.setdefault(number, Label(use, use.text))

    def _return(self, use: Token, tokens: Tokens, scope: Scope) -> Statement:
        function, written = self._function, self._result_as_written
        self._has_return = True
        value = None
        if tokens:
            syntax = terminals.parse_initializer(tokens, scope, use)
            value = expressions.check(syntax, scope)
        if deduction.deduced_part(written):
            deduced: types.Type = types.VOID
            if value and written is types.DECLTYPE_AUTO:
                deduced = expressions.declared_type_of(syntax, value)
            elif value:
                deduced = functions.as_result(deduction.deduce_auto(written, value))
            if function.result not in (written, deduced):
                raise SourceError(
                    use,
                    f"this returns '{deduced}', but another statement returns '{function.result}'",
                )
            function.result = deduced
        result = function.result or types.VOID
        if result is types.VOID:
            if value and (value.type.plain is not types.VOID or isinstance(value, tree.Braced)):
                raise SourceError(use, f"'{function.display_name}' returns no value")
            return tree.Return(use, value)
        if value is None:
            raise SourceError(use, f"'{function.display_name}' must return a '{result}'")
        if (
            isinstance(result, Class)
            and isinstance(value, tree.Place)
            and _is_own_object(syntax, value)
        ):
            return tree.Return(use, _moved_or_copied(value, result))
        return tree.Return(use, conversions.convert(value, layout.complete(result, use)))


def _jumps_past_initializers(body: Statement) -> Iterator[SourceError]:
    declared = jumps.declared_at(body)
    for jump, before in declared.items():
        targets = [jump.label] if isinstance(jump, tree.Goto) else []
        for label in jump.cases.values() if isinstance(jump, tree.Switch) else targets:
            for skipped in declared.get(label, ()):
                if skipped not in before and not isinstance(skipped.value, tree.Uninitialized):
                    message = (
                        f"a jump here passes over the initializer of '{skipped.variable.name}'"
                    )
                    yield SourceError(
                        label.token, message, [(skipped.token, "it is declared here")]
                    )


def _is_own_object(syntax: Syntax, value: Expression) -> bool:
    """A local variable or an rvalue reference, which `return` may move from."""
    declared = expressions.declared_type_of(syntax, value) if syntax.kind == "name" else None
    return isinstance(value, tree.Local) or (
        isinstance(declared, types.Reference) and declared.is_rvalue
    )


def _moved_or_copied(local: tree.Place, result: Class) -> Expression:
    moved = replace(local)
    moved.is_expiring = True
    try:
        return conversions.convert(moved, result)
    except SourceError:
        return conversions.convert(local, result)


def _end_of(sequence: Expression, name: str, scope: Scope) -> Expression:
    """`begin` or `end` of what a range-based `for` runs over."""
    use, type_ = sequence.token, sequence.type
    if isinstance(type_, Array):
        offset = tree.Constant(types.LONG, use, type_.length * (name == "end"))
        return operators.binary(use.respelled("+"), sequence, offset, scope)
    if isinstance(type_, Class) and (found := lookup.member(type_.record, name, use)):
        return calls.call(name, found, sequence, [], use)
    if found := lookup.by_arguments(name, [type_], use):
        return calls.call(name, found, None, [sequence], use)
    raise SourceError(use, f"'{type_}' has no '{name}', so 'for' cannot run over it")
