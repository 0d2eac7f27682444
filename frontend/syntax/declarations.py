"""What the outline knows of a declaration: its name, and its other parts as unparsed tokens.

These records depend on no scope, so all instances of a template share one.
"""

from __future__ import annotations

from ..errors import SourceError
from ..records import field, record
from ..source import Token, Tokens
from .attributes import Attribute

CONSTRUCTOR = "(constructor)"
DESTRUCTOR = "(destructor)"
CONVERSION = "(conversion)"


@record
class TemplateParameter:
    token: Token
    name: str
    kind: str  # "type", "value" or "template"
    type: Tokens  # a value's type
    default: Tokens
    is_pack: bool


@record
class Declaration:
    token: Token
    name: str
    # One list for each `template <...>` in front of the declaration.
    template_headers: list[list[TemplateParameter]] = field(default_factory=list, kw_only=True)
    constraints: list[Tokens] = field(default_factory=list, kw_only=True)
    qualifier: Tokens = field(default_factory=list, kw_only=True)  # `A<T>` of `A<T>::name`
    specialized_for: Tokens | None = field(default=None, kw_only=True)  # `int` of `name<int>`
    specifiers: set[str] = field(default_factory=set, kw_only=True)
    attributes: list[Attribute] = field(default_factory=list, kw_only=True)
    access: str = field(default="public", kw_only=True)

    def has_attribute(self, name: str) -> bool:
        return any(attribute.name == name for attribute in self.attributes)


@record
class VariableDeclaration(Declaration):
    """A variable, a data member or a parameter."""

    type: Tokens
    initializer: Tokens  # with its `=`, parentheses or braces
    bit_width: Tokens | None = None
    is_pack: bool = False
    bindings: Tokens | None = None  # the names of `auto [a, b]`


@record
class FunctionDeclaration(Declaration):
    result: Tokens
    parameters: list[VariableDeclaration]
    has_ellipsis: bool = False
    noexcept: Tokens | None = None  # its condition, which is empty if none is written
    explicit_if: Tokens = field(default_factory=list)  # the condition of `explicit(...)`
    qualifiers: set[str] = field(default_factory=set)  # const, volatile, & and && after `()`
    parameters_at: Token | None = None  # the `(`, or what stands where a lambda leaves it out
    member_initializers: Tokens = field(default_factory=list)
    body: Tokens | None = None


@record
class ClassDeclaration(Declaration):
    key: str
    bases: list[Tokens]
    body: Tokens | None
    is_anonymous_member: bool = False
    typedef_name: str = ""  # what a class without a name is called
    members: list[Declaration] | None = None  # outlined when first needed


@record
class EnumDeclaration(Declaration):
    is_scoped: bool
    underlying: Tokens
    enumerators: list[tuple[Token, Tokens]] | None


@record
class AliasDeclaration(Declaration):
    type: Tokens


@record
class NamespaceDeclaration(Declaration):
    body: Tokens
    members: list[Declaration] | None = None


@record
class UsingDeclaration(Declaration):
    """`using a::b;`, `using namespace a;` (no name) or `namespace b = a;`."""

    target: Tokens


@record
class StaticAssertion(Declaration):
    arguments: Tokens


class Folded(Declaration):
    """The library's declarations of this name, not read yet: see library/folding.py."""


@record
class Unreadable(Declaration):
    """Something that the outline could not follow. It matters only if a kernel needs it."""

    tokens: Tokens
    error: SourceError
