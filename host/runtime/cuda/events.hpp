// CUDA events as stream markers. They are reused, since making one costs more than a launch.
#pragma once

#include "gpu.hpp"

namespace sycl::detail::cuda {

using shared_event = std::shared_ptr<CUevent_st>;

// Callers make the GPU's context current.
class event_pool {
public:
  explicit event_pool(gpu &of) : owner(of) {}

  shared_event record(CUstream stream, bool is_timed);
  // When a timed event that has been reached was reached, on std::chrono::steady_clock.
  std::uint64_t time_of(const shared_event &event);

private:
  shared_event take(bool is_timed);
  void start_clock();

  gpu &owner;
  std::mutex spare_lock, clock_lock;
  std::vector<CUevent> spare_untimed, spare_timed;
  shared_event reference; // the driver gives only the time between two events
  std::int64_t reference_nanoseconds = 0;
};

class event_marker final : public stream_marker {
public:
  event_marker(gpu &of, shared_event recorded) : event(std::move(recorded)), owner(of) {}

  bool is_reached() override;
  void wait() override;
  std::uint64_t nanoseconds() override;

  const shared_event event;

private:
  gpu &owner;
  std::atomic<std::uint64_t> known_time{0};
};

} // namespace sycl::detail::cuda
