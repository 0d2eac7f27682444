"""Follows the calls that host code makes without naming the function, as in `a += b` or `T x;`.

Expressions are checked from their leaves up, so that a part which we cannot follow costs only its
own result. Each function that the checker chooses on the way is reached. An operand that goes into
such a part is out of sight: see carriers.py for what may then be called on it.
"""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress
from functools import partial

from ....check.conversion import conversions
from ....check.expression import calls, expressions, placement
from ....check.function import functions
from ....check.objects import initialization, variables
from ....errors import LimitError, SourceError
from ....model import tree, types
from ....model.entities import Field, Function, Name, Record, Scope, Variable
from ....model.tree import Expression, HostValue
from ....model.types import Class, Deduced, Type, Unknown
from ....names import classes, lookup, reader, terminals, type_ids
from ....source import Token, Tokens
from ....syntax.brackets import split
from ....syntax.declarations import (
    AliasDeclaration,
    ClassDeclaration,
    Declaration,
    FunctionDeclaration,
    VariableDeclaration,
)
from ....syntax.lambdas import LambdaSyntax
from ....syntax.parser import Syntax
from ....templates import class_arguments, deduction, packs
from ..walk import Code
from .carriers import Carriers, holds_unknown, type_of_part
from .unread_code import UnreadCode

_LISTS = ("arguments", "braced", "designated")
_NOT_EVALUATED = ("sizeof", "alignof")
_CASTS = ("construct", "compound_literal", "c_cast", "named_cast")


