"""Enters declarations into a scope as entities that nothing has been worked out for yet."""

from __future__ import annotations

from collections.abc import Iterable
from contextlib import suppress

from ..errors import SourceError
from ..library import loader
from ..model.entities import (
    ALWAYS_VISIBLE,
    Alias,
    Entity,
    Enumeration,
    Field,
    Function,
    Imported,
    NamedValue,
    Namespace,
    Record,
    Scope,
    Template,
    Variable,
)
from ..model.types import Enum
from ..records import replace
from ..source import Token, Tokens, spell
from ..syntax import declarations as outlined
from ..syntax.declarations import Declaration
from ..syntax.outline import namespace_members
from . import lookup, reader

SPECIALIZATIONS = "<>"  # appended to a function's name to list its explicit specialisations


def declare_library_namespaces(root: Namespace) -> None:
    for path, files in loader.index()["files"].items():
        namespace = root
        for name in path.split("::") if path else ():
            namespace = open_namespace(namespace.members, name, root.token)
        namespace.unloaded = dict(files)


def load(namespace: Namespace, name: str) -> None:
    """Enters the library's declarations of that name."""
    unit = namespace.scope.unit
    for file in (*namespace.unloaded.pop("", ()), *namespace.unloaded.pop(name, ())):
        if file not in unit.loaded:
            unit.loaded.add(file)
            declare_all(unit.root.members, loader.declarations_of(file))
    unfold(namespace, name)


def unfold(owner: Namespace | Record, name: str) -> None:
    assert owner.members is not None
    class_name = owner.declaration.name if isinstance(owner, Record) else None
    for folded in owner.folded.pop(name, ()):
        declare_all(owner.members, loader.unfolded(folded, class_name))


def declare_math_overloads(root: Scope, first: Token) -> None:
    """As <math.h> does, for the whole of the file that begins with `first`."""
    written = outlined.UsingDeclaration(first, "", [])
    overloads = open_namespace(root, loader.MATH_H, first)
    root.directives.append(Imported("", first, root, written, [overloads], order=first.order))


def declare_all(scope: Scope, declarations: Iterable[Declaration]) -> None:
    for declaration in declarations:
        declare(scope, declaration)


def declare(scope: Scope, declaration: Declaration) -> Entity | None:
    record = scope.owner if isinstance(scope.owner, Record) else None
    if isinstance(declaration, outlined.Folded):
        assert isinstance(scope.owner, (Namespace, Record))
        scope.owner.folded.setdefault(declaration.name, []).append(declaration)
    elif isinstance(declaration, outlined.NamespaceDeclaration):
        _declare_namespace(scope, declaration)
    elif isinstance(declaration, outlined.Unreadable):
        if record:
            record.error = record.error or declaration.error
    elif "friend" in declaration.specifiers:
        if record and _declares_friend_function(declaration):
            record.friends.setdefault(declaration.name, []).append(_make(scope, declaration, None))
    elif isinstance(declaration, outlined.StaticAssertion) or "template" in declaration.specifiers:
        pass
    elif declaration.qualifier:
        _declare_qualified(scope, declaration)
    else:
        return _declare_in(scope, declaration, record)
    return None


def _declares_friend_function(declaration: Declaration) -> bool:
    """`friend void a::f();` and `friend void f<T>();` only name one that is declared elsewhere."""
    if not isinstance(declaration, outlined.FunctionDeclaration):
        return False
    is_new = not declaration.qualifier and declaration.specialized_for is None
    return bool(declaration.body) or (is_new and not declaration.token.source.is_library)


def open_namespace(scope: Scope, name: str, token: Token) -> Namespace:
    key = name or "(anonymous)"
    for entity in scope.names.get(key, ()):
        if isinstance(entity, Namespace):
            return entity
    namespace = Namespace(name, token, scope)
    scope.add(namespace, key)
    return namespace


def _declare_namespace(scope: Scope, declaration: outlined.NamespaceDeclaration) -> None:
    namespace = open_namespace(scope, declaration.name, declaration.token)
    _note_if_mixed(namespace, declaration)
    if namespace.path == "dpct" and not declaration.token.source.is_library:
        _give_way_to_own_dpct(namespace)
    if "inline" in declaration.specifiers and namespace not in scope.directives:
        scope.directives.append(namespace)
    members = namespace.members
    is_value = None if declaration.token.source.is_library else lookup.value_test(members)
    declare_all(members, namespace_members(declaration, is_value))


