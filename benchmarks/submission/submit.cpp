// `submit WAY COUNT` launches saxpy that often, and prints one launch's seconds and driver calls.
#include <sycl/sycl.hpp>

#include <dlfcn.h>

constexpr std::size_t size = 256;

void *from_driver(const char *name) { return dlsym(dlopen("libcuda.so.1", RTLD_NOW), name); }

template <class Launch> void measure(sycl::queue &q, int count, Launch launch) {
  launch(); // loads the kernel
  q.wait();
  std::size_t &calls = *static_cast<std::size_t *>(from_driver("calls"));
  calls = 0;
  const auto start = std::chrono::steady_clock::now();
  for (int turn = 0; turn < count; ++turn)
    launch();
  q.wait();
  const std::chrono::duration<double> time = std::chrono::steady_clock::now() - start;
  std::cout << time.count() / count << " " << static_cast<double>(calls) / count << "\n";
}

int main(int, char **arguments) {
  const std::string way = arguments[1];
  const int count = std::stoi(arguments[2]);
  sycl::queue q =
      way == "in-order" ? sycl::queue(sycl::property::queue::in_order()) : sycl::queue();
  const sycl::nd_range<1> one_group(size, size);

  if (way == "driver") {
    auto launch =
        reinterpret_cast<int (*)(void *, void *, void *, void *)>(from_driver("cuLaunchKernelEx"));
    measure(q, count, [&] { launch(nullptr, nullptr, nullptr, nullptr); });
  } else if (way == "buffers") {
    sycl::buffer<float> x{sycl::range(size)}, y{sycl::range(size)};
    measure(q, count, [&] {
      q.submit([&](sycl::handler &h) {
        sycl::accessor from(x, h, sycl::read_only);
        sycl::accessor to(y, h);
        h.parallel_for(one_group, [=](sycl::nd_item<1> it) {
          to[it.get_global_id()] += 2 * from[it.get_global_id()];
        });
      });
    });
  } else {
    float *x = sycl::malloc_device<float>(size, q), *y = sycl::malloc_device<float>(size, q);
    measure(q, count, [&] {
      q.parallel_for(one_group, [=](sycl::nd_item<1> it) {
        y[it.get_global_id(0)] += 2 * x[it.get_global_id(0)];
      });
    });
  }
}
