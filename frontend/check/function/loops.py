"""`for`, `while` and `do`, which all become one kind of loop."""

from __future__ import annotations

from ...constants import evaluator
from ...errors import SourceError
from ...model import tree, types
from ...model.entities import Scope, Variable
from ...model.tree import Block, Expression, Statement
from ...model.types import Array
from ...names import lookup, terminals
from ...preprocess.lexer import lex_at
from ...source import Token, Tokens
from ...syntax.attributes import Attribute
from ...syntax.blocks import clauses, find_colon
from ...syntax.brackets import expect
from ...syntax.parser import Syntax
from ..conversion import conversions
from ..expression import calls, expressions, members, operators
from ..objects import variables
from . import local_declarations, statements

_UNROLL_HINTS = ("loop_unroll", "opencl_unroll_hint")


def check(body: statements.Body, syntax: Syntax, scope: Scope) -> list[Statement]:
    if syntax.kind == "do":
        return [_do(body, syntax, scope)]
    use = syntax.token
    parentheses, written = syntax.children
    parts = clauses(parentheses) if syntax.kind == "for" else [[], parentheses[1:-1], []]
    if len(parts) < 3 and find_colon(parts[-1]) < len(parts[-1]):
        before = body.simple(parts[0], scope) if len(parts) == 2 else []
        return before + _range_for(body, parts[-1], written, scope, use)
    if len(parts) != 3:
        raise SourceError(parentheses[-1], "expected two ';' between the parentheses of 'for'")
    initialization, test, increment = parts
    before = body.recovering(lambda: body.simple(initialization, scope))
    declared: list[Statement] = []
    condition = None
    if test or syntax.kind == "while":
        declared, condition = body.test(test, scope, use)
    step = Block(use, body.recovering(lambda: body.evaluate(increment, scope)))
    repeated = _repeated(body, written, scope)
    if declared and condition:  # the variable is made anew for each turn
        turn = tree.If(use, condition, Block(use, [repeated]), tree.Break(use))
        return [*before, tree.Loop(use, None, Block(use, [*declared, turn]), step)]
    return [*before, tree.Loop(use, condition, repeated, step)]


def _repeated(body: statements.Body, syntax: Syntax, scope: Scope) -> Statement:
    body.loop_depth += 1
    repeated = body.nested(syntax, scope)
    body.loop_depth -= 1
    return repeated


def _do(body: statements.Body, syntax: Syntax, scope: Scope) -> Statement:
    written, parentheses, end = syntax.children
    expect(end, 0, ";")
    repeated = _repeated(body, written, scope)
    condition = expressions.check_tokens(parentheses[1:-1], scope, syntax.token)
    return tree.Loop(syntax.token, conversions.to_bool(condition), repeated, tests_first=False)


def _range_for(
    body: statements.Body, header: Tokens, written: Syntax, scope: Scope, use: Token
) -> list[Statement]:
    at = find_colon(header)
    element, colon, sequence = header[:at], header[at], header[at + 1 :]
    before = _declare_iterators(sequence, scope, use)
    test = expressions.check_tokens(lex_at(colon, "__begin != __end"), scope, use)
    condition = conversions.to_bool(test)
    step = Block(use, body.simple(lex_at(colon, "++__begin"), scope))
    inner = scope.child()
    initialized = [*element, *lex_at(colon, "= *__begin")]
    declaration = local_declarations.declarations_in(initialized, inner)[-1]
    turn = [*local_declarations.check(declaration, inner), _repeated(body, written, inner)]
    return [*before, tree.Loop(use, condition, Block(use, turn), step)]


def _declare_iterators(written: Tokens, scope: Scope, use: Token) -> list[Statement]:
    """`auto &&__range = written; auto __begin = begin(__range), __end = end(__range);`"""
    sequence = expressions.check(terminals.parse_initializer(written, scope, use), scope)
    if isinstance(sequence, tree.Braced) and sequence.elements:
        array = types.decayed(sequence.elements[0].type).array(None)
        sequence = conversions.convert(sequence, array)
    declarations: list[Statement] = []

    def hold(name: str, value: Expression, by_reference: bool) -> Variable:
        token = use.respelled("NAME", name)
        variable, statement = local_declarations.hidden_variable(
            token, value, scope, by_reference, [use.respelled("="), *written]
        )
        declarations.append(statement)
        scope.add(variable)
        return variable

    whole = variables.refer(hold("__range", sequence, by_reference=True), use, scope)
    for name in ("begin", "end"):
        hold(f"__{name}", _end_of(whole, name, scope), by_reference=False)
    return declarations


def _end_of(sequence: Expression, name: str, scope: Scope) -> Expression:
    """`begin` or `end` of what a range-based `for` runs over."""
    use, type_ = sequence.token, sequence.type
    if isinstance(type_, Array):
        offset = tree.Constant(types.LONG, use, type_.length if name == "end" else 0)
        return operators.binary(use.respelled("+"), sequence, offset, scope)
    own = {each: members.operator_of(sequence, each, use) for each in ("begin", "end")}
    if all(own.values()):
        return calls.call(name, own[name], sequence, [], use)
    if found := lookup.with_associated([], name, [sequence], use, scope):
        return calls.call(name, found, None, [sequence], use)
    raise SourceError(use, f"'{type_}' has no '{name}', so 'for' cannot run over it")


def apply_unroll_hints(attributes: list[Attribute], checked: list[Statement], scope: Scope) -> None:
    match checked:
        case [Block(statements=[*_, tree.Loop() as loop]), *_]:
            for attribute in attributes:
                if attribute.name in _UNROLL_HINTS:
                    loop.unroll = _unroll_count(attribute, scope)


def _unroll_count(attribute: Attribute, scope: Scope) -> int:
    """0 leaves it to the optimiser."""
    if not attribute.arguments:
        return 0
    count = evaluator.integer(attribute.arguments, scope, attribute.token)
    if not 0 <= count < 1 << 31:
        raise SourceError(attribute.token, f"a loop cannot be unrolled {count} times")
    return max(count, 1)
