"""Compiles and assembles SYCL programs, unchanged, and ranks the causes of failure.

A program passes when it has a kernel, every kernel of every source file compiles, and ptxas
assembles the PTX. Its files are compiled separately, and with --link if a kernel lacks a function's
definition. A program in which no kernel is found does not pass, and is listed apart.

Sources and flags come from `make --dry-run`, which still runs a Makefile's
$(shell ...) and $(MAKE) lines: pass --no-make for programs that you do not trust.
"""

from __future__ import annotations

import argparse
import dataclasses
import json
import os
import statistics
import sys
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from pathlib import Path

from rich.console import Console
from rich.progress import track

from .attempts import Attempt, Failure, attempt
from .builds import programs_in
from .causes import causes_table


def read_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser("python -m benchmarks.corpus", description=__doc__)
    add = parser.add_argument
    add("folders", nargs="*", type=Path, metavar="FOLDER",
        help="one for each program, or a single one that holds the programs' folders")  # fmt: skip
    add("--arch", default="sm_90")
    add("-j", "--jobs", type=int, default=os.cpu_count(), help="programs to compile side by side")
    add("--timeout", type=float, default=120, metavar="SECONDS", help="for each file and tool")
    add("--no-make", action="store_true", help="take every source file, and no flags")
    add("--causes", type=int, default=25, metavar="N", help="how many to show")
    add("--json", type=Path, metavar="FILE", help="write every program's result here")
    add("--retry", type=Path, metavar="FILE",
        help="run only the failures of this former --json, and carry its passes over")  # fmt: skip
    arguments = parser.parse_args()
    if not arguments.folders and not arguments.retry:
        parser.error("give a folder, or --retry")
    if arguments.jobs < 1:
        parser.error("--jobs must be at least 1")
    for folder in arguments.folders:
        if not folder.is_dir():
            parser.error(f"'{folder}' is not a folder")
    try:
        arguments.former = load(arguments.retry) if arguments.retry else []
    except (OSError, ValueError, KeyError, TypeError) as error:
        parser.error(f"'{arguments.retry}' is no result of --json: {error}")
    return arguments


def load(path: Path) -> list[Attempt]:
    return [
        Attempt(**{**fields, "failures": [Failure(**each) for each in fields["failures"]]})
        for fields in json.loads(path.read_text(encoding="utf-8"))["programs"]
    ]


def save(path: Path, results: Sequence[Attempt]) -> None:
    programs = [
        {**dataclasses.asdict(each), "failures": [failure._asdict() for failure in each.failures]}
        for each in results
    ]
    passed = sum(each.verdict == "ok" for each in results)
    document = {"passed": passed, "total": len(results), "programs": programs}
    path.write_text(json.dumps(document, indent=1) + "\n", encoding="utf-8")


def run_all(programs: Sequence[Path], arguments: argparse.Namespace) -> list[Attempt]:
    console = Console(stderr=True, markup=False, highlight=False, soft_wrap=True)
    settings = (arguments.arch, arguments.timeout, not arguments.no_make)
    results = []
    pool = ThreadPoolExecutor(arguments.jobs)
    try:
        pending = as_completed([pool.submit(attempt, program, *settings) for program in programs])
        hidden = not console.is_terminal
        for future in track(pending, "Compiling", len(programs), console=console, disable=hidden):
            results.append(result := future.result())
            console.print(
                f"{len(results):4}/{len(programs)} {result.verdict:4}"
                f" {Path(result.folder).name:32} {result.kernels:3} kernels"
                f" {result.compile_seconds:6.2f} s {result.peak_megabytes:5.0f} MB"
            )
    finally:
        pool.shutdown(cancel_futures=True)
    return results


def report(results: Sequence[Attempt], limit: int) -> None:
    console = Console(markup=False, highlight=False, width=None if sys.stdout.isatty() else 200)
    passed = [each for each in results if each.verdict == "ok"]
    if any(each.failures for each in results):
        console.print(causes_table(results, limit))
    if empty := [Path(each.folder).name for each in results if each.verdict == "none"]:
        console.print(f"no kernel was found in {len(empty)}: {', '.join(empty)}")
    kernels = sum(each.kernels for each in passed)
    console.print(f"{len(passed)} of {len(results)} programs pass, with {kernels} kernels")
    if passed:
        for what, unit, values in (
            ("compile time", "s", [each.compile_seconds for each in passed]),
            ("peak memory", "MB", [each.peak_megabytes for each in passed]),
        ):
            worst = Path(passed[values.index(max(values))].folder).name
            console.print(
                f"their {what}: median {statistics.median(values):.2f} {unit},"
                f" at most {max(values):.2f} {unit} ({worst})"
            )


def main() -> None:
    arguments = read_arguments()
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # an installed package has its bytecode
    os.environ["SYCL2PTX_CACHE"] = "0"  # the times are those of real compiles
    programs = programs_in(arguments.folders)
    carried = []
    if arguments.retry:
        failed = [Path(each.folder) for each in arguments.former if each.verdict != "ok"]
        programs = [each for each in failed if each in programs or not arguments.folders]
        carried = [each for each in arguments.former if Path(each.folder) not in programs]
    results = sorted(carried + run_all(programs, arguments), key=lambda each: each.folder)
    if arguments.json:
        save(arguments.json, results)
    report(results, arguments.causes)
    if carried:
        print(f"{len(carried)} of these results were carried over from {arguments.retry}")


if __name__ == "__main__":
    try:
        main()
    except KeyboardInterrupt:
        sys.exit(130)
