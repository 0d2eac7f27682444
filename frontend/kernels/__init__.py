"""Finds the kernels in host code, with their names, parameters and launch bounds."""
