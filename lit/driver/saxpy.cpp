// The first example of the README, whole: its parameters, its bounds and one fused multiply-add.
// RUN: %sycl2ptx %examples/saxpy.cpp -Werror -o %t.ptx && %ptxas -arch=sm_90 %t.ptx
// RUN: FileCheck %s --check-prefixes=CHECK,FUSED < %t.ptx
// RUN: %sycl2ptx %examples/saxpy.cpp -ffp-contract=off | FileCheck %s --check-prefixes=CHECK,APART
// RUN: %sycl2ptx %examples/saxpy.cpp -O0 -o %t.ptx && %ptxas -arch=sm_90 %t.ptx

// CHECK:      .version 7.8
// CHECK-NEXT: .target sm_90
// CHECK-NOT:  .func
// CHECK:      .visible .entry saxpy(
// CHECK-NEXT: .param .f32 saxpy_param_0,
// CHECK-NEXT: .param .u64 {{.*}}saxpy_param_1,
// CHECK-NEXT: .param .u64 {{.*}}saxpy_param_2
// CHECK-NEXT: )
// CHECK-NEXT: .maxntid 256, 1, 1
// CHECK-NEXT: .minnctapersm 2
// CHECK-NOT:  .local
// CHECK:      ld.global
// FUSED:      fma.rn.f32
// APART:      mul.rn.f32
// APART:      add.rn.f32
// CHECK:      st.global
// CHECK-NEXT: ret;
