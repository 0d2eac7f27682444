"""Finds the function that an operator calls, unless its built-in meaning fits better."""

from __future__ import annotations

from ...constants.arithmetic import COMPARISONS
from ...dialects import CPP20
from ...errors import SourceError
from ...model import types
from ...model.entities import Entity, Function, Record, Scope
from ...model.tree import Expression
from ...model.types import Class, Enum, Pointer, Type, Unknown
from ...names import classes, lookup
from ...source import Token
from ...syntax.parser import Syntax
from ..conversion import overloads, ranking, user_conversions
from ..function import definitions, functions

REWRITABLE = (*COMPARISONS, "<=>")
_OWN_TYPES = (Class, Enum)
_MEMBERS_ONLY = ("=", "[]")
_INTEGERS_ONLY = ("%", "&", "|", "^", "<<", ">>", "~")


def choose(
    symbol: str, operands: list[Expression], use: Token, scope: Scope, written: Syntax | None
) -> overloads.Candidate | None:
    if type(operands[0].type) not in _OWN_TYPES and type(operands[-1].type) not in _OWN_TYPES:
        return None
    search = _Search(use, scope, written)
    candidates = search.candidates(symbol, operands)
    if symbol in REWRITABLE:
        candidates += search.rewritten(symbol, operands, candidates)
    candidates = [each for each in candidates if not _loses_to_built_in(each, symbol, operands)]
    if not candidates:
        return None
    best = overloads.best_ones(candidates, use)
    # Compilers let `bool operator==(const T &)` without `const` pass, which ties with its reverse.
    if len(best) > 1 and len({each.function.declaration for each in best}) == 1:
        candidates = [
            each for each in candidates if each.rewriting != overloads.REVERSED
        ] or candidates
    chosen = overloads.choose(f"operator{symbol}", candidates, [], operands, use)
    if _ties_with_built_in(chosen, symbol, operands):
        notes = [(chosen.function.token, "this one fits no better than the built-in one")]
        spelled = overloads.spell_types(operands)
        raise SourceError(use, f"the operator '{symbol}' for {spelled} is ambiguous", notes)
    return chosen


def choose_rewritten(
    use: Token, operands: list[Expression], scope: Scope
) -> overloads.Candidate | None:
    """For a defaulted `!=` or `<`, which must not find itself."""
    found = _Search(use, scope, None).rewritten(use.kind, operands, [], for_default=True)
    return overloads.choose(f"operator{use.kind}", found, [], operands, use) if found else None


class _Search:
    def __init__(self, use: Token, scope: Scope, written: Syntax | None) -> None:
        self._use, self._scope, self._written = use, scope, written

    def candidates(self, symbol: str, operands: list[Expression]) -> list[overloads.Candidate]:
        name, first, use = f"operator{symbol}", operands[0], self._use
        candidates = []
        if isinstance(first.type, Class) and (found := lookup.member(first.type.record, name, use)):
            members = overloads.viable(found, operands[1:], use, [], this=first)
            candidates += [_on_base(each, first.type.record, use) for each in members]
        if symbol not in _MEMBERS_ONLY:
            found = lookup.unqualified(self._scope, name, use, skip_classes=True)
            found = lookup.with_associated(found, name, operands, use, self._scope, self._written)
            free = overloads.viable(found, operands, use, [])
            candidates += [each for each in free if _may_be_an_operator(each.function)]
        if any(isinstance(each.type, Class) for each in operands):
            return candidates
        return [each for each in candidates if _takes_an_enumeration(each, operands)]

    def rewritten(
        self,
        symbol: str,
        operands: list[Expression],
        as_written: list[overloads.Candidate],
        for_default: bool = False,
    ) -> list[overloads.Candidate]:
        """C++20 derives `!=` from `==` and `<` from `<=>`, with the operands in either order."""
        if any(map(_is_ours_and_exact, as_written)):
            return []
        other = "==" if symbol in ("==", "!=") else "<=>"
        straight = self.candidates(other, operands) if other != symbol else []
        found = [each._replace(rewriting=overloads.REWRITTEN) for each in straight]
        found += [
            each._replace(conversions=each.conversions[::-1], rewriting=overloads.REVERSED)
            for each in self.candidates(other, operands[::-1])
        ]
        if self._scope.unit.standard < CPP20:  # our classes still leave it to us to derive these
            return [each for each in found if each.function.is_library]
        return [
            each for each in found if for_default or not self._has_own_inequality(each.function)
        ]

    def _has_own_inequality(self, function: Function) -> bool:
        """An `==` beside a `!=` of the same parameters is left as it is."""
        if function.name != "operator==" or function.is_library:
            return False
        partners: list[Entity] = definitions.home(function).names.get("operator!=", [])
        return any(
            isinstance(each, Function) and functions.same_parameters(each, function)
            for each in partners
            if each.order <= self._use.order
        )


def _is_ours_and_exact(candidate: overloads.Candidate) -> bool:
    """Nothing can beat it, which spares the library's many comparisons a second search."""
    is_exact = all(each and each[:2] == (0, 0) for each in candidate.conversions)
    return is_exact and candidate.function.is_library


