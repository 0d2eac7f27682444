"""Finds a kernel's fastest launch by measuring.

`search` tries the `candidates`, each on a `bench` that holds copies of the arguments; `agreement`
compares their outputs, and `result` presents the table and the best.
"""
