"""Compares SYCL programs with their CUDA twins: time to PTX, registers and spills.

Sources and flags come from `make --dry-run`, and only files that have a kernel count. A program's
registers and spills are the most that any of its kernels has, since ports split kernels otherwise
and CUDA's libraries add empty ones.
"""

from __future__ import annotations

import argparse
import hashlib
import json
import os
import sys
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from statistics import geometric_mean
from tempfile import TemporaryDirectory
from typing import NamedTuple

from rich.console import Console
from rich.progress import track

from sycl2ptx.nvptx.ptxas import assemble
from sycl2ptx.nvptx.toolkit import ToolkitError

from ..findings import BenchmarkError, NotMeasuredError
from ..printing import print_table
from ..processes import derive_tables, run
from ..timing import in_turns
from .attempts import arguments_for
from .builds import CUDA_SUFFIXES, Unit, units_of

_TOLERATED_SPILLS = 1.1
_HEADINGS = (
    "Program",
    "Kernels",
    "Seconds",
    "Speed-up",
    "In CPU time",
    "Registers",
    "Ratio",
    "Spills",
)


class Side(NamedTuple):
    """What one compiler made of one program."""

    seconds: float
    cpu_seconds: float
    registers: list[int]  # of each kernel
    spilled_bytes: int


class Pair(NamedTuple):
    name: str
    ours: Side
    nvcc: Side

    @property
    def speed_up(self) -> float:
        return self.nvcc.seconds / self.ours.seconds

    @property
    def cpu_speed_up(self) -> float:
        return self.nvcc.cpu_seconds / self.ours.cpu_seconds

    @property
    def register_ratio(self) -> float:
        return max(self.ours.registers) / max(self.nvcc.registers)

    @property
    def spills_more(self) -> bool:
        return self.ours.spilled_bytes > _TOLERATED_SPILLS * self.nvcc.spilled_bytes


def read_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser("python -m benchmarks.corpus.twins", description=__doc__)
    add = parser.add_argument
    add("folders", nargs="+", type=Path, metavar="SYCL CUDA", help="two folders for each program")
    add("--arch", default="sm_90")
    add("--nvcc", default="nvcc", metavar="PATH")
    add("--timeout", type=float, default=120, metavar="SECONDS", help="for each file")
    add("--rounds", type=int, default=1, metavar="N", help="each side's best time counts")
    add("--keep", type=Path, metavar="FOLDER",
        help="for the PTX, and for ptxas's figures, which a rerun then uses")  # fmt: skip
    add("--markdown", action="store_true")
    arguments = parser.parse_args()
    if len(arguments.folders) % 2:
        parser.error("give the folders in pairs: a SYCL program, then its CUDA twin")
    if arguments.rounds < 1:
        parser.error("there must be at least one round")
    for folder in arguments.folders:
        if not folder.is_dir():
            parser.error(f"'{folder}' is not a folder")
    return arguments


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:12]


