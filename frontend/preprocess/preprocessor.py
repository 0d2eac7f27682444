"""Directives: reads a file and all that it includes into one list of macro-expanded tokens.

Files are read by a generator that obeys each directive as it passes and yields the text in
between, so the expander always sees the macros that are in force at the token it asks for.
"""

from __future__ import annotations

import itertools
import re
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from ...core.lazy import cached_property
from .. import limits
from ..constants import literals
from ..diagnostics import Reporter
from ..errors import LimitError, SourceError
from ..records import record
from ..source import Source, Token, Tokens, spell
from ..syntax.brackets import kind_at
from . import gaps
from .conditional.sides import GPU_MACROS, TARGET_MACROS, OneSidedText, includes_own_header
from .expansion.computed import computed_macros
from .expansion.definitions import Macro, macro_name, read_definition
from .expansion.macro_table import MacroTable
from .expansion.macros import Expander
from .inclusion import headers
from .inclusion.file_system import FileSystem, Snapshot
from .inclusion.includes import Includes, OpenFile, header_name
from .inclusion.search_path import Folders
from .lexer import continued_comments, lex_at
from .strays import refuse_pasted

if TYPE_CHECKING:
    from .conditional.testing import Tester


@record
class _Conditional:
    opening: Token
    is_active: bool
    is_settled: bool  # no later branch may be taken
    saw_else: bool = False
    is_one_sided: bool = False  # the host may take another branch
    tests_device: bool = False  # and surely does
    gap: Token | None = None  # if it tests a macro whose value is unknown


