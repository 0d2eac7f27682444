// A vote is one instruction: a ballot in a sub-group, and a reducing barrier in a work-group.
// RUN: %ptx(sm_75) | FileCheck %s --implicit-check-not='{{bar\.|vote\.|shfl\.|(ld|st)\.shared}}'
#include <sycl/sycl.hpp>
using namespace sycl;

void run(queue &q, nd_range<1> line, int *n) {
  // CHECK-LABEL: .entry AnyOfSubGroup(
  // CHECK:       vote.sync.ballot.b32 {{.*}}, -1;
  // CHECK-NEXT:  bar.warp.sync -1;
  q.parallel_for<class AnyOfSubGroup>(line, [=](nd_item<1> it) {
    *n = any_of_group(it.get_sub_group(), n[it.get_local_id(0)]);
  });

  // CHECK-LABEL: .entry AnyOfWorkGroup(
  // CHECK:       setp.ne
  // CHECK:       bar.red.or.pred
  q.parallel_for<class AnyOfWorkGroup>(line, [=](nd_item<1> it) {
    *n = any_of_group(it.get_group(), n[it.get_local_id(0)]);
  });

  // All agree if none disagrees.
  // CHECK-LABEL: .entry AllOfWorkGroup(
  // CHECK:       setp.eq
  // CHECK:       bar.red.or.pred
  q.parallel_for<class AllOfWorkGroup>(line, [=](nd_item<1> it) {
    *n = all_of_group(it.get_group(), n[it.get_local_id(0)]);
  });
}
