"""Overload resolution."""

from __future__ import annotations

from collections.abc import Hashable, Sequence

from ....core.tuples import NamedTuple
from ... import reuse
from ...errors import SourceError, UndecidedError
from ...model import types
from ...model.entities import Argument, Entity, Function, Template
from ...model.tree import Braced, Expression, Place
from ...model.types import Unknown
from ...names import classes
from ...source import Token
from ...syntax.declarations import CONVERSION, FunctionDeclaration
from ...templates import constraints, deduction, ordering
from ..function import functions
from . import conversions, ranking

Failures = list[tuple[Entity, str]]
_CALLABLE = (Function, Template)
_WRONG_COUNT = "it takes another number of arguments"
# A comparison may be served by another operator, and that with its operands swapped.
AS_WRITTEN, REWRITTEN, REVERSED = range(3)


class Candidate(NamedTuple):
    function: Function
    conversions: list[ranking.Conversion | None]  # the object's first; None for a static member's
    after: ranking.Conversion | None = None  # from a conversion function's result to the target
    rewriting: int = AS_WRITTEN


def spell_types(arguments: Sequence[Expression]) -> str:
    spelled = ["{...}" if isinstance(each, Braced) else str(each.type) for each in arguments]
    return f"({', '.join(spelled)})"


def viable(
    entities: Sequence[Entity],
    arguments: Sequence[Expression],
    use: Token,
    failures: Failures,
    explicit: Sequence[Argument] | None = None,
    this: Expression | None = None,
    allow_user: bool = True,
) -> list[Candidate]:
    candidates = []
    may_be_shared = len(entities) != 1 or entities[0].is_library
    question = _question(arguments, explicit, this, allow_user) if may_be_shared else None
    for entity in entities:
        if not isinstance(entity, _CALLABLE):
            continue
        outcomes = entity.scope.unit.outcomes if question and reuse.is_shared(entity) else {}
        if (outcome := outcomes.get((entity, question))) is None:
            outcome = _WRONG_COUNT
            assert isinstance(entity.declaration, FunctionDeclaration)
            if _may_take(entity.declaration, len(arguments)):
                outcome = _specialize(entity, explicit, arguments, use)
            if isinstance(outcome, Function):
                outcome = _fit(outcome, arguments, this, allow_user)
            outcomes[entity, question] = outcome
        if isinstance(outcome, str):
            failures.append((entity, outcome))
        else:
            candidates.append(outcome)
    return candidates


def _question(
    arguments: Sequence[Expression],
    explicit: Sequence[Argument] | None,
    this: Expression | None,
    allow_user: bool,
) -> Hashable | None:
    """All that a library function's fitness depends on; None if the file may have a say."""
    if explicit and not all(map(reuse.is_shared_argument, explicit)):
        return None
    question: list[Hashable] = [explicit if explicit is None else tuple(explicit), allow_user]
    for each in (this, *arguments) if this else arguments:
        if isinstance(each, Braced) or not reuse.is_shared_argument(each.type):
            return None
        is_expiring = each.is_expiring if isinstance(each, Place) else None
        question += each.type, is_expiring, ranking.is_null_constant(each)
    return this is None, *question


def _may_take(declaration: FunctionDeclaration, count: int) -> bool:
    parameters = declaration.parameters
    if count == len(parameters):
        return True
    is_open = declaration.has_ellipsis or any(each.is_pack for each in parameters)
    required = sum(not each.initializer and not each.is_pack for each in parameters)
    return required <= count and (is_open or count <= len(parameters))


def _specialize(
    entity: Function | Template,
    explicit: Sequence[Argument] | None,
    arguments: Sequence[Expression],
    use: Token,
) -> Function | str:
    try:
        if isinstance(entity, Template):
            return deduction.from_call(entity, explicit or (), arguments, use)
        if explicit is not None:
            return "it is not a template"
        functions.check_constraints(entity)
    except UndecidedError:
        raise
    except SourceError as error:
        return error.message
    with entity.scope.unit.instantiating(use, entity):
        functions.signature(entity)
    return entity


def _fit(
    function: Function, arguments: Sequence[Expression], this: Expression | None, allow_user: bool
) -> Candidate | str:
    parameters = function.parameters
    has_too_many = len(arguments) > len(parameters) and not function.declaration.has_ellipsis
    left_out = parameters[len(arguments) :]
    if has_too_many or (left_out and not all(each.declaration.initializer for each in left_out)):
        return _WRONG_COUNT
    if len(arguments) == 1 and _takes_own_class_by_value(function):
        return "a copy constructor must take a reference"
    found: list[ranking.Conversion | None] = []
    if this is not None:
        found.append(_of_object(function, this) if function.has_this else None)
        if function.has_this and found[0] is None:
            return f"it cannot be called on a '{this.type}'"
    for number, (argument, parameter) in enumerate(zip(arguments, parameters, strict=False), 1):
        assert parameter.type is not None
        conversion = ranking.of(argument, parameter.type, allow_user or number > 1)
        if conversion is None:
            error = conversions.cannot_convert(argument, parameter.type)
            return f"argument {number}: {error.message}"
        found.append(conversion)
    found += [ranking.Conversion(ranking.ANYTHING)] * (len(arguments) - len(parameters))
    return Candidate(function, found)


def _takes_own_class_by_value(function: Function) -> bool:
    if not (function.owner and function.parameters and functions.is_constructor(function)):
        return False
    first = function.parameters[0].type
    return first is not None and first.plain is function.owner.type


