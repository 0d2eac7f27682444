"""Whether text that only the host or only the device sees may change a launch's sizes.

We read host code as the device's compiler does. Mostly the two differ only inside kernels and the
functions that those call. So each declaration that differs marks its name, a declaration that
mentions a marked name does too, and what counts is whether the code around a launch mentions one.
"""

from __future__ import annotations

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator

from ...preprocess.sides import OneSidedText
from ...source import Source, Token, Tokens
from ...syntax.brackets import find
from ...syntax.declarations import ClassDeclaration, EnumDeclaration, FunctionDeclaration
from ...syntax.lambdas import read_lambda
from .definitions import Placed


def reaches_launches(
    text: OneSidedText,
    file: Tokens,
    placed: list[Placed],
    launching: set[Placed],
    kernels: set[Token],
) -> bool:
    """`launching` are the definitions that lead to a launch, `kernels` the lambdas launched."""
    if text.is_anywhere or not (text.runs or text.macros):
        return text.is_anywhere
    host_parts = {each: list(_host_parts(each, kernels)) for each in placed}
    starts = {source: sorted(run[0].offset for run in runs) for source, runs in text.runs.items()}
    own = {(token.source, token.offset) for runs in text.runs.values() for r in runs for token in r}
    users = defaultdict(list)
    for each, parts in host_parts.items():
        for name in {t.text for part in parts for t in _with_origins(part) if t.kind == "NAME"}:
            users[name].append(each)
    pending = [e for e in placed if any(_holds_any(p, own, starts, file) for p in host_parts[e])]
    for name in text.macros | _declared_for_host_alone(text, placed):
        pending += users.pop(name, ())
    while pending:
        if (differing := pending.pop()) in launching:
            return True
        for name in _names_of(differing):
            pending += users.pop(name, ())
    return False


def _host_parts(placed: Placed, kernels: set[Token]) -> Iterator[Tokens]:
    """Its tokens, but for the kernels that are written in it."""
    yield from ([placed.declaration.token], *placed.head)
    if isinstance(placed.declaration, EnumDeclaration):
        yield [
            token
            for name, value in placed.declaration.enumerators or ()
            for token in (name, *value)
        ]
    if isinstance(placed.declaration, ClassDeclaration):
        yield from _outside_braces(placed.declaration.body or [])
    code, start = placed.code, 0
    for index, token in enumerate(code):
        if token in kernels and token.kind == "[" and (found := read_lambda(code, index)):
            yield code[start:index]
            start = found[1]
    yield code[start:]


def _outside_braces(body: Tokens) -> Iterator[Tokens]:
    """A class's body without those of its functions, which are declarations of their own."""
    start = 0
    while (opening := find(body, ("{",), start + 1)) < len(body):
        yield body[start:opening]
        start = opening + body[opening].width - 1
    yield body[start:]


def _holds_any(
    part: Tokens, own: set[tuple[Source, int]], starts: dict[Source, list[int]], file: Tokens
) -> bool:
    """One-sided tokens, or skipped text among them or right behind them."""
    if not part or any((token.source, token.offset) in own for token in _with_origins(part)):
        return bool(part)
    is_closed = part[-1].kind == "}" or part[-1].order + 1 >= len(file)
    first, last = (
        part[0].written_at,
        (part[-1] if is_closed else file[part[-1].order + 1]).written_at,
    )
    offsets = starts.get(first.source, [])
    end = last.offset if last.source is first.source else len(first.source.text)
    return bisect_left(offsets, first.offset) < bisect_left(offsets, end)


def _with_origins(tokens: Tokens) -> Iterator[Token]:
    for token in tokens:
        behind: Token | None = token
        while behind:
            yield behind
            behind = behind.origin


def _declared_for_host_alone(text: OneSidedText, placed: list[Placed]) -> set[str]:
    """The names that skipped text outside all functions may overload or specialise."""
    edges: dict[Source, list[int]] = defaultdict(list)  # where functions' bodies begin and end
    for each in placed:
        if isinstance(each.declaration, FunctionDeclaration) and (body := each.declaration.body):
            first, last = body[0].written_at, body[-1].written_at
            edges[first.source] += (first.offset, last.offset) * (first.source is last.source)
    names: set[str] = set()
    for source, runs in text.runs.items():
        offsets = sorted(edges[source])
        for run in runs:
            if run[0] in text.skipped and bisect_left(offsets, run[0].offset) % 2 == 0:
                names.update(token.text for token in run)
    return names & {each.name for each in placed}


def _names_of(placed: Placed) -> list[str]:
    """Those through which its value may be used. A kernel's call operator has none."""
    declaration = placed.declaration
    if isinstance(declaration, EnumDeclaration):
        return [placed.name, *(name.text for name, _ in declaration.enumerators or ())]
    if not isinstance(declaration, FunctionDeclaration):
        return [placed.name, *placed.class_names]
    if placed.name.isidentifier():
        return [placed.name]
    is_void = [token.kind for token in declaration.result] == ["void"]
    parameters = [token.text for each in declaration.parameters for token in each.type]
    return [] if is_void else placed.class_names or parameters
