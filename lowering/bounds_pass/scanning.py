"""Finds the function heads, attribute groups and annotation nodes in the text of a module."""

from __future__ import annotations

import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator

from ...core.tuples import NamedTuple

_COMMENT = r";[^\n]*|/\*(?s:.*?)(?:\*/|\Z)"
_WORD = r"[-\w$.\\]"
_LANDMARK = re.compile(
    rf'"[^"]*"|{_COMMENT}'
    rf"|(?<![-\w$.%@!])(?P<keyword>define|attributes|triple)(?!{_WORD}|:)"
    rf"|(?P<reference>#\d+|!\d+|!nvvm\.annotations)(?!{_WORD})(?P<is_defined>\s*=)?"
)
_TOKEN = re.compile(rf'{_COMMENT}|([@%!$]?"[^"]*"|[@%!#]?{_WORD}+|\S)')
_ESCAPE = re.compile(rb"\\(\\|[0-9A-Fa-f]{2})")
_OPENING, _CLOSING = ("(", "[", "{", "<"), (")", "]", "}", ">")
_STARTS_OF_DEFINITIONS = ("define", "attributes", "!nvvm.annotations")
_AFTER_ATTRIBUTES = ("section", "partition", "comdat", "gc", "prefix", "prologue", "personality")


class IrError(Exception):
    def __init__(self, message: str, offset: int | None = None) -> None:
        super().__init__(message)
        self.offset = offset


class Token(NamedTuple):
    text: str
    start: int
    end: int


class Function(NamedTuple):
    name: Token
    has_kernel_convention: bool
    parameters: list[list[Token]]
    attributes: list[Token]  # what follows the parameters, which may name groups
    parameters_end: int
    metadata: list[tuple[Token, Token]]  # each attachment's name and node


class Listing(NamedTuple):
    """`!name = !{...}` or `attributes #N = {...}`."""

    start: int
    inside: list[Token]
    closing: Token


class Outline:
    def __init__(self, text: str) -> None:
        self.text = text
        self.triple = ""
        self.functions: dict[str, Function] = {}
        self._function_starts: list[int] = []
        self.groups: dict[str, Listing] = {}  # by "#N"
        self.annotation_lists: list[Listing] = []
        self.node_starts: dict[str, int] = {}  # by "!N"
        self.uses: Counter[str] = Counter()  # of each "#N" and "!N"
        for match in _LANDMARK.finditer(text):
            if match["keyword"]:
                self._read_keyword(match["keyword"], match.start())
            elif match["reference"] == "!nvvm.annotations" and match["is_defined"]:
                self.annotation_lists.append(self._listing(match.start()))
            elif match["reference"] and not match["is_defined"]:
                self.uses[match["reference"]] += 1
            elif match["reference"] and match["reference"].startswith("!"):
                self.node_starts[match["reference"]] = match.start()

    def node(self, reference: Token) -> Listing:
        if reference.text not in self.node_starts:
            raise IrError(f"the annotation '{reference.text}' is not defined", reference.start)
        return self._listing(self.node_starts[reference.text])

    def end_of(self, function: Function) -> int:
        """Where the next function starts."""
        later = bisect_right(self._function_starts, function.name.start)
        return next(iter(self._function_starts[later : later + 1]), len(self.text))

    def parameters(self, function: Function) -> Iterator[tuple[str, str]]:
        """The name and the type of each."""
        for tokens in function.parameters:
            length = depth = 0
            for token in tokens:
                if length and not depth and token.text not in ("*", "addrspace", "("):
                    break
                depth += (token.text in _OPENING) - (token.text in _CLOSING)
                length += 1
            is_named = len(tokens) > length and tokens[-1].text.startswith("%")
            type_ = self.text[tokens[0].start : tokens[length - 1].end]
            yield unquoted(tokens[-1]) if is_named else "", type_

    def _read_keyword(self, keyword: str, start: int) -> None:
        tokens = self._tokens(start + len(keyword))
        if keyword == "define":
            function = _function(tokens)
            self.functions[unquoted(function.name)] = function
            self._function_starts.append(function.name.start)
        elif keyword == "attributes":
            self.groups[next(tokens).text] = self._listing(start)
        elif next(tokens).text == "=":
            self.triple = unquoted(next(tokens))

    def _listing(self, start: int) -> Listing:
        tokens = self._tokens(start)
        next(each for each in tokens if each.text == "{")
        *inside, closing = _until_closed(tokens)
        return Listing(start, inside, closing)

    def _tokens(self, start: int) -> Iterator[Token]:
        for match in _TOKEN.finditer(self.text, start):
            if match[1] in _STARTS_OF_DEFINITIONS and match.start() > start:
                raise IrError("this definition starts in the middle of another", match.start())
            if match[1]:
                yield Token(match[1], *match.span())
        raise IrError("the text ends in the middle of this definition", start)


def _function(tokens: Iterator[Token]) -> Function:
    before = []
    while not (name := next(tokens)).text.startswith("@"):
        before.append(name.text)
    if next(tokens).text != "(":
        raise IrError("expected the function's parameters", name.end)
    *parameters, closing = _until_closed(tokens)
    attributes: list[Token] = []
    while (token := next(tokens)).text[0] not in "{!" and token.text not in _AFTER_ATTRIBUTES:
        attributes += [token, *_until_closed(tokens)] if token.text == "(" else [token]
    metadata = []
    while token.text != "{":
        following = next(tokens)
        if token.text.startswith("!") and re.fullmatch(r"!\d+", following.text):
            metadata.append((token, following))
        token = following
    is_kernel = re.search(r"(^| )(ptx_kernel|cc ?71)( |$)", " ".join(before)) is not None
    return Function(name, is_kernel, operands(parameters), attributes, closing.end, metadata)


def _until_closed(tokens: Iterator[Token]) -> list[Token]:
    """The tokens after an opening bracket, up to and including its partner."""
    found, depth = [], 1
    while depth:
        found.append(token := next(tokens))
        depth += (token.text in _OPENING) - (token.text in _CLOSING)
    return found


def operands(tokens: list[Token]) -> list[list[Token]]:
    parts: list[list[Token]] = [[]]
    depth = 0
    for token in tokens:
        depth += (token.text in _OPENING) - (token.text in _CLOSING)
        if token.text == "," and not depth:
            parts.append([])
        else:
            parts[-1].append(token)
    return [part for part in parts if part]


def unquoted(token: Token) -> str:
    """A name or a string, without its sigil, quotes and escapes."""
    raw = token.text.lstrip("@%!").strip('"').encode("utf-8", "surrogateescape")
    plain = _ESCAPE.sub(lambda m: m[1] if m[1] == b"\\" else bytes.fromhex(m[1].decode()), raw)
    return plain.decode("utf-8", "surrogateescape")
