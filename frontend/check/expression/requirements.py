"""`requires (parameters) { requirements }`, which holds if each of them can be checked."""

from __future__ import annotations

from ...errors import SourceError, UndecidedError
from ...model.entities import Function, Scope
from ...model.tree import Place
from ...model.types import Unknown
from ...names import type_ids
from ...source import Tokens
from ...syntax.blocks import clauses
from ...syntax.brackets import expect, group_at, inside, kind_at
from ...syntax.declarations import FunctionDeclaration
from ...syntax.declarators import read_parameters
from ...templates import arguments as template_arguments
from ...templates import constraints
from ..function import functions
from . import expressions, privacy, throwing


def evaluate(tokens: Tokens, index: int, scope: Scope) -> tuple[bool, int]:
    """The value of the expression whose `requires` is at `index`, and its end."""
    use, index = tokens[index], index + 1
    if scope.is_pattern:
        raise SourceError(use, "this depends on what is being deduced")
    declaration = FunctionDeclaration(use, "", [], [])
    if kind_at(tokens, index) == "(":
        read_parameters(declaration, inside(tokens, index))
        index += tokens[index].width
    expect(tokens, index, "{")
    end = index + tokens[index].width
    try:
        inner = functions.enter(Function("", use, scope, declaration))[0]
        inner.frame, inner.is_unevaluated = scope.frame, True
        written = filter(None, clauses(group_at(tokens, index)))
        return all(_is_met(each, inner) for each in written), end
    except UndecidedError:
        raise
    except SourceError:
        return False, end


def _is_met(requirement: Tokens, scope: Scope) -> bool:
    use = requirement[0]
    if use.kind == "requires":
        return constraints.holds(requirement[1:], scope, use)
    if use.kind == "typename" and requirement[-1].kind not in (")", "}"):
        if isinstance(type_ := type_ids.resolve(requirement, scope, use), Unknown):
            raise type_.error
        return True
    tokens, rest = (
        (inside(requirement), requirement[use.width :]) if use.kind == "{" else (requirement, [])
    )
    value = expressions.check_tokens(tokens, scope, use)
    privacy.check_unnamed_uses(value, scope)
    if kind_at(rest, 0) == "noexcept":
        if throwing.may_throw(value, use):
            return False
        rest = rest[1:]
    if not rest:
        return True
    expect(rest, 0, "->")
    type_ = value.type.reference(value.is_expiring) if isinstance(value, Place) else value.type
    return template_arguments.satisfies(type_, rest[1:], scope, use)
