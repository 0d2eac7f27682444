"""Our quick `NamedTuple` against the library's."""

import copy
import pickle
import typing

import pytest

from sycl2ptx.core import tuples


class Ours(tuples.NamedTuple):
    index: int
    name: str = "none"

    @property
    def twice(self):
        return 2 * self.index


class Theirs(typing.NamedTuple):
    index: int
    name: str = "none"
    twice = Ours.twice


@pytest.mark.parametrize(
    "use",
    [
        lambda kind: (kind(1), kind(name="a", index=2), kind(3, "b").index, kind(4).twice),
        lambda kind: (kind(1)._replace(name="a"), kind(1)._asdict(), hash(kind(1))),
        lambda kind: (kind._fields, kind._field_defaults, kind.__match_args__),
        lambda kind: (repr(kind(1)).removeprefix(kind.__name__), typing.get_type_hints(kind)),
        lambda kind: (copy.copy(kind(1, "a")).name, pickle.loads(pickle.dumps(kind(2))).index),
    ],
)
def test_both_give_the_same(use):
    assert use(Ours) == use(Theirs)


@pytest.mark.parametrize(
    ("misuse", "error"),
    [
        (Ours, TypeError),
        (lambda: Ours(1, other=2), TypeError),
        (lambda: Ours(1)._replace(other=2), ValueError),
        (lambda: setattr(Ours(1), "index", 2), AttributeError),
        (lambda: setattr(Ours(1), "other", 2), AttributeError),
    ],
)
def test_misuse_is_an_error(misuse, error):
    with pytest.raises(error):
        misuse()


def test_defaults_come_last():
    with pytest.raises(TypeError, match="follows one with a default"):

        class Wrong(tuples.NamedTuple):
            first: int = 0
            second: int
