"""The families of generated programs that agreement.py runs. To add one, list it in `FAMILIES`."""

import numpy as np

from .constraints import Constraints
from .expressions import EDGES
from .launches import launches
from .layouts import SCRATCH_WORDS, Layouts
from .library_types import containers, numerics
from .names import Names
from .operators import Operators
from .overloads import Overloads
from .programs import INPUTS, WORDS, Program
from .sample import Sample
from .specializations import Specializations


def arithmetic(random):
    data = np.zeros(WORDS, np.uint64)
    for index in range(INPUTS):
        edge = random.choice(EDGES)
        data[index] = random.choice([edge, 2**64 - 1 - edge, random.getrandbits(64)])
    return Sample(Program(random).source, data)


def layouts(random):
    classes = Layouts(random, count=8)
    return Sample(classes.source, np.zeros(len(classes.questions) + SCRATCH_WORDS, np.uint64))


# Each takes a `random.Random` and returns a `Sample`.
FAMILIES = {
    "arithmetic": arithmetic,
    "launches": launches,
    "layouts": layouts,
    "containers": containers,
    "numerics": numerics,
    "overloads": lambda random: Overloads(random).sample(),
    "specializations": lambda random: Specializations(random).sample(),
    "constraints": lambda random: Constraints(random).sample(),
    "names": lambda random: Names(random).sample(),
    "operators": lambda random: Operators(random).sample(),
}
