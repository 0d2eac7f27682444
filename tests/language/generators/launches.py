"""Programs that reach their launches by a chain of random routes, few of which name anything.

A route hands a type and a `Job` on to the next one. Each type that gets to the end has a word of
the data to itself, so a kernel that is lost, or one too many, shows there.
"""

import re
from pathlib import Path

import numpy as np

from .sample import Sample

TYPES = ["char", "short", "int", "long", "float *", "Tag"]
PRELUDE = "\n".join(
    [
        "struct Tag {};",
        "struct Job { sycl::queue *q; unsigned long *data; };",
        "template <class T> struct Type { using type = T; };",
        "template <class T> constexpr int place = -1;",
        *(f"template <> constexpr int place<{each}> = {n};" for n, each in enumerate(TYPES)),
    ]
)
ROUTES = [
    (*re.split(r"\nuse: |\nidle: ", route.strip()), "")[:3]
    for route in Path(__file__).with_name("routes.txt").read_text().split("\n\n")[1:]
]
LAUNCHES = [
    "job.q->single_task(KERNEL);",
    "job.q->submit([&](sycl::handler &h) { h.single_task(KERNEL); });",
    "job.q->submit([&](auto &h) { h.single_task(KERNEL); });",
    "auto group = [&](auto &h) { h.single_task(KERNEL); }; job.q->submit(group);",
]
CONTEXTS = ["{ @ }", "if (job.q) { @ }", "for (int i = 0; i < 1; ++i) { @ }", "[&] { @ }();"]
CHAINS = 3


def _used(random, use, type_):
    return random.choice(CONTEXTS).replace("@", use.replace("@", type_))


def _chain(random, number):
    """Its declarations, innermost first, and the statements that start it."""
    kernel = f"[=] {{ data[{number * len(TYPES)} + place<T>] += 1 + sizeof(T); }}"
    following = "unsigned long *data = job.data; " + random.choice(LAUNCHES).replace(
        "KERNEL", kernel
    )
    declarations = []
    for depth in range(random.randint(1, 3)):
        declared, use, idle = (
            each.replace("$", f"{number}_{depth}") for each in random.choice(ROUTES)
        )
        declarations.append(declared.replace("NEXT", following))
        following = _used(random, use, "T")
    *launched, unused = random.sample(TYPES, random.randint(2, 4))
    statements = [_used(random, use, each) for each in launched]
    return declarations, [*statements, _used(random, idle, unused)]


def launches(random):
    chains = [_chain(random, number) for number in range(CHAINS)]
    statements = [each for _, written in chains for each in written]
    random.shuffle(statements)
    lines = [PRELUDE, *(each for declared, _ in chains for each in declared)]
    lines += ["void entry(sycl::queue &q, unsigned long *data) {", "Job job{&q, data};"]
    source = "\n".join([*lines, *statements, "}"])
    return Sample(source, np.zeros(CHAINS * len(TYPES), np.uint64), launches=True)
