"""Scalars and structs reach the kernel as their C++ types say, or are refused beforehand."""

import copy
import enum
from collections import namedtuple

import numpy as np
import pytest
from support.launch_kernels import (
    assert_says,
    counter,
    kernel_of,
    refusal,
    run,
    task,
)

import sycl2ptx
from sycl2ptx import Local

SCALARS = {
    "bool": np.bool_,
    "signed char": np.int8,
    "unsigned short": np.uint16,
    "int": np.int32,
    "long": np.int64,
    "size_t": np.uint64,
    "half": np.float16,
    "float": np.float32,
    "double": np.float64,
}
PARTICLE = "struct Particle { char tag; double mass; float at[2]; };"
PARTICLE_DTYPE = np.dtype([("tag", "i1"), ("mass", "f8"), ("at", "f4", 2)], align=True)


def store(type_name, prelude=""):
    return task(f"{type_name} value, {type_name} *out", "*out = value;", prelude)


def evaluate(queue, type_name, value, expressions, prelude=""):
    """What the expressions come to in a kernel that is given `v`."""
    body = "".join(f"out[{i}] = {each};" for i, each in enumerate(expressions))
    out = np.zeros(len(expressions))
    run(queue, task(f"{type_name} v, double *out", body, prelude), v=value, out=out)
    return list(out)


@pytest.mark.parametrize(("type_name", "dtype"), SCALARS.items())
def test_scalars_at_their_limits(queue, type_name, dtype):
    if dtype is np.bool_:
        values = [True, 0, np.True_]
    elif np.issubdtype(dtype, np.integer):
        values = [np.iinfo(dtype).min, np.iinfo(dtype).max, np.int8(5), np.array(6)]
    else:
        values = [0.1, 3, np.finfo(dtype).max, -np.inf, np.float32(0.5)]
    for value in values:
        out = np.zeros(1, dtype)
        run(queue, store(type_name), value=value, out=out)
        assert out[0] == dtype(value)


@pytest.mark.parametrize(
    ("type_name", "value", "reason"),
    [
        ("int", 2**31, "out of range for int (-2147483648 to 2147483647)"),
        ("size_t", -1, "out of range"),
        ("bool", 2, "out of range"),
        ("int", 2.0, "expected an integer"),
        ("int", "2", "not str"),
        ("int", None, "not None"),
        ("int", np.zeros(1, np.int32), "not ndarray"),
        ("float", 1e39, "out of range for float"),
        ("half", 70000.0, "out of range"),
        ("ext::oneapi::bfloat16", 3.4e38, "out of range"),
        pytest.param("double", 10**5000, "out of range", id="huge"),
        ("float", 1j, "expected a real number"),
        ("float", "1.5", "expected a real number"),
    ],
)
def test_scalars_that_do_not_fit(type_name, value, reason):
    message = refusal(sycl2ptx.check_launch, store(type_name), args={"value": value})
    assert_says(message, "argument 'value'", reason)


def test_enumerations(queue):
    prelude = "enum class Mode : short { off, on = -3 };"
    for value in (-3, enum.Enum("Mode", {"on": -3}).on):
        assert evaluate(queue, "Mode", value, ["v == Mode::on"], prelude) == [1]


def test_arguments_by_name_or_in_order(queue):
    kernel, out = store("int"), np.zeros(1, np.int32)
    values = {"value": 7, "out": out}
    queue.launch(kernel, args=[values[each.name] for each in kernel.parameters])
    queue.wait()
    assert out[0] == 7
    for args, reason in [
        ({"out": out}, "args lacks 'value'"),
        ({"out": out, "valeu": 1}, "did you mean 'value'"),
        ({**values, "n": 1}, "no parameter 'n'; the kernel takes 2"),
        ([out], "args has 1 values"),
        (out, "not ndarray"),
    ]:
        assert reason in refusal(queue.launch, kernel, args=args)


def test_a_kernel_without_parameters(queue):
    kernel = task("int unused", "")
    assert kernel.parameters == ()
    queue.launch(kernel)
    queue.wait()


@pytest.mark.parametrize(
    "value",
    [
        {"tag": 3, "mass": 2.5, "at": [1, 2]},
        np.array((3, 2.5, (1, 2)), PARTICLE_DTYPE),
        np.array([(3, 2.5, (1, 2))], PARTICLE_DTYPE)[0],
        np.array([((1, 2), 2.5, 3)], [("at", "i2", 2), ("mass", "f4"), ("tag", "i8")]),
        namedtuple("Particle", "mass tag at")(2.5, 3, np.array([1.0, 2.0])),
        (3, 2.5, (1, 2)),
    ],
    ids=["mapping", "0-d", "record", "other-layout", "namedtuple", "tuple"],
)
def test_structs(queue, value):
    members = ["v.tag", "v.mass", "v.at[0]", "v.at[1]"]
    assert evaluate(queue, "Particle", value, members, PARTICLE) == [3, 2.5, 1, 2]


@pytest.mark.parametrize(
    ("value", "reason"),
    [
        ({"tag": 3, "mass": 2.5}, "member 'at' of Particle is missing"),
        ({"tag": 3, "mas": 2.5, "at": [1, 2]}, "did you mean 'mass'"),
        ({"tag": 3, "mass": 2.5, "at": [1]}, "'value.at': expected 2 values, not 1"),
        ({"tag": 3, "mass": 2.5, "at": [1, "2"]}, "'value.at[1]'"),
        (3, "a mapping or a NumPy record"),
    ],
)
def test_wrong_structs(value, reason):
    kernel = store("Particle", PARTICLE)
    assert reason in refusal(sycl2ptx.check_launch, kernel, args={"value": value})


