"""The types that tokens spell, and those of aliases and enumerations."""

from __future__ import annotations

from ..check.expression import vectors
from ..constants import evaluator
from ..errors import SourceError, UndecidedError, unsupported
from ..model import types
from ..model.entities import Alias, Enumeration, Name, Scope
from ..model.types import Array, Integer, Placeholder, Reference, Type, Unknown, Value
from ..source import Token, Tokens
from ..syntax.attributes import VECTOR_ATTRIBUTES, Attribute
from ..syntax.declarations import Declaration, FunctionDeclaration
from ..syntax.keywords import BASIC_TYPES, QUALIFIERS
from ..syntax.parser import Syntax
from . import function_types, layout, terminals

_QUALIFIER_BITS = {"const": types.CONST, "volatile": types.VOLATILE, "__restrict": 0}
_INTEGERS = {
    "": types.INT,
    "char": types.CHAR,
    "short": types.SHORT,
    "long": types.LONG,
    "long long": types.LONG_LONG,
    "__int128": types.INT128,
}
_OTHER_BASIC_TYPES = {
    "void": types.VOID,
    "auto": types.AUTO,
    "bool": types.BOOL,
    "float": types.FLOAT,
    "double": types.DOUBLE,
    "double long": types.LONG_DOUBLE,
    "_Float16": types.HALF,
    "wchar_t": types.WIDE_CHAR,
    "char8_t": types.CHAR8,
    "char16_t": types.CHAR16,
    "char32_t": types.CHAR32,
}
_ENUM_TYPES = (types.INT, types.UNSIGNED, types.LONG, types.UNSIGNED_LONG)
_PACKED_TYPES = ((types.UNSIGNED_SHORT, types.UNSIGNED_CHAR), (types.SHORT, types.SIGNED_CHAR))
_TYPE_ATTRIBUTES = ("mode", "address_space")
_BUILT_IN_WORDS = BASIC_TYPES | QUALIFIERS | {"*", "&", "&&"}

_built_in: dict[tuple[str, ...], Type] = {}  # such as `const float *`, the same in any scope


def resolve(tokens: Tokens, scope: Scope, near: Token) -> Type:
    kinds = tuple([token.kind for token in tokens])
    if (type_ := _built_in.get(kinds)) is None:
        type_ = _resolve(tokens, scope, near)
        if _BUILT_IN_WORDS.issuperset(kinds):
            _built_in[kinds] = type_
    return type_


def _resolve(tokens: Tokens, scope: Scope, near: Token) -> Type:
    if len(tokens) > 2 and (signature := function_types.spelled_by(tokens, scope)):
        return signature
    classified = terminals.classify(tokens, scope)
    if len(classified) == 1 and classified[0][0] in ("TYPE", "BASIC_TYPE"):
        only = classified[0][1]
        return (isinstance(only, Name) and only.type) or of_specifiers([only], near)
    if classified and classified[0][0] == "NAME" and not (name := classified[0][1]).error:
        raise SourceError(name.token, f"'{name.text}' is not a type")
    return of_syntax(terminals.parse_terminals("type_id", classified, near), scope)


def resolve_or_unknown(tokens: Tokens, scope: Scope, near: Token, is_host: bool = False) -> Type:
    """For places where a type of the host's does no harm until it is used."""
    try:
        return resolve(tokens, scope, near)
    except SourceError as error:
        if is_host or isinstance(error, UndecidedError):
            return Unknown(error)
        raise


def of_declaration(declaration: Declaration, tokens: Tokens, scope: Scope) -> Type:
    for attribute in declaration.attributes:
        if attribute.name in _TYPE_ATTRIBUTES:
            raise unsupported(attribute.token, f"the attribute '{attribute.name}' is")
    return resolve(tokens, scope, declaration.token)


