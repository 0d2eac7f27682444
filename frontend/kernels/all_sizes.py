"""For inference: gives each launch whose local size is not one constant all that it may have.

We read a file as the device's compiler does, but sizes come from the host's. Where the two may
differ, the launches are searched for once more, in the file as the host sees it.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Sequence
from contextlib import suppress

from ...core.description import LaunchSite, Sizes
from ..diagnostics import span_of
from ..errors import SourceError
from .host import launchers
from .host.search import Search
from .host.values.callers import Callers, OneSidedError
from .reading.launch import Launch
from .reading.local_sizes import local_sizes

Searched = tuple[Sequence[Search], Sequence[Launch]]


def add_all_sizes(searched: Searched, search_as_host: Callable[[], Searched]) -> None:
    """Each launch still has one site. `search_as_host` finds none if the host's text has errors."""
    searches, launches = searched
    callers, one_sided = Callers(searches), []
    for launch in filter(_is_open, launches):
        (site,) = launch.sites
        try:
            launch.sites = [site._replace(local_sizes=local_sizes(launch, callers))]
        except SourceError as error:
            at = launch.token if error.token.written_at.source.is_library else error.token
            launch.sites = [site._replace(doubt=(span_of(at.written_at), error.message))]
            one_sided += [launch] * (isinstance(error, OneSidedError) and bool(launch.functor))
    if not one_sided:
        return
    of_host, callers = _sizes_by_kernel(search_as_host()), Callers(searches, trusts_text=True)
    for launch in one_sided:
        with suppress(SourceError):  # where the two sides disagree, the doubt stays
            sizes = of_host.get(_kernel_of(launch), set())
            if sizes.issuperset(local_sizes(launch, callers)):
                launch.sites = [launch.sites[0]._replace(local_sizes=(*sorted(sizes),), doubt=None)]


def doubt_shared_kernels(searched: Searched) -> None:
    """A linked program has one kernel for a header's function object, whoever launches it."""
    searches, launches = searched
    if not searches or Callers(searches).are_whole_program:
        return
    for launch in launches:
        written = (launch.functor or launch.function or launch.enclosing).token
        is_in_place = written.kind == "[" and written in launchers.tokens_of_kernel(
            searches[0].tokens, launch.token
        )
        if written.written_at.source.name != searches[0].unit.file and not is_in_place:
            doubt = span_of(written.written_at), "it is in a header, so other files may launch it"
            launch.sites = [LaunchSite(site.at, None, None, (), doubt) for site in launch.sites]


def _is_open(launch: Launch) -> bool:
    may_have_size = launch.kind == "nd_range" or bool(launch.free_kernel_name)
    return may_have_size and not launch.error and any(not e.local_size for e in launch.sites)


def _sizes_by_kernel(searched: Searched) -> dict[object, set[Sizes]]:
    """For the kernels whose launches are all known."""
    searches, launches = searched
    missing = (header for each in searches for header in each.unit.missing_headers)
    if any(each.error for each in launches) or any(header.is_quoted for header in missing):
        return {}
    callers, unknown = Callers(searches), set()
    sizes: dict[object, set[Sizes]] = defaultdict(set)
    for launch in (each for each in launches if each.functor):
        try:
            sizes[_kernel_of(launch)].update(local_sizes(launch, callers))
        except SourceError:
            unknown.add(_kernel_of(launch))
    return {kernel: found for kernel, found in sizes.items() if kernel not in unknown}


def _kernel_of(launch: Launch) -> object:
    """The same on both sides. The copies that a macro makes of one lambda count as one."""
    assert launch.functor is not None
    place, frame = launch.functor.token.written_at, launch.functor.scope.frame
    named = frame.function if frame else launch.functor
    return place.source.name, place.offset, named.qualified_name
