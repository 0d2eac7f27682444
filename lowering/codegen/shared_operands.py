"""Finds the operands that inline PTX takes for addresses in shared memory.

All our pointers are generic. In DPC++ a decorated local pointer is an address in the shared window
instead, and an `asm` statement gets it as such. Only the statement's own use tells which it wants.
"""

from __future__ import annotations

import re

_STATEMENT = re.compile(r"([a-z]\w*(?:\.[\w:]+)+)\s([^;]*);")
_SPACE = re.compile(r"\.(shared|global|local|const|param)\b")
_ADDRESS = re.compile(r"\[\s*(%?\w+)")
_NAME = re.compile(r"%?\w+")


def shared_addresses(template: str) -> list[int]:
    """Their numbers."""
    names: set[str] = set()
    for opcode, operands in reversed(_STATEMENT.findall(re.sub(r"//.*|%%", "", template))):
        spaces, (result, *sources) = _SPACE.findall(opcode), _NAME.findall(operands) or [""]
        if opcode.startswith(("cvta.shared", "mapa.shared")):
            names.update(sources[:1])
        elif opcode.startswith(("mov.", "cvt.", "add.")) and result in names:
            names.update(sources)
        elif spaces:
            # A copy names a space for each address. Its barrier, which comes last, is in the first.
            for place, name in enumerate(_ADDRESS.findall(operands)):
                if spaces[place if place < len(spaces) else 0] == "shared":
                    names.add(name)
        if opcode.startswith("cvta.to."):  # which has converted a generic address already
            names.discard(result)
    return sorted(int(name[1:]) for name in names if re.fullmatch(r"%\d+", name))
