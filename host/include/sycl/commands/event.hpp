// An event stands for one submitted command.
#pragma once

#include "../platform/backend.hpp"
#include "../platform/handle.hpp"

#include <cstdint>
#include <vector>

namespace sycl {

namespace detail {
struct command;
}

class event : public detail::handle<event, detail::command> {
public:
  event();
  event(detail::from_state, std::shared_ptr<detail::command> shared) : handle(std::move(shared)) {}

  backend get_backend() const noexcept;
  std::vector<event> get_wait_list() const;

  void wait() const;
  void wait_and_throw() const;
  static void wait(const std::vector<event> &events);
  static void wait_and_throw(const std::vector<event> &events);

  template <class Question> typename Question::return_type get_info() const {
    return Question::of(*this);
  }
  template <class Question> typename Question::return_type get_backend_info() const {
    return Question::of(*this);
  }
  template <class Question> typename Question::return_type get_profiling_info() const {
    return Question::of(*this);
  }
};

namespace detail {

// A shortcut's last parameter: no event, one, or several. It must not outlive the call.
class events_before {
public:
  events_before() = default;
  events_before(const event &one) : first(&one), count(1) {}
  events_before(const std::vector<event> &all) : first(all.data()), count(all.size()) {}
  events_before(const std::initializer_list<event> &all)
      : first(std::data(all)), count(all.size()) {}

  const event *begin() const { return first; }
  const event *end() const { return first + count; }

private:
  const event *first = nullptr;
  std::size_t count = 0;
};

enum class moment { submit, start, end };
std::uint64_t nanoseconds_at(moment which, const event &timed);

template <moment Which> struct time_question {
  using return_type = std::uint64_t;
  static return_type of(const event &timed) { return nanoseconds_at(Which, timed); }
};

} // namespace detail

namespace info {

enum class event_command_status { submitted, running, complete };

namespace event {
struct command_execution_status {
  using return_type = event_command_status;
  static return_type of(const sycl::event &asked);
};
} // namespace event

namespace event_profiling {
struct command_submit : detail::time_question<detail::moment::submit> {};
struct command_start : detail::time_question<detail::moment::start> {};
struct command_end : detail::time_question<detail::moment::end> {};
} // namespace event_profiling

} // namespace info

} // namespace sycl

template <> struct std::hash<sycl::event> : sycl::detail::handle_hash {};
