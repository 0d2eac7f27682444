import numpy as np
import pytest
from support.programs import only_kernel

import sycl2ptx

VALUES = np.random.default_rng(7).integers(-1000, 1000, 1003).astype(np.int32)


def test_the_targets_own_value_counts(queue):
    kernel = only_kernel("""
    void f(queue &q, const int *in, int *total, int *top, size_t n) {
      q.parallel_for(n, reduction(total, plus<>()), reduction(top, maximum<int>()),
        [=](auto i, auto &sum, auto &largest) { sum += in[i]; largest.combine(in[i]); });
    }""")
    assert [each.name for each in kernel.parameters] == ["in", "sum", "largest"]
    total, top = np.array([5], np.int32), np.array([-5000], np.int32)
    queue.launch(kernel, VALUES.shape, args={"in": VALUES, "sum": total, "largest": top})
    queue.wait()
    assert (total[0], top[0]) == (VALUES.sum() + 5, VALUES.max())


@pytest.mark.parametrize("identity", ["", "1e9f,"])
def test_initialize_to_identity_with_a_buffer_and_a_short_sub_group(queue, identity):
    kernel = only_kernel(f"""
    void f(queue &q, buffer<int> &values, buffer<float> &result) {{
      q.submit([&](auto &h) {{
        accessor in{{values, h, read_only}};
        auto r = reduction(result, h, {identity} minimum<>(),
                           {{property::reduction::initialize_to_identity{{}}}});
        h.parallel_for(nd_range<1>(1000, 40), r, [=](nd_item<1> it, auto &least) {{
          if (it.get_local_id(0) % 3) return;
          least.combine(in[it.get_global_id()] + 2000);
        }});
      }});
    }}""")
    least = np.array([-1], np.float32)
    queue.launch(kernel, (1000,), (40,), args={"in": VALUES, "least": least})
    queue.wait()
    assert least[0] == VALUES[:1000].reshape(-1, 40)[:, ::3].min() + 2000


def test_an_operation_of_the_users_and_a_one_byte_result(queue):
    kernel = only_kernel("""
    struct Gcd {
      long operator()(long a, long b) const { while (b) std::swap(a %= b, b); return a; }
    };
    void f(queue &q, long *g, bool *any) {
      q.parallel_for(range<2>(9, 11), reduction(g, 0L, Gcd{}), reduction(any, logical_or<>()),
        [=](item<2> it, auto &divisor, auto &found) {
          divisor.combine(6 * (2 + it.get_linear_id()));
          found.combine(it[0] == 8 && it[1] == 10);
        });
    }""")
    divisor, found = np.zeros(1, np.int64), np.zeros(4, bool)
    queue.launch(kernel, (9, 11), args={"divisor": divisor, "found": found[1:]})
    queue.wait()
    assert divisor[0] == 6
    assert found.tolist() == [False, True, False, False]


def test_a_nan_hides_no_value_and_wide_variables_combine_part_by_part(queue):
    kernel = only_kernel("""
    void f(queue &q, const double *in, double *top, std::complex<double> *sum, int3 *low) {
      q.parallel_for(300, reduction(top, maximum<>()), reduction(sum, plus<>()),
          reduction(low, minimum<int3>()), [=](id<1> i, auto &top, auto &sum, auto &low) {
        top.combine(in[i]);
        sum += std::complex<double>(i, 1);
        low.combine(int3(i + 3, 500 - i, 9));
      });
    }""")
    values = np.array([np.nan, *range(298, -1, -1)])
    top, sum_, low = np.array([np.nan]), np.array([1j]), np.full((1, 4), 300, np.int32)
    queue.launch(kernel, (300,), args={"in": values, "top": top, "sum": sum_, "low": low})
    queue.wait()
    assert (top[0], sum_[0], low[0, :3].tolist()) == (298, 44850 + 301j, [3, 201, 9])


