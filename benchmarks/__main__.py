"""Measures sycl2ptx beside its peers, and says which targets are met.

A missed target is no failure. The exit status is 1 only if a tool fails or a result is wrong.
"""

from __future__ import annotations

import argparse
import os
import sys
import textwrap
from pathlib import Path
from tempfile import TemporaryDirectory

import sycl2ptx

from . import machine
from .findings import BenchmarkError, NotMeasuredError, Settings, Target
from .printing import VERDICT_HEADINGS, print_table, verdict_rows
from .sections import (
    build,
    checks,
    code,
    cores,
    cpu,
    gpu,
    launch,
    process,
    programs,
    scaling,
    submit,
    warm,
)
from .suite import NAMES

SECTIONS = {
    "process": process.SECTION,
    "build": build.SECTION,
    "warm": warm.SECTION,
    "scaling": scaling.SECTION,
    "cores": cores.SECTION,
    "code": code.SECTION,
    "gpu": gpu.SECTION,
    "launch": launch.SECTION,
    "submit": submit.SECTION,
    "cpu": cpu.SECTION,
    "checks": checks.SECTION,
    "programs": programs.SECTION,
}


def read_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser("python -m benchmarks", description=__doc__)
    add = parser.add_argument
    add("sections", nargs="*", metavar="SECTION", help=f"of {', '.join(SECTIONS)}; by default all")
    add("-k", "--kernels", default=",".join(NAMES), metavar="NAME,...", help=", ".join(NAMES))
    add("--rounds", type=int, default=5, metavar="N", help="turns for each rival")
    add("--cpu-time", action="store_true", help="in place of elapsed time, on a busy machine")
    add("--small", action="store_true", help="tiny inputs, to try the benchmarks themselves")
    add("--markdown", action="store_true", help="print the tables as Markdown")
    add("--keep", type=Path, metavar="FOLDER", help="leave PTX, SASS and generated sources here")
    add("--nvcc", default="nvcc", metavar="PROGRAM")
    add("--dpcpp", default="icpx", metavar="PROGRAM")
    arguments = parser.parse_intermixed_args()
    arguments.kernels = list(dict.fromkeys(arguments.kernels.split(",")))
    for kind, given, known in (
        ("section", arguments.sections, SECTIONS),
        ("kernel", arguments.kernels, NAMES),
    ):
        if unknown := [each for each in given if each not in known]:
            parser.error(f"there is no {kind} '{unknown[0]}'; choose from {', '.join(known)}")
    if arguments.rounds < 1:
        parser.error("--rounds must be at least 1")
    if arguments.keep:
        try:
            arguments.keep.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            parser.error(f"cannot make the folder '{arguments.keep}': {error.strerror}")
    return arguments


def run(names: list[str], settings: Settings, is_markdown: bool) -> None:
    print(textwrap.fill(machine.description(settings), 100), end="\n\n", flush=True)
    results: dict[Target, float | NotMeasuredError] = {}
    for section in (SECTIONS[name] for name in names):
        try:
            findings = section.measure(settings)
        except NotMeasuredError as reason:
            results |= dict.fromkeys(section.targets, reason)
        else:
            print_table(section.title, findings.headings, findings.rows, is_markdown)
            results |= {target: findings.results[target] for target in section.targets}
    title = "Targets"
    if len(settings.kernels) < len(NAMES):
        title += f", judged on {', '.join(settings.kernels)} alone"
    if settings.is_small:
        title += ", with inputs too small to judge by"
    print_table(title, VERDICT_HEADINGS, verdict_rows(results), is_markdown)


def main() -> None:
    arguments = read_arguments()
    with TemporaryDirectory(prefix="sycl2ptx-benchmarks-") as temporary:
        os.environ.update(SYCL2PTX_CACHE="0", SYCL2PTX_CACHE_DIR=os.path.join(temporary, "cache"))
        for name in ("PYTHONDONTWRITEBYTECODE", "SYCL2PTX_CACHE_MB", "SYCL2PTX_SPECIALIZE"):
            os.environ.pop(name, None)  # measure an ordinary installation
        settings = Settings(
            kernels=arguments.kernels,
            scratch=Path(arguments.keep or temporary).resolve(),
            rounds=arguments.rounds,
            uses_cpu_time=arguments.cpu_time,
            is_small=arguments.small,
            nvcc=arguments.nvcc,
            dpcpp=arguments.dpcpp,
        )
        run(list(dict.fromkeys(arguments.sections or SECTIONS)), settings, arguments.markdown)


if __name__ == "__main__":
    try:
        main()
    except (BenchmarkError, sycl2ptx.Error) as error:
        sys.exit(f"error: {error}")
    except KeyboardInterrupt:
        sys.exit(130)
