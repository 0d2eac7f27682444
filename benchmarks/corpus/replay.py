"""Compiles a folder of programs at two commits, and says whose PTX differs.

A change that is meant to keep behaviour, such as a refactoring, should show no difference. The
programs and their flags are found as for the corpus.
"""

from __future__ import annotations

import argparse
import difflib
import json
import os
import subprocess
import sys
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from ..suite import ROOT
from .builds import linked, programs_in, units_of

_WORKER = Path(__file__).with_name("replay_worker.py")
_WORKING_TREE = "working-tree"
_LINES_SHOWN = 12


def _jobs(programs: Sequence[Path]) -> list[dict[str, object]]:
    """Describes the programs for replay_worker.py, which can use only the public API."""
    jobs: list[dict[str, object]] = []
    for program in programs:
        if units := units_of(program):
            unit = linked(units, program)
            jobs.append({"name": program.name, "folder": str(unit.folder), **unit.keywords()})
    return jobs


def _commit_of(revision: str, repository: Path) -> str:
    if revision == _WORKING_TREE:
        return revision
    command = ["git", "rev-parse", "--verify", "--end-of-options", f"{revision}^{{commit}}"]
    return subprocess.check_output(command, cwd=repository, text=True).strip()


def _compile(commit: str, jobs: list[dict[str, object]], outputs: Path, repository: Path) -> Path:
    """Compiles the jobs at a commit, reusing earlier results. Returns the results' folder."""
    folder = outputs / commit
    folder.mkdir(parents=True, exist_ok=True)
    is_commit = commit != _WORKING_TREE
    missing = [job for job in jobs if not (is_commit and (folder / f"{job['name']}.ptx").exists())]
    with TemporaryDirectory() as scratch:
        tree = Path(scratch, "tree") if is_commit else repository
        if is_commit:
            tree.mkdir()
            archive = subprocess.check_output(["git", "archive", commit], cwd=repository)
            subprocess.run(["tar", "-x", "-C", tree], input=archive, check=True)
        environment = os.environ | {"PYTHONPATH": str(tree), "SYCL2PTX_CACHE_DIR": scratch}
        command = [sys.executable, "-P", str(_WORKER), str(folder)]
        subprocess.run(command, input=json.dumps(missing), text=True, env=environment, check=True)
    return folder


def _difference(name: str, before: Path, after: Path) -> list[str]:
    old, new = ((each / f"{name}.ptx").read_text().splitlines() for each in (before, after))
    if old == new:
        return []
    # Only from the first line that differs, and not far: comparing takes quadratic time.
    same = len(os.path.commonprefix([old, new]))
    old, new = (lines[same : same + 20 * _LINES_SHOWN] for lines in (old, new))
    changes = [*difflib.unified_diff(old, new, lineterm="", n=0)][2:]
    return [f"{name} differs from line {same + 1}:", *changes[:_LINES_SHOWN]]


def main(arguments: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser("python -m benchmarks.corpus.replay", description=__doc__)
    parser.add_argument("folders", nargs="+", type=Path, metavar="FOLDER")
    parser.add_argument("--before", default="HEAD", metavar="COMMIT", help="default: HEAD")
    parser.add_argument("--after", default=_WORKING_TREE, metavar="COMMIT", help="default: now")
    parser.add_argument("--keep", type=Path, metavar="FOLDER", help="keep the PTX here, for reuse")
    parser.add_argument("--repository", type=Path, default=ROOT, help="default: this one")
    given = parser.parse_args(arguments)
    if not (jobs := _jobs(programs_in(given.folders))):
        parser.error("these folders hold no program")
    commits = [_commit_of(each, given.repository) for each in (given.before, given.after)]
    if commits[0] == commits[1]:
        parser.error("--before and --after are the same")
    with TemporaryDirectory() as scratch, ThreadPoolExecutor() as pool:
        outputs = (given.keep or Path(scratch)).resolve()
        compile_at = partial(_compile, jobs=jobs, outputs=outputs, repository=given.repository)
        before, after = pool.map(compile_at, commits)
        differences = [_difference(str(job["name"]), before, after) for job in jobs]
    for lines in filter(None, differences):
        print(*lines, sep="\n    ")
    print(f"{differences.count([])} of {len(jobs)} programs give the same PTX and errors")
    return int(any(differences))


if __name__ == "__main__":
    sys.exit(main())
