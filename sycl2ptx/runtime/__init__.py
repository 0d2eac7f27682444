"""Runs kernels. `api` has the public `Queue`, and `cpu` and `cuda` are its two backends.

`arguments` packs Python values as parameters, and `prepared` holds a checked launch for reuse.
"""
