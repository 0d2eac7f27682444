"""Runs generated programs as kernels, at -O0 and -O3, and compares their results with g++'s.

    python tests/language/agreement.py 0 5000 [--families overloads,names] [--queues cpu]

Each seed makes one program of one family. A program that we refuse counts as a disagreement.
g++ has faults too. A program on which it differs from both us and `--arbiter` is printed as
disputed, and neither counts as agreeing nor ends the row.
"""

import argparse
import sys
import time
from collections import Counter
from contextlib import nullcontext
from pathlib import Path
from random import Random
from typing import NamedTuple

import numpy as np

sys.path.append(str(Path(__file__).resolve().parents[1]))  # as pytest does, for `support`

import oracle
from generators.families import FAMILIES
from support.fake_queues import simulated

import sycl2ptx

PROGRAMS_IN_A_FILE = 20
_WORDS_SHOWN = 8
_KINDS = ("agree", "wrong", "refused", "crashed", "disputed")


class Disagreement(NamedTuple):
    kind: str  # wrong, refused or crashed; or disputed, if two host compilers differ
    detail: str


class Verdict(NamedTuple):
    family: str
    seed: int
    source: str
    disagreement: Disagreement | None

    def __str__(self):
        kind, detail = self.disagreement
        return f"==== {self.family}, seed {self.seed}: {kind}\n{detail}\n{self.source}\n"


def _kernel_source(samples):
    parts = ["#include <sycl/sycl.hpp>", oracle.includes(samples)]
    calls, offset = [], 0
    for number, sample in enumerate(samples):
        parts.append(oracle.in_namespace(number, sample))
        if not sample.launches:  # not inlined, since one huge function takes LLVM long
            call = f"program{number}::entry(data + {offset});"
            parts.append(f"[[gnu::noinline]] void run{number}(unsigned long *data) {{ {call} }}")
            calls.append(f"run{number}(data);")
        offset += len(sample.data)
    if calls:
        launch = f"q.single_task([=] {{ {' '.join(calls)} }});"
        parts.append(f"void launch(sycl::queue &q, unsigned long *data) {{ {launch} }}")
    return "\n".join(parts)


def _results(program, queue, samples):
    data = np.concatenate([sample.data for sample in samples])
    for kernel in program.kernels.values():
        queue.launch(kernel, args=[data])
        queue.wait()
    return data


def _differences(results, expected):
    words = np.flatnonzero(results != expected)[:_WORDS_SHOWN]
    ours, right = results.view(np.int64), expected.view(np.int64)
    return ", ".join(f"data[{word}] is {ours[word]}, not {right[word]}" for word in words)


def _first_disagreement(answers, queues):
    samples = [sample for sample, _ in answers]
    expected = np.concatenate([data for _, data in answers])
    source = _kernel_source(samples)
    for level in (0, 3):
        try:
            program = sycl2ptx.compile(source, optimization=level, contract=False, cache=False)
            for name, queue in queues.items():
                if differences := _differences(_results(program, queue, samples), expected):
                    return Disagreement("wrong", f"at -O{level} on {name}, {differences}")
        except sycl2ptx.CompileError as error:
            return Disagreement("refused", str(error))
        except Exception as error:
            return Disagreement("crashed", f"at -O{level}, {error!r}")
    return None


def _disagreements(answers, queues):
    """One for each program, or None. They share a file until something is amiss."""
    if len(answers) > 1 and any(sample.launches for sample, _ in answers):
        return [_first_disagreement([each], queues) for each in answers]
    together = _first_disagreement(answers, queues)
    if together is None or len(answers) == 1:
        return [together] * len(answers)
    alone = [_first_disagreement([each], queues) for each in answers]
    if any(alone):
        return alone
    shared = together._replace(detail=f"only in one file with its neighbours: {together.detail}")
    return [shared] * len(answers)


def verdicts(family, seeds, queues, arbiter=None):
    """`queues` maps a name for the messages to a `Queue`."""
    answers = oracle.run([FAMILIES[family](Random(f"{family} {seed}")) for seed in seeds])
    assert any((data != sample.data).any() for sample, data in answers), "nothing is computed"
    found = []
    for seed, answer, each in zip(seeds, answers, _disagreements(answers, queues), strict=True):
        if each and each.kind != "crashed" and arbiter and oracle.is_disputed(*answer, arbiter):
            each = each._replace(kind="disputed")
        found.append(Verdict(family, seed, answer[0].source, each))
    return found


def _run(seeds, families, queues, arbiter):
    """The families take turns, a seed each. Returns whether all programs agree."""
    counts, in_a_row = Counter(), 0
    step = PROGRAMS_IN_A_FILE * len(families)
    for start in range(0, len(seeds), step):
        found = []
        for turn, family in enumerate(families):
            if own := [s for s in seeds[start : start + step] if s % len(families) == turn]:
                found += verdicts(family, own, queues, arbiter)
        for verdict in sorted(found, key=lambda each: each.seed):
            kind = verdict.disagreement.kind if verdict.disagreement else "agree"
            counts[kind] += 1
            in_a_row = {"agree": in_a_row + 1, "disputed": in_a_row}.get(kind, 0)
            if verdict.disagreement:
                print(verdict)
        tally = ", ".join(f"{counts[k]} {k}" for k in _KINDS)
        print(f"{tally}; the last {in_a_row} agree; {time.process_time():.0f} s", flush=True)
    return in_a_row + counts["disputed"] == len(seeds)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("first", type=int, help="the first seed")
    parser.add_argument("end", type=int, help="the seed after the last")
    parser.add_argument("--families", default=",".join(FAMILIES), help="default: %(default)s")
    parser.add_argument("--queues", default="cpu,simulator", help="default: %(default)s; or cuda")
    parser.add_argument(
        "--arbiter", help="a second compiler, such as clang++, to ask where we differ"
    )
    given = parser.parse_args()
    families, names = given.families.split(","), given.queues.split(",")
    if unknown := set(families) - set(FAMILIES):
        parser.error(f"there is no family '{min(unknown)}'")
    if given.arbiter:  # or one that cannot compile at all would dispute everything
        oracle.run([], given.arbiter)
    with simulated() if "simulator" in names else nullcontext():
        queues = {name: sycl2ptx.Queue(name.replace("simulator", "cuda")) for name in names}
        sys.exit(not _run(range(given.first, given.end), families, queues, given.arbiter))


if __name__ == "__main__":
    main()
