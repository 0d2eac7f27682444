"""C++'s types on an LP64 host. Each type exists once, so `is` compares them."""

from __future__ import annotations

import copy
from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Self, TypeVar, cast

from ...core.tuples import NamedTuple

if TYPE_CHECKING:
    from ..errors import SourceError
    from .entities import Argument, Enumeration, Record, Template

CONST, VOLATILE = 1, 2
Derived = TypeVar("Derived", bound="Type")


class Type:
    """`const T` is an object of the same Python class as `T`, whose `plain` is `T`."""

    is_dependent = False  # only in the patterns that template arguments are deduced from
    weight = 1  # how many names it takes to spell

    def __init__(self, name: str = "", size: int = 0) -> None:
        self.name = name
        self.qualifiers = 0
        self.plain = self
        self._size = size
        self._variants = {0: self}
        self._derived: dict[object, Type] = {}
        self._pointer: Pointer | None = None

    @property
    def size(self) -> int:
        return self._size

    @property
    def alignment(self) -> int:
        return self._size

    @property
    def is_const(self) -> bool:
        return bool(self.qualifiers & CONST)

    def with_qualifiers(self, qualifiers: int) -> Self:
        if qualifiers not in self._variants:
            variant = copy.copy(self.plain)
            variant.qualifiers, variant._derived, variant._pointer = qualifiers, {}, None
            self._variants.setdefault(qualifiers, variant)
        return cast(Self, self._variants[qualifiers])

    def qualified(self, more: int) -> Self:
        return self.with_qualifiers(self.qualifiers | more) if more else self

    def _derive(self, key: object, make: Callable[[], Derived]) -> Derived:
        return cast(Derived, self._derived.get(key) or self._derived.setdefault(key, make()))

    def pointer(self) -> Pointer:
        if self._pointer is None:
            self._pointer = Pointer(self)
        return self._pointer

    def reference(self, is_rvalue: bool = False) -> Reference:
        return self._derive(("&", is_rvalue), lambda: Reference(self, is_rvalue))

    def pointer_to_member(self, member: Type) -> MemberPointer:
        return self.plain._derive(("::*", member), lambda: MemberPointer(self.plain, member))

    def array(self, length: int | Type | None) -> Array:
        return self._derive(("[]", length), lambda: Array(self, length))

    def spell(self, declarator: str = "") -> str:
        return f"{self._qualifier_words()}{self.name} {declarator}".rstrip().replace(" [", "[")

    def _qualifier_words(self) -> str:
        return "const " * self.is_const + "volatile " * bool(self.qualifiers & VOLATILE)

    def __str__(self) -> str:
        return self.spell()


class Integer(Type):
    def __init__(self, name: str, bits: int, signed: bool, rank: int) -> None:
        super().__init__(name, max(bits // 8, 1))
        self.bits, self.signed, self.rank = bits, signed, rank
        self.minimum = -(1 << bits - 1) if signed else 0
        self.maximum = self.minimum + (1 << bits) - 1

    def wrap(self, value: int) -> int:
        return (value - self.minimum) % (1 << self.bits) + self.minimum


class Floating(Type):
    pass


class Pointer(Type):
    def __init__(self, pointee: Type) -> None:
        super().__init__(size=8)
        self.pointee, self.is_dependent = pointee, pointee.is_dependent
        self.weight = pointee.weight

    def spell(self, declarator: str = "") -> str:
        return _spell_indirect(self.pointee, f"*{self._qualifier_words()}{declarator}".strip())


class MemberPointer(Type):
    """Its values are numbers: see check/expression/member_pointers.py."""

    alignment = 8

    def __init__(self, owner: Type, member: Type) -> None:
        super().__init__(size=16 if isinstance(member, Signature) else 8)
        self.owner, self.member = owner, member
        self.null = 0 if isinstance(member, Signature) else -1
        self.is_dependent = owner.is_dependent or member.is_dependent
        self.weight = owner.weight + member.weight

    def spell(self, declarator: str = "") -> str:
        own = f"{self.owner}::*{self._qualifier_words()}{declarator}"
        return _spell_indirect(self.member, own.strip())


class Reference(Type):
    """Only variables, fields and results have this type. They hold a pointer."""

    def __init__(self, referent: Type, is_rvalue: bool) -> None:
        super().__init__(size=8)
        self.referent, self.is_rvalue = referent, is_rvalue
        self.is_dependent, self.weight = referent.is_dependent, referent.weight

    def with_qualifiers(self, qualifiers: int) -> Self:
        return self

    def reference(self, is_rvalue: bool = False) -> Reference:
        return self.referent.reference(is_rvalue and self.is_rvalue)

    def spell(self, declarator: str = "") -> str:
        return _spell_indirect(self.referent, "&" * (1 + self.is_rvalue) + declarator)


def _spell_indirect(target: Type, declarator: str) -> str:
    is_suffixed = isinstance(target, (Array, Signature))
    return target.spell(f"({declarator})" if is_suffixed else declarator)


class Array(Type):
    """Its qualifiers are those of its elements. In a pattern the length may be a placeholder."""

    def __init__(self, element: Type, length: int | Type | None) -> None:
        super().__init__()
        self.element, self.bound = element, length
        self.length = length if isinstance(length, int) else 0
        self.is_dependent = element.is_dependent or isinstance(length, Type)
        self.qualifiers, self.weight = element.qualifiers, element.weight
        if element.qualifiers:
            self.plain = cast(Self, element.plain.array(length))

    @property
    def size(self) -> int:
        return self.element.size * self.length

    @property
    def alignment(self) -> int:
        return self.element.alignment

    def with_qualifiers(self, qualifiers: int) -> Self:
        return cast(Self, self.element.with_qualifiers(qualifiers).array(self.bound))

    def spell(self, declarator: str = "") -> str:
        return self.element.spell(f"{declarator}[{'' if self.bound is None else self.bound}]")


class Signature(Type):
    """A function's type. names/function_types.py makes each once."""

    def __init__(
        self,
        result: Type,
        parameters: tuple[Type, ...],
        has_ellipsis: bool,
        is_noexcept: bool,
        of_object: tuple[str, ...],
    ) -> None:
        super().__init__()
        self.of_object = of_object  # a member's const, volatile, & and &&
        self.result, self.parameters = result, parameters
        self.has_ellipsis, self.is_noexcept = has_ellipsis, is_noexcept
        self.is_dependent = any(map(is_dependent, (result, *parameters)))
        self.weight = weight_of((result, *parameters))

    def with_qualifiers(self, qualifiers: int) -> Self:
        return self

    def spell(self, declarator: str = "") -> str:
        listed = ", ".join([*map(str, self.parameters), *["..."] * self.has_ellipsis])
        words = [f"{declarator}({listed})", *self.of_object, *["noexcept"] * self.is_noexcept]
        return self.result.spell(" ".join(words))


class Enum(Type):
    def __init__(self, enumeration: Enumeration) -> None:
        super().__init__(enumeration.qualified_name)
        self.enumeration = enumeration

    @property
    def size(self) -> int:
        return self.enumeration.underlying.size

    alignment = size


class Class(Type):
    """Its size is known once names/layout.py has completed the record."""

    def __init__(self, record: Record) -> None:
        super().__init__()
        self.record = record
        self.is_dependent = any(map(is_dependent, record.arguments))
        outer = getattr(record.scope.enclosing, "type", None)
        self.weight = weight_of((*record.arguments, outer))

    @property
    def size(self) -> int:
        assert self.record.is_complete, self
        return self.record.size

    @property
    def alignment(self) -> int:
        assert self.record.is_complete, self
        return self.record.alignment

    def spell(self, declarator: str = "") -> str:
        self.name = self.plain.name = self.plain.name or self.record.qualified_name
        return super().spell(declarator)


class Unknown(Type):
    """A type of the host's that we cannot follow. Whoever needs it gets its error."""

    def __init__(self, error: SourceError) -> None:
        super().__init__(error.token.text)
        self.error = error


class Deduced(Type):
    """`auto`, `decltype(auto)`, or a class template's name without its arguments."""

    def __init__(self, name: str, template: Template | None = None) -> None:
        super().__init__(name)
        self.template = template


class Placeholder(Type):
    """A template parameter, of any kind, whose argument is being deduced."""

    is_dependent = True
    is_template = False
    parameter: object = None  # the one that it was made for
    value_type: Callable[[], Type] | None = None  # of one that stands for a value
    may_forward = True  # `T &&` takes an lvalue too, unless `T` is the class's own parameter


class Applied(Type):
    """`F<T>`, where `F` is being deduced too."""

    is_dependent = True

    def __init__(self, template: Placeholder, arguments: tuple[Argument, ...]) -> None:
        super().__init__(f"{template}<...>")
        self.template, self.arguments = template, arguments


class Expansion(Type):
    """`pattern...` over packs that are being deduced."""

    is_dependent = True

    def __init__(self, pattern: Type) -> None:
        super().__init__(f"{pattern}...")
        self.pattern = pattern


class Value(NamedTuple):
    """A template argument that is a number, or a reference: see templates/values.py."""

    type: Type
    number: int | float
    spelling: str = ""  # of the object that a reference stands for

    def __str__(self) -> str:
        if self.spelling:
            return self.spelling
        if isinstance(self.type, Enum):
            for enumerator in self.type.enumeration.enumerators:
                if enumerator.value and enumerator.value.number == self.number:
                    return enumerator.name
        return str(bool(self.number)).lower() if self.type is BOOL else str(self.number)


VOID = Type("void")
NULL_POINTER = Type("std::nullptr_t", 8)
OVERLOADED = Type("overloaded function")
AUTO = Deduced("auto")
DECLTYPE_AUTO = Deduced("decltype(auto)")
NOT_DEDUCIBLE = Placeholder("?")  # such as `typename T::type`

BOOL = Integer("bool", 1, False, 0)
CHAR = Integer("char", 8, True, 1)
SIGNED_CHAR = Integer("signed char", 8, True, 1)
UNSIGNED_CHAR = Integer("unsigned char", 8, False, 1)
CHAR8 = Integer("char8_t", 8, False, 1)
SHORT = Integer("short", 16, True, 2)
UNSIGNED_SHORT = Integer("unsigned short", 16, False, 2)
CHAR16 = Integer("char16_t", 16, False, 2)
CHAR32 = Integer("char32_t", 32, False, 2)
WIDE_CHAR = Integer("wchar_t", 32, True, 2)
INT = Integer("int", 32, True, 3)
UNSIGNED = Integer("unsigned int", 32, False, 3)
LONG = Integer("long", 64, True, 4)
UNSIGNED_LONG = Integer("unsigned long", 64, False, 4)
LONG_LONG = Integer("long long", 64, True, 5)
UNSIGNED_LONG_LONG = Integer("unsigned long long", 64, False, 5)
INT128 = Integer("__int128", 128, True, 6)
UNSIGNED_INT128 = Integer("unsigned __int128", 128, False, 6)
HALF = Floating("half", 2)
FLOAT = Floating("float", 4)
DOUBLE = Floating("double", 8)
LONG_DOUBLE = Floating("long double", 16)
SIZE = UNSIGNED_LONG

UNSIGNED_OF: dict[Type, Integer] = {
    CHAR: UNSIGNED_CHAR,
    SHORT: UNSIGNED_SHORT,
    INT: UNSIGNED,
    LONG: UNSIGNED_LONG,
    LONG_LONG: UNSIGNED_LONG_LONG,
    INT128: UNSIGNED_INT128,
}


def is_dependent(argument: object) -> bool:
    return isinstance(argument, Type) and argument.is_dependent


def weight_of(arguments: Iterable[object]) -> int:
    return sum([getattr(each, "weight", 1) for each in arguments])


def is_aggregate(type_: Type) -> bool:
    """Whether values of the type live in memory and not in a register."""
    return isinstance(type_, (Class, Array))


def is_unscoped_enum(type_: Type) -> bool:
    return isinstance(type_, Enum) and not type_.enumeration.declaration.is_scoped


def is_integral(type_: Type) -> bool:
    return isinstance(type_, Integer) or is_unscoped_enum(type_)


def is_arithmetic(type_: Type) -> bool:
    return isinstance(type_, (Integer, Floating)) or is_unscoped_enum(type_)


def representation(type_: Type) -> Type:
    """The unqualified type. For an enumeration or a pointer to a member, an integer type."""
    if isinstance(type_, MemberPointer):
        return LONG if type_.null else INT128
    return type_.enumeration.underlying if isinstance(type_, Enum) else type_.plain


def zero_of(scalar: Type) -> int | float:
    if isinstance(scalar, MemberPointer):
        return scalar.null
    return 0.0 if isinstance(scalar, Floating) else 0


def without_reference(type_: Type) -> Type:
    return type_.referent if isinstance(type_, Reference) else type_


def innermost_element(type_: Type) -> Type:
    while isinstance(type_, Array):
        type_ = type_.element
    return type_


def signature_in(type_: Type) -> Signature | None:
    """Of a function, or of a pointer to one."""
    type_ = type_.pointee if isinstance(type_, Pointer) else type_
    return type_ if isinstance(type_, Signature) else None


def decayed(type_: Type) -> Type:
    if isinstance(type_, Signature):
        return type_.pointer()
    return type_.element.pointer() if isinstance(type_, Array) else type_.plain


def covers(outer: Type, inner: Type) -> bool:
    """Whether `outer` has every qualifier that `inner` has."""
    return not inner.qualifiers & ~outer.qualifiers
