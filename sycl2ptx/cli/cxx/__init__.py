"""The `sycl2ptx-cxx` command: `arguments` sorts its words, `device` reads those for kernels."""
