import numpy as np
import pytest
from support.programs import HEAD, run

import sycl2ptx

SHARED = """
namespace geometry {
struct Box { float w, h; SYCL_EXTERNAL float area() const; };
SYCL_EXTERNAL Box grown(Box box, float by);
}
template <class T, int N> SYCL_EXTERNAL T weight(T);
"""
MAIN = """
static float unit() { return 100; }
void f(queue &q, float *out) {
  q.single_task([=] { *out = grown(geometry::Box{1, 2}, 1).area() + unit() + weight<int, 2>(1); });
}"""
OTHER = """
static float unit() { return 2; }
float geometry::Box::area() const { return w * h; }
namespace geometry { Box grown(Box box, float by) { return {box.w + by * unit(), box.h + by}; } }
template <> int weight<int, 1>(int n) { return 10 * n; }
template <> int weight<int, 2>(int n) { return 20 * n; }
"""


def link(folder, *texts):
    paths = [folder / f"{index}.cpp" for index in range(len(texts))]
    for path, text in zip(paths, texts, strict=True):
        path.write_text(HEAD + text)
    return sycl2ptx.compile_file(*paths)


def test_functions_and_methods_come_from_another_file(queue, tmp_path):
    out = np.zeros(1, np.float32)
    run(queue, link(tmp_path, SHARED + MAIN, SHARED + OTHER).kernels["f"], out=out)
    assert out[0] == 129


@pytest.mark.parametrize(
    ("others", "message"),
    [
        ([], "has no definition"),
        ([SHARED + OTHER] * 2, "more than one file"),
        ([SHARED.replace("w, h", "w, h, d") + OTHER], "disagree on the types"),
    ],
)
def test_refusals(tmp_path, others, message):
    with pytest.raises(sycl2ptx.CompileError, match=message):
        link(tmp_path, SHARED + MAIN, *others)
