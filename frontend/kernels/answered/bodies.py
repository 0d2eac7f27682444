"""Rebuilds the scopes of one instance of a host function or lambda, as far as its lambdas."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from ....core.tuples import NamedTuple
from ...check.function import functions
from ...errors import LimitError, SourceError
from ...model.entities import Binding, Entity, Function, Pack, Record, Scope, Template, Variable
from ...source import Tokens
from ...syntax.declarations import Declaration, TemplateParameter, VariableDeclaration
from ...syntax.lambdas import LambdaSyntax
from ...syntax.parser import Syntax
from ...templates import arguments as template_arguments
from ..host import local_names
from ..host.walk import HostWalk, Places, Steps


class Lambda(NamedTuple):
    written: LambdaSyntax
    scope: Scope  # in which it stands


class Body(HostWalk):
    """It notes the lambdas and the local classes on the way to `places`, and enters none."""

    def __init__(self, places: Places, scope: Scope) -> None:
        assert scope.frame is not None
        super().__init__(places, scope.frame)
        self.lambdas: list[Lambda] = []
        self.classes: list[Entity] = []
        self.error: SourceError | None = None  # what ended the walk early

    def _take(self, steps: Steps) -> Body:
        try:
            for _ in steps:
                pass
        except LimitError:
            raise
        except SourceError as error:
            self.error = error
        return self

    @classmethod
    def of_function(cls, function: Function, declaration: Declaration, places: Places) -> Body:
        scope = functions.enter(function, is_host=True)[0]
        body = cls(places, scope)
        if isinstance(declaration, VariableDeclaration):
            return body._take(body.expression(declaration.initializer, scope))
        return body._take(body.function(function, scope))

    @classmethod
    def of_lambda(cls, found: Lambda, arguments: Sequence[Binding], places: Places) -> Body:
        """It is read as a part of the function around it, whose variables it names."""
        declaration, frame = found.written.function, found.scope.frame
        scope = local_names.scope_of_captures(found.written, found.scope)
        if declaration.template_headers:
            scope = bound(declaration, declaration.template_headers[0], scope, arguments)[0]
        call_operator = Function("operator()", declaration.token, scope, declaration)
        scope = functions.enter(call_operator, is_host=True)[0]
        scope.frame = frame
        for entity in (each for named in scope.names.values() for each in named):
            for parameter in entity.elements if isinstance(entity, Pack) else [entity]:
                assert isinstance(parameter, Variable)
                parameter.frame = frame
        body = cls(places, scope)
        return body._take(body.block(declaration.body or [], scope))

    def _live_parts(self, syntax: Syntax, scope: Scope) -> Iterator[Syntax | Tokens]:
        """The host compiler has decided each `if constexpr`, and names only lambdas that exist."""
        yield from syntax.children

    def _lambda(self, written: LambdaSyntax, takes_handler: bool, outer: Scope) -> Steps:
        for capture in written.captures:
            yield from self.expression(capture, outer)
        self.lambdas.append(Lambda(written, outer))

    def _declare(self, declaration: Declaration, scope: Scope) -> Entity | None:
        entity = super()._declare(declaration, scope)
        if entity and not isinstance(entity, Variable):
            self.classes.append(entity)
        return entity

    def _local_class(self, record: Record) -> Steps:
        yield from ()


def bound(
    declaration: Declaration,
    parameters: list[TemplateParameter],
    outer: Scope,
    arguments: Sequence[Binding],
) -> tuple[Scope, Template]:
    """Debug information has no arguments for parameters without a name."""
    use = declaration.token
    given = parameters if len(parameters) == len(arguments) else [p for p in parameters if p.name]
    if [each.is_pack for each in given] != [isinstance(each, list) for each in arguments]:
        raise SourceError(use, "the host compiler's instance has other template parameters")
    template = Template(declaration.name, use, outer, declaration, given)
    return template_arguments.bind_unchecked(template, arguments), template
