"""Tells which lambda a closure of the host's is, and gives its captures the host's types."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

from ....core.host_answers import Answers, HostType, Named, Part, Shape
from ...check.conversion import conversions
from ...check.objects import variables
from ...errors import LimitError, SourceError, UndecidedError
from ...model import types
from ...model.entities import Pack, Record, Variable
from ...model.types import Array, Class, Pointer, Reference, Type
from ...names import lookup, type_ids
from ...templates import deduction
from .bodies import Lambda

Convert = Callable[[HostType], Type]


def siblings_of(answers: Answers) -> dict[Named, list[Named]]:
    """Gives each type those that differ from it only in their closures' numbers, in their order."""
    families: dict[object, list[Named]] = {}
    for named, shape in answers.shapes.items():
        families.setdefault((shape.place, _unnumbered(named)), []).append(named)
    for family in families.values():
        family.sort(key=lambda sibling: [abs(each.number) for each in _closures_in(sibling)])
    return {named: family for family in families.values() for named in family}


def choose(
    named: Named,
    siblings: list[Named],
    candidates: list[Lambda],
    answers: Answers,
    convert: Convert,
) -> Lambda:
    """`candidates` are those at its place, in the file's order."""

    def may_be(candidate: Lambda, closure: Named) -> bool:
        is_alike = _may_be(candidate, closure, answers.shapes[closure])
        return is_alike and not _takes_other_types(candidate, closure, convert)

    if len(candidates) > 1:
        fitting = [each for each in candidates if may_be(each, named)]
        if len(fitting) == 1:
            return fitting[0]
    if len(candidates) == 1:
        return candidates[0]
    fitting = [c for c in candidates if any(may_be(c, s) for s in siblings)]
    signatures = {tuple(each.parameters for each in _closures_in(s)) for s in siblings}
    if len(fitting) == len(siblings) and (answers.numbers_lambdas_in_order or len(signatures) == 1):
        return fitting[siblings.index(named)]
    message = "cannot tell which of the lambdas here the host compiler means"
    remedy = "write them on lines of their own, and not inside one macro"
    raise UndecidedError(candidates[0].written.function.token, f"{message}; {remedy}")


def _may_be(candidate: Lambda, named: Named, shape: Shape) -> bool:
    function = candidate.written.function
    if named.parameters is not None and len(named.parameters) != len(function.parameters):
        has_pack = any(each.is_pack for each in function.parameters)
        if not has_pack and not function.has_ellipsis:
            return False
    captures = [token for each in candidate.written.captures for token in each]
    mentioned = {token.text for token in (*captures, *(function.body or ()))}
    return all(captures and each.name in {*mentioned, "this", ""} for each in shape.members)


def _takes_other_types(candidate: Lambda, named: Named, convert: Convert) -> bool:
    """Only as far as both sides know them."""
    function = candidate.written.function
    if function.template_headers or any(each.is_pack for each in function.parameters):
        return False
    for written, given in zip(function.parameters, named.parameters or (), strict=False):
        try:
            ours = type_ids.of_declaration(written, written.type, candidate.scope)
            both = [types.without_reference(each).plain for each in (ours, convert(given))]
        except LimitError:
            raise
        except SourceError:
            continue
        are_known = all(isinstance(each, Class) and _is_whole(each) for each in both)
        if are_known and both[0] is not both[1]:
            return True
    return False


def _is_whole(type_: Type) -> bool:
    """Whether it and all its template arguments are known."""
    held = types.innermost_element(type_)
    if isinstance(held, Pointer):
        return _is_whole(held.pointee)
    arguments = held.record.arguments if isinstance(held, Class) else ()
    inner = (each for each in arguments if isinstance(each, Type))
    return not conversions.unknown_in(held) and all(map(_is_whole, inner))


def _closures_in(named: Named | None) -> list[Named]:
    """From the outermost on."""
    return [*_closures_in(named.outer), *[named] * (named.kind == "closure")] if named else []


def _unnumbered(named: Named | None) -> Named | None:
    if named is None or not _closures_in(named):
        return named
    outer = _unnumbered(named.outer)
    return replace(named, outer=outer, parameters=None, number=int(named.number < 0))


def adopt_captures(record: Record, shape: Shape, convert: Convert) -> None:
    """A written type stays ours, and is compared later. Any other is taken from the host."""
    closure = record.closure
    assert closure and closure.call_operator
    if closure.host_captures is not None:
        return
    closure.host_captures = {each.name for each in shape.members}
    seen: Counter[str] = Counter()
    for part in shape.members:
        named = captured_as(record, part.name)
        if seen[part.name] < len(named):
            _adopt(named[seen[part.name]], part, convert)
        seen[part.name] += 1


def captured_as(record: Record, name: str) -> list[Variable]:
    """The local variable that has this name in a lambda, or the elements of that pack."""
    assert record.closure and record.closure.call_operator
    found = lookup.unqualified(record.closure.call_operator.scope, name, record.token)
    elements = found[0].elements if found and isinstance(found[0], Pack) else found[:1]
    return [each for each in elements if isinstance(each, Variable) and each.frame]


def _adopt(variable: Variable, part: Part, convert: Convert) -> None:
    _adopt_type(variable, part, convert)
    if part.shape.kind == "closure":  # clang may not have said where it is from
        with suppress(SourceError):
            own = types.without_reference(variables.type_of(variable))
            if isinstance(own, Class) and own.record.closure:
                adopt_captures(own.record, part.shape, convert)


def _adopt_type(variable: Variable, part: Part, convert: Convert) -> None:
    declared = _declared_type(variable)
    is_open = isinstance(declared, Array) and declared.bound is None
    if declared and not is_open and not deduction.deduced_part(declared):
        return
    try:
        given = convert(part.type)
    except LimitError:
        raise
    except SourceError:
        return
    if isinstance(given, Reference) or conversions.unknown_in(given):
        return
    if not _is_whole(given):  # g++ leaves out a parameter that was first declared without a name
        with suppress(SourceError):
            if _is_whole(variables.type_of(variable)):
                return
    # The host may add a `const` of its own, which must not make a constant of the variable.
    qualifiers = types.without_reference(declared).qualifiers if declared else 0
    is_constexpr = "constexpr" in variable.declaration.specifiers
    given = given.plain.qualified(qualifiers | types.CONST * is_constexpr)
    variable.type = given.reference() if isinstance(declared, Reference) else given


def _declared_type(variable: Variable) -> Type | None:
    written = variable.declaration
    try:
        type_ = variable.type or type_ids.of_declaration(written, written.type, variable.scope)
    except SourceError:
        return None
    return None if conversions.unknown_in(type_) else type_