class UnnamedCalls:
    """The generic lambdas that it meets go into `generic_lambdas`."""

    def __init__(
        self,
        carriers: Carriers,
        followed_names: set[str],
        generic_lambdas: dict[Token, FunctionDeclaration],
    ) -> None:
        self._carriers = carriers
        self._followed_names = followed_names  # calls of these are resolved in mentions.py
        self._unread = UnreadCode(carriers)
        self._generic_lambdas = generic_lambdas

    def follow_code(self, code: Code) -> None:
        scope, use = code.scope, code.tokens[0]
        for value in self._evaluate(code.tokens, scope, is_initializer=False)[1]:
            if code.fate == "tested":
                self._attempt(partial(conversions.to_bool, value), scope, use)
            elif code.fate == "returned" and (result := _known_result(scope, value)):
                self._initialize(result, "copy", [value], scope, use)
            elif code.fate in ("returned", "out of sight"):
                self._carriers.lose(value)
            elif code.fate == "looped over" and isinstance(value.type, Class):
                self._follow_loop(value, value.type.record, use)

    def _follow_loop(self, sequence: Expression, record: Record, use: Token) -> None:
        """The loop calls its iterator's operators."""
        if self._carriers.involves(record.type):
            with suppress(SourceError):
                found = lookup.member(record, "begin", use)
                sequence = calls.call("begin", found, sequence, [], use)
            if isinstance(sequence.type, Class):
                self._carriers.lose(sequence)

    def follow_declaration(self, declaration: Declaration, scope: Scope, is_member: bool) -> None:
        if isinstance(declaration, FunctionDeclaration):
            self._follow_head(declaration, scope)
        elif isinstance(declaration, ClassDeclaration):
            for base in declaration.bases:
                self._unread.scan(base, scope)
        elif isinstance(declaration, AliasDeclaration):
            self._unread.scan(declaration.type, scope)
        elif isinstance(declaration, VariableDeclaration) and declaration.bindings is not None:
            for whole in self._evaluate(declaration.initializer, scope, True)[1]:
                if not (isinstance(whole.type, Class) and whole.type.record.is_library):
                    self._carriers.lose(whole)  # only a pair's or a tuple's parts get their types
        elif isinstance(declaration, VariableDeclaration):
            type_ = self._written_type(declaration, scope)
            if declaration.initializer or not (is_member or "extern" in declaration.specifiers):
                self._declare(type_, declaration.initializer, scope, declaration.token)

    def _written_type(self, declaration: VariableDeclaration, scope: Scope) -> Type:
        self._unread.scan(declaration.type, scope)
        return type_ids.resolve_or_unknown(declaration.type, scope, declaration.token, is_host=True)

    def _follow_head(self, declaration: FunctionDeclaration, scope: Scope) -> None:
        self._unread.scan(declaration.result, scope)
        for each in declaration.parameters:
            if each.initializer:
                self._declare(self._written_type(each, scope), each.initializer, scope, each.token)
            elif not each.is_pack:
                self._unread.scan(each.type, scope)
        assert scope.frame is not None
        function = scope.frame.function
        if functions.is_constructor(function) and function.owner and declaration.body:
            self._follow_member_initializers(function, scope)

    def _follow_member_initializers(self, constructor: Function, scope: Scope) -> None:
        owner = constructor.owner
        assert owner is not None
        members, initialized = classes.members(owner, constructor.token), set[object]()
        for item, inner in packs.expand(split(constructor.declaration.member_initializers), scope):
            name, end = reader.read_name(item, 0, members)
            field = next((each for each in name.entities if isinstance(each, Field)), None)
            if field is None:  # an out-of-line constructor may rename the class's parameters
                name, end = reader.read_name(item, 0, inner)
            type_ = type_of_part(field) if field else name.type
            unknown = Unknown(SourceError(item[0], f"cannot find '{name.text}'"))
            self._declare(type_ or unknown, item[end:], inner, item[0])
            initialized.add(field or type_)
        for part in () if owner.type in initialized else owner.subobjects:
            has_value = part.declaration and part.declaration.initializer
            if not has_value and (part.type if part.is_base else part) not in initialized:
                self._carriers.construct(type_of_part(part), [], constructor.token)

    def _declare(self, type_: Type, initializer: Tokens, scope: Scope, use: Token) -> None:
        form, operands = self._evaluate(initializer, scope, True) if initializer else ("", [])
        try:
            deduced = deduction.deduced_part(type_)
            if isinstance(deduced, Deduced) and deduced.template:
                type_ = class_arguments.deduce(deduced.template, operands, use)
            elif deduced and operands:
                type_ = deduction.deduce_auto(type_, _elements(form, operands)[0])
        except (SourceError, IndexError):
            type_ = Unknown(SourceError(use, "its type cannot be deduced"))
        self._initialize(type_, form, operands, scope, use)

    def _initialize(
        self, type_: Type, form: str, operands: list[Expression], scope: Scope, use: Token
    ) -> None:
        held = types.innermost_element(type_)
        if form == "copy" and _needs_no_call(type_, operands[0]):
            return
        if not operands:
            self._carriers.construct(held, [], use)
            return
        is_direct = isinstance(type_, Class) and not type_.record.is_library and form != "copy"
        if is_direct and self._carriers.construct(type_, _elements(form, operands), use):
            return
        check = partial(initialization.initialize, type_, form, operands, use)
        if holds_unknown(type_) or not self._attempt(check, scope, use):
            self._carriers.construct(held, None, use)
            for each in operands:
                self._carriers.lose(each)
        self._carriers.create(held, use)

    def _evaluate(
        self, tokens: Tokens, scope: Scope, is_initializer: bool
    ) -> tuple[str, list[Expression]]:
        """An initializer's form and its operands; of an expression, the value."""
        start = "variable_initializer" if is_initializer or tokens[0].kind == "{" else "expression"
        try:
            syntax = terminals.parse_tokens(start, tokens, scope, tokens[0])
        except LimitError:
            raise
        except SourceError as error:
            self._unread.lose_all(tokens, scope)
            return "copy", [HostValue(Unknown(error), tokens[0], error)]
        self._unread.scan(tokens, scope)
        if syntax.kind in ("copy", "arguments"):
            return syntax.kind, [self._value(each, scope) for each in syntax.children]
        return syntax.kind, [self._value(syntax, scope)]

    def _value(self, syntax: Syntax, scope: Scope) -> Expression:
        operands = [] if syntax.kind in _NOT_EVALUATED else self._check_operands(syntax, scope)
        callee = _callee(syntax)
        if callee and scope.frame and callee.token in scope.frame.kernels:
            error = SourceError(callee.token, "this is a launch")
            return HostValue(Unknown(error), syntax.token, error)
        with scope.unit.noting_calls() as chosen:
            try:
                value = expressions.check(syntax, scope)
            except LimitError:
                raise
            except SourceError as error:
                value = HostValue(Unknown(error), syntax.token, error)
        for function, arguments in chosen:
            self._carriers.hand_over(function, arguments)
            if not (callee and self._is_followed_by_name(function, callee, scope)):
                self._carriers.call(function, arguments, syntax.token)
        if syntax.kind == "new":
            written: placement.New = syntax.children[0]
            self._declare(written.type, written.initializer, scope, syntax.token)
        elif syntax.kind == "lambda":
            self._note_lambda(syntax, scope)
        elif syntax.kind == "name" and isinstance(value, (HostValue, tree.FunctionName)):
            for argument in syntax.children[0].arguments or ():  # of a function, as a pointer
                self._carriers.lose_argument(argument, syntax.token)
        elif isinstance(value, HostValue) and not chosen:
            self._lose_operands(syntax, operands, value.type)
        if not isinstance(value, tree.Place):
            self._carriers.create(value.type, syntax.token)
        return value

    def _is_followed_by_name(self, function: Function, callee: Name, scope: Scope) -> bool:
        is_in_file = scope.frame is not None and not scope.frame.function.is_library
        return is_in_file and function.name == callee.text and callee.text in self._followed_names

    def _lose_operands(self, syntax: Syntax, operands: list[Expression], result: Type) -> None:
        """For an expression that the checker could not follow."""
        if syntax.kind in ("member", "delete", "throw"):
            return
        if syntax.kind == "arrow" and not isinstance(operands[0].type, Class):
            return
        if syntax.kind in _CASTS and self._carriers.construct(result, operands, syntax.token):
            return
        if syntax.kind in _CASTS:
            self._carriers.construct(result, None, syntax.token)
        callee = _callee(syntax)
        has_object = callee and syntax.children[0].kind != "name"
        owner = operands[0].type if has_object else None
        is_sketch = isinstance(owner, Class) and owner.record.is_of_host
        self._carriers.lose_to(
            callee.text if callee else "", owner if is_sketch else None, operands
        )

    def _note_lambda(self, syntax: Syntax, scope: Scope) -> None:
        written: LambdaSyntax = syntax.children[0][0]
        function = written.function
        assert scope.frame is not None
        for name in _copied_by(written):
            found = lookup.unqualified(scope, name.text, name)
            if found and isinstance(found[0], Variable) and found[0].frame:
                with suppress(SourceError):
                    original = variables.refer(found[0], name, scope)
                    self._carriers.construct(original.type.plain, [original], name)
        if function.template_headers and syntax.token not in scope.frame.read_in_place:
            self._generic_lambdas[syntax.token] = function

    def _check_operands(self, syntax: Syntax, scope: Scope) -> list[Expression]:
        """Puts each operand's value in its place in the tree, so that it is checked only once."""
        operands = []
        for index, child in enumerate(syntax.children):
            if not isinstance(child, Syntax) or child.kind == "type_id":
                continue
            is_callee = syntax.kind == "call" and index == 0
            if child.kind in _LISTS or (is_callee and child.kind in ("member", "arrow")):
                operands += self._check_operands(child, scope)
            elif not (is_callee and child.kind == "name" and _names_functions(child.children[0])):
                operands.append(self._value(child, scope))
                syntax.children[index] = Syntax("checked", child.token, [operands[-1]])
        return operands

    def _attempt(self, check: Callable[[], Expression], scope: Scope, use: Token) -> bool:
        """Whether the checker could follow it, at least to the choice of a function."""
        value = None
        with scope.unit.noting_calls() as chosen, suppress(SourceError):
            value = check()
        for function, arguments in chosen:
            self._carriers.hand_over(function, arguments)
            self._carriers.call(function, arguments, use)
        return bool(chosen) or (value is not None and not isinstance(value, HostValue))


