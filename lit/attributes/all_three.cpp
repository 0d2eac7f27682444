// The three attributes together, from annotations through LLVM's attributes to PTX.
// RUN: %sycl2ptx %s --emit llvm | FileCheck %s --check-prefix=IR
// RUN: %sycl2ptx %s --emit llvm-opt | FileCheck %s --check-prefix=OPT
// RUN: %sycl2ptx %s -o %t.ptx && FileCheck %s --check-prefixes=PTX,SM90 < %t.ptx
// RUN: %ptxas -arch=sm_90 --warning-as-error %t.ptx
// RUN: %sycl2ptx %s --arch sm_80 -o %t.ptx 2>&1 | FileCheck %s --check-prefix=WARN
// RUN: FileCheck %s --check-prefix=PTX < %t.ptx && %ptxas -arch=sm_80 --warning-as-error %t.ptx
#include <sycl/sycl.hpp>

void run(sycl::handler &h, int *out) {
  // WARN: :[[# @LINE + 4]]:37: warning: 'intel::max_work_groups_per_mp' is ignored:
  // WARN-SAME: sm_80 has no clusters
  h.single_task<class Bounded>([=]() [[intel::max_work_group_size(1, 1, 256),
                                    intel::min_work_groups_per_cu(2),
                                    intel::max_work_groups_per_mp(8)]] { *out = 1; });
}

// IR:      target triple = "nvptx64-nvidia-cuda"
// IR:      define void @Bounded(ptr
// IR:      !nvvm.annotations = !{!0, !1, !2, !3, !4, !5}
// IR-NEXT: !0 = !{ptr @Bounded, !"kernel", i32 1}
// IR-NEXT: !1 = !{ptr @Bounded, !"maxntidx", i32 256}
// IR-NEXT: !2 = !{ptr @Bounded, !"maxntidy", i32 1}
// IR-NEXT: !3 = !{ptr @Bounded, !"maxntidz", i32 1}
// IR-NEXT: !4 = !{ptr @Bounded, !"minctasm", i32 2}
// IR-NEXT: !5 = !{ptr @Bounded, !"maxclusterrank", i32 8}

// OPT: define ptx_kernel void @Bounded(
// OPT: "nvvm.maxclusterrank"="8" "nvvm.maxntid"="256,1,1" "nvvm.minctasm"="2"

// PTX:       .entry Bounded(
// PTX-NEXT:  .param .u64
// PTX-NEXT:  )
// PTX-NEXT:  .maxntid 256, 1, 1
// PTX-NEXT:  .minnctapersm 2
// SM90-NEXT: .maxclusterrank 8
// PTX-NEXT:  {
