"""Turns the parsed flags into the `Options` of a compile."""

from __future__ import annotations

import argparse
import re
from typing import Any

from ...core.diagnostics import NOT_THE_SOURCES_FAULT, WARNINGS, Diagnostic, proposal
from ...core.tuples import NamedTuple
from ...errors import OptionError
from ...frontend.dialects import FAST_MATH
from ...nvptx.architectures import architecture
from ...options import Options, SharedOptions
from .bounds import bound_options
from .parser import LEVELS

# Our warnings are on already, but for one that these would not turn on in clang either.
_WARNING_GROUPS = ("all", "extra", "pedantic")


class Settings(NamedTuple):
    """For one module, with the flags of a build."""

    options: Options  # for the last architecture
    other_architectures: list[str]
    remarks: list[Diagnostic]  # on its flags; they count if it has kernels


def settings_from(
    given: argparse.Namespace, is_shared: bool, remarks: list[Diagnostic]
) -> Settings:
    """`is_shared` says that the same flags serve several modules."""
    named = [name for each in given.arch or [Options.arch] for name in each.split(",")]
    named = [name for name in named if not name.startswith("gfx")] or named  # AMD's
    named = list(dict.fromkeys(named[::-1]))[::-1]
    *others, last = [name for name in named if not _is_too_old(name)] or named[-1:]
    try:
        for name in others:
            architecture(name)
    except ValueError as error:
        raise OptionError(str(error)) from None
    if left_out := [name for name in named if name not in (*others, last)]:
        message = f"{', '.join(left_out)} is left out: the oldest architecture is sm_75"
        remarks = [*remarks, Diagnostic("warning", message, "sycl2ptx")]
    return Settings(_options(given, last, is_shared), others, remarks)


def _is_too_old(arch: str) -> bool:
    return len(arch) == len("sm_75") and arch[3:].isdecimal() and "sm_20" <= arch < "sm_75"


def unknown_warnings(given: argparse.Namespace) -> list[str]:
    """A message for each `-W` flag that names none of our warnings."""
    return [
        f"unknown warning '{name}'{proposal(name, WARNINGS)}"
        for switch, is_on in _switches(given).items()
        # Builds silence many of clang's warnings, which is worth no word unless it is a typo.
        if (name := switch.removeprefix("error=")) not in (*WARNINGS, *_WARNING_GROUPS, "error")
        and (is_on or proposal(name, WARNINGS))
    ]


def _switches(given: argparse.Namespace) -> dict[str, bool]:
    """Whether each warning that the flags name is on. The last flag for it holds."""
    if given.is_quiet:
        return dict.fromkeys(WARNINGS, False)
    switches = {}
    for word in given.warnings or ():
        switches[word.removeprefix("no-")] = not word.startswith("no-")
        if word.startswith("error="):
            switches[word.removeprefix("error=")] = True
    return switches


def _math_liberties(given: argparse.Namespace) -> list[str]:
    allowed = dict.fromkeys(FAST_MATH, given.level == "fast")
    for is_allowed, parts in given.math or ():
        allowed |= dict.fromkeys(parts, is_allowed)
    return [part for part in FAST_MATH if allowed[part]]


def _warning_options(switches: dict[str, bool]) -> dict[str, Any]:
    are_errors = switches.get("error", False)
    fatal = [name for name in WARNINGS if switches.get(f"error={name}")]
    if are_errors and any(switches.get(f"error={name}") is False for name in WARNINGS):
        ordinary = [name for name in WARNINGS if name not in NOT_THE_SOURCES_FAULT]
        are_errors, fatal = False, fatal + [n for n in ordinary if f"error={n}" not in switches]
    return {
        "warnings": [name for name in WARNINGS if switches.get(name) is True],
        "disabled_warnings": [name for name in WARNINGS if switches.get(name) is False],
        "warnings_are_errors": are_errors,
        "error_warnings": fatal,
    }


def _options(given: argparse.Namespace, arch: str, is_shared: bool) -> Options:
    words = [(True, "__OPTIMIZE_SIZE__")] * (given.level in ("s", "z")) + (given.macros or [])
    macros = {re.split("[(=]", text)[0]: (is_set, text) for is_set, text in words}
    liberties = _math_liberties(given)
    is_fast = len(liberties) == len(FAST_MATH)
    return (SharedOptions if is_shared else Options)(
        arch=arch,
        standard=given.std,
        defines=tuple(text for is_set, text in macros.values() if is_set),
        undefines=tuple(text for is_set, text in macros.values() if not is_set),
        quote_dirs=given.quote_dirs,
        include_dirs=given.include_dirs,
        system_dirs=given.system_dirs,
        after_dirs=given.after_dirs,
        includes=given.include,
        macro_includes=given.imacros,
        host_flags=given.host_flag,
        optimization=LEVELS[given.level],
        fast_math=is_fast,
        relaxed_math=() if is_fast else liberties,
        contract=given.ffp_contract != "off",
        overflow_wraps=given.wraps,
        kernels=tuple(given.kernel or ()),
        instantiate=tuple(given.instantiate or ()),
        keep_going=given.keep_going,
        ptxas_options=tuple(given.Xptxas or ()),
        cache=not given.no_cache,
        line_info=given.lineinfo,
        **_warning_options(_switches(given)),
        **bound_options(given),
    )
