"""Declarations inside a function."""

from __future__ import annotations

from collections.abc import Sequence

from ...constants import evaluator, literals
from ...errors import SourceError, unsupported
from ...model import tree
from ...model.entities import Field, Record, Scope, Variable
from ...model.tree import Expression, Statement
from ...model.types import Reference, Unknown
from ...names import classes, declare, layout, lookup, reader
from ...records import replace
from ...source import Token, Tokens
from ...syntax.attributes import read_attributes
from ...syntax.brackets import inside, kind_at, skip_name, split
from ...syntax.declarations import Declaration, StaticAssertion, Unreadable, VariableDeclaration
from ...syntax.declarators import is_declarator_group
from ...syntax.keywords import BASIC_TYPES
from ...syntax.outline import looks_like_declaration, outline
from ..conversion import conversions
from ..expression import members
from ..objects import aggregates, group_statics, initialization, variables
from . import bindings

_ONLY_AFTER_VALUES = frozenset("= += -= *= /= |= &= ^= . -> ++ --".split())
_NEVER_LOCAL = {"virtual", "mutable", "inline", "friend", "explicit", "consteval"}


def as_declaration(tokens: Tokens, scope: Scope) -> Tokens | None:
    """None for an expression. `a * b;` declares only if `a` is a type, and so does `a(b);`."""
    start = read_attributes(tokens, 0)[1]
    is_named = kind_at(tokens, start) in ("NAME", "::")
    following = kind_at(tokens, start + 1)
    if is_named and following in _ONLY_AFTER_VALUES:
        return None
    if is_named and following != "::" and lookup.value_test(scope)(tokens[start]):
        return None
    if is_named:
        end = skip_name(tokens, start)
    else:
        end = start + 1 if kind_at(tokens, start) in BASIC_TYPES else start
    if end > start and _is_parenthesized_name(tokens, end):
        if is_named and reader.read_name(tokens, start, scope)[0].type is None:
            return None
        is_plain = tokens[end].width == 3
        return [*tokens[:end], tokens[end + 1], *tokens[end + 3 :]] if is_plain else tokens
    if not looks_like_declaration(tokens):
        return None
    name = reader.read_name(tokens, start, scope)[0] if is_named else None
    return tokens if name is None or name.type or name.error else None


def _is_parenthesized_name(tokens: Tokens, index: int) -> bool:
    if kind_at(tokens, index) != "(":
        return False
    is_name = [token.kind for token in inside(tokens, index)] == ["NAME"]
    follows = kind_at(tokens, index + tokens[index].width) in ("", "=", "[", ",")
    return follows and (is_name or is_declarator_group(tokens, index))


def declarations_in(tokens: Tokens, scope: Scope) -> list[Declaration]:
    return scope.unit.parse_once(_outlined, tokens) if tokens else []


def _outlined(tokens: Tokens) -> list[Declaration]:
    """In a function, `T a(b);` is a variable whatever `b` is."""
    return list(outline(tokens, lambda _: True))


def check_assertion(assertion: StaticAssertion, scope: Scope) -> None:
    condition, *message = split(assertion.arguments, lookup.value_test(scope)) or [[]]
    if not evaluator.condition(condition, scope, assertion.token):
        strings = [token for item in message for token in item if token.kind == "STRING"]
        text = literals.string(strings).decode(errors="replace")
        prefix = "" if assertion.token.source.is_library and text else "static assertion failed"
        raise SourceError(assertion.token, ": ".join(filter(None, (prefix, text))))


def check(declaration: Declaration, scope: Scope) -> list[Statement]:
    if isinstance(declaration, Unreadable):
        raise declaration.error
    if isinstance(declaration, StaticAssertion):
        check_assertion(declaration, scope)
    if isinstance(declaration, VariableDeclaration):
        _refuse_redeclaration(declaration, scope)
        if declaration.specifiers & {"extern", "thread_local"}:
            raise unsupported(declaration.token, "an extern or thread_local variable is")
        if misplaced := declaration.specifiers & _NEVER_LOCAL:
            raise SourceError(declaration.token, f"a local variable cannot be '{min(misplaced)}'")
        if declaration.bindings is not None:
            return _check_bindings(declaration, scope)
    entity = declare.declare(scope, declaration)
    if isinstance(entity, Record) and entity.declaration.is_anonymous_member:
        return _check_anonymous_union(entity, scope)
    if not isinstance(entity, Variable):
        return []
    try:
        return _check_variable(entity)
    except SourceError as error:
        # Its uses then repeat this error, which is shown once.
        entity.type = entity.type or Unknown(error)
        raise