def _copied_by(written: LambdaSyntax) -> list[Token]:
    """The names that a lambda may capture by copy."""
    alone = [item[0] for item in written.captures if len(item) == 1]
    named = (written.function.body or []) if any(each.kind == "=" for each in alone) else alone
    return list({token.text: token for token in named if token.kind == "NAME"}.values())


def _names_functions(name: Name) -> bool:
    return all(map(lookup.is_function, name.entities))


def _callee(syntax: Syntax) -> Name | None:
    """The name that a call is made by."""
    is_named = syntax.kind == "call" and syntax.children[0].kind in ("name", "member", "arrow")
    return syntax.children[0].children[-1] if is_named else None


def _elements(form: str, operands: list[Expression]) -> list[Expression]:
    if form == "braced" and isinstance(operands[0], tree.Braced):
        return operands[0].elements
    return operands


def _needs_no_call(target: Type, value: Expression) -> bool:
    """For a temporary that becomes the object, and for a lambda."""
    is_closure = isinstance(value.type, Class) and value.type.record.closure is not None
    return value.type.plain is target.plain and (is_closure or not isinstance(value, tree.Place))


def _known_result(scope: Scope, returned: Expression) -> Type | None:
    """None if the function's callers cannot tell what they get."""
    assert scope.frame is not None
    function = scope.frame.function
    try:
        result = functions.result_of(function, returned.token)
    except SourceError:
        return None
    is_deduced = any(token.kind == "auto" for token in function.declaration.result)
    return returned.type if is_deduced and isinstance(result, Class) else result
