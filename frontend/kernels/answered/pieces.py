"""Says which bytes of the host's function object make which of a kernel's arguments.

Plain data is copied whole. Closures and accessors are laid out differently on the two sides, so
whatever holds one is taken apart.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from ....core.host_answers import Instance, Named, Shape, path_of
from ....core.program_kernels import LaunchNeeds, Piece
from ...check.expression import supplied
from ...check.objects import variables
from ...constants import evaluator, storage
from ...errors import SourceError, unsupported
from ...model import types
from ...model.entities import Entity, Field, Record, Variable
from ...model.types import Array, Class, Reference, Type
from ..building import parameters
from ..building.kernel import Kernel
from ..reading.launch import Launch
from .agreement import Agreement, holds_nothing, is_empty, member_name
from .identities import identity_of

_OFFSET_BYTES = 24
_SIZED_QUERIES = ("get_global", "get_physical_local")  # of `h_item`; its other queries call these


def needs_of(kernel: Kernel, launch: Launch) -> LaunchNeeds:
    shows_size = launch.is_hierarchical and any(
        each.name in _SIZED_QUERIES and each.owner and each.owner.is_instance_of("sycl::h_item")
        for each in kernel.functions
    )
    return LaunchNeeds(
        launch.is_hierarchical, launch.has_offset, shows_size, launch.uncountable_size
    )


def pieces_of(kernel: Kernel, launch: Launch, instance: Instance) -> tuple[Piece, ...]:
    """Raises `SourceError` where the two sides disagree."""
    entry, maker, shape = kernel.entry, _Maker(launch), instance.shape
    for path, index in entry.fields.items():
        maker.add_field(path, shape, index, entry.stream_sizes.get(path, ()))
    if launch.functor is None:
        given = sorted(shape.members, key=lambda each: _number_of_argument(each.shape))
        for index, (variable, base) in enumerate(zip(entry.parameters, given, strict=False)):
            assert variable.type is not None
            value = base.shape.members[0]
            start = Piece("bytes", variable.name, index, 0, base.offset + value.offset, 0)
            maker.add(variable.type, value.shape, start)
    for dimension, index in enumerate(entry.offsets):
        source = shape.size + 8 * dimension
        maker.pieces.append(Piece("bytes", entry.described[index].name, index, 0, source, 8))
    for number, index in enumerate(entry.reduction_targets):
        maker.pieces.append(Piece("reduction", entry.described[index].name, index, 0, number, 8))
    for (number, name), index in entry.reduction_parts.items():
        kinds, variable = instance.reduction_shapes, entry.parameters[index]
        part = next(each for each in kinds[number].members if each.name == name)
        source = shape.size + _OFFSET_BYTES * launch.has_offset + part.offset
        source += sum(each.size for each in kinds[:number])
        assert variable.type is not None
        maker.add(variable.type, part.shape, Piece("bytes", variable.name, index, 0, source, 0))
    maker.pieces += [
        _of_variable(variable, index, launch) for variable, index in entry.supplied.items()
    ]
    return tuple(maker.pieces)


def _number_of_argument(base: Shape) -> int:
    assert isinstance(base.type, Named) and base.type.arguments
    return int(getattr(base.type.arguments[0], "value", 0))


class _Maker:
    def __init__(self, launch: Launch) -> None:
        self.pieces: list[Piece] = []
        self._use = launch.token
        self._agreement = Agreement(launch.token)

    def add_field(
        self, path: tuple[Field, ...], shape: Shape, index: int | None, sizes: Sequence[int]
    ) -> None:
        """`path` leads through the function object's bases. A stream passes at most its `sizes`."""
        if any(map(holds_nothing, path)):
            return
        field, source = path[-1], 0
        for step in path:
            part = self._agreement.part_for(step, shape, "")
            shape, source = part.shape, source + part.offset
        if field.bit_width is not None:
            raise unsupported(field.token, "a bit-field in a kernel's function object is")
        assert field.type is not None
        if index is None:
            source += self._view_in(shape, "stream_view", field.name)
            self.pieces.append(Piece("stream", field.name, 0, 0, source, 0))
            for number, each in enumerate(sizes):
                self.pieces.append(Piece("bytes", field.name, each, 0, source + 8 * number, 8))
        else:
            self.add(field.type, shape, Piece("bytes", field.name, index, 0, source, 0))

    def add(self, type_: Type, shape: Shape, start: Piece) -> None:
        """`start` says where it lies on both sides."""
        if not _is_rearranged(type_):
            self._agreement.require(type_, shape, start.name)
            self.pieces.append(start._replace(size=min(type_.size, shape.size)))
            return
        self._agreement.require_kind(type_, shape, start.name)
        if isinstance(type_, Array):
            self._add_elements(type_, shape, start)
            return
        assert isinstance(type_, Class)
        if view := parameters.view_of(type_.record):
            self._add_accessor(type_, view, shape, start)
            return
        for field, offset, inner, source in self._parts(type_.record, shape, start.name):
            if type_.record.is_union or field.bit_width is not None:
                raise unsupported(field.token, "a union or a bit-field beside an accessor is")
            if isinstance(field.type, Reference):
                message = f"a kernel cannot use a lambda that captures '{field.name}' by reference"
                raise SourceError(field.token, f"{message}; use [=]")
            assert field.type is not None
            name = member_name(start.name, field)
            offset, source = start.offset + offset, start.source + source
            self.add(field.type, inner, start._replace(name=name, offset=offset, source=source))

    def _add_elements(self, array: Array, shape: Shape, start: Piece) -> None:
        assert shape.element is not None
        if array.length * shape.element.size != shape.size:
            raise self._agreement.differs(start.name, f"has {array.length} elements", "not")
        for index in range(array.length):
            at = start._replace(
                name=f"{start.name}[{index}]",
                offset=start.offset + index * array.element.size,
                source=start.source + index * shape.element.size,
            )
            self.add(array.element, shape.element, at)

    def _add_accessor(self, type_: Class, view: Record, shape: Shape, start: Piece) -> None:
        layout = parameters.describe(start.name, type_, self._use, None).layout
        assert isinstance(element := view.arguments[0], Type)
        self._agreement.require_target(element, shape.element, start.name)
        is_local = layout.kind == "local_accessor"
        within = self._view_in(shape, "local_view" if is_local else "accessor_view", start.name)
        self.pieces.append(
            start._replace(
                kind="local_accessor" if is_local else "accessor",
                source=start.source + within,
                size=type_.size,
                layout=layout,
            )
        )

    def _view_in(self, shape: Shape, view: str, name: str) -> int:
        for offset in _offsets_of(("sycl", "detail", view), shape):
            return offset
        raise self._agreement.differs(name, f"is a kind of '{view}'", "not")

    def _parts(
        self, record: Record, shape: Shape, name: str
    ) -> list[tuple[Field, int, Shape, int]]:
        """Each with its offset, and the host's shape and offset."""
        if not record.is_library:
            pairs = self._agreement.pairs(record, shape, name)
            return [(field, field.offset, part.shape, part.offset) for field, part in pairs]
        # The two libraries name their members differently, but keep them in the same order.
        ours, hosts = [*_our_members(record, 0)], [*_host_members(shape, 0)]
        if len(ours) != len(hosts):
            raise unsupported(self._use, f"an accessor or a lambda in a '{record.type}' is")
        return [(*our, *host) for our, host in zip(ours, hosts, strict=True)]


