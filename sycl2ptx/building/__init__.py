"""Builds whole programs: objects that hold their kernels, libraries and executables."""
