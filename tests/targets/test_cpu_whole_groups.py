"""Without checks, the CPU runs a work-group as loops between its waits, where that is safe."""

import re

import numpy as np
import pytest
from support.launch_kernels import fresh_kernel, kernel_of, run

from sycl2ptx import LaunchError, Queue
from sycl2ptx.runtime.cpu import jit
from sycl2ptx.runtime.cpu.backend import compiled


def source(body, dimensions=1):
    return f"""
        void k(queue q, nd_range<{dimensions}> r, int n, const float *in, float *out) {{
          q.submit([&](handler &h) {{
            local_accessor<float> tile(1024, h);
            h.parallel_for(r, [=](nd_item<{dimensions}> it) {{
              auto g = it.get_group();
              auto lanes = it.get_sub_group();
              int t = it.get_local_linear_id(), size = g.get_local_linear_range();
              int i = g.get_group_linear_id() * size + t;
              float x = n < 0 ? 0 : in[i]; // so that every kernel has the same parameters
              {body}
              out[i] = x;
            }});
          }});
        }}"""


def results(kernel, group, n, check=False):
    shape = (2 * group[0], *group[1:])
    values = np.random.default_rng(n).uniform(1, 2, np.prod(shape)).astype(np.float32)
    out = np.zeros(len(values) + 64, np.float32)
    run(Queue("cpu", check=check), kernel, shape, group, n=n, out=out, **{"in": values})
    assert not out[-64:].any()
    return values.reshape(2, -1), out[:-64].reshape(2, -1)


def is_coroutine(kernel):
    return compiled(kernel, check=False).module.is_coroutine


BODIES = {
    "values that swap, and are used after their loop": """
        float a = x, b = -x, before = 0;
        bool is_odd = t % 2;
        for (int step = 0; step < n; ++step) {
          tile[t] = a;
          group_barrier(g);
          float next = tile[(t + step + 1) % size];
          before = a, a = b + next, b = before, is_odd ^= next > 1.5f;
          group_barrier(g);
          if (step == 3) break;
          x += before;
        }
        x += is_odd ? a - b : before;""",
    "private arrays, and loops and switches of a work-item's own": """
        float own[7] = {};
        for (int k = 0; k < t % 7; ++k) own[k] = x + k;
        tile[t] = x;
        if (n > 1) group_barrier(g);
        switch (t % 5) {
        case 0: x = own[n % 7]; break;
        case 3: x = own[t / 3 % 7];
        case 4: x += 100 / (t + 1);
        }
        group_barrier(g);
        if (t % 3 == 1) return;
        x += tile[size - 1 - t] + own[(t + 6) % 7];""",
    "a group's sum": "x += reduce_over_group(g, x, plus<>());",
    "a group's scan": "x += inclusive_scan_over_group(g, x, maximum<>());",
    "a group's broadcast": """
        x += group_broadcast(g, x, size - 1) + any_of_group(lanes, t == 37);""",
    "sub-groups that go their own ways": """
        if (any_of_group(lanes, x > 1.97f)) x += shift_group_right(lanes, x, n);
        else x -= permute_group_by_xor(lanes, x, 5);
        int left = t % 40;
        while (!all_of_group(lanes, left <= 0)) x += select_from_group(lanes, x, left), left -= 9;
        tile[t] = x;
        group_barrier(g);
        x += tile[size - 1 - t];""",
    "a loop of arithmetic on vectors": """
        float4 *rows = (float4 *)&tile[0];
        if (t < 4) rows[t] = float4(x, 2 * x, -x, 0);
        group_barrier(g);
        for (int k = 0; k < n; ++k) {
          float4 row = rows[k % 4];
          x = (x * row.x() + row.y() * row.z() + row.w()) / 3;
        }""",
}


@pytest.mark.parametrize("name", BODIES)
def test_results_are_those_of_the_checked_code(name):
    groups = [(5,), (77,), (1024,)] if "group" in name else [(3, 2, 7), (2, 5, 16)]
    kernel = kernel_of(source(BODIES[name], len(groups[0])), contract=False)
    assert not is_coroutine(kernel)
    for group in groups:
        for n in (0, 2, 9):
            unchecked, checked = (results(kernel, group, n, check)[1] for check in (False, True))
            assert unchecked.tobytes() == checked.tobytes()


def test_a_transpose_and_a_reduction_in_two_dimensions():
    body = """
        tile[it.get_local_id(1) * it.get_local_range(0) + it.get_local_id(0)] = x;
        float top = reduce_over_group(g, x, maximum<>());
        x = top - tile[t];"""
    kernel = kernel_of(source(body, 2))
    values, out = results(kernel, (5, 19), 0)
    transposed = values.reshape(2, 5, 19).transpose(0, 2, 1).reshape(2, -1)
    assert not is_coroutine(kernel)
    assert (out == values.max(axis=1, keepdims=True) - transposed).all()


def test_atomic_sums_in_local_and_in_global_memory():
    body = """
        using Sum = atomic_ref<float, memory_order::relaxed, memory_scope::device>;
        tile[t] = 0;
        group_barrier(g);
        float before = Sum(tile[t % 2]).fetch_add(1);
        group_barrier(g);
        if (t == 0) Sum(out[0]) += tile[1];
        if (t > 0) out[i] = before;
        return;"""
    _, out = results(kernel_of(source(body)), (99,), 0)
    assert out[0, 0] == 2 * 49 and (out[:, 1:] == np.arange(1, 99) // 2).all()


def test_a_loop_without_waits_is_vectorised_across_work_items(monkeypatch):
    optimized = []
    monkeypatch.setattr(jit, "_stack_bytes", lambda ir: optimized.append(ir) or 0)
    kernel = fresh_kernel(source("for (int k = 0; k < n; ++k) x = x * 0.5f + 1;"))
    values, out = results(kernel, (45,), 3)
    assert np.allclose(out, values / 8 + 1.75)
    assert any(re.search(r"call <\d+ x float> @llvm.fma", each) for each in optimized)


@pytest.mark.parametrize(
    "body",
    [
        "if (t >= 50) return; group_barrier(g);",
        "for (int k = t; k < 50; k += 64) group_barrier(g);",
        "if (t < 32) group_barrier(g); else x += 1;",
        "int k = 0; while (k < t / 50) ++k, x *= x; if (k) group_barrier(g);",
        "if (x > 1.5f) group_barrier(g); else group_barrier(g);",
    ],
)
def test_a_skipped_barrier_is_still_reported(body):
    with pytest.raises(LaunchError, match="barrier"):
        results(kernel_of(source(body)), (64,), 0)


def test_a_kernel_that_always_fails():
    with pytest.raises(LaunchError, match="work-item 0 ran into a trap"):
        results(kernel_of(source("group_barrier(g); __builtin_trap();")), (64,), 0)


def test_a_fault_names_its_work_item():
    kernel = kernel_of(source("group_barrier(g); x += 100 / (i - n);"))
    assert not is_coroutine(kernel)
    with pytest.raises(LaunchError, match=r"work-item 77 divided"):
        results(kernel, (64,), 77)
