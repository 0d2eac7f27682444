// address_space_cast tests a pointer of unknown origin, and gives null if it lies in another space.
// RUN: %ptx(sm_90) | FileCheck %s --implicit-check-not=isspacep
#include <sycl/sycl.hpp>
using namespace sycl;

template <access::address_space Space> bool lies_in(int *pointer) {
  return address_space_cast<Space, access::decorated::no>(pointer) != nullptr;
}

void run(queue &q, int **table, bool *out) {
  q.single_task([=] {
    out[0] = lies_in<access::address_space::local_space>(table[0]);    // CHECK: isspacep.shared
    out[1] = lies_in<access::address_space::private_space>(table[1]);  // CHECK: isspacep.local
    out[2] = lies_in<access::address_space::global_space>(table[2]);   // CHECK: isspacep.global
  });
}
