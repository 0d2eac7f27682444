// Launches the kernels that its arguments name, such as `plain:64:32` for a global size of 64 and a
// local size of 32. It prints a line for each: what the kernel saw, or why it was refused.
#include <sycl/sycl.hpp>

#include <cstdio>

namespace experimental = sycl::ext::oneapi::experimental;

[[gnu::noinline]] int same(int value) { return value; }

void launch(sycl::queue &queue, const std::string &name, const size_t *sizes, int *seen) {
  const sycl::nd_range<1> line(sizes[0], sizes[1]);
  if (name == "plain")
    queue.parallel_for<class plain>(
        line, [=](sycl::nd_item<1> item) { *seen = static_cast<int>(item.get_local_range(0)); });
  if (name == "tile")
    queue.parallel_for<class tile>(
        sycl::nd_range<2>({sizes[0], sizes[1]}, {sizes[2], sizes[3]}), [=](sycl::nd_item<2> item) {
          *seen = static_cast<int>(100 * item.get_local_range(0) + item.get_local_range(1));
        });
  if (name == "bounded") // with a call left in it, LLVM would take the test to be always false
    queue.parallel_for<class bounded>(
        line, [=](sycl::nd_item<1> item)
                  [[intel::max_work_group_size(1, 1, 64), intel::min_work_groups_per_cu(2)]] {
                    if (item.get_local_id(0) == 100)
                      *seen = same(*seen + 1);
                  });
  if (name == "elements")
    queue.parallel_for<class elements>(sizes[0], [=](sycl::id<1>) { *seen = 1; });
  if (name == "together")
    queue.parallel_for<class together>(line, experimental::properties{experimental::use_root_sync},
                                       [=](sycl::nd_item<1>) { *seen = 1; });
}

int main(int count, char **words) {
  sycl::queue queue;
  int *seen = sycl::malloc_shared<int>(1, queue);
  for (int index = 1; index < count; ++index) {
    char name[32];
    size_t sizes[4] = {};
    std::sscanf(words[index], "%31[^:]:%zu:%zu:%zu:%zu", name, sizes, sizes + 1, sizes + 2,
                sizes + 3);
    *seen = 0;
    if (std::string(name) == "local_memory")
      *seen = static_cast<int>(queue.get_device().get_info<sycl::info::device::local_mem_size>());
    try {
      launch(queue, name, sizes, seen);
      queue.wait();
      std::printf("%d\n", *seen);
    } catch (const sycl::exception &error) {
      std::puts(error.what());
    }
  }
}
