"""Whether an expression may throw, for the `noexcept` operator, requirements and traits."""

from __future__ import annotations

from collections.abc import Iterator

from ...constants import evaluator
from ...errors import UndecidedError
from ...model import tree, types
from ...model.entities import Function, Scope
from ...model.types import Class, Type
from ...source import Token
from ...syntax.declarations import DESTRUCTOR
from ...syntax.parser import Syntax
from ..function import functions
from ..objects import special_members
from . import expressions, privacy

# True, False, or a library function: ours do not repeat each `noexcept` of the host's.
Answer = bool | Function


def check_noexcept(syntax: Syntax, scope: Scope) -> tree.Expression:
    operand = expressions.check(syntax.children[0], scope.unevaluated())
    privacy.check_unnamed_uses(operand, scope)
    return tree.Constant(types.BOOL, syntax.token, int(not may_throw(operand, syntax.token)))


def may_throw(operand: tree.Expression, use: Token) -> bool:
    """The destruction of the operand's own result counts too."""
    return _decide({*_answers_in(operand), *_of_result(operand)}, use)


def function_may_throw(function: Function, use: Token) -> bool:
    return _decide(set(_of_function(function, use)), use)


def _decide(answers: set[Answer], use: Token) -> bool:
    unknown = sorted(each.qualified_name for each in answers if isinstance(each, Function))
    if unknown and True not in answers:
        raise UndecidedError(use, f"cannot tell whether the library's '{unknown[0]}' is noexcept")
    return True in answers


def _answers_in(root: tree.Node) -> Iterator[Answer]:
    for node in root.nodes():
        if isinstance(node, tree.HostValue):
            raise node.error
        if isinstance(node, tree.Call):
            yield from _of_function(node.function, node.token)
        elif isinstance(node, tree.IndirectCall):
            pointer = node.pointer.type
            signature = types.signature_in(
                pointer.member if isinstance(pointer, types.MemberPointer) else pointer
            )
            yield not (signature and signature.is_noexcept)
        elif isinstance(node, tree.Temporary):
            yield from _of_result(node.operand)


def _of_result(node: tree.Expression) -> Iterator[Answer]:
    if not isinstance(node, tree.Place):
        yield from _of_destruction(node.type, node.token)


def _of_destruction(type_: Type, use: Token) -> Iterator[Answer]:
    held = types.innermost_element(type_)
    if isinstance(held, Class) and (destructor := special_members.destructor_of(held.record, use)):
        yield from _of_function(destructor, use)


def _of_function(function: Function, use: Token) -> Iterator[Answer]:
    written, owner = function.declaration, function.owner
    if written.noexcept is not None:
        scope = functions.signature(function)
        with scope.unit.instantiating(use, function):
            holds = not written.noexcept or evaluator.condition(written.noexcept, scope, use)
        yield not holds
    elif function.name == DESTRUCTOR and owner:
        for part in () if owner.is_union else owner.subobjects:
            yield from _of_destruction(part.type or types.INT, use)
    elif "default" in written.specifiers:
        functions.check_body(function, use)
        if function.errors:
            raise function.errors[0]
        yield from _answers_in(function.body) if function.body else ()
    else:
        yield function if function.is_library else True
