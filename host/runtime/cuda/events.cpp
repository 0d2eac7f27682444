// Records events, waits for them, and puts their times on the host's clock.
#include "events.hpp"

#include <chrono>

namespace sycl::detail::cuda {

shared_event event_pool::take(bool is_timed) {
  std::vector<CUevent> &spare = is_timed ? spare_timed : spare_untimed;
  CUevent event = nullptr;
  if (const std::lock_guard lock(spare_lock); !spare.empty()) {
    event = spare.back();
    spare.pop_back();
  }
  if (!event)
    SYCL2PTX_CALL(owner, cuEventCreate, &event, is_timed ? EVENT_DEFAULT : EVENT_DISABLE_TIMING);
  // A stream that already waits for the event is not affected when it is recorded again.
  return {event, [this, &spare](CUevent unused) {
            const std::lock_guard lock(spare_lock);
            spare.push_back(unused);
          }};
}

shared_event event_pool::record(CUstream stream, bool is_timed) {
  if (is_timed)
    start_clock();
  shared_event event = take(is_timed);
  SYCL2PTX_CALL(owner, cuEventRecord, event.get(), stream);
  return event;
}

// A stream of its own is idle, so the event is reached at once.
void event_pool::start_clock() {
  const std::lock_guard lock(clock_lock);
  if (reference)
    return;
  const std::unique_ptr<device_stream> idle = owner.new_stream();
  shared_event event = take(true);
  SYCL2PTX_CALL(owner, cuEventRecord, event.get(), static_cast<CUstream>(idle->native()));
  SYCL2PTX_CALL(owner, cuEventSynchronize, event.get());
  const std::chrono::nanoseconds now = std::chrono::steady_clock::now().time_since_epoch();
  reference_nanoseconds = now.count();
  reference = std::move(event);
}

std::uint64_t event_pool::time_of(const shared_event &event) {
  const std::lock_guard lock(clock_lock);
  float milliseconds = 0;
  SYCL2PTX_CALL(owner, cuEventElapsedTime, &milliseconds, reference.get(), event.get());
  const std::int64_t time = reference_nanoseconds + static_cast<std::int64_t>(milliseconds * 1e6);
  // After an hour a float resolves only 0.25 ms, so the reference follows the events asked about.
  if (milliseconds > 1000 || milliseconds < -1000) {
    reference = event;
    reference_nanoseconds = time;
  }
  return static_cast<std::uint64_t>(time);
}

bool event_marker::is_reached() {
  const in_context current(owner);
  const int status = api.cuEventQuery(event.get());
  if (status == ERROR_NOT_READY)
    return false;
  owner.check("cuEventQuery", status);
  if (owner.may_print) // only a wait makes the driver write out what kernels printed
    wait();
  return true;
}

void event_marker::wait() {
  const in_context current(owner);
  SYCL2PTX_CALL(owner, cuEventSynchronize, event.get());
}

std::uint64_t event_marker::nanoseconds() {
  if (!known_time) {
    const in_context current(owner);
    wait();
    std::uint64_t unknown = 0; // the first answer stays, though the reference may move
    known_time.compare_exchange_strong(unknown, owner.events->time_of(event));
  }
  return known_time;
}

} // namespace sycl::detail::cuda
