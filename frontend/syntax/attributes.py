"""Reads `[[...]]`, `__attribute__((...))` and `alignas(...)`. Arguments stay as tokens."""

from __future__ import annotations

from ...core.tuples import NamedTuple
from ..source import Token, Tokens
from .brackets import inside, kind_at, split

ATTRIBUTE_STARTS = frozenset(("[", "__attribute__", "alignas"))
VECTOR_ATTRIBUTES = ("vector_size", "ext_vector_type")


class Attribute(NamedTuple):
    token: Token
    namespace: str  # "gnu" for the `__attribute__` spelling
    name: str
    arguments: Tokens

    @property
    def spelling(self) -> str:
        return f"{self.namespace}::{self.name}" if self.namespace else self.name


def read_attributes(tokens: Tokens, index: int) -> tuple[list[Attribute], int]:
    """All attributes that start at `index`, and the index after them."""
    attributes: list[Attribute] = []
    while index + 1 < len(tokens) and (token := tokens[index]).kind in ATTRIBUTE_STARTS:
        following = tokens[index + 1]
        if token.kind == "[":
            if following.kind != "[" or following.width != token.width - 2:
                break
            attributes += _read_list(inside(tokens, index + 1), "")
            index += token.width
        elif following.kind != "(":
            break
        else:
            contents = inside(tokens, index + 1)
            if token.kind == "alignas":
                attributes.append(Attribute(token, "gnu", "aligned", contents))
            else:
                attributes += _read_list(contents[1:-1], "gnu")
            index += 1 + following.width
    return attributes, index


def as_specifiers(attributes: list[Attribute]) -> Tokens:
    """Those that make a vector belong to the type, wherever in a declaration they stand."""
    tokens: Tokens = []
    for each in attributes:
        if each.name in VECTOR_ATTRIBUTES:
            head = [each.token.respelled(kind) for kind in ("__attribute__", "(", "(", "NAME", "(")]
            head[3].text, count = each.name, len(each.arguments)
            head[1].width, head[2].width, head[4].width = count + 7, count + 5, count + 2
            tokens += [*head, *each.arguments, *[each.token.respelled(")")] * 3]
    return tokens


def _read_list(tokens: Tokens, namespace: str) -> list[Attribute]:
    if kind_at(tokens, 0) == "using" and kind_at(tokens, 2) == ":":
        namespace, tokens = tokens[1].text, tokens[3:]
    attributes = []
    for item in filter(None, split(tokens)):
        is_scoped = kind_at(item, 1) == "::" and len(item) > 2
        at = 2 * is_scoped
        arguments = inside(item, at + 1) if kind_at(item, at + 1) == "(" else []
        scope = item[0].text if is_scoped else namespace
        attributes.append(Attribute(item[0], scope, item[at].text.strip("_"), arguments))
    return attributes
