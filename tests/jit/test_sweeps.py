"""`tune` with a sweep of macros and template arguments."""

import numpy as np
import pytest
from support.launch_kernels import PRELUDE, assert_says, refusal

import sycl2ptx
from sycl2ptx import Local, OptionError, Queue, RoundedUp, tune
from sycl2ptx.runtime.arguments import dlpack
from sycl2ptx.tuning.agreement import difference

# Each work-item copies STEP elements, through a tile. A STEP of 3 is wrong on purpose.
SOURCE = """
#ifndef STEP
#define STEP 1
#endif
template <class T, int TILE> void copy(handler &h, const T *x, T *y, int n, int room) {
  static_assert(TILE % 8 == 0, "whole rows");
  local_accessor<T> tile(room, h);
  h.parallel_for(nd_range<1>(n, TILE), [=](nd_item<1> it) {
    int first = it.get_global_id(0) * STEP, own = it.get_local_id(0);
    for (int i = first; i < first + STEP && i < n; ++i) y[i] = tile[own] = x[i] + (STEP == 3);
  });
}
template void copy<float, 8>(handler &, const float *, float *, int, int);
"""
X = np.arange(50, dtype=np.float32)


@pytest.fixture(scope="module")
def kernels():
    return sycl2ptx.compile(PRELUDE + SOURCE).kernels


def arguments(TILE=8):
    return {"x": X, "y": np.zeros_like(X), "n": len(X), "tile": Local(TILE)}


def test_the_fastest_combination_wins(kernels, driver):
    driver.milliseconds_for = lambda launch, ptx: launch["grid"][0]
    result = tune(
        kernels["copy"],
        lambda STEP: RoundedUp(-(-len(X) // STEP)),
        args=arguments,
        sweep={"TILE": [8, 12, 16], "STEP": [1, 2]},
        minimums=[None],
        repeats=1,
    )
    assert [each.seconds for each in result.trials] == [0.007, 0.004, None, None, 0.004, 0.002]
    assert (result.best.settings, result.best.local_size) == ({"TILE": 16, "STEP": 2}, (16,))
    assert "whole rows" in result.trials[2].skipped
    assert_says(str(result), "copy<float, 16>", "TILE", "STEP", "skipped")
    assert "TILE=16 STEP=2 (16)" in repr(result)
    Queue().launch(result.kernel, 32, args=(args := arguments(16)))
    assert (args["y"] == X).all()


def test_results_are_compared_across_the_sweep(kernels):
    call = {"args": arguments(), "sweep": [{"STEP": 3}, {"STEP": 1}], "queue": Queue("cpu")}
    kernel = kernels["copy<float, 8>"]
    assert "STEP=1 (8) disagrees with STEP=3 (8)" in refusal(tune, kernel, 56, **call)
    result = tune(kernel, 56, reference={"STEP": 1}, **call)
    assert result.best.settings == {"STEP": 1} and "reference" in result.trials[0].skipped
    with pytest.raises(OptionError, match="gives STEP"):
        tune(kernel, 56, reference=8, **call)


def test_local_sizes_may_follow_the_sweep(kernels):
    result = tune(
        kernels["copy"],
        lambda size, **settings: 8 * size[0] + settings["TILE"],
        args=lambda size: arguments(size[0]),
        sweep={"TILE": [8]},
        local_sizes=lambda TILE: [TILE, 2 * TILE],
        queue=Queue("cpu"),
    )
    assert [each.local_size for each in result.trials] == [(8,), (16,)]
    assert result.best.local_size == (8,) and "global size 136" in result.trials[1].skipped


def test_a_sweep_that_makes_no_sense(kernels):
    for sweep in ({"STEP": 2}, {"STEP": "12"}, {"STEP": []}, [{"STEP": 1}, {}], {"STPE": [1]}, 3):
        with pytest.raises(OptionError):
            tune(kernels["copy"], 56, args=arguments(), sweep=sweep, queue=Queue("cpu"))


def test_bfloat16_is_compared_as_numbers():
    one, above = (
        {"y": np.array([bits], np.uint16).view(dlpack._BFLOAT16)} for bits in (16256, 16257)
    )
    assert difference(above, one, rtol=0.01, atol=0) is None
    assert "is 1.0078125, not 1.0" in difference(above, one, rtol=0.001, atol=0)
