"""Decides each kernel's final bounds from its source, the options and the bounds file."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING, Any, Literal

from ..bound_values import GIVEN_BOUNDS
from ..core.description import Bounds, Description, Identity
from ..core.diagnostics import Diagnostic
from ..core.tuples import NamedTuple
from .inference import inferred_maximum, why_not_inferred
from .policy import MAXIMA, merge
from .selectors import matches, tables_for
from .unmatched import unmatched

if TYPE_CHECKING:
    from ..compiling.translation import Translation
    from ..options import Options

Origin = Literal["source", "option", "bounds file", "original", "inferred"]


class Decision(NamedTuple):
    bounds: Bounds
    origins: dict[str, Origin]  # by the bound's name
    diagnostics: list[Diagnostic]
    is_addressed: bool = True  # some outside bound was meant for this kernel


def resolve(
    translation: Translation, options: Options
) -> tuple[list[tuple[Description, dict[str, Origin]]], list[Diagnostic]]:
    """Returns the kernels with their final bounds. A bad bounds file raises `CompileError`."""
    resolved = []
    diagnostics: list[Diagnostic] = []
    for kernel, _ in translation.kernels:
        decision = decide(kernel, options)
        resolved.append((kernel._replace(bounds=decision.bounds), decision.origins))
        diagnostics += (
            d for d in decision.diagnostics if d.severity != "note" or not options.is_quiet
        )
    # After an error, the kernel that a glob is meant for may not have been found.
    if options.checks_globs and all(d.severity != "error" for d in translation.diagnostics):
        diagnostics += unmatched(translation.identities, options)
    return resolved, diagnostics


def decide(kernel: Description, options: Options, has_launches: bool = True) -> Decision:
    author = kernel.bounds
    settings, origin_of = _settings_for(kernel.identity, options)
    is_size_open = not author.reqd_work_group_size and not any(name in settings for name in MAXIMA)
    notes = []
    if has_launches and settings["infer_bounds"] and is_size_open:
        if maximum := inferred_maximum(kernel):
            settings.update(maximum)
            origin_of.update(dict.fromkeys(maximum, "inferred"))
        elif kernel.kind == "nd_range" and not any(name in author for name in MAXIMA):
            notes.append(why_not_inferred(kernel))
    outside = Bounds(**{name: settings.get(name) or None for name in GIVEN_BOUNDS})
    if not outside:
        return Decision(author, dict.fromkeys(author, "source"), notes, is_addressed=False)
    from .checks import in_force, spelled  # most compiles give no bounds, and never need it

    wakes_minimum = kernel.dormant_minimum and any(name in outside for name in MAXIMA)
    if wakes_minimum:
        author = replace(author, min_work_groups_per_cu=kernel.dormant_minimum)
    merged = merge(author, outside, settings["policy"])
    bounds, diagnostics = in_force(merged, author, outside, kernel.dimensions, options)
    origins: dict[str, Origin] = {
        name: "source" if value == author.get(name) else origin_of[name]
        for name, value in bounds.items()
    }
    for name in (name for name in MAXIMA if origins.get(name) == "inferred"):
        inferred = f"inferred {spelled(name, bounds)} from its launches"
        diagnostics.insert(0, Diagnostic("note", inferred, ""))
    if wakes_minimum and origins["min_work_groups_per_cu"] == "source":
        note = f"with this maximum, its {spelled('min_work_groups_per_cu', bounds)} holds after all"
        diagnostics.append(Diagnostic("note", note, ""))
    return Decision(bounds, origins, notes + placed(diagnostics, kernel))


def placed(diagnostics: list[Diagnostic], kernel: Description) -> list[Diagnostic]:
    """Gives the diagnostics the kernel's position and name."""
    place: dict[str, Any] = {"file": kernel.file, "line": kernel.line, "column": 1}
    return [
        replace(d, message=f"kernel '{kernel.name}': {d.message}", **place) for d in diagnostics
    ]


def _settings_for(kernel: Identity, options: Options) -> tuple[dict[str, Any], dict[str, Origin]]:
    """Returns the settings for one kernel, and where each came from.

    The options' bounds win over the bounds file, whose later tables win over its earlier ones,
    and those over the CUDA original.
    """
    layers: list[tuple[Origin, dict[str, Any]]] = [
        ("bounds file", table.settings) for table in tables_for(kernel, options)
    ]
    if options.bounds_from:
        from .ports import bounds_of_original

        layers.insert(0, ("original", dict(bounds_of_original(kernel, options))))
    if not options.bounds_for or any(matches(kernel.name, glob) for glob in options.bounds_for):
        given = {key: getattr(options, key) for key in GIVEN_BOUNDS}
        layers.append(("option", {key: v for key, v in given.items() if v is not None}))
    settings: dict[str, Any] = {"policy": options.policy, "infer_bounds": options.infer_bounds}
    origin_of: dict[str, Origin] = {}
    for origin, layer in layers:
        if any(key in layer for key in MAXIMA):
            settings = {key: value for key, value in settings.items() if key not in MAXIMA}
        settings.update(layer)
        origin_of.update(dict.fromkeys(layer, origin))
    return settings, origin_of
