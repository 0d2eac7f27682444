// Inline PTX raises the version as far as ptxas says that its instructions need.
// RUN: %ptx(sm_75 -DOPERATION=abs) | FileCheck %s --check-prefix=OLD
// RUN: %ptx(sm_75 -DOPERATION=tanh.approx) | FileCheck %s --check-prefix=NEW
#include <sycl/sycl.hpp>

#define QUOTED(text) #text
#define INSTRUCTION(name) QUOTED(name) ".f32 %0, %0;"

// OLD: .version 6.3
// NEW: .version 7.0
void run(sycl::queue &q, float *x) {
  q.single_task([=] { asm(INSTRUCTION(OPERATION) : "+f"(*x)); });
}
