"""Follows `#pragma pack`, which limits the alignment of the members of the classes after it."""

from __future__ import annotations

from ..errors import SourceError
from ..source import Token, Tokens
from .brackets import kind_at

_SIZES = (0, 1, 2, 4, 8, 16)  # 0 ends the packing


class Packing:
    def __init__(self) -> None:
        self.size = 0
        self._pushed: list[tuple[str, int]] = []  # a label, and the size to return to

    def update(self, pragma: Token, operands: Tokens) -> None:
        """`pack()`, `pack(size)`, or `push` or `pop` with an optional label and size."""
        words = [token.text for token in operands if token.kind == "NAME"]
        sizes = [_size(token) for token in operands if token.kind == "NUMBER"]
        action, label = (*words, "", "")[:2]
        if action == "push":
            self._pushed.append((label, self.size))
        elif action == "pop":
            self._pop(label)
        elif action and action != "show":
            raise SourceError(pragma, f"'#pragma pack' takes a size, not '{action}'")
        if sizes or not action:
            self.size = sizes[0] if sizes else 0

    def _pop(self, label: str) -> None:
        for index in reversed(range(len(self._pushed))):
            if not label or self._pushed[index][0] == label:
                self.size = self._pushed[index][1]
                del self._pushed[index:]
                return


def _size(token: Token) -> int:
    for size in _SIZES:
        if token.text.lower().rstrip("ul") in (str(size), hex(size), f"0x{size:02x}"):
            return size
    raise SourceError(token, f"'#pragma pack' takes 1, 2, 4, 8 or 16, not {token.text}")


def may_define_class(tokens: Tokens, key: int) -> bool:
    """False where `struct`, `class` or `union` only helps to name a type, as in `sizeof`."""
    if kind_at(tokens, key - 1) in ("<", ",", "enum"):
        return False
    index = key + 1
    while kind_at(tokens, index) == "NAME" and kind_at(tokens, index + 1) == "::":
        index += 2
    is_named = kind_at(tokens, index) in ("NAME", "...")
    if is_named and kind_at(tokens, index + 1) == "NAME":
        return tokens[index + 1].text == "final"
    return not is_named or kind_at(tokens, index + 1) in ("{", ":", "<", "(")
