"""Follows all that a kernel reaches, checks those functions, and holds them to the device's rules.

What passes here can be lowered: every callee has a body, every type a layout, every global a value.
"""

from __future__ import annotations

from ....core.description import DeviceLimits
from ... import limits, reuse
from ...check.expression import function_values
from ...check.function import functions
from ...check.objects import special_members, virtuals
from ...constants import evaluator, images, storage
from ...errors import LimitError, SourceError, unsupported
from ...model import tree, types
from ...model.entities import Function, Variable
from ...model.types import Class, Pointer, Type
from ...names import layout
from ...source import Token
from ...syntax.declarations import DESTRUCTOR
from . import linking
from .substitutes import substitute_for
from .work_group_scope import is_work_item_loop

_FINE_BUT_FOR_THEIR_TYPE = frozenset(
    (tree.Load, tree.Constant, tree.Convert, tree.Dereference, tree.AddressOf, tree.Assign)
) | {tree.This, tree.Conditional, tree.Unary, tree.Postfix}
_ALWAYS_FINE = frozenset((tree.Block, tree.Evaluate, tree.If, tree.Loop, tree.Return))

NO_DEFINITION = "has no definition in this file; --link takes it from another"


class Reach:
    def __init__(self, device: DeviceLimits) -> None:
        self._device = device
        self.functions: dict[Function, None] = {}
        self.called_directly: set[Function] = set()  # by the kernel, or by a lambda in it
        self.errors: list[SourceError] = []
        self.supplied: dict[Variable, None] = {}  # see check/expression/supplied.py
        self.work_item_loops: set[tree.Node] = set()  # those that stand where they may
        self.kind = ""  # see substitutes.py
        self.substitutes: dict[Function, Function] = {}
        self._long_double: SourceError | None = None
        self._calls: list[tuple[Function, Token]] = []
        self._callers: set[Function] = set()  # the same functions
        self._callees: list[tuple[Function, Token]] = []  # of the function that is being visited
        self._complete: set[Type] = set()
        self._depend_on_kernel: set[Function] = set()  # or on the device: each visits them anew

    def visit(self, root: tree.Node) -> None:
        pending = [root]
        while pending:
            node = pending.pop()
            try:
                self._check(node)
            except LimitError:
                raise
            except SourceError as error:
                self._report(error)
            if node.PARTS:
                pending += reversed(node.children())

    def _report(self, error: SourceError) -> None:
        """A copy, since another kernel may reach the same error by other calls."""
        notes = list(error.notes)
        for function, use in reversed(self._calls):
            if (
                function.is_library
                or function.arguments
                or (function.owner and function.owner.template)
            ):
                notes.append((use, f"in '{function.qualified_name}', called here"))
        self.errors.append(type(error)(error.token, error.message, notes, error.candidates))

    def _check(self, node: tree.Node) -> None:
        if type(node) in _ALWAYS_FINE:
            return
        if isinstance(node, tree.Expression) and node.type not in self._complete:
            self._check_type(node)
        if type(node) in _FINE_BUT_FOR_THEIR_TYPE:
            return
        match node:
            case tree.Local():
                self._check_local(node)
            case tree.Binary() | tree.Update():
                _check_stride(node)
            case tree.Member():
                layout.exact_offset(node.field, node.token)
            case tree.Call():
                if node.is_virtual:
                    raise virtuals.refusal(node)
                if is_work_item_loop(node):
                    self._check_work_item_loop(node)
                self.call(node.function, node.token)
            case tree.IndirectCall():
                raise function_values.refusal(node.token)
            case tree.FunctionName(function=None):
                layout.complete(node.type, node.token)
            case tree.Intrinsic() if node.name.startswith("matrix."):
                self._check_matrices(node)
            case tree.Rebase():
                for base in node.path:
                    layout.exact_offset(base, node.token)
            case tree.Global():
                _check_global(node.variable, node.token, ())
            case tree.Temporary():
                self._destroy(node.type, node.token)
            case tree.Declare() if self._calls:
                self._destroy(node.variable.type or types.INT, node.token)
            case tree.HostValue() | tree.Braced():
                _refuse_unfinished(node)

    def _check_type(self, node: tree.Expression) -> None:
        _refuse_unfinished(node)
        if node.type.plain is types.LONG_DOUBLE:
            self._long_double = self._long_double or unsupported(node.token, "'long double' is")
            raise self._long_double  # once is enough
        is_value = not isinstance(node, tree.Place) and node.type.plain is not types.VOID
        if is_value or node.type.plain in self._complete:
            self._complete.add(layout.exact(node.type, node.token))

    def _check_local(self, node: tree.Local) -> None:
        if node.variable.stands_for:
            self.supplied[node.variable] = None
            self._note_dependence()
        elif not self._owns(node.variable):
            raise SourceError(node.token, f"'{node.variable.name}' belongs to another function")

    def _check_work_item_loop(self, node: tree.Call) -> None:
        self._note_dependence()
        if node not in self.work_item_loops:
            where = "anywhere but in a statement of its own at work-group scope"
            raise unsupported(node.token, f"'parallel_for_work_item' {where} is")

    def _note_dependence(self) -> None:
        self._depend_on_kernel.update(function for function, _ in self._calls[-1:])

    def _check_matrices(self, node: tree.Intrinsic) -> None:
        from .matrices import problem_with

        self._note_dependence()
        problem = problem_with(node, self._device)
        if problem and all(each.message != problem for each in self.errors):
            raise SourceError(node.token, problem)

    def _owns(self, variable: Variable) -> bool:
        frame = variable.frame
        if frame is None and variable.is_group_shared:  # a `work_group_static`
            return True
        return not self._calls or (
            frame is not None and frame.function is self._calls[-1][0] and not frame.is_host
        )

    def _destroy(self, type_: Type, use: Token) -> None:
        type_ = types.innermost_element(type_)
        if isinstance(type_, Class):
            type_.record.destructor = special_members.destructor_of(type_.record, use)
            if type_.record.destructor:
                self.call(type_.record.destructor, use)

    def call(self, declared: Function, use: Token) -> None:
        self._callees.append((declared, use))
        function = functions.definition_of(declared, use)
        if self.kind and (other := substitute_for(function, self.kind, use)):
            self.substitutes[function] = other
            function = other
        if not functions.is_defined(function) and not function.is_library:
            function = declared.definition = linking.external_definition(function, use) or function
        if not function.is_library and all(each.is_lambda for each, _ in self._calls[1:]):
            self.called_directly.add(function)
        if function in self.functions:
            if function in self._callers:
                message = f"'{function.display_name}' calls itself, and SYCL kernels cannot recurse"
                raise SourceError(use, message)
            return
        if not functions.is_defined(function):
            raise _undefined(function, use)
        if function.declaration.has_ellipsis:
            raise unsupported(use, "a function with '...' is")
        if len(self._calls) > limits.CALL_DEPTH:
            raise LimitError(use, f"calls nest deeper than {limits.CALL_DEPTH:,}")
        self.functions[function] = None
        self._calls.append((function, use))
        self._callers.add(function)
        of_caller, self._callees = self._callees, []
        try:
            if function.sound_callees is None or _may_have_changed(function):
                self._visit_function(function, use)
            else:
                for callee, call in function.sound_callees:
                    self.call(callee, call)
        finally:
            self._callers.remove(self._calls.pop()[0])
            self._callees = of_caller

    def _visit_function(self, function: Function, use: Token) -> None:
        functions.check_body(function, use)
        for error in function.errors:
            self._report(error)
        assert function.body is not None
        self.visit(function.body)
        for parameter in function.parameters:
            layout.complete(parameter.type or types.VOID, parameter.token)
        if function.name == DESTRUCTOR and function.owner and not function.owner.is_union:
            for part in function.owner.subobjects:
                self._destroy(part.type or types.INT, use)
        if reuse.is_shared(function) and not all(each.is_library for each, _ in self._callees):
            function.scope.unit.customize()
        elif not self.errors and function not in self._depend_on_kernel:
            function.sound_callees = self._callees


