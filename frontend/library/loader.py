"""Reads our headers on demand. An index, cached on disk, says which file declares which name."""

from __future__ import annotations

import os
from collections.abc import Iterable
from functools import cache
from typing import TypedDict

from ...core.derived_cache import cached
from ..preprocess.inclusion.headers import INCLUDE_FOLDER, read_library_file
from ..source import Source
from ..syntax.declarations import Declaration, NamespaceDeclaration
from ..syntax.outline import namespace_members, outline, template_names
from . import tokens

# C's global functions are for `double`. <math.h> adds the overloads, which wait in this namespace.
MATH_H = "__math_h"


class Index(TypedDict):
    files: dict[str, list[str]]  # by "namespace name"; the empty name stands for using-directives
    namespaces: list[str]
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


def _files_in(folder: str, suffix: str) -> list[str]:
    return sorted(name for name in os.listdir(folder) if name.endswith(suffix))


def _build_index() -> Index:
    from .math_table import declared_names

    files: dict[str, list[str]] = {}
    namespaces: set[str] = set()
    templates: set[str] = set()

    def enter(file: str, path: str, declarations: Iterable[Declaration]) -> None:
        for declaration in declarations:
            name = declaration.name
            if isinstance(declaration, NamespaceDeclaration):
                inner = f"{path}::{name}".removeprefix("::")
                namespaces.add(inner)
                enter(file, inner, namespace_members(declaration))
                if "inline" not in declaration.specifiers:
                    continue
                name = ""
            enumerators = getattr(declaration, "enumerators", None) or []
            is_scoped = getattr(declaration, "is_scoped", False)
            for each in [name, *(token.text for token, _ in enumerators if not is_scoped)]:
                if file not in files.setdefault(f"{path} {each}", []):
                    files[f"{path} {each}"].append(file)

    for file in _files_in(INCLUDE_FOLDER, ".hpp"):
        # Not `declarations_of`, which would write out headers that this machine may never need.
        declarations = list(outline(tokens.sealed(read_library_file(file))))
        enter(file, "", declarations)
        templates.update(template_names(declarations))
    for path, name in declared_names():
        files.setdefault(f"{path} {name}", []).append(f"{path} {name}")
        namespaces.add(path)
    return {"files": files, "namespaces": sorted(namespaces - {""}), "templates": sorted(templates)}
