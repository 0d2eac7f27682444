"""Built-ins that take types: the questions behind <type_traits>, `offsetof` and `bit_cast`."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

from ...constants import evaluator
from ...errors import SourceError, UndecidedError
from ...model import tree, types
from ...model.entities import Argument, Field, Function, Scope
from ...model.tree import Expression
from ...model.types import Array, Class, Reference, Type, Value
from ...names import classes, layout, lookup, reader, type_ids
from ...names import terminals as classification
from ...preprocess.lexer import lex_at
from ...source import Token, Tokens
from ...syntax.brackets import inside, split
from ...syntax.declarations import DESTRUCTOR
from ...syntax.parser import Terminal
from ...templates import arguments as template_arguments
from ...templates import instances
from ..conversion import conversions
from ..objects import aggregates, initialization, special_members, virtuals
from . import calls, throwing, vectors


def stand_in(type_: Type, use: Token) -> Expression:
    """What `std::declval` gives."""
    is_lvalue = isinstance(type_, Reference) and not type_.is_rvalue
    return calls.dereference(
        Expression(types.without_reference(type_).pointer(), use), not is_lvalue
    )


def _is_usable(node: tree.Node) -> bool:
    """From outside every class. A defaulted function that cannot be written is deleted."""
    bases = node.path if isinstance(node, tree.Rebase) else []
    used = [node.field] if isinstance(node, tree.Member) and node.field.is_base else bases
    if any(each.access != "public" for each in used):
        return False
    if isinstance(node, tree.Call):
        function = node.function
        if function.access != "public" or special_members.is_deleted(function, node.token):
            return False
    return all(map(_is_usable, node.children()))


def _succeeds(attempt: Callable[[], Expression], never_throws: bool = False) -> bool:
    try:
        made = attempt()
        return _is_usable(made) and not (never_throws and throwing.may_throw(made, made.token))
    except UndecidedError:
        raise
    except SourceError:
        return False


def _is_convertible(use: Token, source: Type, target: Type, never_throws: bool = False) -> bool:
    if types.VOID in (source.plain, target.plain):
        return source.plain is target.plain
    return not isinstance(target, Array) and _succeeds(
        lambda: conversions.convert(stand_in(source, use), target), never_throws
    )


def _is_trivially_copyable(use: Token, type_: Type) -> bool:
    if isinstance(type_, Reference):
        return False
    return special_members.is_trivially_copyable(layout.complete(type_, use))


def _is_trivially(kind: str, use: Token, type_: Type) -> bool:
    return special_members.is_trivial(layout.complete(type_, use), kind)


def _is_constructible(use: Token, type_: Type, *sources: Type, never_throws: bool = False) -> bool:
    if type_.plain is types.VOID or virtuals.is_abstract(type_, use):
        return False
    if isinstance(type_, Class):
        for each in lookup.member(type_.record, DESTRUCTOR, use):
            is_deleted = isinstance(each, Function) and "delete" in each.declaration.specifiers
            if is_deleted or each.access != "public":
                return False
    operands = [stand_in(each, use) for each in sources]
    return _succeeds(lambda: initialization.direct(type_, operands, use), never_throws)


_TRAITS: dict[str, Callable[..., bool]] = {
    "__is_same": lambda use, first, second: first is second,
    "__is_class": lambda use, type_: (
        isinstance(type_, Class) and not type_.record.is_union and not vectors.is_vector(type_)
    ),
    "__is_union": lambda use, type_: isinstance(type_, Class) and type_.record.is_union,
    "__is_enum": lambda use, type_: isinstance(type_, types.Enum),
    "__is_function": lambda use, type_: isinstance(type_, types.Signature),
    "__is_final": lambda use, type_: (
        isinstance(type_, Class)
        and bool(layout.complete(type_, use))
        and "final" in type_.record.declaration.specifiers
    ),
    "__is_empty": lambda use, type_: (
        isinstance(type_, Class) and bool(layout.exact(type_, use)) and type_.record.is_empty
    ),
    "__is_base_of": lambda use, base, derived: (
        isinstance(base, Class)
        and isinstance(derived, Class)
        and classes.derives_from(derived.record, base.record, use)
    ),
    "__is_convertible": _is_convertible,
    "__is_constructible": _is_constructible,
    "__is_nothrow_convertible": partial(_is_convertible, never_throws=True),
    "__is_nothrow_constructible": partial(_is_constructible, never_throws=True),
    "__is_trivially_copyable": _is_trivially_copyable,
    "__has_trivial_constructor": partial(_is_trivially, "default"),
    "__has_trivial_copy": partial(_is_trivially, "copy"),
    "__has_trivial_assign": partial(_is_trivially, "assign"),
    "__has_trivial_destructor": partial(_is_trivially, "destroy"),
    "__is_abstract": lambda use, type_: virtuals.is_abstract(type_, use),
    "__is_polymorphic": lambda use, type_: (
        isinstance(type_, Class)
        and bool(layout.complete(type_, use))
        and type_.record.is_polymorphic
    ),
    "__is_aggregate": lambda use, type_: (
        aggregates.is_aggregate_class(type_.record, use)
        if isinstance(type_, Class)
        else isinstance(type_, Array)
    ),
}
_KNOWN_OF_SKETCHES = (
    "__is_same",
    "__is_class",
    "__is_union",
    "__is_enum",
    "__is_base_of",
    "__is_function",
)
_TAKING_TWO = ("__is_same", "__is_base_of", "__is_convertible", "__is_nothrow_convertible")
TAKING_TYPES = frozenset(
    (
        *_TRAITS,
        "__builtin_offsetof",
        "__builtin_bit_cast",
        "__builtin_convertvector",
        "__mentions_sketch",
    )
)


def terminals(use: Token, tokens: Tokens, scope: Scope) -> list[Terminal]:
    if use.text == "__mentions_sketch":
        value = Value(
            types.BOOL, int(any(map(_mentions_sketch, template_arguments.read(tokens, scope))))
        )
        return [("NAME", reader.named_constant(use, value, scope), use)]
    if use.text in _TRAITS:
        operands = template_arguments.read(tokens, scope)
        count = 1 + (use.text in _TAKING_TWO)
        if use.text.endswith("_constructible"):
            count = max(len(operands), 1)
        if len(operands) != count or not all(isinstance(each, Type) for each in operands):
            raise SourceError(use, f"'{use.text}' takes {count} type(s)")
        for operand in operands:
            if isinstance(operand, types.Unknown):
                raise operand.error
            if types.is_dependent(operand):
                raise SourceError(use, "this depends on what is being deduced")
            if isinstance(operand, Type) and use.text not in _KNOWN_OF_SKETCHES:
                _refuse_sketch(operand, use)
        instances.refuse_function_types(operands, use)
        value = Value(types.BOOL, int(_TRAITS[use.text](use, *operands)))
        return [("NAME", reader.named_constant(use, value, scope), use)]
    items = split(tokens)
    if len(items) != 2:
        raise SourceError(use, f"'{use.text}' takes a type and one more operand")
    if use.text == "__builtin_convertvector":
        call = lex_at(use, "::std::__converted_vector<>")
        parentheses = [("(", use, use), *classification.classify(items[0], scope), (")", use, use)]
        return [*classification.classify([*call[:-1], *items[1], call[-1]], scope), *parentheses]
    type_ = type_ids.resolve(items[0], scope, use)
    if use.text == "__builtin_bit_cast":
        operand_terminals = classification.classify(items[1], scope)
        return [
            ("NAMED_CAST", ("bit_cast", type_, items[0]), use),
            ("(", use, use),
            *operand_terminals,
            (")", use, use),
        ]
    value = Value(types.SIZE, _offset_of(type_, items[1], scope))
    return [("NAME", reader.named_constant(use, value, scope), use)]


def _mentions_sketch(argument: Argument) -> bool:
    """Whether other traits may be unable to answer for it."""
    held = types.innermost_element(argument) if isinstance(argument, Type) else None
    if isinstance(held, Class):
        return held.record.is_of_host or any(map(_mentions_sketch, held.record.arguments))
    return isinstance(held, types.Unknown)


def _refuse_sketch(type_: Type, use: Token) -> None:
    """We declare too little of the host's classes to say how they are made and copied."""
    held = types.innermost_element(types.without_reference(type_))
    if isinstance(held, Class) and held.record.is_of_host:
        raise UndecidedError(use, f"cannot tell this of '{held.plain}', a class of the host's")


def _offset_of(type_: Type, designator: Tokens, scope: Scope) -> int:
    offset = index = 0
    while index < len(designator):
        token = designator[index]
        layout.complete(type_, token)
        found = lookup.member(type_.record, token.text, token) if isinstance(type_, Class) else []
        if token.kind == "[" and isinstance(type_, Array):
            type_ = type_.element
            offset += type_.size * evaluator.integer(inside(designator, index), scope, token)
        elif found and isinstance(found[0], Field) and isinstance(type_, Class):
            path = classes.path_to(type_.record, found[0].record, token) or []
            offset += sum(layout.exact_offset(part, token) for part in (*path, found[0]))
            type_ = classes.type_of_field(found[0])
        elif token.kind != ".":
            raise SourceError(token, f"'{type_}' has no field '{token.text}'")
        index += token.width
    return offset