def test_a_span_and_a_struct(queue):
    kernel = only_kernel("""
    struct Best { int value, at; bool operator<(Best other) const { return value < other.value; } };
    void f(queue &q, int *in, unsigned *bins, Best *least) {
      auto reset = property::reduction::initialize_to_identity{};
      q.parallel_for(1003, reduction(span<unsigned, 4>(bins, 4), plus<>(), reset),
        reduction(least, Best{}, minimum<Best>()),
        [=](id<1> i, auto &counts, auto &best) { ++counts[in[i] & 3]; best.combine({in[i], i}); });
    }""")
    counts, best = np.full(4, 9, np.uint32), np.zeros(1, [("value", "i4"), ("at", "i4")])
    queue.launch(kernel, (1003,), args={"in": VALUES, "counts": counts, "best": best})
    queue.wait()
    assert counts.tolist() == np.bincount(VALUES & 3).tolist()
    assert best["value"][0] == VALUES[best["at"][0]] == VALUES.min()


@pytest.mark.parametrize(
    ("reduction", "message"),
    [
        ("reduction(p, plus<>(), unknown)", "cannot tell this reduction's properties"),
        ("reduction(p, k, plus<>(), property::reduction::initialize_to_identity())", "a constant"),
    ],
)
def test_refusals(reduction, message):
    with pytest.raises(sycl2ptx.CompileError, match=message):
        only_kernel(f"""void f(queue &q, int *p, int k, property_list unknown) {{
          q.parallel_for(4, {reduction}, [=](id<1>, auto &r) {{ r.combine(1); }}); }}""")


@pytest.mark.parametrize("count", [1, 4, 18])
def test_a_choice_between_two_padded_structs_survives_a_shuffle_without_checks(count):
    kernel = only_kernel("""
    void f(queue &q, double *total, size_t n) {
      q.parallel_for(n, reduction(total, 1., [](double a, double b) { return a * b; }),
                     [](id<1> i, auto &product) { product.combine(i[0] + 1.); });
    }""")
    total, queue = np.array([0.5]), sycl2ptx.Queue("cpu", check=False)
    queue.launch(kernel, (count,), args=(total,))
    queue.wait()
    assert total[0] == 0.5 * np.prod(np.arange(1.0, count + 1))


def test_a_large_variable_is_combined_under_a_lock(queue):
    source = """
    struct Best { double value; long index, count; };
    void f(queue &q, const int *in, Best *best, size_t n) {
      auto better = [](Best a, Best b) {
        Best &won = a.value < b.value || (a.value == b.value && a.index < b.index) ? a : b;
        return Best{won.value, won.index, a.count + b.count};
      };
      q.parallel_for(n, reduction(best, Best{1e9, 0, 0}, better),
                     [=](id<1> i, auto &found) { found.combine({double(in[i]), long(i), 1}); });
    }"""
    for text in (source, source + " "):  # the second meets the library that the first has checked
        best = np.array([(1e9, -1, 0)], [("value", "f8"), ("index", "i8"), ("count", "i8")])
        arguments = {"in": VALUES, "found": best, "__reduction_lock": np.zeros(1, np.uint32)}
        queue.launch(only_kernel(text), VALUES.shape, args=arguments)
        queue.wait()
        assert best[0].tolist() == (VALUES.min(), VALUES.argmin(), len(VALUES))


def test_an_operation_with_state_and_a_given_identity_are_parameters(queue):
    kernel = only_kernel("""
    struct Modulo { int by; int operator()(int a, int b) const { return a * b % by; } };
    void f(queue &q, int *all, int *ones, int by) {
      const auto add = [=](int a, int b) { return (a + b) % by; };
      q.parallel_for(40, reduction(all, 1, Modulo{by}), reduction(span<int, 2>(ones, 2), 0, add),
                     [=](id<1> i, auto &product, auto &sums) {
        product.combine(i % 2 ? 3 : product.identity());
        sums[i % 2].combine(i + sums.identity());
      });
    }""")
    product, sums = np.full(1, 2, np.int32), np.zeros(2, np.int32)
    given = {"product_operation": {"by": 1009}, "sums_operation": {"by": 7}}
    given |= {"product_identity": 1, "sums_identity": 0}
    queue.launch(kernel, (40,), args={"product": product, "sums": sums, **given})
    queue.wait()
    assert (product[0], *sums) == (2 * 3**20 % 1009, 380 % 7, 400 % 7)
