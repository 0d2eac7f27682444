"""Work-groups of a cluster read each other's local memory."""

from pathlib import Path

import numpy as np

import sycl2ptx

kernel = sycl2ptx.compile_file(Path(__file__).with_suffix(".cpp")).kernels["reverse_rows"]
local_size = (1, 128)

queue = sycl2ptx.Queue()
try:
    queue.prepare(kernel, (1, 512), local_size)
except sycl2ptx.LaunchError as error:  # a GPU older than sm_90
    print(f"{error}; using the CPU")
    queue = sycl2ptx.Queue("cpu")

# First the source's cluster of 1 x 4 work-groups, then one given here.
for columns, cluster in ((512, None), (1024, (1, 8))):
    original = np.random.default_rng(0).random((6, columns), np.float32)
    matrix = original.copy()
    queue.launch(kernel, matrix.shape, local_size, args={"matrix": matrix}, cluster=cluster)
    queue.wait()
    np.testing.assert_array_equal(matrix, original[:, ::-1])
    print(f"rows of {columns} reversed on {queue.device}: matches NumPy")
