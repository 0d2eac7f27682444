"""From preprocessed tokens to typed kernels."""

from __future__ import annotations

from collections.abc import Sequence
from fnmatch import fnmatchcase

from ..diagnostics import Diagnostic
from ..errors import LimitError, SourceError, proposal
from ..names import declare, lookup
from ..preprocess.lexer import lex_runs
from ..source import Source, Tokens
from ..syntax.brackets import find
from ..syntax.outline import outline, template_names
from ..syntax.sealing import seal
from ..unit import Unit
from . import kernel, launches, naming
from .description import DeviceLimits
from .kernel import Kernel
from .launches import Launch
from .search import Search, Site


def find_kernels(
    files: Sequence[tuple[Unit, Tokens]],
    limits: DeviceLimits,
    globs: Sequence[str],
    instantiate: Sequence[str],
) -> list[Kernel]:
    """Those that match `globs` and compile. Everything else is reported."""
    unit = files[0][0]
    found: list[Launch] = []
    searches = [_search(each, seal(tokens)) for each, tokens in files]
    requests = [
        runs[0] for name in instantiate if (runs := lex_runs(Source("--instantiate", name)))
    ]
    for index, search in enumerate(searches):
        search.unit.linked = [other for other, _ in files if other is not search.unit]
        # A name goes to the files that know it; the first one complains if none does.
        search.run(
            seal(name, len(search.tokens))
            for name in requests
            if search.knows(name) or not (index or any(other.knows(name) for other in searches))
        )
        found += _distinct([_read(site, search) for site in search.sites])
    uninstantiated = [template for search in searches for template in search.uninstantiated()]
    for template in uninstantiated:
        message = f"nothing here instantiates '{template.name}', so its kernels are not compiled; see --instantiate"
        unit.reporter.warn("uninstantiated-kernel", template.token, message)
    names = naming.kernel_names(found)
    if not found and not uninstantiated and not unit.reporter.error_count:
        _report_on_file(
            unit,
            "there is no kernel in this file: no parallel_for, single_task or free function kernel",
        )
    for glob in globs:
        if found and not any(_matches(name, glob) for name in names):
            _report_on_file(
                unit,
                f"'{glob}' matches none of the kernels, which are: {', '.join(names)}{proposal(glob, names)}",
            )
    built = [
        _build(launch, name, symbol, limits)
        for launch, name, symbol in zip(found, names, naming.symbols(names), strict=True)
        if not globs or any(_matches(name, glob) for glob in globs)
    ]
    return list(filter(None, built))


def _search(unit: Unit, tokens: Tokens) -> Search:
    root = unit.root.members
    declare.declare_library_namespaces(unit.root)
    declarations = []
    for declaration in outline(tokens, lookup.value_test(root)):
        declarations.append(declaration)
        declare.declare(root, declaration)
    unit.template_names |= template_names(declarations)
    for token in tokens:
        if token.text == "set_specialization_constant":
            named = tokens[token.order : find(tokens, ("(",), token.order)]
            unit.set_by_host.update(each.text for each in named)
    return Search(unit, tokens, declarations)


def _matches(name: str, glob: str) -> bool:
    return name == glob or fnmatchcase(name, glob)


def _report_on_file(unit: Unit, message: str) -> None:
    unit.reporter.diagnostics.append(Diagnostic("error", message, unit.file))
    unit.reporter.error_count += 1


def _read(site: Site, search: Search) -> Launch:
    tokens = search.tokens
    launch = Launch(tokens[site.order], site.function)
    try:
        if site.scope:
            launches.read_launch(launch, tokens, site.scope)
        else:
            launches.read_free_kernel(launch, search.declarations_of(site.function))
    except SourceError as error:
        launch.error = error
    return launch


def _distinct(found: list[Launch]) -> list[Launch]:
    """One launch for each kernel. A launch of a free function kernel only gives it defaults."""
    kernels: dict[object, Launch] = {}
    for launch in found:
        if launch.free_kernel_name and not launch.error:
            targets = [
                each
                for each in found
                if not each.functor
                and each.function
                and each.function.name == launch.free_kernel_name
            ]
            for target in targets:
                target.defaults = launch.defaults
            if targets:
                continue
            launch.error = SourceError(
                launch.token,
                f"'{launch.free_kernel_name}' is not a free function kernel of this file",
            )
        properties = tuple(each[1:] for each in launch.properties)
        key = (
            launch
            if launch.error
            else (
                launch.functor,
                launch.function,
                launch.tag,
                launch.kind,
                launch.dimensions,
                properties,
                launch.defaults,
                tuple(launch.reductions),
            )
        )
        kernels.setdefault(key, launch)
    return list(kernels.values())


def _build(launch: Launch, name: str, symbol: str, limits: DeviceLimits) -> Kernel | None:
    try:
        if launch.error:
            raise launch.error
        return kernel.build(launch, name, symbol, limits)
    except SourceError as error:
        launch.enclosing.scope.unit.report(
            error.noting(launch.token, f"in the kernel '{name}'")
            if error.token.written_at.source.is_library
            else error
        )
    except RecursionError:
        launch.enclosing.scope.unit.report(
            LimitError(launch.token, f"the kernel '{name}' nests too deeply")
        )
    return None
