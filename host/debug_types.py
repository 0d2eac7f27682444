"""Reads types and their layouts from the entries of DWARF debug information."""

from __future__ import annotations

import os
import re
from bisect import bisect_right
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from operator import attrgetter
from typing import Any, Literal, TypeAlias

from ..core.host_answers import (
    Builtin,
    Derived,
    HostType,
    MemberPointer,
    Named,
    Number,
    Opaque,
    Pack,
    Part,
    Place,
    Shape,
    Vector,
    is_local,
    path_of,
)
from .mangling import Dialect, UnreadableSymbol, read_symbol

Entry: TypeAlias = Any  # a DIE of pyelftools

CLASSES = ("DW_TAG_structure_type", "DW_TAG_class_type", "DW_TAG_union_type")
_DERIVED: dict[str, Literal["const", "volatile", "*", "&", "&&"]] = {
    "DW_TAG_const_type": "const",
    "DW_TAG_volatile_type": "volatile",
    "DW_TAG_pointer_type": "*",
    "DW_TAG_reference_type": "&",
    "DW_TAG_rvalue_reference_type": "&&",
}
_TRANSPARENT = ("DW_TAG_typedef", "DW_TAG_restrict_type")
_QUALIFIERS = ("DW_TAG_const_type", "DW_TAG_volatile_type")
_PACK = "DW_TAG_GNU_template_parameter_pack"
_FLOATING = 4  # DW_ATE_float
_LIBRARIES = ("std", "__gnu_cxx", "sycl")


def attribute(entry: Entry, name: str, default: Any = None) -> Any:
    found = entry.attributes.get(f"DW_AT_{name}")
    value = default if found is None else found.value
    return value.decode(errors="surrogateescape") if isinstance(value, bytes) else value


def referred(entry: Entry, name: str = "type") -> Entry | None:
    has_it = f"DW_AT_{name}" in entry.attributes
    return entry.get_DIE_from_attribute(f"DW_AT_{name}") if has_it else None


def declaration_of(entry: Entry) -> Entry:
    while other := referred(entry, "specification") or referred(entry, "abstract_origin"):
        entry = other
    return entry


def unqualified(entry: Entry | None) -> Entry | None:
    while entry and entry.tag in _TRANSPARENT + _QUALIFIERS:
        entry = referred(entry)
    return entry


def scope_of(entry: Entry) -> Entry | None:
    """pyelftools's `get_parent` would go through all of the unit's declarations for each entry."""
    entry = declaration_of(entry)
    scope, outer = None, entry.cu.get_top_DIE()
    while True:
        children = _children_of(outer)
        outer = children[bisect_right(children, entry.offset, key=attrgetter("offset")) - 1]
        if outer.offset == entry.offset:
            return scope
        if outer.tag != "DW_TAG_lexical_block":
            scope = outer


@lru_cache(maxsize=1024)
def _children_of(entry: Entry) -> list[Entry]:
    return [*entry.iter_children()]


@lru_cache(maxsize=1024)
def template_parameters(entry: Entry) -> list[Entry]:
    """Without those that g++ leaves out for having no name."""
    found: dict[object, Entry] = {}  # it lists a generic lambda's twice
    for each in entry.iter_children():
        if "template" in each.tag:
            found.setdefault(attribute(each, "name") or each.offset, each)
    return [*found.values()]


def elements_of(parameter: Entry) -> list[Entry]:
    return [*parameter.iter_children()] if parameter.tag == _PACK else [parameter]


