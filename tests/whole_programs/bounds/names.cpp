// Kernels whose names depend on more than the host compiler tells. Each is launched once.
#include <sycl/sycl.hpp>
using namespace sycl;

enum class Mode { slow, fast };
template <Mode> class Tagged;
namespace left {
class Twin;
}
namespace right {
class Twin;
}
struct Work {
  void operator()(nd_item<1>) const {}
  void operator()(nd_item<2>) const {}
};
inline void solve(int *p) { *p += 1; }

inline void unused(queue &q, float *) {
  q.single_task([] {});
}
static void unused(queue &q, int threads) {
  q.parallel_for(nd_range<1>(1024, threads), [](nd_item<1>) {});
}
template <class Kernel> void launch(queue &q, Kernel kernel) {
  q.parallel_for(nd_range<1>(1024, 32), kernel);
}

int main() {
  queue q;
  int *p = malloc_shared<int>(1, q);
  auto early = [=](nd_item<1>) { solve(p); };
  q.parallel_for(nd_range<1>(1024, 2), [](nd_item<1>) {});
  q.parallel_for(nd_range<1>(1024, 4), early);
  launch(q, [](nd_item<1>) {});
  q.parallel_for<Tagged<Mode::fast>>(nd_range<1>(1024, 8), [](nd_item<1>) {});
  q.parallel_for<left::Twin>(nd_range<1>(1024, 16), [](nd_item<1>) {});
  q.parallel_for<right::Twin>(nd_range<1>(1024, 64), [](nd_item<1>) {});
  q.parallel_for(nd_range<2>({8, 8}, {2, 8}), Work{});
  q.parallel_for(nd_range<1>(1024, 128), Work{});
  auto generic = [&](auto value) {
    q.parallel_for(nd_range<1>(1024, 64 * sizeof(decltype(value))), [](nd_item<1>) {});
  };
  generic(1.0);
  generic(1.0f);
  unused(q, 1024);
}