def _may_have_changed(function: Function) -> bool:
    """Whether it or a callee may have been rewritten since an earlier kernel found it sound."""
    return function.scope.unit.has_rewritten_bodies and not reuse.is_shared(function)


def _refuse_unfinished(node: tree.Expression) -> None:
    if isinstance(node, tree.HostValue):
        raise node.error
    if isinstance(node, tree.Braced):
        raise SourceError(node.token, "a braced list is not an expression")


def _check_stride(node: tree.Binary | tree.Update) -> None:
    type_ = node.left.type if isinstance(node, tree.Binary) else node.type
    if isinstance(type_, Pointer) and node.operator in ("+", "-"):
        layout.exact(type_.pointee, node.token)


def _undefined(function: Function, use: Token) -> SourceError:
    name = function.qualified_name
    if function.is_library:
        return SourceError(use, f"'{name}' is for the host only")
    message = f"'{name}' {NO_DEFINITION}"
    return SourceError(use, message, [(function.token, "it is declared here")])


def _check_global(variable: Variable, use: Token, pointed_from: tuple[Variable, ...]) -> None:
    if variable in pointed_from:  # PTX defines a variable before all that point to it
        raise unsupported(use, "constants that point to each other in a circle are")
    type_, attributes = variable.type, variable.declaration.attributes
    assert type_ is not None
    if type_.qualifiers != types.CONST:
        message = f"a kernel cannot use '{variable.name}', a global variable that is not const"
        raise SourceError(
            use, message, [(variable.token, "make it const, or pass it to the kernel")]
        )
    if storage.has_mutable_part(layout.complete(type_, use)):
        raise unsupported(use, "a constant with a mutable member is")
    if variable.data is None:
        storage.refuse_large(type_, use)
        value = evaluator.constant_of(variable, use, is_strict=False)[0]
        data, links = images.image_of(value, type_, use, variable.scope)
        for _, place, _ in links:
            if isinstance(place, tree.Global):
                _check_global(place.variable, use, (*pointed_from, variable))
        variable.data, variable.links = data, links
        variable.alignment = layout.requested_alignment(attributes, variable.scope)
