"""Finds a kernel's fastest launch by measuring.

`search` tries the `candidates`, for each combination of `sweeps`. `rehearsal` rules out sizes that
overflow local memory, and `bench` times the others on copies of the arguments. `agreement` compares
their outputs, and `result` presents the table and the best.
"""
