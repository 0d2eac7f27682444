"""Makes a unified diff that writes bounds into the user's source, in a form that DPC++ accepts.

The attributes go under `#ifdef __NVPTX__`, because DPC++'s other devices refuse to launch such a
kernel. DPC++ accepts the minimum and the cluster bound only before the parameter list and after the
maximum size, so the three are written together. On a lambda that position needs C++23, so pragmas
silence the warning. A maximum on its own goes after the parameters instead.
"""

from __future__ import annotations

import difflib
import os
import re
from collections import Counter
from collections.abc import Iterable
from typing import TYPE_CHECKING, NamedTuple

from ..compiling.inputs import read_bytes
from ..core.description import AttributeSite
from ..core.diagnostics import Diagnostic, Span
from ..errors import CompileError
from .patch_values import ATTRIBUTES, MAXIMUM, UnwritableError, new_arguments

if TYPE_CHECKING:
    from ..kernel import Kernel

_LINE = re.compile(r"[^\r\n]*(?:\r\n|\r|\n)|[^\r\n]+")
_SILENCE = (
    '_Pragma("clang diagnostic push")',
    '_Pragma("clang diagnostic ignored \\"-Wc++23-lambda-attributes\\"")',
)
_END_SILENCE = '_Pragma("clang diagnostic pop")'
_EARLIER_PATCH = re.compile(
    r'#ifdef __NVPTX__\s+(?:(?:_Pragma\("clang diagnostic .*?"\)|\[\[intel::\w+\([^][]*\)]])\s*)+'
    r"#endif"
)
_ESCAPES = {"\t": "\\t", "\n": "\\n", "\r": "\\r", '"': '\\"', "\\": "\\\\"}


class _Edit(NamedTuple):
    start: int
    end: int
    text: str


class _File:
    """A source file and its edits. Line ends and bytes that are not UTF-8 are preserved."""

    def __init__(self, path: str) -> None:
        try:
            self.text = read_bytes(path).decode("utf-8", "surrogateescape")
        except CompileError:
            raise UnwritableError(f"'{path}' is not a file that can be read again") from None
        self.path = path
        self.edits: list[_Edit] = []
        self._lines = _LINE.findall(self.text)
        self.newline = next(iter(re.findall(r"\r\n|\r|\n", self.text[:4096])), "\n")
        self.earlier_patches = [each.span() for each in _EARLIER_PATCH.finditer(self.text)]

    def offset_of(self, span: Span) -> int:
        line = "".join(self._lines[span.line - 1 : span.line])
        mark = span.line == 1 and line.startswith("\ufeff")
        if line[mark:].rstrip("\r\n") != span.source_line:
            raise UnwritableError(f"'{self.path}' has changed, or is in UTF-16")
        return sum(map(len, self._lines[: span.line - 1])) + mark + span.column - 1

    def diff(self) -> str:
        text = self.text
        for edit in sorted(self.edits, reverse=True):
            text = text[: edit.start] + edit.text + text[edit.end :]
        name = os.path.relpath(self.path).replace(os.sep, "/")
        old, new = (re.findall(r"[^\n]*\n|[^\n]+", each) for each in (self.text, text))
        return "".join(
            line if line.endswith("\n") else f"{line}\n\\ No newline at end of file\n"
            for line in difflib.unified_diff(old, new, _label(f"a/{name}"), _label(f"b/{name}"))
        )


def _label(path: str) -> str:
    """Quotes a file's name for git and `patch`."""
    escaped = re.sub(
        r'["\\\0-\x1f]', lambda odd: _ESCAPES.get(odd[0], f"\\{ord(odd[0]):03o}"), path
    )
    if escaped != path or path.endswith(" "):
        return f'"{escaped}"'
    return path + "\t" * (" " in path)  # so that `patch` sees where it ends


def make_patch(kernels: Iterable[Kernel]) -> tuple[str, list[Diagnostic]]:
    """Returns the diff, and a warning for each kernel that it leaves out."""
    sharing: dict[object, list[Kernel]] = {}
    for kernel in kernels:
        site = kernel.attribute_site
        at = site and site.insert_at
        place = (os.path.realpath(at.file), at.line, at.column) if at else kernel
        sharing.setdefault(place, []).append(kernel)
    files: dict[str, _File] = {}
    warnings = []
    for group in sharing.values():
        changed = [each for each in group if each.bounds != each.author_bounds]
        try:
            if changed:
                _write(changed[0], group, files)
        except UnwritableError as reason:
            for each in changed:
                message = f"the patch leaves out the bounds of '{each.name}': {reason}"
                warnings.append(Diagnostic("warning", message, each.file, each.line, 1))
    return "".join(file.diff() for file in files.values()), warnings


