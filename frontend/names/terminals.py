"""Turns tokens into the grammar's terminals, and parses them.

A whole name, with its qualifiers and template arguments, becomes one TYPE or NAME that is already
resolved. Lambdas become one terminal too, and packs are expanded. What is left is context-free.
"""

from __future__ import annotations

from contextlib import suppress

from ..check.expression import expressions, placement, requirements, traits
from ..errors import SourceError
from ..model.entities import Name, Scope
from ..model.types import SIZE, Deduced, Value
from ..source import Token, Tokens
from ..syntax.attributes import read_attributes
from ..syntax.blocks import is_block
from ..syntax.brackets import (
    closing_angle,
    expect,
    find,
    inside,
    kind_at,
    operator_name,
    split,
    start_of_postfix,
)
from ..syntax.declarations import CONVERSION, DESTRUCTOR
from ..syntax.declarators import end_of_parameters, is_declarator_group, is_member_group
from ..syntax.keywords import BASIC_TYPES, NAMED_CASTS, QUALIFIERS, TAG_KEYS
from ..syntax.lambdas import read_lambda
from ..syntax.parser import Syntax, Terminal, parse
from ..syntax.sealing import SECOND_HALF
from ..templates import arguments as template_arguments
from ..templates import packs
from . import lookup, reader, type_ids

_NAME_STARTS = TAG_KEYS | {"NAME", "::", "typename", "decltype", "__typeof__", "operator"}
_SPECIAL = (
    _NAME_STARTS
    | NAMED_CASTS
    | BASIC_TYPES
    | {".", "->", "(", "{", "[", ">", "sizeof", "new", "requires", "__attribute__"}
)
_BETWEEN_COMPARISONS = ("&&", "||", "&", "|", "?", "==", "!=", ".", "->")
_TYPE_ENDS = QUALIFIERS | {"TYPE", "BASIC_TYPE", "VECTOR"}


def parse_tokens(start: str, tokens: Tokens, scope: Scope, near: Token) -> Syntax:
    return parse_terminals(start, classify(tokens, scope), near)


def parse_initializer(tokens: Tokens, scope: Scope, near: Token) -> Syntax:
    """An expression or a braced list."""
    start = "variable_initializer" if kind_at(tokens, 0) == "{" else "expression"
    return parse_tokens(start, tokens, scope, near)


def parse_terminals(start: str, terminals: list[Terminal], near: Token) -> Syntax:
    try:
        return parse(start, terminals, near)
    except SourceError as error:
        # An unknown name was taken for a value; that it is unknown is the better message.
        for _, value, token in terminals:
            if isinstance(value, Name) and value.error and token.order <= error.token.order:
                raise value.error from None
        raise


def classify(tokens: Tokens, scope: Scope) -> list[Terminal]:
    terminals: list[Terminal] = []
    index = 0
    while index < len(tokens):
        token = tokens[index]
        if token.kind in _SPECIAL and (end := _classify_special(tokens, index, scope, terminals)):
            index = end
        else:
            terminals.append((token.kind, token, token))
            index += 1
    if terminals:
        scope.unit.count_tokens(len(terminals), tokens[0])
    return terminals


def _classify_special(tokens: Tokens, index: int, scope: Scope, out: list[Terminal]) -> int | None:
    """Appends what starts at `index` and returns its end, or None if it is a plain terminal."""
    token = tokens[index]
    kind, following = token.kind, kind_at(tokens, index + 1)
    if kind == "NAME" and not token.spaced and out and out[-1][0] in ("STRING", "CHARACTER"):
        out.append(("SUFFIX", token, token))
        return index + 1
    if kind in _NAME_STARTS:
        if kind == "::" and following == "new":
            return index + 1
        if following == "(" and token.text in traits.TAKING_TYPES:
            out += traits.terminals(token, inside(tokens, index + 1), scope)
            return index + 1 + tokens[index + 1].width
        name, end = reader.read_name(tokens, index, scope)
        following = following if end == index + 1 else kind_at(tokens, end)
        if following == "::*":
            out.append(("MEMBER_OF", name, token))
            return end + 1
        # A pack makes a call dependent even if it is empty, and then leaves no other trace.
        expands = scope.has_packs and following == "(" and _ends_in_pack(tokens, end)
        name.written = tokens[index : end + tokens[end].width if expands else end]
        out.append(("NAME" if name.type is None else "TYPE", name, token))
        # `Unknown{...}` stays one operand, which host code can do without.
        return end + tokens[end].width if name.error and following == "{" else end
    if kind == "__attribute__" and following == "(":
        attributes, end = read_attributes(tokens, index)
        out += [("VECTOR", (each, scope), token) for each in type_ids.of_vectors(attributes)]
        return end
    if kind in BASIC_TYPES:
        out.append(("BASIC_TYPE", token, token))
        return index + 1
    if kind in (".", "->") and following in ("NAME", "template", "operator", "~"):
        name, end = _read_member(tokens, index + 1, scope)
        out += [(kind, token, token), ("MEMBER", name, name.token)]
        return end
    if kind == ">" and following == ">" and tokens[index + 1].text == SECOND_HALF:
        out.append((">>", token.respelled(">>"), token))
        return index + 2
    if kind in NAMED_CASTS:
        expect(tokens, index + 1, "<")
        close = closing_angle(tokens, index + 1)
        if close is None:
            raise SourceError(token, "expected '>' after the type")
        target = tokens[index + 2 : close]
        out.append(("NAMED_CAST", (kind, type_ids.resolve(target, scope, token), target), token))
        return close + 1
    if kind == "sizeof" and following == "...":
        expect(tokens, index + 2, "(")
        size = Value(SIZE, len(packs.pack_named(tokens[index + 3], scope).elements))
        out.append(("NAME", reader.named_constant(token, size, scope), token))
        return index + 2 + tokens[index + 2].width
    if kind == "requires":
        holds, end = requirements.evaluate(tokens, index, scope)
        out.append(("true" if holds else "false", token, token))
        return end
    if kind == "new":
        written, end = placement.read_new(tokens, index, scope)
        out.append(("NEW", written, token))
        return end
    return _classify_bracket(tokens, index, scope, out) if token.width > 1 else None


