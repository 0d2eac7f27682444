"""Describes the function templates that launch kernels, so that a caller can ask for instances."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping, Sequence

from ...core.description import LaunchingTemplate, TemplateParameter
from ..model.entities import Argument, Function, Template
from ..model.types import Enum, Value
from ..syntax.declarations import FunctionDeclaration
from .host.definitions import Placed
from .reading.launch import Launch


def described(
    templates: Sequence[Placed], kernels: Mapping[str, Launch]
) -> list[LaunchingTemplate]:
    """Those whose instances a name and one list of arguments can stand for."""
    named = [(_name_of(each), each.declaration) for each in templates if not each.classes]
    overloads = Counter(name for name, _ in named)
    found = []
    for name, declaration in named:
        is_function = isinstance(declaration, FunctionDeclaration) and not declaration.qualifier
        if not is_function or overloads[name] > 1 or len(declaration.template_headers) != 1:
            continue
        (header,) = declaration.template_headers
        if any(each.is_pack for each in header):
            continue
        parameters = tuple(
            TemplateParameter(each.name, each.kind == "type", tuple(t.text for t in each.default))
            for each in header
        )
        instances = {
            kernel: tuple(map(_spelled, function.arguments))
            for kernel, launch in kernels.items()
            if (function := _outermost(launch.enclosing)).declaration is declaration
        }
        found.append(LaunchingTemplate(name, parameters, instances))
    return found


def _name_of(placed: Placed) -> str:
    namespace = placed.scope.enclosing
    return "::".join(filter(None, (namespace.qualified_name if namespace else "", placed.name)))


def _outermost(function: Function) -> Function:
    owner = function.owner
    if owner and owner.closure and owner.scope.frame:
        return _outermost(owner.scope.frame.function)
    return function


def _spelled(argument: Argument) -> str:
    """As it can be written outside all namespaces."""
    if isinstance(argument, Value) and isinstance(argument.type, Enum):
        return f"({argument.type}){argument.number}"
    return argument.qualified_name if isinstance(argument, Template) else str(argument)
