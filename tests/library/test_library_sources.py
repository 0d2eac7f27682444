"""A header is checked only where a kernel reaches it, so a slip elsewhere needs finding here."""

from pathlib import Path

from sycl2ptx.frontend.library import loader, math_table
from sycl2ptx.frontend.preprocess.inclusion.headers import INCLUDE_FOLDER
from sycl2ptx.frontend.syntax.declarations import ClassDeclaration, NamespaceDeclaration, Unreadable
from sycl2ptx.frontend.syntax.outline import members_of, namespace_members


def unreadable(declarations):
    for declaration in declarations:
        if isinstance(declaration, Unreadable):
            yield " ".join(token.text for token in declaration.tokens)
        elif isinstance(declaration, NamespaceDeclaration):
            yield from unreadable(namespace_members(declaration))
        elif isinstance(declaration, ClassDeclaration):
            yield from unreadable(members_of(declaration))


def test_every_declaration_can_be_outlined():
    headers = [path.name for path in Path(INCLUDE_FOLDER).glob("*.hpp")]
    assert "nd_item.hpp" in headers
    for file in headers + [" ".join(key) for key in math_table.declared_names()]:
        assert list(unreadable(loader.declarations_of(file))) == [], file


def test_each_private_name_belongs_to_one_header():
    """A clash would show only in a file that happens to read both headers."""
    private = {name: files for name, files in loader.index()["files"].items() if " __" in name}
    assert private
    assert {name: files for name, files in private.items() if len(files) > 1} == {}
