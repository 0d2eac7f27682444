// A header that is not there matters only once a kernel needs a name from it.
// RUN: %sycl2ptx %s --kernel Independent -Werror -o %t.ptx
// RUN: not %sycl2ptx %s 2>&1 | FileCheck %s
#include <sycl/sycl.hpp>
#include "elsewhere.h"

void run(sycl::queue &q, int *out) {
  q.single_task<class Independent>([=] { *out = 1; });
  // CHECK: :[[# @LINE + 2]]:47: error: {{.*}}'from_elsewhere'
  // CHECK: :5:10: note: {{.*}}elsewhere.h
  q.single_task<class Dependent>([=] { *out = from_elsewhere(); });
}
