"""The types of functions: as tokens spell them, and as declarations have them."""

from __future__ import annotations

from collections.abc import Container, Sequence

from ..check.expression import throwing
from ..check.function import functions
from ..constants import evaluator
from ..errors import SourceError
from ..model import types
from ..model.entities import Argument, Function, Scope
from ..model.types import Array, Expansion, Signature, Type, Unknown, Value
from ..source import Token, Tokens
from ..syntax.brackets import find, inside, kind_at, skip_name, split, start_of_group
from ..syntax.declarations import FunctionDeclaration
from ..syntax.declarators import OF_OBJECT, is_declarator_group, read_parameters
from ..syntax.keywords import BASIC_TYPES, QUALIFIERS, TAG_KEYS
from ..templates import packs
from ..unit import Unit
from . import reader, type_ids

_AFTER_PARAMETERS = (*OF_OBJECT, "noexcept")
_RESULT_ENDS = BASIC_TYPES | QUALIFIERS | {"NAME", ">", "*", "&", "&&", ")"}


def make(
    unit: Unit,
    result: Type,
    parameters: Sequence[Type],
    has_ellipsis: bool,
    is_noexcept: bool,
    qualifiers: Container[str] = (),
) -> Signature:
    of_object = tuple(each for each in OF_OBJECT if each in qualifiers)
    adjusted = tuple(map(types.decayed, parameters))
    flags = Value(types.INT, 2 * has_ellipsis + is_noexcept, " ".join(of_object))
    key: tuple[Argument, ...] = (result, *adjusted, flags)
    made = Signature(result, adjusted, has_ellipsis, is_noexcept, of_object)
    return unit.signatures.get(key) or unit.memoize(unit.signatures, key, made)


def of_function(function: Function, use: Token) -> Signature:
    functions.signature(function)
    written, result = function.declaration, functions.result_of(function, use)
    is_declared = written.noexcept is not None or "default" in written.specifiers
    is_noexcept = is_declared and not throwing.function_may_throw(function, use)
    parameters = [each.type for each in function.parameters if each.type]
    flags = written.has_ellipsis, is_noexcept
    return make(
        function.scope.unit,
        result,
        parameters,
        *flags,
        written.qualifiers if function.has_this else (),
    )


def returning(result: Type, suffix: Tokens, scope: Scope) -> Signature:
    """`suffix` is the parameters in their parentheses, and perhaps qualifiers and a `noexcept`."""
    use, exceptions = suffix[0], suffix[find(suffix, ("noexcept",)) :]
    qualifiers = [each.kind for each in suffix[use.width : len(suffix) - len(exceptions)]]
    if isinstance(result, (Array, Signature)):
        raise SourceError(use, f"a function cannot return a '{result}'")
    parameters: list[Type] = []
    written = FunctionDeclaration(use, "", [], [])
    try:
        read_parameters(written, inside(suffix))
    except SourceError as error:  # a pointer to the function still has a size
        parameters.append(Unknown(error))
    for each in written.parameters:
        scopes = packs.element_scopes(each.type, scope) if each.is_pack else [(scope, False)]
        for inner, is_open in scopes:
            type_ = type_ids.resolve_or_unknown(each.type, inner, each.token)
            if type_.plain is types.VOID:
                raise SourceError(each.token, "a parameter cannot be of type 'void'")
            parameters.append(Expansion(types.decayed(type_)) if is_open else type_)
    is_noexcept = bool(exceptions)
    if len(exceptions) > 1:
        is_noexcept = evaluator.condition(inside(exceptions, 1), scope, use)
    flags = written.has_ellipsis, is_noexcept
    return make(scope.unit, functions.as_result(result), parameters, *flags, qualifiers)


def spelled_by(tokens: Tokens, scope: Scope) -> Signature | None:
    """For `int(float)`, which the grammar would take for a cast. None for all else."""
    end = len(tokens)
    if tokens[-1].kind in ("NAME", "NUMBER", "*", ">"):
        return None
    if (
        tokens[-1].kind == ")"
        and kind_at(tokens, start_of_group(tokens, end - 1) - 1) == "noexcept"
    ):
        end = start_of_group(tokens, end - 1)
    while kind_at(tokens, end - 1) in _AFTER_PARAMETERS:
        end -= 1
    if kind_at(tokens, end - 1) != ")":
        return None
    at = start_of_group(tokens, end - 1)
    if kind_at(tokens, at - 1) not in _RESULT_ENDS or not _is_plain_type(tokens[:at], scope):
        return None
    if not all(_is_parameter(each, scope) for each in split(inside(tokens, at))):
        return None
    return returning(type_ids.resolve(tokens[:at], scope, tokens[0]), tokens[at:], scope)


def _end_of_type(tokens: Tokens, scope: Scope) -> int:
    """Of specifiers, and the `*` and `&` after them. 0 if the tokens begin with no type."""
    index, has_type = 0, False
    while index < len(tokens):
        kind = tokens[index].kind
        if kind in BASIC_TYPES or kind in QUALIFIERS or (has_type and kind in ("*", "&", "&&")):
            index, has_type = index + 1, has_type or kind in BASIC_TYPES
        elif not has_type and (kind in TAG_KEYS or skip_name(tokens, index) > index):
            name, index = reader.read_name(tokens, index, scope)
            if not (has_type := name.type is not None):
                break
        else:
            break
    return index if has_type else 0


def _is_plain_type(tokens: Tokens, scope: Scope) -> bool:
    return _end_of_type(tokens, scope) == len(tokens)


def _is_parameter(tokens: Tokens, scope: Scope) -> bool:
    if kind_at(tokens, 0) == "..." or (tokens and packs.are_in(tokens, scope)):
        return any(token.kind == "..." for token in tokens[-2:])
    end = _end_of_type(tokens, scope)
    if end and kind_at(tokens, end) == "(" and not is_declarator_group(tokens, end):
        return all(_is_parameter(each, scope) for each in split(inside(tokens, end)))
    return end > 0 and kind_at(tokens, end) != "{"
