// Does a command's work, and keeps a queue's errors until the program asks for them.
#include "command.hpp"
#include "lane.hpp"

#include <algorithm>
#include <chrono>
#include <cstdio>

namespace sycl::detail {

queue_books::queue_books(device_driver &device, bool in_order, bool timed, bool handled)
    : driver(device), is_in_order(in_order), is_timed(timed), has_handler(handled) {
  if (!driver.is_cpu())
    lanes.push_back(&lane::take(driver));
}

queue_books::~queue_books() {
  for (lane *each : lanes)
    each->give_back();
  if (downloads)
    downloads->give_back();
}

void queue_books::record(std::exception_ptr error, bool is_fault) {
  std::unique_lock lock(error_lock);
  if (is_abandoned) {
    lock.unlock();
    return report_errors({error}, has_handler);
  }
  if (is_fault && fault && !driver.is_cpu()) // after one fault, every call of a GPU's driver fails
    return;
  if (is_fault && !fault)
    fault = error;
  errors.push_back(std::move(error));
}

std::vector<std::exception_ptr> queue_books::take_errors(bool is_last_time) {
  const std::lock_guard lock(error_lock);
  is_abandoned |= is_last_time;
  fault = nullptr;
  return std::exchange(errors, {});
}

void queue_books::throw_unhandled_fault() {
  if (has_handler)
    return;
  const std::lock_guard lock(error_lock);
  if (!fault)
    return;
  errors.erase(std::find(errors.begin(), errors.end(), fault));
  std::rethrow_exception(std::exchange(fault, nullptr));
}

void report_errors(const std::vector<std::exception_ptr> &errors, bool had_handler) {
  for (const std::exception_ptr &error : errors) {
    const char *const format = "sycl2ptx: unhandled asynchronous error: %s\n";
    try {
      std::rethrow_exception(error);
    } catch (const std::exception &known) {
      std::fprintf(stderr, format, known.what());
    } catch (...) {
      std::fprintf(stderr, format, "an exception that is not a std::exception");
    }
  }
  if (!had_handler) {
    std::fflush(nullptr);
    std::terminate();
  }
}

std::uint64_t nanoseconds_now() {
  return std::chrono::nanoseconds(std::chrono::steady_clock::now().time_since_epoch()).count();
}

void perform(command &work, device_stream *stream) {
  try {
    if (work.action)
      work.action(stream);
    if (work.launch.kernel)
      stream->launch(work.launch);
  } catch (...) {
    if (work.books)
      work.books->record(std::current_exception(), work.run_by != runner::host);
    else
      report_errors({std::current_exception()}, false);
  }
  work.launch = {};
}

} // namespace sycl::detail
