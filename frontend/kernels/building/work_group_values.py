"""Says which values at work-group scope each work-item must hold for itself, and how it gets them.

A `private_memory` is each work-item's own, and so is whatever leads to one. So is a lambda, since
it may capture one. All work-items build such a value, but the leader alone computes those parts
of it that have effects or read shared memory, and leaves them in local memory.
"""

from __future__ import annotations

from collections.abc import Callable

from ...check.function import functions
from ...check.objects import special_members
from ...errors import unsupported
from ...model import tree, types
from ...model.entities import Closure, Function, Record
from ...model.tree import Expression
from ...model.types import Class, Pointer, Reference, Type

# Has the leader compute a value, and gives the place in local memory that then holds it.
Share = Callable[[Expression], Expression]

_LEAVES = (tree.Constant, tree.This, tree.Local, tree.Global, tree.String, tree.Zero)
_MADE_OF_PARTS = (
    tree.Fields,
    tree.Elements,
    tree.Member,
    tree.AddressOf,
    tree.Dereference,
    tree.Rebase,
    tree.Convert,
    tree.Binary,
    tree.Uninitialized,
)
_HANDLES = (
    "sycl::accessor",
    "sycl::local_accessor",
    "sycl::multi_ptr",
    "sycl::ext::oneapi::experimental::work_group_memory",
)
_PURE_CLASSES = ("sycl::range", "sycl::id", "sycl::group", "sycl::private_memory")


def leads_to_private_memory(type_: Type, seen: frozenset[Record] = frozenset()) -> bool:
    type_ = types.innermost_element(types.without_reference(type_))
    if isinstance(type_, Pointer):
        return leads_to_private_memory(type_.pointee, seen)
    if not isinstance(type_, Class) or type_.record in seen:
        return False
    if type_.record.is_instance_of("sycl::private_memory"):
        return True
    parts = (part.type for part in type_.record.subobjects)
    return any(leads_to_private_memory(each, seen | {type_.record}) for each in parts if each)


def private_memory_in(node: tree.Node, in_lambda: bool) -> Expression | None:
    """An expression that leads to one. Using a lambda's other captures does not count."""
    if isinstance(node, Expression) and leads_to_private_memory(node.type):
        return node
    children = [] if in_lambda and tree.own_field(node) else node.children()
    return next(filter(None, (private_memory_in(each, in_lambda) for each in children)), None)


def has_shared_data(type_: Type) -> bool:
    """Whether some part of it can change and is no `private_memory`."""
    type_ = types.innermost_element(type_)
    if (
        type_.is_const
        or isinstance(type_, Reference)
        or _is_plain_lambda(type_)
        or _is_group(type_)
    ):
        return False
    if not isinstance(type_, Class):
        return not leads_to_private_memory(type_)
    if type_.record.is_instance_of("sycl::private_memory"):
        return False
    return any(has_shared_data(part.type) for part in type_.record.subobjects if part.type)


def is_own(type_: Type) -> bool:
    """Whether each work-item holds a value of this type for itself."""
    is_empty = isinstance(type_, Class) and type_.record.is_empty
    return is_empty or _is_group(type_) or _is_plain_lambda(type_) or leads_to_private_memory(type_)


def assigned_group_in(node: tree.Node) -> tree.Local | None:
    """A `group` from outside `node`, of which only the leader's copy would change."""
    nodes = node.nodes()
    inside = {each.variable for each in nodes if isinstance(each, tree.Declare)}
    for place in (each.target for each in nodes if isinstance(each, tree.Assign)):
        if isinstance(place, tree.Local) and _is_group(place.type) and place.variable not in inside:
            return place
    return None


def is_handle(type_: Type) -> bool:
    """Whether it only points to data, so that its own address is of no interest."""
    is_class = isinstance(type_, Class) and any(map(type_.record.is_instance_of, _HANDLES))
    return is_class or isinstance(type_, Pointer)


