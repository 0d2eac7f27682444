"""Asks a compiled object which kernels the host compiler instantiated, and how it laid them out.

Each instance's symbol says which types are meant. The debug information adds where each lambda is
written, and the offsets of all members.
"""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from typing import Any, get_args

from elftools.elf.elffile import ELFFile

from ..core.host_answers import (
    Answers,
    Derived,
    Form,
    HostType,
    Instance,
    Named,
    Number,
    Pack,
    Shape,
    is_local,
)
from ..core.lazy import cached_property
from .debug_types import (
    CLASSES,
    DebugTypes,
    Entry,
    attribute,
    declaration_of,
    elements_of,
    referred,
    scope_of,
    template_parameters,
    unqualified,
)
from .errors import HostError
from .mangling import Dialect, UnreadableSymbol, read_symbol

_NAMESPACE = "sycl2ptx_instances"
_CONSTANTS = ("const", "volatile")


def read_answers(linked: str, slots: dict[int, str], dialect: Dialect, in_order: bool) -> Answers:
    """`linked` is the object with its relocations applied. `slots` are symbols, by address."""
    with open(linked, "rb") as file:
        elf = ELFFile(file)
        units = elf.get_dwarf_info().iter_CUs() if elf.has_dwarf_info() else ()
        instances: list[Instance] = []
        shapes: dict[Named, Shape] = {}
        for unit in units:
            reader = _UnitReader(unit, dialect)
            instances += [
                reader.instance(slots[address], entry)
                for address, entry in reader.slot_entries()
                if address in slots
            ]
            shapes |= reader.types.local_shapes
    if len(instances) != len(slots):
        raise HostError("the host compiler's debug information does not describe every kernel")
    return Answers(instances, shapes, in_order)


class _UnitReader:
    def __init__(self, unit: Any, dialect: Dialect) -> None:
        self._unit, self._dialect = unit, dialect
        self.types = DebugTypes(unit, dialect.is_gnu)
        self._paired: set[tuple[Named, int]] = set()

    def slot_entries(self) -> Iterator[tuple[int, Entry]]:
        """The address of each slot, and the entry of its `kernel_instance`."""
        top = [*self._unit.get_top_DIE().iter_children()]
        ours = (each for each in top if attribute(each, "name") == _NAMESPACE)
        inside = [entry for namespace in ours for entry in namespace.iter_children()]
        owners = {
            member.offset: entry
            for entry in inside
            if entry.tag in CLASSES
            for member in entry.iter_children()
            if attribute(member, "name") == "slot"
        }
        for entry in (*top, *inside):
            if entry.tag == "DW_TAG_variable" and (location := attribute(entry, "location")):
                owner = owners.get(declaration_of(entry).offset)
                if owner is not None:
                    yield self._address(location), owner

    def _address(self, location: list[int]) -> int:
        from elftools.dwarf.dwarf_expr import DWARFExprParser

        first = DWARFExprParser(self._unit.structs).parse_expr(location)[0]
        is_direct = first.op_name == "DW_OP_addr"
        address: int = first.args[0]
        return address if is_direct else int(self._unit.dwarfinfo.get_addr(self._unit, address))

    def instance(self, symbol: str, entry: Entry) -> Instance:
        try:
            named = read_symbol(symbol, self._dialect).outer
        except UnreadableSymbol:
            raise HostError(
                f"cannot read the host compiler's name for a kernel: {symbol}"
            ) from None
        assert named and named.arguments
        name, function, form, dimensions, properties, reductions = named.arguments
        assert isinstance(form, Number) and isinstance(dimensions, Number)
        assert isinstance(reductions, Pack)
        self._pair(named, entry)
        shape: Shape = self.types.shape_of(referred(template_parameters(entry)[1]))
        kinds = elements_of(template_parameters(entry)[-1]) if reductions.elements else ()
        return Instance(
            symbol,
            name,
            function,
            shape,
            get_args(Form)[int(form.value)],
            int(dimensions.value),
            properties,
            reductions.elements,
            tuple(self.types.shape_of(referred(each)) for each in kinds),
        )

    def _pair(self, type_: HostType, entry: Entry | None) -> None:
        """Notes the shape of each closure and local class in `type_`, whose entry is `entry`."""
        entry = unqualified(entry)
        if entry is None or not _has_local_part(type_):
            return
        if isinstance(type_, Derived):
            self._pair(type_.base, entry if type_.how in _CONSTANTS else referred(entry))
        elif isinstance(type_, Named) and (type_, entry.offset) not in self._paired:
            self._paired.add((type_, entry.offset))
            if entry.tag in CLASSES and (type_.kind == "closure" or is_local(type_)):
                self.types.local_shapes[type_] = self.types.shape_of(entry)
            self._pair_arguments(type_, entry)
            self._pair_scopes(type_.outer, scope_of(entry))

    def _pair_scopes(self, named: Named | None, entry: Entry | None) -> None:
        if named is None:
            return
        if named.kind == "function" and not self._dialect.is_gnu:
            has_local_arguments = any(map(_has_local_part, _all_arguments(named)))
            entry = self._instances_of_functions.get(named) if has_local_arguments else None
        if entry is not None and entry.tag in CLASSES:
            self._pair(named, entry)
            return
        if entry is not None:
            self._pair_arguments(named, entry)
        self._pair_scopes(named.outer, scope_of(entry) if entry is not None else None)

    def _pair_arguments(self, named: Named, entry: Entry) -> None:
        parameters = template_parameters(entry) or template_parameters(declaration_of(entry))
        arguments = named.arguments or ()
        # Where g++ has left some out, the kinds of what it kept show which they are.
        local = [each for each in _flattened(arguments) if _has_local_part(each)]
        entries = [referred(each) for parameter in parameters for each in elements_of(parameter)]
        if len(entries) != len(_flattened(arguments)):
            entries = [each for each in entries if _has_local_part(self.types.type_of(each))]
        else:
            local = _flattened(arguments)
        if len(entries) == len(local):
            for argument, each in zip(local, entries, strict=True):
                self._pair(argument, each)

    @cached_property
    def _instances_of_functions(self) -> dict[Named, Entry]:
        """clang does not always put a closure inside its function."""
        found = {}
        for entry in self._unit.iter_DIEs():
            symbol = (
                attribute(entry, "linkage_name", "") if entry.tag == "DW_TAG_subprogram" else ""
            )
            if "$_" in symbol or "Z" in symbol[2:] or "Ul" in symbol:
                with suppress(UnreadableSymbol):
                    found[read_symbol(symbol, self._dialect)] = entry
        return found


def _flattened(arguments: tuple[HostType, ...]) -> list[HostType]:
    return [e for each in arguments for e in (each.elements if isinstance(each, Pack) else [each])]


def _all_arguments(named: Named | None) -> list[HostType]:
    return [*(named.arguments or ()), *_all_arguments(named.outer)] if named else []


def _has_local_part(type_: HostType) -> bool:
    match type_:
        case Derived(_, base):
            return _has_local_part(base)
        case Pack(elements):
            return any(map(_has_local_part, elements))
        case Named():
            is_one = type_.kind == "closure" or is_local(type_)
            return is_one or any(map(_has_local_part, _all_arguments(type_)))
    return False
