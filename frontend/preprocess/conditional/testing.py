"""Decides an `#if`: expands it, answers `defined` and its kin, and notes what we cannot know."""

from __future__ import annotations

import os
from collections.abc import Iterator, Sequence

from ...diagnostics import Reporter
from ...source import Token, Tokens, spell
from ...syntax.brackets import closing_parenthesis
from .. import gaps
from ..expansion.definitions import macro_name
from ..expansion.macros import Expander
from ..expansion.system_macros import Doubt, doubt_about
from ..inclusion import headers
from ..inclusion.includes import Includes, header_name
from . import conditions, features

_INCLUDE_QUERIES = ("__has_include", "__has_include_next")
_QUERIES = features.FEATURE_QUERIES.union(_INCLUDE_QUERIES)
_FOLDERS_OF_THE_SYSTEM = ("/usr/local/include", "/usr/include")


class Tester:
    def __init__(
        self, expander: Expander, includes: Includes, reporter: Reporter, host_flags: Sequence[str]
    ) -> None:
        self._expander, self._includes, self._reporter = expander, includes, reporter
        self._host_flags = host_flags
        self._names: set[str] = set()
        self._is_in_doubt = False
        self._gaps: Tokens = []
        self._doubts: dict[Token, tuple[Token, Doubt]] = {}  # by the 0 that stands for the name

    def holds(self, directive: Token, line: Tokens) -> bool:
        if directive.text.endswith("def"):
            answer = self._defined(directive, line)
            self._weigh(answer)
            return (answer.text == "1") != directive.text.endswith("ndef")
        # Twice, because a macro may expand to `defined`.
        expanded = self._expander.expand_condition(self._answered(line), self._names)
        return conditions.holds(directive, list(self._answered(expanded)), self._weigh)

    @property
    def has_findings(self) -> bool:
        return bool(self._names) or self._is_in_doubt

    def take_findings(self) -> tuple[set[str], bool, Tokens]:
        """Since the last call: the macros tested, whether one is in doubt, and the gaps."""
        findings = self._names, self._is_in_doubt, self._gaps
        self._names, self._is_in_doubt, self._gaps, self._doubts = set(), False, [], {}
        return findings

    def _answered(self, line: Tokens) -> Iterator[Token]:
        index = 0
        while index < len(line):
            token = line[index]
            index += 1
            if token.text != "defined" and not self._is_query(token.text):
                yield token
                continue
            if token.text == "defined" and index < len(line) and line[index].kind == "NAME":
                operand, index = line[index : index + 1], index + 1
            else:
                close = closing_parenthesis(line, index, token)
                operand, index = line[index + 1 : close], close + 1
            yield self._answer(token, operand)

    def _is_query(self, name: str) -> bool:
        return name in _QUERIES and name not in self._expander.macros

    def _answer(self, query: Token, operand: Tokens) -> Token:
        if query.text == "defined":
            return self._defined(query, operand)
        if query.text in _INCLUDE_QUERIES:
            return self._has_include(query, operand)
        value = features.answer(query.text, spell(operand), self._expander.macros)
        return query.respelled("NUMBER", str(int(value)))

    def _defined(self, query: Token, operand: Tokens) -> Token:
        self._names.add(name := macro_name(query, operand))
        is_defined = name in self._expander.macros or name in _QUERIES
        answer = query.respelled("NUMBER", str(int(is_defined)))
        if not is_defined and (doubt := self._doubt_about(name)):
            self._doubts[answer] = operand[0], doubt
        return answer

    def _has_include(self, query: Token, operand: Tokens) -> Token:
        header, is_quoted = header_name(query, operand, self._expander)
        is_found = headers.is_ours(header) or self._includes.find(query, header, is_quoted)
        answer = query.respelled("NUMBER", "1" if is_found else "0")
        for folder in () if is_found else _FOLDERS_OF_THE_SYSTEM:
            if self._includes.disk.is_file(os.path.join(folder, header)):
                reason = f"'{header}' is in {folder}, which is searched only if -I names it"
                self._doubts[answer] = query, Doubt(reason, False)
        return answer

    def _doubt_about(self, name: str) -> Doubt | None:
        is_settled = name in self._expander.macros.undefined
        return None if is_settled else doubt_about(name, self._host_flags)

    def _weigh(self, operand: Token) -> None:
        """For each operand that has a say in the result. A name that is left counts as 0."""
        name, doubt = self._doubts.get(operand, (operand, None))
        if operand.kind == "NAME":
            self._names.add(name.text)
            doubt = self._doubt_about(name.text) or self._missing_header_for(name.text)
        if doubt:
            self._is_in_doubt = True
            self._gaps += [gaps.for_macro(name)] * doubt.is_unknown
            message = f"'{name.text}' counts as 0 here, but {doubt.reason}"
            self._reporter.warn("unknown-macro", name, message)

    def _missing_header_for(self, name: str) -> Doubt | None:
        """A "quoted" header has a warning of its own. Names like `_MSC_VER` are a compiler's."""
        if name.startswith("_") or name in self._expander.macros.undefined:
            return None
        for header in reversed(self._includes.missing):
            from ..inclusion.system_headers import may_define  # most compiles never get here

            if not header.is_quoted and may_define(header.name, name):
                return Doubt(f"{gaps.not_found(header.name)}, and may define it", False)
        return None
