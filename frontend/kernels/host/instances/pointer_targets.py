"""The instance that a template's name stands for where it converts to a pointer to a function.

The code around the name is checked, and the checker's choice is read from the result.
"""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress

from ....check.conversion import conversions
from ....check.expression import expressions
from ....check.function import functions
from ....check.objects import variables
from ....errors import LimitError, SourceError
from ....model import tree
from ....model.entities import Function, Scope, Variable
from ....model.tree import Expression
from ....names import lookup, terminals
from ....source import Token, Tokens
from ....syntax.brackets import find, kind_at, start_of_group, start_of_postfix
from ....syntax.keywords import NAMED_CASTS
from ....syntax.lambdas import read_lambda


def chosen_at(tokens: Tokens, use: Token, scope: Scope) -> Function | None:
    """None if the code around the name cannot be followed."""
    for check in (_initializer_around, _call_around, _statement_around):
        try:
            whole = check(tokens, use, scope)
        except LimitError:
            raise
        except SourceError:
            continue
        for node in whole.nodes() if whole else ():
            if isinstance(node, tree.FunctionName) and node.token is use and node.function:
                return node.function
    return None


def _start_of_statement(tokens: Tokens, use: Token) -> int:
    """Braces that follow `=`, `,` or another brace are a list's, and belong to the statement."""
    index = use.order
    while index > 0 and (kind := tokens[index - 1].kind) not in (";", "}", "else"):
        if kind == "{" and kind_at(tokens, index - 2) not in ("=", ",", "{", "NAME", "]"):
            break
        index = start_of_group(tokens, index - 1) if kind in (")", "]") else index - 1
        if kind == "return":
            break
        if kind == ")" and kind_at(tokens, index - 1) in ("if", "while", "for"):
            return index + tokens[index].width
    return index


def _variables_named(tokens: Tokens, use: Token, scope: Scope) -> Iterator[Variable]:
    for token in tokens[_start_of_statement(tokens, use) : use.order]:
        with suppress(SourceError):
            found = lookup.unqualified(scope, token.text, use) if token.kind == "NAME" else []
            yield from (each for each in found if isinstance(each, Variable))


def _initializer_around(tokens: Tokens, use: Token, scope: Scope) -> Expression | None:
    for variable in _variables_named(tokens, use, scope):
        if use in variable.declaration.initializer:
            return variables.initializer_of(variable)
    return None


def _call_around(tokens: Tokens, use: Token, scope: Scope) -> Expression | None:
    """Or a named cast."""
    opening = start_of_group(tokens, use.order)
    last = opening - 1
    if kind_at(tokens, last) == ">":
        last = start_of_group(tokens, last, "<", ">") - 1
    if kind_at(tokens, opening) != "(" or kind_at(tokens, last) not in ("NAME", *NAMED_CASTS):
        return None
    written = tokens[start_of_postfix(tokens, last) : opening + tokens[opening].width]
    return expressions.check_tokens(written, scope, use)


def _statement_around(tokens: Tokens, use: Token, scope: Scope) -> Expression | None:
    start = _start_of_statement(tokens, use)
    written = tokens[start : find(tokens, (";",), start)]
    if kind_at(written, 0) != "return":
        return expressions.check_tokens(written, scope, use)
    if scope.frame is None or _is_in_lambda(scope.frame.function.declaration.body or [], use):
        return None
    value = expressions.check(terminals.parse_initializer(written[1:], scope, use), scope)
    return conversions.convert(value, functions.declared_result(scope.frame.function))


def _is_in_lambda(body: Tokens, use: Token) -> bool:
    lambdas = (read_lambda(body, at) for at, token in enumerate(body) if token.kind == "[")
    return any(found and use in (found[0].function.body or ()) for found in lambdas)
