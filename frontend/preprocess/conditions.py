"""The arithmetic of `#if`, in which every number is a 64-bit integer."""

from __future__ import annotations

from ..constants import arithmetic, literals
from ..errors import SourceError
from ..model.types import LONG, UNSIGNED_LONG, Integer
from ..source import Token, Tokens
from ..syntax.parser import Syntax, parse
from .lexer import OPERATOR_WORDS


def holds(directive: Token, tokens: Tokens) -> bool:
    """`tokens` have been macro-expanded, so any name that is left counts as 0."""
    terminals = []
    for token in tokens:
        if token.text in OPERATOR_WORDS:
            token = token.respelled(OPERATOR_WORDS[token.text])
        elif token.kind == "NAME":
            token = token.respelled("NUMBER", "1" if token.text == "true" else "0")
        terminals.append((token.kind, token, token))
    return _evaluate(parse("expression", terminals, directive), True)[0] != 0


def _evaluate(syntax: Syntax, is_live: bool) -> tuple[int, Integer]:
    """Operands that are not live still give their type, but cannot fail."""
    match syntax.kind, syntax.children:
        case "number" | "character", [token]:
            read = literals.number if syntax.kind == "number" else literals.character
            value, type_ = read(token)
            if isinstance(type_, Integer):
                is_unsigned = value >= 1 << 63 or (
                    syntax.kind == "number" and "u" in token.text.lower()
                )
                return int(value), UNSIGNED_LONG if is_unsigned and not type_.signed else LONG
        case "parenthesized", [inner]:
            return _evaluate(inner, is_live)
        case "unary", [operator, operand] if operator.kind in ("+", "-", "~", "!"):
            value, type_ = _evaluate(operand, is_live)
            if operator.kind == "!":
                return int(not value), LONG
            return type_.wrap({"+": value, "-": -value, "~": ~value}[operator.kind]), type_
        case "conditional", [condition, first, second]:
            chosen = _evaluate(condition, is_live)[0] != 0
            yes, no = (
                _evaluate(first, is_live and chosen),
                _evaluate(second, is_live and not chosen),
            )
            type_ = LONG if yes[1] is no[1] is LONG else UNSIGNED_LONG
            return type_.wrap((yes if chosen else no)[0]), type_
        case "logical", [left, operator, right]:
            decided = (_evaluate(left, is_live)[0] != 0) == (operator.kind == "||")
            other = _evaluate(right, is_live and not decided)[0] != 0
            return int(operator.kind == "||" if decided else other), LONG
        case "binary", [left, operator, right]:
            return _binary(operator, _evaluate(left, is_live), _evaluate(right, is_live), is_live)
    raise SourceError(syntax.token, "invalid expression in a preprocessor condition")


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
