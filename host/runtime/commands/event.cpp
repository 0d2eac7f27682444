// Waiting for a command, and asking about it.
#include "command_group.hpp"

namespace sycl {
namespace detail {
namespace {

void deliver_errors_of(const command &work) {
  if (const auto owner = work.books ? work.books->owner.lock() : nullptr)
    owner->deliver_errors();
}

} // namespace

std::uint64_t nanoseconds_at(moment which, const event &timed) {
  command &work = *state_of(timed);
  if (!work.is_timed())
    fail(errc::invalid,
         "this event has no times; give its queue property::queue::enable_profiling");
  if (which == moment::submit)
    return work.submit_time;
  wait_until_done(work);
  // A GPU's clock is only roughly in step with the host's, so both times may have to move.
  const std::uint64_t start =
      work.start_marker ? work.start_marker->nanoseconds() : work.start_time;
  const std::uint64_t shift = std::max(work.submit_time, start) - start;
  if (which == moment::start)
    return start + shift;
  stream_marker *end_marker = work.end_marker;
  return std::max({start, work.end_time, end_marker ? end_marker->nanoseconds() : 0}) + shift;
}

} // namespace detail

event::event() : handle(std::make_shared<detail::command>(detail::runner::caller, nullptr)) {
  state->now = detail::phase::complete;
}

backend event::get_backend() const noexcept {
  if (!state->books)
    return device().get_backend();
  return state->books->driver.is_cpu() ? backend::ext_oneapi_native_cpu : backend::ext_oneapi_cuda;
}

std::vector<event> event::get_wait_list() const {
  std::vector<event> alive;
  for (const std::weak_ptr<detail::command> &each : state->wait_list)
    if (detail::shared_command earlier = each.lock())
      alive.emplace_back(detail::from_state{}, std::move(earlier));
  return alive;
}

void event::wait() const {
  detail::wait_until_done(*state);
  if (state->books)
    state->books->throw_unhandled_fault();
}

void event::wait_and_throw() const {
  wait();
  for (const event &earlier : get_wait_list())
    detail::deliver_errors_of(*state_of(earlier));
  detail::deliver_errors_of(*state);
}

void event::wait(const std::vector<event> &events) {
  for (const event &each : events)
    each.wait();
}

void event::wait_and_throw(const std::vector<event> &events) {
  wait(events);
  for (const event &each : events)
    each.wait_and_throw();
}

info::event_command_status info::event::command_execution_status::of(const sycl::event &asked) {
  const detail::phase now = detail::phase_of(*state_of(asked));
  return now == detail::phase::waiting    ? event_command_status::submitted
         : now == detail::phase::complete ? event_command_status::complete
                                          : event_command_status::running;
}

} // namespace sycl
