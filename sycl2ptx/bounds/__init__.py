"""Gives kernels the launch bounds that come from options, a bounds file or inference.

`inference` derives a bound from a kernel's launches. `policy` chooses between that outside bound
and the author's, and `checks` tests the result against the hardware. `resolution` runs these steps
for SYCL source, and `existing_ir` for LLVM IR.
"""
