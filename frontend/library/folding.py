"""Folds a header, so that a compile reads only the declarations whose names it looks up.

The declarations of one name are cut out of their namespace or class, and one FOLDED token takes
their place. What must be known without a lookup stays: fields, special members, plain enumerations,
and what adds to another header's declarations.
"""

from __future__ import annotations

from ..source import Token, Tokens
from ..syntax.brackets import find, inside
from ..syntax.declarations import (
    AliasDeclaration,
    ClassDeclaration,
    Declaration,
    EnumDeclaration,
    FunctionDeclaration,
    NamespaceDeclaration,
    Unreadable,
)
from ..syntax.outline import ACCESS, FOLDED, read_declarations

Folds = dict[Token, Tokens]  # what each FOLDED token stands for, which may have more of them


def fold(tokens: Tokens, folds: Folds, class_name: str | None = None) -> Tokens:
    """`tokens` are a file, or what the braces of a namespace or a class hold."""
    kept: Tokens = []
    by_name: dict[str, Tokens] = {}
    index = 0
    while index < len(tokens):
        first = tokens[index]
        if first.kind == ";":
            index += 1
        elif first.kind in ACCESS:
            kept += tokens[index : index + 2]
            index, by_name = index + 2, {}
        else:
            declarations, end = read_declarations(tokens, index, None, class_name)
            declared = declarations[0]
            written = _with_members_folded(declared, tokens[index:end], folds)
            written += [first.respelled(";")] * (written[-1].kind != ";")
            if len(declarations) > 1 or not _can_wait(declared, class_name is not None):
                kept += written
            elif declared.name in by_name:
                by_name[declared.name] += written
            elif _adds_to_template(declared):
                kept += written
            else:
                kept.append(first.respelled(FOLDED, declared.name))
                by_name[declared.name] = folds[kept[-1]] = written
            index = end
    return kept


def _with_members_folded(declaration: Declaration, written: Tokens, folds: Folds) -> Tokens:
    if isinstance(declaration, ClassDeclaration) and declaration.body:
        at, class_name = written.index(declaration.body[0]), declaration.name
    elif isinstance(declaration, NamespaceDeclaration):
        at, class_name = find(written, ("{",)), None
    else:
        return written
    members, closing = fold(inside(written, at), folds, class_name), at + written[at].width - 1
    written[at].width = len(members) + 2
    return [*written[: at + 1], *members, *written[closing:]]


def _can_wait(declaration: Declaration, is_member: bool) -> bool:
    name = declaration.name
    if not name or name.startswith("(") or declaration.qualifier:
        return False
    if isinstance(declaration, FunctionDeclaration):
        return name != "operator=" and declaration.specifiers.isdisjoint(("default", "virtual"))
    if is_member:
        return isinstance(declaration, AliasDeclaration)
    if isinstance(declaration, EnumDeclaration):
        return declaration.is_scoped
    return not isinstance(declaration, (NamespaceDeclaration, Unreadable))


def _adds_to_template(declaration: Declaration) -> bool:
    """A specialisation, or what may be a deduction guide. It must follow its template."""
    is_explicit = [] in declaration.template_headers
    return is_explicit or declaration.specialized_for is not None or "->" in declaration.specifiers
