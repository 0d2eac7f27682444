"""Expressions: a place gives a slot, a scalar gives a register, an object is built in a slot."""

from __future__ import annotations

from collections.abc import Callable

from ...core.alignment import block_alignment
from ...frontend.model import tree, types
from ...frontend.model.entities import Field, Variable
from ...frontend.model.tree import Expression
from ...frontend.model.types import Class, Type
from . import arithmetic, intrinsics, ir_types, memory, objects
from .builder import Builder
from .cleanups import Cleanups
from .ir_types import memory_type, register_type
from .memory import Slot


class Expressions:
    def __init__(self, code: Builder, run: Callable[[list[tree.Statement]], None]) -> None:
        self.code = code
        self._run = run
        self.this: str | dict[Field, Slot] = "%this"  # or its fields: see ../kernel_body.py
        self.slots: dict[Variable, Slot] = {}
        self.known: dict[Variable, int] = {}  # the counters of loops that are being written out
        self.supplied: dict[str, str] = {}  # intrinsics that the kernel's entry answers itself
        self.cleanups = Cleanups(code)

    def allocate(self, hint: str, type_: Type, alignment: int = 1) -> Slot:
        alignment = max(alignment, type_.alignment)
        return Slot(self.code.allocate(hint, memory_type(type_), alignment), type_, alignment)

    def slot_of(self, variable: Variable) -> Slot:
        assert variable.type is not None
        alignment = max(variable.alignment, variable.type.alignment)
        if types.is_aggregate(variable.type):
            alignment = block_alignment(variable.type.size, alignment)
        if variable.is_group_shared:
            pointer = self.code.static_local(variable, variable.type.size, alignment)
            return Slot(pointer, variable.type, alignment)
        if variable not in self.slots:
            self.slots[variable] = self.allocate(variable.name, variable.type, alignment)
        return self.slots[variable]

    def place(self, node: Expression) -> Slot:
        code = self.code
        match node:
            case tree.Local():
                slot = self.slots.get(node.variable) or self.slot_of(node.variable)
                return slot.seen_as(node.type)
            case tree.Member() if isinstance(self.this, dict) and tree.own_field(node):
                return self.this[node.field].seen_as(node.type)
            case tree.Member():
                return memory.member(code, self.place(node.object), node.field, node.type)
            case tree.Dereference():
                return self._dereference(node)
            case tree.Global(variable=variable):
                assert variable.data is not None
                alignment = max(variable.alignment, node.type.alignment)
                links = {at: (self.place(to).pointer, offset) for at, to, offset in variable.links}
                pointer = code.constant(variable, variable.name, variable.data, alignment, links)
                return Slot(pointer, node.type, alignment)
            case tree.FunctionName(function=function) if function:
                # Nothing is called through this address, so it only has to be the function's own.
                return Slot(code.constant((function,), "function", b"", 1), node.type, 1)
            case tree.String():
                size = node.character.size
                data = node.data + bytes(size)
                return Slot(code.constant((data, size), "string", data, size), node.type, size)
            case tree.Temporary():
                return self._temporary(node)
            case tree.Assign() if types.is_aggregate(node.type):
                source, target = self.place(node.value), self.place(node.target)
                memory.copy(code, target, source)
                return target
            case tree.Assign():
                value, target = self.value(node.value), self.place(node.target)
                memory.store(code, target, value)
                return target
        assert isinstance(node, tree.Update), node
        return self._update(node)[0]

    def _dereference(self, node: tree.Dereference) -> Slot:
        address = node.operand
        if isinstance(address, tree.AddressOf) and address.operand.type.plain is node.type.plain:
            return self.place(address.operand).seen_as(node.type)
        element = types.innermost_element(node.type)
        is_complete = not isinstance(element, Class) or element.record.is_complete
        alignment = max(node.type.alignment, 1) if is_complete else 1
        alignment = _lane_alignment(address) or alignment
        alignment = min(alignment, _packed_alignment(address) or alignment)
        return Slot(self.value(address), node.type, alignment, node.token)

    def _temporary(self, node: tree.Temporary) -> Slot:
        slot = self.allocate("temporary", node.type)
        objects.initialize(self, slot, node.operand)
        self.cleanups.add_temporary(slot, node.is_extended)
        return slot

    def _update(self, node: tree.Update) -> tuple[Slot, str]:
        """The target, and the value that it had before."""
        code = self.code
        operand, target = self.value(node.value), self.place(node.target)
        before = memory.load(code, target)
        widened = arithmetic.convert(code, before, node.type, node.computed_as)
        result = arithmetic.binary(
            code, node.operator, widened, node.computed_as, operand, node.value.type, node.token
        )
        memory.store(code, target, arithmetic.convert(code, result, node.computed_as, node.type))
        return target, before

    def discard(self, node: Expression) -> None:
        if isinstance(node, tree.Place):
            self.place(node)
        else:
            self.value(node)

    def value(self, node: Expression) -> str:
        code = self.code
        match node:
            case tree.Load():
                operand = node.operand
                if type(operand) is tree.Local and operand.variable in self.known:
                    return ir_types.constant(self.known[operand.variable], node.type)
                return memory.load(code, self.place(operand))
            case tree.Constant():
                return ir_types.constant(node.value, node.type)
            case tree.Binary():
                left, right = self.value(node.left), self.value(node.right)
                return arithmetic.binary(
                    code, node.operator, left, node.left.type, right, node.right.type, node.token
                )
            case tree.Convert() if node.type is types.VOID:
                self.discard(node.operand)
                return ""
            case tree.Convert():
                value = self.value(node.operand)
                return arithmetic.convert(code, value, node.operand.type, node.type)
            case tree.AddressOf():
                return self.place(node.operand).pointer
            case tree.Call():
                return self.call(node, None)
            case tree.This():
                assert isinstance(self.this, str)
                return self.this
            case tree.Unary():
                return arithmetic.unary(code, node.operator, self.value(node.operand), node.type)
            case tree.Postfix(operand=tree.Update() as update):
                return self._update(update)[1]
            case tree.Conditional():
                arms = self.choose(node, self.value)
                if node.type is types.VOID:
                    return ""
                return code.compute(f"phi {register_type(node.type)} {', '.join(arms)}")
            case tree.Sequence():
                self.discard(node.discarded)
                return self.value(node.value)
            case tree.Intrinsic() if node.name in self.supplied:
                return self.supplied[node.name]
            case tree.Intrinsic():
                return intrinsics.call(code, node, [self.value(each) for each in node.arguments])
            case tree.Compound():
                return self.compound(node, self.value) or ""
            case tree.Rebase():
                return self._rebase(node)
            case tree.BitCast():
                return memory.load(code, self.place(node.operand).seen_as(node.type))
        assert isinstance(node, (tree.Zero, tree.Uninitialized)), node
        return "zeroinitializer"

    def choose(
        self, node: tree.Conditional, build: Callable[[Expression], str | None]
    ) -> list[str]:
        """Returns the incoming values of a phi."""
        code = self.code
        blocks = code.name("true"), code.name("false")
        done = code.name("chosen")
        arms = []
        code.branch(self.value(node.condition), *blocks)
        for block, arm in zip(blocks, (node.if_true, node.if_false), strict=True):
            code.start(block)
            arms.append(f"[{build(arm)}, %{code.block}]")
            code.jump(done)
        code.start(done)
        return arms

    def compound(
        self, node: tree.Compound, build: Callable[[Expression], str | None]
    ) -> str | None:
        with self.cleanups.block(node.token), self.cleanups.inner_full_expression():
            self._run(node.statements)
            return build(node.value) if node.value else None

    def _rebase(self, node: tree.Rebase) -> str:
        code, pointer = self.code, self.value(node.operand)
        offset = sum(base.offset for base in node.path)
        if not offset:
            return pointer
        is_null = code.compute(f"icmp eq ptr {pointer}, null")
        moved = code.offset(pointer, -offset if node.is_downcast else offset)
        return code.compute(f"select i1 {is_null}, ptr null, ptr {moved}")

    def call(self, node: tree.Call, destination: Slot | None) -> str:
        operands = [("ptr", destination.pointer)] if destination else []
        operands += node.evaluated(lambda each: (register_type(each.type), self.value(each)))
        result = "void" if destination else register_type(node.type)
        return self.code.call(self.code.module.name_of(node.function), result, operands, node.token)


def _lane_alignment(address: Expression) -> int | None:
    """`v.x()` keeps what its `vec` is aligned to, so that neighbours become one wide access."""
    if not isinstance(address, tree.Call) or address.function.name not in ("x", "y", "z", "w"):
        return None
    vec = address.function.owner
    if vec is None or not vec.is_instance_of("sycl::vec"):
        return None
    whole = min(vec.type.alignment, _packed_alignment(address.arguments[0]) or vec.type.alignment)
    assert isinstance(address.type, types.Pointer)
    offset = address.type.pointee.size * "xyzw".index(address.function.name)
    return memory.alignment_at(offset, whole)


def _packed_alignment(node: Expression) -> int | None:
    """An element of an array in a packed class is less aligned than its type says."""
    while True:
        match node:
            case tree.Member(field=field):
                if field.type and field.record.alignment < field.type.alignment:
                    return field.record.alignment
                if field.type and field.offset % field.type.alignment:
                    return 1
                node = node.object
            case tree.Binary():
                node = node.left
            case tree.AddressOf() | tree.Dereference():
                node = node.operand
            case _:
                return None
