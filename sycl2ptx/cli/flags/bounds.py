"""The options that give launch bounds from outside the source."""

from __future__ import annotations

import argparse
from typing import Any

from ...bound_values import GIVEN_BOUNDS, POLICIES
from ...errors import OptionError


def add_bound_flags(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument_group("launch bounds").add_argument
    add("--max-work-group-size", metavar="A,B,C", action="append",
        help="the largest work-group, in SYCL order: C is CUDA's x")  # fmt: skip
    for flag, meaning in (
        ("--max-linear-work-group-size", "the most work-items in a work-group of any shape"),
        ("--min-work-groups-per-cu", "work-groups that should fit on one multiprocessor"),
        ("--max-work-groups-per-mp", "the most work-groups in a cluster"),
        ("--max-registers", "the most registers of a work-item"),
    ):
        add(flag, metavar="N", type=int, action="append", help=meaning)
    add("--bounds-for", metavar="GLOB", action="append", help="give those to these kernels only")
    add("--bounds-file", metavar="FILE", action="append", help="bounds for each kernel, in TOML")
    add("--bounds-from", metavar="FILE", action="append",
        help="take the bounds of the CUDA original, from its .ptx or .ll")  # fmt: skip
    add("--infer-bounds", action="store_true",
        help="bound the kernels whose launches all have a constant local size")  # fmt: skip
    add("--policy", metavar="POLICY", choices=POLICIES, default="tighten",
        help="against the author's bound: keep, tighten (default) or override")  # fmt: skip


def bound_options(given: argparse.Namespace) -> dict[str, Any]:
    """The fields of `Options` that the flags set."""
    globs, files = given.bounds_for or [], given.bounds_file or [None]
    if len(set(files)) > 1:
        raise OptionError("there can be only one --bounds-file")
    bounds = {name: getattr(given, name) or [None] for name in GIVEN_BOUNDS}
    if len(set(globs)) > 1 and any(len(set(values)) > 1 for values in bounds.values()):
        raise OptionError("every --bounds-for gets the same bounds; use --bounds-file to vary them")
    return {
        **{name: values[-1] for name, values in bounds.items()},
        "bounds_for": globs,
        "bounds_file": files[0],
        "bounds_from": given.bounds_from or [],
        "infer_bounds": given.infer_bounds,
        "policy": given.policy,
    }
