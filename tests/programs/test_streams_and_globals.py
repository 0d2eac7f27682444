import numpy as np
import pytest
from support.programs import kernels_of, only_kernel, run

import sycl2ptx


def test_a_stream_prints_whole_lines_and_is_no_parameter(queue, capfd):
    kernel = only_kernel("""
    void tail(stream out, int n) { out << hex << showbase << n << dec; }
    void f(queue &q) {
      q.submit([&](handler &h) {
        stream out(1024, 256, h);
        h.parallel_for(range{2}, [=](id<1> i) {
          out << "100% of " << i << ' ' << -3 << ' ' << 0.5f << ' ' << true << ' ';
          tail(out, 255);
          out << ' ' << fixed << setprecision(2) << setw(6) << 3.14159 << ' ' << int2(1, 2) << endl;
        });
      });
    }""")
    assert kernel.parameters == ()
    run(queue, kernel, (2,))
    lines = sorted(capfd.readouterr().out.splitlines())
    assert lines == [f"100% of {{{i}}} -3 0.5 true 0xff   3.14 {{1, 2}}" for i in range(2)]


def test_a_stream_is_flushed_when_the_kernel_ends(queue, capfd):
    kernel = only_kernel("""void f(handler &h) {
      stream out(1024, 256, h);
      h.single_task([=] { for (int i = 0; i < 100; ++i) out << i << ","; });
    }""")
    run(queue, kernel)
    assert capfd.readouterr().out == "".join(f"{i}," for i in range(100))


CONSTANTS = """
struct Line { float slope; int offset; };
constexpr specialization_id<int> count{3};
constexpr specialization_id<Line> line{Line{2.0f, 1}};
float at(kernel_handler k, int x) {
  Line l = k.get_specialization_constant<line>();
  return l.slope * x + l.offset;
}
void f(handler &h, float *out) {
  SET
  h.single_task([=](kernel_handler k) {
    for (int i = 0; i < k.get_specialization_constant<count>(); ++i) out[i] = at(k, i);
  });
}"""


def test_specialization_constants_are_parameters_with_defaults(queue):
    kernel = only_kernel(CONSTANTS, defines={"SET": ""})
    out = np.zeros(4, np.float32)
    run(queue, kernel, out=out)
    assert out.tolist() == [1, 3, 5, 0]
    run(queue, kernel, out=out, count=4, line={"slope": -1, "offset": 0})
    assert out.tolist() == [0, -1, -2, -3]


def test_a_constant_that_the_host_sets_has_no_default(queue):
    kernel = only_kernel(CONSTANTS, defines={"SET": "h.set_specialization_constant<count>(2);"})
    with pytest.raises(sycl2ptx.LaunchError, match="count"):
        run(queue, kernel, out=np.zeros(4, np.float32))


def test_device_globals(queue):
    kernels = kernels_of("""
    using ext::oneapi::experimental::device_global;
    device_global<const int[3]> weights{5, 6, 7};
    device_global<int[3]> table;
    device_global<const int> scale;
    void fill(int i) { table[i] = weights[i] * scale; }
    void f(queue &q, int *out) {
      q.parallel_for<class Fill>(3, [](id<1> i) { fill(i); });
      q.single_task<class Read>([=] { *out = table[0] + table.get()[2]; });
    }""")
    table, out = np.zeros(3, np.int32), np.zeros(1, np.int32)
    run(queue, kernels["Fill"], (3,), table=table, scale=np.array([10], np.int32))
    run(queue, kernels["Read"], table=table, out=out)
    assert (table.tolist(), out[0]) == ([50, 60, 70], 120)
