"""Checks that the host compiler lays a type out as we do, and pairs its parts with ours."""

from __future__ import annotations

from collections.abc import Iterator

from ....core.host_answers import Part, Shape, spelled
from ...errors import SourceError
from ...model import types
from ...model.entities import Field, Record
from ...model.types import Array, Class, Floating, Pointer, Type
from ...source import Token
from . import closures

_HINT = "a macro such as __SYCL_DEVICE_ONLY__ must not change what a kernel shares with the host"


class Agreement:
    """Names are such as `settings.scale`, and `use` is where the kernel is."""

    def __init__(self, use: Token) -> None:
        self._use = use
        self._compared: set[tuple[Type, Shape]] = set()

    def differs(self, name: str, on_device: str, on_host: str) -> SourceError:
        message = f"'{name}' {on_device} in the kernel, but {on_host} on the host"
        return SourceError(self._use, message, [(self._use, _HINT)])

    def require(self, type_: Type, shape: Shape, name: str) -> None:
        """Their bytes mean the same, and so do those of all that they point to."""
        type_ = type_.plain
        if (type_, shape) in self._compared:
            return
        self._compared.add((type_, shape))
        self.require_kind(type_, shape, name)
        if isinstance(type_, Class):
            self._require_class(type_.record, shape, name)
        elif isinstance(type_, Array) and shape.element:
            self.require(type_.element, shape.element, f"{name}[0]")
        elif isinstance(type_, Pointer):
            self.require_target(type_.pointee, shape.element, name)
        is_sketched = (
            isinstance(held := types.innermost_element(type_), Class) and held.record.sketch
        )
        if type_.size != shape.size and not is_sketched:
            raise self._other_type(type_, shape, name)

    def require_target(self, type_: Type, shape: Shape | None, name: str) -> None:
        """Of a pointer or an accessor. Either side may not know it."""
        held = types.innermost_element(type_)
        is_known = held.record.is_complete if isinstance(held, Class) else bool(held.size)
        if shape and shape.kind != "unknown" and is_known and type_.size:
            self.require(type_, shape, f"{name}[0]")

    def require_kind(self, type_: Type, shape: Shape, name: str) -> None:
        if type_.plain is not types.HALF and shape.kind != _kind_of(type_):
            raise self._other_type(type_, shape, name)

    def _other_type(self, type_: Type, shape: Shape, name: str) -> SourceError:
        ours, hosts = f"'{type_}' of {type_.size} bytes", f"'{spelled(shape.type)}' of {shape.size}"
        return self.differs(name, f"is a {ours}", f"a {hosts}")

    def _require_class(self, record: Record, shape: Shape, name: str) -> None:
        if record.is_library:  # its members are private to each side
            return
        for field, part in self.pairs(record, shape, name):
            if isinstance(record.sketch, Field) and record.sketch.index <= field.index:
                return
            inner = member_name(name, field)
            ours = 8 * field.offset + field.bit_offset, field.bit_width
            if ours != (part.bits or (8 * part.offset, None)):
                raise self.differs(
                    inner, f"is {_where(*ours)}", _where(*part.bits or (8 * part.offset,))
                )
            assert field.type is not None
            self.require(field.type, part.shape, inner)

    def pairs(self, record: Record, shape: Shape, name: str) -> Iterator[tuple[Field, Part]]:
        """Each of our parts that holds something, with the host's."""
        for field in record.subobjects:
            if not holds_nothing(field):
                yield field, self.part_for(field, shape, name)

    def part_for(self, field: Field, shape: Shape, name: str) -> Part:
        record = field.record
        parts = [each for each in shape.members if each.name == field.name]
        alike = [each for each in record.subobjects if each.name == field.name]
        if not field.name:
            parts = [each for each in parts if not is_empty(each.shape)]
            alike = [each for each in alike if not holds_nothing(each)]
        index = alike.index(field)
        if record.closure and len(pack := closures.captured_as(record, field.name)) > 1:
            index = next(i for i, e in enumerate(pack) if record.closure.captured.get(e) is field)
            if any(each.shape.kind == "unknown" for each in parts):
                message = f"clang does not say how a lambda holds the pack '{field.name}'"
                remedy = "capture a std::tuple of it, or use g++ as the host compiler"
                raise SourceError(field.token, f"{message}; {remedy}")
        if index < len(parts):
            return parts[index]
        what = "is captured" if record.closure else "is a member"
        raise self.differs(member_name(name, field), what, "not")


def member_name(outer: str, field: Field) -> str:
    return ".".join(filter(None, (outer, field.name)))


def holds_nothing(field: Field) -> bool:
    is_padding = not field.name and field.bit_width is not None
    return is_padding or (isinstance(field.type, Class) and field.type.record.is_empty)


def is_empty(shape: Shape) -> bool:
    is_class = shape.kind in ("class", "closure")
    return is_class and all(not each.name and is_empty(each.shape) for each in shape.members)


def _where(first_bit: int, width: int | None = None) -> str:
    return f"at byte {first_bit // 8}" if width is None else f"{width} bits at bit {first_bit}"


def _kind_of(type_: Type) -> str:
    if isinstance(type_, Class):
        return "closure" if type_.record.closure else "class"
    if isinstance(type_, (Pointer, types.Reference)) or type_.plain is types.NULL_POINTER:
        return "pointer"
    if isinstance(type_, Array):
        return "array"
    return "floating" if isinstance(type_, Floating) else "integer"
