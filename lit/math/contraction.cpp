// A product and a sum are fused, unless an option or a pragma forbids it.
// Without `.rn` on the two instructions, ptxas would fuse them after all.
// RUN: %ptx(sm_90) | FileCheck %s --check-prefix=FUSED --implicit-check-not='{{(mul|add)\..*f32}}'
// RUN: %sycl2ptx %s -DSTANDARD_ON | FileCheck %s --check-prefix=FUSED
// RUN: %sycl2ptx %s -ffp-contract=off | FileCheck %s --check-prefix=APART --implicit-check-not=fma.
// RUN: %sycl2ptx %s -DSTANDARD_OFF | FileCheck %s --check-prefix=APART --implicit-check-not=fma.
// RUN: %sycl2ptx %s -DCLANG_OFF | FileCheck %s --check-prefix=APART --implicit-check-not=fma.
#include <sycl/sycl.hpp>

#if defined(STANDARD_ON)
#pragma STDC FP_CONTRACT ON
#elif defined(STANDARD_OFF)
#pragma STDC FP_CONTRACT OFF
#elif defined(CLANG_OFF)
#pragma clang fp reassociate(off) contract(off)
#endif

// FUSED: fma.rn.f32
// APART: mul.rn.f32
// APART: add.rn.f32
void run(sycl::queue &q, float *x) { q.single_task([=] { x[0] = x[1] * x[2] + x[3]; }); }
