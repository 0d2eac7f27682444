"""Objects through which a kernel may be launched, and the members that are called on them.

Where such an object goes into code that we do not have, such as `std::thread` or a `std::map`, any
of its operators may be called. Those that are plain functions are all compiled. One that is a
template could be any instance, which is an error.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress

from ....check.conversion import conversions, overloads
from ....check.expression import traits
from ....check.function import functions
from ....check.objects import aggregates, special_members
from ....errors import LimitError, SourceError, UndecidedError
from ....model import tree, types
from ....model.entities import (
    Argument,
    Binding,
    Entity,
    Field,
    Function,
    Record,
    Template,
    Variable,
)
from ....model.tree import Expression
from ....model.types import Array, Class, Pointer, Reference, Type, Unknown
from ....names import classes, lookup, type_ids
from ....preprocess.lexer import lex_at
from ....source import Token
from ....syntax.declarations import CONSTRUCTOR, DESTRUCTOR
from ....templates import deduction
from .relevance import CALLED_BY_LOOPS, Relevance

Reached = Function | Variable | Field
_CALLED_FOR_ANY_OBJECT = (DESTRUCTOR, "operator new", "operator delete", *CALLED_BY_LOOPS)
_FACTORIES = ("make_unique", "make_shared")
_REMEDY = "make the call yourself, in a lambda whose parameters have written types"


def holds_unknown(*arguments: Argument | None) -> bool:
    for each in arguments:
        inner = _innermost(each) if isinstance(each, Type) else None
        if isinstance(inner, Unknown):
            return True
        if isinstance(inner, Class) and holds_unknown(*inner.record.arguments):
            return True
    return False


def _innermost(type_: Type) -> Type:
    while isinstance(type_, (Pointer, Reference, Array)):
        type_ = types.without_reference(types.innermost_element(type_))
        type_ = type_.pointee if isinstance(type_, Pointer) else type_
    return type_


def type_of_part(part: Field) -> Type:
    try:
        return classes.type_of_field(part)
    except SourceError as error:
        return Unknown(error)


class Carriers:
    """`reach` searches an instance. `doubts` are errors, by the template that each is about."""

    def __init__(
        self,
        relevance: Relevance,
        reach: Callable[[Reached], None],
        doubts: dict[Token, SourceError],
    ) -> None:
        self._doubts = doubts
        self._relevance = relevance
        self._reach = reach
        self._carries: dict[Record, bool] = {}
        self._done: set[tuple[str, Entity]] = set()

    def _is_first(self, step: str, entity: Entity) -> bool:
        is_first = (step, entity) not in self._done
        self._done.add((step, entity))
        return is_first

    def involves(self, argument: Argument) -> bool:
        if isinstance(argument, Template):
            return argument.name in self._relevance.carriers
        inner = _innermost(argument) if isinstance(argument, Type) else None
        if not isinstance(inner, Class):
            return False
        if inner.record not in self._carries:
            self._carries[inner.record] = self._is_carrier(inner.record)
        return self._carries[inner.record]

    def _is_carrier(self, record: Record) -> bool:
        frame, outer = record.scope.frame, record.scope.enclosing
        if record.closure:
            is_searched = frame and record.token in frame.read_in_place | frame.kernels
            waits_for_calls = frame is None or frame.is_thorough or not frame.is_host
            is_generic = isinstance(record.closure.call_operator, Template)
            return is_generic and waits_for_calls and not is_searched and not record.is_library
        if frame and frame.is_thorough:
            return True
        if not record.is_library and record.name in self._relevance.carriers:
            return True
        is_nested = isinstance(outer, Record) and self.involves(outer.type)
        return is_nested or any(map(self.involves, record.arguments))

    def gets_carrier(self, entity: Reached) -> bool:
        """Whether an instance has one among its own template arguments, or its class is one."""
        owner = entity.scope.enclosing
        if isinstance(entity, Function):
            if self._is_read_in_place(entity):
                return False
            if any(map(self.involves, entity.arguments)):
                return True
            owner = entity.owner or owner
        return isinstance(owner, Record) and self.involves(owner.type)

    # ---- What the checker has followed ----

    def call(self, function: Function, arguments: Sequence[Expression], use: Token) -> None:
        function = functions.definition_of(function, use)
        if function.name == CONSTRUCTOR and function.owner:
            self.create(function.owner.type, use)
        if "default" in function.declaration.specifiers:
            self._call_on_parts(function, use)
        elif function.is_library and not functions.is_defined(function):
            self._call_sketch(function, arguments, use)
        else:
            self._reach(function)
        if any(conversions.unknown_in(each.type) for each in arguments):
            self._call_rivals(function, use)

    def hand_over(self, function: Function, arguments: Sequence[Expression]) -> None:
        """Such as to a parameter that is a `std::function`."""
        functions.signature(function)
        for index, argument in enumerate(arguments):
            taken = function.parameters[index].type if index < len(function.parameters) else None
            if holds_unknown(taken) or (taken is None and not function.is_library):
                self.lose(argument)

    def _is_read_in_place(self, function: Function) -> bool:
        owner = function.owner
        if owner and owner.closure:
            return not self.involves(owner.type)
        return bool(owner and owner.scope.frame and not owner.is_library)

    def _call_on_parts(self, defaulted: Function, use: Token) -> None:
        owner = defaulted.owner
        if not owner or not self.involves(owner.type) or not self._is_first("parts", defaulted):
            return
        functions.signature(defaulted)
        source = next((each.type for each in defaulted.parameters), None)
        for part in owner.subobjects:
            held = types.innermost_element(type_of_part(part))
            has_own_value = not source and part.declaration and part.declaration.initializer
            if isinstance(held, Class) and not has_own_value:
                operands = [traits.stand_in(_like(source, held), use)] if source else []
                self._call_member(held.record, defaulted.name, operands, use)

    def _call_member(
        self, record: Record, name: str, operands: list[Expression] | None, use: Token
    ) -> bool:
        """Whether it is known which one is called; if not, all of that name are taken."""
        found, best = self._members(record, name, use), []
        if operands is not None:
            with suppress(SourceError):
                best = overloads.viable(found, operands, use, [])
                if not any(conversions.unknown_in(each.type) for each in operands):
                    best = overloads.best_ones(best, use)
        for each in best:
            self.call(each.function, operands or [], use)
            self.hand_over(each.function, operands or [])
        for entity in () if best else found:
            self._call_in_any_way(entity, use)
        return bool(best)

    def _members(self, record: Record, name: str, use: Token) -> list[Entity]:
        return lookup.member(record, name, use) if classes.is_defined(record, use) else []

    def _call_sketch(self, function: Function, arguments: Sequence[Expression], use: Token) -> None:
        made = function.arguments[0] if function.name in _FACTORIES else None
        if isinstance(made, Type) and self.construct(made, list(arguments), use):
            return
        owner = function.owner.type if function.owner else None
        self.lose_to(function.name, owner, arguments)

    def _call_rivals(self, function: Function, use: Token) -> None:
        """An operand of unknown type may have chosen another operator."""
        if function.name.isidentifier() or function.is_lambda:
            return
        for rival in self._members(function.owner, function.name, use) if function.owner else ():
            if rival is not function and rival is not function.template:
                self._call_in_any_way(rival, use)
        for token, placed in self._relevance.templates.items():
            is_free = not placed.class_names or "friend" in placed.declaration.specifiers
            if is_free and placed.name == function.name and token is not function.token:
                self._doubt(token, placed.name, use)

    def construct(self, type_: Type, operands: list[Expression] | None, use: Token) -> bool:
        """Whether the constructor is known. `operands` is None if they are not."""
        held = types.innermost_element(type_)
        if not isinstance(held, Class) or not self.involves(held):
            return False
        self.create(held, use)
        record = held.record
        if operands != [] and not record.closure and aggregates.is_aggregate_class(record, use):
            is_copy = operands and len(operands) == 1 and operands[0].type.plain is held.plain
            if operands is None:
                for part in record.subobjects:
                    self.construct(type_of_part(part), None, use)
            if not is_copy:
                return False
        return self._call_member(record, CONSTRUCTOR, operands, use)

    def create(self, type_: Type, use: Token) -> None:
        """C++ instantiates these members for any object that is made."""
        held = types.innermost_element(type_)
        if not isinstance(held, Class) or not self.involves(held) or held.record.closure:
            return
        record = held.record
        if not self._is_first("create", record) or not classes.is_defined(record, use):
            return
        for name, named in list(classes.all_members(record, use).names.items()):
            if name in _CALLED_FOR_ANY_OBJECT or self._is_virtual(record, name, use):
                for member in named:
                    self._call_in_any_way(member, use)
        for part in record.subobjects:
            if part.declaration and not record.is_library and not record.scope.frame:
                self._reach(part)
            self.create(type_of_part(part), use)
        for element in self._elements_of(record):
            self._copy(element, use)

    def _is_virtual(self, record: Record, name: str, use: Token) -> bool:
        if name not in self._relevance.virtual_names:
            return False
        own = classes.members(record, use).names.get(name, ())
        words = {word for e in own if isinstance(e, Function) for word in e.declaration.specifiers}
        bases = [base.type.record for base in record.bases if isinstance(base.type, Class)]
        return bool(words & {"virtual", "override"}) or any(
            self._is_virtual(base, name, use) for base in bases
        )

    def _elements_of(self, record: Record) -> list[Class]:
        """Of a container that we only sketch."""
        held = [types.innermost_element(e) for e in record.arguments if isinstance(e, Type)]
        return [each for each in held if isinstance(each, Class) and record.is_of_host]

    def _copy(self, type_: Class, use: Token) -> None:
        self.create(type_, use)
        for each in self._members(type_.record, CONSTRUCTOR, use) if self.involves(type_) else ():
            if special_members.kind_of(each):
                self._call_in_any_way(each, use)

    # ---- What goes out of sight ----

    def lose_to(self, callee: str, owner: Type | None, operands: Sequence[Expression]) -> None:
        """To a function whose body we lack. A container only makes and copies its elements."""
        elements = self._elements_of(owner.record) if isinstance(owner, Class) else []
        for operand in operands:
            held = _innermost(operand.type).plain
            if callee == "submit" and isinstance(held, Class) and held.record.closure:
                self._call_lambda(held.record, operand.token, takes_handler=True)
            elif held is not (owner and owner.plain) and held not in elements:
                self.lose(operand)
        for element in elements if operands and callee.startswith("emplace") else ():
            self.construct(element, [e for e in operands if e.type is not owner], operands[0].token)

    def lose(self, value: Expression) -> None:
        for each in value.elements if isinstance(value, tree.Braced) else ():
            self.lose(each)
        self._lose_object(value.type, value.token)

    def lose_argument(self, argument: Argument, use: Token) -> None:
        """A template's argument, of which unseen code may also make objects in any way."""
        if isinstance(argument, Template):
            self.doubt_name(argument.name, use)
        elif isinstance(argument, Type):
            self.construct(_innermost(argument), None, use)
            self._lose_object(argument, use)

    def _lose_object(self, type_: Type, use: Token) -> None:
        held = _innermost(type_)
        if not (isinstance(held, Class) and self.involves(held)):
            return
        record = held.record
        if not self._is_first("lose", record):
            return
        if record.closure:
            self._call_lambda(record, use, takes_handler=False)
            return
        for placed in self._relevance.free_operators.get(record.name, ()):
            self._doubt(placed.declaration.token, placed.name, use)
        if not record.is_library and classes.is_defined(record, use):
            self._copy(held, use)
            for operator in self._operators_of(record, use):
                self._call_in_any_way(operator, use)
        parts = [*record.arguments, *map(type_of_part, record.subobjects)]
        for part in parts:
            if isinstance(part, Type):
                self._lose_object(part, use)

    def _operators_of(self, record: Record, use: Token) -> Iterator[Entity]:
        for table in (classes.members(record, use).names, record.friends):
            for name, named in list(table.items()):
                if not name.isidentifier() and name != CONSTRUCTOR:
                    yield from named

    def _call_in_any_way(self, member: Entity, use: Token) -> None:
        if isinstance(member, Function):
            self.call(member, [], use)
        elif isinstance(member, Template) and member.token in self._relevance.templates:
            self._doubt(member.token, member.name, use)

    def _call_lambda(self, closure: Record, use: Token, takes_handler: bool) -> None:
        """Its parameters' types are unknown, which is an error only if a kernel needs one."""
        assert closure.closure is not None
        generic = closure.closure.call_operator
        if not isinstance(generic, Template) or not self.involves(closure.type):
            return
        try:
            instance = _with_handler(generic, use) if takes_handler else _with_unknown(generic, use)
        except LimitError:
            raise
        except SourceError:
            self._doubt(generic.token, "operator()", use)
        else:
            self._reach(instance)

    def doubt_name(self, name: str, use: Token) -> None:
        if name in self._relevance.carriers:
            message = f"cannot tell what this does with '{name}', which leads to a launch"
            remedy = "write that part as a statement of its own, with written types"
            self._doubts.setdefault(use, UndecidedError(use, message, [(use, remedy)]))

    def _doubt(self, template: Token, name: str, use: Token) -> None:
        called = f"'{name}'" if name.startswith("operator") else f"a {name.strip('()')}"
        message = f"cannot tell which instances of {called}, which launches a kernel, this uses"
        notes = [(template, "it is declared here"), (use, _REMEDY)]
        self._doubts.setdefault(template, UndecidedError(use, message, notes))


def _with_handler(generic: Template, use: Token) -> Function:
    handler = type_ids.resolve(lex_at(use, "::sycl::handler &"), generic.scope, use)
    return deduction.from_call(generic, (), [traits.stand_in(handler, use)], use)


def _with_unknown(generic: Template, use: Token) -> Function:
    message = "cannot tell the type of this lambda's parameter; write it in place of 'auto'"
    notes = [(use, "the lambda goes here into code that we do not follow")]
    given: list[Binding] = []
    for parameter in generic.parameters:
        unknown = Unknown(UndecidedError(parameter.token, message, notes))
        given.append([unknown] if parameter.is_pack else unknown)
    return deduction.instantiate(generic, given, use)


def _like(parameter: Type, part: Class) -> Type:
    """The same kind of reference, to a part of the object."""
    whole = types.without_reference(parameter)
    is_rvalue = not isinstance(parameter, Reference) or parameter.is_rvalue
    return part.qualified(whole.qualifiers).reference(is_rvalue)
