"""Reads a `#define`."""

from __future__ import annotations

from ....core.tuples import NamedTuple
from ...errors import SourceError
from ...source import Token, Tokens, spell
from ...syntax.brackets import closing_parenthesis


class Macro(NamedTuple):
    name: Token
    parameters: tuple[str, ...] | None
    is_variadic: bool
    body: Tokens
    is_literal: bool  # its body is copied as it stands

    def means_the_same_as(self, other: Macro) -> bool:
        return self.parameters == other.parameters and spell(self.body) == spell(other.body)


def read_definition(directive: Token, line: Tokens) -> Macro:
    if not line or line[0].kind != "NAME":
        raise SourceError(line[0] if line else directive, "a macro name must be an identifier")
    name, body = line[0], line[1:]
    parameters, is_variadic = None, False
    if body and body[0].kind == "(" and not body[0].spaced:
        close = closing_parenthesis(body, 0)
        written = " ".join(token.text for token in body[1:close]).split(" , ")
        is_variadic = written[-1].endswith("...")
        if is_variadic:
            written[-1] = written[-1].removesuffix("...").strip() or "__VA_ARGS__"
        parameters = tuple(written) if close > 1 else ()
        if len(set(parameters)) < len(parameters) or not all(map(str.isidentifier, parameters)):
            raise SourceError(body[0], "invalid macro parameter list")
        body = body[close + 1 :]
        for token, following in zip(body, [*body[1:], name], strict=False):
            if token.kind == "#" and following.text not in (*parameters, "__VA_OPT__"):
                raise SourceError(token, "'#' is not followed by a macro parameter")
    if body and "##" in (body[0].kind, body[-1].kind):
        raise SourceError(name, "'##' cannot stand at either end of a macro")
    is_literal = parameters is None and all(token.kind != "##" for token in body)
    return Macro(name, parameters, is_variadic, body, is_literal)


def macro_name(directive: Token, line: Tokens) -> str:
    if not line or line[0].kind != "NAME":
        raise SourceError(directive, f"expected a macro name after '{directive.text}'")
    return line[0].text
