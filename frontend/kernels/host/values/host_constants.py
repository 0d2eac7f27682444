"""Values that host code surely has at a launch, although C++ does not call them constant."""

from __future__ import annotations

from collections.abc import Iterator

from .....core.description import Sizes
from .... import limits
from ....check.objects import variables
from ....constants.interpreter import Interpreter
from ....constants.storage import NotConstantError, Stored
from ....errors import SourceError
from ....model import tree
from ....model.entities import Variable
from ....model.tree import Expression
from ....model.types import Type
from ....source import Token
from .changes import is_settled


class HostInterpreter(Interpreter):
    def held_by(self, expression: Expression) -> Stored:
        """An argument that is passed by address stands for what it holds."""
        if isinstance(expression, tree.AddressOf):
            expression = expression.operand
        if isinstance(expression, tree.Place):
            expression = tree.Load(expression.type, expression.token, expression)
        return self.value(expression)

    def value(self, node: Expression) -> Stored:
        if isinstance(node, tree.Intrinsic) and node.name == "is_constant_evaluated":
            raise NotConstantError(node.token, "this depends on when the host evaluates it")
        return super().value(node)

    def _cell_of(self, variable: Variable, use: Token) -> list[Stored]:
        if variable.frame is None or not variable.frame.is_host:
            return super()._cell_of(variable, use)
        if variable.is_being_checked or not is_settled(variable):
            raise NotConstantError(use, f"'{variable.name}' may change")
        self.count(1, use)
        initializer = variables.initializer_of(variable)
        variable.is_being_checked = True
        try:
            return [self.value(initializer)]
        finally:
            variable.is_being_checked = False


def value_of(expression: Expression) -> Stored:
    """None if it is not known."""
    try:
        return HostInterpreter(False, limits.HOST_VALUE_STEPS).held_by(expression)
    except SourceError:
        return None


def sizes_in(expression: Expression) -> Sizes | None:
    """The numbers that a range, or an object around one, holds; None if they are not known."""
    return numbers_in(value_of(expression))


def numbers_in(whole: Stored) -> Sizes | None:
    sizes, pending = [], [whole]
    while pending:
        value = pending.pop(0)
        if isinstance(value, list):
            pending[:0] = value
        elif isinstance(value, int):
            sizes.append(value)
        else:
            return None
    return tuple(sizes)


def origin_of(expression: Expression) -> Expression:
    """The expression that made an object, through copies and variables that never change."""
    try:
        while True:
            if isinstance(
                expression, (tree.Load, tree.Temporary, tree.AddressOf, tree.Dereference)
            ):
                expression = expression.operand
            elif isinstance(expression, (tree.Local, tree.Global)) and is_settled(
                expression.variable
            ):
                initializer = variables.initializer_of(expression.variable)
                if initializer.token.order >= expression.token.order:  # `T a = a;`
                    return expression
                expression = initializer
            else:
                return expression
    except SourceError:
        return expression


def parts_of_type(whole: Expression, type_: Type) -> Iterator[Expression]:
    """What a library object such as `properties{a, b}` was constructed from, at any depth."""
    whole = origin_of(whole)
    if whole.type.plain is type_.plain:
        yield whole
    elif isinstance(whole, tree.Construct) and whole.function.is_library:
        for argument in whole.arguments:
            yield from parts_of_type(argument, type_)