def _give_way_to_own_dpct(dpct: Namespace) -> None:
    """A file that brings its own `dpct` gets none of ours, unless it includes that too."""
    if not dpct.scope.unit.includes_our_dpct:
        dpct.unloaded.clear()


def _note_if_mixed(entity: Entity, added: Declaration) -> None:
    if entity.is_library != added.token.written_at.source.is_library:
        entity.scope.unit.customize()


def _declare_qualified(scope: Scope, declaration: Declaration) -> None:
    """A definition outside its class or namespace."""
    if outermost := next((each for each in declaration.qualifier if each.kind == "NAME"), None):
        with suppress(SourceError):
            for outer in lookup.unqualified(scope, outermost.text, outermost, lookup.SCOPES):
                _note_if_mixed(outer, declaration)
    if all(token.kind in ("NAME", "::") for token in declaration.qualifier):
        name = reader.read_name(declaration.qualifier, 0, scope)[0]
        if name.entities and isinstance(name.entities[0], Namespace):
            _note_if_mixed(name.entities[0], declaration)
            _declare_in(name.entities[0].members, declaration, None)
            return
    scope.unit.out_of_line.setdefault(declaration.name, []).append((declaration, scope))
    if [] in declaration.template_headers:
        scope.unit.specialized_names.add(declaration.name)


def _declare_in(scope: Scope, declaration: Declaration, record: Record | None) -> Entity | None:
    is_function = isinstance(declaration, outlined.FunctionDeclaration)
    if is_function and declaration.template_headers[-1:] == [[]]:
        scope.unit.specialized_names.add(declaration.name)
        scope.add(_make(scope, declaration, record), declaration.name + SPECIALIZATIONS)
        if scope.owner is scope.unit.root and declaration.name in loader.index()["files"][""]:
            scope.unit.customize()
        return None
    if declaration.specialized_for is not None or _is_guide(declaration, record):
        _attach_to_template(scope, declaration)
        return None
    owner = scope.owner
    if isinstance(owner, Namespace) and owner.is_library and owner.name and not is_function:
        _load_forward_declared(owner, declaration)
    if not is_function and (earlier := _redeclared(scope, declaration)):
        _note_if_mixed(earlier, declaration)
        return earlier
    if isinstance(declaration, outlined.FunctionDeclaration):
        _inherit_default_arguments(scope, declaration)
    entity = _make(scope, declaration, record)
    if isinstance(entity, Field) and any(
        isinstance(e, Field) for e in scope.names.get(entity.name, ())
    ):
        entity.record.error = SourceError(entity.token, f"'{entity.name}' is declared twice")
    entity.access = declaration.access
    if record is None and not (isinstance(scope.owner, Namespace) and entity.is_library):
        entity.order = _point_of_declaration(declaration)
    if isinstance(entity, Imported) and "enum" in declaration.specifiers:
        _import_enumerators(entity)
    elif isinstance(entity, Imported) and not entity.name:
        scope.directives.append(entity)
    elif entity.name:
        scope.add(entity)
    if isinstance(entity, Field):
        entity.record.fields.append(entity)
    elif isinstance(entity, Enumeration):
        _declare_enumerators(entity)
    return entity


def _inherit_default_arguments(scope: Scope, function: outlined.FunctionDeclaration) -> None:
    """`f(int a = 1, int b)` relies on an earlier `f(int a, int b = 2)`."""
    parameters = function.parameters
    if not parameters or parameters[-1].initializer or not any(p.initializer for p in parameters):
        return
    spelled = [spell(each.type) for each in parameters]
    for earlier in scope.names.get(function.name, ()):
        given = earlier.declaration.parameters if isinstance(earlier, Function) else []
        if [spell(each.type) for each in given] == spelled:
            for own, other in zip(parameters, given, strict=True):
                own.initializer = own.initializer or other.initializer


def _load_forward_declared(namespace: Namespace, declaration: Declaration) -> None:
    """`namespace std { template <class> class complex; }` names our class, and hides none."""
    if not declaration.token.source.is_library and not _is_definition(declaration):
        lookup.in_namespace(namespace, declaration.name, declaration.token)


def _point_of_declaration(declaration: Declaration) -> int:
    """A name is visible after its declarator: not in its own array bounds, parameters or result."""
    parts: list[Tokens] = []
    if isinstance(declaration, outlined.VariableDeclaration):
        parts = [declaration.type]
    elif isinstance(declaration, outlined.FunctionDeclaration):
        parts = [declaration.result, *declaration.constraints]
        parts += [p for each in declaration.parameters[-1:] for p in (each.type, each.initializer)]
    return max([declaration.token.order, *(part[-1].order for part in parts if part)])


