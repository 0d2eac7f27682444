"""Builds SYCL programs with sycl2ptx-cxx, runs them, and ranks the causes of failure.

Each program is built in a copy of its folder, by its topmost Makefile with CC and CXX changed;
without one, all its sources are compiled together. It is run by `make run`, or else without
arguments. It passes if it ends well and prints PASS, and fails if it prints FAIL or ends badly.
Times are processor time, so a busy machine gives the same verdicts.
Without a GPU, set SYCL2PTX_DEVICE=cpu for programs that ask for one.

This runs the programs and their Makefiles: give it only those that you trust.
"""

from __future__ import annotations

import argparse
import dataclasses
import json
import os
import re
import shlex
import shutil
import signal
import sys
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from pathlib import Path
from tempfile import TemporaryDirectory

from rich.console import Console

from ..processes import Finished, run
from .attempts import Failure
from .builds import build_folders, programs_in, units_of
from .causes import causes_table

_COMPILER = str(Path(sys.executable).with_name("sycl2ptx-cxx"))
_ERROR = re.compile(
    r"(?m)^(\S.*?):? (?:(?:fatal )?error: |(?=undefined reference|cannot find -l))(.*)"
)
_FAILED = re.compile(r"(?m)^.*\bFAIL(ED|URE)?\b.*")
_PASSED = re.compile(r"\bPASS(ED)?\b")
_PATIENCE = 20  # A program that only waits is ended after this many times its limit.


@dataclass
class Outcome:
    folder: str
    verdict: str = "unbuilt"  # or built, ran, passed, failed, timeout
    build_seconds: float = 0
    run_seconds: float = 0
    failures: list[Failure] = field(default_factory=list)


def read_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser("python -m benchmarks.corpus.whole", description=__doc__)
    add = parser.add_argument
    add("folders", nargs="+", type=Path, metavar="FOLDER",
        help="one for each program, or a single one that holds the programs' folders")  # fmt: skip
    add("-j", "--jobs", type=int, default=1, help="programs to take side by side")
    add("--build-timeout", type=int, default=600, metavar="SECONDS", help="for each process")
    add("--run-timeout", type=int, default=60, metavar="SECONDS", help="0 only builds")
    add("--commands", type=Path, metavar="FILE",
        help="JSON with a shell command for a folder's name, in place of `make run`")  # fmt: skip
    add("--launcher", type=shlex.split, default=[], metavar="COMMAND",
        help="run each program under this, such as `python -m simulator.driver`")  # fmt: skip
    add("--keep", type=Path, metavar="FOLDER",
        help="build here, and keep what was built, with build.log and run.log")  # fmt: skip
    add("--causes", type=int, default=25, metavar="N", help="how many to show")
    add("--json", type=Path, metavar="FILE", help="write each program's result here, a line each")
    return parser.parse_args()


def _copy_beside_siblings(program: Path, scratch: Path) -> Path:
    """A Makefile may take files from `../other`."""
    home = scratch / program.name
    if not (copy := home / program.name).exists():
        shutil.copytree(program, copy, symlinks=True)
        for sibling in (each for each in program.parent.iterdir() if each != program):
            (home / sibling.name).symlink_to(sibling)
    return copy


def _run_limited(command: list[str], folder: Path, limit: int, log: Path) -> Finished:
    limited = ["sh", "-c", f'ulimit -c 0; ulimit -S -t {limit}; exec "$@"', "sh", *command]
    finished = run(limited, folder, limit * _PATIENCE)
    log.write_text(finished.log, encoding="utf-8")
    return finished


def _is_out_of_time(finished: Finished, limit: int) -> bool:
    reported = signal.strsignal(signal.SIGXCPU) or ""  # by the shell, make or a compiler
    is_ended = finished.status == -signal.SIGXCPU or reported in finished.log
    return is_ended or finished.seconds >= limit * _PATIENCE


def attempt(
    program: Path, scratch: Path, command: str | None, given: argparse.Namespace
) -> Outcome:
    outcome, folder = Outcome(str(program)), _copy_beside_siblings(program, scratch)
    make = ["make", "-s", f"CC={_COMPILER}", f"CXX={_COMPILER}"]
    logs = folder.parent
    if with_makefile := build_folders(folder):
        folder, build, usual = with_makefile[0], make, [*make, "run"]
    else:
        sources = [source for unit in units_of(folder, False) for source in unit.sources]
        build, usual = [_COMPILER, "-I.", *sources, "-o", "main"], ["./main"]
    built = _run_limited(build, folder, given.build_timeout, logs / "build.log")
    outcome.build_seconds = built.cpu_seconds
    if built.status != 0:
        late = _is_out_of_time(built, given.build_timeout)
        errors = [Failure(*each) for each in _ERROR.findall(built.log)]
        ending = Failure("", "the build takes too long" if late else _ending(built))
        outcome.failures = errors[:5] or [ending]
    elif not given.run_timeout:
        outcome.verdict = "built"
    else:
        launch = [*given.launcher, *(["sh", "-c", command] if command else usual)]
        ran = _run_limited(launch, folder, given.run_timeout, logs / "run.log")
        _judge(ran, given.run_timeout, outcome)
    return outcome


def _judge(ran: Finished, limit: int, outcome: Outcome) -> None:
    outcome.run_seconds = ran.cpu_seconds
    if failed := _FAILED.search(ran.log):
        outcome.verdict, outcome.failures = "failed", [Failure("", f"it prints: {failed[0][:200]}")]
    elif _is_out_of_time(ran, limit):
        outcome.verdict = "timeout"
    elif ran.status:
        outcome.verdict, outcome.failures = "failed", [Failure("", _ending(ran))]
    else:
        outcome.verdict = "passed" if _PASSED.search(ran.log) else "ran"


def _ending(finished: Finished) -> str:
    lines = [each for each in finished.log.splitlines() if each.strip()]
    own = [each for each in lines if not re.match(r"make.*: \*\*\* \[.*Error|Aborted", each)]
    return (own or lines or [f"it ends with the status {finished.status}"])[-1].strip()[:300]


def main() -> None:
    given, outcomes = read_arguments(), []
    commands = json.loads(given.commands.read_text(encoding="utf-8")) if given.commands else {}
    console = Console(markup=False, highlight=False, width=None if sys.stdout.isatty() else 200)

    def take(program: Path) -> Outcome:
        with TemporaryDirectory() as scratch:
            return attempt(program, given.keep or Path(scratch), commands.get(program.name), given)

    with ThreadPoolExecutor(given.jobs) as pool, open(given.json or os.devnull, "w") as log:
        for outcome in pool.map(take, programs_in(given.folders)):
            outcomes.append(outcome)
            print(json.dumps(dataclasses.asdict(outcome)), file=log, flush=True)
            times = f"{outcome.build_seconds:6.1f} s {outcome.run_seconds:6.1f} s"
            print(f"{outcome.verdict:8}{Path(outcome.folder).name:32}{times}", flush=True)
    if any(each.failures for each in outcomes):
        console.print(causes_table(outcomes, given.causes))
    counts = Counter(each.verdict for each in outcomes)
    print(f"{len(outcomes) - counts['unbuilt']} of {len(outcomes)} programs build")
    print(", ".join(f"{count} {verdict}" for verdict, count in counts.most_common()))


if __name__ == "__main__":
    main()
