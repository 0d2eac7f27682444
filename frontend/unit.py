"""The state of one translation unit."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any, TypeVar

from ..core.description import LaunchingTemplate
from ..core.diagnostics import proposal
from . import limits
from .diagnostics import Reporter
from .dialects import CPP20
from .errors import ExhaustedError, SourceError, UnknownNameError
from .library import loader
from .model.entities import Argument, Function, Namespace, Scope, Variable
from .model.tree import Expression, FunctionName
from .model.types import Signature, Value, weight_of
from .preprocess import gaps
from .preprocess.conditional.sides import OneSidedText
from .source import Source, Token, Tokens
from .syntax.declarations import Declaration

Found = TypeVar("Found")
Call = tuple[Function, Sequence[Expression]]


class NeedsNewUnit(Exception):
    pass


def nested_too_deeply(use: Token) -> ExhaustedError:
    limit = f"{limits.INSTANTIATION_DEPTH:,}"
    return ExhaustedError(
        use, f"templates, or definitions that need others, nest deeper than {limit}"
    )


class _Instantiating:
    def __init__(self, unit: Unit, token: Token, what: object) -> None:
        self._unit, self._token, self._what = unit, token, what

    def __enter__(self) -> None:
        if self._unit.depth >= limits.INSTANTIATION_DEPTH:
            raise self._started_here(nested_too_deeply(self._token))
        self._unit.depth += 1

    def __exit__(self, kind: object, error: BaseException | None, traceback: object) -> None:
        self._unit.depth -= 1
        if isinstance(error, SourceError):
            name = getattr(self._what, "qualified_name", self._what)
            raise error.noting(self._token, f"in '{name}', needed here") from None
        if isinstance(error, ExhaustedError):
            self._started_here(error)

    def _started_here(self, exhausted: ExhaustedError) -> ExhaustedError:
        exhausted.error.notes = [(self._token, "it all starts here")]
        return exhausted


class Unit:
    """The library as far as it has been read, and one file at a time: see reuse.py."""

    def __init__(self) -> None:
        nowhere = Token("NAME", "", Source("<sycl2ptx>", "", is_library=True), 0, False)
        self.root = Namespace("", nowhere, Scope(self))
        self.loaded: set[str] = set()  # the library's files
        self.out_of_line: dict[str, list[tuple[Declaration, Scope]]] = {}
        self.outcomes: dict[object, Any] = {}  # of trying a library function as an overload
        self.signatures: dict[tuple[Argument, ...], Signature] = {}
        self.shared_instances = 0
        self.is_customized = False  # the file changes what the library's code means
        self.is_new = True
        self.forget_file()

    def forget_file(self) -> None:
        self.file = ""
        self.standard = CPP20  # the file's `__cplusplus`
        self.reporter = Reporter()
        self.missing_headers: list[gaps.MissingHeader] = []
        self.includes_our_dpct = False
        self.includes_math_h = False
        self.memoized: list[tuple[dict[Any, Any], tuple[Argument, ...]]] = []  # tables, and keys
        self.template_names = set(loader.index()["templates"])
        self.out_of_line = {
            name: of_library
            for name, written in self.out_of_line.items()
            if (of_library := [each for each in written if each[0].token.source.is_library])
        }
        self.defaulting_parameters: set[str] = set()  # see templates/arguments.py
        self.specialized_names: set[str] = set()
        self.referenced: list[Variable] = []  # a template argument names one by its index here
        self.function_arguments: list[FunctionName] = []  # see templates/function_arguments.py
        self.braced_arguments: list[Expression] = []  # until a parameter gives them a type
        self.object_arguments: dict[tuple[object, ...], Value] = {}  # see templates/values.py
        self.has_rewritten_bodies = False  # see kernels/building/work_group_scope.py
        self.runs_host_code = False  # the file is part of a whole program
        self.set_by_host: set[str] = set()  # specialization constants
        self.range_with_offset: Token | None = None
        self.one_sided = OneSidedText()
        # Whether the host's compiler may give an expression another value than we do.
        self.differs_on_host: Callable[[Tokens, Scope], bool] = lambda tokens, scope: True
        self.kernel_names: list[str] = []  # also of those that are left out or fail
        self.launching_templates: list[LaunchingTemplate] = []
        self.wants_only_requested = False  # the kernels of `--instantiate`, and not the file's own
        self.linked: list[Unit] = []
        self.parsed: dict[tuple[object, ...], Any] = {}  # see `parse_once`
        self.tokens_left = limits.REREAD_TOKENS  # to which the file adds its own
        self.depth = self._instances = 0
        self._noted: tuple[int, list[Call]] | None = None

    def customize(self) -> None:
        """The file takes a hand in the library, whose code may have been checked without it."""
        self.is_customized = True
        if not self.is_new:
            raise NeedsNewUnit

    def memoize(self, table: dict[Any, Found], key: tuple[Argument, ...], found: Found) -> Found:
        self.memoized.append((table, key))
        return table.setdefault(key, found)

    def parse_once(self, parse: Callable[[Tokens], Found], tokens: Tokens) -> Found:
        """For what depends on no scope, and so is the same in each instance of a template."""
        key = parse, tokens[0], tokens[-1], len(tokens)
        if (found := self.parsed.get(key)) is None:
            found = self.parsed[key] = parse(tokens)
        return found

    def count_tokens(self, count: int, use: Token) -> None:
        self.tokens_left -= count
        if self.tokens_left < 0:
            what = "templates and default arguments"
            raise ExhaustedError(use, f"{what} expand to more than {limits.REREAD_TOKENS:,} tokens")

    def count_instance(self, arguments: Sequence[Argument], use: Token) -> None:
        self._instances += 1
        if self._instances > limits.INSTANCES:
            raise ExhaustedError(use, f"templates have more than {limits.INSTANCES:,} instances")
        if weight_of(arguments) > limits.TEMPLATE_ARGUMENTS:
            message = f"a template has more than {limits.TEMPLATE_ARGUMENTS:,} arguments"
            raise ExhaustedError(use, f"{message}, with those of its arguments")

    def instantiating(self, token: Token, what: object) -> _Instantiating:
        """Errors inside get a note that says what was being instantiated, and for whom."""
        return _Instantiating(self, token, what)

    @contextmanager
    def noting_calls(self) -> Iterator[list[Call]]:
        """Collects the calls that are checked meanwhile, but not those inside their callees."""
        self._noted = self.depth, []
        try:
            yield self._noted[1]
        finally:
            self._noted = None

    def note_call(self, function: Function, arguments: Sequence[Expression]) -> None:
        if self._noted and self._noted[0] == self.depth:
            self._noted[1].append((function, arguments))

    def report(self, error: SourceError) -> None:
        """Proposals are slow and most unknown names are the host's, so they are made only here."""
        if gap := next(filter(gaps.is_gap, [error.token, *(at for at, _ in error.notes)]), None):
            notes = [note for note in error.notes if note[0] is not gap]
            error = SourceError(gap, gaps.error_at(gap).message, notes)
        elif self.reporter.shows_more_errors:
            hint = proposal(error.token.text, error.candidates()) if error.candidates else ""
            suspects = sorted(self.missing_headers, key=lambda header: not header.is_quoted)
            blamed = [(each.token, gaps.may_declare(each)) for each in suspects[:3]]
            notes = error.notes + blamed * isinstance(error, UnknownNameError)
            error = type(error)(error.token, error.message + hint, notes)
        self.reporter.error(error)
