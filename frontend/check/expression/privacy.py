"""Private and protected members and bases.

Access decides which overloads and specialisations are viable, so in a template it is checked
exactly. Elsewhere some invalid programs pass.
"""

from __future__ import annotations

from contextlib import suppress

from ...errors import SourceError
from ...model import tree
from ...model.entities import Entity, Field, Function, Imported, Record, Scope, Template
from ...model.types import Class, Type
from ...names import classes, reader
from ...source import Token
from ...syntax.declarations import CONVERSION, DESTRUCTOR, Declaration, FunctionDeclaration
from ...syntax.outline import members_of
from ..function import functions
from ..objects import special_members


def check(entity: Entity, named_in: Type | None, use: Token, scope: Scope) -> None:
    """`named_in` is the class that the member was looked for in."""
    record = named_in.record if isinstance(named_in, Class) else None
    if (entity.access == "public" and not (record and record.bases)) or use.source.is_library:
        return
    owner = entity.scope.enclosing
    if not isinstance(owner, Record) or owner.name.startswith("("):
        return
    record = record or owner
    if record.is_library and entity.is_library:
        return
    owner, access = _using_declaration(record, owner, entity.name) or (owner, entity.access)
    if access != "public":
        insiders = [owner] if access == "private" else list(classes.hierarchy(record))
        if not _is_insider(scope, insiders, counts_derived=access == "protected"):
            message = f"'{entity.display_name}' is a {access} member of '{owner.type}'"
            raise SourceError(use, message, [(entity.token, "it is declared here")])
    if record is not owner:
        _check_bases(_only_path(record, owner, use), use, scope)


def check_object(entity: Entity, this: tree.Expression, use: Token, scope: Scope) -> None:
    """A derived class may use a protected member only on objects of its own kind."""
    is_own = isinstance(entity, Field) or (isinstance(entity, Function) and entity.has_this)
    if entity.access != "protected" or not is_own or not scope.is_templated or entity.is_library:
        return
    while isinstance(this, tree.Member) and this.field.is_base:
        this = this.object
    owner = entity.scope.enclosing
    assert isinstance(this.type, Class) and isinstance(owner, Record)
    record = this.type.record
    if _using_declaration(record, owner, entity.name):
        return
    if not _is_insider(scope, list(classes.hierarchy(record)), counts_derived=False):
        message = f"'{entity.display_name}' is a protected member of '{owner.type}'"
        raise SourceError(use, message, [(entity.token, "it is declared here")])


def check_result(node: tree.Node, scope: Scope) -> None:
    """For a constructor, a conversion or a cast to a base, none of which is reached by a name."""
    if isinstance(node, tree.Dereference):
        node = node.operand
    if isinstance(node, tree.Call) and node.function.access != "public":
        made = node.type if isinstance(node, tree.Construct) else None
        # An inherited operator may have been made public by a using-declaration.
        if made or node.function.access == "private":
            check(node.function, made, node.token, scope)
    elif isinstance(node, tree.Rebase) and not (
        node.ignores_access or node.token.source.is_library
    ):
        _check_bases(node.path, node.token, scope)


def check_unnamed_uses(operand: tree.Expression, scope: Scope) -> None:
    """The conversions and special members in an unevaluated operand may decide an overload."""
    if not scope.is_templated or operand.token.source.is_library:
        return
    for node in operand.nodes():
        match node:
            case tree.Call() if node.function.name == CONVERSION:
                check(node.function, None, node.token, scope)
            case tree.Construct() | tree.Rebase():
                check_result(node, scope)
            case tree.Member(is_conversion=True):
                _check_bases([node.field], node.token, scope)
        if isinstance(node, tree.Call) and special_members.is_deleted(node.function, node.token):
            raise SourceError(node.token, f"'{node.function.qualified_name}' is deleted")
        if isinstance(node, (tree.Temporary, tree.Construct, tree.Fields, tree.Zero)):
            _check_destructor(node.type, node.token, scope)


def _check_destructor(type_: Type, use: Token, scope: Scope) -> None:
    members = type_.record.members if isinstance(type_, Class) else None
    for destructor in members.names.get(DESTRUCTOR, ()) if members else ():
        check(destructor, type_, use, scope)
        if isinstance(destructor, Function) and "delete" in destructor.declaration.specifiers:
            raise SourceError(use, f"the destructor of '{type_}' is deleted")


def _check_bases(path: list[Field], use: Token, scope: Scope) -> None:
    for index, base in enumerate(path):
        is_protected = base.access == "protected"
        insiders = [each.record for each in path[0 if is_protected else index : index + 1]]
        if base.access != "public" and not _is_insider(scope, insiders, is_protected):
            message = f"'{base.type}' is a {base.access} base of '{base.record.type}'"
            raise SourceError(use, message, [(base.token, "it is declared here")])


def _only_path(record: Record, base: Record, use: Token) -> list[Field]:
    try:
        return classes.path_to(record, base, use) or []
    except SourceError:
        return []  # a static member may be reached by any of several


def _using_declaration(record: Record, owner: Record, name: str) -> tuple[Record, str] | None:
    """It gives a member of a base a new home, and an access of its own."""
    for each in classes.hierarchy(record):
        if each is owner:
            break
        for entity in each.members.names.get(name, ()) if each.members else ():
            if isinstance(entity, Imported) and not name.startswith("("):
                return each, entity.access
    return None


def _is_insider(start: Scope, records: list[Record], counts_derived: bool) -> bool:
    around: list[Entity] = []
    scope: Scope | None = start
    while scope:
        function = scope.frame.function if scope.frame else None
        around += filter(None, (scope.owner, scope.template, function))
        scope = scope.parent
    for each in around:
        if isinstance(each, Record):
            related = classes.hierarchy(each) if counts_derived else [each]
            if any(one in records for one in related):
                return True
    # Outside bodies and templates this may be a friend's declaration, and no choice depends on it.
    is_anyone = not start.frame and not start.is_templated
    return any(
        is_anyone or any(_is_meant(friend, record, each) for each in around)
        for record in records
        for friend in members_of(record.declaration)
        if "friend" in friend.specifiers
    )


def _is_meant(friend: Declaration, befriender: Record, entity: Entity) -> bool:
    assert befriender.members is not None
    if isinstance(friend, FunctionDeclaration):
        if friend.name != entity.name:
            return False
        if friend.template_headers or friend.qualifier or friend.specialized_for is not None:
            return True
        if isinstance(entity, Function) and not entity.template:
            declared = Function(friend.name, friend.token, befriender.members, friend)
            with suppress(SourceError):
                return functions.same_parameters(declared, entity)
        return False
    if friend.template_headers or not isinstance(entity, Record):
        is_template = isinstance(entity, (Record, Template)) and friend.template_headers
        return bool(is_template) and friend.name == entity.name
    token, written = friend.token, [friend.token]
    if friend.qualifier:
        written = [*friend.qualifier, token.respelled("::"), token]
    if friend.specialized_for is not None:
        written += [token.respelled("<"), *friend.specialized_for, token.respelled(">")]
    named = reader.read_name(written, 0, befriender.members)[0].type
    return named.plain is entity.type if named else friend.name == entity.name