def test_pointers_and_accessors_inside_structs(queue):
    prelude = """
        struct Rows { const float *row[2]; };
        struct Base { int shift; };
        struct Work : Base { Rows rows; accessor<float, 2> out; local_accessor<float> tile; };"""
    body = "w.tile[2] = w.rows.row[0][1] + w.rows.row[1][0]; w.out[1][2] = w.tile[2] + w.shift;"
    rows, out = np.array([[1, 2], [30, 40]], np.float32), np.zeros((2, 3), np.float32)
    work = {"shift": 100, "rows": {"row": list(rows)}, "out": out, "tile": Local(3)}
    run(queue, task("Work w", body, prelude), w=work)
    assert out.tolist() == [[0, 0, 0], [0, 0, 132]]


def test_bit_fields(queue):
    prelude = (
        "struct Bits { char c; int low : 3; unsigned : 2; unsigned mid : 11; long high : 40; };"
    )
    members = ["v.c", "v.low", "v.mid", "v.high"]
    value = {"c": -1, "low": -4, "mid": 2047, "high": -(2**39)}
    assert evaluate(queue, "Bits", value, members, prelude) == list(value.values())
    message = refusal(evaluate, queue, "Bits", {**value, "low": 4}, members, prelude)
    assert_says(message, "'v.low'", "(-4 to 3)")


def test_unions_take_one_member(queue):
    prelude = "struct Tagged { int tag; union { float f; unsigned u; }; };"
    arguments = (["v.tag", "v.u"], prelude)
    assert evaluate(queue, "Tagged", {"tag": 1, "f": 1.0}, *arguments) == [1, 0x3F800000]
    assert "give one" in refusal(evaluate, queue, "Tagged", {"tag": 1, "f": 1, "u": 1}, *arguments)
    assert "missing" in refusal(evaluate, queue, "Tagged", {"tag": 1}, *arguments)


def test_empty_structs_may_be_left_out(queue):
    prelude = """
        struct Twice { int operator()(int x) const { return 2 * x; } };
        struct Holder { Twice twice; int x; };"""
    kernel = task("Twice twice, Holder h, int *out", "*out = twice(h.twice(h.x));", prelude)
    out = np.zeros(1, np.int32)
    run(queue, kernel, h={"x": 5}, out=out)
    assert out[0] == 20


@pytest.mark.parametrize(
    ("type_name", "value"),
    [
        ("float4", [1, 2, 3, 4]),
        ("short3", (1, 2, 3)),
        ("marray<double, 3>", np.array([1.0, 2.0, 3.0])),
        ("range<2>", (1, 2)),
        ("id<1>", 1),
    ],
)
def test_library_types_take_their_values(queue, type_name, value):
    expected = list(np.atleast_1d(value))
    lanes = [f"v[{i}]" for i in range(len(expected))]
    assert evaluate(queue, type_name, value, lanes) == expected
    assert "values" in refusal(evaluate, queue, type_name, [*expected, 5], lanes)


def test_library_numbers_take_numbers(queue):
    for value, rounded in ((2, 2), (1 + 3 / 256, 1 + 4 / 256), (1 + 1 / 256, 1)):
        assert evaluate(queue, "ext::oneapi::bfloat16", value, ["float(v)"]) == [rounded]
    parts = ["v.real()", "v.imag()"]
    assert evaluate(queue, "std::complex<float>", 1 - 2j, parts, "#include <complex>\n") == [1, -2]


def with_first_parameter(kernel, **changes):
    changed = copy.copy(kernel)
    changed.parameters = (kernel.parameters[0]._replace(**changes), *kernel.parameters[1:])
    return changed


def test_a_parameters_default(queue):
    kernel = task("short value, int *out", "int copy = value; *out = copy;")
    kernel, out = with_first_parameter(kernel, default=b"\2\1"), np.zeros(1, np.int32)
    for args, expected in (({"out": out}, 258), ([0, out], 0), ([None, out], 258)):
        queue.launch(kernel, args=args)
        queue.wait()
        assert out[0] == expected


def test_a_result_is_reset_before_every_launch(queue):
    kernel, out = with_first_parameter(counter(), reset_to=b"\5\0\0\0"), np.zeros(2, np.int32)
    step = queue.prepare(kernel, 2, 2).bind([out])
    step()
    step()
    queue.wait()
    assert list(out) == [6, 2]
    run(queue, kernel, 0, 2, out=out)
    assert list(out) == [5, 2]
    for too_small in (None, out[:0]):
        assert "an array of 4 bytes" in refusal(run, queue, kernel, 2, 2, out=too_small)


def test_a_result_on_the_gpu_is_reset_in_stream_order(driver):
    from support.fake_driver import CudaInterfaceArray

    kernel = with_first_parameter(counter(), reset_to=b"\5\0\0\0")
    theirs, out = driver.new_stream(), driver.on_device(np.zeros(2, np.int32))
    driver.pending[theirs].append(lambda: out.fill(100))
    run(sycl2ptx.Queue(), kernel, 2, 2, out=CudaInterfaceArray(out, stream=theirs))
    assert list(out) == [6, 101]


def test_a_reduction_starts_from_its_identity_each_time(queue):
    kernel = kernel_of("""
        void k(queue q, range<1> r, int *sum) {
          auto total = reduction(sum, plus<int>(), property::reduction::initialize_to_identity());
          q.parallel_for(r, total, [=](id<1> i, auto &partial) { partial += int(i[0]); });
        }""")
    total = np.full(1, 7, np.int32)
    for size in (100, 100, 0):
        queue.launch(kernel, size, args=[total])
        queue.wait()
        assert total[0] == sum(range(size))
