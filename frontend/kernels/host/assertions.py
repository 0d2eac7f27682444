"""A `static_assert` in host code, which often guards what a kernel takes for granted."""

from __future__ import annotations

from contextlib import suppress

from ...check.function import functions, local_declarations
from ...errors import LimitError, SourceError, UndecidedError
from ...model.entities import Scope
from ...syntax.declarations import StaticAssertion
from . import definitions
from .definitions import Placed
from .walk import Declared, HostWalk, Places

_REMEDY = "if no kernel depends on it, put it between '#ifndef __SYCL2PTX__' and '#endif'"


def check(assertion: StaticAssertion, scope: Scope) -> None:
    """Reports it if it fails, or if we cannot tell that it holds."""
    try:
        local_declarations.check_assertion(assertion, scope)
    except LimitError:
        raise
    except SourceError as error:
        if not _is_failure(error, assertion):
            notes = [(error.token, error.message), *error.notes, (assertion.token, _REMEDY)]
            error = UndecidedError(assertion.token, "cannot tell whether this holds", notes)
        scope.unit.report(error)


def check_those_that_surely_fail(placed: Placed, places: Places) -> None:
    """For a function that leads to no launch."""
    failures = []
    with suppress(SourceError):
        function = definitions.function_of(placed)
        scope = functions.enter(function, is_host=True)[0]
        assert scope.frame is not None
        for step in HostWalk(places, scope.frame).function(function, scope):
            if isinstance(step, Declared) and isinstance(step.declaration, StaticAssertion):
                try:
                    local_declarations.check_assertion(step.declaration, step.scope)
                except SourceError as error:
                    failures += [error] * _is_failure(error, step.declaration)
    for failure in failures:
        placed.scope.unit.report(failure)


def _is_failure(error: SourceError, assertion: StaticAssertion) -> bool:
    return error.token is assertion.token and error.message.startswith("static assertion")
