"""Rewrites the body of a `parallel_for_work_group` kernel so that every work-item can run it.

Code at work-group scope must happen once for each group. So the group's first work-item, the
leader, runs it while the others wait at a barrier, and its variables live in local memory.
Conditions are evaluated in the same way and then read by all, so that all reach each
`parallel_for_work_item`. A function that holds such a loop is rewritten too, and called by all.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator

from ...check.function import functions
from ...check.objects import special_members
from ...errors import SourceError, unsupported
from ...model import tree, types
from ...model.entities import Field, Function, Variable
from ...model.tree import Block, Expression, Statement
from ...model.types import BOOL, Class, Reference, Type
from ...source import Token
from ...syntax.declarations import VariableDeclaration
from . import work_group_values as values

_COLLECTIVES = ("barrier.", "ballot", "shuffle.", "gpu_only.reduce", "gpu_only.any_of_group")


def is_work_item_loop(node: tree.Node) -> bool:
    """A call that all work-items must make: of the loop itself, or of a function rewritten here."""
    if not isinstance(node, tree.Call):
        return False
    function = node.function.definition or node.function
    if function.is_library:
        return function.name == "parallel_for_work_item"
    return function.work_item_loops is not None


def spread(function: Function, is_leader: Expression, is_kernel: bool = True) -> set[tree.Node]:
    """Rewrites a checked function, once. Returns the work-item loops that stand where they may."""
    if function.work_item_loops is None:
        function.work_item_loops = set()
        for unit in (function.scope.unit, *function.scope.unit.linked):
            unit.has_rewritten_bodies = True
        _Scope(function, is_leader, is_kernel).rewrite(function.work_item_loops)
    return function.work_item_loops


def copies_alone(kernel: Function) -> bool:
    """Whether a group's copies stand at work-group scope, where the leader must do all of each."""
    assert kernel.body is not None
    outside = [*_reached(kernel.body, _is_loop_itself)]
    first = next(filter(_copies_or_waits, outside), None)
    for loop in filter(_is_loop_itself, outside) if first else ():
        if any(map(_copies_or_waits, _reached(loop, _copies_or_waits))):
            assert isinstance(loop, tree.Call)
            where = "both at work-group scope and in a work-item loop"
            raise unsupported(loop.token, f"a group's copy {where} is")
    return first is not None


def _is_loop_itself(node: tree.Node) -> bool:
    return isinstance(node, tree.Call) and node.function.is_library and is_work_item_loop(node)


def _copies_or_waits(node: tree.Node) -> bool:
    if not isinstance(node, tree.Call) or not node.function.is_library:
        return False
    owner = node.function.owner
    is_wait = node.function.name == "wait" and owner is not None and owner.name == "device_event"
    return is_wait or node.function.name == "async_work_group_copy"


def _reached(
    root: tree.Node, is_opaque: Callable[[tree.Node], bool] = is_work_item_loop
) -> Iterator[tree.Node]:
    """Its nodes and those of all that it calls, but for what runs inside an opaque call."""
    pending, seen = [root], set()
    while pending:
        for node in pending.pop().nodes():
            yield node
            if isinstance(node, tree.Call) and not is_opaque(node):
                callee = functions.definition_of(node.function, node.token)
                if callee not in seen and functions.is_defined(callee):
                    seen.add(callee)
                    functions.check_body(callee, node.token)
                    pending += [callee.body] if callee.body else []


def _needs_whole_group(node: tree.Node) -> bool:
    return isinstance(node, tree.Intrinsic) and node.name.startswith(_COLLECTIVES)


def _jumps_out(node: tree.Node, in_loop: bool = False, in_switch: bool = False) -> bool:
    if isinstance(node, (tree.Break, tree.Continue)):
        return not (in_loop or (in_switch and isinstance(node, tree.Break)))
    in_loop, in_switch = (
        in_loop or isinstance(node, tree.Loop),
        in_switch or isinstance(node, tree.Switch),
    )
    return isinstance(node, (tree.Return, tree.Goto)) or any(
        _jumps_out(child, in_loop, in_switch) for child in node.children()
    )