def of_vectors(attributes: list[Attribute]) -> list[Attribute]:
    """Of those that stand inside a type."""
    for each in attributes:
        if each.name in (*_TYPE_ATTRIBUTES, "aligned"):
            raise unsupported(each.token, f"the attribute '{each.name}' inside a type is")
    return [each for each in attributes if each.name in VECTOR_ATTRIBUTES]


def of_syntax(type_id: Syntax, scope: Scope) -> Type:
    type_ = of_specifiers(type_id.children[0].children, type_id.token)
    return _apply(type_id.children[1], type_, scope) if len(type_id.children) > 1 else type_


def of_specifiers(
    specifiers: list[Name | Token | Syntax | tuple[Attribute, Scope]], near: Token
) -> Type:
    named = [each.type for each in specifiers if isinstance(each, Name) and each.type]
    words = sorted(each.kind for each in specifiers if isinstance(each, Token))
    type_ = named[0] if len(named) == 1 and not words else None if named else _basic_type(words)
    if type_ is None:
        raise SourceError(near, "these specifiers do not make one type")
    for each in specifiers:
        if type(each) is tuple:
            type_ = vectors.declared(type_, *each)
    return type_.qualified(_qualifiers([each for each in specifiers if isinstance(each, Syntax)]))


def _basic_type(words: list[str]) -> Type | None:
    if other := _OTHER_BASIC_TYPES.get(" ".join(words)):
        return other
    signs = list({word for word in words if word in ("signed", "unsigned")})
    integer = _INTEGERS.get(" ".join(w for w in words if w not in ("signed", "unsigned", "int")))
    if not words or integer is None or len(signs) > 1 or words.count("int") > ("char" not in words):
        return None
    if signs == ["unsigned"]:
        return types.UNSIGNED_OF[integer]
    return types.SIGNED_CHAR if signs and integer is types.CHAR else integer


def _qualifiers(qualifiers: list[Syntax]) -> int:
    return sum({_QUALIFIER_BITS[each.children[0].kind] for each in qualifiers})


def _apply(declarator: Syntax, type_: Type, scope: Scope) -> Type:
    """Declarators read from the outside in: each wraps the type for the one inside it."""
    kind, parts, token = declarator.kind, declarator.children, declarator.token
    if isinstance(type_, Reference) and kind in ("pointer", "array", "member_of"):
        raise SourceError(token, f"there is no {kind} of the reference type '{type_}'")
    if type_.plain is types.VOID and kind not in ("pointer", "function", "grouped"):
        raise SourceError(token, f"there is no {kind.removeprefix('rvalue_')} of 'void'")
    if kind == "pointer":
        type_, inner = type_.pointer().qualified(_qualifiers(parts[0].children)), parts[1:]
    elif kind == "member_of":
        type_ = _class_named(parts[0]).pointer_to_member(type_)
        type_, inner = type_.qualified(_qualifiers(parts[1].children)), parts[2:]
    elif kind.endswith("reference"):
        type_, inner = type_.reference(kind != "reference"), parts[1:]
    elif kind == "array":
        if isinstance(type_, Array) and type_.bound is None:
            raise SourceError(token, "only the first bound of an array may be left out")
        type_, inner = type_.array(_bound(parts[-1], scope)), parts[:-1]
        if inner and inner[0].kind == "grouped" and isinstance(type_, Array) and type_.bound == 0:
            raise SourceError(token, "an array that is pointed to cannot be empty")
    elif kind == "function":
        type_, inner = function_types.returning(type_, *parts[1]), parts[:1]
    else:
        inner = parts
    return _apply(inner[0], type_, scope) if inner else type_


def _class_named(name: Name) -> Type:
    if error := name.type.error if isinstance(name.type, Unknown) else name.error:
        raise error
    if name.type is None or not (isinstance(name.type, types.Class) or name.type.is_dependent):
        raise SourceError(name.token, f"'{name.text}' is not a class, so it has no members")
    return name.type


