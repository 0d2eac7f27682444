"""Macro definitions and their expansion.

Expansion follows Prosser's algorithm. Each token carries the set of macros that produced it and
is never expanded by one of those again. A replacement is pushed back in front of the input, so
rescanning needs no recursion; only arguments are expanded on their own.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import NamedTuple

from .. import limits
from ..errors import LimitError, SourceError
from ..source import Token, Tokens, spell
from ..syntax.brackets import closing_parenthesis
from .lexer import lex_at

_REST_IS_ABSENT = "(absent)"  # among the arguments: `f(a)`, as against `f(a,)`
_STEPS_OF_A_USE = 4
_EMPTY = "EMPTY"  # stands for an empty argument while pasting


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


def quote(text: str) -> str:
    return '"' + text.replace("\\", "\\\\").replace('"', '\\"').replace("\n", "\\n") + '"'


def _stringize(place: Token, tokens: Tokens) -> Token:
    pieces = (
        " " * t.spaced + (quote(t.text)[1:-1] if t.kind in ("STRING", "CHARACTER") else t.text)
        for t in tokens
        if t.kind != _EMPTY
    )
    return place.respelled("STRING", f'"{"".join(pieces).strip()}"')


def _paste(left: Token, right: Token) -> Token:
    if _EMPTY in (left.kind, right.kind):
        return right if left.kind == _EMPTY else left
    pasted = lex_at(left, left.text + right.text)
    if len(pasted) != 1:
        raise SourceError(left, f"pasting formed '{left.text}{right.text}', which is not a token")
    pasted[0].spaced = left.spaced
    return pasted[0]


def _asks_if_defined(tokens: Tokens) -> bool:
    last = [token.text for token in tokens[-2:]]
    return last[-1:] == ["defined"] or last == ["defined", "("]


class Expander:
    def __init__(self) -> None:
        self.macros: dict[str, Macro] = {}
        self.computed: dict[str, Callable[[Token], Token]] = {}  # __LINE__ and its kin
        self.replaced: set[str] = set()  # the macros whose values have been used
        self._steps = 0
        self._depth = 0

    def is_defined(self, name: str) -> bool:
        return name in self.macros or name in self.computed

    def expand(self, stream: Iterator[Token], is_condition: bool = False) -> Tokens:
        output: Tokens = []
        pending: Tokens = []
        macros, computed = self.macros, self.computed

        def take() -> Token | None:
            return pending.pop() if pending else next(stream, None)

        while token := pending.pop() if pending else next(stream, None):
            macro = macros.get(token.text)
            if (
                macro is None
                or token.text in token.hidden
                or (is_condition and _asks_if_defined(output))
            ):
                output.append(computed[token.text](token) if token.text in computed else token)
                continue
            hidden = token.hidden
            arguments: dict[str, Tokens] = {}
            if macro.parameters is not None:
                following = take()
                if following is None or following.kind != "(":
                    output.append(token)
                    pending += [following] if following else []
                    continue
                arguments, close = _collect_arguments(macro, token, take)
                hidden &= close.hidden
            pending += reversed(self._replace(macro, token, arguments, hidden | {token.text}))
        return output

    def _replace(
        self, macro: Macro, use: Token, arguments: dict[str, Tokens], hidden: frozenset[str]
    ) -> Tokens:
        self._count(_STEPS_OF_A_USE + len(hidden) // 4 + sum(map(len, arguments.values())), use)
        self.replaced.add(macro.name.text)
        if macro.is_literal:
            self._count(len(macro.body), use)
            replacement = [token.respelled(token.kind, token.text) for token in macro.body]
            for token in replacement:
                token.origin, token.hidden = use, hidden
        else:
            substituted = self._substitute(macro, macro.body, use, arguments)
            replacement = [token for token in substituted if token.kind != _EMPTY]
            unions = {each: each | hidden for each in {token.hidden for token in replacement}}
            self._count(sum(map(len, unions.values())) // 4, use)
            for token in replacement:
                token.hidden = unions[token.hidden]
        if replacement:
            replacement[0].spaced = use.spaced
        return replacement

    def _count(self, steps: int, use: Token) -> None:
        """A step is about what one token takes, in time or in memory."""
        self._steps += steps
        if self._steps > limits.MACRO_STEPS:
            raise LimitError(use, f"macro expansion takes more than {limits.MACRO_STEPS:,} steps")

    def _substitute(
        self, macro: Macro, body: Tokens, use: Token, arguments: dict[str, Tokens]
    ) -> Tokens:
        self._count(2 * len(body), use)
        self._depth += 1
        if self._depth > limits.BRACKET_DEPTH:
            raise LimitError(use, f"macro arguments nest deeper than {limits.BRACKET_DEPTH}")
        result: Tokens = []
        expanded: dict[str, Tokens] = {}
        rest = macro.parameters[-1] if macro.parameters and macro.is_variadic else None

        def operand(index: int, raw: bool) -> tuple[Tokens, int]:
            """What the body's token at `index` stands for, and the index after it."""
            token = body[index].respelled(body[index].kind, body[index].text)
            token.origin = use
            if token.kind == "#" and macro.parameters is not None:
                tokens, index = operand(index + 1, True)
                self._count(sum(len(each.text) for each in tokens) // 2, use)
                return [_stringize(token, tokens)], index
            if token.text == "__VA_OPT__" and rest:
                close = closing_parenthesis(body, index + 1, token)
                present = self.expand(iter(arguments[rest]))
                tokens = body[index + 2 : close] if present else []
                tokens, index = self._substitute(macro, tokens, use, arguments), close
            elif token.text in arguments:
                tokens = arguments[token.text]
                if not raw and not (index + 1 < len(body) and body[index + 1].kind == "##"):
                    if token.text not in expanded:
                        expanded[token.text] = self.expand(iter(tokens))
                    tokens = expanded[token.text]
                self._count(len(tokens), use)
                tokens = [each.respelled(each.kind, each.text) for each in tokens]
            else:
                return [token], index + 1
            tokens = tokens or [token.respelled(_EMPTY, "")]
            tokens[0].spaced = token.spaced
            return tokens, index + 1

        index = 0
        while index < len(body):
            if body[index].kind != "##" or not result or index + 1 == len(body):
                tokens, index = operand(index, False)
                result += tokens
                continue
            after_comma = result[-1].kind == "," and body[index + 1].text == rest
            tokens, index = operand(index + 1, True)
            if not after_comma:
                self._count(_STEPS_OF_A_USE + len(result[-1].text + tokens[0].text) // 2, use)
                result[-1:] = [_paste(result[-1], tokens[0]), *tokens[1:]]
            elif _REST_IS_ABSENT in arguments:  # GNU: `, ## __VA_ARGS__` drops the comma
                result.pop()
            else:
                result += tokens
        self._depth -= 1
        return result


def _collect_arguments(
    macro: Macro, use: Token, take: Callable[[], Token | None]
) -> tuple[dict[str, Tokens], Token]:
    assert macro.parameters is not None
    wanted = len(macro.parameters)
    arguments: list[Tokens] = [[]]
    depth = 0
    while (token := take()) and (token.kind != ")" or depth):
        depth += (token.kind == "(") - (token.kind == ")")
        if token.kind == "," and not depth and not (macro.is_variadic and len(arguments) == wanted):
            arguments.append([])
        else:
            arguments[-1].append(token)
    if token is None:
        raise SourceError(use, f"unterminated call of macro '{use.text}'")
    is_absent = macro.is_variadic and (len(arguments) == wanted - 1 or arguments == [[]])
    if is_absent:
        arguments += [[]] * (wanted - len(arguments))
    if len(arguments) != wanted and (wanted or arguments != [[]]):
        raise SourceError(
            use,
            f"macro '{use.text}' takes {wanted} argument(s), not {len(arguments)}",
            [(macro.name, "defined here")],
        )
    named = dict(zip(macro.parameters, arguments, strict=False))
    return named | {_REST_IS_ABSENT: []} if is_absent else named, token
