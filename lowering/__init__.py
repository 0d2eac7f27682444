"""Typed kernels to LLVM IR."""
