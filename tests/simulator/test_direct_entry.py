"""A `range` kernel's direct entry, and the launches at which the queue must leave it."""

import struct

import numpy as np
import pytest
from support.fake_gpu import SimulatingDriver

import sycl2ptx
from sycl2ptx.launching.direct import accessors_allow

SOURCE = """#include <sycl/sycl.hpp>
using namespace sycl;
struct Held { int unused; accessor<int, 1> parts[2]; };
void run(queue &q, accessor<int, 3> cube, accessor<int, 2> plane, Held held, long *out) {
  q.parallel_for<class Cube>(range(1, 1, 1), [=](item<3> it) {
    if (it[2] == 1) return;
    cube[it] = it.get_linear_id() + cube.get_offset()[1] + (&plane[it[1] + 1][it[2]])[-1];
  });
  q.parallel_for<class Nested>(range(1), [=](id<1> i) { held.parts[1][i] = held.parts[0][i]; });
  q.parallel_for<class Last>(range(1, 1), [=](item<2> it) {
    if (it.get_linear_id() == it.get_range().size() - 1) *out = it.get_linear_id();
  });
  q.parallel_for<class Sum>(range(1), reduction(out, plus<>()), [=](id<1> i, auto &sum) {
    sum += i;
  });
}"""


@pytest.fixture(scope="module")
def kernels():
    return sycl2ptx.compile(SOURCE).kernels


@pytest.fixture
def strides(monkeypatch):
    """For each launch that has run, whether it took the general entry. Long ones only pretend."""
    found, execute = [], SimulatingDriver.execute

    def note(driver, module, launch, arguments):
        found.append("%nctaid" in module.ptx)
        if np.prod(launch["grid"]) < 100_000:
            execute(driver, module, launch, arguments)

    monkeypatch.setattr(SimulatingDriver, "execute", note)
    return found


def test_one_prepared_launch_follows_its_accessors_offsets(queue, kernels, strides):
    launch = queue.prepare(kernels["Cube"], (3, 5, 7), work_group_size=(2, 4, 4))
    plane = np.arange(54, dtype=np.int32).reshape(6, 9)
    for start in (0, 1, 0):
        cube = np.zeros((4, 6, 8), np.int32)
        part = {"buffer": cube, "range": (3, 5, 7), "offset": (0, start, 0)}
        launch({"cube": part, "plane": plane})
        expected = np.zeros_like(cube)
        before = (plane - 1)[1:, :7]
        expected[:3, start : start + 5, :7] = np.arange(105).reshape(3, 5, 7) + start + before
        expected[..., 1] = 0
        np.testing.assert_array_equal(cube, expected)
    assert strides == [False, True, False]


def test_an_accessor_inside_a_struct_counts(queue, kernels, strides):
    for start in (0, 1):
        out = np.zeros(3, np.int32)
        parts = [np.int32([4, 5]), {"buffer": out, "range": 2, "offset": start}]
        queue.launch(kernels["Nested"], 2, args={"held": {"unused": 0, "parts": parts}})
        assert list(out[start:][:2]) == [4, 5]
    assert strides == [False, True]


def test_the_grid_must_cover_the_range_and_have_32_bit_ids(queue, kernels, strides):
    out = np.zeros(1, np.int64)
    for rows in (65535, 65536):
        queue.launch(kernels["Last"], (rows, 1), args={"out": out}, work_group_size=(1, 1))
        assert out == rows - 1
    for columns in (2**31 - 256, 2**31 - 255, 2**32 + 1):
        queue.launch(kernels["Last"], (1, columns), args={"out": out}, work_group_size=(1, 256))
    assert strides == [False, True, False, True, True]


@pytest.mark.parametrize(
    ("buffer", "is_allowed"), [((2**31 - 1, 1), True), ((2**16, 2**15), False), ((0, 2**32), False)]
)
def test_a_buffer_must_have_32_bit_indices(buffer, is_allowed):
    assert accessors_allow([(8, 2)], struct.pack("8Q", 9, 9, 0, 0, *buffer, 0, 0)) == is_allowed


def test_surplus_work_items_take_part_in_a_reduction(queue, kernels, strides):
    queue.launch(kernels["Sum"], 333, args=[out := np.zeros(1, np.int64)])
    assert (out, strides) == (333 * 332 // 2, [False])


def test_it_can_be_switched_off(queue, kernels, strides, monkeypatch):
    monkeypatch.setenv("SYCL2PTX_SPECIALIZE", "-Last")
    queue.launch(kernels["Last"], (2, 3), args={"out": (out := np.zeros(1, np.int64))})
    assert (out, strides) == (5, [True])