def _our_members(record: Record, start: int) -> Iterator[tuple[Field, int]]:
    for field in record.subobjects:
        if field.is_base and isinstance(field.type, Class):
            yield from _our_members(field.type.record, start + field.offset)
        elif not holds_nothing(field):
            yield field, start + field.offset


def _host_members(shape: Shape, start: int) -> Iterator[tuple[Shape, int]]:
    for part in shape.members:
        if not part.name:
            yield from _host_members(part.shape, start + part.offset)
        elif not is_empty(part.shape):
            yield part.shape, start + part.offset


def _offsets_of(path: tuple[str, ...], shape: Shape) -> Iterator[int]:
    if isinstance(shape.type, Named) and path_of(shape.type) == path:
        yield 0
    for part in shape.members:
        yield from (part.offset + each for each in _offsets_of(path, part.shape))


def _is_rearranged(type_: Type) -> bool:
    held = types.innermost_element(type_)
    if not isinstance(held, Class):
        return False
    record = held.record
    if record.closure or parameters.view_of(record):
        return True
    return any(each.type and _is_rearranged(each.type) for each in record.subobjects)


def _of_variable(variable: Variable, index: int, launch: Launch) -> Piece:
    """A specialization constant or a `device_global`."""
    assert isinstance(type_ := variable.type, Class)
    held, use = supplied.held_type(type_), variable.token
    assert held is not None
    initial, symbol = b"", "" if variable.is_library else _external_symbol(variable)
    if (
        not symbol
        and not variable.is_library
        and variable.scope.unit is not launch.enclosing.scope.unit
    ):
        raise unsupported(
            use, "a SYCL_EXTERNAL function that uses such a variable of its own file is"
        )
    if variable.declaration.initializer or type_.record.is_instance_of(supplied.SPECIALIZATION_ID):
        initial = storage.to_bytes(
            evaluator.evaluate(variables.initializer_of(variable), False), type_, use
        )
    is_constant = type_.record.is_instance_of(supplied.SPECIALIZATION_ID)
    return Piece(
        "constant" if is_constant else "device_global",
        variable.name,
        index,
        0,
        0,
        held.size,
        symbol=symbol,
        identity=identity_of(variable),
        initial=initial[: held.size],
        is_inline=bool(symbol) and _is_inline(variable),
    )


def _is_inline(variable: Variable) -> bool:
    written, is_member = variable.declaration.specifiers, isinstance(variable.scope.owner, Record)
    return "inline" in written or (is_member and "constexpr" in written)


def _external_symbol(variable: Variable) -> str:
    """Empty for one that other files cannot name, and for a template's."""
    written, names = variable.declaration.specifiers, [variable.name]
    outer: Entity | None = variable.scope.enclosing
    is_const = bool(variable.type and variable.type.is_const)
    is_internal = "static" in written or (is_const and written.isdisjoint(("inline", "extern")))
    if variable.scope.is_templated or (is_internal and not isinstance(outer, Record)):
        return ""
    while outer and outer.scope.enclosing:
        names.insert(0, outer.name)
        outer = outer.scope.enclosing
    if not all(names):
        return ""
    mangled = "".join(f"{len(each.encode())}{each}" for each in names)
    return f"_ZN{mangled}E" if len(names) > 1 else variable.name
