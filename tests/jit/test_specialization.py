import gc
import re
import warnings
import weakref

import numpy as np
import pytest
from support.launch_kernels import (
    assert_says,
    counter,
    counter_source,
    fresh_kernel,
    hungry,
    kernel_of,
    refusal,
    task,
)

import sycl2ptx
from sycl2ptx.compiling import pipeline

AT_MOST_128 = "[[intel::max_work_group_size(1, 1, 128), intel::min_work_groups_per_cu(2)]]"
SCALE = """
    void scale(queue q, nd_range<1> r, int *out, int n, int nn) {
      q.parallel_for(r, [=](nd_item<1> it) { out[it.get_global_id(0)] = n * 100 + nn; });
    }"""


@pytest.fixture
def cpu():
    return sycl2ptx.Queue("cpu")


def zeros(*shape):
    return np.zeros(shape, np.int32)


def test_sizes_are_folded_in_sycl_order(queue):
    kernel = kernel_of("""
        void sizes(queue q, nd_range<3> r, int *out) {
          q.parallel_for(r, [=](nd_item<3> it) {
            out[it.get_global_linear_id()] +=
                it.get_local_range(0) * 100 + it.get_local_range(1) * 10 + it.get_local_range(2);
          });
        }""")
    special = kernel.specialize(local_size=(2, 3, 5))
    assert "%ntid" in kernel.ptx and "%ntid" not in special.ptx
    assert ".maxntid 5, 3, 2" in special.ptx
    assert (kernel.bounds, special.origins) == ({}, {"max_work_group_size": "launch"})
    queue.launch(special, (4, 6, 15), args=[out := zeros(360)])
    queue.wait()
    assert (out == 235).all()


@pytest.mark.parametrize("other", [(4, 4), (8, 4), (4, 16)])
def test_any_other_local_size_is_refused(queue, other):
    special = counter(2).specialize(local_size=(4, 8))
    for launch in (queue.prepare, sycl2ptx.check_launch):
        assert_says(
            refusal(launch, special, (16, 16), other), "specialized for the local size (4, 8)"
        )
    assert "already specialized" in refusal(
        queue.prepare, special, (16, 16), other, specialize=True
    )
    assert "already specialized" in refusal(special.specialize, other)


@pytest.mark.parametrize(
    ("type", "dtype", "value"),
    [
        ("bool", "?", True),
        ("signed char", "i1", -128),
        ("unsigned short", "u2", 65535),
        ("unsigned long", "u8", 2**64 - 1),
        ("half", "f2", 0.1),
        ("float", "f4", -0.0),
        ("float", "f4", np.uint32(0x7FC12345).view("f4")),
        ("double", "f8", 5e-324),
    ],
)
def test_a_constant_keeps_every_bit(cpu, type, dtype, value):
    kernel = task(f"{type} *out, {type} value", "*out = value;")
    special = kernel.specialize(constants={"value": value})
    loads = [each.ptx.count("ld.param") for each in (kernel, special)]
    assert loads == [2, 1]
    cpu.launch(special, args={"out": (out := np.zeros(1, dtype))})
    assert out.tobytes() == np.array(value, dtype).tobytes()


def test_any_other_constant_is_refused(queue):
    special = kernel_of(SCALE).specialize(constants={"n": 3})
    launch, out = queue.prepare(special, 4, 2), zeros(4)
    for args in ({"out": out, "n": 4, "nn": 1}, [out, 4, 1]):
        assert_says(refusal(launch, args), "argument 'n'", "specialized for 3, not 4")
    launch({"out": out, "n": np.int64(3), "nn": 7})
    queue.wait()
    assert (out == 307).all()
    assert "another value" in refusal(special.specialize, constants={"n": 4})
    assert special.specialize(constants={"n": 3}) is special


@pytest.mark.parametrize(
    ("request_", "reason"),
    [
        ({"constants": {"out": 1}}, "only scalars"),
        ({"constants": {"m": 1}}, "no parameter 'm'"),
        ({"constants": {"n": 2**40}}, "out of range"),
        ({"constants": ["n"]}, "maps names"),
        ({"local_size": (2, 2)}, "1 dimension"),
        ({"local_size": 0}, "at least 1"),
        ({"local_size": 2048}, "at most 1024"),
    ],
)
def test_bad_requests(request_, reason):
    assert_says(refusal(kernel_of(SCALE).specialize, **request_), "cannot specialize", reason)


