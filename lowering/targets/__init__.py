"""Binds the target-neutral intrinsics, for the GPU or for the CPU."""
