// Each old spelling gets a warning that names the current one.
// RUN: %sycl2ptx %s -o %t.ptx 2>&1 | FileCheck %s %no-other-diagnostics
#include <sycl/sycl.hpp>
using namespace sycl;

void run(queue &q, nd_range<1> line) {
  // CHECK: :[[# @LINE + 2]]:41: warning: 'cl::reqd_work_group_size' is deprecated; write
  // CHECK-SAME: {{..}}sycl::reqd_work_group_size]] [-Wdeprecated-attributes]
  q.parallel_for(line, [](nd_item<1>) [[cl::reqd_work_group_size(1, 1, 8)]] {});

  // CHECK: :[[# @LINE + 2]]:41: warning: 'cl::work_group_size_hint' is deprecated; write
  // CHECK-SAME: {{..}}sycl::work_group_size_hint]] [-Wdeprecated-attributes]
  q.parallel_for(line, [](nd_item<1>) [[cl::work_group_size_hint(1, 1, 8)]] {});

  // CHECK: :[[# @LINE + 2]]:41: warning: 'intel::reqd_sub_group_size' is deprecated; write
  // CHECK-SAME: {{..}}sycl::reqd_sub_group_size]] [-Wdeprecated-attributes]
  q.parallel_for(line, [](nd_item<1>) [[intel::reqd_sub_group_size(32)]] {});

  // CHECK: :[[# @LINE + 2]]:41: warning: 'cl::intel_reqd_sub_group_size' is deprecated; write
  // CHECK-SAME: {{..}}sycl::reqd_sub_group_size]] [-Wdeprecated-attributes]
  q.parallel_for(line, [](nd_item<1>) [[cl::intel_reqd_sub_group_size(32)]] {});

  // CHECK: :[[# @LINE + 2]]:54: warning: 'reqd_work_group_size' is deprecated; write
  // CHECK-SAME: {{..}}sycl::reqd_work_group_size]] [-Wdeprecated-attributes]
  q.parallel_for(line, [](nd_item<1>) __attribute__((reqd_work_group_size(1, 1, 8))) {});

  // CHECK: :[[# @LINE + 2]]:54: warning: 'work_group_size_hint' is deprecated; write
  // CHECK-SAME: {{..}}sycl::work_group_size_hint]] [-Wdeprecated-attributes]
  q.parallel_for(line, [](nd_item<1>) __attribute__((work_group_size_hint(1, 1, 8))) {});

  // CHECK: :[[# @LINE + 2]]:54: warning: 'intel_reqd_sub_group_size' is deprecated; write
  // CHECK-SAME: {{..}}sycl::reqd_sub_group_size]] [-Wdeprecated-attributes]
  q.parallel_for(line, [](nd_item<1>) __attribute__((intel_reqd_sub_group_size(32))) {});
}
