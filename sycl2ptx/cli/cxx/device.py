"""Reads how kernels are to be compiled from the flags of a whole program."""

from __future__ import annotations

import os
from dataclasses import replace

from ...building.job import Device
from ...building.kernel_object.cpu_records import BASELINE
from ...errors import OptionError
from ...host.compiler import Compiler
from ...nvptx.architectures import architecture
from ..flags.meaning import settings_from
from ..flags.parser import make_parser
from ..flags.reading import Flag, read_flags
from .arguments import OWN_SWITCHES, OWN_WITH_VALUE, Invocation, is_our_warning

# The host compiler has found every header, and it says which templates are instantiated.
_MOOT_WARNINGS = ("-Wno-uninstantiated-kernel",)


def read_device(invocation: Invocation, compiler: Compiler) -> Device:
    """Raises `OptionError`."""
    flags = read_flags(words := invocation.device)
    for flag in (each for each in flags if each.kind == "refused"):
        raise OptionError(flag.refusal)
    ours = [word for each in flags if _concerns_kernels(each) for word in each.respelled]
    given = make_parser().parse_args([*_MOOT_WARNINGS, *ours])
    options, others, _ = settings_from(given, True, [])
    named = [*others, options.arch] if given.arch else []
    newest = max(named, key=lambda name: architecture(name).number, default=options.arch)

    # The host compiler knows the macros of its processor. `_OPENMP` stays the host's alone.
    of_processor = [each for each in options.host_flags if each.startswith("-m")]
    usual = compiler.macros([]) if of_processor else {}
    macros = compiler.macros(of_processor) if of_processor else {}
    added = [f"{name}={value}" for name, value in macros.items() if name not in usual]
    options = replace(
        options,
        arch=newest,
        # Kernels that wait for the link may be compiled in another folder.
        bounds_file=options.bounds_file and os.path.abspath(options.bounds_file),
        bounds_from=[*map(os.path.abspath, options.bounds_from)],
        after_dirs=[*compiler.library_folders, *options.after_dirs],
        defines=[*added, *options.defines],
        host_flags=[each for each in options.host_flags if each not in of_processor],
    )
    cpus = [each.removeprefix("-march=") for each in words if each.startswith("-march=")]
    cpu = cpus[-1] if cpus else BASELINE
    return Device(options, named, cpu, invocation.specializes, invocation.has_checked_code)


def _concerns_kernels(flag: Flag) -> bool:
    word = flag.written
    is_own = word.partition("=")[0] in OWN_WITH_VALUE or word in (*OWN_SWITCHES, "-Werror")
    return flag.kind in ("language", "code") or is_own or is_our_warning(word)
