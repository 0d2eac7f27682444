"""Directives: reads a file and all that it includes into one list of macro-expanded tokens.

Files are read by a generator that obeys each directive as it passes and yields the text in
between, so the expander always sees the macros that are in force at the token it asks for.
"""

from __future__ import annotations

import itertools
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from .. import limits
from ..diagnostics import Reporter
from ..errors import LimitError, SourceError
from ..source import Source, Token, Tokens, spell
from ..syntax.brackets import closing_parenthesis, kind_at
from . import conditions, headers
from .includes import Includes
from .lexer import lex_at
from .macros import Expander, Macro, quote, read_definition
from .strays import refuse_pasted

_QUERIES = ("__has_include", "__has_cpp_attribute", "__has_attribute", "__has_builtin",
            "__has_feature", "__has_extension")  # fmt: skip

_NO_FUSING = re.compile(
    r"^(STDC FP_CONTRACT OFF|clang fp .*contract ?\( ?off|fp_contract ?\( ?off)"
)
_DEVICE_MACROS = ("__SYCL_DEVICE_ONLY__", "__NVPTX__", "__SYCL_CUDA_ARCH__")


@dataclass(slots=True)
class _Conditional:
    opening: Token
    is_active: bool
    is_settled: bool  # no later branch may be taken
    saw_else: bool = False


