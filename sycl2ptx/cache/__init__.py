"""Keeps translations, PTX and cubins in memory and on disk.

`results` reads and writes them, `keys` says which are valid, `records` turns a result into bytes,
and `store` keeps those.
"""
