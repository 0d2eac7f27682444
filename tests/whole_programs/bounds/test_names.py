"""Names and selectors mean the same kernels in a whole program as to `sycl2ptx`."""

from pathlib import Path

from support.building import CXX

import sycl2ptx

SOURCE = Path(__file__).with_name("names.cpp")
BOUNDS = """version = 2
[[kernels]]
file = "bounds/names.cpp"
calls = "solve"
max-registers = 40
[[kernels]]
file = "other.cpp"
name = "elsewhere"
"""
ORIGINAL = ".target sm_90\n.entry _Z6TaggedIL4Mode1EEvv() .maxntid 96 .minnctapersm 2 { ret; }"


def test_kernels_get_the_same_names_and_bounds(builder, monkeypatch):
    monkeypatch.chdir(builder.folder)
    builder.write(bounds_toml=BOUNDS, original_ptx=ORIGINAL)
    flags = "--infer-bounds", "--bounds-file=bounds.toml", "--bounds-from", "original.ptx"
    done = builder.attempt(CXX, "-c", "-MD", SOURCE, "--arch=sm_90", *flags)
    assert done.returncode == 0 and "warning" not in done.stderr, done.stderr
    built = sycl2ptx.make_report("names.o", what_if=False).kernels
    plain = sycl2ptx.make_report(
        SOURCE,
        what_if=False,
        infer_bounds=True,
        bounds_file="bounds.toml",
        bounds_from="original.ptx",
    ).kernels
    found, expected = ({each.name: each.bounds for each in side} for side in (built, plain))
    for side in (found, expected):
        side.pop("unused", None)  # not every host compiler instantiates it
    assert found == expected and all(found.values())
    assert {"Tagged<fast>", "left::Twin", "unused_2", "Work_2"} <= found.keys()
    assert "original.ptx" in Path("names.d").read_text()


def test_a_function_object_of_a_header_gets_no_bound_from_one_file(builder):
    builder.write(
        work_hpp="""#include <sycl/sycl.hpp>
        struct Work { void operator()(sycl::nd_item<1>) const {} };
        inline void own(sycl::queue &q) {
          q.parallel_for(sycl::nd_range<1>(64, 32), [](auto) {}); }""",
        a_cpp="""#include "work.hpp"
        void a(sycl::queue &q) { own(q); q.parallel_for(sycl::nd_range<1>(64, 64), Work{}); }""",
    )
    notes = builder.attempt(CXX, "-c", "a.cpp", "--infer-bounds", "--arch=sm_90").stderr
    assert "'Work': no bound is inferred: it is in a header" in notes
    assert "'own': inferred 'max_work_group_size(1, 1, 32)'" in notes
