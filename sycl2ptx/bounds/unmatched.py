"""Names the globs, the tables of a bounds file and the original kernels that match nothing."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterator
from typing import TYPE_CHECKING, Literal

from ..core.description import Identity
from ..core.diagnostics import Diagnostic, proposal
from .findings import listed, warning
from .selectors import is_file_of, matches, selects

if TYPE_CHECKING:
    from ..bounds_file import Table
    from ..options import Options

# What the kernels are all of: a file of a build whose other files are not seen, the inputs of a
# command, or a whole build.
Extent = Literal["file", "inputs", "build"]


def unmatched(
    kernels: Collection[Identity], options: Options, extent: Extent = "inputs"
) -> Iterator[Diagnostic]:
    names = [*dict.fromkeys(each.name for each in kernels)]
    for glob in options.bounds_for if extent != "file" else ():
        if not any(matches(name, glob) for name in names):
            message = f"--bounds-for '{glob}' {_matches_none(glob, names)}"
            yield Diagnostic("error", message, "sycl2ptx")
    for table in options.bounds_tables:
        if not any(_may_select(table, each) for each in kernels):
            yield from _idle(table, kernels, options, extent)
    if options.bounds_from and kernels:
        from .ports import mismatches

        yield from mismatches(kernels, options)


def _may_select(table: Table, kernel: Identity) -> bool:
    """Of a kernel that was not compiled, only the name is known."""
    return matches(kernel.name, table.name) if kernel.callees is None else selects(table, kernel)


def _idle(
    table: Table, kernels: Collection[Identity], options: Options, extent: Extent
) -> Iterator[Diagnostic]:
    """It is an error if the table can be meant for nothing but what has been compiled."""
    path = options.bounds_file or ""
    is_one_file = table.file and not re.search(r"[*?[]", table.file)
    own = [each for each in kernels if is_one_file and is_file_of(table, each.source)]
    message = f"{table.heading} {_why_not(table, own or kernels)}"
    if own or (table.must_match and extent != "file"):
        yield Diagnostic("error", message, path)
    elif extent == "build" or (extent == "inputs" and not table.file):
        hint = "; if it is for another file, give it a 'file'" * (extent == "inputs")
        yield from warning(message + hint, path, options)


def _why_not(table: Table, kernels: Collection[Identity]) -> str:
    called = {callee.path[-1] for each in kernels for callee in each.callees or ()}
    for glob in table.calls:
        if not any(selects(table._replace(name="*", calls=(glob,)), each) for each in kernels):
            return f"matches no kernel: none calls '{glob}'{proposal(glob, called)}"
    return _matches_none(table.name, [*dict.fromkeys(each.name for each in kernels)])


def _matches_none(glob: str, names: Collection[str]) -> str:
    none = f"none of the kernels, which are: {listed(names)}" if names else "no kernel"
    return f"matches {none}{proposal(glob, names) * (glob not in names)}"
