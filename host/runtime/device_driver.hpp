// What the CPU and each GPU offer to the rest of the runtime. Failures are sycl::exceptions.
#pragma once

#include "launch.hpp"

#include <memory>

namespace sycl::detail {

enum class memory_kind { host, device, shared };

// A point in a stream's work.
class stream_marker {
public:
  virtual ~stream_marker() = default;
  virtual bool is_reached() = 0;
  virtual void wait() = 0;
  // When a timed marker was reached, on std::chrono::steady_clock.
  virtual std::uint64_t nanoseconds() = 0;
};

// Runs its work in order. One thread at a time uses it, though not always the same one.
class device_stream {
public:
  virtual ~device_stream() = default;
  virtual void launch(const checked_launch &launch) = 0;
  // Between any kinds of memory. The caller keeps both sides alive until the copy has ended.
  virtual void copy(void *to, const void *from, std::size_t bytes) = 0;
  virtual void copy_rows(void *to, std::size_t to_pitch, const void *from, std::size_t from_pitch,
                         std::size_t row_bytes, std::size_t rows) = 0;
  virtual void fill(void *to, const void *pattern, std::size_t pattern_bytes,
                    std::size_t count) = 0;
  virtual void prefetch(const void *memory, std::size_t bytes) = 0;
  virtual void wait_for(stream_marker &marker) = 0; // the stream waits, and the caller does not
  virtual std::unique_ptr<stream_marker> mark(bool is_timed) = 0;
  virtual void synchronize() = 0;
  virtual bool is_idle() = 0;
  virtual void *native() = 0; // a CUstream; null on the CPU
};

// The CPU has those of the GPU that its kernels were compiled for.
struct launch_limits {
  int architecture = 0; // 75 for sm_75
  std::size_t multiprocessors = 0, threads_per_multiprocessor = 0, max_local_bytes = 0;
};

// What the device's compiler made of a kernel.
struct loaded_kernel_facts {
  std::size_t max_threads = 0, registers = 0, static_local_bytes = 0, private_bytes = 0;
};

class device_driver {
public:
  virtual ~device_driver() = default;
  // The CPU works in host memory, and its streams work in the caller's thread: a call returns when
  // its work is done. A GPU's streams only queue the work.
  virtual bool is_cpu() const = 0;
  virtual const launch_limits &limits() const = 0;
  virtual void *allocate(memory_kind kind, std::size_t bytes, std::size_t alignment) = 0; // or null
  virtual void release(memory_kind kind, void *memory) noexcept = 0;
  virtual std::unique_ptr<device_stream> new_stream() = 0;
  virtual loaded_kernel_facts load(const kernel_record &kernel) = 0; // cheap after the first call
  virtual std::size_t resident_groups(const kernel_record &kernel, std::size_t threads,
                                      std::size_t dynamic_local_bytes) = 0; // on the whole device
  virtual void forget(const kernel_record &kernel) noexcept = 0; // its library is being closed
};

// They are never destroyed, so that static objects can use them until the process ends.
device_driver &cpu_driver();
const std::vector<device_driver *> &gpu_drivers(); // empty without NVIDIA's driver

// Waits for the CPU device's commands so far, but not for those that the host is holding up. CUDA
// likewise waits before it frees memory or unloads code, and programs rely on that.
void finish_runnable_cpu_work();

// Every live USM allocation, for SYCL2PTX_CHECK.
std::vector<memory_region> usm_regions();

} // namespace sycl::detail
