// Finds the GPUs, and keeps each one's context, memory and loaded kernels.
#include "gpu.hpp"
#include "events.hpp"
#include "loaded_kernel.hpp"

#include <cstdint>

namespace sycl::detail::cuda {

namespace {

constexpr int oldest_architecture = 75;

struct found_gpus {
  std::vector<device_driver *> usable;
  std::string why_none = open_driver();

  found_gpus() {
    if (!why_none.empty())
      return;
    int count = 0;
    const int status = api.cuDeviceGetCount(&count);
    why_none = status ? failure("cuDeviceGetCount", status) : "the NVIDIA driver sees no GPU";
    for (int ordinal = 0; ordinal < count; ++ordinal) {
      try {
        usable.push_back(new gpu(ordinal));
      } catch (const exception &error) {
        why_none = error.what();
      }
    }
  }
};

const found_gpus &gpus() {
  static const found_gpus *const found = new found_gpus;
  return *found;
}

std::size_t padding_before(void *memory, std::size_t alignment) {
  return (alignment - reinterpret_cast<std::uintptr_t>(memory) % alignment) % alignment;
}

} // namespace

const std::string &why_no_gpu() { return gpus().why_none; }

in_context::in_context(gpu &owner) {
  const CUcontext ours = owner.context();
  CUcontext current = nullptr;
  SYCL2PTX_CALL(owner, cuCtxGetCurrent, &current);
  if (current != ours) {
    SYCL2PTX_CALL(owner, cuCtxSetCurrent, ours);
    displaced = current;
  }
}

in_context::~in_context() {
  if (displaced)
    api.cuCtxSetCurrent(displaced);
}

gpu::gpu(int number) : ordinal(number), events(std::make_unique<event_pool>(*this)) {
  SYCL2PTX_CALL(*this, cuDeviceGet, &handle, ordinal);
  const std::size_t architecture = 10 * attribute(DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR) +
                                   attribute(DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR);
  if (architecture < oldest_architecture)
    fail(errc::runtime, label() + " (" + name() + ") is sm_" + std::to_string(architecture) +
                            ", and sm_75 or later is needed");
  known_limits.architecture = static_cast<int>(architecture);
  known_limits.multiprocessors = attribute(DEVICE_ATTRIBUTE_MULTIPROCESSOR_COUNT);
  known_limits.threads_per_multiprocessor =
      attribute(DEVICE_ATTRIBUTE_MAX_THREADS_PER_MULTIPROCESSOR);
  known_limits.max_local_bytes = attribute(DEVICE_ATTRIBUTE_MAX_SHARED_MEMORY_PER_BLOCK_OPTIN);
}

gpu::~gpu() = default;

std::size_t gpu::attribute(int which) const {
  int value = 0;
  SYCL2PTX_CALL(*this, cuDeviceGetAttribute, &value, which, handle);
  return static_cast<std::size_t>(value);
}

std::string gpu::name() const {
  char text[256] = {};
  SYCL2PTX_CALL(*this, cuDeviceGetName, text, sizeof text - 1, handle);
  return text;
}

CUcontext gpu::context() {
  CUcontext opened = primary.load();
  if (!opened) { // two threads may both get here, and the driver gives them the same
    SYCL2PTX_CALL(*this, cuDevicePrimaryCtxRetain, &opened, handle);
    primary = opened;
  }
  return opened;
}

void gpu::report(const char *function, int status) const {
  std::string text = label() + ": " + failure(function, status);
  const bool is_fault = status == ERROR_ILLEGAL_ADDRESS || status == ERROR_MISALIGNED_ADDRESS ||
                        status == ERROR_LAUNCH_FAILED;
  if (!is_fault && status != ERROR_ASSERT)
    fail(status == ERROR_OUT_OF_MEMORY ? errc::memory_allocation : errc::runtime, text);
  if (const char *kernel = last_kernel.load())
    text.append(" in '").append(kernel).append("' or an earlier kernel");
  if (is_fault)
    text += "; run with SYCL2PTX_DEVICE=cpu SYCL2PTX_CHECK=1 to find the access";
  fail(errc::kernel, text);
}

void *gpu::allocate_unaligned(memory_kind kind, std::size_t bytes) {
  void *memory = nullptr;
  const int status = kind == memory_kind::device ? api.cuMemAlloc_v2(&memory, bytes)
                     : kind == memory_kind::host
                         ? api.cuMemHostAlloc(&memory, bytes, MEMHOSTALLOC_PORTABLE)
                         : api.cuMemAllocManaged(&memory, bytes, MEM_ATTACH_GLOBAL);
  if (status == ERROR_OUT_OF_MEMORY || status == ERROR_INVALID_VALUE) // or far too much
    return nullptr;
  check("allocating memory", status);
  return memory;
}

void *gpu::allocate(memory_kind kind, std::size_t bytes, std::size_t alignment) {
  const in_context current(*this);
  void *memory = allocate_unaligned(kind, bytes);
  if (!memory || !alignment || !padding_before(memory, alignment))
    return memory;

  // The driver takes no alignment, so ask for more and start further in.
  release(kind, memory);
  memory = bytes <= SIZE_MAX - alignment ? allocate_unaligned(kind, bytes + alignment) : nullptr;
  if (!memory)
    return nullptr;
  void *aligned = static_cast<char *>(memory) + padding_before(memory, alignment);
  const std::lock_guard lock(tables);
  padded_allocations[aligned] = memory;
  return aligned;
}

// After a kernel's fault, or while the process ends, freeing fails and nothing can be done.
void gpu::release(memory_kind kind, void *memory) noexcept try {
  {
    const std::lock_guard lock(tables);
    if (const auto padded = padded_allocations.extract(memory))
      memory = padded.mapped();
  }
  const in_context current(*this);
  (kind == memory_kind::host ? api.cuMemFreeHost : api.cuMemFree_v2)(memory);
} catch (const std::exception &) {
  return;
}

loaded_kernel *gpu::find(const kernel_record &kernel) {
  const std::lock_guard lock(tables);
  const auto found = kernels.find(&kernel);
  return found == kernels.end() ? nullptr : found->second.get();
}

loaded_kernel &gpu::loaded(const kernel_record &kernel) {
  if (loaded_kernel *known = find(kernel))
    return *known;
  const std::lock_guard one_at_a_time(loading);
  if (loaded_kernel *known = find(kernel))
    return *known;
  const in_context current(*this);
  auto made = std::make_unique<loaded_kernel>(*this, kernel);
  const std::lock_guard lock(tables);
  return *(kernels[&kernel] = std::move(made));
}

loaded_kernel_facts gpu::load(const kernel_record &kernel) { return loaded(kernel).facts; }

std::size_t gpu::resident_groups(const kernel_record &kernel, std::size_t threads,
                                 std::size_t dynamic_local_bytes) {
  const in_context current(*this);
  return known_limits.multiprocessors *
         loaded(kernel).groups_per_multiprocessor(threads, dynamic_local_bytes);
}

void gpu::forget(const kernel_record &kernel) noexcept try {
  std::unique_lock lock(tables);
  auto entry = kernels.extract(&kernel);
  lock.unlock();
  if (!entry)
    return;
  const char *its_name = kernel.name;
  last_kernel.compare_exchange_strong(its_name, nullptr);
  const in_context current(*this);
  api.cuCtxSynchronize(); // it may still be running
  entry.mapped().reset();
} catch (const std::exception &) {
  return;
}

} // namespace sycl::detail::cuda

const std::vector<sycl::detail::device_driver *> &sycl::detail::gpu_drivers() {
  return cuda::gpus().usable;
}
