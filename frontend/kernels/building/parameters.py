"""Describes a kernel's parameters as plain data, for those who launch it."""

from __future__ import annotations

from ....core.description import Layout, Member, Parameter, Sizes
from ...check.objects import special_members, variables
from ...constants import evaluator
from ...errors import SourceError
from ...model import tree, types
from ...model.entities import Alias, Record, Variable
from ...model.types import Array, Class, Floating, Integer, Pointer, Type, Value
from ...names import layout
from ...preprocess.lexer import lex_at
from ...source import Token
from ..host.values import changes, host_constants

_POINTER = types.VOID.pointer()  # among the classes around: one of their pointers was followed


def describe(name: str, type_: Type, use: Token, captured: Variable | None) -> Parameter:
    described = _layout(layout.complete(type_, use).plain, use, ())
    _require_copyable(type_, name, use)
    _refuse_positions(described, name, use)
    shape = _fixed_shape(captured) if captured and described.kind == "local_accessor" else None
    is_whole = shape is not None and len(shape) == described.dimensions
    return Parameter(name, described.type, described, shape if is_whole else None)


def _refuse_positions(held: Layout, name: str, use: Token) -> None:
    """They hold nothing, and would answer for whichever work-item read them from memory."""
    if held.type.partition("<")[0] in ("sycl::nd_item", "sycl::sub_group"):
        message = f"'{name}' leads to a '{held.type}', which cannot be shared through memory"
        raise SourceError(use, f"{message}; store the ids that you need from it")
    for inner in (*filter(None, [held.element]), *(each.layout for each in held.members)):
        _refuse_positions(inner, name, use)


def _require_copyable(type_: Type, name: str, use: Token) -> None:
    """Only its bytes are passed, and no constructor or destructor runs for them."""
    held = types.innermost_element(type_)
    if not isinstance(held, Class):
        return
    record = held.record
    has_own_rules = record.traits[special_members.COPY] or record.traits[special_members.DESTROY]
    if has_own_rules and not record.is_library:
        if _is_declared_copyable(held, use):
            return
        message = f"'{name}' cannot be passed to a kernel: '{held.plain}' is not device copyable"
        remedy = "if copying its bytes is enough, specialise sycl::is_device_copyable for it"
        raise SourceError(use, message, [(record.token, remedy)])
    try:
        for part in record.subobjects:
            _require_copyable(part.type or types.INT, name, use)
    except SourceError:
        if not _is_declared_copyable(held, use):
            raise


def _is_declared_copyable(type_: Class, use: Token) -> bool:
    scope = type_.record.scope.unit.root.members.child()
    scope.add(Alias("__passed", use, scope, None, type_.plain))
    question = lex_at(use, "::sycl::is_device_copyable<__passed>::value")
    return evaluator.condition(question, scope, use)


def _fixed_shape(accessor: Variable) -> Sizes | None:
    if accessor.is_parameter or not accessor.declaration.initializer:
        return None
    scope, initializer = accessor.scope, accessor.declaration.initializer
    if scope.unit.differs_on_host(initializer, scope) or not changes.is_only_captured(accessor):
        return None
    try:
        value = variables.initializer_of(accessor)
    except SourceError:
        return None
    if isinstance(value, tree.Construct) and value.arguments:
        return host_constants.sizes_in(value.arguments[0])
    return None


def is_stream(record: Record) -> bool:
    return record.is_library and record.qualified_name == "sycl::stream"


def view_of(record: Record) -> Record | None:
    """The base that makes a class an accessor."""
    if record.is_instance_of("sycl::__buffer_view") or record.is_instance_of("sycl::__local_view"):
        return record
    bases = [base.type.record for base in record.bases if isinstance(base.type, Class)]
    return next(filter(None, map(view_of, bases)), None) if record.is_library else None