def _refuse_redeclaration(declaration: VariableDeclaration, scope: Scope) -> None:
    for earlier in scope.names.get(declaration.name, ()):
        if isinstance(earlier, Variable):
            notes = [(earlier.token, "the first declaration is here")]
            raise SourceError(declaration.token, f"'{declaration.name}' is declared twice", notes)


def _check_variable(variable: Variable) -> list[Statement]:
    type_ = layout.complete(variables.type_of(variable), variable.token)
    if group_statics.is_one(type_):
        group_statics.settle(variable, type_)
        return []
    if "constexpr" in variable.declaration.specifiers:
        evaluator.constant_of(variable, variable.token, is_strict=True)
        return []
    if variable.frame is None:
        if not type_.is_const:
            raise SourceError(variable.token, "a static variable in device code must be const")
        return []
    variable.alignment = layout.requested_alignment(variable.declaration.attributes, variable.scope)
    value = variables.initializer_of(variable)
    if type_.is_const and isinstance(value, tree.Uninitialized):
        initialization.refuse_uninitialized_constant(type_, variable.name, variable.token)
    # A constant needs no call at run time, where recursion would not be allowed.
    if value.has_effects() and type_.is_const and evaluator.is_constant(variable):
        value = conversions.value(tree.Global(type_, variable.token, variable))
    return [initialized(variable, value)]


def initialized(variable: Variable, value: Expression) -> Statement:
    _extend_temporaries(value, isinstance(variable.type, Reference))
    return tree.Declare(variable.token, variable, value)


def _extend_temporaries(node: Expression, is_bound: bool) -> None:
    """A temporary lives as long as the reference that is bound to it, or to a part of it."""
    match node:
        case tree.Temporary() if is_bound:
            node.is_extended = True
            _extend_temporaries(node.operand, False)
        case tree.AddressOf() | tree.Dereference() | tree.Convert() | tree.Rebase() if is_bound:
            _extend_temporaries(node.operand, True)
        case tree.Member(object=whole) | tree.Binary(left=whole) | tree.Sequence(value=whole):
            _extend_temporaries(whole, is_bound)
        case tree.Conditional():
            for arm in (node.if_true, node.if_false):
                _extend_temporaries(arm, is_bound)
        case tree.Fields():
            is_list = aggregates.list_element(node.type) is not None  # which owns its elements
            for field, value in zip(node.fields, node.values, strict=True):
                _extend_temporaries(value, is_list or isinstance(field.type, Reference))
        case tree.Elements():
            for value in node.values:
                _extend_temporaries(value, False)


def hidden_variable(
    name: Token, value: Expression, scope: Scope, by_reference: bool, written: Sequence[Token] = ()
) -> tuple[Variable, Statement]:
    """A variable that the user did not write. Its type depends on the `written` initializer."""
    is_rvalue = not isinstance(value, tree.Place) or value.is_expiring
    type_ = value.type.reference(is_rvalue) if by_reference else value.type.plain
    declaration = VariableDeclaration(name, name.text, [], [*written])
    variable = Variable(name.text, name, scope, declaration, type_, scope.frame, order=name.order)
    return variable, initialized(variable, conversions.convert(value, type_))


def _check_bindings(declaration: VariableDeclaration, scope: Scope) -> list[Statement]:
    names, use = declaration.bindings or [], declaration.token
    whole = Variable("", use, scope, replace(declaration, bindings=None), frame=scope.frame)
    return _check_variable(whole) + bindings.bind_parts(names, whole, scope)


def _check_anonymous_union(union: Record, scope: Scope) -> list[Statement]:
    use = union.token
    if not union.is_union or "static" in union.declaration.specifiers:
        raise unsupported(use, "outside a class, an anonymous struct or static union is")
    variable, made = hidden_variable(use, initialization.default(union.type, use), scope, False)
    whole = variables.refer(variable, use, scope)
    named = (each for found in classes.members(union, use).names.values() for each in found)
    fields = [each for each in named if isinstance(each, Field)]
    parts = {each.token: members.access(whole, each, use, scope) for each in fields}
    return [made, *(bindings.bind(*each, scope, variable) for each in parts.items())]
