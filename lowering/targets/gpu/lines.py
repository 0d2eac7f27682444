"""Turns lowering's `; at` comments into LLVM's line tables, and so into PTX's `.loc`.

The library has none. Once inlined, its code counts as the line that called it.
"""

from __future__ import annotations

import os
from collections.abc import Iterable
from functools import cache

from ....core import ir
from ...codegen.ir_types import quoted

_FIRST_NUMBER = 2**29  # clear of the loops' metadata and the annotations'


class _Metadata:
    def __init__(self) -> None:
        self.numbers: dict[str, str] = {}
        self.unit = ""
        self.file = cache(self._file)

    def node(self, text: str) -> str:
        return self.numbers.setdefault(text, f"!{_FIRST_NUMBER + len(self.numbers)}")

    def _file(self, escaped: str) -> str:
        name = escaped.encode().decode("unicode_escape")
        path = name if name.startswith("<") else os.path.abspath(name)
        # PTX is ASCII, and ptxas reads no escapes.
        path = path.replace(os.sep, "/")
        plain = "".join(each if " " <= each <= "~" and each not in '"\\' else "_" for each in path)
        return self.node(f'!DIFile(filename: {quoted(plain.encode())}, directory: "")')

    def function(self, name: str, file: str, line: str) -> str:
        self.unit = self.unit or self.node(
            f"distinct !DICompileUnit(language: DW_LANG_C_plus_plus_14, file: {file}, "
            'producer: "sycl2ptx", isOptimized: true, emissionKind: DebugDirectivesOnly)'
        )
        return self.node(
            f'distinct !DISubprogram(name: "{name}", linkageName: "{name}", file: {file}, '
            f"line: {line}, scopeLine: {line}, type: !DISubroutineType(types: !{{}}), "
            f"spFlags: DISPFlagDefinition, unit: {self.unit})"
        )

    def location(self, owner: str, place: str) -> str:
        file, line, column = place.rsplit(":", 2)
        scope = self.node(
            f"!DILexicalBlockFile(scope: {owner}, file: {self.file(file)}, discriminator: 0)"
        )
        return self.node(f"!DILocation(line: {line}, column: {column}, scope: {scope})")


def add_line_info(functions: Iterable[ir.Function]) -> list[str]:
    """Attaches a location to each instruction. Returns the lines of metadata that they name."""
    metadata = _Metadata()
    for function in functions:
        if function.may_mention("; at "):
            _locate(function, metadata)
    if not metadata.unit:
        return []
    version = metadata.node('!{i32 2, !"Debug Info Version", i32 3}')
    lists = [f"!llvm.dbg.cu = !{{{metadata.unit}}}", f"!llvm.module.flags = !{{{version}}}"]
    return [*lists, *(f"{number} = {text}" for text, number in metadata.numbers.items())]


def _locate(function: ir.Function, metadata: _Metadata) -> None:
    """An instruction without a place counts as the last one before it, or else as the first."""
    if not (place := next((each.place for each in function.instructions() if each.place), "")):
        return
    file, line, _ = place.rsplit(":", 2)
    owner = metadata.function(function.name.replace(".", "_"), metadata.file(file), line)
    function.heading = function.heading.changed(metadata=(("!dbg", owner),))

    def located(instruction: ir.Instruction) -> list[ir.Instruction]:
        nonlocal place
        place = instruction.place or place
        if instruction.opcode == ir.LINE_MARK:
            return []
        location = "!dbg", metadata.location(owner, place)
        return [instruction.changed(place=None, metadata=(*instruction.metadata, location))]

    function.rewrite(located)
