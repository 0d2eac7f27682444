"""The host's side of a whole program.

include/ is the `<sycl/sycl.hpp>` that the host compiler reads, and runtime/ is the C++ that is
linked into each program. The modules here call the host compiler and read its answers.
"""
