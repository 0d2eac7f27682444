// Runs one of the benchmark kernels as a SYCL program would. Usage: kernels NAME SECONDS
//
// Each argument is a file of bytes in the current folder. After a first launch, which also pays for
// any compilation, each array is written to NAME.result. The kernel is then launched for about
// SECONDS, and the elapsed time and the CPU time of one launch are printed.
#include <sycl/sycl.hpp>

#include <cstdio>
#include <cstdlib>
#include <ctime>
#include <filesystem>
#include <fstream>
#include <functional>
#include <stdexcept>
#include <string>
#include <vector>

#ifdef FOR_DPCPP // it refuses this attribute on a CPU, and ignores the other
#define max_work_group_size(...) min_work_groups_per_cu(2)
#endif

// The files use the same names for their constants.
namespace in_black_scholes {
#include "../kernels/black_scholes.cpp"
}
namespace in_convolution {
#include "../kernels/convolution.cpp"
}
namespace in_histogram {
#include "../kernels/histogram.cpp"
}
namespace in_lorenz96 {
#include "../kernels/lorenz96.cpp"
}
namespace in_matmul {
#include "../kernels/matmul.cpp"
}
namespace in_nbody {
#include "../kernels/nbody.cpp"
}
namespace in_pendulum {
#include "../kernels/pendulum.cpp"
}
namespace in_reduction {
#include "../kernels/reduction.cpp"
}
namespace in_scan {
#include "../kernels/scan.cpp"
}
namespace in_softmax {
#include "../kernels/softmax.cpp"
}
#include "../kernels/saxpy.cpp"
#include "../kernels/stencil.cpp"
#include "../kernels/triad.cpp"

class Arguments {
public:
  explicit Arguments(sycl::queue &its_queue) : queue(its_queue) {}

  template <class T> T value(const std::string &name) {
    T result;
    read(name, &result, sizeof result);
    return result;
  }

  template <class T> T *pointer(const std::string &name) {
    const size_t bytes = std::filesystem::file_size(name);
    T *data = sycl::aligned_alloc_shared<T>(128, bytes / sizeof(T), queue);
    read(name, data, bytes);
    savers.push_back([=] { write(name, data, bytes); });
    return data;
  }

  template <class T, int N>
  sycl::buffer<T, N> buffer(const std::string &name, sycl::range<N> size) {
    sycl::buffer<T, N> made(size);
    read(name, &*sycl::host_accessor(made).begin(), made.byte_size());
    savers.push_back(
        [=]() mutable { write(name, &*sycl::host_accessor(made).begin(), made.byte_size()); });
    return made;
  }

  template <class T> sycl::buffer<T> buffer(const std::string &name) {
    return buffer<T>(name, sycl::range<1>(std::filesystem::file_size(name) / sizeof(T)));
  }

  void save() const {
    for (const auto &each : savers)
      each();
  }

private:
  static void read(const std::string &name, void *data, size_t bytes) {
    std::ifstream file(name, std::ios::binary);
    file.exceptions(std::ios::failbit);
    file.read(static_cast<char *>(data), bytes);
  }

  static void write(const std::string &name, const void *data, size_t bytes) {
    std::ofstream(name + ".result", std::ios::binary).write(static_cast<const char *>(data), bytes);
  }

  sycl::queue &queue;
  std::vector<std::function<void()>> savers;
};

std::function<void()> launch_of(const std::string &name, sycl::queue &q, Arguments &a) {
  using sycl::float4;
  const auto with = [&](auto function, auto... arguments) {
    return [=, &q]() mutable { function(q, arguments...); };
  };
  const size_t items = a.value<size_t>("first_size"); // of the global range
  if (name == "black_scholes")
    return with(in_black_scholes::black_scholes, a.buffer<float>("spot"), a.buffer<float>("strike"),
                a.buffer<float>("years"), a.buffer<float>("call"), a.buffer<float>("put"),
                a.value<float>("rate"), a.value<float>("volatility"));
  if (name == "convolution")
    return with(in_convolution::convolution, a.value<int>("height"), a.value<int>("width"),
                a.value<in_convolution::Filter>("filter"), a.pointer<float>("in"),
                a.pointer<float>("out"));
  if (name == "histogram")
    return with(in_histogram::histogram, items / in_histogram::GROUP, a.value<size_t>("n"),
                a.pointer<unsigned>("words"), a.pointer<unsigned>("counts"));
  if (name == "lorenz96")
    return with(in_lorenz96::lorenz96, a.value<int>("n"), a.value<int>("steps"),
                a.value<float>("dt"), a.value<float>("forcing"), a.pointer<float>("state"));
  if (name == "matmul")
    return with(in_matmul::matmul, static_cast<int>(8 * items), a.value<int>("n"),
                a.value<int>("k"), a.pointer<float4>("a"), a.pointer<float4>("b"),
                a.pointer<float4>("c"));
  if (name == "nbody")
    return with(in_nbody::nbody, a.value<int>("n"), a.value<float>("softening"),
                a.pointer<float4>("bodies"), a.pointer<float4>("accelerations"));
  if (name == "pendulum")
    return with(in_pendulum::pendulum, a.value<int>("n"), a.value<in_pendulum::Model>("model"),
                a.value<double>("dt"), a.pointer<double>("times"),
                a.pointer<in_pendulum::State>("states"));
  if (name == "reduction")
    return with(in_reduction::reduction, items / in_reduction::GROUP, a.value<size_t>("n"),
                a.pointer<float>("in"), a.pointer<float>("total"));
  if (name == "saxpy")
    return with(saxpy, items, a.value<float>("a"), a.pointer<float>("x"), a.pointer<float>("y"));
  if (name == "scan")
    return with(in_scan::scan_blocks, a.buffer<int>("in"), a.buffer<int>("out"),
                a.buffer<int>("totals"));
  if (name == "softmax")
    return with(in_softmax::softmax, items / in_softmax::LANES, a.pointer<float>("in"),
                a.pointer<float>("out"));
  if (name == "stencil") {
    const sycl::range<3> size(a.value<size_t>("nz"), a.value<size_t>("ny"), a.value<size_t>("nx"));
    return with(stencil, a.buffer<float>("in", size), a.buffer<float>("out", size),
                a.value<float>("center"), a.value<float>("side"));
  }
  if (name == "triad")
    return with(triad, items, a.pointer<double>("a"), a.pointer<double>("b"),
                a.pointer<double>("c"), a.value<double>("scalar"));
  throw std::invalid_argument("there is no kernel " + name);
}

double seconds_on(clockid_t clock) {
  timespec now;
  clock_gettime(clock, &now);
  return now.tv_sec + 1e-9 * now.tv_nsec;
}

int main(int count, char **words) {
  if (count != 3)
    return std::fputs("usage: kernels NAME SECONDS\n", stderr), 2;
  sycl::queue queue(sycl::cpu_selector_v);
  Arguments arguments(queue);
  const std::function<void()> launch = launch_of(words[1], queue, arguments);
  launch();
  queue.wait_and_throw();
  arguments.save();

  const double start = seconds_on(CLOCK_MONOTONIC),
               cpu_start = seconds_on(CLOCK_PROCESS_CPUTIME_ID);
  double cpu_seconds = 0;
  int launches = 0;
  do {
    launch();
    queue.wait_and_throw();
    ++launches;
    cpu_seconds = seconds_on(CLOCK_PROCESS_CPUTIME_ID) - cpu_start;
  } while (cpu_seconds < std::atof(words[2]));
  std::printf("%g %g\n", (seconds_on(CLOCK_MONOTONIC) - start) / launches, cpu_seconds / launches);
}
