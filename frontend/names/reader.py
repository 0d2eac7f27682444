"""Reads a name such as `a::b<int, 3>::c` from tokens, and resolves it on the way."""

from __future__ import annotations

from ..check.expression import expressions, privacy
from ..errors import SourceError, UnknownNameError, unsupported
from ..model.entities import (
    Alias,
    Argument,
    Entity,
    Enumeration,
    Name,
    NamedValue,
    Namespace,
    Pack,
    Record,
    Scope,
    Template,
    Variable,
)
from ..model.types import (
    DECLTYPE_AUTO,
    NOT_DEDUCIBLE,
    Applied,
    Class,
    Deduced,
    Enum,
    Placeholder,
    Type,
    Unknown,
    Value,
    is_dependent,
    without_reference,
)
from ..source import Token, Tokens
from ..syntax.brackets import (
    closing_angle,
    inside,
    kind_at,
    operator_name,
    skip_name,
    token_near,
    unclosed_angle,
)
from ..syntax.declarations import ClassDeclaration, VariableDeclaration
from ..syntax.keywords import TAG_KEYS
from ..templates import arguments as template_arguments
from ..templates import instances
from . import classes, lookup, type_ids

_COMPLEX_WORDS = ("_Complex", "__complex__", "__real__", "__imag__")


def read_name(tokens: Tokens, index: int, scope: Scope) -> tuple[Name, int]:
    tag = tokens[index] if tokens[index].kind in TAG_KEYS else None
    index += tag is not None
    try:
        if not tag and (name := _plain_name(tokens, index, scope)):
            return name, index + 1
        return _read(tokens, index, scope, tag)
    except SourceError as error:
        end = max(skip_name(tokens, index, lookup.value_test(scope)), index + 1)
        token = token_near(tokens, end - 1 if kind_at(tokens, end - 1) == "NAME" else index)
        return Name(token, token.text, is_qualified=True, error=error), end


def _plain_name(tokens: Tokens, index: int, scope: Scope) -> Name | None:
    """Most names are one identifier that is declared."""
    token = tokens[index]
    if token.kind != "NAME" or kind_at(tokens, index + 1) in ("::", "<"):
        return None
    found = lookup.unqualified(scope, token.text, token)
    return Name(token, token.text, found, type_named(found[0], token)) if found else None


def _read(tokens: Tokens, index: int, scope: Scope, tag: Token | None) -> tuple[Name, int]:
    outer: Namespace | Type | None = None
    if kind_at(tokens, index) != "NAME":
        index += kind_at(tokens, index) == "typename"
        if kind_at(tokens, index) == "::":
            outer, index = scope.unit.root, index + 1
        index += kind_at(tokens, index) == "template"
    while True:
        name, index = _read_component(tokens, index, scope, outer, tag)
        if kind_at(tokens, index) != "::" or kind_at(tokens, index + 1) == "~":
            return name, index
        if name.error:
            raise name.error
        if name.type is not None:
            outer = name.type
        elif isinstance(name.entities[0], Namespace):
            outer = name.entities[0]
        else:
            raise SourceError(name.token, f"'{name.text}' is not a class or a namespace")
        index += 1 + (kind_at(tokens, index + 1) == "template")


def _read_component(
    tokens: Tokens, index: int, scope: Scope, outer: Namespace | Type | None, tag: Token | None
) -> tuple[Name, int]:
    token = token_near(tokens, index)
    kind = kind_at(tokens, index)
    if kind in ("decltype", "__typeof__") and kind_at(tokens, index + 1) == "(":
        type_ = _decltype(token, inside(tokens, index + 1), scope)
        return Name(token, token.text, type=type_), index + 1 + tokens[index + 1].width
    if kind == "operator" and (operator := operator_name(tokens, index)):
        text, index = operator
    elif kind == "NAME":
        text, index = token.text, index + 1
    else:
        raise SourceError(token, "expected a name")
    name = Name(token, text, is_qualified=outer is not None)
    if outer and is_dependent(outer):
        name.type = NOT_DEDUCIBLE
        return name, skip_name(tokens, index - 1)
    following = kind_at(tokens, index)
    kinds = lookup.SCOPES if following == "::" else lookup.TAGS if tag else lookup.ANY
    name.entities = _find(name, scope, outer, kinds)
    if not name.entities and tag and outer is None:
        # `typedef struct A A;` may come before the definition.
        name.entities = lookup.anywhere(scope, token, kinds) or [_declare_tag(tag, token, scope)]
    elif not name.entities:
        name.error = _not_found(name, scope, outer)
    if following == "<" and _takes_arguments(name, tokens, index):
        is_value = lookup.value_test(scope)
        close = closing_angle(tokens, index, is_value) or closing_angle(tokens, index)
        if close is None:
            raise unclosed_angle(tokens, index)
        try:
            written = template_arguments.read(tokens[index + 1 : close], scope)
            _apply_arguments(name, template_arguments.with_defaults(name, written, scope))
        except SourceError as error:  # the arguments of a template that we lack may be any
            raise name.error or error from None
        return name, close + 1
    if name.entities:
        name.type = type_named(name.entities[0], token)
    return name, index


