"""Macro expansion.

A replacement is pushed back in front of the input, so rescanning needs no recursion; only arguments
are expanded on their own. As in g++ and clang, a macro is switched off until its replacement has
been read to the end, and its name, if met before then, is painted: it is never expanded again.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator

from ... import limits
from ...errors import LimitError, SourceError
from ...source import Token, Tokens
from ...syntax.brackets import closing_parenthesis
from ..lexer import lex_at
from .definitions import Macro
from .macro_table import MacroTable, read_ours

_REST_IS_ABSENT = "(absent)"  # among the arguments: `f(a)`, as against `f(a,)`
_STEPS_OF_A_USE = 4
_OPERATORS = ("#", "##", "__VA_OPT__")
_EMPTY = "EMPTY"  # stands for an empty argument while pasting


def quote(text: str) -> str:
    return '"' + text.replace("\\", "\\\\").replace('"', '\\"').replace("\n", "\\n") + '"'


def _stringize(place: Token, tokens: Tokens) -> Token:
    pieces = (
        " " * t.spaced + (quote(t.text)[1:-1] if t.kind in ("STRING", "CHARACTER") else t.text)
        for t in tokens
        if t.kind != _EMPTY
    )
    return place.respelled("STRING", f'"{"".join(pieces).strip()}"')


def _paste(left: Token, right: Token) -> Tokens:
    if _EMPTY in (left.kind, right.kind):
        return [right if left.kind == _EMPTY else left]
    pasted = lex_at(left, left.text + right.text)
    # A literal and its suffix are two tokens to us, as in `"abc"_name`.
    is_suffixed = left.kind in ("STRING", "CHARACTER") and right.kind == "NAME"
    if len(pasted) != 1 + is_suffixed:
        raise SourceError(left, f"pasting formed '{left.text}{right.text}', which is not a token")
    pasted[0].spaced, pasted[-1].is_painted = left.spaced, is_suffixed
    return pasted


class Expander:
    def __init__(self, macros: MacroTable) -> None:
        self.macros = macros
        self.used: set[str] = set()  # the macros that have been expanded
        self._switched_off: set[str] = set()
        self._steps = 0
        self._depth = 0

    def expand(self, tokens: Tokens) -> Tokens:
        words, macros = {token.text for token in tokens}, self.macros
        if macros.entries.keys().isdisjoint(words) and words.isdisjoint(macros.computed):
            return tokens
        return list(self.expanding(iter(tokens)))

    def expand_condition(self, stream: Iterator[Token], used: set[str]) -> Tokens:
        """The operand of a `defined` that a macro brings stays as it is."""
        output: Tokens = []

        def is_operand() -> bool:
            before = output[-2:-1] if output and output[-1].kind == "(" else output[-1:]
            return bool(before) and before[0].text == "defined"

        earlier, self.used = self.used, used
        for token in self.expanding(stream, is_operand):
            output.append(token)  # `is_operand` reads it on the way
        earlier |= used
        self.used = earlier
        return output

    def expanding(
        self, stream: Iterator[Token], is_spared: Callable[[], bool] | None = None
    ) -> Iterator[Token]:
        pending: list[Token | str] = []  # a name marks the end of that macro's replacement
        entries, computed, off = self.macros.entries, self.macros.computed, self._switched_off

        def take() -> Token | None:
            while pending:
                if isinstance(item := pending.pop(), str):
                    off.discard(item)
                    continue
                if item.text in off:
                    item.is_painted = True
                return item
            return next(stream, None)

        while token := take() if pending else next(stream, None):
            if (name := token.text) not in entries and name not in computed:
                yield token
                continue
            macro = entries.get(name)
            if macro is None or token.is_painted or name in off or (is_spared and is_spared()):
                is_computed = name in computed and not (is_spared and is_spared())
                yield computed[name](token) if is_computed else token
                continue
            if isinstance(macro, str):
                macro = read_ours(macro)
            arguments: dict[str, Tokens] = {}
            if macro.parameters is not None:
                following = take()
                if following is None or following.kind != "(":
                    pending += [following] if following else []
                    yield token
                    continue
                arguments = _collect_arguments(macro, token, take)
                _note_call(token, arguments)
            replacement = self._replace(macro, token, arguments)
            self.used.add(name)
            off.add(name)
            pending.append(name)
            pending += reversed(replacement)

    def _replace(self, macro: Macro, use: Token, arguments: dict[str, Tokens]) -> Tokens:
        self._count(_STEPS_OF_A_USE + sum(map(len, arguments.values())), use)
        if macro.is_literal:
            self._count(len(macro.body), use)
            replacement = [token.respelled(token.kind, token.text) for token in macro.body]
            for token in replacement:
                token.origin = use
        else:
            substituted = self._substitute(macro, macro.body, use, arguments)
            replacement = [token for token in substituted if token.kind != _EMPTY]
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
                present = self.expand(arguments[rest])
                tokens = body[index + 2 : close] if present else []
                tokens, index = self._substitute(macro, tokens, use, arguments), close
            elif token.text in arguments:
                tokens = arguments[token.text]
                if not raw and not (index + 1 < len(body) and body[index + 1].kind == "##"):
                    if token.text not in expanded:
                        expanded[token.text] = self.expand(tokens)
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
            if (written := body[index]).text not in arguments and written.text not in _OPERATORS:
                result.append(copy := written.respelled(written.kind, written.text))
                copy.origin, index = use, index + 1
                continue
            if written.kind != "##" or not result or index + 1 == len(body):
                tokens, index = operand(index, False)
                result += tokens
                continue
            after_comma = result[-1].kind == "," and body[index + 1].text == rest
            tokens, index = operand(index + 1, True)
            if not after_comma:
                self._count(_STEPS_OF_A_USE + len(result[-1].text + tokens[0].text) // 2, use)
                result[-1:] = [*_paste(result[-1], tokens[0]), *tokens[1:]]
            elif _REST_IS_ABSENT in arguments:  # GNU: `, ## __VA_ARGS__` drops the comma
                result.pop()
            else:
                result += tokens
        self._depth -= 1
        return result


def _note_call(use: Token, arguments: dict[str, Tokens]) -> None:
    """A host compiler may say that a lambda in an argument is where the macro is."""
    start = use.written_at
    if start.source.is_library:
        return
    calls = start.source.macro_calls
    for end in (tokens[-1].written_at for tokens in arguments.values() if tokens):
        if end.source is start.source and end.offset > calls.get(start.offset, start.offset):
            calls[start.offset] = end.offset


def _collect_arguments(
    macro: Macro, use: Token, take: Callable[[], Token | None]
) -> dict[str, Tokens]:
    assert macro.parameters is not None
    count = len(macro.parameters)
    arguments: list[Tokens] = [[]]
    depth = 0
    while (token := take()) and (token.kind != ")" or depth):
        if token.kind in ("(", ")"):
            depth += 1 if token.kind == "(" else -1
        if token.kind == "," and not depth and not (macro.is_variadic and len(arguments) == count):
            arguments.append([])
        else:
            arguments[-1].append(token)
    if token is None:
        raise SourceError(use, f"unterminated call of macro '{use.text}'")
    is_absent = macro.is_variadic and (len(arguments) == count - 1 or arguments == [[]])
    if is_absent:
        arguments += [[]] * (count - len(arguments))
    if len(arguments) != count and (count or arguments != [[]]):
        raise SourceError(
            use,
            f"macro '{use.text}' takes {count} argument(s), not {len(arguments)}",
            [(macro.name, "defined here")],
        )
    named = dict(zip(macro.parameters, arguments, strict=False))
    return named | {_REST_IS_ABSENT: []} if is_absent else named
