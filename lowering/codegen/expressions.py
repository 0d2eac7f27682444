"""Expressions: a place gives a slot, a scalar gives a register, an object is built in a slot."""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple

from ...frontend.constants import storage
from ...frontend.model import tree, types
from ...frontend.model.entities import Variable
from ...frontend.model.tree import Expression
from ...frontend.model.types import Array, Class, Type
from ...frontend.source import Token
from . import arithmetic, intrinsics, ir_types, memory
from .builder import Builder
from .ir_types import memory_type, register_type
from .memory import Slot

_SHORTEST_TABLE = 16  # constant arrays this long are copied from a table, not stored one by one


class Cleanup(NamedTuple):
    slot: Slot
    flag: str | None = None  # says whether it was ever built: it may stand in one arm of `?:`


def needs_destructor(type_: Type) -> bool:
    type_ = types.innermost_element(type_)
    return isinstance(type_, Class) and type_.record.destructor is not None


class Expressions:
    def __init__(self, code: Builder, run: Callable[[list[tree.Statement]], None]) -> None:
        self.code = code
        self._run = run
        self._this = "%this"
        self.slots: dict[Variable, Slot] = {}
        self.supplied: dict[str, str] = {}  # intrinsics that the kernel's entry answers itself
        self.cleanups: list[Cleanup] = []  # of the enclosing blocks
        self.temporaries: list[Cleanup] = []  # of the current full expression

    def allocate(self, hint: str, type_: Type, alignment: int = 1) -> Slot:
        alignment = max(alignment, type_.alignment)
        return Slot(self.code.allocate(hint, memory_type(type_), alignment), type_, alignment)

    def slot_of(self, variable: Variable) -> Slot:
        assert variable.type is not None
        if variable.is_group_shared:
            alignment = max(variable.alignment, variable.type.alignment)
            return Slot(
                self.code.static_local(variable, variable.type.size, alignment),
                variable.type,
                alignment,
            )
        if variable not in self.slots:
            self.slots[variable] = self.allocate(variable.name, variable.type, variable.alignment)
        return self.slots[variable]

    def place(self, node: Expression) -> Slot:
        code = self.code
        match node:
            case tree.Local():
                return self.slot_of(node.variable)._replace(type=node.type)
            case tree.Member():
                return memory.member(code, self.place(node.object), node.field, node.type)
            case tree.Dereference():
                return self._dereference(node)
            case tree.Global(variable=variable):
                assert variable.data is not None
                alignment = max(variable.alignment, node.type.alignment)
                return Slot(
                    code.constant(variable, variable.name, variable.data, alignment),
                    node.type,
                    alignment,
                )
            case tree.String():
                return Slot(code.constant(node.data, "string", node.data + b"\0", 1), node.type, 1)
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
            return self.place(address.operand)._replace(type=node.type)
        element = types.innermost_element(node.type)
        is_complete = not isinstance(element, Class) or element.record.is_complete
        alignment = max(node.type.alignment if is_complete else 1, 1)
        return Slot(
            self.value(address), node.type, min(alignment, _packed_alignment(address)), node.token
        )

    def _temporary(self, node: tree.Temporary) -> Slot:
        slot = self.allocate("temporary", node.type)
        self.initialize(slot, node.operand)
        if node.is_extended and needs_destructor(node.type):
            self.cleanups.append(Cleanup(slot))
        elif needs_destructor(node.type):
            flag = self.code.allocate("is_built", "i1", 1, "false")
            self.code.emit(f"store i1 true, ptr {flag}, align 1")
            self.temporaries.append(Cleanup(slot, flag))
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
                return memory.load(code, self.place(node.operand))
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
                return arithmetic.convert(
                    code, self.value(node.operand), node.operand.type, node.type
                )
            case tree.AddressOf():
                return self.place(node.operand).pointer
            case tree.Call():
                return self._call(node, None)
            case tree.This():
                return self._this
            case tree.Unary():
                return arithmetic.unary(code, node.operator, self.value(node.operand), node.type)
            case tree.Postfix(operand=tree.Update() as update):
                return self._update(update)[1]
            case tree.Conditional():
                arms = self._choose(node, self.value)
                is_void = node.type is types.VOID
                return (
                    ""
                    if is_void
                    else code.compute(f"phi {register_type(node.type)} {', '.join(arms)}")
                )
            case tree.Sequence():
                self.discard(node.discarded)
                return self.value(node.value)
            case tree.Intrinsic():
                return self.supplied.get(node.name) or intrinsics.call(
                    code, node, [*map(self.value, node.arguments)]
                )
            case tree.Compound():
                return self._compound(node, self.value) or ""
            case tree.Rebase():
                return self._rebase(node)
            case tree.BitCast():
                return memory.load(code, self.place(node.operand)._replace(type=node.type))
        assert isinstance(node, tree.Zero | tree.Uninitialized), node
        return "zeroinitializer"

    def _choose(
        self, node: tree.Conditional, build: Callable[[Expression], str | None]
    ) -> list[str]:
        """Returns the incoming values of a phi."""
        code = self.code
        blocks, done, arms = (code.name("true"), code.name("false")), code.name("chosen"), []
        code.branch(self.value(node.condition), *blocks)
        for block, arm in zip(blocks, (node.if_true, node.if_false), strict=True):
            code.start(block)
            arms.append(f"[{build(arm)}, %{code.block}]")
            code.jump(done)
        code.start(done)
        return arms

    def _compound(
        self, node: tree.Compound, build: Callable[[Expression], str | None]
    ) -> str | None:
        outer, temporaries, self.temporaries = len(self.cleanups), self.temporaries, []
        self._run(node.statements)
        result = build(node.value) if node.value else None
        self.end_full_expression()
        self.leave_block(outer, node.token)
        self.temporaries = temporaries
        return result

    def leave_block(self, outer: int, at: Token) -> None:
        self.destroy(self.cleanups[outer:], at)
        del self.cleanups[outer:]

    def _rebase(self, node: tree.Rebase) -> str:
        code, pointer = self.code, self.value(node.operand)
        offset = sum(base.offset for base in node.path) * (-1 if node.is_downcast else 1)
        if not offset:
            return pointer
        is_null = code.compute(f"icmp eq ptr {pointer}, null")
        return code.compute(f"select i1 {is_null}, ptr null, ptr {code.offset(pointer, offset)}")

    def _call(self, node: tree.Call, destination: Slot | None) -> str:
        operands = [("ptr", destination.pointer)] if destination else []
        operands += node.evaluated(lambda each: (register_type(each.type), self.value(each)))
        result = "void" if destination else register_type(node.type)
        return self.code.call(self.code.module.name_of(node.function), result, operands, node.token)

    def initialize(self, slot: Slot, node: Expression) -> None:
        code = self.code
        if isinstance(node, tree.Uninitialized):
            return
        if not types.is_aggregate(node.type):
            memory.store(code, slot, self.value(node))
            return
        slot = slot._replace(type=node.type)
        match node:
            case tree.Load():
                memory.copy(code, slot, self.place(node.operand))
            case tree.BitCast():
                memory.copy(code, slot, self.place(node.operand), node.type.size)
            case tree.Call():
                if isinstance(node, tree.Construct) and node.zero_first:
                    memory.clear(code, slot)
                self._call(node, slot)
            case tree.Fields():
                if isinstance(node.type, Class) and node.type.record.is_union:
                    memory.clear(code, slot)
                for field, value in zip(node.fields, node.values, strict=True):
                    outer = self._this
                    if isinstance(value, tree.DefaultMember):
                        self._this, value = slot.pointer, value.operand
                    self.initialize(
                        memory.member(code, slot, field, field.type or value.type), value
                    )
                    self._this = outer
            case tree.Elements():
                self._initialize_array(slot, node)
            case tree.Conditional():
                self._choose(node, lambda arm: self.initialize(slot, arm))
            case tree.Sequence():
                self.discard(node.discarded)
                self.initialize(slot, node.value)
            case tree.Compound():
                self._compound(node, lambda value: self.initialize(slot, value))
            case _:
                assert isinstance(node, tree.Zero), node
                memory.clear(code, slot)

    def _initialize_array(self, slot: Slot, node: tree.Elements) -> None:
        assert isinstance(node.type, Array)
        code, element, filler = self.code, node.type.element, node.filler
        numbers = [each.value for each in node.values if isinstance(each, tree.Constant)]
        if len(numbers) == len(node.values) >= _SHORTEST_TABLE:
            data = b"".join(storage.to_bytes(each, element, node.token) for each in numbers)
            table = Slot(
                code.constant(node, "table", data, element.alignment), node.type, element.alignment
            )
            memory.copy(code, slot, table, len(data))
        else:
            for index, value in enumerate(node.values):
                self.initialize(memory.part(code, slot, index * element.size, element), value)
        if filler is None:
            return
        rest = memory.part(
            code,
            slot,
            len(node.values) * element.size,
            element.array(node.type.length - len(node.values)),
        )
        if isinstance(filler, tree.Constant | tree.Zero):  # a filler is never another number than 0
            memory.clear(code, rest)
        else:
            self._for_each_element(rest, lambda each: self._initialize_alone(each, filler))

    def _initialize_alone(self, slot: Slot, node: Expression) -> None:
        """As a full expression of its own, inside another."""
        outer, self.temporaries = self.temporaries, []
        self.initialize(slot, node)
        self.end_full_expression()
        self.temporaries = outer

    def _for_each_element(
        self, array: Slot, action: Callable[[Slot], None], backwards: bool = False
    ) -> None:
        assert isinstance(array.type, Array)
        code, element, length = self.code, array.type.element, array.type.length

        def visit(index: str) -> None:
            index = code.compute(f"sub i64 {length - 1}, {index}") if backwards else index
            pointer = code.compute(
                f"getelementptr inbounds [{element.size} x i8], ptr {array.pointer}, i64 {index}"
            )
            action(Slot(pointer, element, min(array.alignment, element.alignment)))

        code.count("0", str(length), "1", visit)

    def destroy(self, cleanups: list[Cleanup], at: Token | None = None) -> None:
        code = self.code
        for slot, flag in reversed(cleanups):
            built, done = code.name("destroy"), code.name("destroyed")
            if flag:
                code.branch(code.compute(f"load i1, ptr {flag}, align 1"), built, done)
                code.start(built)
                code.emit(f"store i1 false, ptr {flag}, align 1")
            if isinstance(slot.type, Array):
                self._for_each_element(
                    slot, lambda each: self.destroy([Cleanup(each)], at), backwards=True
                )
            elif isinstance(slot.type, Class) and slot.type.record.destructor:
                code.call(
                    code.module.name_of(slot.type.record.destructor),
                    "void",
                    [("ptr", slot.pointer)],
                    at,
                )
            if flag:
                code.start(done)

    def end_full_expression(self) -> None:
        temporaries, self.temporaries = self.temporaries, []
        self.destroy(temporaries)


def _packed_alignment(node: Expression) -> int:
    """An element of an array in a packed class is less aligned than its type says."""
    while isinstance(node, tree.Binary | tree.AddressOf | tree.Dereference | tree.Member):
        if (
            isinstance(node, tree.Member)
            and node.field.type
            and node.field.record.alignment < node.field.type.alignment
        ):
            return node.field.record.alignment
        if (
            isinstance(node, tree.Member)
            and node.field.type
            and node.field.offset % node.field.type.alignment
        ):
            return 1
        node = (
            node.left
            if isinstance(node, tree.Binary)
            else node.object
            if isinstance(node, tree.Member)
            else node.operand
        )
    return 1 << 30
