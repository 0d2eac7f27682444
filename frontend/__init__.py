"""SYCL source text to typed kernels."""
