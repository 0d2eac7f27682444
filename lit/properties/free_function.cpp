// A free function kernel takes both properties and attributes, and keeps its parameters' order.
// RUN: %ptx(sm_90) | FileCheck %s %no-other-bounds
#include <sycl/sycl.hpp>
using namespace sycl;
namespace syclex = ext::oneapi::experimental;

// CHECK-LABEL: .entry by_property(
// CHECK-NEXT:  .param .u64
// CHECK-NEXT:  .param .f32
// CHECK-NEXT:  )
// CHECK-NEXT:  .reqntid 32, 4{{$}}
SYCL_EXT_ONEAPI_FUNCTION_PROPERTY((syclex::nd_range_kernel<2>))
SYCL_EXT_ONEAPI_FUNCTION_PROPERTY((syclex::work_group_size<4, 32>))
void by_property(float *out, float value) { *out = value; }

// CHECK-LABEL: .entry by_attribute(
// CHECK-NEXT:  .maxntid 16, 4, 2{{$}}
// CHECK-NEXT:  .minnctapersm 3{{$}}
SYCL_EXT_ONEAPI_FUNCTION_PROPERTY((syclex::nd_range_kernel<3>))
[[intel::max_work_group_size(2, 4, 16), intel::min_work_groups_per_cu(3)]] void by_attribute() {}
