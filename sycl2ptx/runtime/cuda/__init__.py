"""The CUDA queue, on the driver API of `cuda.bindings`."""
