"""Walking over tokens without parsing them: brackets, angle brackets, commas and names."""

from __future__ import annotations

from collections.abc import Callable, Container

from .. import limits
from ..errors import ExhaustedError, SourceError
from ..source import Token, Tokens
from .keywords import NAMED_CASTS

# Says that a name is no template, so that a `<` after it compares.
IsValue = Callable[[Token], bool]

_NEVER_IN_ARGUMENTS = frozenset((";", "=", ")", "]", "}"))
_PARAMETER_STARTS = frozenset(("class", "typename", "auto", "int", "bool", "unsigned"))
_BEFORE_ANGLE = NAMED_CASTS | {"NAME", "template"}


def kind_at(tokens: Tokens, index: int) -> str:
    return tokens[index].kind if 0 <= index < len(tokens) else ""


def token_near(tokens: Tokens, index: int) -> Token:
    return tokens[index if index < len(tokens) else -1]


def inside(tokens: Tokens, index: int = 0) -> Tokens:
    """What stands between the bracket at `index` and its partner."""
    return tokens[index + 1 : index + tokens[index].width - 1]


def group_at(tokens: Tokens, index: int) -> Tokens:
    """The bracket at `index`, its contents and its partner."""
    return tokens[index : index + tokens[index].width]


def expect(tokens: Tokens, index: int, kind: str) -> None:
    if kind_at(tokens, index) != kind:
        expected = "a name" if kind == "NAME" else f"'{kind}'"
        raise SourceError(token_near(tokens, index), f"expected {expected}")


def find(tokens: Tokens, kinds: Container[str], index: int = 0) -> int:
    """The first token of one of these kinds outside all brackets, or the end."""
    end = len(tokens)
    while index < end:
        if (token := tokens[index]).kind in kinds:
            return index
        index += token.width
    return end


def closing_parenthesis(tokens: Tokens, index: int, blame: Token | None = None) -> int:
    """For the preprocessor, whose brackets are not matched yet."""
    depth = 0
    if kind_at(tokens, index) == "(":
        for close in range(index, len(tokens)):
            depth += (tokens[close].kind == "(") - (tokens[close].kind == ")")
            if depth == 0:
                return close
    raise SourceError(blame or tokens[index], "expected a list in parentheses")


def _may_take_arguments(tokens: Tokens, index: int, is_value: IsValue | None) -> bool:
    """`is_value` knows only plain names: `a::b` may be a template where `b` is a variable."""
    if tokens[index].kind not in _BEFORE_ANGLE:
        return False
    return not is_value or kind_at(tokens, index - 1) == "::" or not is_value(tokens[index])


def closing_angle(
    tokens: Tokens, index: int, is_value: IsValue | None = None, defaults: bool = False
) -> int | None:
    """The `>` that closes the `<` at `index`, or None if that `<` must be a comparison.

    `defaults` allows `=` inside, as in a template's parameter list.
    """
    opened: list[int] = []
    fallback = None
    while index < len(tokens):
        token = tokens[index]
        if token.kind == "<":
            if not opened or _may_take_arguments(tokens, index - 1, is_value):
                opened.append(index)
                if len(opened) > limits.BRACKET_DEPTH:
                    return None
        elif token.kind == ">":
            opened.pop()
            if not opened:
                return index
            fallback = index
        elif token.kind in _NEVER_IN_ARGUMENTS and not (defaults and token.kind == "="):
            break
        index += token.width
    # Too few `>`: some inner `<` was a comparison, as in `enable_if_t<N < 4>`.
    return None if is_value else fallback


def unclosed_angle(tokens: Tokens, index: int) -> Exception:
    if sum(token.kind == "<" for token in tokens[index:]) > limits.BRACKET_DEPTH:
        return ExhaustedError(tokens[index], f"brackets nest deeper than {limits.BRACKET_DEPTH}")
    return SourceError(tokens[index], "expected '>' after the template's arguments")