def _write(kernel: Kernel, group: list[Kernel], files: dict[str, _File]) -> None:
    site = kernel.attribute_site
    if site is None or site.insert_at is None or not all(span for _, span in site.written):
        raise UnwritableError("its attributes would stand inside a macro")
    if Counter(each.file for each in group)[kernel.file] < site.sharers:
        raise UnwritableError("kernels that were not compiled have the same source")
    values = new_arguments(group, site)
    _check_expressible(kernel, site, values)
    path = os.path.realpath(site.insert_at.file)  # git and `patch` follow no link
    file = files[path] if path in files else files.setdefault(path, _File(path))
    edits: list[_Edit] = []
    arguments: dict[str, str] = {}
    for name, span in site.written:
        if span is None or span.file != site.insert_at.file:
            raise UnwritableError("its attributes stand in another file")
        removal, written = _cut_attribute(file.text, file.offset_of(span))
        edits.append(removal)
        arguments.setdefault(name, written)
    arguments |= values
    lines = [f"[[intel::{name}({arguments[name]})]]" for name in ATTRIBUTES if name in arguments]
    if site.before_body and set(arguments) == {MAXIMUM}:
        insertion = _guarded(file, site.before_body, lines, before="()" * site.needs_parentheses)
    else:
        lines = [*_SILENCE, *lines, _END_SILENCE] if site.is_lambda else lines
        insertion = _guarded(file, site.insert_at, lines, after="() " * site.needs_parentheses)
    file.edits += [*_tidied(file, edits), insertion]


def _guarded(
    file: _File, place: Span, lines: list[str], before: str = "", after: str = ""
) -> _Edit:
    """Puts the lines under the `#ifdef`, in place of the blanks before `place`."""
    start = end = file.offset_of(place)
    while file.text[start - 1].isspace():
        start -= 1
    indent = re.split(r"[^ \t]", place.source_line)[0]
    guarded = ["#ifdef __NVPTX__", *(f"{indent}    {line}" for line in lines), "#endif"]
    continued = [""] * (file.text[start - 1] == "\\")
    is_on_its_own = file.text[start:end].strip(" \t") != ""  # a comment may end the line before
    first = ["", indent + before] if before and is_on_its_own else [before]
    return _Edit(start, end, file.newline.join([*continued, *first, *guarded, indent + after]))


def _check_expressible(kernel: Kernel, site: AttributeSite, values: dict[str, str]) -> None:
    written = {name for name, _ in site.written}
    for name in values:
        if name in kernel.author_bounds and name not in written:
            raise UnwritableError(f"its {name} is a property")
    if ignored := written - set(kernel.author_bounds) - set(values):
        raise UnwritableError(f"its {min(ignored)} is ignored now, and might no longer be")


def _cut_attribute(text: str, start: int) -> tuple[_Edit, str]:
    """Returns an edit that removes `name(arguments)`, and the arguments."""
    opening, depth = text.index("(", start), 0
    for index in range(opening, len(text)):
        depth += (text[index] == "(") - (text[index] == ")")
        if depth == 0:
            return _Edit(start, index + 1, ""), text[opening + 1 : index]
    raise UnwritableError("one of its attributes does not end")


def _tidied(file: _File, removals: list[_Edit]) -> list[_Edit]:
    """Extends removals so that they leave no stray comma, empty brackets or empty `#ifdef`."""
    text, edits = file.text, []
    for start, end in file.earlier_patches:
        outside = [each for each in removals if not start < each.start < end]
        if len(removals) - len(outside) == text.count("[[", start, end):
            removals = outside
            edits.append(_Edit(len(text[:start].rstrip()), end, ""))
    lists: dict[int, list[_Edit]] = {}
    for removal in sorted(removals):
        if text.rfind("[[", 0, removal.start) <= text.rfind("]]", 0, removal.start):
            raise UnwritableError("one of its attributes is not written as [[...]]")
        lists.setdefault(text.rindex("[[", 0, removal.start), []).append(removal)
    for opening, cuts in lists.items():
        closing = text.index("]]", cuts[-1].end)
        bounds = [opening + 2, *(each for cut in cuts for each in cut[:2]), closing]
        pieces = [
            text[a:b].strip(", \t\r\n") for a, b in zip(bounds[::2], bounds[1::2], strict=True)
        ]
        if any(pieces):
            edits.append(_Edit(opening + 2, closing, ", ".join(filter(None, pieces))))
        else:
            edits.append(_Edit(opening - (text[opening - 1] == " "), closing + 2, ""))
    return edits
