"""Times the whole sycl2ptx process on saxpy against `nvcc -ptx` on its CUDA twin.

The two take turns, so that a busy machine slows both. The cache of results is off; the first
round derives the grammar's tables and is reported apart. Python may cache bytecode, as
`pip install` does.
"""

from __future__ import annotations

import argparse
import os
import shutil
import subprocess
import sys
import time
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

HERE = Path(__file__).resolve().parent


def seconds_for(command: list[str], scratch: str) -> float:
    """Runs a compiler in `scratch`, and makes sure that it produced a kernel."""
    output = Path(scratch, "out.ptx")
    output.unlink(missing_ok=True)
    environment = {**os.environ, "SYCL2PTX_CACHE_DIR": scratch, "PYTHONDONTWRITEBYTECODE": ""}
    environment["SYCL2PTX_CACHE"] = "0"  # or all but the first round would compile nothing
    start = time.perf_counter()
    status = subprocess.call([*command, "-o", str(output)], cwd=scratch, env=environment)
    seconds = time.perf_counter() - start
    if status or ".entry" not in output.read_text(encoding="utf-8"):
        sys.exit(f"no kernel came from: {' '.join(command)}")
    return seconds


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=15)
    parser.add_argument("--nvcc", default="nvcc", help="the program to compare with")
    arguments = parser.parse_args()
    if arguments.rounds < 1:
        parser.error("--rounds must be at least 1")
    if not (nvcc := shutil.which(arguments.nvcc)):
        parser.error(f"'{arguments.nvcc}' was not found; give its path with --nvcc")
    commands = {
        "sycl2ptx": [sys.executable, "-m", "sycl2ptx", str(HERE.parent / "examples/saxpy.cpp")],
        "nvcc -ptx": [os.path.abspath(nvcc), "-ptx", "-arch=sm_90", str(HERE / "saxpy.cu")],
    }
    with TemporaryDirectory() as scratch:
        first, *rounds = (
            [seconds_for(command, scratch) for command in commands.values()]
            for _ in range(1 + arguments.rounds)
        )
    for name, cold, times in zip(commands, first, zip(*rounds, strict=True), strict=True):
        print(
            f"{name:10} median {median(times):.3f} s, from {min(times):.3f} to {max(times):.3f} s;"
            f" first run {cold:.3f} s"
        )
    ratio = median(ours / theirs for ours, theirs in rounds)
    print(f"sycl2ptx takes {ratio:.2f} times as long as nvcc (median of {len(rounds)} rounds)")


if __name__ == "__main__":
    main()