def find_outside_angles(
    tokens: Tokens, kinds: Container[str], index: int = 0, is_value: IsValue | None = None
) -> int:
    """Like `find`, but also steps over template arguments."""
    start, end = index, len(tokens)
    while index < end:
        if (token := tokens[index]).kind in kinds:
            return index
        if token.kind != "<":
            index += token.width
            continue
        before = kind_at(tokens, index - 1)
        if index > start and before in _BEFORE_ANGLE:
            if _may_take_arguments(tokens, index - 1, is_value):
                index = closing_angle(tokens, index, is_value, before == "template") or index
        elif before == "]" and kind_at(tokens, index + 1) in _PARAMETER_STARTS:
            index = closing_angle(tokens, index) or index  # `[]<class A, class B>`
        index += 1
    return end


def split(tokens: Tokens, is_value: IsValue | None = None) -> list[Tokens]:
    """The items of a list separated by commas."""
    items, start = [], 0
    while start < len(tokens):
        end = find_outside_angles(tokens, (",",), start, is_value)
        items.append(tokens[start:end])
        start = end + 1
    return items


def operator_name(tokens: Tokens, index: int) -> tuple[str, int] | None:
    """The name that starts with `operator` at `index`, and its end; None for a conversion."""
    kind = kind_at(tokens, index + 1)
    if kind in ("(", "["):
        return f"operator{'()' if kind == '(' else '[]'}", index + 3
    if kind == "STRING" and index + 2 < len(tokens):
        return f'operator""{tokens[index + 2].text}', index + 3
    if kind in ("new", "delete") and kind_at(tokens, index + 2) == "[":
        return f"operator {kind}[]", index + 4
    if kind in ("new", "delete"):
        return f"operator {kind}", find(tokens, ("(",), index)
    if kind == ">" and tokens[index + 1].text == ">>":
        return "operator>>", index + 3
    if kind and not kind[0].isalpha() and kind[0] not in "_:":
        return f"operator{kind}", index + 2
    return None


def skip_name(tokens: Tokens, index: int, is_value: IsValue | None = None) -> int:
    """The end of a name such as `::a::b<c, 1>::d`, or `index` if none starts there."""
    if (kind := kind_at(tokens, index)) == "typename":
        kind = kind_at(tokens, index := index + 1)
    if kind == "::":
        kind = kind_at(tokens, index := index + 1)
    while True:
        if kind in ("decltype", "__typeof__") and kind_at(tokens, index + 1) == "(":
            index += 1 + tokens[index + 1].width
        elif kind == "NAME":
            following = kind_at(tokens, index := index + 1)
            if following not in ("<", "::"):
                return index
            if following == "<" and _may_take_arguments(tokens, index - 1, is_value):
                close = closing_angle(tokens, index, is_value)
                index = index if close is None else close + 1
        else:
            return index
        if kind_at(tokens, index) != "::":
            return index
        index += 1 + (kind_at(tokens, index + 1) == "template")
        kind = kind_at(tokens, index)


def start_of_group(tokens: Tokens, index: int, openers: str = "([{", closers: str = ")]}") -> int:
    """The bracket that is still open just before `index`, or -1."""
    depth = 0
    for at in range(index - 1, -1, -1):
        kind = tokens[at].kind
        depth += (len(kind) == 1 and kind in closers) - (len(kind) == 1 and kind in openers)
        if depth < 0:
            return at
    return -1


def start_of_postfix(tokens: Tokens, index: int) -> int:
    """Where `a.b<c>()[d]->e::f` begins, given the index of its last name."""
    while True:
        index -= kind_at(tokens, index - 1) == "template"
        if kind_at(tokens, index - 1) not in (".", "->", "::"):
            return index
        is_scope = tokens[index - 1].kind == "::"
        index -= 1
        while not is_scope and kind_at(tokens, index - 1) in (")", "]", "}"):
            index = start_of_group(tokens, index - 1)
        if kind_at(tokens, index - 1) == ">":
            index = max(start_of_group(tokens, index - 1, "<", ">"), 0)
        if kind_at(tokens, index - 1) not in ("NAME", "this", "decltype", *NAMED_CASTS):
            return index
        index -= 1
