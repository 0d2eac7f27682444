"""Sums an array with a barrier across all work-groups."""

from pathlib import Path

import numpy as np

import sycl2ptx

kernel = sycl2ptx.compile_file(Path(__file__).with_suffix(".cpp")).kernels["sum"]

groups, group_size = 16, 256
values = np.random.default_rng(0).random(1_000_003, np.float32)
total = np.empty(1, np.float32)
args = {
    "values": values,
    "count": len(values),
    "partial_sums": np.empty(groups, np.float32),
    "total": total,
}

# `use_root_sync` in the source makes this launch cooperative.
queue = sycl2ptx.Queue()
queue.launch(kernel, (groups * group_size,), (group_size,), args=args)
queue.wait()

np.testing.assert_allclose(total[0], values.sum(dtype=np.float64), rtol=1e-5)
print(f"the sum on {queue.device} matches NumPy")

try:
    sycl2ptx.check_launch(kernel, (10_000 * group_size,), (group_size,))
except sycl2ptx.LaunchError as error:
    print(f"with too many work-groups: {error}")
