"""Lambdas. A closure gains a field when its body first uses a variable from outside."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from copy import copy
from typing import cast

from ...constants import evaluator
from ...errors import SourceError, UndecidedError
from ...model import tree, types
from ...model.entities import (
    Alias,
    Closure,
    Entity,
    Field,
    Frame,
    Function,
    Pack,
    Record,
    Scope,
    Template,
    Variable,
)
from ...model.tree import Expression
from ...model.types import Type
from ...names import classes, layout, lookup
from ...source import Token, Tokens
from ...syntax.declarations import ClassDeclaration, FunctionDeclaration, VariableDeclaration
from ...syntax.lambdas import LambdaSyntax
from ...syntax.parser import Syntax
from ...templates import packs
from ..conversion import conversions
from ..function import functions
from ..objects import initialization, special_members, variables
from . import calls, members


def check_lambda(syntax: Syntax, scope: Scope) -> Expression:
    written: LambdaSyntax = syntax.children[0][0]
    scope = cast(Scope, syntax.children[0][1])  # its own scope may hold a pack's element
    if scope.frame is None or not scope.frame.is_host:
        return _make_closure(written, syntax.token, scope)
    return _in_host_code(written, syntax.token, scope)


def closure_of(written: LambdaSyntax, scope: Scope) -> Record:
    """Of a lambda in host code."""
    return cast(types.Class, _in_host_code(written, written.function.token, scope).type).record


def _in_host_code(written: LambdaSyntax, use: Token, scope: Scope) -> Expression:
    """Host code is read piecemeal, some of it twice, but each lambda has one type."""
    assert scope.frame is not None
    known, key = scope.frame.lambdas, (use, scope)
    if key not in known:
        known[key] = _make_closure(written, use, scope)
    return known[key]


def _make_closure(written: LambdaSyntax, use: Token, scope: Scope) -> Expression:
    declaration = written.function
    name = f"(lambda at line {use.line})"
    closure = Closure("")
    as_class = ClassDeclaration(use, name, "struct", [], [])
    record = Record(name, use, scope, as_class, closure=closure)
    record.members = scope.child(record)
    record.members.add(Alias(classes.SELF, use, scope, None, record.type))
    special_members.declare_implicit(record)
    inner = scope.child()
    if declaration.template_headers:
        header = declaration.template_headers[0]
        closure.call_operator = Template("operator()", use, inner, declaration, header, record)
    else:
        closure.call_operator = Function("operator()", use, inner, declaration, record)
    record.members.add(closure.call_operator)
    for item in written.captures:
        _read_capture(closure, item, scope, inner)
    if scope.frame and scope.frame.is_host and written.captures:
        error = SourceError(use, "this lambda holds values of the host's")
        return tree.HostValue(record.type, use, error)
    for variable in closure.explicit:
        _field_for(record, variable, use)
    closure.is_sealed = not written.captures
    layout.complete(record.type, use)
    values = [closure.initializers[each] for each in record.fields]
    return tree.Fields(record.type, use, record.fields, values)


def _read_capture(closure: Closure, item: Tokens, scope: Scope, inner: Scope) -> None:
    kinds = [token.kind for token in item]
    if kinds in (["="], ["&"]):
        closure.default = kinds[0]
    elif kinds in (["this"], ["*", "this"]):
        closure.explicit[None] = "=" if len(kinds) == 2 else "&"
    else:
        _read_named_capture(closure, item, scope, inner)


def _read_named_capture(closure: Closure, item: Tokens, scope: Scope, inner: Scope) -> None:
    ampersand = item[:1] if item[0].kind == "&" else []
    name, *initializer = item[len(ampersand) :]
    if is_pack := name.kind == "..." and len(initializer) > 1:
        name, *initializer = initializer
    entities: list[Entity]
    if initializer and initializer[0].kind != "...":
        written = VariableDeclaration(
            name, name.text, [name.respelled("auto"), *ampersand], initializer
        )
        if is_pack:
            scopes = packs.element_scopes(initializer, scope)
            pack = Pack(
                name.text, name, scope, [_init_capture(closure, written, s) for s, _ in scopes]
            )
            packs.declare(inner, pack)
            entities = [pack]
        else:
            entities = [_init_capture(closure, written, scope)]
            inner.add(entities[0])
    else:
        entities = lookup.unqualified(scope, name.text, name)
    found = _elements(entities)
    captured = [each for each in found if isinstance(each, Variable) and each.frame]
    if not entities or len(captured) < len(found):
        raise SourceError(name, f"'{name.text}' is not a local variable, so it cannot be captured")
    closure.explicit.update(dict.fromkeys(captured, "&" if ampersand else "="))


def _init_capture(closure: Closure, declaration: VariableDeclaration, scope: Scope) -> Variable:
    """`[name = value]` declares a variable around the lambda, even where no function is."""
    use, call_operator = declaration.token, closure.call_operator
    assert call_operator and isinstance(call_operator.declaration, FunctionDeclaration)
    frame = scope.frame or Frame(Function("", use, scope, call_operator.declaration))
    variable = Variable(declaration.name, use, scope, declaration, frame=frame)
    closure.init_captures.append(variable)
    return variable


def _elements(found: list[Entity]) -> list[Entity]:
    return found[0].elements if found and isinstance(found[0], Pack) else found[:1]


def capture(variable: Variable | None, use: Token, scope: Scope) -> Expression:
    """The closure's copy of a variable from outside, or of `this` if there is no variable."""
    assert scope.frame is not None
    function = scope.frame.function
    if not (function.owner and function.owner.closure):
        raise SourceError(use, f"'{use.text}' is a local variable of another function")
    this = calls.dereference(tree.This(functions.this_type(function), use))
    return members.value_of_field(this, _field_for(function.owner, variable, use), use)


