"""What a project declares in `std` or `dpct`, or ships under a header's name, wins over ours."""

import numpy as np
import pytest
from support.library import build, check, source_of

import sycl2ptx

OWN_DPCT = (
    "namespace dpct { int min(long, long) { return 100; } int ffs(unsigned) { return 200; } }"
)


def test_own_dpct_replaces_ours_for_that_file_alone(queue):
    check(queue, {"dpct::min(3, 4)": 3, "dpct::ffs(8)": 4})
    check(queue, {"dpct::min(3, 4)": 100, "dpct::ffs(8)": 200}, before=OWN_DPCT)
    check(queue, {"dpct::min(3, 4)": 3})


def test_own_dpct_overloads_ours_if_that_is_included(queue):
    before = f"#include <dpct/dpct.hpp>\n{OWN_DPCT}"
    check(queue, {"dpct::min(3, 4)": 3, "dpct::min(3L, 4L)": 100}, before=before)


def test_what_a_file_adds_to_std(queue):
    before = """namespace std {
        template <class T> T clamp(const T &, const T &, const T &) { return 7; }
        template <class T> struct span { int own = 8; };
        template <class T> class complex;
        inline int abs(const range<1> &) { return 9; }
    }"""
    cases = {"std::clamp(1, 2, 3)": 7, "std::span<int>().own": 8, "std::abs(range<1>(1))": 9}
    cases |= {"std::abs(-2)": 2, "std::complex<float>(1, 2).imag()": 2.0}
    check(queue, cases, before=before)


def shipped(folder, files, header, expression):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)
    out = np.zeros(1, np.int32)
    source = source_of(f"*out = {expression};", before=f"#include <{header}>", out=out)
    queue = sycl2ptx.Queue("cpu")
    queue.launch(build(source, include_dirs=[folder]), (1,), (1,), args={"out": out})
    queue.wait()
    return out[0]


@pytest.mark.parametrize("header", ["dpct/dpct.hpp", "span", "string.h", "sycl/helpers.hpp"])
def test_a_header_of_the_project_is_read(tmp_path, header):
    assert shipped(tmp_path, {header: "inline int own() { return 5; }"}, header, "own()") == 5


def test_a_header_of_the_project_may_go_on_to_ours(tmp_path):
    files = {"climits": "#include_next <climits>\n#define OWN CHAR_BIT"}
    assert shipped(tmp_path, files, "climits", "OWN") == 8


@pytest.mark.parametrize("mark", ["setjmp.h", "csetjmp", "sycl/sycl.hpp"])
def test_another_implementation_of_the_library_is_passed_over(tmp_path, mark):
    files = {mark: "#error not ours", "math.h": "#error not ours"}
    assert shipped(tmp_path, files, "math.h", "sqrtf(9)") == 3
