// One GPU, used through the primary context that it shares with CUDA's runtime and libraries.
#pragma once

#include "../device_driver.hpp"
#include "driver_api.hpp"

#include <atomic>
#include <mutex>
#include <unordered_map>

// Calls the driver, and throws its error in the name of a GPU.
#define SYCL2PTX_CALL(GPU, FUNCTION, ...) (GPU).check(#FUNCTION, cuda::api.FUNCTION(__VA_ARGS__))

namespace sycl::detail::cuda {

class event_pool;
class loaded_kernel;

// Why `gpu_drivers()` is empty.
const std::string &why_no_gpu();

class gpu final : public device_driver {
public:
  explicit gpu(int number);
  ~gpu() override;

  bool is_cpu() const override { return false; }
  const launch_limits &limits() const override { return known_limits; }
  void *allocate(memory_kind kind, std::size_t bytes, std::size_t alignment) override;
  void release(memory_kind kind, void *memory) noexcept override;
  std::unique_ptr<device_stream> new_stream() override;
  loaded_kernel_facts load(const kernel_record &kernel) override;
  std::size_t resident_groups(const kernel_record &kernel, std::size_t threads,
                              std::size_t dynamic_local_bytes) override;
  void forget(const kernel_record &kernel) noexcept override;

  std::size_t attribute(int which) const;
  std::string name() const;
  std::string label() const { return "cuda:" + std::to_string(ordinal); }
  CUcontext context(); // opened on first use, which takes long and some memory
  loaded_kernel &loaded(const kernel_record &kernel);

  void check(const char *function, int status) const {
    if (status)
      report(function, status);
  }

  const int ordinal;
  CUdevice handle = 0;
  const std::unique_ptr<event_pool> events;
  std::atomic<bool> may_print{false};
  std::atomic<const char *> last_kernel{nullptr};

private:
  [[noreturn]] void report(const char *function, int status) const;
  void *allocate_unaligned(memory_kind kind, std::size_t bytes);
  loaded_kernel *find(const kernel_record &kernel);

  launch_limits known_limits;
  std::atomic<CUcontext> primary{nullptr};
  std::mutex loading; // held while the driver compiles, so the tables have a lock of their own
  std::mutex tables;
  std::unordered_map<const kernel_record *, std::unique_ptr<loaded_kernel>> kernels;
  std::unordered_map<void *, void *> padded_allocations; // from the aligned address to the driver's
};

// Makes the GPU's context this thread's. If the thread had another, it gets that back afterwards.
class in_context {
public:
  explicit in_context(gpu &owner);
  in_context(const in_context &) = delete;
  in_context &operator=(const in_context &) = delete;
  ~in_context();

private:
  CUcontext displaced = nullptr;
};

} // namespace sycl::detail::cuda
