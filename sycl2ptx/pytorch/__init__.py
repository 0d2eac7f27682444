"""SYCL kernels as PyTorch operators. Only this package imports PyTorch.

`sycl_op` registers a function that allocates its results and calls `launch`.
"""

from .launching import launch
from .operators import sycl_op

__all__ = ["launch", "sycl_op"]