class Preprocessor:
    def __init__(
        self,
        reporter: Reporter,
        folders: Folders = Folders(),  # noqa: B008
        standard: str = "c++20",
        host_flags: Sequence[str] = (),
        snapshot: Snapshot | None = None,
    ) -> None:
        self.includes = Includes(folders, FileSystem(snapshot))
        self.macros = MacroTable(standard)
        self.macros.computed = computed_macros(self.includes)
        self.includes_our_dpct = False
        self.includes_math_h = False
        self.forbidden: set[str] = set()  # the liberties that pragmas take from the optimiser
        self.one_sided = OneSidedText()
        self._one_sided_depth = 0
        self._has_doubts = False
        self._reporter = reporter
        self._expander = Expander(self.macros)
        self._host_flags = host_flags
        self._tested: set[str] = set()
        self._branches_on_gpu = False
        self._guesses = gaps.Guesses()

    @cached_property
    def _tester(self) -> Tester:
        from .conditional.testing import Tester

        return Tester(self._expander, self.includes, self._reporter, self._host_flags)

    @property
    def has_gaps(self) -> bool:
        return bool(self.includes.missing) or self._has_doubts

    @property
    def tests_architecture(self) -> bool:
        is_named = any(name.startswith(TARGET_MACROS) for name in self._tested)
        return is_named or "__SYCL_CUDA_ARCH__" in self._expander.used

    @property
    def tests_for_gpu(self) -> bool:
        """Whether the file may have other code for a device without PTX."""
        is_used = not self._expander.used.isdisjoint(GPU_MACROS)
        return self._branches_on_gpu or is_used or self.tests_architecture

    def run(self, source: Source) -> Tokens:
        self.includes.open_files[:] = [OpenFile(source)]
        output: Tokens = []
        stream = self._expander.expanding(itertools.chain.from_iterable(self._read(source)))
        for token in stream:
            if token.text == "_Pragma":
                output += self._pragma_operator(token, list(itertools.islice(stream, 3)))
            else:
                output.append(token)
        return self._guesses.marked(output)

    def run_file(self, header: str) -> Tokens:
        """For `-include`, whose file must exist."""
        missing = len(self.includes.missing)
        tokens = self.run(Source("<command line>", f'#include "{header}"'))
        for each in self.includes.missing[missing:]:
            if each.name == header:
                raise SourceError(each.token, f"cannot find '{header}'")
        return tokens

    def _read(self, source: Source) -> Iterator[Tokens]:
        stack: list[_Conditional] = []
        is_plain = source.text.isascii() and "\0" not in source.text
        runs = self.includes.runs_of(source)
        for place in continued_comments(source, runs):
            message = "this comment ends in a backslash, so the next line is part of it"
            self._reporter.warn("comment", place, message)
        for index, run in enumerate(runs):
            is_active = not stack or stack[-1].is_active
            if not is_plain:
                refuse_pasted(_read_as_code(run, is_active))
            if self._one_sided_depth:
                self.one_sided.add(run, is_active)
                for gap in (each.gap for each in stack if each.gap and is_active):
                    self._guesses.add(run, gap)
                if not is_active and includes_own_header(run):
                    self.one_sided.is_anywhere |= any(each.tests_device for each in stack)
            if run[0].kind != "DIRECTIVE":
                if is_active:
                    yield run
            elif len(run) == 1:
                continue
            elif self._conditional(stack, run[1], run[2:]):
                if self._tester.has_findings:
                    yield self._note_findings(stack[-1], runs[index + 1 : index + 3])
            elif is_active:
                yield from self._directive(run[1], run[2:])
        if stack:
            raise SourceError(stack[-1].opening, f"'#{stack[-1].opening.text}' has no '#endif'")

    def _note_findings(self, top: _Conditional, following: list[Tokens]) -> Tokens:
        """What the last condition has tested. Returns its gaps."""
        names, is_in_doubt, unknown = self._tester.take_findings()
        self._has_doubts |= is_in_doubt
        self._tested |= names
        if any(name in self.macros for name in names.intersection(GPU_MACROS)):
            self._branches_on_gpu |= not _guards_only_bounds(following)
        tests_device = self.one_sided.is_told_by(names)
        if (is_in_doubt or tests_device) and not top.is_one_sided:
            top.is_one_sided, top.tests_device = not _guards_only_bounds(following), tests_device
            self._one_sided_depth += top.is_one_sided
        top.gap = unknown[-1] if unknown else top.gap
        return unknown

    def _conditional(self, stack: list[_Conditional], name: Token, line: Tokens) -> bool:
        """Obeys the directive if it is one of the `#if` family."""
        if name.text in ("if", "ifdef", "ifndef"):
            is_reached = not stack or stack[-1].is_active
            is_taken = is_reached and self._tester.holds(name, line)
            stack.append(_Conditional(name, is_taken, is_taken or not is_reached))
        elif name.text not in ("elif", "elifdef", "elifndef", "else", "endif"):
            return False
        elif not stack:
            raise SourceError(name, f"'#{name.text}' without '#if'")
        elif name.text == "endif":
            self._one_sided_depth -= stack.pop().is_one_sided
        elif (top := stack[-1]).saw_else:
            raise SourceError(name, f"'#{name.text}' after '#else'")
        else:
            top.saw_else = name.text == "else"
            top.is_active = not top.is_settled and (top.saw_else or self._tester.holds(name, line))
            top.is_settled |= top.is_active
        return True

    def _directive(self, name: Token, line: Tokens) -> Iterator[Tokens]:
        match name.text:
            case "define":
                self._define(read_definition(name, line))
            case "undef":
                self.macros.undefine(macro_name(name, line))
            case "include" | "include_next":
                yield from self._include(name, line)
            case "pragma":
                yield self._pragma(name, line)
            case "error":
                self._reporter.error(SourceError(name, f"#error {spell(line)}"))
            case "warning":
                self._reporter.warn("warning-directive", name, f"#warning {spell(line)}")
            case "line":
                _renumber(name, self._expander.expand(line), (line or [name])[-1])
            case _ if name.kind == "NUMBER":  # as in another preprocessor's output
                _renumber(name, [name, *line], (line or [name])[-1])
            case other if other != "ident":
                self._reporter.error(SourceError(name, f"unknown directive '#{other}'"))

    def _define(self, macro: Macro) -> None:
        earlier = self.macros.define(macro)
        if earlier and not earlier.means_the_same_as(macro):
            notes = [(earlier.name, "the earlier definition is here")]
            self._reporter.warn(
                "macro-redefined", macro.name, f"macro '{macro.name.text}' redefined", notes
            )

    def _include(self, directive: Token, line: Tokens) -> Iterator[Tokens]:
        header, is_quoted = header_name(directive, line, self._expander)
        found, open_files = (
            self.includes.find(directive, header, is_quoted),
            self.includes.open_files,
        )
        if found is None and headers.is_ours(header):
            self.macros.include(header)
            self.includes_our_dpct |= header.startswith("dpct/")
            self.includes_math_h |= header in ("math.h", "dpct/dpct.hpp")
        elif found is None:
            self.includes.missing.append(missing := gaps.MissingHeader(line[0], header, is_quoted))
            yield [gaps.for_header(missing)]
        elif not self.includes.would_be_empty(found.path, self.macros):
            if len(open_files) > limits.INCLUDE_DEPTH:
                raise LimitError(directive, f"includes nest deeper than {limits.INCLUDE_DEPTH}")
            source = self.includes.read(found.path, line[0])
            open_files.append(OpenFile(source, found.next_folder))
            yield from self._read(source)
            open_files.pop()

    def _pragma(self, directive: Token, line: Tokens) -> Tokens:
        """Pragmas that later phases obey stay in the stream, between PRAGMA and END_PRAGMA."""
        match [token.text for token in line]:
            case ["once"]:
                self.includes.read_only_once(directive.written_at.source.name)
            case ["push_macro", "(", quoted, ")"]:
                self.macros.push(quoted[1:-1])
            case ["pop_macro", "(", quoted, ")"]:
                self.macros.pop(quoted[1:-1])
            case ["GCC", "error", *_]:
                self._reporter.error(SourceError(directive, f"#pragma {spell(line)}"))
            case ["GCC", "warning", *_]:
                self._reporter.warn("warning-directive", directive, f"#pragma {spell(line)}")
            case ["unroll" | "nounroll" | "pack" as name, *_]:
                opening = line[0].respelled("PRAGMA", f"#pragma {name}")
                return [opening, *line[1:], directive.respelled("END_PRAGMA", "")]
            case [_, *_]:
                from .pragmas import forbidden_by

                self.forbidden |= forbidden_by(directive, line)
        return []

    def _pragma_operator(self, keyword: Token, operand: Tokens) -> Tokens:
        if [each.kind for each in operand] != ["(", "STRING", ")"]:
            raise SourceError(keyword, "'_Pragma' takes a string literal in parentheses")
        text = re.sub(r'\\(["\\])', r"\1", operand[1].text.partition('"')[2][:-1])
        return self._expander.expand(self._pragma(keyword, lex_at(keyword, " " + text)))


