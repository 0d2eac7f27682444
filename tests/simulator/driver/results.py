"""NVIDIA's enumerations, and the way in which a call returns an error."""

import pytest

real = pytest.importorskip("cuda.bindings.driver")


class Refused(Exception):
    pass


def require(condition, code):
    if not condition:
        raise Refused(code)