def _of_object(function: Function, this: Expression) -> ranking.Conversion | None:
    qualifiers = function.declaration.qualifiers
    referent = this.type.with_qualifiers(functions.this_type(function).pointee.qualifiers)
    if not qualifiers & {"&", "&&"}:
        return ranking.Conversion(referent=referent) if types.covers(referent, this.type) else None
    return ranking.of(this, referent.reference("&&" in qualifiers), allow_user=False)


def _is_better(first: Candidate, second: Candidate, use: Token) -> bool:
    pairs = zip(first.conversions, second.conversions, strict=True)
    orders = [ranking.compare(one, other) for one, other in pairs if one and other]
    if any(orders):
        return max(orders) <= 0
    if first.after and second.after and (order := ranking.compare(first.after, second.after)):
        return order < 0
    one, other = first.function, second.function
    if one.is_library != other.is_library and _replaces_ours(one, other):
        return other.is_library
    if bool(one.template) != bool(other.template):
        return other.template is not None
    if order := _by_specialization(first, second, use) - _by_specialization(second, first, use):
        return order > 0
    if first.rewriting != second.rewriting:
        return first.rewriting < second.rewriting
    return _hides(one, other, use)


def _hides(one: Function, other: Function, use: Token) -> bool:
    """A member hides one with the same parameters that `using` brought from a base."""
    if not one.owner or not other.owner or one.owner is other.owner or one.name == CONVERSION:
        return False
    is_alike = one.is_library or functions.same_parameters(one, other)
    return is_alike and classes.derives_from(one.owner, other.owner, use)


def _replaces_ours(one: Function, other: Function) -> bool:
    """We declare all of the library, included or not, so a file may have a function of it too."""
    own, builtin = (other, one) if one.is_library else (one, other)
    if one.owner or (own.template and not builtin.template):
        return False
    return functions.same_parameters(one, other)


def _by_specialization(first: Candidate, second: Candidate, use: Token) -> bool:
    one, other = first.function, second.function
    if not one.template or not other.template:
        is_stricter = one.declaration.constraints and constraints.is_stricter(one, other)
        return bool(is_stricter) and functions.same_parameters(one, other)
    signatures = (
        ordering.signature_of(one.template, use, first.rewriting == REVERSED),
        ordering.signature_of(other.template, use, second.rewriting == REVERSED),
    )
    return ordering.is_more_specialized(*signatures, len(first.conversions))


def _unbeaten(candidates: list[Candidate], use: Token) -> list[Candidate]:
    champion = candidates[0]
    for candidate in candidates[1:]:
        if _is_better(candidate, champion, use):
            champion = candidate
    rivals = [
        each for each in candidates if each is champion or not _is_better(champion, each, use)
    ]

    if len(rivals) == 1:
        return rivals

    def survivors(tested: list[Candidate], others: list[Candidate]) -> list[Candidate]:
        return [a for a in tested if not any(_is_better(b, a, use) for b in others if b is not a)]

    # To be better is not transitive, and the best must beat each of the others itself.
    return survivors(candidates, survivors(rivals, rivals))


def best_ones(candidates: list[Candidate], use: Token) -> list[Candidate]:
    if len(candidates) < 2:
        return candidates
    distinct: list[Candidate] = []
    for rival in _unbeaten(candidates, use):
        function = rival.function
        if not any(functions.are_redeclarations(function, each.function) for each in distinct):
            distinct.append(rival)
    # The host's library may lack a function of ours, which the file then supplies itself.
    supplied = {each.function.scope.enclosing for each in distinct if not each.function.is_library}
    distinct = [
        each
        for each in distinct
        if not each.function.is_library or each.function.scope.enclosing not in supplied
    ]
    if len(distinct) > 1 and all(each.function.is_library for each in distinct):
        # `using namespace sycl` must not make `sqrt(x)` ambiguous with the C library's.
        home = max(distinct, key=lambda each: each.function.qualified_name.startswith("sycl"))
        where = home.function.scope.enclosing
        distinct = [each for each in distinct if each.function.scope.enclosing is where]
    return distinct


def choose(
    name: str,
    candidates: list[Candidate],
    failures: Failures,
    arguments: Sequence[Expression],
    use: Token,
) -> Candidate:
    best = best_ones(candidates, use)
    if len(candidates) == 1:
        return candidates[0]
    if unknown := next(filter(None, (conversions.unknown_in(e.type) for e in arguments)), None):
        # In host code only the result's type matters, but the argument may choose any of them.
        results = {functions.declared_result(each.function) for each in candidates}
        if len(results) != 1 or deduction.deduced_part(results.pop()):
            raise unknown.error
        return best[0]
    if len(best) == 1:
        _refuse_to_guess(best[0], candidates)
        return best[0]
    spelled = spell_types(arguments)
    if best:
        message = f"the call of '{name}' with {spelled} is ambiguous"
        notes = [(each.function.token, "it could be this one") for each in best]
    elif len(failures) == 1:
        entity, why = failures[0]
        message = f"cannot call '{name}' with {spelled}: {why}"
        notes = [(entity.token, "it is declared here")]
    else:
        message = f"no '{name}' takes {spelled}"
        notes = [(entity.token, f"not this one: {why}") for entity, why in failures]
    raise SourceError(use, message, notes)


def _refuse_to_guess(best: Candidate, candidates: list[Candidate]) -> None:
    """A parameter of a type that we do not know might have been the better match."""
    for other in candidates:
        if other is best:
            continue
        parameters = other.function.parameters
        skipped = max(len(other.conversions) - len(parameters), 0)
        for parameter, conversion in zip(parameters, best.conversions[skipped:], strict=False):
            type_ = types.without_reference(parameter.type or types.VOID)
            if isinstance(type_, Unknown) and conversion and conversion[:2] != (0, 0):
                raise type_.error