def _copiers(variable: Variable | None, scope: Scope) -> Iterator[tuple[Closure, Function]]:
    """The lambdas around a place that would capture a variable, or `*this`, by copy."""
    frame = scope.frame
    while frame and not (variable and frame is variable.frame) and frame.function.is_lambda:
        record = frame.function.owner
        assert record and record.closure
        if record.closure.explicit.get(variable, variable and record.closure.default) == "=":
            yield record.closure, frame.function
        frame = record.scope.frame


def sees_const_copy(variable: Variable | None, scope: Scope) -> bool:
    """For an unevaluated operand, which captures nothing but has the type as if it did."""
    for _, call_operator in _copiers(variable, scope):
        return "const" in call_operator.declaration.qualifiers
    return False


def copy_of_constant(variable: Variable, scope: Scope) -> Variable:
    """A local constant needs no field. Captured by copy, it still has an address of its own."""
    if variable.frame and not variable.frame.is_host:
        for closure, _ in _copiers(variable, scope):
            return closure.constants.setdefault(variable, copy(variable))
    return variable


def _field_for(record: Record, variable: Variable | None, use: Token) -> Field:
    closure = record.closure
    assert closure is not None and record.members is not None
    if variable in closure.captured:
        return closure.captured[variable]
    name = variable.name if variable else "this"
    mode = closure.explicit.get(variable)
    if not mode and closure.default:
        mode = closure.default if variable else "&"
    if not mode or closure.is_sealed:
        notes = [(record.token, "its captures are here")]
        raise UndecidedError(use, f"the lambda does not capture '{name}'", notes)
    initializer: Expression | None
    if variable and variable in closure.init_captures:
        type_, initializer = variables.type_of(variable), variables.initializer_of(variable)
    elif mode == "&":
        type_, initializer = _by_reference(variable, use, record.scope)
    else:
        type_, initializer = _by_copy(variable, use, record.scope)
    field = closure.captured[variable] = Field(name, use, record.members, record, None, type_)
    record.fields.append(field)
    if initializer:
        closure.initializers[field] = initializer
    return field


def _by_reference(variable: Variable | None, use: Token, scope: Scope) -> tuple[Type, Expression]:
    if variable is None:
        this = members.this_pointer(scope, use)
        return this.type, this
    source = variables.refer(variable, use, scope)
    return source.type.reference(), conversions.address_of(source)


def _by_copy(variable: Variable | None, use: Token, scope: Scope) -> tuple[Type, Expression | None]:
    if variable is None:
        source = calls.dereference(members.this_pointer(scope, use))
        type_ = source.type
    else:
        source = variables.refer(variable, use, scope)
        type_ = types.without_reference(variables.type_of(variable))
    is_host = scope.frame is not None and scope.frame.is_host
    return type_, None if is_host else initialization.memberwise_copy(source)


def seal(record: Record, use: Token) -> None:
    """Finds all that a closure captures, so that it can be laid out."""
    closure = record.closure
    assert closure is not None
    if closure.is_sealed:
        return
    call_operator = closure.call_operator
    if isinstance(call_operator, Function):
        functions.check_body(call_operator, use)
    elif call_operator:
        _capture_mentioned(record, call_operator)
    closure.is_sealed = True


def _capture_mentioned(record: Record, generic: Template) -> None:
    """A generic lambda's body cannot be checked before it is called, so its names have to do."""
    declaration = generic.declaration
    assert isinstance(declaration, FunctionDeclaration) and declaration.body
    own = {each.name for each in declaration.parameters}
    for before, token in zip(declaration.body, declaration.body[1:], strict=False):
        is_unqualified = token.kind in ("NAME", "this") and before.kind not in (".", "->", "::")
        if is_unqualified and token.text not in own:
            with suppress(SourceError):
                _capture_name(record, token, generic.scope)


def _capture_name(record: Record, name: Token, scope: Scope) -> None:
    assert record.closure is not None
    found, known = lookup.unqualified(scope, name.text, name), record.closure.host_captures
    for entity in _elements(found) if known is None or name.text in known else ():
        if isinstance(entity, Variable) and entity.frame and not evaluator.is_constant(entity):
            _field_for(record, entity, name)
    names_this = name.kind == "this" or (found and _is_member(found[0]))
    if names_this and (known is None or "this" in known):
        _field_for(record, None, name)


def _is_member(entity: Entity) -> bool:
    if isinstance(entity, (Function, Template)):
        return entity.owner is not None
    return isinstance(entity, Field)
