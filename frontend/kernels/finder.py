"""From preprocessed tokens to typed kernels."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from fnmatch import fnmatchcase
from typing import TYPE_CHECKING

from ...core import progress
from ...core.description import DeviceLimits, LaunchSite
from ...core.diagnostics import proposal
from ..errors import TOO_DEEP, ExhaustedError, LimitError, SourceError
from ..names import declare, lookup
from ..preprocess.lexer import lex_runs
from ..source import Source, Tokens
from ..syntax.outline import outline, template_names
from ..syntax.sealing import seal
from ..unit import Unit
from .building import attribute_site, kernel
from .building.kernel import Kernel
from .host.search import Search, Site
from .host.values import settings
from .reading import launches, naming, properties
from .reading.launch import Launch

if TYPE_CHECKING:
    from ...core.host_answers import Answers
    from ...core.program_kernels import Hosted
    from .all_sizes import Searched

Files = Sequence[tuple[Unit, Tokens]]
Reader = Callable[[bool], Files]  # gives the files in new units; if asked, as the host sees them

_NO_KERNEL = "there is no kernel in this file: no parallel_for, single_task or free function kernel"


def find_kernels(
    files: Files,
    limits: DeviceLimits,
    globs: Sequence[str],
    instantiate: Sequence[str],
    read_again: Reader,
    infers: bool,
) -> Iterator[Kernel]:
    """Those that match `globs` and compile, each as it is asked for. Everything else is reported.

    `infers` asks for all the local sizes that inference needs: see all_sizes.py.
    """
    reporter, file = files[0][0].reporter, files[0][0].file
    searches = _prepare_all(files)
    sites = _find_launches(searches, instantiate)
    if infers:
        _add_all_sizes((searches, sites), read_again, instantiate)
    of_files = ([e for e in sites if e.enclosing.scope.unit is unit] for unit, _ in files)
    found = [launch for each in of_files for launch in _distinct(each)]
    uninstantiated = [template for search in searches for template in search.uninstantiated()]
    for template in () if files[0][0].wants_only_requested else uninstantiated:
        message = f"nothing here instantiates '{template.name}', so its kernels are not compiled"
        reporter.warn("uninstantiated-kernel", template.token, f"{message}; see --instantiate")
    if not found and not uninstantiated and not reporter.error_count:
        reporter.error_in_file(file, _NO_KERNEL)
    names = files[0][0].kernel_names = naming.kernel_names(found)
    if templates := [each for search in searches for each in search.launching_templates]:
        from .launching_templates import described

        files[0][0].launching_templates = described(templates, dict(zip(names, found, strict=True)))
    for glob in globs:
        if found and not any(_matches(name, glob) for name in names):
            known = ", ".join(names) + proposal(glob, names)
            reporter.error_in_file(
                file, f"'{glob}' matches none of the kernels, which are: {known}"
            )
    attribute_site.count_sharers(found)
    built = (
        _build(launch, name, symbol, limits)
        for launch, name, symbol in _named(found, names)
        if not globs or any(_matches(name, glob) for glob in globs)
    )
    return filter(None, built)


def build_instances(
    files: Files, limits: DeviceLimits, answers: Answers, read_again: Reader, infers: bool
) -> tuple[list[Kernel], list[Hosted]]:
    """The kernels that the host compiler has found in the first file. The others are linked."""
    from ...core.program_kernels import Hosted
    from .answered.launches import read_launches
    from .answered.names import are_plain
    from .answered.pieces import needs_of, pieces_of

    for each, _ in files:
        each.runs_host_code = True
    searches = _prepare_all(files)
    for search in searches:
        search.unit.linked = [other.unit for other in searches if other is not search]
    unit, found = searches[0].unit, read_launches(searches[0], answers)
    kernels, hosted = [], []
    names = naming.kernel_names([*found])
    if found and (infers or not are_plain(found, searches[0])):
        names = _searched_names([*found], lambda as_host: read_again(as_host)[:1], infers)
    unit.kernel_names = names
    for launch, name, symbol in _named([*found], names):
        instance = found[launch]
        try:
            if made := _build(launch, name, symbol, limits):
                pieces = pieces_of(made, launch, instance)
                kernels.append(made)
                hosted.append(Hosted(instance.symbol, pieces, needs_of(made, launch)))
        except SourceError as error:
            unit.report(error)
    return kernels, hosted


def _named(found: list[Launch], names: list[str]) -> Iterator[tuple[Launch, str, str]]:
    """With the symbol of each."""
    named = [*zip(found, names, naming.symbols(names), strict=True)]
    return progress.through(named, "checking kernels")


def _matches(name: str, glob: str) -> bool:
    return name == glob or fnmatchcase(name, glob)


def _prepare(unit: Unit, tokens: Tokens) -> Search:
    """Outlines the file, and enters its names."""
    root = unit.root.members
    unit.tokens_left += len(tokens)
    if unit.is_new:
        declare.declare_library_namespaces(unit.root)
    if unit.includes_math_h and tokens:
        declare.declare_math_overloads(root, tokens[0])
    declarations = []
    for declaration in outline(tokens, lookup.value_test(root)):
        declarations.append(declaration)
        declare.declare(root, declaration)
    unit.template_names |= template_names(declarations)
    unit.set_by_host = settings.specialization_constants(tokens, declarations)
    unit.range_with_offset = settings.range_with_offset(tokens)
    return Search(unit, tokens, declarations)


def _find_launches(searches: list[Search], instantiate: Sequence[str]) -> list[Launch]:
    """One for each site."""
    requests: dict[Search, list[Tokens]] = {search: [] for search in searches}
    for name in (run for text in instantiate for run in lex_runs(Source("--instantiate", text))):
        # It goes to the first file that knows it; if none does, the first file complains.
        search = next((each for each in searches if each.knows(name)), searches[0])
        requests[search].append(seal(name, len(search.tokens)))
    found: list[Launch] = []
    for search in searches:
        search.unit.linked = [other.unit for other in searches if other is not search]
        search.run(requests[search])
        found += filter(None, [_read(site, search) for site in search.sites])
    return found


def _search_quietly(files: Files, instantiate: Sequence[str] = ()) -> Searched:
    """For a second reading, whose errors nobody hears. It finds nothing if it has any."""
    reporter = files[0][0].reporter
    with suppress(SourceError, ExhaustedError):
        if not reporter.error_count:
            searches = _prepare_all(files)
            found = _find_launches(searches, instantiate)
            return (searches, found) if not reporter.error_count else ([], [])
    return [], []


def _add_all_sizes(searched: Searched, read_again: Reader, instantiate: Sequence[str] = ()) -> None:
    from .all_sizes import add_all_sizes

    add_all_sizes(searched, lambda: _search_quietly(read_again(True), instantiate))


def _searched_names(found: list[Launch], read_again: Reader, infers: bool) -> list[str]:
    """For a whole program. If it `infers`, the kernels get the searched launches too."""
    from .all_sizes import doubt_shared_kernels
    from .answered.names import counterparts, names_of, text_of

    searches, sites = _search_quietly(read_again(False))
    if infers:
        _add_all_sizes((searches, sites), read_again)
    searched = _distinct([*sites])
    if infers:
        doubt_shared_kernels((searches, searched))
    pairs = counterparts(found, searched)
    if infers and not any(each.error for each in searched):
        lone = {text_of(each) for each in {*found, *searched} - {*pairs, *pairs.values()}}
        for launch in (each for each in pairs if text_of(each) not in lone):
            launch.sites = pairs[launch].sites
    for launch, counterpart in pairs.items():
        launch.tag = counterpart.tag  # the host compiler's is only a spelling
    name_of = dict(zip(searched, naming.kernel_names(searched), strict=True))
    return names_of(found, {launch: name_of[other] for launch, other in pairs.items()})


def _prepare_all(files: Files) -> list[Search]:
    return [_prepare(unit, seal(tokens, standard=unit.standard)) for unit, tokens in files]


def _read(site: Site, search: Search) -> Launch | None:
    launch = Launch(search.tokens[site.order], site.function)
    try:
        if site.scope:
            launches.read_launch(launch, search.tokens, site.scope)
        else:
            properties.read_free_kernel(launch, search.declarations_of(site.function))
    except SourceError as error:
        if site.scope and launches.launches_built_kernel(launch, search.tokens, site.scope):
            return None
        launch.error = error
    return launch


def _distinct(found: list[Launch]) -> list[Launch]:
    """One launch for each kernel, holding the sites of all."""
    kernels: dict[object, Launch] = {}
    for launch in found:
        if launch.free_kernel_name and not launch.error and _hand_to_free_kernels(launch, found):
            continue
        first = kernels.setdefault(launch.kernel_identity(), launch)
        if first is not launch:
            first.sites += launch.sites
    return list(kernels.values())


def _hand_to_free_kernels(launch: Launch, found: list[Launch]) -> bool:
    name = launch.free_kernel_name
    targets = [
        each for each in found if each.function is each.enclosing and each.enclosing.name == name
    ]
    for target in targets:
        target.defaults = launch.defaults
        # Which of several instances or overloads is meant has not been worked out.
        unknown = [LaunchSite(site.at, None, None) for site in launch.sites]
        target.sites += launch.sites if len(targets) == 1 else unknown
    if not targets:
        launch.error = SourceError(
            launch.token, f"'{name}' is not a free function kernel of this file"
        )
    return bool(targets)


def _build(launch: Launch, name: str, symbol: str, limits: DeviceLimits) -> Kernel | None:
    unit = launch.enclosing.scope.unit
    try:
        if launch.error:
            raise launch.error
        return kernel.build(launch, name, symbol, limits)
    except SourceError as error:
        if error.token.written_at.source.is_library:
            error.noting(launch.token, f"in the kernel '{name}'")
        unit.report(error)
    except RecursionError:
        raise LimitError(launch.token, TOO_DEEP) from None
    except Exception as error:
        error.add_note(f"in the kernel '{name}'")
        raise
    return None
