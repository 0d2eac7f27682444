import numpy as np
import pytest
from support.library import check, cpp, holds, run

TYPES = ["int16", "int32", "uint32", "int64", "uint64", "float16", "float32", "float64"]


def alias(dtype, order="relaxed", scope="device"):
    return f"""using T = {cpp(dtype)};
               using Atomic = atomic_ref<T, memory_order::{order}, memory_scope::{scope}>;"""


@pytest.mark.parametrize("scope", ["device", "system"])
@pytest.mark.parametrize("dtype", TYPES)
def test_contended_operations(queue, dtype, scope):
    cells = np.array([0, 2000, 2000, 0, 0], dtype)
    tickets = np.zeros(1000, dtype)
    body = """
        tickets[i] = Atomic(cells[0]).fetch_add(1);
        Atomic(cells[1]).fetch_sub(2);
        Atomic(cells[2]).fetch_min(i + 7);
        Atomic(cells[3]).fetch_max(i);
        Atomic counter(cells[4]);
        T seen = counter.load();
        while (!counter.compare_exchange_weak(seen, seen + 1)) {}"""
    before = alias(dtype, scope=scope)
    run(queue, body, (1000,), (50,), before=before, cells=cells, tickets=tickets)
    assert cells.tolist() == [1000, 0, 7, 999, 1000]
    assert sorted(tickets) == list(range(1000))


@pytest.mark.parametrize("dtype", TYPES)
def test_what_each_operation_returns(queue, dtype):
    conditions = [
        "(a = 5) == 5 && a.load() == 5 && a.exchange(6) == 5 && T(a) == 6",
        "(a += 3) == 9 && (a -= 1) == 8 && a++ == 8 && ++a == 10 && a-- == 10 && --a == 8",
        "!a.compare_exchange_strong(seen, 1) && seen == 8",
        "a.compare_exchange_strong(seen, 12, memory_order::acq_rel, memory_order::acquire)",
        "a.fetch_min(20) == 12 && a.fetch_max(3) == 12 && xs[0] == 12",
    ]
    if "int" in dtype:
        conditions.append("(a &= 6) == 4 && (a |= 3) == 7 && (a ^= 5) == 2 && a.fetch_or(1) == 2")
    setup = "Atomic a(xs[0]); T seen = 0;"
    holds(queue, *conditions, before=alias(dtype, "acq_rel"), setup=setup, x=np.zeros(1, dtype))


@pytest.mark.parametrize(
    ("dtype", "step"), [("float32", 1), ("float64", 1), ("int32", 1), ("int64", 10**10)]
)
def test_minimum_and_maximum_of_negative_values(queue, dtype, step):
    cells = np.zeros(2, dtype)
    body = f"""T x = (long(i) - 500) * {step}LL;
               Atomic(cells[0]).fetch_min(x);
               Atomic(cells[1]).fetch_max(x);"""
    run(queue, body, (1000,), (100,), before=alias(dtype), cells=cells)
    assert cells.tolist() == [-500 * step, 499 * step]


def test_unsigned_maximum_with_the_top_bit(queue):
    cells = np.ones(1, np.uint32)
    run(queue, "Atomic(cells[0]).fetch_max(0x80000000);", before=alias("uint32"), cells=cells)
    assert cells[0] == 2**31


def test_a_sequentially_consistent_increment(queue):
    cell = np.zeros(1, np.int32)
    before = alias("int32", "seq_cst")
    kernel = run(queue, "Atomic{*cell} += 2;", (4096,), (256,), before=before, cell=cell)
    assert cell[0] == 8192
    assert "fence.sc.gpu" in kernel.ptx_for("sm_90")


@pytest.mark.parametrize("dtype", ["float32", "float64"])
def test_floating_minimum_and_maximum_of_every_pair(queue, dtype):
    limits = np.finfo(dtype)
    values = [-np.inf, -2, -1, -limits.smallest_subnormal, 0, limits.tiny, 1, 2, np.inf]
    values += [np.nan, -np.nan]
    x, y = (grid.ravel().astype(dtype) for grid in np.meshgrid(values, [*values, -0.0]))
    cases = {
        "Atomic(xs[i]).fetch_min(y)": x,
        "Atomic(xs[i]).exchange(x)": np.fmin(x, y),
        "Atomic(xs[i]).fetch_max(y)": x,
        "xs[i]": np.fmax(x, y),
    }
    check(queue, cases, before=alias(dtype), x=x.copy(), y=y)


def test_an_atomic_on_a_private_variable(queue):
    before = alias("int32", scope="work_item")
    holds(queue, "Atomic(v).fetch_add(1) == 5 && v == 6", before=before, setup="int v = 5;")


def test_a_histogram_in_local_memory(queue):
    out = np.zeros((2, 4), np.int32)
    body = """
        size_t l = it.get_local_id(0);
        if (l < 4) bins[l] = 0;
        it.barrier();
        atomic_ref<int, memory_order::relaxed, memory_scope::work_group,
                   access::address_space::local_space> bin(bins[i * i % 4]);
        ++bin;
        atomic_fence(memory_order::acq_rel, memory_scope::work_group);
        it.barrier();
        if (l < 4) out[it.get_group(0) * 4 + l] = bins[l];"""
    run(queue, body, (128,), (64,), host="local_accessor<int> bins(4, h);", out=out)
    assert out.tolist() == [[32, 32, 0, 0]] * 2


def test_an_atomic_pointer_steps_by_elements(queue):
    setup = """double*& cell = *(double**)xs; double values[4]; cell = values;
               atomic_ref<double*, memory_order::relaxed, memory_scope::device> a(cell);"""
    conditions = "a.fetch_add(3) == values", "--a == values + 2", "a.load() == values + 2"
    holds(queue, *conditions, setup=setup, x=np.zeros(1, np.uint64))


def test_the_atomics_of_sycl_1_and_of_migrated_code(queue):
    cells = np.zeros(7, np.uint32)
    body = """
        atomic<unsigned>(global_ptr<unsigned>(cells)).fetch_add(2);
        atomic_fetch_max(atomic<unsigned>(global_ptr<unsigned>(cells + 1)), i);
        dpct::atomic_fetch_add(cells + 2, 1);
        dpct::atomic_fetch_or<access::address_space::generic_space>(cells + 3, 1 << i % 4);
        dpct::atomic_fetch_compare_inc<unsigned>(cells + 4, 9);
        dpct::atomic_compare_exchange_strong(cells + 5, 0, 77);
        dpct::atomic_fetch_compare_dec(cells + 6, 9);"""
    run(queue, body, (64,), (32,), cells=cells)
    assert cells.tolist() == [128, 63, 64, 15, 4, 77, 6]


@pytest.mark.parametrize("order", ["relaxed", "acq_rel"])
def test_a_float_addition_keeps_subnormals(queue, order):
    least, normal = np.float32(2.0**-149), np.float32(2.0**-126)
    pairs = [(0, least), (least, 0), (normal, -least), (-0.0, 0), (1.5, 0), (1, least), (2, 3)]
    pairs += [(-0.99 * normal, 2.0**power) for power in range(-106, -96)]
    sums, addends = np.array(pairs, np.float32).T.copy()
    expected = sums.copy()
    for _ in range(64):
        expected += addends
    body = f"""for (int k = 0; k < {len(pairs)}; ++k)
        atomic_ref<float, memory_order::{order}, memory_scope::device>(sums[k]) += addends[k];"""
    run(queue, body, (64,), (32,), sums=sums, addends=addends)
    assert sums.tobytes() == expected.tobytes()
