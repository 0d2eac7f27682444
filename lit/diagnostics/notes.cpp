// One run reports an error in each kernel, with the way that led to it.
// RUN: not %sycl2ptx %s 2>&1 | FileCheck %s
#include <sycl/sycl.hpp>

#define STORE(value) *outt = value

template <class T> int first_of(T pair) { return pair.first; }

void run(sycl::queue &q, sycl::nd_range<1> range, int *out, int count) {
  // CHECK:      notes.cpp:[[# @LINE + 3]]:30: error: 'cuont' is not declared; did you mean 'count'?
  // CHECK-NEXT: | q.single_task([=] { *out = cuont; });
  // CHECK-NEXT: | ^~~~~
  q.single_task([=] { *out = cuont; });

  // CHECK: :[[# @LINE + 2]]:23: error: {{.*}}'outt'
  // CHECK: :5:23: note: expanded from macro 'STORE'
  q.single_task([=] { STORE(1); });

  // CHECK: :7:{{[0-9]+}}: error:
  // CHECK: :[[# @LINE + 1]]:{{[0-9]+}}: note: {{.*}}first_of<int>
  q.single_task([=] { *out = first_of(count); });

  // CHECK: :[[# @LINE + 1]]:{{[0-9]+}}: error: {{.*}}did you mean 'get_global_id'?
  q.parallel_for(range, [=](sycl::nd_item<1> item) { *out = item.get_globl_id(0); });

  // CHECK: :[[# @LINE + 1]]:{{[0-9]+}}: error: {{.*}}';'
  q.single_task([=] { *out = 1 });
}
// CHECK-NOT: error:
