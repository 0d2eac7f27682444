"""What the host compiler says of a file's kernels, as plain data.

A `HostType` says which type is meant, and a `Shape` says how the host lays it out.
"""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Literal, TypeAlias

from .tuples import NamedTuple

HostType: TypeAlias = (
    "Builtin | Derived | Signature | MemberPointer | Vector | Named"
    " | Number | Object | Designated | Pack | Address | Opaque"
)
Form = Literal["single_task", "range", "nd_range", "work_groups", "moved_range"]  # `kernel_form`


@dataclass(frozen=True)
class Builtin:
    name: str  # such as "unsigned long"


@dataclass(frozen=True)
class Derived:
    how: Literal["const", "volatile", "*", "&", "&&", "[]"]
    base: HostType
    length: int | None = None


@dataclass(frozen=True)
class Signature:
    result: HostType
    parameters: tuple[HostType, ...]  # the last may be the builtin "..."
    is_noexcept: bool
    of_object: tuple[str, ...] = ()  # a member's const, volatile, & and &&


@dataclass(frozen=True)
class MemberPointer:
    owner: HostType
    member: HostType


@dataclass(frozen=True)
class Vector:
    """GNU's or clang's."""

    element: HostType
    lanes: int


@dataclass(frozen=True)
class Named:
    """A namespace, class, enumeration, template, function or variable.

    What is declared in a function has that function as its `outer`.
    """

    outer: Named | None
    name: str  # empty for a closure, and for an unnamed class or namespace
    arguments: tuple[HostType, ...] | None = None  # of a template's instance
    kind: Literal["", "function", "closure", "unnamed"] = ""
    parameters: tuple[HostType, ...] | None = None  # of a function or a closure, where known
    number: int = 0  # tells apart those that are otherwise alike; negative if no symbol gave it
    of_object: tuple[str, ...] = field(default=(), compare=False)  # as in a `Signature`


@dataclass(frozen=True)
class Number:
    type: HostType
    value: int | float


@dataclass(frozen=True)
class Object:
    """A class or an array as a template argument, without the zeros at its end."""

    type: HostType
    elements: tuple[HostType, ...]


@dataclass(frozen=True)
class Designated:
    """The member of a union that is in use."""

    name: str
    value: HostType


@dataclass(frozen=True)
class Pack:
    elements: tuple[HostType, ...]


@dataclass(frozen=True)
class Address:
    """A function, a variable or a member as a template argument."""

    target: Named
    is_pointer: bool = False  # else a reference
    pointee: HostType | None = None  # where that is not the target's type; g++ never says


@dataclass(frozen=True)
class Opaque:
    """What no kernel can use, such as a dependent type."""

    what: str


class Place(NamedTuple):
    """Where a lambda or a local class is written. Inside a macro, where that is used."""

    file: str  # without its folder
    line: int
    column: int  # 0 if the compiler gives none


@dataclass(eq=False)
class Shape:
    """Without qualifiers. Shapes may refer to each other in a circle, through pointers."""

    kind: Literal["integer", "floating", "pointer", "array", "class", "closure", "unknown"]
    type: HostType
    size: int = 0
    element: Shape | None = None  # of an array, a pointer or an accessor
    members: list[Part] = field(default_factory=list)
    place: Place | None = None


class Part(NamedTuple):
    """A member, a base class or a capture. A captured pack has one for each element."""

    name: str  # empty for a base and for an anonymous union
    offset: int
    shape: Shape
    type: HostType  # with its qualifiers
    bits: tuple[int, int] | None = None  # a bit-field's first bit in the class, and its width


class Instance(NamedTuple):
    """One `kernel_instance` of host/include/sycl/detail/kernel_instance.hpp."""

    symbol: str  # of its slot
    name: HostType
    function: HostType
    shape: Shape  # of `function`
    form: Form
    dimensions: int
    properties: HostType
    reductions: tuple[HostType, ...]
    reduction_shapes: tuple[Shape, ...] = ()  # of each `reduction_kind`
    may_have_offset: bool = False  # its file makes an `nd_range` like its own with an offset


class Answers(NamedTuple):
    instances: list[Instance]
    shapes: dict[Named, Shape]  # of the closures and the local classes that the instances name
    # Else lambdas are numbered apart for each list of parameter types.
    numbers_lambdas_in_order: bool


def spelled(type_: HostType) -> str:
    """Without namespaces."""
    match type_:
        case Builtin(name) | Opaque(name):
            return name
        case Derived("const" | "volatile" as how, base):
            return f"{how} {spelled(base)}"
        case Derived("[]", base, length):
            return f"{spelled(base)}[{'' if length is None else length}]"
        case Derived(how, base):
            return f"{spelled(base)} {how}"
        case Signature(result, parameters):
            return f"{spelled(result)} ({', '.join(map(spelled, parameters))})"
        case MemberPointer(owner, member):
            return f"{spelled(member)} {spelled(owner)}::*"
        case Vector(element, lanes):
            return f"vector of {lanes} {spelled(element)}"
        case Object(whole, elements):
            return f"{spelled(whole)}{{{', '.join(map(spelled, elements))}}}"
        case Designated(name, inner):
            return f".{name} = {spelled(inner)}"
        case Number(Builtin("bool"), value):
            return "true" if value else "false"
        case Number(_, value):
            return str(value)
        case Pack(elements):
            return ", ".join(map(spelled, elements))
        case Address(target):
            return spelled(target)
        case Named(_, name, arguments, kind):
            inside = ", ".join(filter(None, map(spelled, arguments or ())))
            return (name or f"({kind})") + ("" if arguments is None else f"<{inside}>")


def is_local(named: Named | None) -> bool:
    return named is not None and (named.kind == "function" or is_local(named.outer))


def path_of(named: Named | None) -> tuple[str, ...]:
    return (*path_of(named.outer), named.name) if named else ()
