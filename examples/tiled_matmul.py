"""Multiplies two NumPy matrices, on a GPU if there is one."""

from pathlib import Path

import numpy as np

import sycl2ptx

kernel = sycl2ptx.compile_file(Path(__file__).with_suffix(".cpp")).kernels["matmul"]

m, n, k = 100, 70, 50
random = np.random.default_rng(0)
a, b = random.random((m, k), np.float32), random.random((k, n), np.float32)
c = np.empty((m, n), np.float32)

# The source fixes the local size and the two local accessors, so the launch leaves them out.
whole_tiles = sycl2ptx.RoundedUp(c.shape)
queue = sycl2ptx.Queue()
queue.launch(kernel, whole_tiles, args={"a": a, "b": b, "c": c, "m": m, "n": n, "k": k})
queue.wait()

np.testing.assert_allclose(c, a @ b, rtol=1e-5)
print(f"the product on {queue.device} matches NumPy")
