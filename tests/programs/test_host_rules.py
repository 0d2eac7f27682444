"""What code outside a kernel says about it."""

from support.compiling import HEADER, errors_of

import sycl2ptx


def test_an_offset_in_an_nd_range_is_refused_unless_it_is_zero():
    source = HEADER + """void run(sycl::queue &q) {
      sycl::nd_range<1> range(sycl::range<1>(8), sycl::range<1>(4), sycl::id<1>(OFFSET));
      q.parallel_for(range, [](sycl::nd_item<1>) {});
    }"""  # fmt: skip
    assert sycl2ptx.compile(source, defines=["OFFSET=0"]).kernels
    assert "with an offset" in errors_of(source, defines=["OFFSET=2"])[0].message