class Preprocessor:
    def __init__(self, reporter: Reporter, include_dirs: Sequence[str] = ()) -> None:
        self.includes = Includes(include_dirs)
        self.missing_headers: list[tuple[Token, str]] = []
        self.includes_our_dpct = False
        self.tests_for_device = False
        self.forbids_fusing = False
        self._reporter = reporter
        self._pushed: dict[str, list[Macro | None]] = {}
        self._line_shifts: dict[Source, int] = {}
        self._file_names: dict[Source, str] = {}
        self._depth = 0
        self._has_standard_macros = False
        self._expander = Expander()
        self.macros = self._expander.macros
        self.macros.update(headers.macros_of("predefined_macros.h"))
        counter = itertools.count()
        self._expander.computed = {
            "__FILE__": lambda use: use.respelled("STRING", self._presumed_file(use)),
            "__LINE__": lambda use: use.respelled("NUMBER", str(self._presumed_line(use))),
            "__COUNTER__": lambda use: use.respelled("NUMBER", str(next(counter))),
        }

    @property
    def tests_architecture(self) -> bool:
        return "__SYCL_CUDA_ARCH__" in self._expander.replaced

    def run(self, *sources: Source) -> Tokens:
        tokens = self._expander.expand(itertools.chain.from_iterable(map(self._read, sources)))
        has_operator = any(token.text == "_Pragma" for token in tokens)
        return self._replace_pragma_operators(tokens) if has_operator else tokens

    def run_file(self, header: str) -> Tokens:
        """For `-include`, whose file must exist."""
        missing = len(self.missing_headers)
        tokens = self.run(Source("<command line>", f'#include "{header}"'))
        for token, name in self.missing_headers[missing:]:
            if name == header:
                raise SourceError(token, f"cannot find '{header}'")
        return tokens

    def _presumed_file(self, token: Token) -> str:
        source = token.written_at.source
        return self._file_names.get(source) or quote(source.name)

    def _presumed_line(self, token: Token) -> int:
        return token.line + self._line_shifts.get(token.written_at.source, 0)

    def _read(self, source: Source) -> Iterator[Token]:
        stack: list[_Conditional] = []
        is_plain = source.text.isascii() and "\0" not in source.text
        for run in self.includes.runs_of(source):
            is_active = not stack or stack[-1].is_active
            if not is_plain:
                refuse_pasted(_read_as_code(run, is_active))
            if run[0].kind != "DIRECTIVE":
                if is_active:
                    yield from run
            elif len(run) > 1 and not self._conditional(stack, run[1], run[2:]) and is_active:
                yield from self._directive(run[1], run[2:])
        if stack:
            raise SourceError(stack[-1].opening, f"'#{stack[-1].opening.text}' has no '#endif'")

    def _conditional(self, stack: list[_Conditional], name: Token, line: Tokens) -> bool:
        """Obeys the directive if it is one of the `#if` family."""
        if name.text in ("if", "ifdef", "ifndef"):
            is_reached = not stack or stack[-1].is_active
            is_taken = is_reached and self._test(name, line)
            stack.append(_Conditional(name, is_taken, is_taken or not is_reached))
        elif name.text not in ("elif", "elifdef", "elifndef", "else", "endif"):
            return False
        elif not stack:
            raise SourceError(name, f"'#{name.text}' without '#if'")
        elif name.text == "endif":
            stack.pop()
        elif (top := stack[-1]).saw_else:
            raise SourceError(name, f"'#{name.text}' after '#else'")
        else:
            top.saw_else = name.text == "else"
            top.is_active = not top.is_settled and (top.saw_else or self._test(name, line))
            top.is_settled |= top.is_active
        return True

    def _test(self, name: Token, line: Tokens) -> bool:
        self.tests_for_device |= any(token.text in _DEVICE_MACROS for token in line)
        if name.text.endswith("def"):
            return self._is_defined(_macro_name(name, line)) != name.text.endswith("ndef")
        # Twice, because a macro may expand to `defined`.
        expanded = self._expander.expand(self._answer_queries(line), is_condition=True)
        return conditions.holds(name, list(self._answer_queries(expanded)))

    def _is_defined(self, name: str) -> bool:
        return self._expander.is_defined(name) or name in _QUERIES

    def _answer_queries(self, line: Tokens) -> Iterator[Token]:
        index = 0
        while index < len(line):
            token = line[index]
            index += 1
            if token.text != "defined" and token.text not in _QUERIES:
                yield token
                continue
            if token.text == "defined" and index < len(line) and line[index].kind == "NAME":
                operand, index = line[index : index + 1], index + 1
            else:
                close = closing_parenthesis(line, index, token)
                operand, index = line[index + 1 : close], close + 1
            yield token.respelled("NUMBER", str(int(self._answer(token, operand))))

    def _answer(self, query: Token, operand: Tokens) -> bool:
        if query.text == "defined":
            return self._is_defined(_macro_name(query, operand))
        if query.text == "__has_include":
            header, is_quoted = self._header_name(query, operand)
            return (
                headers.is_ours(header) or self.includes.find(query, header, is_quoted) is not None
            )
        if query.text.endswith("attribute"):
            from ..kernels.reading.attributes import is_known_attribute

            return is_known_attribute(spell(operand))
        return False

    def _directive(self, name: Token, line: Tokens) -> Iterator[Token]:
        match name.text:
            case "define":
                self._define(read_definition(name, line))
            case "undef":
                self.macros.pop(_macro_name(name, line), None)
            case "include" | "include_next":
                yield from self._include(name, line)
            case "pragma":
                yield from self._pragma(name, line)
            case "error":
                self._reporter.error(SourceError(name, f"#error {spell(line)}"))
            case "warning":
                self._reporter.warn("warning-directive", name, f"#warning {spell(line)}")
            case "line":
                self._renumber(name, self._expander.expand(iter(line)))
            case _ if name.kind == "NUMBER":  # as in another preprocessor's output
                self._renumber(name, [name, *line])
            case other if other != "ident":
                self._reporter.error(SourceError(name, f"unknown directive '#{other}'"))

    def _renumber(self, directive: Token, line: Tokens) -> None:
        if not line or not re.fullmatch("[0-9]{1,10}", line[0].text):
            raise SourceError(directive, "'#line' needs a line number")
        self._line_shifts[directive.source] = int(line[0].text) - directive.line - 1
        if kind_at(line, 1) == "STRING":
            self._file_names[directive.source] = line[1].text

    def _define(self, macro: Macro) -> None:
        earlier = self.macros.get(macro.name.text)
        if earlier and not earlier.name.source.is_library and not earlier.means_the_same_as(macro):
            notes = [(earlier.name, "the earlier definition is here")]
            self._reporter.warn(
                "macro-redefined", macro.name, f"macro '{macro.name.text}' redefined", notes
            )
        self.macros[macro.name.text] = macro

    def _header_name(self, directive: Token, line: Tokens) -> tuple[str, bool]:
        if line and line[0].kind == "NAME":
            line = self._expander.expand(iter(line))
        written = spell(line)
        if line and line[0].text.startswith('"') and line[0].kind == "STRING":
            return line[0].text[1:-1], True
        if written.startswith("<") and ">" in written:
            return written[1 : written.index(">")], False
        raise SourceError(directive, 'expected "FILE" or <FILE>')

    def _include(self, directive: Token, line: Tokens) -> Iterator[Token]:
        header, is_quoted = self._header_name(directive, line)
        path = self.includes.find(directive, header, is_quoted)
        if path is None:
            if not headers.is_ours(header):
                self.missing_headers.append((line[0], header))
            else:
                self._define_standard_macros(header)
                self.includes_our_dpct |= header.startswith("dpct/")
            return
        if self.includes.would_be_empty(path, self.macros):
            return
        if self._depth >= limits.INCLUDE_DEPTH:
            raise LimitError(directive, f"includes nest deeper than {limits.INCLUDE_DEPTH}")
        source = self.includes.read(path, line[0])
        self._depth += 1
        yield from self._read(source)
        self._depth -= 1

    def _define_standard_macros(self, header: str) -> None:
        standard = headers.macros_of("standard_macros.h")
        if not self._has_standard_macros:
            self.macros.update(standard | self.macros)
        elif "assert" not in header:  # only <cassert> looks at NDEBUG again
            return
        self._has_standard_macros = True
        self.macros["assert"] = standard["__no_assert" if "NDEBUG" in self.macros else "assert"]

    def _pragma(self, directive: Token, line: Tokens) -> Tokens:
        """Pragmas that later phases obey stay in the stream, between PRAGMA and END_PRAGMA."""
        name = line[0].text if line else ""
        macro = line[2].text[1:-1] if len(line) > 2 else ""
        if name == "once":
            self.includes.read_only_once(directive.source)
        elif name == "push_macro":
            self._pushed.setdefault(macro, []).append(self.macros.get(macro))
        elif name == "pop_macro" and self._pushed.get(macro):
            self.macros.pop(macro, None)
            if restored := self._pushed[macro].pop():
                self.macros[macro] = restored
        elif _NO_FUSING.search(spell(line)):
            self.forbids_fusing = True
        elif name in ("unroll", "nounroll", "pack"):
            opening = line[0].respelled("PRAGMA", f"#pragma {name}")
            return [opening, *line[1:], directive.respelled("END_PRAGMA", "")]
        return []

    def _replace_pragma_operators(self, tokens: Tokens) -> Tokens:
        output: Tokens = []
        stream = iter(tokens)
        for token in stream:
            if token.text != "_Pragma":
                output.append(token)
                continue
            operand = list(itertools.islice(stream, 3))
            if [each.kind for each in operand] != ["(", "STRING", ")"]:
                raise SourceError(token, "'_Pragma' takes a string literal in parentheses")
            line = lex_at(token, " " + operand[1].text[1:-1].replace('\\"', '"'))
            output += self._expander.expand(iter(self._pragma(token, line)))
        return output


def _read_as_code(run: Tokens, is_active: bool) -> Tokens:
    """The tokens that must be C++. Messages, file names and skipped text need not be."""
    if run[0].kind == "DIRECTIVE":
        is_free_text = run[1:] and run[1].text in ("error", "warning", "define", "pragma")
        is_file_name = run[2:] and run[2].kind == "<"
        return run[: 2 if not is_active else 3 if is_free_text or is_file_name else None]
    if is_active:
        return run
    return [one for one, after in itertools.pairwise(run) if after.kind == "#"]  # hides a directive


def _macro_name(directive: Token, line: Tokens) -> str:
    if not line or line[0].kind != "NAME":
        raise SourceError(directive, f"expected a macro name after '{directive.text}'")
    return line[0].text
