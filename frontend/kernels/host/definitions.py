"""The file's declarations, wherever they stand."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from ....core.lazy import cached_property
from ...check.objects import variables
from ...errors import SourceError
from ...model.entities import Field, Function, Namespace, Record, Scope, Variable
from ...model.types import Class
from ...names import classes, declare, reader
from ...records import record
from ...source import Tokens
from ...syntax.declarations import (
    AliasDeclaration,
    ClassDeclaration,
    Declaration,
    FunctionDeclaration,
    NamespaceDeclaration,
    Unreadable,
    UsingDeclaration,
    VariableDeclaration,
)
from ...syntax.outline import members_of, namespace_members
from ...templates import arguments as template_arguments


@record
class Placed:
    """A declaration, the namespace that it stands in, and the classes around it there."""

    declaration: Declaration
    scope: Scope
    classes: tuple[ClassDeclaration, ...]

    @property
    def name(self) -> str:
        return self.declaration.name

    @property
    def is_templated(self) -> bool:
        in_template = any(each.template_headers for each in self.classes)
        return in_template or any(self.declaration.template_headers)

    @cached_property
    def code(self) -> Tokens:
        """All of it that may be evaluated, in the file's order."""
        match declaration := self.declaration:
            case VariableDeclaration():
                return declaration.initializer
            case FunctionDeclaration():
                defaults = [token for each in declaration.parameters for token in each.initializer]
                return defaults + declaration.member_initializers + (declaration.body or [])
            case Unreadable():
                return declaration.tokens
        return []

    @property
    def head(self) -> list[Tokens]:
        """The parts that spell its type."""
        declaration = self.declaration
        parts = [each.default for header in declaration.template_headers for each in header]
        parts += declaration.qualifier, declaration.specialized_for or []
        match declaration:
            case FunctionDeclaration():
                parts += declaration.result, *(each.type for each in declaration.parameters)
            case VariableDeclaration() | AliasDeclaration():
                parts.append(declaration.type)
            case ClassDeclaration():
                parts += declaration.bases
            case UsingDeclaration():
                parts.append(declaration.target)
        return parts

    @property
    def class_names(self) -> list[str]:
        """Of the classes that it is a member of. A qualifier may add namespaces and arguments."""
        written = [token.text for token in self.declaration.qualifier if token.kind == "NAME"]
        return [each.name for each in self.classes] + written

    @property
    def is_virtual(self) -> bool:
        return not self.declaration.specifiers.isdisjoint(("virtual", "override"))

    @property
    def has_deduced_type(self) -> bool:
        """Whether its type may come from its code, as a variable's may."""
        declaration = self.declaration
        if isinstance(declaration, FunctionDeclaration):
            return any(token.kind == "auto" for token in declaration.result)
        return isinstance(declaration, VariableDeclaration)


def placed(
    declarations: Iterable[Declaration], scope: Scope, around: tuple[ClassDeclaration, ...] = ()
) -> Iterator[Placed]:
    for declaration in declarations:
        if isinstance(declaration, NamespaceDeclaration):
            namespace = declare.open_namespace(scope, declaration.name, declaration.token)
            yield from placed(namespace_members(declaration), namespace.members)
        else:
            yield Placed(declaration, scope, around)
            if isinstance(declaration, ClassDeclaration):
                yield from placed(members_of(declaration), scope, (*around, declaration))


def function_of(definition: Placed) -> Function:
    """For one that is not templated. A variable's initializer is read as if it were a function."""
    declaration, scope = definition.declaration, scope_of(definition)
    if not isinstance(declaration, FunctionDeclaration):
        declaration = FunctionDeclaration(declaration.token, declaration.name, [], [])
    function = Function(declaration.name, declaration.token, scope, declaration)
    if isinstance(scope.owner, Record) and "friend" not in declaration.specifiers:
        function.owner = scope.owner
    if declaration.specialized_for:
        function.arguments = tuple(template_arguments.read(declaration.specialized_for, scope))
    return function


def as_function(entity: Function | Variable | Field) -> tuple[Function, Declaration]:
    """An instance to search, and the declaration that has its code."""
    if isinstance(entity, Function):
        return entity, entity.declaration
    assert entity.declaration is not None
    declaration, scope = entity.declaration, entity.scope
    if isinstance(entity, Variable):
        declaration, scope = variables.definition_of(entity)
    empty = FunctionDeclaration(declaration.token, declaration.name, [], [])
    owner = entity.scope.owner if isinstance(entity.scope.owner, Record) else None
    return Function(entity.name, declaration.token, scope, empty, owner), declaration


def scope_of(definition: Placed) -> Scope:
    scope, use = definition.scope, definition.declaration.token
    for written in definition.classes:
        found = [each for each in scope.names.get(written.name, ()) if isinstance(each, Record)]
        if not found:
            raise SourceError(written.token, f"cannot find the class '{written.name}'")
        scope = classes.members(found[-1], use)
    if not definition.declaration.qualifier:
        return scope
    name = reader.read_name(definition.declaration.qualifier, 0, scope)[0]
    if isinstance(name.type, Class):
        return classes.members(name.type.record, use)
    if name.entities and isinstance(name.entities[0], Namespace):
        return name.entities[0].members
    raise name.error or SourceError(name.token, f"'{name.text}' is not a class or a namespace")
