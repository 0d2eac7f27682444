// A captured struct is read in place, even at an index that varies, unless its address is compared.
// RUN: %ptx(sm_90) | FileCheck %s
#include <sycl/sycl.hpp>
using namespace sycl;

struct Table { double v[64]; };
double pick(Table table, int i) { return table.v[i]; }

void run(queue &q, Table table, int i, double *out, const double *other) {
  // CHECK-LABEL: .entry Indexed(
  // CHECK:       .param .align 8 .b8 {{.*}}[512]
  // CHECK-NOT:   .local
  q.single_task<class Indexed>([=] { *out = table.v[i]; });

  // CHECK-LABEL: .entry PassedOn(
  // CHECK-NOT:   .local
  q.single_task<class PassedOn>([=] { *out = pick(table, i); });

  // CHECK-LABEL: .entry Compared(
  // CHECK:       .local .align {{[0-9]+}} .b8 {{.*}}[512]
  q.single_task<class Compared>([=] { *out = table.v[i] + (&table.v[i] < other); });
}
