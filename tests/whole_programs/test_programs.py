"""Each programs/NAME.cpp is built once, and must print NAME.out on the CPU and the simulator."""

import pytest
from simulator.driver import Driver
from support.building import PROGRAMS

NAMES = sorted(path.stem for path in PROGRAMS.glob("*.cpp"))


@pytest.mark.parametrize("name", NAMES)
def test_program(builder, name):
    builder.cxx(PROGRAMS / f"{name}.cpp", "-o", name)
    expected = (PROGRAMS / f"{name}.out").read_text()
    assert builder.run(f"./{name}") == expected
    assert builder.run(f"./{name}", gpu=Driver()) == expected
