"""What stands around a declarator: a template's header, constraints, and a function's tail."""

from __future__ import annotations

from ..errors import SourceError
from ..source import Tokens
from .attributes import read_attributes
from .brackets import closing_angle, find, find_outside_angles, group_at, kind_at, skip_name, split
from .declarations import FunctionDeclaration, TemplateParameter
from .keywords import QUALIFIERS


def skip_constraint(tokens: Tokens, index: int) -> int:
    """The end of what follows `requires`."""
    while True:
        if kind_at(tokens, index) == "requires":
            index = find(tokens, ("{",), index)
        end = skip_name(tokens, index)
        index = end if end > index or index >= len(tokens) else index + tokens[index].width
        if kind_at(tokens, index) not in ("&&", "||"):
            return index
        index += 1


def read_template_header(tokens: Tokens, index: int) -> tuple[list[TemplateParameter], int]:
    """The parameters in the angle brackets at `index`, and the index after those."""
    close = closing_angle(tokens, index, defaults=True)
    if close is None:
        raise SourceError(tokens[index], "expected '>' after the template's parameters")
    items = split(tokens[index + 1 : close])
    if not all(items):
        raise SourceError(tokens[index], "expected a template parameter")
    return [_template_parameter(item) for item in items], close + 1


def _template_parameter(tokens: Tokens) -> TemplateParameter:
    equals = find_outside_angles(tokens, ("=",), tokens[0].kind != "template")
    may_be_function = tokens[equals - 1].kind in (")", "noexcept", "const", "volatile", "&", "&&")
    if may_be_function and (function := _of_function(tokens, equals)):
        return function
    head = [token for token in tokens[:equals] if token.kind != "..."]
    is_pack = len(head) < equals and "..." in [token.kind for token in tokens[equals - 2 : equals]]
    head = head if is_pack else tokens[:equals]
    if not head or head[0].kind == "<":
        raise SourceError(tokens[0], "expected a template parameter")
    is_named = len(head) > 1 and head[-1].kind == "NAME" and head[-2].kind != "::"
    token = head.pop() if is_named else tokens[0]
    kind = "value"
    if tokens[0].kind == "template":
        kind = "template"
    elif len(head) == 1 and head[0].kind in ("class", "typename"):
        kind = "type"
    name = token.text if is_named else ""
    return TemplateParameter(token, name, kind, head, tokens[equals + 1 :], is_pack)


def _of_function(tokens: Tokens, equals: int) -> TemplateParameter | None:
    """`int (*name)(int)`, `int (&...name)(int)` or `int name(int)`."""
    at = find_outside_angles(tokens, ("(",))
    if kind_at(tokens, at - 1) in ("decltype", "__typeof__"):
        at = find_outside_angles(tokens, ("(",), at + tokens[at].width)
    if not 0 < at < equals:
        return None
    end, default = at + tokens[at].width, tokens[equals + 1 :]
    if kind_at(tokens, end) != "(":
        name = tokens[at - 1]
        if at == 1 or name.kind != "NAME" or kind_at(tokens, at - 2) == "::":
            return None
        type_ = tokens[: at - 1] + tokens[at:equals]
        return TemplateParameter(name, name.text, "value", type_, default, False)
    group = tokens[at + 1 : end - 1]
    names = [group.pop()] if kind_at(group, len(group) - 1) == "NAME" else []
    kept = [token for token in group if token.kind != "..."]
    opening = tokens[at].respelled("(")
    opening.width = len(kept) + 2
    type_ = [*tokens[:at], opening, *kept, *tokens[end - 1 : equals]]
    token, text = (names[0], names[0].text) if names else (tokens[0], "")
    return TemplateParameter(token, text, "value", type_, default, len(kept) < len(group))


def read_function_tail(function: FunctionDeclaration, tokens: Tokens, index: int) -> int:
    """Reads from the end of the parameters to the end of the body, if there is one."""
    while True:
        attributes, index = read_attributes(tokens, index)
        function.attributes += attributes
        kind = kind_at(tokens, index)
        if kind in QUALIFIERS or kind in ("&", "&&", "mutable", "constexpr", "try"):
            function.qualifiers.add(kind)
            index += 1
        elif kind in ("noexcept", "throw", "asm"):
            width = tokens[index + 1].width if kind_at(tokens, index + 1) == "(" else 0
            if kind != "asm":
                function.noexcept = tokens[index + 2 : index + width]
            index += 1 + width
        elif kind == "NAME" and tokens[index].text in ("override", "final"):
            function.specifiers |= {"override", tokens[index].text}
            index += 1
        elif kind == "->":
            end = find_outside_angles(tokens, ("{", ";", "=", "requires"), index)
            while tokens[end - 1].text in ("override", "final") and tokens[end - 2].kind != "::":
                end -= 1
            function.result = tokens[index + 1 : end]
            function.specifiers.add("->")
            index = end
        elif kind == "requires":
            end = skip_constraint(tokens, index + 1)
            function.constraints.append(tokens[index + 1 : end])
            index = end
        elif kind == "=" and kind_at(tokens, index + 1) in ("default", "delete", "NUMBER"):
            function.specifiers.add(tokens[index + 1].text)
            index += 2
        elif kind == ":":
            end = find(tokens, ("{",), index)
            while end < len(tokens) and tokens[end - 1].kind not in (")", "}", "..."):
                end = find(tokens, ("{",), end + tokens[end].width)
            function.member_initializers, index = tokens[index + 1 : end], end
        elif kind == "{":
            function.body = group_at(tokens, index)
            return index + tokens[index].width
        else:
            return index
