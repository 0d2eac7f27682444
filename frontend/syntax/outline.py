"""Splits tokens into declarations without looking any name up.

Host code that we could never type-check passes through here unharmed: all that is needed of it
is where each declaration ends and what it declares.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from itertools import pairwise

from ..errors import SourceError
from ..source import Tokens
from .attributes import as_specifiers, read_attributes
from .brackets import (
    IsValue,
    expect,
    find,
    find_outside_angles,
    inside,
    kind_at,
    skip_name,
    split,
)
from .declarations import (
    CONSTRUCTOR,
    AliasDeclaration,
    ClassDeclaration,
    Declaration,
    Folded,
    NamespaceDeclaration,
    StaticAssertion,
    Unreadable,
    UsingDeclaration,
    VariableDeclaration,
)
from .declarators import DeclaratorReader, is_declarator_group
from .keywords import BASIC_TYPES, QUALIFIERS, SPECIFIERS, TAG_KEYS
from .signatures import read_template_header, skip_constraint

FOLDED = "FOLDED"
ACCESS = ("public", "private", "protected")
_DECLARATION_STARTS = (
    SPECIFIERS | QUALIFIERS | TAG_KEYS | {"using", "namespace", "static_assert", "template"}
)


def outline(
    tokens: Tokens,
    is_value: IsValue | None = None,
    class_name: str | None = None,
    access: str = "public",
) -> Iterator[Declaration]:
    """`is_value` tells the variable `T a(b);` from the function, by what `b` is."""
    index = 0
    while index < len(tokens):
        token = tokens[index]
        if token.kind == ";":
            index += 1
        elif token.kind == FOLDED:
            yield Folded(token, token.text, access=access)
            index += 1
        elif token.kind in ACCESS and kind_at(tokens, index + 1) == ":":
            access, index = token.kind, index + 2
        elif token.kind == "extern" and kind_at(tokens, index + 1) == "STRING":
            index += 2
            if kind_at(tokens, index) == "{":
                yield from outline(inside(tokens, index), is_value)
                index += tokens[index].width
        else:
            try:
                declarations, end = read_declarations(tokens, index, is_value, class_name)
            except SourceError as error:
                end = find(tokens, (";", "{"), index)
                end += tokens[end].width if end < len(tokens) else 0
                declarations = [Unreadable(token, "", tokens[index:end], error)]
            for declaration in declarations:
                declaration.access = access
                yield declaration
            index = end


def members_of(declaration: ClassDeclaration) -> list[Declaration]:
    if declaration.members is None:
        access = "private" if declaration.key == "class" else "public"
        body = (declaration.body or [])[1:-1]
        declaration.members = list(outline(body, None, declaration.name, access))
    return declaration.members


def namespace_members(
    declaration: NamespaceDeclaration, is_value: IsValue | None = None
) -> Iterator[Declaration]:
    """One at a time on the first pass, since `is_value` must know of those before."""
    if declaration.members is None:
        members = []
        for member in outline(declaration.body, is_value):
            members.append(member)
            yield member
        declaration.members = members
    else:
        yield from declaration.members


def walk(declarations: Iterable[Declaration]) -> Iterator[Declaration]:
    """These declarations, and all that their namespaces and classes hold."""
    for declaration in declarations:
        yield declaration
        if isinstance(declaration, NamespaceDeclaration):
            yield from walk(namespace_members(declaration))
        elif isinstance(declaration, ClassDeclaration):
            yield from walk(members_of(declaration))


def template_names(declarations: Iterable[Declaration]) -> set[str]:
    return {each.name for each in walk(declarations) if each.template_headers}


def looks_like_declaration(tokens: Tokens) -> bool:
    """Whether a statement has the shape of a declaration. So has `a * b;`, whatever `a` is."""
    index = read_attributes(tokens, 0)[1]
    kind = kind_at(tokens, index)
    if kind in _DECLARATION_STARTS:
        return True
    end = index + 1 if kind in BASIC_TYPES else skip_name(tokens, index)
    if end == index:
        return False
    if kind_at(tokens, end) == "(":
        after = kind_at(tokens, end + tokens[end].width)
        return is_declarator_group(tokens, end) and (kind in BASIC_TYPES or after in ("[", "("))
    if kind in BASIC_TYPES:
        return kind_at(tokens, end) != "{"
    while kind_at(tokens, end) in ("*", "&", "&&", *QUALIFIERS, *SPECIFIERS):
        end += 1
    return kind_at(tokens, read_attributes(tokens, end)[1]) in ("NAME", *BASIC_TYPES)


def read_declarations(
    tokens: Tokens, index: int, is_value: IsValue | None, class_name: str | None
) -> tuple[list[Declaration], int]:
    """Those of the statement at `index`, and where it ends."""
    headers, constraints, specifiers = [], [], set()
    index += kind_at(tokens, index) == "extern" and kind_at(tokens, index + 1) == "template"
    while kind_at(tokens, index) == "template":
        if kind_at(tokens, index + 1) != "<":
            specifiers.add("extern" if kind_at(tokens, index - 1) == "extern" else "instantiation")
            specifiers.add("template")
            index += 1
            break
        header, index = read_template_header(tokens, index + 1)
        headers.append(header)
        if kind_at(tokens, index) == "requires":
            end = skip_constraint(tokens, index + 1)
            constraints.append(tokens[index + 1 : end])
            index = end
    kind = kind_at(tokens, index)
    if kind == "namespace" or (kind == "inline" and kind_at(tokens, index + 1) == "namespace"):
        return _namespace(tokens, index)
    if kind in ("using", "static_assert", "concept"):
        end = find(tokens, (";",), index)
        declarations = _keyword_declaration(tokens[index:end], class_name)
        index = end + 1
    else:
        reader = DeclaratorReader(tokens, index, is_value, class_name)
        declarations = reader.read_declaration()
        index = reader.index
    if declarations:
        declared = declarations[-1]
        invented = declared.template_headers  # for parameters written `auto`
        if invented and headers:
            headers[-1] += invented.pop()
        declared.template_headers = headers + invented
        declared.constraints += constraints
        declared.specifiers |= specifiers
    return declarations, index


def _namespace(tokens: Tokens, index: int) -> tuple[list[Declaration], int]:
    token = tokens[index]
    end = find(tokens, ("{", "=", ";"), index)
    names = [each for each in tokens[index:end] if each.kind == "NAME"]
    if kind_at(tokens, end) == "=" and names:
        stop = find(tokens, (";",), end)
        expect(tokens, end + 1 + (kind_at(tokens, end + 1) == "::"), "NAME")
        return [UsingDeclaration(names[0], names[0].text, tokens[end + 1 : stop])], stop + 1
    expect(tokens, end, "{")
    inline = {after for before, after in pairwise(tokens[index:end]) if before.kind == "inline"}
    name = names.pop() if names else token.respelled("NAME", "")
    declaration = NamespaceDeclaration(name, name.text, inside(tokens, end))
    if token.kind == "inline" or name in inline or not name.text:
        declaration.specifiers.add("inline")
    for outer in reversed(names):
        declaration = NamespaceDeclaration(outer, outer.text, [], [declaration])
        declaration.specifiers.update(["inline"] * (outer in inline))
    return [declaration], end + tokens[end].width


def _keyword_declaration(tokens: Tokens, class_name: str | None) -> list[Declaration]:
    token = tokens[0]
    if token.kind == "static_assert":
        expect(tokens, 1, "(")
        return [StaticAssertion(token, "", inside(tokens, 1))]
    if kind_at(tokens, 1) in ("namespace", "enum"):
        expect(tokens, 2 + (kind_at(tokens, 2) == "::"), "NAME")
        return [UsingDeclaration(token, "", tokens[2:], specifiers={tokens[1].kind})]
    equals = find_outside_angles(tokens, ("=",))
    if equals < len(tokens) and tokens[equals - 1].kind != "operator":
        expect(tokens, 1, "NAME")
        name = tokens[1]
        if token.kind == "concept":
            type_ = [token.respelled("bool")]
            return [
                VariableDeclaration(
                    name, name.text, type_, tokens[equals:], specifiers={"constexpr", "concept"}
                )
            ]
        attributes = read_attributes(tokens, 2)[0]
        written = [*as_specifiers(attributes), *tokens[equals + 1 :]]
        return [AliasDeclaration(name, name.text, written, attributes=attributes)]
    declarations: list[Declaration] = []
    for target in filter(None, split(tokens[1:])):
        path = target[:-1] if len(target) > 1 and target[-1].kind == "..." else target
        spelled = "".join(each.text for each in path[find(path, ("operator",)) :]) or path[-1].text
        if spelled in [each.text for each in path[:-2]] and class_name is not None:
            spelled, target = CONSTRUCTOR, path[:-2] + target[len(path) :]  # `using Base::Base`
        declarations.append(UsingDeclaration(target[-1], spelled, target))
    return declarations
