"""What code outside a kernel says about it."""

import pytest
from support.compiling import HEADER, errors_of, lambda_kernel, warnings_of

import sycl2ptx


@pytest.mark.parametrize(
    ("pragma", "fuses"),
    [
        ("STDC FP_CONTRACT ON", True),
        ("STDC FP_CONTRACT OFF", False),
        ("clang fp reassociate(off) contract(off)", False),
    ],
)
def test_a_pragma_switches_fusing_off(pragma, fuses):
    body = "float *f = (float *)out; f[0] = f[1] * f[2] + f[3];"
    ptx = sycl2ptx.compile(lambda_kernel(prelude=f"#pragma {pragma}", body=body)).ptx
    assert ("fma.rn" in ptx, "mul.rn" in ptx) == (fuses, not fuses)


def test_an_offset_in_an_nd_range_is_refused_unless_it_is_zero():
    source = HEADER + """void run(sycl::queue &q) {
      sycl::nd_range<1> range(sycl::range<1>(8), sycl::range<1>(4), sycl::id<1>(OFFSET));
      q.parallel_for(range, [](sycl::nd_item<1>) {});
    }"""  # fmt: skip
    assert sycl2ptx.compile(source, defines=["OFFSET=0"]).kernels
    assert "with an offset" in errors_of(source, defines=["OFFSET=2"])[0].message


@pytest.mark.parametrize(
    ("attribute", "properties", "words"),
    [
        ("intel::max_work_group_size(1, 1, 64),", "", "put it before"),
        ("", "syclex::max_work_group_size<64>", "DPC++ drops"),
    ],
)
def test_counts_that_dpcpp_would_not_honour(attribute, properties, words):
    written = f"[[{attribute} intel::min_work_groups_per_cu(2)]]"
    source = lambda_kernel(written, properties=properties, before_parameters=bool(properties))
    (warning,) = warnings_of(sycl2ptx.compile(source, warnings=["portability"]))
    assert words in warning.message
