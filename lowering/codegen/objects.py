"""Builds a value in the slot where it is to live."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ...frontend.constants import storage
from ...frontend.model import tree, types
from ...frontend.model.tree import Expression
from ...frontend.model.types import Array, Class
from . import memory
from .memory import Slot

if TYPE_CHECKING:
    from .expressions import Expressions

_SHORTEST_TABLE = 16  # constant arrays this long are copied from a table, not stored one by one


def initialize(expressions: Expressions, slot: Slot, node: Expression) -> None:
    code = expressions.code
    if isinstance(node, tree.Uninitialized):
        return
    if not types.is_aggregate(node.type):
        memory.store(code, slot, expressions.value(node))
        return
    slot = slot.seen_as(node.type)
    match node:
        case tree.Load():
            memory.copy(code, slot, expressions.place(node.operand))
        case tree.BitCast():
            memory.copy(code, slot, expressions.place(node.operand), node.type.size)
        case tree.Call():
            if isinstance(node, tree.Construct) and node.zero_first:
                memory.clear(code, slot)
            expressions.call(node, slot)
        case tree.Fields():
            _initialize_fields(expressions, slot, node)
        case tree.Elements():
            _initialize_elements(expressions, slot, node)
        case tree.Conditional():
            expressions.choose(node, lambda arm: initialize(expressions, slot, arm))
        case tree.Sequence():
            expressions.discard(node.discarded)
            initialize(expressions, slot, node.value)
        case tree.Compound():
            expressions.compound(node, lambda value: initialize(expressions, slot, value))
        case _:
            assert isinstance(node, tree.Zero), node
            memory.clear(code, slot)


def _initialize_fields(expressions: Expressions, whole: Slot, node: tree.Fields) -> None:
    if isinstance(node.type, Class) and node.type.record.is_union:
        memory.clear(expressions.code, whole)
    outer_this = expressions.this
    for field, value in zip(node.fields, node.values, strict=True):
        if isinstance(value, tree.DefaultMember):
            expressions.this, value = whole.pointer, value.operand
        member = memory.member(expressions.code, whole, field, field.type or value.type)
        initialize(expressions, member, value)
        expressions.this = outer_this


def _initialize_elements(expressions: Expressions, array: Slot, node: tree.Elements) -> None:
    assert isinstance(node.type, Array)
    code, element = expressions.code, node.type.element
    count = len(node.values)
    numbers = [each.value for each in node.values if isinstance(each, tree.Constant)]
    if len(numbers) == count >= _SHORTEST_TABLE:
        data = b"".join(storage.to_bytes(each, element, node.token) for each in numbers)
        # With all of an array in the table, LLVM reads it there if the kernel never changes it.
        if isinstance(node.filler, (tree.Constant, tree.Zero)) and node.type.length <= 2 * count:
            data, count = data.ljust(node.type.size, b"\0"), node.type.length
        table = code.constant(node, "table", data, element.alignment)
        memory.copy(code, array, Slot(table, node.type, element.alignment), len(data))
    else:
        for index, value in enumerate(node.values):
            initialize(expressions, memory.part(code, array, index * element.size, element), value)
    if node.filler and count < node.type.length:
        rest_type = element.array(node.type.length - count)
        _fill(expressions, memory.part(code, array, count * element.size, rest_type), node.filler)


def _fill(expressions: Expressions, array: Slot, filler: Expression) -> None:
    def build(element: Slot) -> None:
        with expressions.cleanups.inner_full_expression():
            initialize(expressions, element, filler)

    if isinstance(filler, (tree.Constant, tree.Zero)):  # a filler is never another number than 0
        memory.clear(expressions.code, array)
    else:
        memory.for_each_element(expressions.code, array, build)
