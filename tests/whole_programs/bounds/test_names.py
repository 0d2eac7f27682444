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