class _Scope:
    def __init__(self, function: Function, is_leader: Expression, is_kernel: bool) -> None:
        self._function = function
        self._is_leader = is_leader
        self._loops: set[tree.Node] = set()
        self._for_leader: list[Statement] = []  # what the statement at hand needs done first
        self._copies: dict[Field, Variable] = {}  # of captures, in local memory
        self._has_own_object = is_kernel or function.is_lambda
        self._own = values.OwnValues(self._share, self._has_own_object)

    def rewrite(self, loops: set[tree.Node]) -> None:
        body, self._loops = self._function.body, loops
        assert body is not None
        for parameter in self._function.parameters:
            self._share_parameter(parameter, body)
        if self._has_own_object:
            self._share_captures(body)
        self._function.body = Block(body.token, [*self._prepared(), self._spread(body)])

    def _spread(self, node: Statement) -> Statement:
        use = node.token
        if isinstance(node, tree.Declare):
            return Block(use, self._declare(node))
        if not _jumps_out(node) and not any(map(is_work_item_loop, _reached(node))):
            return self._once(node)
        match node:
            case Block():
                return Block(use, [part for each in node.statements for part in self._parts(each)])
            case tree.Evaluate(expression=tree.Call() as call) if call.type.plain is types.VOID:
                self._call_in_all(call)
                return Block(use, [*self._prepared(), node, _barrier(use)])
            case tree.If():
                return self._if(
                    node.condition,
                    self._spread(node.then),
                    node.otherwise and self._spread(node.otherwise),
                )
            case tree.Loop(tests_first=True):
                body = self._spread(node.body)
                body = self._if(node.condition, body, tree.Break(use)) if node.condition else body
                return tree.Loop(use, None, body, node.step and self._spread(node.step))
            case tree.Break() | tree.Continue() | tree.Return(value=None):
                return node
        raise unsupported(
            use, "at work-group scope, this statement around a work-item loop or a jump is"
        )

    def _parts(self, node: Statement) -> list[Statement]:
        """What is declared must live to the end of the block around it."""
        return self._declare(node) if isinstance(node, tree.Declare) else [self._spread(node)]

    def _once(self, node: Statement) -> Statement:
        """Has the leader alone run it."""
        use = node.token
        if touched := values.private_memory_in(node, self._function.is_lambda):
            raise unsupported(touched.token, "at work-group scope, this use of private_memory is")
        if changed := values.assigned_group_in(node):
            raise unsupported(changed.token, "at work-group scope, assigning to this group is")
        reached = _reached(node, lambda each: is_work_item_loop(each) or _copies_or_waits(each))
        if any(map(_needs_whole_group, reached)):
            what = "a barrier or a collective needs every work-item"
            raise SourceError(use, f"{what}, but code at work-group scope runs only once")
        return Block(use, [tree.If(use, self._is_leader, node, None), _barrier(use)])

    def _call_in_all(self, call: tree.Call) -> None:
        callee = functions.definition_of(call.function, call.token)
        if not callee.is_library and callee.body:
            self._loops |= spread(callee, self._is_leader, is_kernel=False)
            for argument in call.arguments:
                self._share_temporary(argument)
        if is_work_item_loop(call):  # any other is refused when the loop in it is reached
            self._loops.add(call)
        call.arguments = [self._own.rewrite(each) for each in call.arguments]

    def _share_temporary(self, address: Expression) -> None:
        """One that a reference is bound to is a variable of the group, like any other."""
        if isinstance(address, tree.AddressOf) and isinstance(address.operand, tree.Temporary):
            value = address.operand.operand
            if not values.is_own(value.type):
                self._share_list(value)
                address.operand = self._share(value)

    def _share_list(self, value: Expression) -> None:
        """An `initializer_list` points to a temporary array."""
        if isinstance(value, tree.Fields) and _is_list(value.type):
            self._share_temporary(value.values[0])

    def _share_parameter(self, parameter: Variable, body: Statement) -> None:
        """A parameter is a variable of the group too, unless it is only ever read."""
        type_, nodes = parameter.type or types.INT, body.nodes()
        if isinstance(type_, Reference) or values.is_own(type_):
            return
        uses = [n for n in nodes if isinstance(n, tree.Local) and n.variable is parameter]
        reads = {node.operand for node in nodes if isinstance(node, tree.Load)}
        if reads.issuperset(uses):
            return
        use = parameter.token
        if not special_members.is_trivial(type_, special_members.COPY):
            raise unsupported(use, "at work-group scope, a parameter with a copy constructor is")
        shared = self._share(tree.Load(type_.plain, use, tree.Local(type_, use, parameter)))
        for each in uses:
            each.variable = shared.variable

    def _share_captures(self, node: tree.Node, with_handles: bool = False) -> None:
        """The leader may hand a capture's address on, so that must be one of local memory."""
        if _is_loop_itself(node):
            return
        if isinstance(node, tree.Declare) and not values.is_own(node.value.type):
            with_handles = any(map(values.is_lambda, node.nodes()))
        if isinstance(node, tree.AddressOf):
            node.operand = self._in_shared_capture(node.operand, with_handles)
        for child in node.children():
            self._share_captures(child, with_handles)

    def _in_shared_capture(self, place: Expression, with_handles: bool) -> Expression:
        type_, field = place.type, tree.own_field(place)
        if field is None and isinstance(place, tree.Member):
            place.object = self._in_shared_capture(place.object, with_handles)
        elif field and values.is_constant_data(type_):
            if field not in self._copies and (with_handles or not values.is_handle(type_)):
                copy = self._share(tree.Load(type_.plain, place.token, place))
                self._copies[field] = copy.variable
            if field in self._copies:
                return tree.Local(type_, place.token, self._copies[field])
        return place

    def _declare(self, node: tree.Declare) -> list[Statement]:
        type_, use = node.variable.type or types.INT, node.token
        if isinstance(type_, Reference):
            self._share_temporary(node.value)
        self._share_list(node.value)
        is_extended = any(getattr(each, "is_extended", False) for each in node.nodes())
        if is_extended or not special_members.is_trivial(type_, special_members.DESTROY):
            raise unsupported(
                use, "at work-group scope, a destructor or this reference to a temporary is"
            )
        if not isinstance(type_, Reference) and not values.is_own(type_):
            node.variable.is_group_shared = True
            if isinstance(node.value, tree.Uninitialized):
                return [node]
            self._for_leader.append(node)
            return self._prepared()
        if values.has_shared_data(type_):
            what = "a variable that holds both private_memory and other data that may change"
            raise unsupported(use, f"at work-group scope, {what} is")
        node.value = self._own.rewrite(node.value)
        return [*self._prepared(), node]

    def _variable(self, type_: Type, use: Token) -> Variable:
        scope = self._function.parameter_scope
        assert scope is not None
        written = VariableDeclaration(use, "", [], [])
        return Variable("agreed", use, scope, written, type_, scope.frame)

    def _share(self, value: Expression) -> tree.Local:
        use, shared = value.token, self._variable(value.type.plain, value.token)
        if not special_members.is_trivial(value.type, special_members.DESTROY):
            raise unsupported(use, "at work-group scope, a destructor is")
        shared.is_group_shared = True
        self._for_leader.append(tree.Declare(use, shared, value))
        return tree.Local(value.type, use, shared)

    def _prepared(self) -> list[Statement]:
        waiting, self._for_leader = self._for_leader, []
        return [self._once(Block(waiting[0].token, waiting))] if waiting else []

    def _if(self, condition: Expression, then: Statement, otherwise: Statement | None) -> Statement:
        use, own = condition.token, self._variable(BOOL, condition.token)
        read = tree.Declare(use, own, tree.Load(BOOL, use, self._share(condition)))
        choice = tree.If(use, tree.Load(BOOL, use, tree.Local(BOOL, use, own)), then, otherwise)
        # The second barrier keeps the leader from overwriting it before all have read it.
        return Block(use, [*self._prepared(), read, _barrier(use), choice])


def _is_list(type_: Type) -> bool:
    return isinstance(type_, Class) and type_.record.is_instance_of("std::initializer_list")


def _barrier(use: Token) -> Statement:
    return tree.Evaluate(use, tree.Intrinsic(types.VOID, use, "barrier.group", []))
