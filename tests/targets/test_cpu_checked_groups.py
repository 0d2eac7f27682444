"""A large launch with checks runs as loops, with the results and the faults of coroutines."""

import numpy as np
import pytest
from support.targets import at, failure, interrupt_once_written, kernel, run

from sycl2ptx import LaunchError, Queue
from sycl2ptx.runtime.cpu import backend

TILE = "local_accessor<float> tile(128, h);"
BARRIER = "group_barrier(it.get_group());"
# Each of a to f names a work-item, or for c a trip, that is to fail on its line.
PARAMETERS = "float *x, int n, int a, int b, int c, int d, int e, int f"
BODY = f"""float sum = x[i + 999 * (i == a)]; auto lanes = it.get_sub_group();
    for (int k = 0; k < n; ++k) {{ tile[l + 999 * (i == b)] = sum * 0.5f; {BARRIER}
      for (int j = 0; j < n; ++j) sum += 0.25f * tile[j + 999 * (j == c)];
      {BARRIER} }}
    sum += shift_group_left(lanes, sum, 1) + 9 / (i - d);
    if (any_of_group(lanes, l > 40)) sum += shift_group_right(lanes, tile[l - 999 * (i == e)], 1);
    assert(i != f);
    x[i] = sum;"""


def runs_as_loops(kernel):
    return not backend.compiled(kernel, check=True, tries_whole_groups=True).module.is_coroutine


def outcome(kernel, group, **arguments):
    """Of two work-groups."""
    x = np.arange(2 * np.prod(group), dtype=np.float32)
    try:
        run(Queue("cpu"), kernel, (2 * group[0], *group[1:]), group, x=x, **arguments)
    except LaunchError as error:
        return str(error)
    return x.tobytes()


def both_ways(monkeypatch, *arguments, **keywords):
    as_coroutines = outcome(*arguments, **keywords)
    with monkeypatch.context() as patch:
        patch.setattr(backend, "_FEWEST_ITEMS_FOR_LOOPS", 0)
        return as_coroutines, outcome(*arguments, **keywords)


@pytest.mark.parametrize("group", [(77,), (7, 11)])
def test_the_first_of_several_faults_is_the_same(group, monkeypatch):
    faulty = kernel(PARAMETERS, BODY, len(group), accessors=TILE, contract=False)
    assert runs_as_loops(faulty)
    random, outcomes = np.random.default_rng(0), set()
    for _ in range(100):
        culprits = {name: random.choice([*[-1] * 6, 0, 1, 32, 50, 76, 90]) for name in "abcdef"}
        expected, found = both_ways(monkeypatch, faulty, group, n=random.integers(3), **culprits)
        assert found == expected
        outcomes.add(found.split(":")[1] if isinstance(found, str) else "no fault")
    assert len(outcomes) == 7  # each line's fault, and none


def test_a_large_launch_names_its_fault():
    faulty = kernel(PARAMETERS, BODY, 1, accessors=TILE, contract=False)
    culprits = dict.fromkeys("abcdef", -1) | {"a": 5001, "b": 5000}
    message = failure(faulty, 8192, 128, x=np.zeros(8192, np.float32), n=1, **culprits)
    assert message.startswith(f"{at(1)}: work-item 5000 writes 4 bytes at offset 4028 of 'tile'")


@pytest.mark.parametrize(
    ("loop", "is_loops"),
    [
        (f"{BARRIER} tile[l] += k; }} sum = tile[l ^ 1];", True),
        (f"tile[l] = k + l; {BARRIER} sum += tile[l ^ 1]; }}", True),
        ("sum = sum * 0.5f + tile[k]; } tile[l] = sum;", False),
    ],
    ids=["after the loop", "between two trips", "around a loop of arithmetic"],
)
def test_a_missing_barrier_shows_as_before(loop, is_loops, monkeypatch):
    body = f"float sum = 0; tile[l] = l; for (int k = 0; k < n; ++k) {{ {loop} x[i] = sum;"
    racy = kernel("float *x, int n", body.replace("for", f"{BARRIER} for"), accessors=TILE)
    assert runs_as_loops(racy) == is_loops
    expected, found = both_ways(monkeypatch, racy, (64,), n=3)
    assert found == expected


@pytest.mark.parametrize(("shared", "own"), [(0, 1), (1, 0)])
def test_one_ctrl_c_ends_either_kind_of_loop(shared, own):
    body = f"""x[i] = 1; {BARRIER}
        for (int k = 0; k != 1; k += shared) {{
          for (int j = l; j != l + 1; j += own) x[i] += 2;
          {BARRIER}
        }}"""
    endless, x = kernel("unsigned *x, int shared, int own", body), np.zeros(4096, np.uint32)
    assert runs_as_loops(endless)
    interrupt_once_written(x)
    with pytest.raises(KeyboardInterrupt):
        run(Queue("cpu"), endless, 4096, 64, x=x, shared=shared, own=own)
