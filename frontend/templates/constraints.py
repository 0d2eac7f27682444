"""`requires` clauses and concepts: whether they hold, and which of two asks for more."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from itertools import product

from ...core.tuples import NamedTuple
from ..constants import evaluator
from ..errors import LimitError, SourceError, UndecidedError
from ..model.entities import Function, Scope, Template
from ..names import reader
from ..source import Token, Tokens
from ..syntax.brackets import closing_angle, find, find_outside_angles, kind_at, split
from ..syntax.declarations import (
    Declaration,
    FunctionDeclaration,
    TemplateParameter,
    VariableDeclaration,
)

_MOST_ALTERNATIVES = 4096
Spelling = tuple[str, ...]
Renaming = dict[str, Spelling]  # what each parameter stands for, in terms of positions


def check(declaration: Declaration, scope: Scope) -> None:
    for constraint in declaration.constraints:
        if not holds(constraint, scope, declaration.token):
            raise SourceError(constraint[0], "its constraint is not satisfied")


def holds(tokens: Tokens, scope: Scope, near: Token) -> bool:
    """An operand of `&&` or `||` is read only if it matters, and is false if it makes no sense."""
    operator, operands = _operands(tokens)
    if operator:
        outcomes = (holds(each, scope, near) for each in operands)
        return all(outcomes) if operator == "&&" else any(outcomes)
    try:
        return evaluator.condition(operands[0], scope, near)
    except UndecidedError:
        raise
    except SourceError:
        return False


def _operands(tokens: Tokens) -> tuple[str, list[Tokens]]:
    """The loosest of `||` and `&&` with its operands, or "" and the whole without parentheses."""
    whole = tokens
    while kind_at(tokens, 0) == "(" and tokens[0].width == len(tokens):
        tokens = tokens[1:-1]
    if find_outside_angles(tokens, ("?", ",", "...")) < len(tokens):
        return "", [whole]
    for operator in ("||", "&&"):
        operands, start = [], 0
        while (end := find_outside_angles(tokens, (operator,), start)) < len(tokens):
            operands.append(tokens[start:end])
            start = end + 1
        if operands:
            return operator, [*operands, tokens[start:]]
    return "", [tokens]


class _Atom(NamedTuple):
    """Two are the same only if they come from one place in the source."""

    place: Token | None
    spelling: Spelling


Alternatives = list[frozenset[_Atom]]  # the constraint holds if all atoms of one of them do


def is_stricter(first: Function | Template, second: Function | Template) -> bool:
    ones, others = _alternatives_of(first), _alternatives_of(second)
    return _implies(ones, others) and not _implies(others, ones)


def are_alike(first: Function | Template, second: Function | Template) -> bool:
    """Whether two declarations have the same constraints, as those of one thing must."""
    return _as_written(first) == _as_written(second)


def _as_written(entity: Function | Template) -> list[Spelling]:
    """With the types of value parameters such as `enable_if_t<...>`, which constrain as well."""
    renaming = _positions(entity)
    written = []
    for position, parameter in enumerate(_parameters_of(entity)):
        is_dependent = any(token.text in renaming for token in parameter.type)
        if parameter.kind == "value" and (is_dependent or concept_id(parameter.type, entity.scope)):
            written.append((f"#{position}", *_spell(parameter.type, renaming)))
    for clause in filter(None, entity.declaration.constraints):
        place = "trailing" if clause[0].order > entity.declaration.token.order else "leading"
        written.append((place, *_spell(clause, renaming)))
    return written


def _parameters_of(entity: Function | Template) -> list[TemplateParameter]:
    return entity.parameters if isinstance(entity, Template) else []


def _positions(entity: Function | Template) -> Renaming:
    names = [each.name for each in _parameters_of(entity)]
    if isinstance(entity.declaration, FunctionDeclaration):
        names += [each.name for each in entity.declaration.parameters]
    renaming: Renaming = {name: (f"#{position}",) for position, name in enumerate(names) if name}
    # A member's definition outside its class may give the class's parameters other names.
    outer: Scope | None = entity.scope
    while outer is not None:
        if outer.template:
            for position, parameter in enumerate(outer.template.parameters):
                renaming.setdefault(parameter.name, (f"outer #{position}",))
        outer = outer.parent
    return renaming


def _implies(ones: Alternatives, others: Alternatives) -> bool:
    return all(any(other <= one for other in others) for one in ones)


def _alternatives_of(entity: Function | Template) -> Alternatives:
    return _all_of(list(_written_for(entity)), entity.token)


def _written_for(entity: Function | Template) -> Iterator[Alternatives]:
    declaration, scope, renaming = entity.declaration, entity.scope, _positions(entity)
    for position, parameter in enumerate(_parameters_of(entity)):
        if parameter.kind == "value" and (found := concept_id(parameter.type, scope)):
            given = [(f"#{position}",), *(_spell(each, renaming) for each in found[1])]
            yield _of_concept(found[0], given)
    for constraint in declaration.constraints:
        yield _normalize(constraint, scope, renaming)


def _normalize(tokens: Tokens, scope: Scope, renaming: Renaming) -> Alternatives:
    operator, operands = _operands(tokens)
    if operator:
        parts = [_normalize(each, scope, renaming) for each in operands]
        if operator == "||":
            return [each for part in parts for each in part]
        return _all_of(parts, tokens[0])
    tokens = operands[0]
    if found := concept_id(tokens, scope):
        return _of_concept(found[0], [_spell(each, renaming) for each in found[1]])
    return [frozenset([_Atom(tokens[0] if tokens else None, _spell(tokens, renaming))])]


def _all_of(parts: list[Alternatives], use: Token) -> Alternatives:
    result: Alternatives = [frozenset()]
    for part in parts:
        if len(result) * len(part) > _MOST_ALTERNATIVES:
            raise LimitError(use, f"a constraint has over {_MOST_ALTERNATIVES:,} alternatives")
        result = [one | other for one, other in product(result, part)]
    return result


def concept_id(tokens: Tokens, scope: Scope) -> tuple[Template, list[Tokens]] | None:
    """The concept and the arguments of `name<arguments>`, or of a plain `name`."""
    at = find(tokens, ("<",))
    is_name = at and all(token.kind in ("NAME", "::") for token in tokens[:at])
    if not is_name or (at < len(tokens) and closing_angle(tokens, at) != len(tokens) - 1):
        return None
    with suppress(SourceError):
        for entity in reader.read_name(tokens[:at], 0, scope)[0].entities:
            if isinstance(entity, Template) and "concept" in entity.declaration.specifiers:
                return entity, split(tokens[at + 1 : -1])
    return None


def _of_concept(concept: Template, given: list[Spelling]) -> Alternatives:
    assert isinstance(concept.declaration, VariableDeclaration)
    renaming: Renaming = {}
    for position, parameter in enumerate(concept.parameters):
        own = given[position:] if parameter.is_pack else given[position : position + 1]
        renaming[parameter.name] = sum(own, ()) or _spell(parameter.default, renaming)
    return _normalize(concept.declaration.initializer[1:], concept.scope, renaming)


def _spell(tokens: Tokens, renaming: Renaming) -> Spelling:
    """Without `typename` and the names of namespaces, which one place needs and another not."""
    words: list[str] = []
    for index, token in enumerate(tokens):
        is_qualifier = token.kind == "NAME" and kind_at(tokens, index + 1) == "::"
        if token.text in renaming:
            words += renaming[token.text]
        elif token.kind not in ("::", "typename") and not is_qualifier:
            words.append(">" if token.kind == ">" else token.text)
    return tuple(words)
