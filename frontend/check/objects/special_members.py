"""The members that C++ writes by itself, and when they come down to copying bytes or to nothing."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache

from ...errors import SourceError, UndecidedError
from ...model import tree, types
from ...model.entities import Entity, Function, Record, Template
from ...model.tree import Expression
from ...model.types import Class, Reference, Type
from ...names import classes, declare, layout, type_ids
from ...preprocess.lexer import lex_runs
from ...records import replace
from ...source import Source, Token, Tokens
from ...syntax.declarations import CONSTRUCTOR, DESTRUCTOR, Declaration, FunctionDeclaration
from ...syntax.outline import members_of, outline
from ...syntax.sealing import seal
from ...templates import constraints
from ..conversion import conversions
from ..expression import calls, members
from ..function import functions

DEFAULT = "default"
COPY = "copy"
MOVE = "move"
ASSIGN = "assign"
MOVE_ASSIGN = "move-assign"
DESTROY = "destroy"
_IMPLICIT = {
    DEFAULT: "__self()",
    COPY: "__self(const __self &)",
    MOVE: "__self(__self &&)",
    ASSIGN: "__self &operator=(const __self &)",
    MOVE_ASSIGN: "__self &operator=(__self &&)",
    DESTROY: "~__self()",
}


@cache
def _implicit(kind: str, meaning: str) -> Declaration:
    source = Source("<sycl2ptx>/implicit", f"{_IMPLICIT[kind]} = {meaning};", is_library=True)
    return next(outline(seal(lex_runs(source)[0]), None, classes.SELF))


def kind_of(function: Entity) -> str | None:
    """Which special member this is, if any."""
    if not isinstance(function, Function) or function.owner is None:
        return None
    parameters = function.declaration.parameters
    if function.name == DESTRUCTOR:
        return DESTROY
    if not parameters:
        return DEFAULT if function.name == CONSTRUCTOR else None
    if parameters[0].is_pack or not all(each.initializer for each in parameters[1:]):
        return None
    try:
        type_ = type_ids.resolve(parameters[0].type, function.scope, function.token)
    except SourceError:
        return None
    if types.without_reference(type_).plain is not function.owner.type:
        return None
    moves = isinstance(type_, Reference) and type_.is_rvalue
    if function.name == CONSTRUCTOR:
        return MOVE if moves else COPY
    return MOVE_ASSIGN if moves else ASSIGN


def _first_parameter_type(constructor: Function | Template) -> Tokens:
    declaration = constructor.declaration
    if isinstance(declaration, FunctionDeclaration) and declaration.parameters:
        return declaration.parameters[0].type
    return []


def takes_list(constructor: Entity) -> bool:
    assert isinstance(constructor, (Function, Template))
    written = _first_parameter_type(constructor)
    if isinstance(constructor, Function) and written and not constructor.is_library:
        type_ = type_ids.resolve_or_unknown(written, constructor.scope, constructor.token)
        held = types.without_reference(type_)
        return isinstance(held, Class) and held.record.is_instance_of("std::initializer_list")
    return any(token.text == "initializer_list" for token in written)


def _forwards(constructor: Entity) -> bool:
    """Whether it is a template that can outbid the copy constructor, as `T &&` does."""
    if not isinstance(constructor, Template):
        return False
    kinds = [token.kind for token in _first_parameter_type(constructor)]
    return kinds in (["NAME", "&&"], ["NAME", "&"])


def _gives_way(member: Function, kinds: dict[Entity, str | None]) -> bool:
    """Of several members of one kind, constraints choose, and may leave a trivial one."""
    rivals = [e for e in kinds if kinds[e] == kinds[member] and isinstance(e, Function)]
    if len(rivals) < 2 or not any(each.declaration.constraints for each in rivals):
        return False
    try:
        fitting = [each for each in rivals if _is_satisfied(each)]
    except UndecidedError:  # as for a class of the host's, which then counts as not trivial
        return False
    is_beaten = any(constraints.is_stricter(each, member) for each in fitting)
    return bool(fitting) and (member not in fitting or is_beaten)


def _is_satisfied(member: Function) -> bool:
    scope, written = functions.signature(member), member.declaration.constraints
    return all(constraints.holds(each, scope, member.token) for each in written)


def declare_implicit(record: Record) -> None:
    """Also notes in `record.traits` which special members the class provides itself."""
    assert record.members is not None
    names = record.members.names
    own_constructors = [
        each for each in names.get(CONSTRUCTOR, ()) if isinstance(each, (Function, Template))
    ]
    declared: dict[str, bool] = {}  # true where the class gives it a meaning of its own
    has_code = record.is_polymorphic
    written_members = (*own_constructors, *names.get("operator=", ()), *names.get(DESTRUCTOR, ()))
    kinds = {each: kind_of(each) for each in written_members}
    for member, kind in kinds.items():
        if kind and isinstance(member, Function) and not _gives_way(member, kinds):
            specifiers = member.declaration.specifiers
            is_provided = "default" not in specifiers or "virtual" in specifiers
            declared[kind] = declared.get(kind, False) or is_provided
            has_code |= kind != DEFAULT and not member.declaration.specifiers & {
                "default",
                "delete",
            }
    written = [each.declaration for each in record.fields if each.declaration]
    has_initializers = any(each.initializer for each in written)
    moves = MOVE in declared or MOVE_ASSIGN in declared
    record.traits = {
        "constructors": CONSTRUCTOR in names,
        "forwards": any(map(_forwards, own_constructors)),
        DEFAULT: has_initializers or declared.get(DEFAULT, bool(own_constructors)),
        COPY: declared.get(COPY, moves) or declared.get(MOVE, False) or record.is_polymorphic,
        ASSIGN: declared.get(ASSIGN, moves) or declared.get(MOVE_ASSIGN) or record.is_polymorphic,
        DESTROY: declared.get(DESTROY, False),
        "has code to copy or destroy": has_code,
    }
    # SYCL's own classes hold only plain data, and check faster with two members less.
    is_plain = record.is_library and not record.qualified_name.startswith("std::")
    may_move = not moves and not declared.keys() & {COPY, ASSIGN, DESTROY} and not is_plain
    is_implicit = {DEFAULT: not own_constructors, MOVE: may_move, MOVE_ASSIGN: may_move}
    for kind in _IMPLICIT:
        if kind not in declared and is_implicit.get(kind, True):
            is_deleted = moves and kind in (COPY, ASSIGN)
            declare.declare(record.members, _implicit(kind, "delete" if is_deleted else "default"))


def declare_implicit_equality(record: Record) -> None:
    """A defaulted `<=>` brings a defaulted `==`, unless the class declares one."""
    assert record.members is not None
    written = members_of(record.declaration)
    for each in written:
        if each.name == "operator<=>" and "default" in each.specifiers:
            assert isinstance(each, FunctionDeclaration)
            if not any(other.name == "operator==" for other in written):
                result = [each.token.respelled("bool")]
                declare.declare(record.members, replace(each, name="operator==", result=result))


def is_trivial(type_: Type, kind: str) -> bool:
    """`type_` is complete."""
    type_ = types.innermost_element(type_)
    if not isinstance(type_, Class):
        return True
    record = type_.record
    # These have no default value, which the constructor's body will say.
    if kind == DEFAULT and any(each.type and _is_fixed(each.type) for each in record.fields):
        return False
    if record.traits[kind]:
        return False
    return all(is_trivial(part.type or types.INT, kind) for part in record.subobjects)


def is_trivially_copyable(type_: Type) -> bool:
    """`type_` is complete. A copy or an assignment may be deleted, but none has code."""
    type_ = types.innermost_element(type_)
    if not isinstance(type_, Class):
        return True
    parts = (part.type or types.INT for part in type_.record.subobjects)
    return not type_.record.traits["has code to copy or destroy"] and all(
        map(is_trivially_copyable, parts)
    )


def runs_code(root: tree.Node) -> bool:
    """Whether it calls anything but trivial copies and assignments."""
    for call in (each for each in root.nodes() if isinstance(each, tree.Call)):
        function = call.function
        is_defaulted = "default" in function.declaration.specifiers
        if not is_defaulted or not function.owner or function.owner.is_polymorphic:
            return True
        functions.check_body(function, call.token)
        if function.body and runs_code(function.body):
            return True
    return False


def is_plain_old_data(record: Record) -> bool:
    """In the sense of C++03, which decides whether a derived class may use its padding."""
    provides_any = any(record.traits[each] for each in ("constructors", DEFAULT, ASSIGN, DESTROY))
    if record.bases or provides_any:
        return False
    for field in record.fields:
        held = types.innermost_element(field.type or types.INT)
        is_marked = field.declaration and field.declaration.has_attribute("no_unique_address")
        if field.access != "public" or isinstance(held, Reference) or is_marked:
            return False
        if isinstance(held, Class) and not is_plain_old_data(held.record):
            return False
    return True


def _is_fixed(type_: Type) -> bool:
    return isinstance(type_, Reference) or type_.is_const


def _is_assignable(type_: Type) -> bool:
    type_ = types.innermost_element(type_)
    if _is_fixed(type_):
        return False
    parts = type_.record.subobjects if isinstance(type_, Class) else []
    return all(_is_assignable(part.type or types.INT) for part in parts)


def trivial_assignment(
    function: Function, target: Expression, arguments: Sequence[Expression], use: Token
) -> Expression | None:
    is_defaulted = "default" in function.declaration.specifiers
    if function.name != "operator=" or not is_defaulted or not function.owner:
        return None
    type_ = layout.complete(function.owner.type, use)
    if not is_trivial(type_, ASSIGN):
        return None
    if not _is_assignable(type_):
        raise SourceError(
            use, f"'{type_}' has a const or reference member, so it cannot be assigned to"
        )
    source = tree.Dereference(type_, use, calls.pass_arguments(function, arguments, use)[0])
    place = members.as_base(conversions.place(target), function.owner)
    return tree.Assign(type_, use, place, source)


def is_deleted(function: Function, use: Token) -> bool:
    """A defaulted member is, if a base or a field does not allow what it would do."""
    if "default" not in function.declaration.specifiers or function.is_being_checked:
        return "delete" in function.declaration.specifiers
    functions.check_body(function, use)
    for error in function.errors:
        if isinstance(error, UndecidedError):
            raise error
    called = [
        each.function
        for each in (function.body.nodes() if function.body else [])
        if isinstance(each, tree.Call)
    ]
    return bool(function.errors) or any(
        is_deleted(each, use)
        or (
            each.access == "private"
            and each.owner is not function.owner
            and not _has_friends(each.owner)
        )
        for each in called
    )


def refuse_deleted(function: Function, use: Token) -> None:
    if is_deleted(function, use):
        notes = [(each.token, each.message) for each in function.errors[:1]]
        raise SourceError(use, f"'{function.qualified_name}' is deleted", notes)


def _has_friends(record: Record | None) -> bool:
    return record is not None and any(
        "friend" in m.specifiers for m in members_of(record.declaration)
    )


def destructor_of(record: Record, use: Token) -> Function | None:
    if is_trivial(layout.complete(record.type, use), DESTROY):
        return None
    declared, *rivals = found = classes.members(record, use).names[DESTRUCTOR]
    if rivals:  # their constraints choose
        declared = calls.resolve(f"~{record.name}", found, None, [], use)
    if not isinstance(declared, Function) or "delete" in declared.declaration.specifiers:
        raise SourceError(use, f"the destructor of '{record.type}' is deleted")
    return functions.definition_of(declared, use)