class DebugTypes:
    """Of one compilation unit."""

    def __init__(self, unit: Any, is_gnu: bool) -> None:
        self._is_gnu = is_gnu
        files = unit.dwarfinfo.line_program_for_CU(unit)["file_entry"]
        self._files = [""] * (unit["version"] < 5) + [os.fsdecode(each.name) for each in files]
        self._names: dict[int, Named] = {}
        self._shapes: dict[int, Shape] = {}
        self.local_shapes: dict[Named, Shape] = {}

    def type_of(self, entry: Entry | None) -> HostType:
        if entry is None:
            return Builtin("void")
        if entry.tag in _TRANSPARENT:
            return self.type_of(referred(entry))
        if entry.tag in _DERIVED:
            return Derived(_DERIVED[entry.tag], self.type_of(referred(entry)))
        if entry.tag == "DW_TAG_base_type":
            return Builtin(attribute(entry, "name"))
        if entry.tag == "DW_TAG_array_type":
            type_ = self.type_of(referred(entry))
            if attribute(entry, "GNU_vector"):
                return Vector(type_, next(_lengths(entry)) or 0)
            for length in reversed([*_lengths(entry)]):
                type_ = Derived("[]", type_, length)
            return type_
        if entry.tag in (*CLASSES, "DW_TAG_enumeration_type"):
            return self._named(entry)
        if entry.tag == "DW_TAG_ptr_to_member_type":
            owner = self.type_of(referred(entry, "containing_type"))
            return MemberPointer(owner, self.type_of(referred(entry)))
        return Opaque("a function")

    def _named(self, entry: Entry) -> Named:
        if entry.offset not in self._names:
            self._names[entry.offset] = Named(None, "(itself)")
            named = self._names[entry.offset] = self._read_name(entry)
            if entry.tag in CLASSES and (named.kind == "closure" or is_local(named)):
                self.local_shapes[named] = self.shape_of(entry)
        return self._names[entry.offset]

    def _read_name(self, entry: Entry) -> Named:
        scope = scope_of(entry)
        outer = self._named(scope) if scope else None
        written: str = attribute(declaration_of(entry), "name", "")
        if entry.tag == "DW_TAG_namespace":
            return Named(outer, written)
        if not written and self._is_closure(entry):
            return Named(outer, "", kind="closure", number=-entry.offset)
        if not written:  # g++ gives the name that a typedef lends it
            with suppress(UnreadableSymbol):
                lent = read_symbol(f"_Z{attribute(entry, 'linkage_name', '')}", Dialect(True, True))
                return Named(outer, lent.name)
            return Named(outer, "", kind="unnamed", number=-entry.offset)
        name, bracket, listed = written.partition("<")
        parameters = template_parameters(entry) or template_parameters(declaration_of(entry))
        arguments = tuple(map(self._argument, parameters)) if bracket else None
        if entry.tag == "DW_TAG_subprogram":
            return Named(outer, name, arguments, "function")
        if bracket and sum(len(elements_of(each)) for each in parameters) < _count(listed):
            arguments = (Opaque("a type that the debug information does not describe"),)
        return Named(outer, name, arguments)

    def _is_closure(self, entry: Entry) -> bool:
        if not self._is_gnu:
            return bool(entry.tag == "DW_TAG_class_type")
        members = entry.iter_children() if entry.tag in CLASSES else ()
        return any(
            attribute(each, "artificial")
            and attribute(each, "name", "").startswith(("operator()", "<lambda", "~<lambda"))
            for each in members
        ) or (
            # Nothing has used a member of this generic lambda.
            entry.tag == "DW_TAG_structure_type"
            and "DW_AT_linkage_name" not in entry.attributes
            and all(attribute(each, "name", "").startswith("__") for each in entry.iter_children())
        )

    def _argument(self, parameter: Entry) -> HostType:
        if parameter.tag == _PACK:
            return Pack(tuple(map(self._argument, parameter.iter_children())))
        type_ = self.type_of(referred(parameter))
        if parameter.tag == "DW_TAG_template_type_param":
            return type_
        value = attribute(parameter, "const_value")
        is_integer = self.shape_of(referred(parameter)).kind == "integer"
        return Number(type_, value) if is_integer and isinstance(value, int) else Opaque("a value")

    def shape_of(self, entry: Entry | None, follows_pointers: bool = True) -> Shape:
        entry = unqualified(entry)
        if entry is None:
            return Shape("unknown", Builtin("void"))
        if entry.offset in self._shapes:
            return self._shapes[entry.offset]
        size = attribute(entry, "byte_size", 0)
        if entry.tag in CLASSES and not attribute(entry, "declaration"):
            return self._class(entry, size)
        type_ = self.type_of(entry)
        if entry.tag in _DERIVED or entry.tag == "DW_TAG_unspecified_type":
            is_followed = follows_pointers and entry.tag == "DW_TAG_pointer_type"
            return Shape(
                "pointer", type_, 8, self.shape_of(referred(entry)) if is_followed else None
            )
        if entry.tag == "DW_TAG_array_type":
            shape = self.shape_of(referred(entry), follows_pointers)
            for length in reversed([*_lengths(entry)]):
                array = Derived("[]", shape.type, length)
                shape = Shape("array", array, shape.size * (length or 0), shape)
            if isinstance(type_, Vector):  # a class of the library's, to a kernel
                return Shape(
                    "class", type_, size or shape.size, None, [Part("lanes", 0, shape, type_)]
                )
            return shape
        if isinstance(type_, MemberPointer):
            is_function = (
                getattr(unqualified(referred(entry)), "tag", "") == "DW_TAG_subroutine_type"
            )
            return Shape("integer", type_, 16 if is_function else 8)
        if entry.tag in ("DW_TAG_base_type", "DW_TAG_enumeration_type"):
            is_floating = attribute(entry, "encoding") == _FLOATING
            return Shape("floating" if is_floating else "integer", type_, size)
        return Shape("unknown", type_)

    def _class(self, entry: Entry, size: int) -> Shape:
        shape = self._shapes[entry.offset] = Shape("class", Opaque("a class"), size)
        named = shape.type = self._named(entry)
        file = os.path.basename(self._files[attribute(entry, "decl_file", 0)])
        shape.place = Place(
            file, attribute(entry, "decl_line", 0), attribute(entry, "decl_column", 0)
        )
        if named.kind == "closure":
            shape.kind = "closure"
        path = path_of(named)
        is_library = path[0] in _LIBRARIES and "free_argument" not in path
        if path in (("sycl", "accessor"), ("sycl", "local_accessor")):
            shape.element = self.shape_of(referred(template_parameters(entry)[0]))
        for each in entry.iter_children():
            if each.tag in ("DW_TAG_member", "DW_TAG_inheritance"):
                self._add_member(shape, each, is_library)
        if is_library and path[-1] == "work_group_memory":  # its one member is a local accessor
            shape.element = shape.members[0].shape.element
        return shape

    def _add_member(self, shape: Shape, entry: Entry, is_library: bool) -> None:
        offset = attribute(entry, "data_member_location", 0)
        if attribute(entry, "declaration") or not isinstance(offset, int):  # static, or virtual
            return
        name, type_ = attribute(entry, "name", ""), referred(entry)
        inner, bits = self.shape_of(type_, not is_library), None
        if name.startswith(("_vptr.", "_vptr$")):
            name = "__vptr"
        if shape.kind == "closure" and self._is_gnu:
            name = name.removeprefix("__").partition("#")[0]
        elif shape.kind == "closure" and any(each.name == name for each in shape.members):
            # clang describes each element of a pack as it does the first.
            unknown = Part(name, 0, Shape("unknown", Opaque("a pack")), Opaque("a pack"))
            shape.members[:] = [unknown if each.name == name else each for each in shape.members]
            shape.members.append(unknown)
            return
        if width := attribute(entry, "bit_size"):
            from_top = attribute(entry, "bit_offset", 0) + width
            first = 8 * (offset + attribute(entry, "byte_size", inner.size)) - from_top
            bits = attribute(entry, "data_bit_offset", first), width
        shape.members.append(Part(name, offset, inner, self.type_of(type_), bits))


def _lengths(array: Entry) -> Iterator[int | None]:
    for each in array.iter_children():
        last = attribute(each, "upper_bound")
        count = attribute(each, "count", last + 1 if isinstance(last, int) else None)
        yield count if isinstance(count, int) else None


def _count(arguments: str) -> int:
    """`arguments` is what follows the first `<` of a name."""
    text, changes = arguments[:-1].strip(), 1
    while changes:
        text, changes = re.subn(r"<[^<>]*>|\([^()]*\)", "_", text)
    return text.count(",") + bool(text)
