"""Reads our headers on demand. An index, cached on disk, says which file declares which name."""

from __future__ import annotations

import os
from collections.abc import Iterable
from functools import cache
from glob import glob
from typing import TypedDict

from ..derived_cache import cached
from ..diagnostics import Reporter
from ..preprocess.headers import INCLUDE_FOLDER, read_library_file
from ..preprocess.preprocessor import Preprocessor
from ..source import Source
from ..syntax.declarations import Declaration, NamespaceDeclaration
from ..syntax.outline import namespace_members, outline, template_names
from ..syntax.sealing import seal

# Library tokens come before all of the user's, so our code never sees a user's name but by ADL.
_FIRST_ORDER = -(1 << 40)


class Index(TypedDict):
    files: dict[str, list[str]]  # by "namespace name"; the empty name stands for using-directives
    namespaces: list[str]
    templates: list[str]


@cache
def index() -> Index:
    contents = []
    folder = os.path.dirname(__file__)
    for path in sorted(glob("**/*.[hp][py]*", root_dir=folder, recursive=True)):
        if not path.endswith(".pyc"):
            with open(os.path.join(folder, path), "rb") as file:
                contents += [path.encode(), file.read()]
    return cached("library", b"".join(contents), _build_index)


@cache
def declarations_of(file: str) -> list[Declaration]:
    """`file` is a header's name, or "namespace name" for a function of the math table."""
    if " " in file:
        from .math_table import source_for

        source = Source("<sycl2ptx>/math", source_for(*file.split(" ")), is_library=True)
    else:
        source = read_library_file(file)
    reporter = Reporter()
    tokens = seal(Preprocessor(reporter).run(source), _FIRST_ORDER)
    assert not reporter.diagnostics, reporter.diagnostics
    return list(outline(tokens))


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

    for file in sorted(glob("*.hpp", root_dir=INCLUDE_FOLDER)):
        enter(file, "", declarations_of(file))
        templates.update(template_names(declarations_of(file)))
    for path, name in declared_names():
        files.setdefault(f"{path} {name}", []).append(f"{path} {name}")
        namespaces.add(path)
    return {"files": files, "namespaces": sorted(namespaces - {""}), "templates": sorted(templates)}
