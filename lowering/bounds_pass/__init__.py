"""Reads and replaces the launch bounds in LLVM IR that another compiler made.

It edits the text and never calls LLVM, which would print the whole module anew in its own version's
syntax. `scanning` finds the places that can hold a bound, `reading` gives their meaning, and
`writing` replaces them.
"""
