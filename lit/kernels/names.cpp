// An entry is named by its tag, else by its functor, else by the function that launches it.
// RUN: %ptx(sm_90) | FileCheck %s --implicit-check-not=.entry
#include <sycl/sycl.hpp>
using namespace sycl;

struct Functor {
  void operator()() const {}
};

void tagged(queue &q) { q.single_task<class Tag>(Functor{}); }  // CHECK: .entry Tag(
void untagged(queue &q) { q.single_task(Functor{}); }           // CHECK: .entry Functor(

void lambdas(queue &q) {
  q.single_task([] {});  // CHECK: .entry lambdas(
  q.single_task([] {});  // CHECK: .entry lambdas_2(
}
