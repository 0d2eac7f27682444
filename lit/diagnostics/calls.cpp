// A call that finds no function, or no best one, lists the candidates.
// RUN: not %sycl2ptx %s 2>&1 | FileCheck %s %no-other-diagnostics
#include <sycl/sycl.hpp>
using namespace sycl;

int pick(int, long);
int pick(long, int);
int only_pointers(int *);
int undefined();

void run(queue &q, int *out) {
  // CHECK: :[[# @LINE + 3]]:30: error: the call of 'pick' with (int, int) is ambiguous
  // CHECK: :[[# @LINE - 7]]:5: note: it could be this one
  // CHECK: :[[# @LINE - 7]]:5: note: it could be this one
  q.single_task([=] { *out = pick(1, 1); });

  // CHECK: :[[# @LINE + 3]]:30: error: cannot call 'only_pointers' with (double): argument 1:
  // CHECK-SAME: cannot convert 'double' to 'int *'
  // CHECK: :[[# @LINE - 11]]:5: note: it is declared here
  q.single_task([=] { *out = only_pointers(1.5); });

  // CHECK: :[[# @LINE + 3]]:30: error: 'undefined' has no definition in this file; --link takes it
  // CHECK-SAME: from another
  // CHECK: :[[# @LINE - 15]]:5: note: it is declared here
  q.single_task([=] { *out = undefined(); });
}