def _on_base(candidate: overloads.Candidate, record: Record, use: Token) -> overloads.Candidate:
    """Against a free function it matters how far the object is from the class that has the name."""
    function, (this, *rest) = candidate.function, candidate.conversions
    if this is None or function.is_library:
        return candidate
    holder = next(
        c for c in classes.hierarchy(record) if c.members and function.name in c.members.names
    )
    step = ranking.to_base(ranking.base_distance(record.type, holder.type, use) or 0, holder.type)
    referent = this.referent and holder.type.qualified(this.referent.qualifiers)
    this = step._replace(referent=referent, binds_rvalue=this.binds_rvalue)
    return candidate._replace(conversions=[this, *rest])


def _may_be_an_operator(function: Function) -> bool:
    """An instance of a template may turn out to have only scalar parameters."""
    taken = (types.without_reference(each.type or types.VOID) for each in function.parameters)
    return any(isinstance(each, (Class, Enum, Unknown)) for each in taken)


def _takes_an_enumeration(candidate: overloads.Candidate, operands: list[Expression]) -> bool:
    """Only such a function is considered if no operand is of a class."""
    return any(
        isinstance(operand.type, Enum) and conversion and conversion[:2] == (0, 0)
        for conversion, operand in zip(candidate.conversions, operands, strict=True)
    )


def _loses_to_built_in(
    candidate: overloads.Candidate, symbol: str, operands: list[Expression]
) -> bool:
    if _involves_library(candidate, operands):
        return _needs_conversions(candidate, operands)
    orders = _against_built_in(candidate, symbol, operands)
    if not orders or min(orders) < 0:
        return False
    if max(orders) > 0 or candidate.function.template:
        return True
    # A plain function takes the place of the built-in operator that has its parameters.
    return candidate.rewriting != overloads.AS_WRITTEN and not _needs_no_conversion(candidate)


def _ties_with_built_in(
    candidate: overloads.Candidate, symbol: str, operands: list[Expression]
) -> bool:
    if _involves_library(candidate, operands):
        return False
    orders = _against_built_in(candidate, symbol, operands)
    return bool(orders) and (
        max(orders) > 0 or not (any(orders) or _needs_no_conversion(candidate))
    )


def _needs_no_conversion(candidate: overloads.Candidate) -> bool:
    return all(each and each.category == ranking.STANDARD for each in candidate.conversions)


def _involves_library(candidate: overloads.Candidate, operands: list[Expression]) -> bool:
    """Our classes leave to the built-in operators much of what a SYCL header overloads."""
    return candidate.function.is_library or any(
        each.type.plain is types.HALF
        or (isinstance(each.type, Class) and each.type.record.is_library)
        for each in operands
    )


def _needs_conversions(candidate: overloads.Candidate, operands: list[Expression]) -> bool:
    """Whether no object or enumeration is taken as it is, and the operands all work as scalars."""
    for conversion, operand in zip(candidate.conversions, operands, strict=True):
        is_taken_as_is = conversion and conversion.category == ranking.STANDARD
        if is_taken_as_is and isinstance(operand.type, (Class, Enum)):
            return False
    objects = [each for each in operands if isinstance(each.type, Class)]
    return all(user_conversions.scalar_type(each) for each in objects)


def _against_built_in(
    candidate: overloads.Candidate, symbol: str, operands: list[Expression]
) -> list[int]:
    """For each operand, negative if the function takes it better. Empty if there is no rival."""
    parameters = _built_in_parameters(symbol, operands)
    rivals = [ranking.of(each, type_) for each, type_ in zip(operands, parameters, strict=False)]
    if None in rivals:
        return []
    pairs = zip(candidate.conversions, rivals, strict=False)
    return [ranking.compare(one, other) for one, other in pairs if one and other]


def _built_in_parameters(symbol: str, operands: list[Expression]) -> list[Type]:
    """Those of the built-in operator that fits best, if any does."""
    if symbol in ("&&", "||", "!"):
        return [types.BOOL] * len(operands)
    scalars = [_as_scalar(each) for each in operands]
    changes_first = symbol in ("++", "--") or (symbol.endswith("=") and symbol not in REWRITABLE)
    if changes_first or symbol == "," or (symbol == "&" and len(operands) == 1):
        return []
    if (
        symbol in REWRITABLE
        and scalars[0] is scalars[1]
        and isinstance(scalars[0], (Enum, Pointer))
    ):
        return scalars
    if any(isinstance(each, Pointer) for each in scalars):
        return _pointer_parameters(symbol, scalars)
    accepts = types.is_integral if symbol in _INTEGERS_ONLY else types.is_arithmetic
    if symbol == "[]" or (symbol == "*" and len(operands) == 1) or not all(map(accepts, scalars)):
        return []
    return [
        ranking.promoted(scalar) if isinstance(each.type, Class) else ranking.promoted_type_of(each)
        for each, scalar in zip(operands, scalars, strict=True)
    ]


def _as_scalar(operand: Expression) -> Type:
    if isinstance(operand.type, Class):
        return user_conversions.scalar_type(operand) or types.VOID
    return types.decayed(operand.type)


def _pointer_parameters(symbol: str, scalars: list[Type]) -> list[Type]:
    if len(scalars) == 1:
        return scalars if symbol in ("*", "+") else []
    if symbol == "-" and scalars[0] is scalars[1]:
        return scalars
    if symbol in ("+", "-", "[]") and any(map(types.is_integral, scalars)):
        return [each if isinstance(each, Pointer) else types.LONG for each in scalars]
    return []
