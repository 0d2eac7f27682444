"""Decides each kernel's bounds, from its author's and from all that is given outside the source."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterator
from dataclasses import replace
from fnmatch import fnmatchcase
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

from ..frontend.diagnostics import Diagnostic
from ..frontend.errors import proposal
from ..frontend.kernels.description import Bounds, Description, Sizes
from .checks import in_force, spelled
from .policy import MAXIMA, merge
from .values import GIVEN_BOUNDS

if TYPE_CHECKING:
    from ..driver import Translation
    from ..options import Options

Origin = Literal["source", "option", "bounds file", "inferred"]
_MAX_NAMES_SHOWN = 12


class Decision(NamedTuple):
    bounds: Bounds
    origins: dict[str, Origin]  # by the bound's name
    diagnostics: list[Diagnostic]


def resolve(
    translation: Translation, options: Options
) -> tuple[list[tuple[Description, dict[str, Origin]]], list[Diagnostic]]:
    """The kernels in order with their final bounds. A bad bounds file raises `CompileError`."""
    resolved, diagnostics = [], []
    for kernel, _ in translation.kernels:
        decision = decide(kernel, options, _inferred_maximum)
        resolved.append((kernel._replace(bounds=decision.bounds), decision.origins))
        diagnostics += decision.diagnostics
    # A glob may be meant for a kernel that has an error.
    if options.checks_globs and all(d.severity != "error" for d in translation.diagnostics):
        diagnostics += unmatched_globs([kernel.name for kernel, _ in resolved], options)
    return resolved, diagnostics


def _inferred_maximum(kernel: Description) -> Sizes | None:
    from ..launch_sites import inferred_maximum

    return inferred_maximum(kernel)


def decide(
    kernel: Description, options: Options, infer: Callable[[Description], Sizes | None]
) -> Decision:
    author = kernel.bounds
    settings, given_by = _settings_for(kernel.name, options)
    is_size_open = not author.reqd_work_group_size and not any(name in settings for name in MAXIMA)
    if settings["infer_bounds"] and is_size_open and (maximum := infer(kernel)):
        settings["max_work_group_size"], given_by["max_work_group_size"] = maximum, "inferred"
    outside = Bounds(**{name: settings.get(name) or None for name in GIVEN_BOUNDS})
    if not outside:
        return Decision(author, dict.fromkeys(author, "source"), [])
    merged = merge(author, outside, settings["policy"])
    bounds, said = in_force(merged, author, outside, kernel.dimensions, options)
    origins: dict[str, Origin] = {
        name: "source" if value == author.get(name) else given_by[name]
        for name, value in bounds.items()
    }
    if origins.get("max_work_group_size") == "inferred":
        inferred = f"inferred {spelled('max_work_group_size', bounds)} from its launches"
        said.insert(0, Diagnostic("note", inferred, ""))
    place: dict[str, Any] = {"file": kernel.file, "line": kernel.line, "column": 1}
    placed = [replace(d, message=f"kernel '{kernel.name}': {d.message}", **place) for d in said]
    return Decision(bounds, origins, placed)


def _settings_for(name: str, options: Options) -> tuple[dict[str, Any], dict[str, Origin]]:
    """A later table holds over an earlier one, and the bounds among the options over all."""
    layers: list[tuple[Origin, dict[str, Any]]] = [
        ("bounds file", table.settings)
        for table in options.bounds_tables
        if matches(name, table.glob)
    ]
    if not options.bounds_for or any(matches(name, glob) for glob in options.bounds_for):
        given = {key: getattr(options, key) for key in GIVEN_BOUNDS}
        layers.append(("option", {key: v for key, v in given.items() if v is not None}))
    settings: dict[str, Any] = {"policy": options.policy, "infer_bounds": options.infer_bounds}
    given_by: dict[str, Origin] = {}
    for origin, layer in layers:
        if any(key in layer for key in MAXIMA):
            settings = {key: value for key, value in settings.items() if key not in MAXIMA}
        settings.update(layer)
        given_by.update(dict.fromkeys(layer, origin))
    return settings, given_by


def matches(name: str, glob: str) -> bool:
    return name == glob or fnmatchcase(name, glob)


def unmatched_globs(names: Collection[str], options: Options) -> Iterator[Diagnostic]:
    globs = [(glob, f"--bounds-for '{glob}'", "sycl2ptx") for glob in options.bounds_for]
    if options.bounds_file and not options.kernels:  # or a table may be for a kernel left out
        path = options.bounds_file
        globs += [(each.glob, f'[kernels."{each.glob}"]', path) for each in options.bounds_tables]
    for glob, subject, file in globs:
        if not any(matches(name, glob) for name in names):
            yield Diagnostic("error", f"{subject} {matches_none(glob, names)}", file)


def matches_none(glob: str, names: Collection[str]) -> str:
    shown = [*names][:_MAX_NAMES_SHOWN] + ["..."] * (len(names) > _MAX_NAMES_SHOWN)
    listed = f"none of the kernels, which are: {', '.join(shown)}" if names else "no kernel"
    return f"matches {listed}{proposal(glob, names)}"
