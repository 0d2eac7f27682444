// A GPU's stream, and how far its work has come.
//
// A marker costs about as much as a launch, so a command gets one only if somebody waits for it,
// or still refers to it when the next command follows.
#pragma once

#include "command.hpp"

namespace sycl::detail {

// Only `take`, `give_back` and `is_known_done` may be called under the scheduler's lock.
class lane {
public:
  // Lanes are never destroyed; a queue takes one that an earlier queue has left.
  static lane &take(device_driver &driver);
  void give_back();
  static void finish_all();

  // Makes the stream wait for the command's `unfinished`.
  void order(command &work);
  void wait_for_lane(lane &other, queue_books &books);
  void append(const shared_command &work);
  void *native();

  // These take a command that is on this lane. A fault goes to its queue.
  bool is_known_done(const command &work) noexcept;
  bool is_done(command &work);
  void wait(command &work);
  stream_marker &marker_of(command &work);

  // For all that is on the stream. With `is_lent` that may be more than was appended.
  void wait_for_all(queue_books &books, bool is_lent);
  bool is_idle(queue_books &books);

  std::uint64_t last_serial = 0; // under the scheduler's lock: of the last command sent here

private:
  explicit lane(device_driver &of) : driver(of), stream(of.new_stream()) {}

  std::unique_ptr<stream_marker> mark_end(bool is_lent, std::uint64_t &position);
  void note_done(std::uint64_t position);

  device_driver &driver;
  const std::unique_ptr<device_stream> stream;
  bool is_taken = true; // under the pool's lock
  std::mutex lock;
  std::uint64_t appended = 0;
  std::weak_ptr<command> last;
  std::atomic<std::uint64_t> done{0}; // the commands up to this position have ended
};

} // namespace sycl::detail
