// A local accessor's offset is built in only if the accessors have constant sizes
// and lie end to end.
// RUN: %ptx(sm_90) | FileCheck %s --implicit-check-not='[__sycl_local_memory+'
#include <sycl/sycl.hpp>
using namespace sycl;

// CHECK-LABEL: .entry end_to_end(
// CHECK:       st.shared.b32 [__sycl_local_memory+128], 2;
void end_to_end(handler &h, nd_range<1> line) {
  local_accessor<int> a(32, h), b(32, h);
  h.parallel_for(line, [=](nd_item<1>) { a[0] = 1, b[0] = 2; });
}

// CHECK-LABEL: .entry padded(
void padded(handler &h, nd_range<1> line) {
  local_accessor<char> a(33, h);
  local_accessor<int> b(32, h);
  h.parallel_for(line, [=](nd_item<1>) { a[0] = 1, b[0] = 2; });
}

// CHECK-LABEL: .entry varying(
void varying(handler &h, nd_range<1> line) {
  local_accessor<int> a(line.get_local_range(), h), b(32, h);
  h.parallel_for(line, [=](nd_item<1>) { a[0] = 1, b[0] = 2; });
}

// CHECK-LABEL: .entry reassigned(
void reassigned(handler &h, nd_range<1> line) {
  local_accessor<int> a(8, h), b(32, h);
  a = {40, h};
  h.parallel_for(line, [=](nd_item<1>) { a[0] = 1, b[0] = 2; });
}
