// Every spelling of a size is flipped, and ptxas gets one directive for each kernel.
// RUN: %sycl2ptx %s -Werror -o %t.ptx && FileCheck %s < %t.ptx
// RUN: %ptxas -arch=sm_90 --warning-as-error %t.ptx
#include <sycl/sycl.hpp>
using namespace sycl;
namespace syclex = ext::oneapi::experimental;

void run(handler &h, nd_range<2> plane, nd_range<3> space, int *out) {
  // CHECK-LABEL: .entry Maximum(
  // CHECK:       )
  // CHECK-NEXT:  .maxntid 32, 4, 2
  // CHECK-NEXT:  {
  h.parallel_for<class Maximum>(space, [=](nd_item<3>) [[intel::max_work_group_size(2, 4, 32)]] {
    *out = 1;
  });

  // CHECK-LABEL: .entry WithLocalMemory(
  // CHECK:       )
  // CHECK-NEXT:  .maxntid 32, 4, 2
  // CHECK-NEXT:  {
  local_accessor<int, 1> tile(256, h);
  h.parallel_for<class WithLocalMemory>(
      space, [=] [[intel::max_work_group_size(2, 4, 32)]] (nd_item<3>) { tile[0] = *out; });

  // CHECK-LABEL: .entry Required(
  // CHECK:       )
  // CHECK-NEXT:  .reqntid 32, 4{{$}}
  // CHECK-NEXT:  {
  h.parallel_for<class Required>(plane, [=](nd_item<2>) [[sycl::reqd_work_group_size(4, 32)]] {
    *out = 1;
  });

  // CHECK-LABEL: .entry RequiredWithinMaximum(
  // CHECK:       )
  // CHECK-NEXT:  .reqntid 8, 4, 2
  // CHECK-NEXT:  {
  h.parallel_for<class RequiredWithinMaximum>(
      space, [=](nd_item<3>) [[sycl::reqd_work_group_size(2, 4, 8),
                               intel::max_work_group_size(4, 8, 16)]] { *out = 1; });

  // CHECK-LABEL: .entry Property(
  // CHECK:       )
  // CHECK-NEXT:  .reqntid 16, 4, 2
  // CHECK-NEXT:  {
  h.parallel_for<class Property>(space, syclex::properties{syclex::work_group_size<2, 4, 16>},
                                 [=](nd_item<3>) { *out = 1; });

  // CHECK-LABEL: .entry Linear(
  // CHECK:       )
  // CHECK-NEXT:  .maxntid 192{{$}}
  // CHECK-NEXT:  {
  h.parallel_for<class Linear>(space, syclex::properties{syclex::max_linear_work_group_size<192>},
                               [=](nd_item<3>) { *out = 1; });

  // CHECK-LABEL: .entry Unbounded(
  // CHECK:       )
  // CHECK-NEXT:  {
  h.parallel_for<class Unbounded>(plane, [=](nd_item<2>) [[sycl::work_group_size_hint(4, 32)]] {
    *out = 1;
  });
}
