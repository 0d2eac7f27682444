"""Joins the x86-64 objects that LLVM made into one, and keeps their symbols to it.

Each piece of code is compiled apart, so that it has its own optimisation level and its own entry in
the cache. `ld -r` would refuse the pieces, because they all define the same names.
"""

from __future__ import annotations

import struct
from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass, field

from ...core.tuples import NamedTuple

_FILE_HEADER = struct.Struct("<16sHHIQQQIHHHHHH")
_SECTION_HEADER = struct.Struct("<IIQQQQIIQQ")
_SYMBOL = struct.Struct("<IBBHQQ")
_RELOCATION = struct.Struct("<QIIq")  # place, kind, symbol, addend

_IDENTITY, _RELOCATABLE, _X86_64 = b"\x7fELF\2\1\1", 1, 62
_PROGRAM_BITS, _SYMBOLS, _STRINGS, _RELOCATIONS, _ZEROS = 1, 2, 3, 4, 8  # kinds of section
_IS_LOADED, _IS_MERGEABLE = 2, 0x30  # flags of a section
_SECTION_SYMBOL, _GLOBAL = 3, 0x10  # in a symbol's `info`


class Part(NamedTuple):
    image: bytes
    new_names: Mapping[str, str] = {}  # for its global symbols, defined or not


class _Header(NamedTuple):
    name: int
    kind: int
    flags: int
    address: int
    offset: int
    size: int
    link: int
    info: int
    alignment: int
    entry_size: int


@dataclass(eq=False)
class _Symbol:
    name: str
    info: int = _GLOBAL
    section: int = 0  # 0 while it is undefined
    value: int = 0
    size: int = 0


@dataclass
class _Section:
    number: int
    kind: int
    flags: int = 0
    alignment: int = 1
    data: bytearray = field(default_factory=bytearray)
    relocations: list[tuple[int, int, _Symbol, int]] = field(default_factory=list)
    link: int = 0
    info: int = 0
    entry_size: int = 0


def joined(parts: Iterable[Part], exported: Collection[str] = ()) -> bytes:
    """Only `exported` and the symbols that no part defines stay global."""
    whole = _Object()
    for part in parts:
        whole.add(part)
    return whole.image(exported)


class _Object:
    def __init__(self) -> None:
        self._sections: dict[str, _Section] = {}
        self._locals = [_Symbol("", info=0)]
        self._globals: dict[str, _Symbol] = {}
        self._section(".note.GNU-stack", _PROGRAM_BITS)  # or the stack would be executable

    def _section(self, name: str, kind: int, flags: int = 0) -> _Section:
        return self._sections.setdefault(name, _Section(len(self._sections) + 1, kind, flags))

    def add(self, part: Part) -> None:
        image = part.image
        *_, headers_at, _, _, _, _, _, count, names_in = _FILE_HEADER.unpack_from(image)
        table = image[headers_at : headers_at + count * _SECTION_HEADER.size]
        headers = [_Header(*each) for each in _SECTION_HEADER.iter_unpack(table)]

        def contents(header: _Header) -> bytes:
            end = header.offset + header.size
            return bytes(header.size) if header.kind == _ZEROS else image[header.offset : end]

        def text(strings: int, offset: int) -> str:
            start = headers[strings].offset + offset
            return image[start : image.index(0, start)].decode()

        places: dict[int, tuple[_Section, int]] = {}  # where each of its sections went
        for number, header in enumerate(headers):
            if header.flags & _IS_LOADED:
                name, flags = text(names_in, header.name), header.flags & ~_IS_MERGEABLE
                name = ".rodata" if name.startswith(".rodata") else name
                section = self._section(name, header.kind, flags)
                section.alignment = max(section.alignment, header.alignment)
                section.data += bytes(-len(section.data) % max(header.alignment, 1))
                places[number] = section, len(section.data)
                section.data += contents(header)

        (symbol_table,) = (each for each in headers if each.kind == _SYMBOLS)
        symbols = []
        for name_at, info, _, number, value, size in _SYMBOL.iter_unpack(contents(symbol_table)):
            symbol = _Symbol(text(symbol_table.link, name_at))
            if info >= _GLOBAL:
                name = part.new_names.get(symbol.name, symbol.name)
                symbol = self._globals.setdefault(name, _Symbol(name))
            elif number in places:
                self._locals.append(symbol)
            if number in places:
                assert not symbol.section, f"{symbol.name} is defined twice"
                # A section's own symbol becomes a plain one, as it no longer lies at the start.
                symbol.info, symbol.size = 0 if info == _SECTION_SYMBOL else info, size
                symbol.section, symbol.value = places[number][0].number, places[number][1] + value
            symbols.append(symbol)

        for header in headers:
            if header.kind == _RELOCATIONS and header.info in places:
                section, start = places[header.info]
                section.relocations += [
                    (start + place, kind, symbols[symbol], addend)
                    for place, kind, symbol, addend in _RELOCATION.iter_unpack(contents(header))
                ]

    def image(self, exported: Collection[str]) -> bytes:
        for symbol in self._globals.values():
            if symbol.section and symbol.name not in exported:
                symbol.info %= _GLOBAL
        symbols = sorted([*self._locals, *self._globals.values()], key=_is_global)
        table, strings = self._section(".symtab", _SYMBOLS), self._section(".strtab", _STRINGS)
        table.link, table.alignment, table.entry_size = strings.number, 8, _SYMBOL.size
        table.info = len(symbols) - sum(map(_is_global, symbols))
        self._add_relocations({symbol: n for n, symbol in enumerate(symbols)}, table)

        strings.data.append(0)
        names = _stored([each.name for each in symbols], strings)
        for name, each in zip(names, symbols, strict=True):
            table.data += _SYMBOL.pack(name, each.info, 0, each.section, each.value, each.size)
        return self._laid_out(list(_stored(self._sections, strings)), strings)

    def _add_relocations(self, numbers: Mapping[_Symbol, int], table: _Section) -> None:
        for name, section in list(self._sections.items()):
            if section.relocations:
                result = self._section(f".rela{name}", _RELOCATIONS)
                result.link, result.info = table.number, section.number
                result.alignment, result.entry_size = 8, _RELOCATION.size
                for place, kind, symbol, addend in section.relocations:
                    result.data += _RELOCATION.pack(place, kind, numbers[symbol], addend)

    def _laid_out(self, names: list[int], strings: _Section) -> bytes:
        image, headers = bytearray(_FILE_HEADER.size), bytearray(_SECTION_HEADER.size)
        for name, each in zip(names, self._sections.values(), strict=True):
            place = 0, len(image), len(each.data)
            details = each.link, each.info, each.alignment, each.entry_size
            headers += _SECTION_HEADER.pack(name, each.kind, each.flags, *place, *details)
            image += each.data + bytes(-len(each.data) % 8)
        places = 0, 0, len(image), 0  # no entry, no program headers; the section headers; no flags
        sizes = _FILE_HEADER.size, 0, 0, _SECTION_HEADER.size, len(names) + 1, strings.number
        _FILE_HEADER.pack_into(image, 0, _IDENTITY, _RELOCATABLE, _X86_64, 1, *places, *sizes)
        return bytes(image + headers)


def _is_global(symbol: _Symbol) -> bool:
    return symbol.info >= _GLOBAL


def _stored(names: Iterable[str], strings: _Section) -> Iterator[int]:
    """Adds each name to a table of strings, and yields its offset there."""
    for name in names:
        yield len(strings.data) if name else 0
        strings.data += name.encode() + b"\0" * bool(name)
