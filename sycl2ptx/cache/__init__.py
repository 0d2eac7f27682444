"""Keeps translations, PTX and cubins in memory and on disk.

`results` reads and writes them, `keys` makes the keys, `stamps` identifies our own code and
the tools, `records` turns a result into bytes, and `store` keeps those.
"""
