"""Whether a host variable keeps its first value. In doubt, it does not.

Each later mention of its name must stand where it can neither be written nor bound to a reference.
The tokens around it tell what kind of place that is, and receivers.py looks at who receives it.
"""

from __future__ import annotations

from ....check.objects import variables
from ....errors import LimitError, SourceError
from ....model import types
from ....model.entities import Variable
from ....model.types import Array, Class, Reference, Type
from ....names import lookup
from ....source import Token, Tokens
from ....syntax.brackets import find, kind_at, split, start_of_group
from ....syntax.keywords import BASIC_TYPES
from ....syntax.lambdas import read_lambda
from . import receivers

_CONDITIONS = ("if", "while", "switch", "sizeof", "decltype")
_QUALIFYING = (".", "->", "::")
_OPERAND_ENDS = (")", "]", "}", ",", ";", ":", "?")


def is_settled(variable: Variable) -> bool:
    if variable.is_settled is None:
        variable.is_settled = False  # for a mention that depends on the answer
        try:
            variable.is_settled = _keeps_its_value(variable)
        except LimitError:
            raise
        except SourceError:
            pass
    return variable.is_settled


def _keeps_its_value(variable: Variable) -> bool:
    type_ = variables.type_of(variable)
    if variable.is_parameter or isinstance(type_, Reference) or type_.qualifiers & types.VOLATILE:
        return False
    if not variable.declaration.initializer or type_.is_const:
        return bool(variable.declaration.initializer)
    return _is_only_read(variable, type_)


def is_unchanged_parameter(parameter: Variable) -> bool:
    """Whether it keeps its argument's value, if that argument never changes itself."""
    type_ = variables.type_of(parameter)
    held = types.without_reference(type_)
    if held.qualifiers & types.VOLATILE:
        return False
    return (type_ is held and held.is_const) or _is_only_read(parameter, held)


def _is_only_read(variable: Variable, type_: Type) -> bool:
    frame = variable.frame
    body = frame.function.declaration.body if frame else None
    element = types.innermost_element(type_)
    # A class of the user's may have members that write to it.
    is_sycl_class = isinstance(element, Class) and str(element.plain).startswith("sycl::")
    if body is None or not (is_sycl_class or types.is_arithmetic(element)):
        return False
    mentions = _later_mentions(variable, body)
    if mentions and frame and "const_cast" in frame.mentions:
        return False
    return all(_is_harmless(variable, type_, body, index) for index in mentions)


def _is_harmless(variable: Variable, type_: Type, body: Tokens, index: int) -> bool:
    if _is_in_kernel(variable, body, index):
        return True
    end = index + 1
    while kind_at(body, end) == "[":
        type_ = type_.element if isinstance(type_, Array) else type_
        end += body[end].width
    # An array that is used whole decays to a pointer, through which it may be written.
    is_read = not isinstance(type_, Array) and _only_reads(variable, body, index, index, end)
    return is_read or _names_another(variable, body[index])


def _names_another(variable: Variable, name: Token) -> bool:
    found = lookup.unqualified(receivers.scope_at(variable, name), name.text, name)
    return all(each.token is not variable.token for each in found)


def _is_in_kernel(variable: Variable, body: Tokens, index: int) -> bool:
    """There the name stands for a copy."""
    assert variable.frame is not None
    if variable.frame.kernel_bodies is None:
        openings = (t.order - body[0].order for t in variable.frame.kernels if t.kind == "[")
        found = ((at, read_lambda(body, at)) for at in openings if 0 <= at < len(body))
        variable.frame.kernel_bodies = {
            inner for at, each in found if each for inner in range(at + body[at].width, each[1])
        }
    return index in variable.frame.kernel_bodies


def is_only_captured(accessor: Variable) -> bool:
    """Whether it is surely not replaced before a kernel gets it."""
    if variables.type_of(accessor).is_const:
        return True
    body = accessor.frame.function.declaration.body if accessor.frame else None
    return body is not None and all(
        _is_used_in_place(body, index) or _is_in_copying_lambda(body, index, accessor.token)
        for index in _later_mentions(accessor, body)
    )


def _is_used_in_place(tokens: Tokens, index: int) -> bool:
    after = kind_at(tokens, index + 1)
    return after == "[" or (after == "." and tokens[index + 2].text not in ("swap", "operator"))


def _is_in_copying_lambda(tokens: Tokens, index: int, declared: Token) -> bool:
    """In the braces that follow a `[=]` that is not `mutable`, where the name stands for a copy."""
    for at in range(declared.order - tokens[0].order, index):
        if tokens[at].kind == "[" and tokens[at].width == 3 and tokens[at + 1].kind == "=":
            opening = find(tokens, ("{", "mutable"), at)
            if opening < index < opening + tokens[opening].width:
                return True
    return False


def _later_mentions(variable: Variable, body: Tokens) -> list[int]:
    """Up to the end of the block that it is declared in."""
    declared = variable.token.order - body[0].order
    assert variable.frame is not None
    if not (mentions := variable.frame.mentions):
        ends = [len(body)]
        for index, token in enumerate(body):
            if token.kind == "{":
                ends.append(index + token.width)
            elif token.kind == "}":
                ends.pop()
            elif token.kind in ("NAME", "const_cast") and body[index - 1].kind not in _QUALIFYING:
                mentions.setdefault(token.text, {})[index] = ends[-1]
    places = mentions.get(variable.name, {})
    return [index for index in places if declared < index < places.get(declared, len(body))]


def _only_reads(variable: Variable, tokens: Tokens, name: int, start: int, end: int) -> bool:
    """`tokens[start:end]` stands for the variable or a part of it, and holds its `name`."""
    before, after = kind_at(tokens, start - 1), kind_at(tokens, end)
    if after == ".":
        return tokens[end + 1].text == "size" or tokens[end + 1].text.startswith("get")
    if after in receivers.OPERATORS or before in receivers.OPERATORS:
        return receivers.operator_takes_copy(variable, tokens, name, start)
    if after not in _OPERAND_ENDS:
        return False
    if after == "?":
        return before not in ("++", "--")
    if before == "=" and receivers.initializes_copy(variable, tokens, name, start - 2):
        return True
    if before in receivers.ASSIGNMENTS or before == ")":
        return receivers.operator_takes_copy(variable, tokens, name, start)
    if before not in ("(", "{", "[", ","):
        return False
    opening = start_of_group(tokens, start)
    if tokens[opening].kind == "[":
        is_capture = read_lambda(tokens, opening) is not None
        return is_capture or receivers.operator_takes_copy(variable, tokens, name, opening)
    callee = kind_at(tokens, opening - 1)
    if (before, after) == ("(", ")") and callee not in ("NAME", ">", ")", "]", "}", *BASIC_TYPES):
        end += 1
        while kind_at(tokens, end) == "[":
            end += tokens[end].width
        return callee in _CONDITIONS or _only_reads(variable, tokens, name, opening, end)
    position = len(split(tokens[opening + 1 : end])) - 1
    return receivers.callee_takes_copy(variable, tokens, name, opening, position)
