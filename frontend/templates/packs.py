"""Pack expansion: the pattern's tokens are read once for each element, in a scope of its own."""

from __future__ import annotations

from collections.abc import Iterator

from ..errors import SourceError
from ..model.entities import Alias, Entity, Pack, Scope
from ..model.types import Expansion
from ..names import lookup, terminals
from ..source import Token, Tokens
from ..syntax import brackets
from ..syntax.brackets import kind_at, start_of_group
from ..syntax.parser import Terminal

FOLD_OPERATORS = frozenset(
    "+ - * / % ^ & | << && || , == != < <= >= = += -= *= /= %= |= &= ^= <<= >>= .* ->*".split()
)
_WHOLE = "..."  # appended to a pack's name, to find it while one of its elements hides it


def declare(scope: Scope, pack: Pack) -> None:
    scope.add(pack)
    scope.add(pack, pack.name + _WHOLE)
    scope.has_packs = True


def find(token: Token, scope: Scope) -> Pack | None:
    found = lookup.unqualified(scope, token.text + _WHOLE, token) if token.kind == "NAME" else []
    return found[0] if found and isinstance(found[0], Pack) else None


def pack_named(token: Token, scope: Scope) -> Pack:
    if pack := find(token, scope):
        return pack
    raise SourceError(token, f"'{token.text}' is not a parameter pack")


def are_in(tokens: Tokens, scope: Scope) -> bool:
    return scope.has_packs and any(find(token, scope) for token in tokens)


def deciding_dots(tokens: Tokens) -> int:
    """Within brackets: the `...` of a fold, as in `f<P...> && ...`, or else the first."""
    first = at = brackets.find(tokens, ("...",))
    while at < len(tokens):
        before = kind_at(tokens, at - 1)
        if before in FOLD_OPERATORS and kind_at(tokens, at + 1) in (before, ""):
            return at
        at = brackets.find(tokens, ("...",), at + 1)
    return first


def is_fold(tokens: Tokens, at: int) -> bool:
    """For the contents of brackets, whose `deciding_dots` are at `at`."""
    before, after = kind_at(tokens, at - 1), kind_at(tokens, at + 1)
    compares = before == ">" and start_of_group(tokens, at - 1, "<", ">") < 0
    return at == 0 or before in FOLD_OPERATORS or compares or before == after == ">"


def _unexpanded(pattern: Tokens, scope: Scope) -> dict[str, Pack]:
    """The packs in it, but for those that an inner `...` expands or counts."""
    return {
        pack.name: pack
        for index, token in enumerate(pattern)
        if kind_at(pattern, index + 1) != "..."
        if (kind_at(pattern, index - 2), kind_at(pattern, index - 1)) != ("...", "(")
        if kind_at(pattern, index - 1) not in (".", "->", "::") and (pack := find(token, scope))
    }


def element_scopes(pattern: Tokens, scope: Scope) -> Iterator[tuple[Scope, bool]]:
    """A scope for each element, and whether that stands for a pack that is still being deduced."""
    expanded = _unexpanded(pattern, scope)
    if not expanded:
        raise SourceError(pattern[-1], "there is no parameter pack for '...' to expand")
    if len({len(pack.elements) for pack in expanded.values()}) > 1:
        raise SourceError(pattern[0], f"the packs {', '.join(expanded)} differ in length")
    for elements in zip(*(pack.elements for pack in expanded.values()), strict=True):
        inner, is_open = scope.child(), False
        element: Entity
        for name, element in zip(expanded, elements, strict=True):
            if isinstance(element, Alias) and isinstance(element.type, Expansion):
                element, is_open = (
                    Alias(name, element.token, scope, None, element.type.pattern),
                    True,
                )
            inner.add(element, name)
        yield inner, is_open


def expand(items: list[Tokens], scope: Scope) -> Iterator[tuple[Tokens, Scope]]:
    for item in items:
        if len(item) > 1 and item[-1].kind == "...":
            yield from ((item[:-1], inner) for inner, _ in element_scopes(item[:-1], scope))
        else:
            yield item, scope


def fold(tokens: Tokens, at: int, scope: Scope) -> list[Terminal]:
    """`left op ... op right`, either side of which may be missing, with explicit parentheses."""
    dots = tokens[at]
    operator = tokens[at - 1] if at else tokens[min(1, len(tokens) - 1)]
    width = 2 if operator.kind == ">" and operator.text != ">" else 1  # `>>` is two tokens
    operator = operator.respelled(">>") if width == 2 else operator
    left, right = tokens[: max(at - width, 0)], tokens[at + 1 + width :]
    is_left_fold = not left or bool(_unexpanded(right, scope))
    pattern, initial = (right, left) if is_left_fold else (left, right)
    if not pattern:
        raise SourceError(dots, "expected an expression to fold")
    operands = [terminals.classify(pattern, inner) for inner, _ in element_scopes(pattern, scope)]
    if initial:
        operands.insert(0 if is_left_fold else len(operands), terminals.classify(initial, scope))

    def plain(kind: str) -> Terminal:
        return kind, dots.respelled(kind), dots

    if not operands:
        empty = {"&&": ["true"], "||": ["false"], ",": ["(", "void", ")", "true"]}.get(
            operator.kind
        )
        if empty is None:
            raise SourceError(dots, f"a fold of '{operator.text}' over an empty pack has no value")
        return terminals.classify([dots.respelled(kind) for kind in empty], scope)
    result = operands.pop(0 if is_left_fold else -1)
    for operand in operands if is_left_fold else reversed(operands):
        first, second = (result, operand) if is_left_fold else (operand, result)
        result = [plain("("), *first, plain(operator.kind), *second, plain(")")]
    return result
