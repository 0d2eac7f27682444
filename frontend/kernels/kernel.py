"""Makes a typed kernel of a launch: its parameters, its bounds, and a body that calls it."""

from __future__ import annotations

from typing import NamedTuple

from ..check import calls, functions
from ..constants import evaluator
from ..errors import SourceError
from ..model import tree, types
from ..model.entities import Field, Function, Record, Variable
from ..model.tree import Expression, Statement
from ..model.types import Class, Pointer, Reference, Type
from ..names import layout
from ..source import Token
from ..syntax.declarations import VariableDeclaration
from . import attributes, launches, parameters
from .description import Description, DeviceLimits, Parameter
from .launches import Launch
from .reach import Reach


class Kernel(NamedTuple):
    description: Description
    parameters: list[Variable]
    body: list[Statement]
    functions: list[Function]  # all that it reaches


def build(launch: Launch, name: str, symbol: str, limits: DeviceLimits) -> Kernel | None:
    """Reports what is wrong with the kernel, and then returns None."""
    function, unit = launch.function, launch.enclosing.scope.unit
    assert function is not None
    errors_before = unit.reporter.error_count
    scope = functions.signature(function)
    bounds = attributes.read_bounds(
        launch.attributes,
        launch.properties,
        lambda tokens: evaluator.integer(tokens, scope, function.token),
        launch.dimensions,
        limits,
        unit.reporter,
    )
    reach, entry = Reach(), _Entry(launch, function)
    reach.call(function, launch.token)
    body: list[Statement] = []
    try:
        body = [] if function.errors else entry.body()
    except SourceError as error:
        reach.errors.append(error)
    for statement in body:
        reach.visit(statement)
    for error in reach.errors:
        unit.report(error)
    if unit.reporter.error_count > errors_before:
        return None
    place = (launch.token if launch.functor else function.token).written_at
    description = Description(
        name,
        symbol,
        place.source.name,
        place.line,
        launch.kind,
        launch.dimensions,
        tuple(entry.described),
        bounds,
        launch.defaults,
    )
    return Kernel(description, entry.variables, body, list(reach.functions))


class _Entry:
    def __init__(self, launch: Launch, function: Function) -> None:
        self.variables: list[Variable] = []
        self.described: list[Parameter] = []
        self._launch = launch
        self._function = function

    def body(self) -> list[Statement]:
        launch, function, use = self._launch, self._function, self._launch.token
        if functions.result_of(function, use) is not types.VOID:
            raise SourceError(function.token, f"a kernel returns void, not '{function.result}'")
        if launch.functor is None:
            values = [
                self._parameter(each.name, each.type or types.VOID, each.token, each.declaration)
                for each in function.parameters
            ]
            return [tree.Evaluate(use, calls.make(function, None, values, use))]
        if launch.functor.closure:
            launch.functor.closure.is_sealed = True  # its body has been checked
        type_ = layout.complete(launch.functor.type, use).qualified(types.CONST)
        functor = Variable(
            "kernel", use, function.scope, VariableDeclaration(use, "", [], []), type_
        )
        call = calls.make(
            function, tree.Local(type_, use, functor), launches.index_argument(launch), use
        )
        return [tree.Declare(use, functor, self._object(launch.functor)), tree.Evaluate(use, call)]

    def _object(self, record: Record) -> Expression:
        """The functor, put together from one parameter for each of its fields."""
        captured = (
            {field: variable for variable, field in record.closure.captured.items()}
            if record.closure
            else {}
        )
        parts = [part for part in record.subobjects if part.name or part.bit_width is None]
        values = []
        for part in parts:
            assert part.type is not None
            if part.is_base and isinstance(part.type, Class):
                values.append(self._object(part.type.record))
                continue
            source = captured.get(part)
            if part in captured:
                _check_capture(part)
            declaration = source.declaration if source else part.declaration
            values.append(self._parameter(part.name, part.type, part.token, declaration, source))
        return tree.Fields(record.type, self._launch.token, parts, values)

    def _parameter(
        self,
        name: str,
        type_: Type,
        use: Token,
        declaration: VariableDeclaration | None,
        captured: Variable | None = None,
    ) -> Expression:
        if isinstance(type_, Reference):
            raise SourceError(use, f"'{name}' is a reference, which cannot be passed to a kernel")
        name = name or f"unnamed{len(self.variables)}"
        while any(each.name == name for each in self.variables):
            name += "_"
        self.described.append(parameters.describe(name, type_, use, captured))
        written = declaration or VariableDeclaration(use, name, [], [])
        self.variables.append(Variable(name, use, self._function.scope, written, type_.plain))
        return tree.Load(type_.plain, use, tree.Local(type_.plain, use, self.variables[-1]))


def _check_capture(field: Field) -> None:
    if isinstance(field.type, Reference):
        raise SourceError(
            field.token, f"a kernel cannot capture '{field.name}' by reference; use [=]"
        )
    if field.name == "this" and isinstance(field.type, Pointer):
        message = f"using '{field.token.text}' captures 'this', a host pointer; copy it to a local variable first"
        raise SourceError(field.token, message)
