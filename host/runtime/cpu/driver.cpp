// The CPU as a device. Its streams do each command at once, in the caller's thread.
#include "../device_driver.hpp"
#include "../kernels/hardware_limits.hpp"
#include "../kernels/padded_sizes.hpp"
#include "../kernels/registry.hpp"
#include "executor.hpp"

#include <chrono>
#include <cstdlib>
#include <cstring>

namespace sycl::detail::on_cpu {
namespace {

constexpr std::size_t gpu_alignment = 256; // programs rely on what CUDA gives them

class reached_marker final : public stream_marker {
public:
  explicit reached_marker(bool is_timed) {
    if (is_timed)
      reached_at = std::chrono::steady_clock::now().time_since_epoch();
  }

  bool is_reached() override { return true; }
  void wait() override {}
  std::uint64_t nanoseconds() override { return static_cast<std::uint64_t>(reached_at.count()); }

private:
  std::chrono::nanoseconds reached_at{};
};

class immediate_stream final : public device_stream {
public:
  void launch(const checked_launch &launch) override { execute(launch); }

  void copy(void *to, const void *from, std::size_t bytes) override {
    if (bytes)
      std::memmove(to, from, bytes);
  }

  void copy_rows(void *to, std::size_t to_pitch, const void *from, std::size_t from_pitch,
                 std::size_t row_bytes, std::size_t rows) override {
    for (std::size_t row = 0; row < rows; ++row)
      copy(static_cast<std::byte *>(to) + row * to_pitch,
           static_cast<const std::byte *>(from) + row * from_pitch, row_bytes);
  }

  // What is filled so far is the pattern for what follows, up to a size that stays in the cache.
  void fill(void *to, const void *pattern, std::size_t pattern_bytes, std::size_t count) override {
    const std::size_t total = pattern_bytes * count;
    copy(to, pattern, std::min(pattern_bytes, total));
    for (std::size_t done = pattern_bytes, step = done; done < total; done += step) {
      step = std::min(done <= 16 << 10 ? done : step, total - done);
      copy(static_cast<std::byte *>(to) + done, to, step);
    }
  }

  void prefetch(const void *, std::size_t) override {}
  void wait_for(stream_marker &marker) override { marker.wait(); }
  std::unique_ptr<stream_marker> mark(bool is_timed) override {
    return std::make_unique<reached_marker>(is_timed);
  }
  void synchronize() override {}
  bool is_idle() override { return true; }
  void *native() override { return nullptr; }
};

class cpu_device final : public device_driver {
public:
  cpu_device() {
    for (const launching::imitated_gpu &gpu : gpus)
      limits_of_gpus.push_back({static_cast<int>(gpu.architecture), gpu.multiprocessors,
                                gpu.threads_per_multiprocessor,
                                gpu.local_bytes_per_multiprocessor - gpu.reserved_local_bytes});
  }

  bool is_cpu() const override { return true; }
  const launch_limits &limits() const override { return limits_of_gpus[imitated()]; }

  void *allocate(memory_kind, std::size_t bytes, std::size_t alignment) override {
    void *memory = nullptr;
    return posix_memalign(&memory, std::max(alignment, gpu_alignment), bytes) ? nullptr : memory;
  }
  void release(memory_kind, void *memory) noexcept override { std::free(memory); }

  std::unique_ptr<device_stream> new_stream() override {
    return std::make_unique<immediate_stream>();
  }

  // Only a GPU's compiler knows a kernel's registers and private memory.
  loaded_kernel_facts load(const kernel_record &kernel) override {
    code_of(kernel);
    return {hardware.work_items_per_group, 0, kernel.cpu.static_local_bytes, 0};
  }

  std::size_t resident_groups(const kernel_record &kernel, std::size_t threads,
                              std::size_t dynamic_local_bytes) override {
    if (!threads || threads > hardware.work_items_per_group)
      return 0;
    const launching::imitated_gpu &gpu = gpus[imitated()];
    const std::size_t lanes = launching::rounded_up(threads, hardware.sub_group_size);
    const std::size_t local_bytes = launching::rounded_up(
        launching::capped_sum(kernel.cpu.static_local_bytes + gpu.reserved_local_bytes,
                              dynamic_local_bytes),
        gpu.local_allocation_unit);
    return gpu.multiprocessors *
           std::min({gpu.groups_per_multiprocessor, gpu.threads_per_multiprocessor / lanes,
                     gpu.local_bytes_per_multiprocessor / std::max<std::size_t>(local_bytes, 1)});
  }

  void forget(const kernel_record &) noexcept override { finish_runnable_cpu_work(); }

private:
  // It may change when a library with kernels is opened.
  std::size_t imitated() const {
    const std::size_t architecture = launching::newest_architecture();
    std::size_t index = gpus.count - 1;
    while (index && gpus[index].architecture > architecture)
      --index;
    return index;
  }

  const launching::hardware_limits &hardware = launching::sycl2ptx_hardware_limits;
  const stored_list<launching::imitated_gpu> &gpus = launching::sycl2ptx_imitated_gpus;
  std::vector<launch_limits> limits_of_gpus;
};

} // namespace
} // namespace sycl::detail::on_cpu

sycl::detail::device_driver &sycl::detail::cpu_driver() {
  static auto *const only = new on_cpu::cpu_device;
  return *only;
}
