"""Each programs/NAME.cpp is built once, and must print programs/NAME.out."""

import pytest
from support.building import PROGRAMS

NAMES = sorted(path.stem for path in PROGRAMS.glob("*.cpp"))


@pytest.mark.parametrize("name", NAMES)
def test_program(builder, name):
    builder.cxx(PROGRAMS / f"{name}.cpp", "-o", name)
    assert builder.run(f"./{name}") == (PROGRAMS / f"{name}.out").read_text()
