// Parameters of more than 4,096 bytes raise the version to 8.1.
// RUN: %ptx(sm_75 -DBYTES=4096) | FileCheck %s --check-prefix=SMALL
// RUN: %ptx(sm_75 -DBYTES=4097) | FileCheck %s --check-prefix=LARGE
#include <sycl/sycl.hpp>

struct Table { char at[BYTES - sizeof(char *)]; };

// SMALL: .version 6.3
// LARGE: .version 8.1
void run(sycl::queue &q, char *out, Table table) {
  q.single_task([=] { char i = *out; *out = table.at[i]; });
}
