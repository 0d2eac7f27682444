"""Counts how many of a corpus's `nd_range` kernels get a bound from --infer-bounds.

Programs and their flags are found as for the corpus. Kernels that do not compile are not counted.
"""

from __future__ import annotations

import argparse
import os
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from contextlib import suppress
from pathlib import Path
from typing import Any

from rich.progress import track

import sycl2ptx

from .builds import linked, programs_in, units_of


def count(program: Path) -> Counter[str]:
    """Counts a program's kernels that get a bound ("bounded") and those that do not ("open")."""
    counts: Counter[str] = Counter()
    if not (units := units_of(program)):
        return counts
    unit = linked(units, program)
    keywords: dict[str, Any] = unit.keywords()
    os.chdir(unit.folder)
    with suppress(sycl2ptx.Error):
        compiled = sycl2ptx.compile_file(
            *keywords.pop("sources"),
            **keywords,
            infer_bounds=True,
            keep_going=True,
            disabled_warnings=["launch"],
        )
        for kernel in compiled.kernels.values():
            if kernel.kind == "nd_range":
                counts["bounded" if "inferred" in kernel.origins.values() else "open"] += 1
    return counts


def main() -> None:
    parser = argparse.ArgumentParser("python -m benchmarks.corpus.inference", description=__doc__)
    parser.add_argument("folders", nargs="+", type=Path, metavar="FOLDER")
    programs = programs_in(parser.parse_args().folders)
    os.environ["SYCL2PTX_CACHE"] = "0"  # a corpus would push out all that the user has there
    with ProcessPoolExecutor() as pool:
        results = list(track(pool.map(count, programs), "Compiling", len(programs)))
    results = [each for each in results if each]
    total = sum(results, Counter[str]())
    share = total["bounded"] / max(total.total(), 1)
    print(f"{total['bounded']} of {total.total()} nd_range kernels get a bound ({share:.1%})")
    whole = sum(not each["open"] for each in results)
    print(f"in {whole} of {len(results)} programs all of them do")


if __name__ == "__main__":
    main()
