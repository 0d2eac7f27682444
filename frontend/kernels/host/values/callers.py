"""Finds every call of a host function, or says why they cannot all be known.

Calls are found by name, so one of a namesake may be among them. That adds sizes and loses none.
Each `SourceError` here is worded as a reason for the user.
"""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress

from .....core.lazy import cached_property
from .....core.tuples import NamedTuple
from ....check.function import functions
from ....errors import SourceError
from ....model.entities import Function, Namespace, Scope
from ....names import lookup
from ....source import Token, Tokens
from ....syntax.brackets import inside, kind_at, skip_name, split
from ....syntax.declarations import FunctionDeclaration, VariableDeclaration
from ....syntax.lambdas import read_lambda
from ..definitions import Placed
from ..search import Search
from ..walk import HostWalk, Place, Places

# The language and the standard library call functions of these names where we do not see it.
_CALLED_UNSEEN = frozenset(
    """main begin end get swap allocate deallocate construct destroy insert push_back push_front
    emplace emplace_back""".split()
)


class OneSidedError(SourceError):
    """The answer may be another in the text that the host's compiler reads."""


class Call(NamedTuple):
    name: Token
    arguments: list[Tokens]
    scope: Scope


def identity_of(function: Function) -> object:
    """One definition may be made into several `Function`s."""
    return function.declaration.token, function.owner, function.arguments


class Callers:
    """For the files of one module."""

    def __init__(self, searches: Sequence[Search], trusts_text: bool = False) -> None:
        self.trusts_text = trusts_text  # to be the host's too
        self._files = [_File(each) for each in searches]
        self._calls: dict[object, list[Call]] = {}

    def of(self, function: Function) -> list[Call]:
        if (key := identity_of(function)) not in self._calls:
            self._calls[key] = self._find(function)
        return self._calls[key]

    def _find(self, function: Function) -> list[Call]:
        name, at = function.name, function.token
        own = next(each for each in self._files if each.search.unit is function.scope.unit)
        namesakes = own.declared[name]
        is_placed = any(each.declaration.token is function.declaration.token for each in namesakes)
        is_virtual = any(each.is_virtual for each in namesakes)
        if not (is_placed and name.isidentifier()) or is_virtual or name in _CALLED_UNSEEN:
            raise SourceError(at, "its function may be called without being named")
        is_private = own.is_private(function)
        if not is_private and not self.are_whole_program:
            remedy = "" if function.owner else "make it static, or "
            raise SourceError(at, f"other files may call '{name}'; {remedy}give all with --link")
        files = [own] if is_private else self._files
        for unit in (each.search.unit for each in files):
            text = unit.one_sided
            differs = text.is_anywhere or text.lacks_text or text.skipped or text.macros
            if any(each.is_quoted for each in unit.missing_headers):
                raise SourceError(at, f"a missing header may call '{name}'")
            if differs and not self.trusts_text:
                raise OneSidedError(at, f"text that only the host sees may call '{name}'")
        calls = [call for each in files for call in each.calls_of(function)]
        if not calls:
            raise SourceError(at, f"nothing here calls '{name}'")
        return calls

    @cached_property
    def are_whole_program(self) -> bool:
        """They have `main` and all that they use, so no other file's code gets to run."""
        placed = [each for file in self._files for each in file.search.placed]
        defined = {_signature(each) for each in placed if not _is_only_declared(each)}
        declared = Counter(each.name for each in placed)
        return any(each.name == "main" and each.code for each in placed) and not any(
            not each.name.isidentifier()
            or sum(len(file.mentions.get(each.name, ())) for file in self._files)
            > declared[each.name]
            for each in placed
            if _is_only_declared(each) and _signature(each) not in defined
        )


def _is_only_declared(placed: Placed) -> bool:
    declaration = placed.declaration
    if isinstance(declaration, FunctionDeclaration):
        needs_no_body = declaration.specifiers & {"default", "delete", "instantiation"}
        return declaration.body is None and not needs_no_body
    is_extern = isinstance(declaration, VariableDeclaration) and "extern" in declaration.specifiers
    return is_extern and not placed.code


def _signature(placed: Placed) -> tuple[str, int]:
    return placed.name, len(getattr(placed.declaration, "parameters", ()))


