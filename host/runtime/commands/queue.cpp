// Queues, and their shortcuts for memory.
#include "command_group.hpp"

#include <sycl/platform/usm.hpp>

namespace sycl {
namespace detail {

queue_state::queue_state(const sycl::context &in, const sycl::device &on,
                         const async_handler &given_handler, const property_list &given)
    : context(in), device(on), on_error(given_handler ? given_handler : handler_of(in)),
      properties(given),
      books(std::make_shared<queue_books>(
          driver_of(on), given.has_property<property::queue::in_order>(),
          given.has_property<property::queue::enable_profiling>(), on_error != nullptr)) {}

queue_state::~queue_state() {
  try {
    deliver_errors(true);
  } catch (...) { // handlers often throw again, which a destructor must not
    report_errors({std::current_exception()}, true);
  }
}

void queue_state::deliver_errors(bool is_last_time) const {
  std::vector<std::exception_ptr> errors = books->take_errors(is_last_time);
  if (errors.empty())
    return;
  if (on_error)
    on_error(exception_list(std::move(errors)));
  else
    report_errors(errors, false);
}

device device_of(const queue &owner) { return owner.get_device(); }
context context_of(const queue &owner) { return owner.get_context(); }

} // namespace detail

queue::queue(const device &target, list given) : queue(target, async_handler(), given) {}

queue::queue(const device &target, const async_handler &on_error, list given)
    : queue(target.get_platform().khr_get_default_context(), target, on_error, given) {}

queue::queue(const context &owner, const device &target, list given)
    : queue(owner, target, async_handler(), given) {}

queue::queue(const context &owner, const device &target, const async_handler &on_error,
             list given) {
  if (!detail::contains(owner, target))
    detail::fail(errc::invalid, "a queue's device must be one of its context's");
  state = std::make_shared<detail::queue_state>(owner, target, on_error, given);
  state->books->owner = state;
}

backend queue::get_backend() const noexcept { return state->device.get_backend(); }
context queue::get_context() const { return state->context; }
device queue::get_device() const { return state->device; }
bool queue::is_in_order() const { return state->books->is_in_order; }
const property_list &queue::given_properties() const noexcept { return state->properties; }

void queue::wait() const {
  detail::wait_until_done(*state->books);
  state->books->throw_unhandled_fault();
}

void queue::wait_and_throw() const {
  wait();
  throw_asynchronous();
}

void queue::throw_asynchronous() const { state->deliver_errors(); }
bool queue::khr_empty() const { return detail::is_idle(*state->books); }

std::optional<event> queue::ext_oneapi_get_last_event() const {
  if (!is_in_order())
    detail::fail(errc::invalid, "only an in-order queue has a last event");
  const auto lock = detail::lock_scheduler();
  return state->fence ? std::optional(event(detail::from_state{}, state->fence)) : std::nullopt;
}

event queue::memcpy(void *to, const void *from, size_t bytes, detail::events_before after) const {
  return submit([&](handler &group) { group.after(after).memcpy(to, from, bytes); });
}

event queue::memset(void *to, int value, size_t bytes, detail::events_before after) const {
  return submit([&](handler &group) { group.after(after).memset(to, value, bytes); });
}

event queue::prefetch(const void *memory, size_t bytes, detail::events_before after) const {
  return submit([&](handler &group) { group.after(after).prefetch(memory, bytes); });
}

event queue::mem_advise(const void *memory, size_t bytes, int advice,
                        detail::events_before after) const {
  return submit([&](handler &group) { group.after(after).mem_advise(memory, bytes, advice); });
}

event queue::ext_oneapi_memcpy2d(void *to, size_t to_pitch, const void *from, size_t from_pitch,
                                 size_t width, size_t height, detail::events_before after) const {
  return submit([&](handler &group) {
    group.after(after).ext_oneapi_memcpy2d(to, to_pitch, from, from_pitch, width, height);
  });
}

event queue::ext_oneapi_memset2d(void *to, size_t pitch, int value, size_t width, size_t height,
                                 detail::events_before after) const {
  return submit([&](handler &group) {
    group.after(after).ext_oneapi_memset2d(to, pitch, value, width, height);
  });
}

} // namespace sycl
