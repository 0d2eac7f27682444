"""Finds the kernels in any compiler's PTX, and the directives that bound them.

Only the heads of the entries are read. Whether the rest is valid is for ptxas to say.
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping

from ..core.tuples import NamedTuple

_NAME = r"[A-Za-z_$%][\w$]*"
_NUMBER = r"(?:0[xX][0-9a-fA-F]+|0[bB][01]+|\d+)"
_COMMENT_OR_STRING = re.compile(r'//[^\n]*|/\*.*?(?:\*/|\Z)|"[^"\n]*"', re.DOTALL)
_ENTRY = re.compile(rf"\.entry\s+({_NAME})\s*(?:\([^()]*\))?((?:\.pragma[^;{{]*;|[^;{{])*+)([;{{])")
_DIRECTIVE = re.compile(rf"\.(\w+)\s+({_NUMBER}U?(?:\s*,\s*{_NUMBER}U?)*)")
_DYNAMIC_SHARED = re.compile(rf"\.extern\s+\.shared\b[^;]*?({_NAME})\s*\[\s*\]")

Directives = Mapping[str, tuple[int, ...]]  # such as {"maxntid": (256, 1, 1)}, in CUDA order


class Entry(NamedTuple):
    symbol: str
    line: int
    directives: Directives
    head: slice  # where the directives stand in the text
    has_dynamic_shared: bool  # it, or a function of its module, names an unsized shared array


def target_of(ptx: str) -> str | None:
    """The architecture that the PTX is written for, such as "sm_75"."""
    found = re.search(r"\.target\s[\w\s,]*?\b(?:sm|compute)_(\d+[af]?)", _without_comments(ptx))
    return f"sm_{found[1]}" if found else None


def read_entries(ptx: str) -> list[Entry]:
    text = _without_comments(ptx)
    heads = [each for each in _ENTRY.finditer(text) if each[3] == "{"]
    bodies = [slice(each.end(), _end_of_body(text, each.end())) for each in heads]
    dynamic = set(_DYNAMIC_SHARED.findall(text))

    def names_dynamic(code: str) -> bool:
        return bool(dynamic) and not dynamic.isdisjoint(re.findall(_NAME, code))

    in_functions = names_dynamic(_DYNAMIC_SHARED.sub("", "".join(_outside(text, bodies))))
    entries, line, counted = [], 1, 0
    for head, body in zip(heads, bodies, strict=True):
        line += text.count("\n", counted, counted := head.start())
        directives = {
            name: tuple(map(_number, re.findall(_NUMBER, numbers)))
            for name, numbers in _DIRECTIVE.findall(head[2])
        }
        is_dynamic = in_functions or names_dynamic(text[body])
        entries.append(Entry(head[1], line, directives, slice(*head.span(2)), is_dynamic))
    return entries


def with_directives(ptx: str, entry: Entry, directives: Directives) -> str:
    """The PTX with these in place of the entry's own. Directives without numbers stay."""
    head = ptx[entry.head]
    for old in reversed([*_DIRECTIVE.finditer(_without_comments(head))]):
        head = head[: old.start()] + head[old.end() :]
    added = "".join(f"{spelled(name, numbers)}\n" for name, numbers in directives.items())
    return f"{ptx[: entry.head.start]}{head}\n{added}{ptx[entry.head.stop :]}"


def spelled(name: str, numbers: tuple[int, ...]) -> str:
    return f".{name} {', '.join(map(str, numbers))}"


def _without_comments(ptx: str) -> str:
    """Strings go too. Every other character keeps its offset and its line."""
    return _COMMENT_OR_STRING.sub(lambda found: re.sub(r"[^\n]", " ", found[0]), ptx)


def _end_of_body(text: str, start: int) -> int:
    depth = 1
    for brace in re.compile("[{}]").finditer(text, start):
        depth += 1 if brace[0] == "{" else -1
        if not depth:
            return brace.end()
    return len(text)


def _outside(text: str, bodies: list[slice]) -> Iterator[str]:
    start = 0
    for body in bodies:
        yield text[start : body.start]
        start = body.stop
    yield text[start:]


def _number(digits: str) -> int:
    is_octal = re.fullmatch("0[0-7]+", digits)
    return int(digits, 8) if is_octal else int(digits) if digits.isdecimal() else int(digits, 0)
