"""Says where a patch can write a kernel's bounds, and how to spell its local size there."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator

from ....core.description import AttributeSite
from ....core.diagnostics import Span
from ...check.function import functions
from ...constants import evaluator
from ...diagnostics import span_of
from ...errors import SourceError
from ...model.entities import Function, NamedValue, Scope, Variable
from ...model.types import Integer
from ...names import lookup
from ...source import Token, Tokens, spell
from ...syntax.brackets import inside, split, start_of_group
from ..reading.launch import Launch


def count_sharers(launches: list[Launch]) -> None:
    """Tells each launch how many kernels are made from its text. One that failed may be such."""

    def place(token: Token) -> tuple[str, int]:
        return token.source.name, token.offset

    by_text = Counter(place(each.function.token) for each in launches if each.function)
    failed = Counter(place(each.token) for each in launches if not each.function)
    for each in launches:
        if each.function:
            each.sharers = by_text[place(each.function.token)] + failed[place(each.token)]


def attribute_site(launch: Launch, function: Function) -> AttributeSite:
    declaration = function.declaration
    opening = declaration.parameters_at
    written = tuple(
        (each.name, _span(each.token))
        for each in launch.attributes
        if each.namespace == "intel" and each.name.startswith(("max_work_group", "min_work_group"))
    )
    needs_parentheses = opening is not None and opening.kind != "("
    body = declaration.body[0] if function.is_lambda and declaration.body else None
    has_tail = declaration.result[0].offset != declaration.token.offset or declaration.constraints
    is_free = body is opening if needs_parentheses else not has_tail
    return AttributeSite(
        _span(opening),
        needs_parentheses,
        written,
        function.is_lambda,
        _span(body) if is_free else None,
        launch.sharers,
        _spelled_local_size(launch, function, body) if body else None,
        tuple(_template_values(function)),
        function.scope.is_templated and function.token.source.name != function.scope.unit.file,
    )


def _template_values(function: Function) -> Iterator[tuple[str, int]]:
    scope: Scope | None = functions.signature(function)
    hidden = set()
    while scope:
        for name, (entity, *_) in ((n, found) for n, found in scope.names.items() if found):
            is_parameter = isinstance(entity, NamedValue) and not entity.enumeration
            value = entity.value if isinstance(entity, NamedValue) and is_parameter else None
            if value and isinstance(value.type, Integer) and name and name not in hidden:
                yield name, int(value.number)
            hidden.add(name)
        scope = scope.parent if scope.parent and scope.parent.is_templated else None


def _span(token: Token | None) -> Span | None:
    return span_of(token) if token and token.origin is None else None


def _spelled_local_size(launch: Launch, function: Function, body: Token) -> tuple[str, ...] | None:
    """In a template: the launch's own constant expressions, if they mean the same in the lambda."""
    enclosing, local_size = launch.enclosing, launch.sites[0].local_size
    is_instance = enclosing.arguments or (enclosing.owner and enclosing.owner.arguments)
    if not (launch.extent and local_size and (is_instance or launch.sharers > 1)):
        return None
    if any(site.at != launch.sites[0].at for site in launch.sites):
        return None
    inner = functions.signature(function).unevaluated()
    try:
        ranges, scope = _parts(*launch.extent, "nd_range")
        if len(ranges) != 2:
            return None
        sizes, scope = _parts(ranges[1], scope, "range")
        moved = [_moved(size, scope, inner, body) for size in sizes]
        values = tuple(evaluator.integer(size, inner, body) for size in moved)
    except SourceError:
        return None
    return tuple(map(spell, sizes)) if values == local_size else None


def _parts(tokens: Tokens, scope: Scope, class_name: str) -> tuple[list[Tokens], Scope]:
    """What an object of that class is constructed from, and the scope where that is written."""
    if len(tokens) == 1 and tokens[0].kind == "NAME":
        match lookup.unqualified(scope, tokens[0].text, tokens[0]):
            case [Variable() as variable] if not evaluator.is_constant(variable):
                if variable.is_parameter or not (initializer := variable.declaration.initializer):
                    raise SourceError(tokens[0], "its value is not written here")
                if initializer[0].kind == "=":
                    return _parts(initializer[1:], variable.scope, class_name)
                return split(inside(initializer), lookup.value_test(scope)), variable.scope
    if tokens and tokens[-1].kind in (")", "}"):
        opening = start_of_group(tokens, len(tokens) - 1)
        head = [token.text for token in tokens[:opening] if token.text not in ("cl", "sycl", "::")]
        if tokens[opening].kind == "{" if not head else head[0] == class_name:
            return split(inside(tokens, opening), lookup.value_test(scope)), scope
    return [tokens], scope


def _moved(tokens: Tokens, scope: Scope, inner: Scope, body: Token) -> Tokens:
    """The tokens as if they stood before the lambda's body."""
    moved = []
    for index, token in enumerate(tokens):
        moved.append(copy := token.respelled(token.kind, token.text))
        copy.order, copy.width = body.order, token.width
        is_member = index > 0 and tokens[index - 1].kind in ("::", ".", "->", "template")
        is_looked_up = token.kind == "NAME" and not is_member
        if token.kind == "[":
            raise SourceError(token, "it cannot be copied into an attribute")
        meant = is_looked_up and lookup.unqualified(scope, token.text, token)
        if is_looked_up and meant != lookup.unqualified(inner, copy.text, copy):
            raise SourceError(token, "it means something else in the lambda")
    return moved
