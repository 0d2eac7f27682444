// A command, and what a queue keeps of its commands.
#pragma once

#include "../device_driver.hpp"

#include <sycl/platform/exception.hpp>

#include <atomic>
#include <functional>
#include <mutex>

namespace sycl::detail {

class lane;
struct command;
struct queue_state;
using shared_command = std::shared_ptr<command>;

// It outlives its queue for as long as one of the commands does. It holds nothing of the program's,
// so it can be destroyed under the scheduler's lock.
class queue_books {
public:
  queue_books(device_driver &device, bool in_order, bool timed, bool handled);
  queue_books(const queue_books &) = delete;
  queue_books &operator=(const queue_books &) = delete;
  ~queue_books();

  // A fault is an error of the device, as opposed to an exception from a host task.
  void record(std::exception_ptr error, bool is_fault);
  std::vector<std::exception_ptr> take_errors(bool is_last_time);
  // Without a handler, a program that only waits would not hear of a fault until the queue ends.
  void throw_unhandled_fault();

  device_driver &driver;
  const bool is_in_order, is_timed, has_handler;
  std::weak_ptr<queue_state> owner;

  // Under the scheduler's lock:
  command *oldest = nullptr, *newest = nullptr; // of those that are neither on a stream nor done
  std::size_t pending = 0;
  std::uint64_t stalled_at = 0; // the oldest command when `submit` last paused
  std::vector<lane *> lanes;    // empty on the CPU
  lane *downloads = nullptr;    // so that the host need not wait behind later commands for its data
  std::size_t next_lane = 0;
  bool is_lent = false; // the program has the first lane's stream

private:
  std::mutex error_lock;
  std::vector<std::exception_ptr> errors;
  std::exception_ptr fault; // one of `errors`
  bool is_abandoned = false;
};

// Prints the errors. Unless the program had a handler for them, it then ends the program.
void report_errors(const std::vector<std::exception_ptr> &errors, bool had_handler);

enum class runner {
  cpu,    // the CPU device, one command at a time
  gpu,    // a stream
  host,   // a thread of its own, since it may block
  caller, // whoever submitted it: a host accessor
};

enum class phase { waiting, running, on_stream, complete };

struct command : std::enable_shared_from_this<command> {
  command(runner by, std::shared_ptr<queue_books> of) : run_by(by), books(std::move(of)) {}
  ~command() { delete end_marker.load(std::memory_order_relaxed); }

  bool is_timed() const { return books && books->is_timed; }

  const runner run_by;
  const std::shared_ptr<queue_books> books; // null for the runtime's own work on the host

  // The work. It is dropped once it has run or is on a stream.
  std::function<void(device_stream *)> action; // it comes before the launch
  checked_launch launch;
  bool is_full_barrier = false;
  bool is_download = false;     // of a buffer to the host
  bool uses_stream = false;     // a host task that may put work on its lane
  bool waits_on_stream = false; // and leaves it to the lane to wait for earlier work
  std::vector<std::weak_ptr<command>> wait_list;

  // Under the scheduler's lock:
  phase now = phase::waiting;
  std::uint64_t serial = 0;
  std::size_t blockers = 0;
  std::vector<shared_command> successors; // it is among their blockers
  bool is_awaited = false;
  command *older = nullptr, *newer = nullptr;
  shared_command next_ready;

  // Whoever runs it has these to itself, and they are settled once it has left `phase::running`.
  std::vector<shared_command>
      unfinished; // what it depends on, and a stream may still be working on
  std::vector<std::shared_ptr<queue_books>> sources; // of what a `runner::caller` depends on
  lane *on_lane = nullptr;
  std::uint64_t position = 0; // in its lane
  std::uint64_t submit_time = 0, start_time = 0, end_time = 0;
  std::unique_ptr<stream_marker> start_marker;

  std::atomic<stream_marker *> end_marker{nullptr}; // owned; made when somebody needs it
};

std::uint64_t nanoseconds_now();

// Does the command's work on this stream, which is null for a host task, and records any error.
void perform(command &work, device_stream *stream);

} // namespace sycl::detail
