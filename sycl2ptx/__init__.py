"""A SYCL device compiler for NVIDIA GPUs."""
