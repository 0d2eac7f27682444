"""Arguments must keep what the source promises of them: their size, and that they do not alias."""

import tracemalloc

import numpy as np
import pytest
from support.launch_kernels import assert_says, kernel_of, refusal, run, task

from sycl2ptx import Queue


def integers(count):
    return np.zeros(count, np.int32)


def reducing(target, body):
    return kernel_of(f"""
        void k(queue q, int *p) {{
          q.parallel_for(range<1>(8), reduction({target}, plus<>()),
                         [=](id<1> i, auto &x) {{ {body} }});
        }}""")


@pytest.mark.parametrize(
    ("make", "sizes", "count"),
    [
        (lambda: reducing("span<int, 8>(p, 8)", "x[i] += 1;"), (8,), 8),
        (lambda: reducing("p", "x += 1;"), (8,), 1),
        (lambda: task("span<int, 5> x", "x[4] = 1;"), (), 5),
        (lambda: task("int", "x[5] = 1;", "syclex::device_global<int[6]> x;"), (), 6),
    ],
)
def test_an_array_smaller_than_its_type_says(queue, make, sizes, count):
    for small in (integers(count - 1), None):
        message = refusal(run, queue, make(), *sizes, x=small)
        assert_says(message, "argument 'x'", f"an array of {4 * count} bytes")
    run(queue, make(), *sizes, x=(enough := integers(count)))
    assert enough[-1]


def test_a_span_that_counts_more_than_its_array_has(queue):
    last, x = task("span<int> s", "s.back() = 1;"), integers(3)
    assert "an array of 16 bytes" in refusal(run, queue, last, s=(x, 4))
    run(queue, last, s=(x, 3))
    assert list(x) == [0, 0, 1]


@pytest.mark.parametrize(
    ("parameters", "attribute"),
    [
        ("const int *__restrict a, int *b", ""),
        ("int *a, int *__restrict b", ""),
        ("const int *a, int *b", "[[intel::kernel_args_restrict]]"),
    ],
)
def test_restrict_arguments_that_overlap(parameters, attribute):
    body = f"q.single_task([=]() {attribute} {{ *b = *a + 1; }});"
    kernel, x = kernel_of(f"void k(queue q, {parameters}) {{ {body} }}"), integers(3)
    message = refusal(run, Queue("cpu"), kernel, a=x[:2], b=x[1:])
    assert_says(message, "overlap", "writes to 'b'", "restrict")
    run(Queue("cpu", check=False), kernel, a=x[:2], b=x[1:])
    run(Queue("cpu"), kernel, a=x[1:2], b=x[2:])
    assert list(x) == [0, 1, 2]


def test_restrict_arguments_that_are_only_read_may_overlap():
    kernel = task("int *__restrict a, int *__restrict b, int *__restrict c", "*c = *a + *b;")
    x, total = np.int32([4]), integers(1)
    run(Queue("cpu"), kernel, a=x, b=x, c=total)
    assert total[0] == 8


def test_matching_a_record_does_not_list_its_arrays_elements():
    prelude = "struct Pair { int n; float x; }; struct Big { Pair pairs[500000]; };"
    kernel, queue = task("Big *p", "p->pairs[9].x = 1;", prelude), Queue("cpu")
    pair = np.dtype([("n", "i4"), ("x", "f4")])
    flat, launch = np.zeros(1, [("pairs", pair, (1000, 500))]), queue.prepare(kernel)
    halves = np.zeros(1, [("first", pair, 250000), ("second", pair, 250000)])
    tracemalloc.start()
    try:
        launch([flat])
        launch([halves])
        assert tracemalloc.get_traced_memory()[1] < 10 * flat.nbytes
    finally:
        tracemalloc.stop()
    assert flat["pairs"]["x"][0, 0, 9] == halves["first"]["x"][0, 9] == 1
    assert "expected an array" in refusal(launch, [np.zeros(1, [("all", "i4", 1000000)])])


def test_members_of_an_inner_struct_that_have_changed_places(queue):
    kernel = task("Body *p", "p->at.x = 1;", "struct Body { struct { float x, y; } at; int n; };")
    swapped = np.zeros(1, [("at", [("y", "f4"), ("x", "f4")]), ("n", "i4")])
    assert "expected an array" in refusal(run, queue, kernel, p=swapped)


def test_a_masked_array(queue):
    masked = np.ma.array([1, 2], mask=[0, 1], dtype=np.int32)
    assert "masked" in refusal(run, queue, task("int *x", "*x = x[1];"), x=masked)


@pytest.mark.parametrize("sign", [1, -1])
def test_a_large_integer_is_rounded_to_a_float_once(queue, sign):
    out = np.zeros(1, np.float32)
    run(queue, task("float x, float *out", "*out = x;"), x=sign * (2**60 + 2**36 + 1), out=out)
    assert int(out[0]) == sign * (2**60 + 2**37)
