"""What host code anywhere in the file may do to a launch, as far as its tokens show."""

from __future__ import annotations

from ....source import Token, Tokens
from ....syntax.brackets import find, inside, kind_at, skip_name, split
from ....syntax.declarations import Declaration, VariableDeclaration
from ....syntax.outline import walk

ANY = "*"


def specialization_constants(tokens: Tokens, declarations: list[Declaration]) -> set[str]:
    """The names of those that it sets. One that is named through another name may be `ANY`."""
    found = set()
    for token in tokens:
        if token.text == "set_specialization_constant" and kind_at(tokens, token.order + 1) == "<":
            named = {each.text for each in tokens[token.order : find(tokens, ("(",), token.order)]}
            found |= named & _declared_constants(declarations) or {ANY}
    return found


def _declared_constants(declarations: list[Declaration]) -> set[str]:
    return {
        each.name
        for each in walk(declarations)
        if isinstance(each, VariableDeclaration) and each.type[-1:] and each.type[-1].kind != "&"
        if any(token.text == "specialization_id" for token in each.type)
    }


def range_with_offset(tokens: Tokens) -> Token | None:
    """The first `nd_range` that is made from three arguments."""
    for token in tokens:
        if token.text == "nd_range":
            at = skip_name(tokens, token.order)
            at += kind_at(tokens, at) == "NAME"
            at += kind_at(tokens, at) == "="
            if kind_at(tokens, at) in ("(", "{") and _are_three_values(split(inside(tokens, at))):
                return token
    return None


def _are_three_values(items: list[Tokens]) -> bool:
    """Not a function's parameters, each of which ends in a type and a name."""
    declares = (
        kind_at(each, len(each) - 1) == "NAME" and len(each) > 1 and each[-2].kind.isalpha()
        for each in items
    )
    is_zero = len(items) == 3 and [token.text for token in items[2]] == ["0"]
    return len(items) == 3 and not any(declares) and not is_zero