def is_constant_data(type_: Type) -> bool:
    """Whether one copy in local memory will do for every work-item's."""
    if not type_.is_const or isinstance(type_, Reference) or is_own(type_):
        return False
    return special_members.is_trivial(type_, special_members.COPY)


def is_lambda(node: tree.Node) -> bool:
    return isinstance(node, tree.Fields) and bool(_closure_of(node.type))


def _closure_of(type_: Type) -> Closure | None:
    return type_.record.closure if isinstance(type_, Class) else None


def _is_plain_lambda(type_: Type) -> bool:
    closure = _closure_of(type_)
    call_operator = closure and closure.call_operator
    qualifiers = getattr(call_operator and call_operator.declaration, "qualifiers", ())
    return "const" in qualifiers


class OwnValues:
    def __init__(self, share: Share, has_own_object: bool) -> None:
        """`has_own_object` says that `*this` is a constant of which each work-item has a copy."""
        self._share = share
        self._has_own_object = has_own_object

    def rewrite(self, node: Expression) -> Expression:
        """`node`, such that every work-item may evaluate it, and at any time."""
        if isinstance(node, _LEAVES) or (
            isinstance(node, tree.Load) and self._is_own(node.operand)
        ):
            return node
        if isinstance(node, tree.Temporary):
            if not self._is_built_by_all(node.operand) and not is_own(node.type):
                return self._share(node.operand)
        elif not self._is_built_by_all(node):
            return self._computed_by_leader(node)
        for name in node.PARTS:
            part = getattr(node, name)
            if isinstance(part, list):
                setattr(node, name, [self.rewrite(each) for each in part])
            elif part is not None:
                setattr(node, name, self.rewrite(part))
        return node

    def _is_own(self, place: Expression) -> bool:
        if field := tree.own_field(place):
            return self._has_own_object and (
                place.type.is_const or isinstance(field.type, Reference)
            )
        if isinstance(place, tree.Member):
            return self._is_own(place.object)
        if isinstance(place, tree.Local):
            return not place.variable.is_group_shared
        return isinstance(place, tree.Global)

    def _is_built_by_all(self, node: Expression) -> bool:
        if isinstance(node, _MADE_OF_PARTS):
            return True
        if isinstance(node, tree.Load):  # a copy of a lambda, or a pointer on the way to one's own
            return is_own(node.type)
        if not isinstance(node, tree.Call):
            return False
        function = node.function
        if function.owner and any(map(function.owner.is_instance_of, _PURE_CLASSES)):
            return all(
                not isinstance(each.type, Pointer) or _is_group(each.type.pointee)
                for each in node.arguments
            )
        return leads_to_private_memory(node.type) and _only_stores_arguments(function, node)

    def _computed_by_leader(self, node: Expression) -> Expression:
        use = node.token
        if isinstance(node, tree.Place):
            address = tree.AddressOf(node.type.pointer(), use, node)
            return tree.Dereference(node.type, use, self._computed_by_leader(address))
        if node.type.plain is types.VOID or not special_members.is_trivial(
            node.type, special_members.COPY
        ):
            raise unsupported(
                use, f"at work-group scope, handing a '{node.type}' on in this way is"
            )
        return tree.Load(node.type.plain, use, self._share(node))


def _is_group(type_: Type) -> bool:
    return isinstance(type_, Class) and type_.record.is_instance_of("sycl::group")


def _only_stores_arguments(function: Function, call: tree.Call) -> bool:
    """Whether it changes nothing else, and reads through no pointer."""
    function = functions.definition_of(function, call.token)
    if not functions.is_defined(function):
        return False
    functions.check_body(function, call.token)
    for node in function.body.nodes() if function.body else ():
        if isinstance(node, tree.Call) and leads_to_private_memory(node.type):
            is_harmless = node.function is not function and _only_stores_arguments(
                node.function, node
            )
        elif isinstance(node, tree.Load):
            is_harmless = isinstance(node.operand, tree.Local) or is_own(node.type)
        else:
            is_harmless = not isinstance(node, (tree.Assign, tree.Update, tree.Call, tree.Asm))
        if not is_harmless:
            return False
    return True