@pytest.mark.parametrize(
    ("policy", "smaller", "larger"),
    [("keep", 128, None), ("tighten", 64, None), ("override", 64, 256)],
)
def test_policies(policy, smaller, larger):
    kernel = counter(1, AT_MOST_128)
    expected = {"max_work_group_size": (1, 1, smaller), "min_work_groups_per_cu": 2}
    assert kernel.specialize(64, policy=policy).bounds == expected
    assert counter(1, AT_MOST_128, policy=policy).specialize(64).bounds == expected
    if larger:
        assert sycl2ptx.check_launch(kernel.specialize(256, policy=policy), 512).local_size == (
            256,
        )
    else:
        assert "allows 128" in refusal(kernel.specialize, 256, policy=policy)


def test_a_required_size_stays(cpu):
    kernel = counter(1, "[[sycl::reqd_work_group_size(64)]]")
    assert "reqd_work_group_size" in refusal(kernel.specialize, 32, policy="override")
    assert ".maxntid" not in kernel.specialize(64).ptx
    cpu.launch(kernel, 128, args=[out := zeros(128)], specialize=True)
    assert (out == 1).all()


@pytest.mark.parametrize("kind", ["nd_range", "range"])
def test_a_new_global_size_never_recompiles(driver, kind):
    kernel, queue = fresh_kernel(counter_source(2, kind=kind)), sycl2ptx.Queue("cuda")
    local_size = (1, 2) if kind == "nd_range" else None
    for shape in [(64, 2), (1, 300), (30, 30)]:
        queue.launch(kernel, shape, local_size, args=[out := zeros(*shape)], specialize=True)
        assert (out == 1).all()
    (module,) = driver.modules.values()
    assert ".maxntid" in module.ptx


def test_a_range_kernel_keeps_the_shape_that_it_was_compiled_for(cpu):
    special = counter(2, kind="range").specialize((2, 16))
    cpu.launch(special, (5, 37), args=[out := zeros(5, 37)])
    assert (out == 1).all()
    assert "specialized" in refusal(cpu.prepare, special, (5, 37), work_group_size=(16, 2))


def test_named_arguments_get_a_kernel_for_each_value(driver):
    launch = sycl2ptx.Queue("cuda").prepare(fresh_kernel(SCALE), 4, 4, specialize=["n"])
    for n, nn in [(1, 2), (3, 4), (1, 5)]:
        launch({"out": (out := zeros(4)), "n": n, "nn": nn})
        assert (out == 100 * n + nn).all()
    assert [each.ptx.count("ld.param") for each in driver.modules.values()] == [2, 2]
    assert "lacks 'n'" in refusal(launch, {"out": out, "nn": 1})


@pytest.mark.parametrize(
    ("setting", "is_on"),
    [("0", False), ("1", True), ("sc*", True), ("a,b", False), ("-scale", False), ("-a", True)],
)
def test_the_switch(driver, monkeypatch, setting, is_on):
    monkeypatch.setenv("SYCL2PTX_SPECIALIZE", setting)
    kernel, queue, out = fresh_kernel(SCALE), sycl2ptx.Queue("cuda"), zeros(4)
    queue.launch(kernel, 4, 4, args={"out": out, "n": 1, "nn": 1}, specialize="n")
    assert [each.ptx != kernel.ptx for each in driver.modules.values()] == [is_on]
    special = kernel.specialize(4, {"n": 2})
    assert (special.ptx != kernel.ptx) == is_on
    queue.launch(special, 4, args={"out": out, "nn": 1})
    assert (out == 201).all()


def test_the_register_rescue(cpu):
    kernel, data = hungry(), np.ones(1024 * 96, np.float32)
    assert "specialize=True" in refusal(cpu.prepare, kernel, 1024, 1024)
    with pytest.warns(RuntimeWarning) as caught:
        for _ in range(2):
            cpu.launch(kernel, 1024, 1024, args={"data": data, "rounds": 1}, specialize=True)
    assert (data.reshape(1024, 96)[:, 0] == 4).all()
    (warning,) = caught
    assert warning.filename == __file__

    def usage(size):
        return kernel.specialize(size).assembly("sm_90").entries[kernel.symbol]

    assert f"{usage(1024).spill_stores} bytes of stores" in str(warning.message)
    largest = int(re.search(r"without spills is (\d+)", str(warning.message))[1])
    assert usage(largest).spill_stores == 0 < usage(largest + 32).spill_stores
    with warnings.catch_warnings(action="error"):
        cpu.prepare(kernel, 1024, 128, specialize=True)


def test_the_same_request_compiles_nothing_more(monkeypatch):
    kernel = counter()
    first = kernel.specialize(32)
    assert first.ptx
    monkeypatch.setattr(pipeline, "to_ptx", None)
    assert kernel.specialize((32,)).ptx == first.ptx


def test_variants_go_with_their_kernel():
    kernel = fresh_kernel(SCALE)
    variant = weakref.ref(kernel.specialize(8))
    del kernel
    gc.collect()
    assert variant() is None
