"""Typed functions to LLVM IR that names no target."""
