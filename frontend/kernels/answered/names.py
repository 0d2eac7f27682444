"""Gives a whole program's kernels the names, and the launches, that our own search gives them.

A bounds file must mean the same kernels to both commands. The host compiler does not say where a
kernel is launched, so where that could change a name the file is searched after all.
"""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence

from ....core.host_answers import Builtin, Instance, Named, Number
from ...model.entities import Scope
from ...source import Tokens
from ...syntax.brackets import kind_at, start_of_group
from ...syntax.declarations import ClassDeclaration, FunctionDeclaration
from ..host.instances.relevance import LAUNCHERS
from ..host.search import Search
from ..reading import naming
from ..reading.launch import Launch


def are_plain(found: Mapping[Launch, Instance], search: Search) -> bool:
    """Whether the search would surely give these kernels the names that they get without it."""
    stems = {launch: naming.stem_of(launch) for launch in found}
    counts = Counter(stems.values())
    defined = Counter(
        each.name
        for each in search.placed
        if isinstance(each.declaration, (FunctionDeclaration, ClassDeclaration))
        if each.declaration.body and each.name != "operator()"
    )
    places = Counter((stems[each], each.token) for each in found)
    for launch, instance in found.items():
        stem, functor = stems[launch], launch.functor
        # The host compiler may leave out an inline namesake that nothing uses.
        if defined[stem.partition("<")[0]] > 1 or (launch.tag and not _is_simple(instance.name)):
            return False
        if functor and functor.closure and not launch.tag and _is_in_generic_lambda(functor.scope):
            return False
        is_in_order = not launch.tag and _is_launched_in_place(launch, search.tokens)
        if counts[stem] > 1 and not (is_in_order and places[stem, launch.token] == 1):
            return False
    return True


def counterparts(found: Sequence[Launch], searched: Sequence[Launch]) -> dict[Launch, Launch]:
    """The search's launch for each kernel, by the first of ever more details that tells it."""
    pairs: dict[Launch, Launch] = {}
    details = {each: _details(each) for each in (*found, *searched) if not each.error}
    for count in range(1, len(next(iter(details.values()), ())) + 1):
        ours: dict[object, list[Launch]] = defaultdict(list)
        theirs: dict[object, list[Launch]] = defaultdict(list)
        taken = {*pairs, *pairs.values()}
        for side, launches in ((ours, found), (theirs, searched)):
            for each in (each for each in launches if each in details and each not in taken):
                side[details[each][:count]].append(each)
        pairs |= {
            e[0]: theirs[key][0] for key, e in ours.items() if len(e) == len(theirs[key]) == 1
        }
    return pairs


def names_of(found: Sequence[Launch], given: Mapping[Launch, str]) -> list[str]:
    """A kernel that the search has not found keeps its own name, unless that is taken."""
    own = dict(zip(found, naming.kernel_names([*found]), strict=True))
    ordered = sorted(found, key=lambda each: each not in given)
    unique = naming.numbered([given.get(each) or own[each] for each in ordered])
    return [*map(dict(zip(ordered, unique, strict=True)).__getitem__, found)]


def text_of(launch: Launch) -> int:
    """Where the kernel is written. Both readings have the same tokens."""
    return (launch.functor or launch.enclosing).token.order


def _is_simple(name: object) -> bool:
    """A symbol spells enumerators and classes in another way than we do."""
    while isinstance(name, Named):
        for argument in name.arguments or ():
            if not isinstance(argument.type if isinstance(argument, Number) else argument, Builtin):
                return False
        name = name.outer
    return True


def _scopes_of_templates(innermost: Scope) -> Iterator[Scope]:
    scope: Scope | None = innermost
    while scope:
        yield from [scope] * bool(scope.template)
        scope = scope.parent


def _arguments_in(scope: Scope) -> list[str]:
    """But for the handler of a command group, which the search reads in place."""
    entities = (each for named in scope.names.values() for each in named)
    parts = (part for each in entities for part in getattr(each, "elements", [each]))
    values = (getattr(each, "type", None) or getattr(each, "value", each.name) for each in parts)
    return [text for text in map(str, values) if not text.startswith("sycl::handler")]


def _is_in_generic_lambda(scope: Scope) -> bool:
    return any(
        each.template and each.template.token.kind == "[" and _arguments_in(each)
        for each in _scopes_of_templates(scope)
    )


def _is_launched_in_place(launch: Launch, tokens: Tokens) -> bool:
    if launch.token.kind != "[" or kind_at(tokens, launch.token.order - 1) not in ("(", ","):
        return False
    return tokens[start_of_group(tokens, launch.token.order) - 1].text in LAUNCHERS


def _details(launch: Launch) -> tuple[object, ...]:
    named = launch.functor or launch.enclosing
    arguments = [text for each in _scopes_of_templates(named.scope) for text in _arguments_in(each)]
    properties = sorted(str((each.name, each.values)) for each in launch.properties)
    return (
        text_of(launch),
        (*arguments, *map(str, named.arguments)),
        (launch.kind, launch.dimensions, *properties),
        naming.stem_of(launch).partition("<")[0],
        naming.stem_of(launch),
    )
