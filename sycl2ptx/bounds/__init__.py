"""Gives kernels the bounds that come from options, a bounds file, a CUDA original or inference.

`selectors` finds a kernel's tables, `ports` its original, and `inference` derives a bound from its
launches. `policy` chooses between that outside bound and the author's, and `checks` tests the
result against the hardware. `resolution` runs these steps for SYCL source, and `existing_ir` for
LLVM IR. `unmatched` names what was meant for no kernel.
"""
