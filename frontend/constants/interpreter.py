"""Evaluates the typed tree's expressions at compile time."""

from __future__ import annotations

from collections.abc import Sequence

from .. import limits
from ..check.expression import member_pointers
from ..check.function import functions
from ..check.objects import virtuals
from ..errors import LimitError, Note
from ..model import tree, types
from ..model.entities import Field, Function, Variable
from ..model.tree import Expression
from ..model.types import Array, Pointer, Type
from ..names import layout
from ..source import Token
from ..syntax.declarations import DESTRUCTOR
from . import evaluator, operations, storage
from .arithmetic import Number
from .lifetimes import Lifetimes
from .statements import Statements, refusal
from .storage import Address, NotConstantError, Stored

_CALLABLE = {"constexpr", "consteval", "default"}


class Interpreter:
    def __init__(self, is_strict: bool, most_steps: int) -> None:
        self._most_steps = most_steps
        self._is_strict = is_strict
        self._locals: dict[Variable, list[Stored]] = {}
        self._objects: dict[tree.String | Variable, list[Stored]] = {}  # each has one address
        self._derived: dict[tuple[int, Field], Address] = {}  # the way back from a base
        self._this: Stored = None
        self._previous: Stored = None  # what the last Update overwrote
        self._steps = 0
        self._depth = 0
        self.lifetimes = Lifetimes(self._destroy)

    def full_value(self, node: Expression) -> Stored:
        kept = len(self.lifetimes.temporaries)
        value = self.value(node)
        self.lifetimes.end(self.lifetimes.temporaries, kept)
        return value

    def _destroy(self, destructor: Function, address: Address, use: Token) -> None:
        self._call(tree.Call(types.VOID, use, destructor, []), [address])

    def count(self, steps: int, use: Token) -> None:
        self._steps += steps
        if self._steps > self._most_steps:
            raise LimitError(use, f"a constant takes more than {self._most_steps:,} steps")

    def _make_room(self, type_: Type, use: Token) -> None:
        if isinstance(type_, (Array, types.Class)):
            storage.refuse_large(layout.complete(type_, use), use)
            self.count(storage.steps_to_fill(type_), use)

    def _blank(self, node: Expression, zero: bool) -> Stored:
        self._make_room(node.type, node.token)
        return storage.blank(node.type, node.token, zero)

    def _cell_of(self, variable: Variable, use: Token) -> list[Stored]:
        return evaluator.constant_of(variable, use, self._is_strict)

    def _place(self, node: Expression) -> Address:
        match node:
            case tree.Local() if node.variable in self._locals:
                return Address(self._locals[node.variable], 0)
            case tree.Local() | tree.Global():
                cell = self._cell_of(node.variable, node.token)
                if isinstance(cell[0], list) and storage.has_mutable_part(node.type):
                    cell = [storage.without_mutable_parts(cell[0], node.type)]
                return Address(cell, 0, _if_lasting(node))
            case tree.String():
                if node not in self._objects:
                    self._objects[node] = [[*node.units, 0]]
                return Address(self._objects[node], 0, node)
            case tree.MemberAt():
                return self._member_at(node)
            case tree.Member():
                return self._part(self._place(node.object), node.field, node.token)
            case tree.Dereference():
                address = self.value(node.operand)
                if not isinstance(address, Address):
                    raise NotConstantError(node.token, "this pointer's target is not a constant")
                return address
            case tree.Temporary():
                address = Address([self.value(node.operand)], 0, None if self._depth else node)
                self.lifetimes.add(address, node.type, node.token, node.is_extended)
                return address
            case tree.Assign():
                is_place = isinstance(node.value, tree.Place)
                value = self._copy(node.value) if is_place else self.value(node.value)
                return self._store(node.target, self._assigned(node.target), value)
            case tree.Update():
                return self._update(node)
        raise refusal(node)

    def _member_at(self, node: tree.MemberAt) -> Address:
        address, offset = self._place(node.whole), int(self.number(node.pointer))
        assert isinstance(node.pointer.type, types.MemberPointer)
        if not (path := member_pointers.path_to_field(node.pointer.type, offset)):
            raise refusal(node)
        for field in path:
            address = self._part(address, field, node.token)
        return address

    def _assigned(self, node: Expression) -> Address:
        """Assigning to a member of a union makes that the one in use."""
        if isinstance(node, tree.Member):
            return self._part(self._assigned(node.object), node.field, node.token, True)
        return self._place(node)

    def _part(
        self, whole: Address, field: Field, token: Token, is_assigned: bool = False
    ) -> Address:
        layout.complete(field.record.type, token)
        parts = self._read(whole, token)
        assert isinstance(parts, list)
        if field.is_base:
            self._derived[id(parts), field] = whole
        if field.record.is_union and is_assigned:
            for other in field.record.fields:
                if other is not field:
                    parts[other.index] = storage.blank(other.type or types.INT, token, False)
        elif field.record.is_union:
            others = parts[: field.index] + parts[field.index + 1 :]
            if storage.has_value(others):
                raise NotConstantError(token, "another member of this union is in use")
        return whole.moved(parts, field.index, field.offset)

    def _read(self, address: Address, token: Token) -> Stored:
        _require_inside(address, token)
        value = address.cells[address.position]
        if value is None:
            raise NotConstantError(token, "this reads something that has no constant value")
        return value

    def _copy(self, place: Expression) -> Stored:
        cell = self._locals.get(place.variable) if type(place) is tree.Local else None
        if cell and type(cell[0]) is int:
            return cell[0]
        if isinstance(place.type, types.Class) and place.type.record.is_empty:
            return storage.blank(place.type, place.token, False)
        value = self._read(self._place(place), place.token)
        if isinstance(value, list):
            self._make_room(place.type, place.token)
        return storage.copied(value)

    def _store(self, target: Expression, address: Address, value: Stored) -> Address:
        _require_inside(address, target.token)
        if isinstance(target, tree.Member):
            value = _truncated(value, target.field)
        storage.overwrite(address, value)
        return address

    def _update(self, node: tree.Update) -> Address:
        operand = self.value(node.value)
        address = self._place(node.target)
        previous = self._read(address, node.token)
        widened = operations.convert(previous, node.type, node.computed_as, node.token)
        result = operations.binary(node.operator, widened, operand, node.computed_as, node.token)
        narrowed = operations.convert(result, node.computed_as, node.type, node.token)
        self._previous = previous
        return self._store(node.target, address, narrowed)

    def value(self, node: Expression) -> Stored:
        self._steps += 1  # and the next statement looks at the sum
        if type(node) is tree.Constant:  # the commonest, for which a `match` would be slow
            return node.value
        if type(node) is tree.Load:
            return self._copy(node.operand)
        if type(node) is tree.Binary:
            left, right = self.value(node.left), self.value(node.right)
            return operations.binary(node.operator, left, right, node.left.type, node.token)
        match node:
            case tree.Convert():
                operand = self.evaluate(node.operand)
                return operations.convert(operand, node.operand.type, node.type, node.token)
            case tree.AddressOf(operand=tree.FunctionName(function=function)):
                return function
            case tree.AddressOf(operand=tree.Dereference(type=types.Signature()) as target):
                return self.value(target.operand)
            case tree.AddressOf():
                return self._address_of(node)
            case tree.This() if self._this:
                return self._this
            case tree.Unary():
                return operations.unary(
                    node.operator, self.number(node.operand), node.type, node.token
                )
            case tree.Postfix():
                self._place(node.operand)
                return self._previous
            case tree.Conditional():
                return self.value(node.if_true if self.value(node.condition) else node.if_false)
            case tree.Sequence():
                self.evaluate(node.discarded)
                return self.value(node.value)
            case tree.Construct():
                cell = [self._blank(node, node.zero_first)]
                self._call(node, [Address(cell, 0)])
                return cell[0]
            case tree.Call():
                return self._call(node, [])
            case tree.IndirectCall() if callee := self.value(node.pointer):
                if isinstance(callee, int):
                    return self._call(member_pointers.as_direct(node, callee), [])
                assert isinstance(callee, Function)
                return self._call(tree.Call(node.type, node.token, callee, node.arguments), [])
            case tree.Compound():
                body, last = Statements(self), tree.Return(node.token, node.value)
                if body.run(tree.Block(node.token, [*node.statements, last])) is last:
                    return body.returned
            case tree.Rebase():
                return self._rebase(node)
            case tree.Zero() | tree.Uninitialized():
                return self._blank(node, isinstance(node, tree.Zero))
            case tree.Fields():
                return self._fields(node)
            case tree.Elements():
                return self._elements(node)
            case tree.BitCast() if types.is_arithmetic(node.type):
                data = storage.to_bytes(self._copy(node.operand), node.operand.type, node.token)
                number = storage.from_bytes(data, node.type)
                if storage.to_bytes(number, node.type, node.token) == data:  # a NaN may not survive
                    return number
            case tree.Intrinsic() if node.name in operations.BIT_COUNTS:
                bits = 8 * node.arguments[0].type.size
                unsigned = int(self.number(node.arguments[0])) % (1 << bits)
                return operations.BIT_COUNTS[node.name](unsigned, bits)
            case tree.Intrinsic(name="is_constant_evaluated"):
                return 1
            case tree.Intrinsic(name="packed.has.half" | "packed.has.bfloat16"):
                return 0
            case tree.Intrinsic(name="llvm.fabs.$"):
                return abs(self.number(node.arguments[0]))
        raise refusal(node)

    def _rebase(self, node: tree.Rebase) -> Stored:
        pointer = self.value(node.operand)
        for base in node.path[:: -1 if node.is_downcast else 1]:
            if not isinstance(pointer, Address):
                return 0
            if not node.is_downcast:
                pointer = self._part(pointer, base, node.token)
            elif not (pointer := self._derived.get((id(pointer.cells), base))):
                raise NotConstantError(node.token, f"this object is no '{base.record.type}'")
        return pointer

    def _fields(self, node: tree.Fields) -> Stored:
        parts = self._blank(node, zero=False)
        assert isinstance(parts, list)
        outer_this = self._this
        for field, value in zip(node.fields, node.values, strict=True):
            if isinstance(value, tree.DefaultMember):
                self._this, value = Address([parts], 0), value.operand
            parts[field.index] = _truncated(self.value(value), field)
            self._this = outer_this
        return parts

    def _elements(self, node: tree.Elements) -> Stored:
        assert isinstance(node.type, Array)
        self._make_room(node.type, node.token)
        values = [self.value(each) for each in node.values]
        rest = node.type.length - len(values)
        if isinstance(node.filler, tree.Constant):
            return values + [node.filler.value] * rest
        return values + [self.value(node.filler) for _ in range(rest) if node.filler]

    def evaluate(self, node: Expression) -> Stored:
        if type(node) is tree.Update:
            return self._update(node)
        if isinstance(node, tree.FunctionName):
            return node.function
        return self._place(node) if isinstance(node, tree.Place) else self.value(node)

    def number(self, node: Expression) -> Number:
        value = self.value(node)
        assert isinstance(value, (int, float))
        return value

    def _address_of(self, node: tree.AddressOf) -> Address:
        operand = node.operand
        if isinstance(operand, (tree.Local, tree.Global)) and operand.variable not in self._locals:
            try:
                self._place(operand)
            except NotConstantError:  # an address alone will do, as for `array.size()`
                cell = self._objects.setdefault(operand.variable, [None])
                return Address(cell, 0, _if_lasting(operand))
        address = self._place(operand)
        assert isinstance(node.type, Pointer)
        if isinstance(operand.type, Array) and node.type.pointee.plain is not operand.type.plain:
            elements = self._read(address, node.token)
            assert isinstance(elements, list)
            return address.moved(elements, 0, 0)
        return address

    def _call(self, node: tree.Call, arguments: list[Stored]) -> Stored:
        def refused(why: str, notes: Sequence[Note] = ()) -> NotConstantError:
            return NotConstantError(node.token, f"'{node.function.display_name}' {why}", notes)

        if node.is_virtual:
            raise virtuals.refusal(node)
        if self._is_strict and not node.function.declaration.specifiers & _CALLABLE:
            raise refused("is not a constexpr function")
        arguments += node.evaluated(self.value)
        function = functions.definition_of(node.function, node.token)
        functions.check_body(function, node.token)
        if function.body is None or function.errors:
            notes = [(error.token, error.message) for error in function.errors[:1]]
            raise refused("cannot be evaluated here", notes)
        if self._depth >= limits.CONSTANT_CALL_DEPTH:
            raise LimitError(
                node.token, f"constant calls nest deeper than {limits.CONSTANT_CALL_DEPTH}"
            )
        saved = self._locals, self._this
        self._this = arguments.pop(0) if function.has_this else None
        pairs = zip(function.parameters, arguments, strict=True)
        self._locals = {parameter: _cell_for(parameter, value) for parameter, value in pairs}
        self._depth += 1
        body = Statements(self)
        has_returned = isinstance(body.run(function.body), tree.Return)
        if function.name == DESTRUCTOR and function.owner and isinstance(self._this, Address):
            self.lifetimes.destroy_parts(self._this, function.owner.type, node.token)
        self._depth -= 1
        self._locals, self._this = saved
        if not has_returned and function.result is not types.VOID:
            raise refused("ends without returning a value")
        return body.returned

    def declare(self, node: tree.Declare) -> None:
        cell = self._locals[node.variable] = [self.value(node.value)]
        self.lifetimes.add(Address(cell, 0), node.value.type, node.token, lasts_for_block=True)

    def initialize(self, node: tree.Initialize) -> None:
        self._store(node.target, self._place(node.target), self.value(node.value))


def _require_inside(address: Address, use: Token) -> None:
    if not 0 <= address.position < len(address.cells):
        raise NotConstantError(use, f"index {address.position} is outside the array")


def _cell_for(parameter: Variable, argument: Stored) -> list[Stored]:
    """An object is passed as the address of the caller's copy."""
    if isinstance(argument, Address) and isinstance(parameter.type, types.Class):
        return argument.cells
    return [argument]


def _if_lasting(place: tree.Local | tree.Global) -> Expression | None:
    return place if isinstance(place, tree.Global) else None


def _truncated(value: Stored, field: Field) -> Stored:
    if field.bit_width is None or not isinstance(value, int) or field.type is None:
        return value
    type_ = types.representation(field.type)
    assert isinstance(type_, types.Integer)
    return types.Integer("", field.bit_width, type_.signed, 0).wrap(value)