class Bench:
    def __init__(self, arguments: argparse.Namespace, store: Path) -> None:
        self.arch, self.timeout, self.rounds = arguments.arch, arguments.timeout, arguments.rounds
        self.store = store
        # -P: a program's own Python files must not shadow our imports.
        self.ours = [sys.executable, "-P", "-m", "sycl2ptx", "--arch", self.arch]
        self.nvcc = [arguments.nvcc, "-ptx", f"-arch={self.arch}"]

    def compare(self, sycl: Path, cuda: Path) -> Pair:
        originals = units_of(cuda, suffixes=CUDA_SUFFIXES)
        rivals = {
            "nvcc": partial(self._side, self.nvcc, originals, f"{cuda.name}.nvcc"),
            "ours": partial(self._side, self.ours, units_of(sycl), f"{sycl.name}.sycl2ptx"),
        }
        rounds = in_turns(rivals, self.rounds)
        return Pair(sycl.name, min(rounds["ours"]), min(rounds["nvcc"]))

    def _side(self, command: list[str], units: Sequence[Unit], stem: str) -> Side:
        seconds, cpu_seconds, kernels = 0.0, 0.0, []
        for number, unit in enumerate(units):
            (output := self.store / f"{stem}.{number}.ptx").unlink(missing_ok=True)
            ended = run([*command, *arguments_for(unit), "-o", output], unit.folder, self.timeout)
            if ended.status and "there is no kernel" not in ended.log:
                raise NotMeasuredError(f"{stem} failed on {unit.sources[0]}")
            ptx = output.read_text(encoding="utf-8") if output.exists() else ""
            if ".entry " in ptx:
                seconds += ended.seconds
                cpu_seconds += ended.cpu_seconds
                kernels += self._usage(ptx)
        if not kernels:
            raise NotMeasuredError(f"{stem} has no kernel")
        registers, spills = zip(*kernels, strict=True)
        return Side(seconds, cpu_seconds, list(registers), max(spills))

    def _usage(self, ptx: str) -> list[list[int]]:
        """Each kernel's registers and spilled bytes."""
        kept = self.store / f"usage.{_digest(ptx)}.json"
        if not kept.exists():
            entries = assemble(ptx, self.arch).entries.values()
            figures = [(each.registers, each.spill_stores + each.spill_loads) for each in entries]
            kept.write_text(json.dumps(figures), encoding="utf-8")
        return list(json.loads(kept.read_text(encoding="utf-8")))


def _row(pair: Pair) -> tuple[str, ...]:
    _, ours, nvcc = pair
    return (
        pair.name,
        f"{len(ours.registers)} / {len(nvcc.registers)}",
        f"{ours.seconds:.2f} / {nvcc.seconds:.2f}",
        f"{pair.speed_up:.2f}",
        f"{pair.cpu_speed_up:.2f}",
        f"{max(ours.registers)} / {max(nvcc.registers)}",
        f"{pair.register_ratio:.2f}",
        f"{ours.spilled_bytes} / {nvcc.spilled_bytes}",
    )


def report(pairs: Sequence[Pair], is_markdown: bool) -> None:
    print_table("Twins, sycl2ptx / nvcc", _HEADINGS, [*map(_row, pairs)], is_markdown)
    for measure, ratios, worst_of in (
        ("speed-up over nvcc -ptx", [(each.speed_up, each.name) for each in pairs], min),
        ("the same in CPU time", [(each.cpu_speed_up, each.name) for each in pairs], min),
        ("registers against nvcc", [(each.register_ratio, each.name) for each in pairs], max),
    ):
        mean, (worst, name) = geometric_mean(x for x, _ in ratios), worst_of(ratios)
        print(f"{measure}: geometric mean {mean:.3f} of {len(pairs)}, worst {worst:.2f} ({name})")
    spilling = ", ".join(each.name for each in pairs if each.spills_more)
    print(f"programs that spill over a tenth more than nvcc's: {spilling or 'none'}")


def main() -> None:
    arguments = read_arguments()
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # an installed package has its bytecode
    os.environ["SYCL2PTX_CACHE"] = "0"  # the times are those of real compiles
    folders = [each.resolve() for each in arguments.folders]
    twins = list(zip(folders[::2], folders[1::2], strict=True))
    console, pairs = Console(stderr=True), []
    with TemporaryDirectory() as scratch:
        (store := (arguments.keep or Path(scratch)).resolve()).mkdir(parents=True, exist_ok=True)
        derive_tables(Path(scratch))
        bench = Bench(arguments, store)
        for sycl, cuda in track(
            twins, "Compiling", console=console, disable=not console.is_terminal
        ):
            try:
                pairs.append(bench.compare(sycl, cuda))
            except (NotMeasuredError, ToolkitError) as reason:
                print(f"left out {sycl.name}: {reason}")
    if not pairs:
        sys.exit("no pair could be compared")
    report(pairs, arguments.markdown)


if __name__ == "__main__":
    try:
        main()
    except BenchmarkError as error:
        sys.exit(str(error))
    except KeyboardInterrupt:
        sys.exit(130)
