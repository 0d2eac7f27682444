"""Lambdas. A closure gains a field when its body first uses a variable from outside."""

from __future__ import annotations

from contextlib import suppress

from ..constants import evaluator
from ..errors import SourceError, UndecidedError
from ..model import tree, types
from ..model.entities import (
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
from ..model.tree import Expression
from ..model.types import Type
from ..names import classes, layout, lookup
from ..source import Token, Tokens
from ..syntax.declarations import ClassDeclaration, FunctionDeclaration, VariableDeclaration
from ..syntax.lambdas import LambdaSyntax
from ..syntax.parser import Syntax
from . import calls, conversions, functions, initialization, members, special_members, variables


def check_lambda(syntax: Syntax, scope: Scope) -> Expression:
    written: LambdaSyntax
    written, scope = syntax.children[0]  # its own scope may hold a pack's element
    use, declaration = syntax.token, written.function
    name = f"(lambda at line {use.line})"
    closure = Closure("")
    record = Record(
        name, use, scope, ClassDeclaration(use, name, "struct", [], []), closure=closure
    )
    record.members = scope.child(record)
    record.members.add(Alias(classes.SELF, use, scope, None, record.type))
    special_members.declare_implicit(record)
    inner = scope.child()
    if declaration.template_headers:
        closure.call_operator = Template(
            "operator()", use, inner, declaration, declaration.template_headers[0], record
        )
    else:
        closure.call_operator = Function("operator()", use, inner, declaration, record)
    record.members.add(closure.call_operator)
    for item in written.captures:
        _read_capture(closure, item, scope, inner)
    if scope.frame and scope.frame.is_host and written.captures:
        return tree.HostValue(
            record.type, use, SourceError(use, "this lambda holds values of the host's")
        )
    for variable in closure.explicit:
        _field_for(record, variable, use)
    closure.is_sealed = not written.captures
    layout.complete(record.type, use)
    return tree.Fields(
        record.type, use, record.fields, [closure.initializers[each] for each in record.fields]
    )


def _read_capture(closure: Closure, item: Tokens, scope: Scope, inner: Scope) -> None:
    kinds = [token.kind for token in item]
    if kinds in (["="], ["&"]):
        closure.default = kinds[0]
    elif kinds in (["this"], ["*", "this"]):
        closure.explicit[None] = "=" if len(kinds) == 2 else "&"
    else:
        mode = "&" if kinds[0] == "&" else "="
        name, *initializer = item[mode == "&" :]
        entities: list[Entity]
        if initializer and initializer[0].kind != "...":
            type_ = [name.respelled("auto"), *item[: mode == "&"]]
            declaration = VariableDeclaration(name, name.text, type_, initializer)
            assert closure.call_operator and isinstance(
                closure.call_operator.declaration, FunctionDeclaration
            )
            outside = scope.frame or Frame(
                Function("", name, scope, closure.call_operator.declaration)
            )
            closure.init_captures.append(
                Variable(name.text, name, scope, declaration, frame=outside)
            )
            inner.add(closure.init_captures[-1])
            entities = [closure.init_captures[-1]]
        else:
            entities = lookup.unqualified(scope, name.text, name)
        found = _elements(entities)
        captured = [each for each in found if isinstance(each, Variable) and each.frame]
        if not entities or len(captured) < len(found):
            raise SourceError(
                name, f"'{name.text}' is not a local variable, so it cannot be captured"
            )
        closure.explicit.update(dict.fromkeys(captured, mode))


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


def _field_for(record: Record, variable: Variable | None, use: Token) -> Field:
    closure = record.closure
    assert closure is not None and record.members is not None
    if variable in closure.captured:
        return closure.captured[variable]
    name = variable.name if variable else "this"
    mode = closure.explicit.get(variable) or (
        closure.default if variable else closure.default and "&"
    )
    if not mode or closure.is_sealed:
        raise UndecidedError(
            use, f"the lambda does not capture '{name}'", [(record.token, "its captures are here")]
        )
    is_host = record.scope.frame is not None and record.scope.frame.is_host
    type_: Type
    initializer: Expression | None = None
    if variable in closure.init_captures and variable:
        type_, initializer = variables.type_of(variable), variables.initializer_of(variable)
    else:
        source = (
            variables.refer(variable, use, record.scope)
            if variable
            else members.this_pointer(record.scope, use)
        )
        if variable is None and mode == "&":
            type_, initializer = source.type, source
        elif mode == "&":
            type_, initializer = source.type.reference(), conversions.address_of(source)
        else:
            source = source if variable else calls.dereference(source)
            declared = variables.type_of(variable) if variable else source.type
            type_ = types.without_reference(declared)
            initializer = None if is_host else initialization.memberwise_copy(source)
    field = closure.captured[variable] = Field(name, use, record.members, record, None, type_)
    record.fields.append(field)
    if initializer:
        closure.initializers[field] = initializer
    return field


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
        if (
            token.kind not in ("NAME", "this")
            or token.text in own
            or before.kind in (".", "->", "::")
        ):
            continue
        with suppress(SourceError):
            found = lookup.unqualified(generic.scope, token.text, token)
            for entity in _elements(found):
                if (
                    isinstance(entity, Variable)
                    and entity.frame
                    and not evaluator.is_constant(entity)
                ):
                    _field_for(record, entity, token)
            is_member = found and (isinstance(found[0], Field) or getattr(found[0], "owner", None))
            if token.kind == "this" or is_member:
                _field_for(record, None, token)
