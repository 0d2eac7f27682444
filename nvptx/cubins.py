"""Reads from a cubin what ptxas would have said of its kernels.

A cubin is an ELF file. Its `.nv.info` sections are lists of attributes, which NVIDIA does not
document; the tests hold what is read here against ptxas's own figures.
"""

from __future__ import annotations

import io
import struct
from collections.abc import Iterator
from typing import Any

from elftools.common.exceptions import ELFError
from elftools.elf.elffile import ELFFile

from ..core.tuples import NamedTuple
from .architectures import KIB, MAX_REGISTERS_PER_THREAD
from .entries import Directives
from .ptxas import Usage

_REGISTERS, _FRAME, _STACK = 0x2F, 0x11, 0x12  # of the module, each after a symbol's number
_REGISTER_LIMIT, _BARRIERS, _REMARKS, _TOOLKIT = 0x1B, 0x4C, 0x55, 0x37  # of one kernel
_DIRECTIVES = {0x05: "maxntid", 0x10: "reqntid", 0x3F: "maxclusterrank"}
_HAS_LENGTH = 4  # an attribute's format; the others hold two bytes in place of the length
_IS_ENTRY = 0x10  # in a symbol's `st_other`
_UNKNOWN_STACK = 2**32 - 1  # of a kernel that recurses
_SPILL_REMARK = 1
_FIRST_TOOLKIT_WITH_REMARKS = 128
_INSTRUCTION_BYTES = 16
_STORES_TO_STACK, _LOADS_FROM_STACK = (0x387, 0x987), (0x983,)  # an instruction's low 12 bits
_WIDTHS = (1, 1, 2, 2, 4, 8, 16, 16)  # by its bits 73 to 75


class CubinEntry(NamedTuple):
    symbol: str
    usage: Usage
    directives: Directives  # a cubin does not keep the minimum of work-groups
    marks_spills: bool  # else `usage` counts every access to the stack as a spill


class Cubin(NamedTuple):
    arch: str
    entries: list[CubinEntry]


def read_cubin(data: bytes) -> Cubin:
    """Raises ValueError if it is damaged."""
    try:
        elf = ELFFile(io.BytesIO(data))
        flags, is_new = elf["e_flags"], elf["e_ident"]["EI_ABIVERSION"] >= 8
        number = (flags >> 8 if is_new else flags) & 0xFF
        return Cubin(f"sm_{number}", list(_entries(elf, data, number)))
    except (AttributeError, ELFError, LookupError, OverflowError, struct.error) as error:
        raise ValueError(error) from None


def _entries(elf: Any, data: bytes, arch: int) -> Iterator[CubinEntry]:
    sections = {each.name: each for each in elf.iter_sections()}

    def content(name: str) -> bytes:
        section = sections[name]
        return data[section["sh_offset"] : section["sh_offset"] + section["sh_size"]]

    symbols = list(sections[".symtab"].iter_symbols())
    # pyelftools names the bits of `st_other` for other processors, so we take the byte.
    others = content(".symtab")[5 :: sections[".symtab"]["sh_entsize"]]
    numbers = [number for number, other in enumerate(others) if other & 0xF0 == _IS_ENTRY]
    of_module = _attributes(content(".nv.info")) if numbers else ()
    figures = {(kind, *words[:1]): words[-1] for kind, words in of_module if words}
    # From sm_90 on, a kernel's shared memory starts with the system's.
    reserved = KIB if arch >= 90 else 0
    for number in (each for each in numbers if symbols[each]["st_shndx"] != "SHN_UNDEF"):
        symbol = symbols[number].name
        listed = list(_attributes(content(f".nv.info.{symbol}")))
        own = dict(listed)
        directives = {name: own[kind] for kind, name in _DIRECTIVES.items() if kind in own}
        if (stack := figures.get((_STACK, number), _UNKNOWN_STACK)) == _UNKNOWN_STACK:
            stack = figures[_FRAME, number]
        code, flags = content(f".text.{symbol}"), sections[f".text.{symbol}"]["sh_flags"]
        places = [words for kind, words in listed if kind == _REMARKS]
        marks_spills = not stack or own.get(_TOOLKIT, (0,))[0] >= _FIRST_TOOLKIT_WITH_REMARKS
        spills = _spill_places(places) if marks_spills else range(0, len(code), _INSTRUCTION_BYTES)
        instructions = [
            int.from_bytes(code[at : at + _INSTRUCTION_BYTES], "little") for at in spills
        ]
        shared = sections.get(f".nv.shared.{symbol}")
        usage = Usage(
            registers=min(figures[_REGISTERS, number], MAX_REGISTERS_PER_THREAD),
            barriers=own.get(_BARRIERS, (flags >> 20 & 0x1F,))[0],  # where CUDA 12 kept them
            static_shared=max(shared["sh_size"] - reserved, 0) if shared is not None else 0,
            stack=stack,
            spill_stores=_bytes_moved(instructions, _STORES_TO_STACK),
            spill_loads=_bytes_moved(instructions, _LOADS_FROM_STACK),
        )
        yield CubinEntry(symbol, usage, directives, marks_spills)


def _attributes(section: bytes) -> Iterator[tuple[int, tuple[int, ...]]]:
    at = 0
    while at < len(section):
        format, kind, value = struct.unpack_from("<BBH", section, at)
        length = value if format == _HAS_LENGTH else 0
        yield kind, struct.unpack_from(f"<{length // 4}I", section, at + 4) if length else (value,)
        at += 4 + length


def _spill_places(remarks: list[tuple[int, ...]]) -> list[int]:
    return [
        offset
        for words in remarks
        for kind, offset in zip(words[::2], words[1::2], strict=False)
        if kind == _SPILL_REMARK
    ]


def _bytes_moved(instructions: list[int], operations: tuple[int, ...]) -> int:
    return sum(_WIDTHS[each >> 73 & 7] for each in instructions if each & 0xFFF in operations)