def _make(scope: Scope, declaration: Declaration, record: Record | None) -> Entity:
    name, token = declaration.name, declaration.token
    if declaration.template_headers and declaration.template_headers[-1]:
        scope.unit.template_names.add(name)
        return Template(name, token, scope, declaration, declaration.template_headers[-1], record)
    match declaration:
        case outlined.FunctionDeclaration():
            return Function(name, token, scope, declaration, record)
        case outlined.ClassDeclaration():
            return Record(name, token, scope, declaration)
        case outlined.EnumDeclaration():
            return Enumeration(name, token, scope, declaration)
        case outlined.AliasDeclaration():
            return Alias(name, token, scope, declaration)
        case outlined.UsingDeclaration():
            return Imported(name, token, scope, declaration)
    assert isinstance(declaration, outlined.VariableDeclaration)
    if record and "static" not in declaration.specifiers:
        return Field(name, token, scope, record, declaration)
    is_automatic = not declaration.specifiers & {"static", "extern", "thread_local"}
    return Variable(name, token, scope, declaration, frame=scope.frame if is_automatic else None)


def define_enumeration(enumeration: Enumeration, outside: Declaration) -> None:
    if isinstance(outside, outlined.EnumDeclaration) and not enumeration.enumerators:
        enumeration.declaration = replace(enumeration.declaration, enumerators=outside.enumerators)
        _declare_enumerators(enumeration)


def _declare_enumerators(enumeration: Enumeration) -> None:
    for token, value in enumeration.declaration.enumerators or ():
        enumerator = NamedValue(token.text, token, enumeration.scope, None, enumeration)
        enumerator.access = enumeration.access
        if enumeration.order != ALWAYS_VISIBLE:
            enumerator.order = (value[-1] if value else token).order + 1
        enumeration.enumerators.append(enumerator)
        enumeration.members.add(enumerator)
        if not enumeration.declaration.is_scoped:
            enumeration.scope.add(enumerator)


def _import_enumerators(using: Imported) -> None:
    """`using enum E` is a using-declaration for each of them."""
    type_ = reader.read_name(using.declaration.target, 0, using.scope)[0].type
    for each in type_.enumeration.enumerators if isinstance(type_, Enum) else ():
        using.scope.add(replace(using, name=each.name, targets=[each]))


def _is_definition(declaration: Declaration) -> bool:
    if isinstance(declaration, outlined.ClassDeclaration):
        return declaration.body is not None
    if isinstance(declaration, outlined.EnumDeclaration):
        return declaration.enumerators is not None
    return "extern" not in declaration.specifiers or bool(getattr(declaration, "initializer", None))


def _redeclared(scope: Scope, declaration: Declaration) -> Entity | None:
    """The entity that a forward declaration and its definition have in common."""
    for earlier in scope.names.get(declaration.name, ()):
        if not isinstance(earlier, (Record, Enumeration, Variable, Template)):
            continue
        first = earlier.declaration
        if type(first) is not type(declaration) or (
            _is_definition(first) and _is_definition(declaration)
        ):
            continue
        if isinstance(earlier, Template) and declaration.template_headers:
            earlier.other_headers += [earlier.parameters, declaration.template_headers[-1]]
        if _is_definition(declaration):
            earlier.declaration = declaration
            if isinstance(earlier, Template) and declaration.template_headers:
                earlier.parameters = declaration.template_headers[-1]
            elif isinstance(earlier, Enumeration):
                _declare_enumerators(earlier)
        return earlier
    return None


def _is_guide(declaration: Declaration, record: Record | None) -> bool:
    """`name(parameters) -> name<...>;`"""
    return (
        isinstance(declaration, outlined.FunctionDeclaration)
        and record is None
        and "->" in declaration.specifiers
        and declaration.body is None
        and declaration.name in [token.text for token in declaration.result]
    )


def _attach_to_template(scope: Scope, declaration: Declaration) -> None:
    """A specialisation or a deduction guide. One of a template that we lack does not matter."""
    header = declaration.template_headers[-1] if declaration.template_headers else []
    part = Template(declaration.name, declaration.token, scope, declaration, header)
    with suppress(SourceError):
        for primary in lookup.unqualified(scope, declaration.name, declaration.token):
            is_guide = declaration.specialized_for is None
            if isinstance(primary, Template) and (
                is_guide or type(primary.declaration) is type(declaration)
            ):
                _note_if_mixed(primary, declaration)
                (primary.guides if is_guide else primary.specializations).append(part)
