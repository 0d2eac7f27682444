"""The arithmetic of `#if`, in which every number is a 64-bit integer."""

from __future__ import annotations

from collections.abc import Callable

from ...constants import arithmetic, literals
from ...errors import SourceError
from ...model.types import LONG, UNSIGNED_LONG, Integer
from ...source import Token, Tokens
from ...syntax.parser import Syntax, parse
from ..lexer import OPERATOR_WORDS


def holds(directive: Token, tokens: Tokens, weigh: Callable[[Token], None]) -> bool:
    """`tokens` have been macro-expanded. `weigh` is told of each number or name that counts."""
    terminals = []
    for token in tokens:
        if token.text in OPERATOR_WORDS:
            token = token.respelled(OPERATOR_WORDS[token.text])
        terminals.append(("NUMBER" if token.kind == "NAME" else token.kind, token, token))
    return _evaluate(parse("expression", terminals, directive), weigh)[0] != 0


def _evaluate(syntax: Syntax, weigh: Callable[[Token], None] | None) -> tuple[int, Integer]:
    """Without `weigh` the operand is dead: it still gives its type, but cannot fail."""
    match syntax.kind, syntax.children:
        case "number", [token] if token.kind == "NAME":
            if weigh and token.text not in ("true", "false"):
                weigh(token)
            return int(token.text == "true"), LONG
        case "number" | "character", [token]:
            if weigh:
                weigh(token)
            read = literals.number if syntax.kind == "number" else literals.character
            value, type_ = read(token)
            if isinstance(type_, Integer):
                is_unsigned = value >= 1 << 63 or (
                    syntax.kind == "character" or "u" in token.text.lower()
                )
                return int(value), UNSIGNED_LONG if is_unsigned and not type_.signed else LONG
        case "parenthesized", [inner]:
            return _evaluate(inner, weigh)
        case "unary", [operator, operand] if operator.kind in ("+", "-", "~", "!"):
            value, type_ = _evaluate(operand, weigh)
            if operator.kind == "!":
                return int(not value), LONG
            return type_.wrap({"+": value, "-": -value, "~": ~value}[operator.kind]), type_
        case "conditional", [condition, first, second]:
            chosen = _evaluate(condition, weigh)[0] != 0
            yes = _evaluate(first, weigh if chosen else None)
            no = _evaluate(second, None if chosen else weigh)
            type_ = LONG if yes[1] is no[1] is LONG else UNSIGNED_LONG
            return type_.wrap((yes if chosen else no)[0]), type_
        case "logical", [left, operator, right]:
            return _logical(operator.kind == "||", left, right, weigh), LONG
        case "binary", [left, operator, right]:
            operands = _evaluate(left, weigh), _evaluate(right, weigh)
            return _binary(operator, *operands, is_live=weigh is not None)
    raise SourceError(syntax.token, "invalid expression in a preprocessor condition")


def _logical(
    is_or: bool, left: Syntax, right: Syntax, weigh: Callable[[Token], None] | None
) -> int:
    """Where one side decides the result, the other has no say."""
    counted: tuple[Tokens, Tokens] = ([], [])
    first = _evaluate(left, weigh and counted[0].append)[0] != 0
    second = _evaluate(right, None if first == is_or else weigh and counted[1].append)[0] != 0
    if weigh:
        is_by_right = first != is_or and second == is_or
        for token in counted[1] if is_by_right else counted[0] + counted[1]:
            weigh(token)
    return int(first or second if is_or else first and second)


def _binary(
    operator: Token, left: tuple[int, Integer], right: tuple[int, Integer], is_live: bool
) -> tuple[int, Integer]:
    type_ = left[1] if operator.kind in ("<<", ">>") or right[1] is LONG else UNSIGNED_LONG
    first, second = type_.wrap(left[0]), type_.wrap(right[0])
    if operator.kind in arithmetic.COMPARISONS:
        return int(arithmetic.COMPARISONS[operator.kind](first, second)), LONG
    try:
        return type_.wrap(arithmetic.exact(operator.kind, first, second, type_.bits)), type_
    except ArithmeticError as error:
        if is_live:
            raise SourceError(operator, f"{error} in a preprocessor condition") from None
        return 0, type_
