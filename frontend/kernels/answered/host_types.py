"""Finds our type for a type that the host compiler names."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from ....core import host_answers as host
from ....core.host_answers import Answers, HostType, Named, spelled
from ...check.expression import lambdas, member_pointers, vectors
from ...check.function import functions
from ...errors import LimitError, SourceError, UndecidedError
from ...model import tree, types
from ...model.entities import (
    Alias,
    Binding,
    Entity,
    Field,
    Function,
    Namespace,
    Record,
    Template,
    Variable,
)
from ...model.types import Class, Integer, Type, Unknown, Value
from ...names import function_types, lookup, reader, type_ids
from ...preprocess.lexer import lex_at
from ...source import Token
from ...syntax.attributes import VECTOR_ATTRIBUTES
from ...syntax.sealing import seal
from ...templates import addresses, function_arguments, instances, values
from ...templates import arguments as template_arguments
from ..host import definitions
from ..host.definitions import Placed
from ..host.search import Search
from ..host.walk import Places
from . import closures, host_functions, host_objects, named_functions, places
from .bodies import Body

_SPELLINGS = {"decltype(nullptr)": "std::nullptr_t", "_Float16": "sycl::half"}
_SPELLINGS["DF16_"] = "sycl::half"


class HostTypes:
    def __init__(self, search: Search, answers: Answers) -> None:
        self._search, self._answers, self._root = search, answers, search.unit.root
        self.end = search.tokens[-1].respelled("NAME", "")  # from here every name is visible
        self.end.order += 1
        self._openings = openings = places.Openings(search.tokens)
        self._entities: dict[Named, Entity] = {}
        self._named_by_symbols = {s: n for n, s in answers.shapes.items() if n.number >= 0}
        self._siblings = closures.siblings_of(answers)
        self._definitions: dict[str, list[Placed]] = {}
        self._bodies: dict[object, Body] = {}
        lambdas_ = [
            token.order + 1  # the walk would not take a lambda that begins at one of its places
            for shape in answers.shapes.values()
            if shape.kind == "closure" and shape.place
            for token in openings.of_lambdas(shape.place)
        ]
        names = [token.order for tokens in openings.class_names.values() for token in tokens]
        self._places = Places([*lambdas_, *names])

    def type_of(self, type_: HostType) -> Type:
        """Raises `SourceError` for one that we lack."""
        match type_:
            case host.Builtin(name):
                tokens = lex_at(self.end, _SPELLINGS.get(name, name))
                tokens = seal(tokens, self.end.order)
                return type_ids.resolve(tokens, self._root.members, self.end)
            case host.Derived(how, base, length):
                return _derived(how, self.type_of(base), length)
            case host.MemberPointer(owner, member):
                return self.type_of(owner).pointer_to_member(self.type_of(member))
            case host.Vector(element, lanes):
                return self._vector(self.type_of(element), lanes)
            case host.Signature(result, parameters, is_noexcept, of_object):
                listed = [self.type_of(each) for each in parameters if each != host.Builtin("...")]
                flags = len(listed) < len(parameters), is_noexcept, of_object
                return function_types.make(self._search.unit, self.type_of(result), listed, *flags)
            case Named() if found := reader.type_named(self.entity(type_), self.end):
                return found
        raise self._lacking(type_)

    def _vector(self, element: Type, lanes: int) -> Type:
        """The host's compiler names the two kinds alike."""
        written = {token.text.strip("_") for token in self._search.tokens} & {*VECTOR_ATTRIBUTES}
        if len(written) != 1:
            raise UndecidedError(self.end, "cannot tell which kind of vector the host means")
        is_extended = "ext_vector_type" in written
        return vectors.of(
            element, Value(types.INT, lanes), is_extended, self.end, self._root.members
        )

    def _lacking(self, type_: HostType) -> SourceError:
        shape = self._answers.shapes.get(type_) if isinstance(type_, Named) else None
        where = f" of {shape.place.file}:{shape.place.line}" if shape and shape.place else ""
        return UndecidedError(self.end, f"a kernel cannot use the host's '{spelled(type_)}'{where}")

    def binding(self, argument: HostType) -> Binding:
        """What we lack is `Unknown`, and so is an error only if a kernel needs it."""
        try:
            return self._binding(argument)
        except LimitError:
            raise
        except SourceError as error:
            return Unknown(error)

    def _binding(self, argument: HostType) -> Binding:
        match argument:
            case host.Pack(elements):
                return [*template_arguments.flatten([*map(self.binding, elements)])]
            case host.Number(type_, number):
                ours = self.type_of(type_).plain
                held = types.representation(ours)
                if isinstance(ours, types.MemberPointer):  # only a null one is a number
                    return addresses.read(tree.Constant(ours, self.end, ours.null))
                return values.of_number(
                    ours, held.wrap(int(number)) if isinstance(held, Integer) else number, self.end
                )
            case host.Object(type_):
                objects = host_objects.Objects(self.binding, self.end, self._root.members)
                return objects.value_of(argument, self.type_of(type_))
            case host.Address(target, is_pointer) if overloads := self._functions_named(target):
                function = named_functions.choose(target, overloads, self.binding, self.end)
                if function.has_this:
                    function = functions.definition_of(function, self.end)
                    return addresses.read(member_pointers.to_function(function, self.end))
                return function_arguments.of_function(
                    function, is_pointer, self.end, self._root.members
                )
            case host.Address(target, is_pointer, pointee) if target.kind != "function":
                found = self._instance_in(self._outer(target), target, (Variable, Template, Field))
                if isinstance(found, Field):
                    return addresses.read(member_pointers.to_field(found, self.end))
                if isinstance(found, Variable) and is_pointer:
                    known = self.type_of(pointee) if pointee else None
                    return addresses.from_host(found, known, self.end)
                if isinstance(found, Variable) and not pointee:
                    return values.reference_to(found)
            case Named(arguments=None) if isinstance(found := self.entity(argument), Template):
                return found
        return self.type_of(argument)

    def _functions_named(self, named: Named) -> list[Entity]:
        """The symbol of an `extern "C"` function looks like a variable's."""
        if host.is_local(named.outer) and named.kind != "function":
            return []
        return [*filter(lookup.is_function, self._members(self._outer(named), named, lookup.ANY))]

    def entity(self, named: Named) -> Entity:
        if named not in self._entities:
            self._entities[named] = self._find(named)
        return self._entities[named]

    def _outer(self, named: Named) -> Entity:
        return self.entity(named.outer) if named.outer else self._root

    def _find(self, named: Named) -> Entity:
        if named.kind == "closure":
            return self._closure(named)
        if named.kind:
            raise self._lacking(named)
        if named.outer and named.outer.kind == "function":
            return self._local_class(named, named.outer)
        found = self._instance_in(self._outer(named), named, lookup.SCOPES)
        type_ = reader.type_named(found, self.end) if isinstance(found, Alias) else None
        return type_.record if isinstance(type_, Class) else found

    def _instance_in(self, outer: Entity, named: Named, kinds: lookup.Kinds) -> Entity:
        found = self._member(outer, named, kinds)
        if named.arguments is not None:
            if isinstance(found, Record) and found.template:  # a class's own name, inside it
                found = found.template
            if not isinstance(found, Template):
                raise self._lacking(named)
            arguments = template_arguments.flatten([*map(self.binding, named.arguments)])
            found = instances.instantiate(found, arguments, self.end)
        return found

    def _member(self, outer: Entity, named: Named, kinds: lookup.Kinds) -> Entity:
        if not (found := self._members(outer, named, kinds)):
            raise self._lacking(named)
        return found[0]

    def _members(self, outer: Entity, named: Named, kinds: lookup.Kinds) -> Sequence[Entity]:
        found: Sequence[Entity] = []
        if isinstance(outer, Record):
            found = lookup.member(outer, named.name, self.end, kinds)
        elif isinstance(outer, Namespace) and not named.name:
            found = outer.members.names.get("(anonymous)", [])
        elif isinstance(outer, Namespace):
            if outer.path == "std" and named.name in ("__1", "__cxx11", "_V2"):  # inline ones
                return [outer]
            found = lookup.in_namespace(outer, named.name, self.end, kinds)
        return found

    def _closure(self, named: Named) -> Entity:
        shape = self._answers.shapes.get(named)
        if shape and (of_symbol := self._named_by_symbols.get(shape, named)) != named:
            return self.entity(of_symbol)
        openings = self._openings.of_lambdas(shape.place) if shape and shape.place else []
        bodies = [*self._bodies_of(named.outer, openings)] if openings else []
        candidates = [
            each
            for body in bodies
            for each in body.lambdas
            if each.written.function.token in openings
        ]
        if not shape or not candidates:
            errors = [body.error for body in bodies if body.error]
            raise errors[0] if errors else self._not_found(named, openings)
        chosen = closures.choose(
            named, self._siblings[named], candidates, self._answers, self.type_of
        )
        record = lambdas.closure_of(chosen.written, chosen.scope)
        closures.adopt_captures(record, shape, self.type_of)
        return record

    def _not_found(self, named: Named, openings: list[Token]) -> SourceError:
        if openings:
            message = (
                "a kernel's lambda must stand in a function's body or a variable's initializer"
            )
            return UndecidedError(openings[0], message)
        shape = self._answers.shapes.get(named)
        if not shape or not shape.place:
            return self._lacking(named)
        where = f"{shape.place.file}:{shape.place.line}"
        message = f"the host compiler has a lambda at {where}, but the device's side has none there"
        return UndecidedError(self.end, f"{message}; is it hidden by an #if?")

    def _local_class(self, named: Named, function: Named) -> Entity:
        shape = self._answers.shapes.get(named)
        tokens = self._openings.class_names.get(named.name, [])
        if shape and shape.place:
            is_on_line = self._openings.is_on_line
            tokens = [each for each in tokens if is_on_line(each, shape.place)] or tokens
        found = [
            each
            for body in (self._bodies_of(function, tokens) if tokens else ())
            for each in body.classes
            if each.token in tokens and not isinstance(each, Alias)
        ]
        if len(set(found)) != 1:
            raise self._lacking(named)
        return found[0]

    def _bodies_of(self, named: Named | None, inside: list[Token]) -> Iterator[Body]:
        """Of this function, or of each that it may be, if they hold one of these tokens."""
        wanted = Places(each.order for each in inside)
        if named is None or named.kind != "function":  # a variable, or clang has not said
            for placed in self._search.placed:
                if not placed.is_templated and wanted.among(placed.code):
                    yield self._body_of(placed, definitions.function_of(placed))
        elif named.outer and named.outer.kind == "closure":
            arguments = [*map(self.binding, named.arguments or ())]
            for body in self._bodies_of(named.outer.outer, inside):
                for each in body.lambdas:
                    function = each.written.function
                    is_alike = bool(function.template_headers) == (named.arguments is not None)
                    if is_alike and wanted.among(function.body or []):
                        key = function.token, each.scope, template_arguments.flatten(arguments)
                        if key not in self._bodies:
                            self._bodies[key] = Body.of_lambda(each, arguments, self._places)
                        yield self._bodies[key]
        else:
            for placed, instance in self.definitions_of(named, wanted):
                yield self._body_of(placed, instance)

    def _body_of(self, placed: Placed, function: Function) -> Body:
        key = placed.declaration.token, function.owner, function.arguments
        if key not in self._bodies:
            self._bodies[key] = Body.of_function(function, placed.declaration, self._places)
        return self._bodies[key]

    def definitions_of(self, named: Named, wanted: Places | None) -> list[tuple[Placed, Function]]:
        owner = self._outer(named)
        found = [
            each
            for each in self._may_define(named, owner)
            if wanted is None or wanted.among(each.code)
        ]
        if len(found) > 1:  # one macro has made them
            found = [each for each in found if host_functions.is_in_scope(each, named)] or found
        arguments = [*map(self.binding, named.arguments or ())]
        made, errors = [], []
        for each in found:
            try:
                made.append((each, host_functions.instance_of(each, owner, arguments)))
            except SourceError as error:
                errors.append(error)
        if errors and not made:
            raise errors[0]
        return [each for each in made if len(made) == 1 or self._may_take(each[1], named)]

    def _may_define(self, named: Named, owner: Entity) -> list[Placed]:
        def among(placed: list[Placed]) -> list[Placed]:
            return [each for each in placed if host_functions.may_define(each, named)]

        if isinstance(owner, Record) and host.is_local(named.outer):
            return among(host_functions.members_placed(owner))
        if named.name not in self._definitions:
            self._definitions[named.name] = among(self._search.placed)
        return self._definitions[named.name]

    def _may_take(self, function: Function, named: Named) -> bool:
        """Tells overloads apart. A template's symbol has its parameters unsubstituted."""
        if named.parameters is None or named.arguments is not None:
            return True
        ours = [each.type for each in functions.enter(function, is_host=True)[1]]
        hosts = [*map(self.binding, named.parameters)]
        return len(ours) == len(hosts) and all(
            isinstance(a, Unknown) or isinstance(b, Unknown) or (a and a.plain is b)
            for a, b in zip(ours, hosts, strict=True)
        )


def _derived(how: str, base: Type, length: int | None) -> Type:
    if how in ("const", "volatile"):
        return base.qualified(types.CONST if how == "const" else types.VOLATILE)
    if how == "[]":
        return base.array(length)
    return base.pointer() if how == "*" else base.reference(is_rvalue=how == "&&")
