"""A header is checked only where a kernel reaches it, so a slip elsewhere needs finding here."""

from pathlib import Path

from sycl2ptx.frontend.library import loader, math_table
from sycl2ptx.frontend.preprocess.inclusion.headers import INCLUDE_FOLDER
from sycl2ptx.frontend.syntax.declarations import (
    ClassDeclaration,
    Folded,
    NamespaceDeclaration,
    Unreadable,
)
from sycl2ptx.frontend.syntax.outline import members_of, namespace_members


def unreadable(declarations):
    for declaration in declarations:
        if isinstance(declaration, Unreadable):
            yield " ".join(token.text for token in declaration.tokens)
        elif isinstance(declaration, NamespaceDeclaration):
            yield from unreadable(namespace_members(declaration))
        elif isinstance(declaration, ClassDeclaration):
            yield from unreadable(members_of(declaration))


def contents(declarations, class_name=None):
    """Each declaration at any depth, as its place, name and access, and the size of its body."""
    for each in declarations:
        if isinstance(each, Folded):
            yield from contents(loader.unfolded(each, class_name), class_name)
        elif isinstance(each, NamespaceDeclaration):
            yield from contents(namespace_members(each))
        elif isinstance(each, ClassDeclaration):
            yield each.token.order, each.name, each.access, 0
            yield from contents(members_of(each), each.name)
        else:
            yield each.token.order, each.name, each.access, len(getattr(each, "body", None) or ())


def test_every_declaration_can_be_outlined_and_survives_folding():
    headers = [path.name for path in Path(INCLUDE_FOLDER).glob("*.hpp")]
    assert "nd_item.hpp" in headers
    for file in headers:
        whole = loader.whole_header(file)
        assert list(unreadable(whole)) == [], file
        assert sorted(contents(loader.declarations_of(file))) == sorted(contents(whole)), file
    for file in [" ".join(key) for key in math_table.declared_names()]:
        assert list(unreadable(loader.declarations_of(file))) == [], file


def test_a_class_is_not_read_with_its_header():
    (namespace,) = loader.declarations_of("nd_item.hpp")
    assert [type(each) for each in namespace_members(namespace)] == [Folded]


def test_each_private_name_belongs_to_one_header():
    """A clash would show only in a file that happens to read both headers."""
    private = {
        (path, name): files
        for path, by_name in loader.index()["files"].items()
        for name, files in by_name.items()
        if name.startswith("__")
    }
    assert private
    assert {name: files for name, files in private.items() if len(files) > 1} == {}
