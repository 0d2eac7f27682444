// The preprocessor warns of lines that may not mean what they seem to.
// RUN: %sycl2ptx %s -o %t.ptx 2>&1 | FileCheck %s %no-other-diagnostics
#include <sycl/sycl.hpp>

// CHECK: :[[# @LINE + 2]]:39: warning: this comment ends in a backslash, so the next line is
// CHECK-SAME: part of it [-Wcomment]
int hidden();  // this comment goes on \
int hidden() { return 1; }

#define SIZE 32
// CHECK: :[[# @LINE + 2]]:9: warning: macro 'SIZE' redefined [-Wmacro-redefined]
// CHECK: :[[# @LINE - 2]]:9: note: the earlier definition is here
#define SIZE 64

// CHECK: :[[# @LINE + 1]]:2: warning: #warning untested [-Wwarning-directive]
#warning untested

// CHECK: :[[# @LINE + 2]]:34: warning: '_POSIX_BARRIERS' counts as 0 here, but the system may
// CHECK-SAME: define it [-Wunknown-macro]
#if __has_include(<unistd.h>) && _POSIX_BARRIERS
#endif

void run(sycl::queue &q) { q.single_task([] {}); }
