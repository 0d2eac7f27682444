"""A kernel's entry: takes the parameters, puts the function object together, and calls it."""

from __future__ import annotations

from collections.abc import Collection
from typing import cast

from ....core.description import Parameter
from ...check.conversion import conversions
from ...check.expression import calls, supplied
from ...check.function import functions
from ...check.objects import initialization
from ...constants import evaluator, storage
from ...errors import SourceError
from ...model import tree, types
from ...model.entities import Field, Function, Record, Variable
from ...model.tree import Expression, Statement
from ...model.types import Class, Pointer, Reference, Type
from ...names import classes, layout, lookup
from ...source import Token
from ...syntax.declarations import VariableDeclaration
from ..host.values import settings
from ..reading.launch import Launch
from . import aliasing, parameters, streams


class Entry:
    """A `range` kernel repeats `call` for each of a work-item's indices, but not the rest."""

    call: tree.Call

    def __init__(self, launch: Launch, function: Function) -> None:
        self.parameters: list[Variable] = []
        self.described: list[Parameter] = []
        self.restricted: set[Variable] = set()  # parameters that alias nothing else
        self.before: list[Statement] = []
        self.function_object: tree.Declare | None = None  # one of `before`
        self.after: list[Statement] = []
        self.stream_bytes = 0  # the total size of its streams, as far as the source fixes it
        # Where each parameter comes from, by its index. A stream has none.
        self.fields: dict[tuple[Field, ...], int | None] = {}  # by the way through the bases
        self.stream_sizes: dict[tuple[Field, ...], range] = {}  # only if the kernel asks for them
        self.offsets: list[int] = []
        self.reduction_targets: list[int] = []
        self.reduction_parts: dict[tuple[int, str], int] = {}  # by its number and the part's name
        self.supplied: dict[Variable, int] = {}
        self._launch = launch
        self._reached: Collection[Function] = ()
        self._function = function
        self._use = launch.token
        self._all_are_restrict = any(
            each.spelling == "intel::kernel_args_restrict" for each in launch.attributes
        )

    @property
    def definition(self) -> Function:
        """Of the function that `call` calls."""
        return self._function.definition or self._function

    @property
    def statements(self) -> list[Statement]:
        return [*self.before, tree.Evaluate(self._use, self.call), *self.after]

    def call_kernel(self, reached: Collection[Function]) -> None:
        """Some values are passed only if a function in `reached` asks for them."""
        self._reached = reached
        launch, function, use = self._launch, self._function, self._use
        if functions.result_of(function, use) is not types.VOID:
            raise SourceError(function.token, f"a kernel returns void, not '{function.result}'")
        functor = None
        if launch.functor is None:
            arguments = [
                self._parameter(p.name, p.type or types.VOID, p.token, p.declaration)
                for p in function.parameters
            ]
            self._offset_of_item()
        else:
            if launch.functor.closure:
                launch.functor.closure.is_sealed = True  # its body has been checked
            layout.complete(launch.functor.type, use)
            whole = self._object(launch.functor, aliasing.handed_on_as_restrict(self.definition))
            functor = self._local("kernel", whole)
            self.function_object = cast(tree.Declare, self.before[-1])
            arguments = launch.index_argument(self._offset_of_item())
            arguments += self._reducers(function.parameters[len(arguments) :])
            arguments += launch.handler_argument()
        call = calls.make(function, functor, arguments, use)
        assert isinstance(call, tree.Call)
        self.call = call

    def supply(self, stand_ins: list[Variable]) -> None:
        """Adds a parameter for each specialization constant and `device_global` that is reached."""
        for stand_in in stand_ins:
            variable, use = stand_in.stands_for, stand_in.token
            assert variable and variable.type
            held = supplied.held_type(layout.complete(variable.type, use))
            assert held is not None
            by_address = isinstance(stand_in.type, Pointer)
            type_ = types.innermost_element(held).pointer() if by_address else held
            self.supplied[variable] = len(self.parameters)
            value = self._parameter(variable.name, type_, use, None)
            self.before.insert(0, tree.Initialize(use, tree.Local(type_, use, stand_in), value))
            if by_address:
                self.described[-1] = self.described[-1]._replace(least_bytes=held.size)
            # A default would mislead where the host sets a value that we do not follow.
            units = variable.scope.unit, *variable.scope.unit.linked
            is_set = any({variable.name, settings.ANY} & unit.set_by_host for unit in units)
            if not by_address and not is_set:
                default = storage.to_bytes(
                    evaluator.constant_of(variable, use, False)[0], variable.type, use
                )
                self.described[-1] = self.described[-1]._replace(default=default)

    def _local(self, name: str, value: Expression) -> Expression:
        use = self._use
        variable = Variable(
            name, use, self._function.scope, VariableDeclaration(use, name, [], []), value.type
        )
        self.before.append(tree.Declare(use, variable, value))
        return tree.Local(value.type, use, variable)

    def _finished_at_end(self, type_: Class, arguments: list[Expression]) -> Expression:
        """An object of the library's whose `__finish` is called when the work-item is done."""
        use = self._use
        local = self._local(type_.record.name, initialization.default(type_, use))
        finish = lookup.member(type_.record, "__finish", use)
        self.after.append(tree.Evaluate(use, calls.call("__finish", finish, local, arguments, use)))
        return local

    def _offset_of_item(self) -> list[Expression]:
        """Adds the offset's parameters. Only an `item` is made of them; an `nd_item` is empty."""
        count = self._launch.dimensions * self._launch.has_offset
        self.offsets = [len(self.parameters) + each for each in range(count)]
        offset = [self._size_parameter(f"offset{d}", None) for d in range(count)]
        if not offset or self._launch.kind == "range":
            return offset
        self.before.append(tree.Evaluate(self._use, self._launch.keep_offset(offset)))
        return []

    def _reducers(self, named_by: list[Variable]) -> list[Expression]:
        reducers = []
        for reduction, parameter in zip(self._launch.reductions, named_by, strict=False):
            self.reduction_targets.append(len(self.parameters))
            target = self._parameter(
                parameter.name, reduction.value_type.pointer(), parameter.token, None
            )
            self.described[-1] = self.described[-1]._replace(
                reset_to=reduction.reset_to, least_bytes=reduction.size
            )
            reducers.append(self._finished_at_end(reduction.reducer, [target]))
            if reduction.has_state:
                self._give(reducers[-1], "operation", reduction.operation, parameter)
            if reduction.is_asked_for_identity(self._reached):
                if not reduction.has_identity:
                    message = "this kernel asks a reducer for its identity, but none is known"
                    raise SourceError(parameter.token, f"{message}; pass one to this reduction")
                self._give(reducers[-1], "identity", reduction.value_type, parameter)
        return reducers

    def _give(self, reducer: Expression, part: str, type_: Type, named_by: Variable) -> None:
        """Points the latest reducer to a new parameter."""
        assert isinstance(reducer.type, Class)
        use, name = self._use, f"{named_by.name}_{part}"
        self.reduction_parts[len(self.reduction_targets) - 1, part] = len(self.parameters)
        held = conversions.address_of(self._local(name, self._parameter(name, type_, use, None)))
        setter = lookup.member(reducer.type.record, f"__use_{part}", use)
        self.before.append(tree.Evaluate(use, calls.call(part, setter, reducer, [held], use)))

    def _stream(
        self, stream: Class, path: tuple[Field, ...], captured: Variable | None
    ) -> Expression:
        """It points to what this work-item has written so far."""
        use, sizes = self._use, streams.sizes_of(captured)
        self.stream_bytes += sizes.total
        pointer = classes.type_of_field(stream.record.fields[0])
        assert isinstance(pointer, Pointer) and isinstance(pointer.pointee, Class)
        buffer = self._local(
            "text", initialization.default(types.CHAR.array(sizes.buffer + 1), use)
        )
        local = self._finished_at_end(pointer.pointee, [])
        start = lookup.member(pointer.pointee.record, "__start", use)
        arguments = [buffer, tree.Constant(types.INT, use, sizes.buffer + 1)]
        self.before.append(tree.Evaluate(use, calls.call("__start", start, local, arguments, use)))
        given: list[Expression] = [tree.Constant(types.SIZE, use, 0)] * 2
        if any(map(streams.is_size_query, self._reached)):
            self.stream_sizes[path] = range(len(self.parameters), len(self.parameters) + 2)
            given = [
                self._size_parameter(f"{path[-1].name}_{name}", default)
                for name, default in zip(("size", "item_size"), sizes.written, strict=True)
            ]
        state = conversions.address_of(local)
        return tree.Fields(stream.plain, self._use, stream.record.fields, [state, *given])

    def _size_parameter(self, name: str, default: int | None) -> Expression:
        value = self._parameter(name, types.SIZE, self._use, None)
        if default is not None:
            self.described[-1] = self.described[-1]._replace(default=default.to_bytes(8, "little"))
        return value

    def _object(
        self, record: Record, restricted: set[Field], bases: tuple[Field, ...] = ()
    ) -> Expression:
        """The function object, put together from one parameter for each of its fields."""
        captured = (
            {field: variable for variable, field in record.closure.captured.items()}
            if record.closure
            else {}
        )
        parts = [part for part in record.subobjects if part.name or part.bit_width is None]
        values: list[Expression] = []
        for part in parts:
            assert part.type is not None
            if part.is_vtable_pointer:
                values.append(tree.Constant(part.type, self._use, 0))
            elif isinstance(part.type, Class) and parameters.is_stream(part.type.record):
                self.fields[*bases, part] = None
                values.append(self._stream(part.type, (*bases, part), captured.get(part)))
            elif part.is_base and isinstance(part.type, Class):
                values.append(self._object(part.type.record, restricted, (*bases, part)))
            else:
                source = captured.get(part)
                if part in captured:
                    _check_capture(part)
                self.fields[*bases, part] = len(self.parameters)
                declaration = source.declaration if source else part.declaration
                values.append(
                    self._parameter(part.name, part.type, part.token, declaration, source)
                )
                if part in restricted:
                    self.restricted.add(self.parameters[-1])
        return tree.Fields(record.type, self._use, parts, values)

    def _parameter(
        self,
        name: str,
        type_: Type,
        use: Token,
        declaration: VariableDeclaration | None,
        captured: Variable | None = None,
    ) -> Expression:
        if isinstance(type_, Reference):
            raise SourceError(use, f"'{name}' is a reference, which cannot be passed to a kernel")
        name = name or f"unnamed{len(self.parameters)}"
        while any(each.name == name for each in self.parameters):
            name += "_"
        self.described.append(parameters.describe(name, type_, use, captured))
        written = declaration or VariableDeclaration(use, name, [], [])
        self.parameters.append(Variable(name, use, self._function.scope, written, type_.plain))
        if self.parameters[-1].is_restrict or (declaration and self._all_are_restrict):
            self.restricted.add(self.parameters[-1])
        return tree.Load(type_.plain, use, tree.Local(type_.plain, use, self.parameters[-1]))


def _check_capture(field: Field) -> None:
    if isinstance(field.type, Reference):
        raise SourceError(
            field.token, f"a kernel cannot capture '{field.name}' by reference; use [=]"
        )
    if field.name == "this" and isinstance(field.type, Pointer):
        message = f"using '{field.token.text}' captures 'this', a host pointer"
        raise SourceError(field.token, f"{message}; copy it to a local variable first")
