"""The object file that the host compiler has made: its symbols, and what we add to it."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import Any, BinaryIO

from ..core.host_answers import Answers, Instance, Named, is_local
from ..core.tuples import NamedTuple
from .compiler import Compiler, output_of
from .mangling import Dialect, UnreadableSymbol, read_symbol

_VARIABLE = re.compile(r"(?m)^ *\d+: (\w+) +\w+ OBJECT +(\w+) +\w+ +(\d+) (.+)$")
_ABI_OF_GCC_13 = 1018
_OFFSET_MARK = "_ZN4sycl6detail12offset_usersILi{}EE4markE"  # see include/sycl/values/index.hpp


class Symbol(NamedTuple):
    """A variable that the object defines."""

    name: str
    section: int
    value: int
    is_local: bool


class HostObject:
    def __init__(self, path: str, compiler: Compiler) -> None:
        self.path = path
        is_old_gcc = compiler.is_gnu and compiler.abi_version < _ABI_OF_GCC_13
        self._dialect = Dialect(compiler.is_gnu, counts_variables=not is_old_gcc)
        self._symbols = _variables_of(path)

    @property
    def has_kernels(self) -> bool:
        return any(map(_is_slot, self._symbols))

    def answers(self) -> Answers:
        if not self.has_kernels:
            return Answers([], {}, True)
        # pyelftools would take seconds over the relocations.
        linked, lenient = f"{self.path}.linked", ["--unresolved-symbols=ignore-all", "-e", "0"]
        lenient += ["--defsym=__dso_handle=0", "--noinhibit-exec"]
        output_of(["ld", *lenient, self.path, "-o", linked])
        slots = {s.value: s.name for s in _variables_of(linked).values() if _is_slot(s.name)}
        in_order = not self._dialect.counts_variables
        from .answers import read_answers

        answers = read_answers(linked, slots, self._dialect, in_order)
        return answers._replace(instances=[*map(self._with_offset, answers.instances)])

    def _with_offset(self, instance: Instance) -> Instance:
        is_made = _OFFSET_MARK.format(instance.dimensions) in self._symbols
        return instance._replace(may_have_offset=is_made and instance.form == "nd_range")

    def variables(self) -> Iterator[tuple[Named, Symbol]]:
        """Those outside functions."""
        for symbol in self._symbols.values():
            with suppress(UnreadableSymbol):
                if not is_local(named := read_symbol(symbol.name, self._dialect)):
                    yield named, symbol

    def write_keys(self, keys: Mapping[str, bytes]) -> None:
        """Into the slots of these names."""
        with open(self.path, "r+b") as file:
            elf = _opened(file)
            for name, key in keys.items():
                symbol = self._symbols[name]
                file.seek(elf.get_section(symbol.section)["sh_offset"] + symbol.value)
                file.write(key)

    def add_aliases(self, aliases: Mapping[str, Symbol]) -> None:
        """Global names for local variables, so that another object can refer to them."""
        if not aliases:
            return
        with open(self.path, "rb") as file:
            elf = _opened(file)
            flags = [
                f"--add-symbol={name}={elf.get_section(each.section).name}:{each.value},global,object"
                for name, each in aliases.items()
            ]
        output_of(["objcopy", *flags, self.path])


def _opened(file: BinaryIO) -> Any:
    from elftools.elf.elffile import ELFFile  # a file without kernels is spared its import

    return ELFFile(file)


def _is_slot(symbol: str) -> bool:
    return symbol.startswith("_ZN18sycl2ptx_instances") and symbol.endswith("4slotE")


def _variables_of(path: str) -> dict[str, Symbol]:
    return {
        name: Symbol(name, int(section), int(value, 16), binding == "LOCAL")
        for value, binding, section, name in _VARIABLE.findall(output_of(["readelf", "-sW", path]))
    }