class _File:
    def __init__(self, search: Search) -> None:
        self.search = search
        self.mentions: dict[str, list[Token]] = defaultdict(list)
        self.declared: dict[str, list[Placed]] = defaultdict(list)
        for token in search.tokens:
            self.mentions[token.text].append(token)
        for placed in search.placed:
            self.declared[placed.name].append(placed)
        self._open: set[Token] = set()  # the templates whose instances are being looked for
        frames = {site.scope.frame for site in search.sites if site.scope and site.scope.frame}
        self._kernels = {token for frame in frames for token in frame.kernels}

    def is_private(self, function: Function) -> bool:
        """Whether no other file can call it."""
        outer = function.scope.enclosing
        while outer and not (isinstance(outer, Namespace) and not outer.name):
            outer = outer.scope.enclosing
        if outer and outer is not self.search.unit.root:
            return True
        specifiers, namesakes = function.declaration.specifiers, self.declared[function.name]
        if "static" in specifiers and not function.owner:
            return True
        # Another file would need the definition of these, which no header holds.
        own = next(e for e in namesakes if e.declaration.token is function.declaration.token)
        is_inline = own.is_templated or own.classes or "inline" in specifiers
        return bool(is_inline) and all(
            each.declaration.token.written_at.source.name == self.search.unit.file
            for each in namesakes
        )

    def calls_of(self, function: Function) -> Iterator[Call]:
        if self.search.is_asked_for(function):
            message = f"'{function.name}' is instantiated for callers elsewhere"
            raise SourceError(function.token, message)
        for use, scope in self._uses_of(function.name, is_member=function.owner is not None):
            yield from self._call(function, use, scope)

    def _uses_of(self, name: str, is_member: bool) -> Iterator[tuple[Token, Scope]]:
        """Each mention in host code, once for each instance of the function that holds it."""
        tokens = self.search.tokens
        declarations = {each.declaration.token for each in self.declared[name]}
        others = ("class", "struct", *(() if is_member else (".", "->")))
        pending = {
            token.order
            for token in self.mentions[name]
            if token not in declarations and token.order not in self._in_kernels
            if kind_at(tokens, token.order - 1) not in others
        }
        places = Places(pending)
        for placed in (each for each in self.search.placed if places.among(each.code)):
            if (instances := self.search.functions_of(placed)) is None:
                instances = self._instances_of(placed)
            if not instances:
                pending.difference_update(places.among(placed.code))
            for caller in instances:
                for place in self._walk(caller, placed, places):
                    pending.discard(place.order)
                    yield tokens[place.order], place.scope
        if pending:
            raise SourceError(tokens[min(pending)], f"this use of '{name}' is not followed")

    def _instances_of(self, template: Placed) -> list[Function]:
        """Of one that launches nothing itself, so that the search has passed it by."""
        name, token = template.name, template.declaration.token
        error = SourceError(token, f"the instances of '{name}' are not known")
        is_function = isinstance(template.declaration, FunctionDeclaration)
        is_plain = is_function and name.isidentifier() and not template.class_names
        is_explicit = any("instantiation" in e.declaration.specifiers for e in self.declared[name])
        if not is_plain or is_explicit or token in self._open:
            raise error
        self._open.add(token)
        try:
            found = [self.search.instances_at(*each) for each in self._uses_of(name, False)]
        finally:
            self._open.remove(token)
        if name in _CALLED_UNSEEN or not all(found):
            raise error
        own = (e for each in found for e in each if e.declaration.token is token)
        return [each for each in dict.fromkeys(own) if isinstance(each, Function)]

    @cached_property
    def _in_kernels(self) -> set[int]:
        tokens = self.search.tokens
        lambdas = ((t.order, read_lambda(tokens, t.order)) for t in self._kernels if t.kind == "[")
        return {
            order
            for at, found in lambdas
            for order in (range(at + tokens[at].width, found[1]) if found else ())
        }

    def _walk(self, caller: Function, placed: Placed, places: Places) -> Iterator[Place]:
        scope = functions.enter(caller, is_host=True)[0]
        assert scope.frame is not None
        scope.frame.kernels = set(self._kernels)
        walk = HostWalk(places, scope.frame, trusts_submit=not self.declared["submit"])
        if isinstance(placed.declaration, VariableDeclaration):
            steps = walk.expression(placed.code, scope)
        else:
            steps = walk.function(caller, scope)
        return (step for step in steps if isinstance(step, Place))

    def _call(self, function: Function, use: Token, scope: Scope) -> Iterator[Call]:
        """Nothing if the name surely stands for something else."""
        tokens = self.search.tokens
        is_qualified = kind_at(tokens, use.order - 1) in ("::", ".", "->", "template")
        found = [] if is_qualified else lookup.unqualified(scope, use.text, use)
        if found and found[0].scope.frame and not lookup.is_function(found[0]):
            return
        end = skip_name(tokens, use.order, lookup.value_test(scope))
        if kind_at(tokens, end) != "(":
            raise SourceError(use, f"'{use.text}' may be called through a pointer")
        arguments = [*filter(None, split(inside(tokens, end), lookup.value_test(scope)))]
        if any(each[-1].kind == "..." for each in arguments):
            raise SourceError(use, f"'{use.text}' is called with a pack")
        if function.scope.unit is scope.unit:
            with suppress(SourceError):
                if self.search.is_other_instance(function, use, scope):
                    return
        takers = [e for e in self.declared[use.text] if _takes(e, len(arguments))]
        count = len(function.declaration.parameters)
        if not takers or any(_signature(each)[1] == count for each in takers):
            yield Call(use, arguments, scope)


def _takes(placed: Placed, count: int) -> bool:
    """Whether a call with that many arguments may be one of this function."""
    if not isinstance(placed.declaration, FunctionDeclaration):
        return False
    parameters = placed.declaration.parameters
    least = sum(not (each.initializer or each.is_pack) for each in parameters)
    is_open = placed.declaration.has_ellipsis or any(each.is_pack for each in parameters)
    return least <= count and (is_open or count <= len(parameters))