def _renumber(directive: Token, line: Tokens, last: Token) -> None:
    if not line or not re.fullmatch("[0-9]{1,10}", line[0].text):
        raise SourceError(directive, "'#line' needs a line number")
    has_name = kind_at(line, 1) == "STRING"
    name = literals.string(line[1:2]).decode("utf-8", "surrogateescape") if has_name else None
    directive.source.renumber(last.line + 1, int(line[0].text), name)


def _guards_only_bounds(following: list[Tokens]) -> bool:
    """Whether an `#if` holds `intel::` attributes and no other code, as a patch writes it."""
    if len(following) < 2 or [token.text for token in following[1][:2]] != ["#", "endif"]:
        return False
    bound = r'\[\[intel::[^][]*]]|_Pragma\("clang diagnostic (?:[^"\\]|\\.)*"\)'
    return bool(re.fullmatch(f"(?:{bound})+", "".join(token.text for token in following[0])))


def _read_as_code(run: Tokens, is_active: bool) -> Tokens:
    """The tokens that must be C++. Messages, file names and skipped text need not be."""
    if run[0].kind == "DIRECTIVE":
        is_free_text = run[1:] and run[1].text in ("error", "warning", "define", "pragma")
        is_file_name = run[2:] and run[2].kind == "<"
        return run[: 2 if not is_active else 3 if is_free_text or is_file_name else None]
    if is_active:
        return run
    return [one for one, after in itertools.pairwise(run) if after.kind == "#"]  # hides a directive