def _find(
    name: Name, scope: Scope, outer: Namespace | Type | None, kinds: lookup.Kinds
) -> list[Entity]:
    if outer is None:
        return lookup.unqualified(scope, name.text, name.token, kinds)
    if isinstance(outer, Namespace):
        return lookup.in_namespace(outer, name.text, name.token, kinds)
    if isinstance(outer, Class):
        found = lookup.member(outer.record, name.text, name.token, kinds)
        name.qualifier = outer
        if found and not lookup.is_function(found[0]):  # that is checked once it is chosen
            privacy.check(found[0], outer, name.token, scope)
        return found
    if isinstance(outer, Enum):
        return outer.enumeration.members.names.get(name.text, [])
    if isinstance(outer, Unknown):
        raise outer.error
    raise SourceError(name.token, f"'{outer}' is not a class, so it has no member '{name.text}'")


def _not_found(name: Name, scope: Scope, outer: Namespace | Type | None) -> SourceError:
    token = name.token
    if outer is None and name.text in _COMPLEX_WORDS:
        return unsupported(token, "C's complex numbers are")
    if outer is None:
        return UnknownNameError(
            token, f"'{name.text}' is not declared", (), lambda: lookup.names_visible_from(scope)
        )
    if isinstance(outer, Class):
        return classes.no_such_member(outer.record, token, name.text)
    if isinstance(outer, Namespace):
        members, message = (
            outer.members,
            f"there is no '{name.text}' in namespace '{outer.path or '::'}'",
        )
        return UnknownNameError(token, message, (), lambda: lookup.names_in(members))
    assert isinstance(outer, Enum)
    enumeration = outer.enumeration
    # The library's may lack some enumerators, but none with a reserved name.
    may_lack_it = enumeration.is_library and not name.text.startswith("__")
    error = UnknownNameError if may_lack_it else SourceError
    message = f"there is no '{name.text}' in '{outer}'"
    return error(token, message, (), lambda: lookup.names_in(enumeration.members))


def _declare_tag(key: Token, token: Token, scope: Scope) -> Record:
    """`class Name`, as in a kernel's name tag, declares the class if there is none."""
    while scope.parent and not scope.frame and not isinstance(scope.owner, Namespace):
        scope = scope.parent
    declaration = ClassDeclaration(token, token.text, key.kind, [], None)
    declared = Record(token.text, token, scope, declaration, order=token.order)
    scope.add(declared)
    return declared


def _takes_arguments(name: Name, tokens: Tokens, index: int) -> bool:
    if not name.entities:  # it may yet be found by ADL
        close = closing_angle(tokens, index)
        return close is not None and (name.is_qualified or kind_at(tokens, close + 1) != "NUMBER")
    first = name.entities[0]
    if isinstance(first, Alias):  # a template template parameter in a pattern
        return isinstance(first.type, Placeholder) and first.type.is_template
    return isinstance(first, (Template, Record)) or lookup.is_function(first)


def _apply_arguments(name: Name, arguments: list[Argument]) -> None:
    first = name.entities[0] if name.entities else None
    if first is None or lookup.is_function(first):
        name.arguments = arguments
        return
    template = first.template if isinstance(first, Record) else first
    is_variable = isinstance(template, Template) and isinstance(
        template.declaration, VariableDeclaration
    )
    if isinstance(template, Alias) and isinstance(template.type, Placeholder):
        name.type = Applied(template.type, tuple(arguments))
    elif isinstance(template, Alias) or (is_variable and any(map(is_dependent, arguments))):
        name.type = NOT_DEDUCIBLE
    elif isinstance(template, Template):
        name.entities = [instances.instantiate(template, arguments, name.token)]
        with template.scope.unit.instantiating(name.token, template):
            name.type = type_named(name.entities[0], name.token)
    else:
        raise SourceError(name.token, f"'{name.text}' is not a template")


def type_named(entity: Entity, use: Token) -> Type | None:
    if type(entity) is Variable:
        return None
    if isinstance(entity, Alias):
        if entity.type is None and isinstance(entity.scope.owner, Record) and not entity.is_library:
            with entity.scope.unit.instantiating(use, entity):
                return type_ids.type_of_alias(entity)
        return type_ids.type_of_alias(entity)
    if isinstance(entity, Record):
        return entity.type
    if isinstance(entity, Enumeration):
        return type_ids.type_of_enumeration(entity)
    if isinstance(entity, Template) and not lookup.is_function(entity):
        return Deduced(entity.name, entity)
    if isinstance(entity, Pack):
        raise SourceError(use, f"the pack '{entity.name}' must be expanded with '...'")
    return None


def _decltype(keyword: Token, operand: Tokens, scope: Scope) -> Type:
    if scope.is_pattern and any(token.kind in ("NAME", "this") for token in operand):
        return NOT_DEDUCIBLE
    if [token.kind for token in operand] == ["auto"]:
        return DECLTYPE_AUTO
    type_ = expressions.declared_type(operand, scope, keyword)
    return type_ if keyword.kind == "decltype" else without_reference(type_)


def named_constant(token: Token, value: Value, scope: Scope) -> Name:
    return Name(token, token.text, [NamedValue(token.text, token, scope, value)])
