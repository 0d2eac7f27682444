"""What the CPU queue checks unless it is given `check=False`."""

import numpy as np
import pytest
from support.targets import FILE, at, failure, kernel, run

import sycl2ptx

TILES = "local_accessor<int, 1> a(range<1>(8), h), b(range<1>(8), h);"
ATOMIC = "atomic_ref<int, memory_order::relaxed, memory_scope::device>"


@pytest.fixture
def checking():
    return sycl2ptx.Queue("cpu", check=True)


@pytest.mark.parametrize("optimization", [0, 3])
@pytest.mark.parametrize(
    ("statement", "deed"),
    [
        ("y[i] = x[i + 1];", "7 reads 4 bytes at offset 32 of 'x'"),
        ("y[i - 1] = x[i];", "0 writes 4 bytes at offset -4 of 'y'"),
        ("y[i] = *(long *)(x + i / 2 * 2 + 2);", "6 reads 8 bytes at offset 32 of 'x'"),
        ("memcpy(y, x + i, 8);", "7 reads 8 bytes at offset 28 of 'x'"),
        ("memmove(y + 1, x, 4 * i + 4);", "7 writes 32 bytes at offset 4 of 'y'"),
        ("memset(y, *x, 5 * i);", "7 writes 35 bytes at offset 0 of 'y'"),
        (f"{ATOMIC}(y[2 * i]) += *x;", "4 writes 4 bytes at offset 32 of 'y'"),
        (f"*y = {ATOMIC}(x[2 * i]).load();", "4 reads 4 bytes at offset 32 of 'x'"),
        ("*x = frexp(1.5f, y + i + 1);", "7 writes 4 bytes at offset 32 of 'y'"),
        ("int *p = i < 4 ? x : y; p[2 * i] = 1;", "4 writes 4 bytes at offset 32 of 'y'"),
    ],
)
def test_an_access_outside_an_array(statement, deed, optimization):
    both = np.zeros(16, np.int32)  # so that the overflow of one lands in the other
    overflowing = kernel("int *x, int *y", f"\n{statement}", optimization=optimization)
    assert failure(overflowing, 8, 4, x=both[:8], y=both[8:]) == (
        f"{at(1)}: work-item {deed}, which has 32 bytes"
    )


def test_the_line_is_in_the_helper_and_the_work_item_in_sycl_order():
    prelude = "struct Pair { int a, b; }; Pair load(const Pair *p, int n) { return p[n]; }"
    loading = kernel("int *x", "((Pair *)x)[0] = load((Pair *)x, i);", 3, prelude=prelude)
    assert failure(loading, (2, 3, 4), (1, 1, 2), x=np.zeros(42, np.int32)) == (
        f"{FILE}:3: work-item (1, 2, 1) reads 8 bytes at offset 168 of 'x', which has 168 bytes"
    )


def test_an_overflow_from_one_local_accessor_into_the_next():
    body = "a[l] = b[l] = 1; group_barrier(it.get_group());\nout[i] = a[l + 1];"
    overflowing = kernel("int *out", body, accessors=TILES)
    assert failure(overflowing, 16, 8, out=np.zeros(16, np.int32)) == (
        f"{at(1)}: work-item 7 reads 4 bytes at offset 32 of 'a', which has 32 bytes"
    )


def test_an_overflow_of_static_local_memory():
    body = """auto &v = *ext::oneapi::group_local_memory<int[4]>(it.get_group());
        out[i] = v[l];"""
    assert failure(kernel("int *out", body), 8, 8, out=np.zeros(8, np.int32)) == (
        f"{at(1)}: work-item 4 reads 4 bytes at offset 16 of a group_local_memory block, "
        "which has 16 bytes"
    )


def test_another_groups_local_memory_is_checked_too(checking):
    body = """auto cluster = it.ext_codeplay_cuda_get_cluster_group();
        a[l] = 0; b[l] = i; group_barrier(cluster);
        out[i] = cluster.map_cluster_local_pointer(&b[0], 1 - it.get_group(0))[l + shift];
        group_barrier(cluster);"""
    swap, out = kernel("int *out, int shift", body, accessors=TILES), np.zeros(16, np.int32)
    run(checking, swap, 16, 8, cluster=(2,), out=out, shift=0)
    np.testing.assert_array_equal(out, np.roll(np.arange(16), 8))
    message = failure(swap, 16, 8, cluster=(2,), out=out, shift=1)
    assert message.startswith(f"{at(2)}: work-item 7 reads 4 bytes at offset 32 of 'b'")


@pytest.mark.parametrize(
    ("statement", "deed"),
    [
        ("int *p = nullptr; *x = p[2];", "reads 4 bytes through a null pointer (address 0x8)"),
        ("x[1L << 58] = 1;", f"writes 4 bytes at offset {2**60} of 'x'"),
        ("*(int *)((long)x ^ 1L << 46) = 1;", "writes 4 bytes through an invalid pointer"),
        ("*(int *)((char *)x + 2) = 1;", "which is not aligned to 4 bytes"),
    ],
)
def test_a_bad_pointer(statement, deed):
    message = failure(kernel("int *x", statement), 1, 1, x=np.zeros(4, np.int32))
    assert message.startswith(f"{at()}: work-item 0 ")
    assert deed in message


def test_addresses_look_the_same_under_checks(checking):
    body = """out[0] = x + 2 == y; out[1] = y - x; out[2] = x + 3 > y; out[3] = (long)x;
        struct Link { int *next; long n; } link{y, 1};
        ((int **)out)[4] = x;
        memcpy(out + 5, &link, 8 * x[0]);"""
    x, out = np.full(4, 2, np.int32), np.zeros(7, np.int64)
    run(checking, kernel("int *x, int *y, long *out", body), 1, 1, x=x, y=x[2:], out=out)
    address = x.ctypes.data
    assert list(out) == [1, 2, 1, address, address, address + 8, 1]


def test_leaving_an_array_without_touching_it_is_fine(checking):
    body = """int *one_based = x - 1, own[4] = {1, 2, 3, 4};
        memcpy(x + 100, own, 0 * i); one_based[i + 1] = own[i];"""
    x = np.zeros(4, np.int32)
    run(checking, kernel("int *x", body), 4, 2, x=x)
    assert list(x) == [1, 2, 3, 4]
