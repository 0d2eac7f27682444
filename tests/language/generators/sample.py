"""What a generator hands to agreement.py."""

from typing import NamedTuple

import numpy as np


class Sample(NamedTuple):
    """One program, which is put into a namespace of its own.

    `source` defines `void entry(unsigned long *data)`, and that leaves its results in `data`.
    """

    source: str
    data: np.ndarray  # of uint64: what `data` holds at the start
    headers: tuple[str, ...] = ()  # such as "tuple"; g++ reads libstdc++'s
    host_prelude: str = ""  # for g++ alone, before all namespaces: stand-ins for SYCL's types
    # Each line is a whole declaration or statement, and those that g++ rejects are taken out.
    is_pruned: bool = False
    # It is `void entry(sycl::queue &q, unsigned long *data)`, and launches each of its kernels
    # once, in an order that does not matter. A kernel's only parameter is that pointer.
    launches: bool = False
