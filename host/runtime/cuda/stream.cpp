// A CUDA stream: launches, copies and fills, in order.
#include "events.hpp"
#include "loaded_kernel.hpp"

#include <cstdint>
#include <cstring>

namespace sycl::detail::cuda {

namespace {

// The length of the shortest part that the pattern repeats: 1 for the eight zeros of a 0.0.
std::size_t period_of(const unsigned char *pattern, std::size_t bytes) {
  std::size_t period = 1;
  while (bytes % period || std::memcmp(pattern, pattern + period, bytes - period) != 0)
    ++period;
  return period;
}

class gpu_stream final : public device_stream {
public:
  explicit gpu_stream(gpu &on) : owner(on) {
    const in_context current(owner);
    SYCL2PTX_CALL(owner, cuStreamCreate, &handle, STREAM_NON_BLOCKING);
  }
  gpu_stream(const gpu_stream &) = delete;
  gpu_stream &operator=(const gpu_stream &) = delete;
  // Its work still runs. While the process ends, the driver may be gone already.
  ~gpu_stream() override try {
    const in_context current(owner);
    api.cuStreamDestroy_v2(handle);
  } catch (const std::exception &) {
    return;
  }

  void launch(const checked_launch &launch) override {
    if (launch.is_empty())
      return;
    const in_context current(owner);
    owner.loaded(*launch.kernel).launch(launch, handle, argument_pointers);
  }

  void copy(void *to, const void *from, std::size_t bytes) override {
    const in_context current(owner);
    if (bytes)
      SYCL2PTX_CALL(owner, cuMemcpyAsync, to, from, bytes, handle);
  }

  void copy_rows(void *to, std::size_t to_pitch, const void *from, std::size_t from_pitch,
                 std::size_t row_bytes, std::size_t rows) override {
    if (rows <= 1 || !row_bytes || (to_pitch == row_bytes && from_pitch == row_bytes))
      return copy(to, from, row_bytes * rows);
    const std::size_t max_pitch = owner.attribute(DEVICE_ATTRIBUTE_MAX_PITCH);
    if (to_pitch > max_pitch || from_pitch > max_pitch) {
      for (std::size_t row = 0; row < rows; ++row)
        copy(static_cast<char *>(to) + row * to_pitch,
             static_cast<const char *>(from) + row * from_pitch, row_bytes);
      return;
    }
    const copy_2d request{{0, 0, MEMORYTYPE_UNIFIED, nullptr, from, nullptr, from_pitch},
                          {0, 0, MEMORYTYPE_UNIFIED, nullptr, to, nullptr, to_pitch},
                          row_bytes,
                          rows};
    const in_context current(owner);
    SYCL2PTX_CALL(owner, cuMemcpy2DAsync_v2, &request, handle);
  }

  // The driver sets only bytes and aligned words. So each word of a longer pattern is one column of
  // a table that has a row for each repetition.
  void fill(void *to, const void *pattern, std::size_t pattern_bytes, std::size_t count) override {
    const std::size_t total = pattern_bytes * count;
    if (!total)
      return;
    const auto *bytes = static_cast<const unsigned char *>(pattern);
    const std::size_t period = period_of(bytes, pattern_bytes), rows = total / period;
    const bool has_words = period % 4 == 0 && reinterpret_cast<std::uintptr_t>(to) % 4 == 0;
    const in_context current(owner);
    for (std::size_t at = 0; at < period; at += has_words ? 4 : 1) {
      void *column = static_cast<char *>(to) + at;
      unsigned word = 0;
      if (has_words)
        std::memcpy(&word, bytes + at, 4);
      if (period == 1)
        SYCL2PTX_CALL(owner, cuMemsetD8Async, to, *bytes, rows, handle);
      else if (!has_words)
        SYCL2PTX_CALL(owner, cuMemsetD2D8Async, column, period, bytes[at], 1, rows, handle);
      else if (period == 4)
        SYCL2PTX_CALL(owner, cuMemsetD32Async, to, word, rows, handle);
      else
        SYCL2PTX_CALL(owner, cuMemsetD2D32Async, column, period, word, 1, rows, handle);
    }
  }

  // A hint, which the driver refuses for memory that does not migrate and for some GPUs.
  void prefetch(const void *memory, std::size_t bytes) override {
    const in_context current(owner);
    const int status = api.cuMemPrefetchAsync(memory, bytes, owner.handle, handle);
    if (status != ERROR_INVALID_VALUE && status != ERROR_INVALID_DEVICE)
      owner.check("cuMemPrefetchAsync", status);
  }

  void wait_for(stream_marker &marker) override {
    const auto *on_gpu = dynamic_cast<event_marker *>(&marker);
    if (!on_gpu) // the CPU's markers are reached when they are made
      return marker.wait();
    const in_context current(owner);
    SYCL2PTX_CALL(owner, cuStreamWaitEvent, handle, on_gpu->event.get(), 0);
  }

  std::unique_ptr<stream_marker> mark(bool is_timed) override {
    const in_context current(owner);
    return std::make_unique<event_marker>(owner, owner.events->record(handle, is_timed));
  }

  void synchronize() override {
    const in_context current(owner);
    SYCL2PTX_CALL(owner, cuStreamSynchronize, handle);
  }

  bool is_idle() override {
    const in_context current(owner);
    const int status = api.cuStreamQuery(handle);
    if (status == ERROR_NOT_READY)
      return false;
    owner.check("cuStreamQuery", status);
    if (owner.may_print) // only a wait makes the driver write out what kernels printed
      synchronize();
    return true;
  }

  // Whoever asks is about to call CUDA, so the context stays current.
  void *native() override {
    SYCL2PTX_CALL(owner, cuCtxSetCurrent, owner.context());
    return handle;
  }

private:
  gpu &owner;
  CUstream handle = nullptr;
  std::vector<void *> argument_pointers;
};

} // namespace

std::unique_ptr<device_stream> gpu::new_stream() { return std::make_unique<gpu_stream>(*this); }

} // namespace sycl::detail::cuda
