"""The scheduler under the sanitizers, with the programs that launch no kernel."""

import pytest
from simulator.driver import Driver
from support.building import PROGRAMS
from support.compiling import ROOT

from sycl2ptx.building.kernel_object import scheduler_object


@pytest.mark.parametrize(("sanitizer", "name"), [("thread", "scheduling"), ("address", "buffers")])
def test_it_is_clean(builder, sanitizer, name):
    # One file without optimization compiles in a fraction of the time that the driver would take.
    sources = [*sorted((ROOT / "host/runtime").rglob("*.cpp")), PROGRAMS / f"{name}.cpp"]
    builder.write(all_cpp="".join(f'#include "{each}"\n' for each in sources))
    (builder.folder / "scheduler.o").write_bytes(scheduler_object())
    flags = ["-std=c++17", f"-fsanitize={sanitizer}", f"-I{ROOT / 'host/include'}", "-pthread"]
    builder.run("c++", *flags, "all.cpp", "scheduler.o", "-o", name, "-ldl")
    expected = (PROGRAMS / f"{name}.out").read_text()
    assert builder.run(f"./{name}") == expected
    # Otherwise the leak check can misread the stand-in's thread-local storage, and crash.
    assert (
        builder.run(f"./{name}", gpu=Driver(), ASAN_OPTIONS="intercept_tls_get_addr=0") == expected
    )