def _classify_bracket(tokens: Tokens, index: int, scope: Scope, out: list[Terminal]) -> int | None:
    token = tokens[index]
    end, first = index + token.width, tokens[index + 1].kind
    if token.kind == "[":
        if first == "[" and (after := read_attributes(tokens, index)[1]) > index:
            return after
        if not (out and out[-1][0] in _TYPE_ENDS) and (found := read_lambda(tokens, index)):
            out.append(("LAMBDA", (found[0], scope), token))
            return found[1]
    elif token.kind == "(" and first == "{" and is_block(contents := inside(tokens, index)):
        out.append(("STATEMENTS", contents, token))
        return end
    elif token.kind == "(" and _continues_a_type(out) and _is_abstract_group(tokens, index):
        out += [("_GROUP", token, token), *classify(tokens[index + 1 : end], scope)]
        if kind_at(tokens, end) == "(":
            suffix = tokens[end : end_of_parameters(tokens, end)]
            out.append(("PARAMETERS", (suffix, scope), tokens[end]))
            return end + len(suffix)
        return end
    elif scope.has_packs and find(contents := inside(tokens, index), ("...",)) < len(contents):
        closing = tokens[end - 1]
        out += [
            (token.kind, token, token),
            *_expand(contents, scope),
            (closing.kind, None, closing),
        ]
        return end
    return None


def _ends_in_pack(tokens: Tokens, opening: int) -> bool:
    return tokens[opening + tokens[opening].width - 2].kind == "..."


def _continues_a_type(terminals: list[Terminal]) -> bool:
    for kind, _, _ in reversed(terminals):
        if kind not in ("*", "&", "&&"):
            return kind in _TYPE_ENDS
    return False


def _is_abstract_group(tokens: Tokens, index: int) -> bool:
    if is_member_group(tokens, index):
        return tokens[index + tokens[index].width - 2].kind != "NAME"
    return is_declarator_group(tokens, index) and all(
        token.kind != "NAME" for token in tokens[index : find(tokens, ("[", ")"), index + 1)]
    )


def _expand(tokens: Tokens, scope: Scope) -> list[Terminal]:
    """The contents of brackets that hold a `...`: a list with expansions in it, or a fold."""
    at = packs.deciding_dots(tokens)
    if kind_at(tokens, at - 1) == "sizeof" and find(tokens, ("...",), at + 1) == len(tokens):
        return classify(tokens, scope)
    if packs.is_fold(tokens, at):
        return packs.fold(tokens, at, scope)
    terminals: list[Terminal] = []
    for item, item_scope in packs.expand(split(tokens, lookup.value_test(scope)), scope):
        terminals += [*classify(item, item_scope), (",", None, tokens[at])]
    return terminals[:-1]


def _read_member(tokens: Tokens, index: int, scope: Scope) -> tuple[Name, int]:
    """The name after `.` or `->`, which is looked up once the object's type is known."""
    is_template = tokens[index].kind == "template"
    index += is_template
    token = tokens[min(index, len(tokens) - 1)]
    if token.kind == "~":
        named, end = reader.read_name([*tokens[index + 1 :], token], 0, scope)
        is_exact = not named.error and not isinstance(named.type, Deduced)  # else the object's own
        return Name(token, DESTRUCTOR, type=named.type if is_exact else None), index + 1 + end
    if token.kind == "operator":
        text, end = operator_name(tokens, index) or (CONVERSION, find(tokens, ("(",), index))
        name = Name(token, text)
        if text == CONVERSION:
            name.type = type_ids.resolve(tokens[index + 1 : end], scope, token)
    elif kind_at(tokens, index + 1) == "::":
        return reader.read_name(tokens, index, scope)
    else:
        name, end = Name(token, token.text), index + 1
    may_be_template = (
        is_template or token.kind == "operator" or name.text in scope.unit.template_names
    )
    if kind_at(tokens, end) == "<" and may_be_template:
        close = closing_angle(tokens, end, lookup.value_test(scope))
        if close is not None and kind_at(tokens, close + 1) == "::":
            return reader.read_name(tokens, index, scope)
        if close is not None and kind_at(tokens, close + 1) == "(":
            written = tokens[end + 1 : close]
            may_compare = not is_template and find(written, _BETWEEN_COMPARISONS) < len(written)
            if not (may_compare and _is_data_member(tokens, index, scope)):
                name.arguments, name.written = template_arguments.read(written, scope), written
                end = close + 1
    return name, end


def _is_data_member(tokens: Tokens, index: int, scope: Scope) -> bool:
    """Then a `<` after it compares, as in `box.min < x && box.max > (y)`."""
    use = tokens[index]
    with suppress(SourceError):
        expressions.check_tokens(
            tokens[start_of_postfix(tokens, index) : index + 1], scope.unevaluated(), use
        )
        return True
    return False