def _bound(bound: Syntax, scope: Scope) -> int | Type | None:
    if not bound.children:
        return None
    expression = bound.children[0]
    if expression.kind == "placeholder":
        placeholder: Placeholder = expression.children[0].type
        return placeholder
    try:
        length = evaluator.integer_of(expression, scope)
    except evaluator.NotConstantError as error:
        notes = [(error.token, error.message), *error.notes]
        raise UndecidedError(expression.token, "an array's size must be constant", notes) from None
    if length < 0 or (length == 0 and _decides_overload(scope)):
        raise SourceError(expression.token, f"an array cannot have {length} elements")
    return length


def _decides_overload(scope: Scope) -> bool:
    """There GNU's empty arrays are an error, as in standard C++."""
    is_signature = scope.template and isinstance(scope.template.declaration, FunctionDeclaration)
    is_pattern = scope.template and scope.template.declaration.specialized_for is not None
    return bool(is_signature or is_pattern) or (scope.is_templated and scope.is_unevaluated)


def type_of_alias(alias: Alias) -> Type:
    if alias.type is None:
        declaration = alias.declaration
        assert declaration is not None
        # Hidden meanwhile: `typedef struct A A` and `typedef int T; typedef T T` look past it.
        order, alias.order = alias.order, 1 << 62
        try:
            type_ = of_declaration(declaration, declaration.type, alias.scope)
            if declaration.has_attribute("aligned"):
                layout.align_as_alias(type_, alias)
            alias.type = type_
        finally:
            alias.order = order
    return alias.type


def type_of_enumeration(enumeration: Enumeration) -> Type:
    if not enumeration.is_resolved:
        enumeration.is_resolved = True
        try:
            _resolve_enumeration(enumeration)
        except SourceError:
            enumeration.is_resolved = False
            raise
    return enumeration.type


def _resolve_enumeration(enumeration: Enumeration) -> None:
    declaration = enumeration.declaration
    fixed = types.INT if declaration.is_scoped else None
    if declaration.underlying:
        written = resolve(declaration.underlying, enumeration.scope, declaration.token).plain
        if not isinstance(written, Integer):
            raise SourceError(declaration.underlying[0], f"'{written}' is not an integer type")
        fixed = enumeration.underlying = written
    numbers: list[int] = []
    so_far: Type = types.INT
    written_enumerators = declaration.enumerators or []
    for enumerator, (token, value) in zip(
        enumeration.enumerators, written_enumerators, strict=True
    ):
        number = numbers[-1] + 1 if numbers else 0
        if value:  # until the list ends, it has the type of its initializer
            syntax = terminals.parse_tokens("expression", value, enumeration.members, token)
            number, so_far = evaluator.typed_integer_of(syntax, enumeration.members)
        holding, bounds = _holding([number], token, fixed), types.representation(so_far)
        fits = isinstance(bounds, Integer) and bounds.minimum <= number <= bounds.maximum
        enumerator.value = Value(so_far if fits and not fixed else holding, number)
        numbers.append(number)
    enumeration.promoted = _holding(numbers, declaration.token, fixed)
    is_signed = fixed or min(numbers, default=0) < 0
    promoted = enumeration.promoted
    enumeration.underlying = promoted if is_signed else types.UNSIGNED_OF.get(promoted, promoted)
    if declaration.has_attribute("packed") and not fixed:
        for small in _PACKED_TYPES[bool(is_signed)]:
            if all(small.minimum <= number <= small.maximum for number in numbers):
                enumeration.underlying = small
    for enumerator, number in zip(enumeration.enumerators, numbers, strict=True):
        enumerator.value = Value(enumeration.type, number)


def _holding(numbers: list[int], token: Token, fixed: Integer | None) -> Integer:
    for type_ in (fixed,) if fixed else _ENUM_TYPES:
        if all(type_.minimum <= number <= type_.maximum for number in numbers):
            return type_
    raise SourceError(token, f"the value of '{token.text}' does not fit the enumeration's type")
