"""A strict interpreter of PTX, which shares no code with the compiler. It is not a GPU.

`parsing.py` reads the text, `linking.py` turns its names into numbers, and the C++ of `machine/`
runs the result. `module.py` joins them.

It stops at:

- a bad access: out of bounds, misaligned, in the wrong state space, or an atomic on private memory;
- a stale cache: memory that one launch both writes and reads with `ld.global.nc`;
- a branch or an address that depends on unwritten memory or on a shuffle from an absent lane (if
  such a value is stored, it reads as 0xA5A5...);
- a deadlock, threads at different aligned barriers, or a lane outside its own member mask;
- a `wmma` in a partial warp, or with an address or a stride that is misaligned or not uniform;
- a launch that violates `.reqntid`, `.maxntid`, `.maxclusterrank` or the parameters' sizes;
- any instruction, modifier or directive that it does not implement.
"""

from .errors import Fault, TooLong, Unsupported
from .module import Module

__all__ = ["Fault", "Module", "TooLong", "Unsupported"]
