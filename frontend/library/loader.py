"""Reads our headers on demand. An index, cached on disk, says which file declares which name."""

from __future__ import annotations

import os
from collections.abc import Iterable
from functools import cache
from typing import TypedDict

from ...core.derived_cache import cached
from ..preprocess.inclusion.headers import INCLUDE_FOLDER, read_library_file
from ..source import Source
from ..syntax.declarations import Declaration, Folded, NamespaceDeclaration
from ..syntax.outline import namespace_members, outline, template_names
from . import tokens

# C's global functions are for `double`. <math.h> adds the overloads, which wait in this namespace.
MATH_H = "__math_h"


class Index(TypedDict):
    # By namespace and name. The empty name stands for using-directives.
    files: dict[str, dict[str, list[str]]]
    templates: list[str]


@cache
def index() -> Index:
    return cached("library", _build_index)


@cache
def declarations_of(file: str) -> list[Declaration]:
    """`file` is a header's name, or "namespace name" for a function of the math table."""
    if " " in file:
        from .math_table import source_for

        source = Source("<sycl2ptx>/math", source_for(*file.split(" ")), is_library=True)
        return list(outline(tokens.sealed(source)))
    return list(outline(tokens.of_header(file)))


@cache
def unfolded(folded: Folded, class_name: str | None) -> list[Declaration]:
    return list(outline(tokens.unfolded(folded.token), None, class_name, folded.access))


def whole_header(name: str) -> list[Declaration]:
    """With nothing folded."""
    return list(outline(tokens.sealed(read_library_file(name))))


def _files_in(folder: str, suffix: str) -> list[str]:
    return sorted(name for name in os.listdir(folder) if name.endswith(suffix))


def _build_index() -> Index:
    from .math_table import declared_names

    files: dict[str, dict[str, list[str]]] = {}
    templates: set[str] = set()

    def enter(file: str, path: str, declarations: Iterable[Declaration]) -> None:
        by_name = files.setdefault(path, {})
        for declaration in declarations:
            name = declaration.name
            if isinstance(declaration, NamespaceDeclaration):
                inner = f"{path}::{name}".removeprefix("::")
                enter(file, inner, namespace_members(declaration))
                if "inline" not in declaration.specifiers:
                    continue
                name = ""
            enumerators = getattr(declaration, "enumerators", None) or []
            is_scoped = getattr(declaration, "is_scoped", False)
            for each in [name, *(token.text for token, _ in enumerators if not is_scoped)]:
                if file not in by_name.setdefault(each, []):
                    by_name[each].append(file)

    for file in _files_in(INCLUDE_FOLDER, ".hpp"):
        declarations = whole_header(file)
        enter(file, "", declarations)
        templates.update(template_names(declarations))
    for path, name in declared_names():
        files.setdefault(path, {}).setdefault(name, []).append(f"{path} {name}")
    return {"files": dict(sorted(files.items())), "templates": sorted(templates)}