def _element(type_: Type, use: Token, around: tuple[Type, ...]) -> Layout:
    """What a pointer points to need not be complete. A web of classes is not followed far."""
    try:
        layout.complete(type_, use)
        is_far = _POINTER in around and isinstance(types.innermost_element(type_), Class)
        if is_far or type_.plain in around:
            return Layout("opaque", str(type_), type_.size, type_.alignment)
        return _layout(type_.plain, use, (*around, _POINTER) if around else around)
    except SourceError:
        return Layout("opaque", str(type_), 0, 1)


def _layout(type_: Type, use: Token, around: tuple[Type, ...]) -> Layout:
    whole = Layout("scalar", str(type_), type_.size, type_.alignment)
    if isinstance(type_, Pointer) or type_ is types.NULL_POINTER:
        pointee = type_.pointee if isinstance(type_, Pointer) else types.VOID
        element = _element(pointee, use, around)
        return whole._replace(kind="pointer", element=element, is_read_only=pointee.is_const)
    if isinstance(type_, Array):
        element = _layout(type_.element.plain, use, around)
        return whole._replace(kind="array", element=element, length=type_.length)
    if isinstance(type_, Class):
        return _class_layout(whole, type_.record, use, (*around, type_))
    scalar = types.representation(type_)
    if isinstance(scalar, Floating) and scalar is not types.LONG_DOUBLE:
        return whole._replace(dtype=f"float{8 * scalar.size}")
    if scalar is types.BOOL:
        return whole._replace(dtype="bool")
    if isinstance(scalar, Integer) and scalar.bits <= 64:
        return whole._replace(dtype=f"{'int' if scalar.signed else 'uint'}{scalar.bits}")
    raise SourceError(use, f"a '{type_}' cannot be passed to a kernel")


def _class_layout(whole: Layout, record: Record, use: Token, around: tuple[Type, ...]) -> Layout:
    if view := view_of(record):
        element, dimensions = view.arguments
        assert isinstance(element, Type) and isinstance(dimensions, Value)
        return whole._replace(
            kind="accessor" if view.name == "__buffer_view" else "local_accessor",
            element=_element(element, use, around),
            is_read_only=element.is_const,
            dimensions=int(dimensions.number),
        )
    if record.is_of_host:
        raise SourceError(
            use, f"a '{record.type}' exists only on the host, so a kernel cannot have it"
        )
    if is_stream(record):
        raise SourceError(
            use, "a stream must be captured by the kernel itself, not inside an object"
        )
    if record.is_instance_of("std::tuple"):
        return whole._replace(kind="struct", members=_tuple_members(record, use, around))
    members: list[Member] = []
    for part in record.subobjects:
        inner = _layout((part.type or types.VOID).plain, use, around)
        is_empty = isinstance(part.type, Class) and part.type.record.is_empty
        if part.name and part.may_overlap and is_empty:  # another member has its bytes
            continue
        if part.name:
            bits = None if part.bit_width is None else (part.bit_offset, part.bit_width)
            members.append(Member(part.name, part.offset, inner, bits))
        elif inner.kind == "struct":
            members += [each._replace(offset=each.offset + part.offset) for each in inner.members]
        elif part.is_base:
            members.append(Member(inner.type, part.offset, inner))
    is_vector = record.is_instance_of("sycl::vec") or record.is_instance_of("sycl::marray")
    return whole._replace(kind="struct", members=tuple(members), is_vector=is_vector)


def _tuple_members(record: Record, use: Token, around: tuple[Type, ...]) -> tuple[Member, ...]:
    """In the order of its elements, which is not that in memory, and named as NumPy would."""
    members: list[Member] = []
    offset, rest = 0, record.bases[0].type
    while isinstance(rest, Class) and rest.record.bases:
        *tail, head = rest.record.bases
        assert isinstance(head.type, Class)
        element = head.type.record.arguments[1]
        assert isinstance(element, Type)
        inner = _layout(element.plain, use, around)
        members.append(Member(f"f{len(members)}", offset + head.offset, inner))
        offset, rest = (offset + tail[0].offset, tail[0].type) if tail else (0, None)
    return tuple(members)
