// See lane.hpp.
#include "lane.hpp"

namespace sycl::detail {
namespace {

struct lane_pool {
  std::mutex lock;
  std::vector<lane *> all;
};

lane_pool &the_lane_pool() {
  static auto *const only = new lane_pool;
  return *only;
}

template <class Call> void recording_faults(queue_books &books, Call call) {
  try {
    call();
  } catch (...) {
    books.record(std::current_exception(), true);
  }
}

} // namespace

lane &lane::take(device_driver &driver) {
  lane_pool &pool = the_lane_pool();
  std::unique_lock pool_lock(pool.lock);
  for (lane *each : pool.all)
    if (&each->driver == &driver && !std::exchange(each->is_taken, true))
      return *each;
  pool_lock.unlock(); // the first stream opens the GPU, which takes long
  auto *made = new lane(driver);
  pool_lock.lock();
  pool.all.push_back(made);
  return *made;
}

void lane::give_back() {
  const std::lock_guard pool_lock(the_lane_pool().lock);
  is_taken = false;
}

void lane::finish_all() {
  lane_pool &pool = the_lane_pool();
  std::unique_lock pool_lock(pool.lock);
  const std::vector<lane *> all = pool.all;
  pool_lock.unlock();
  for (lane *each : all)
    try {
      std::uint64_t position = 0;
      if (const auto marker = each->mark_end(false, position))
        marker->wait();
      each->note_done(position);
    } catch (...) {
      return report_errors({std::current_exception()}, true);
    }
}

void lane::order(command &work) {
  for (const shared_command &earlier : work.unfinished) {
    lane &other = *earlier->on_lane;
    if (&other != this && other.done < earlier->position)
      recording_faults(*work.books, [&] {
        stream_marker &marker = other.marker_of(*earlier);
        const std::lock_guard held(lock);
        stream->wait_for(marker);
      });
  }
  std::exchange(work.unfinished, {});
}

void lane::wait_for_lane(lane &other, queue_books &books) {
  recording_faults(books, [&] {
    std::uint64_t position = 0;
    if (const auto marker = other.mark_end(false, position)) {
      const std::lock_guard held(lock);
      stream->wait_for(*marker);
    }
  });
}

void lane::append(const shared_command &work) {
  const std::lock_guard held(lock);
  const bool is_timed = work->is_timed();
  recording_faults(*work->books, [&] {
    const shared_command previous = done < appended ? last.lock() : nullptr;
    if (previous && !previous->end_marker)
      previous->end_marker = stream->mark(false).release();
    if (is_timed && work->run_by == runner::gpu)
      work->start_marker = stream->mark(true);
  });
  perform(*work, stream.get());
  if (is_timed)
    recording_faults(*work->books, [&] { work->end_marker = stream->mark(true).release(); });
  work->position = ++appended;
  last = work;
}

void *lane::native() {
  const std::lock_guard held(lock);
  return stream->native();
}

stream_marker &lane::marker_of(command &work) {
  if (!work.end_marker) {
    const std::lock_guard held(lock);
    if (!work.end_marker)
      work.end_marker = stream->mark(false).release();
  }
  return *work.end_marker;
}

bool lane::is_known_done(const command &work) noexcept {
  if (done >= work.position)
    return true;
  try {
    stream_marker *marker = work.end_marker;
    if (!marker || !marker->is_reached())
      return false;
  } catch (...) { // whoever waits for it will hear of the fault
    return false;
  }
  note_done(work.position);
  return true;
}

bool lane::is_done(command &work) {
  // A new marker is not reached at once, even on an idle stream.
  if (done < work.position && !work.end_marker && is_idle(*work.books))
    return true;
  bool is_reached = true;
  if (done < work.position)
    recording_faults(*work.books, [&] { is_reached = marker_of(work).is_reached(); });
  if (is_reached)
    note_done(work.position);
  return is_reached;
}

void lane::wait(command &work) {
  if (done < work.position)
    recording_faults(*work.books, [&] { marker_of(work).wait(); });
  note_done(work.position);
}

// Null if there is nothing to wait for.
std::unique_ptr<stream_marker> lane::mark_end(bool is_lent, std::uint64_t &position) {
  const std::lock_guard held(lock);
  position = appended;
  return done < position || is_lent ? stream->mark(false) : nullptr;
}

void lane::wait_for_all(queue_books &books, bool is_lent) {
  std::uint64_t position = 0;
  recording_faults(books, [&] {
    if (const auto marker = mark_end(is_lent, position))
      marker->wait();
  });
  note_done(position);
}

bool lane::is_idle(queue_books &books) {
  const std::lock_guard held(lock);
  bool is_reached = true;
  recording_faults(books, [&] { is_reached = stream->is_idle(); });
  if (is_reached)
    note_done(appended);
  return is_reached;
}

void lane::note_done(std::uint64_t position) {
  for (std::uint64_t known = done; known < position;)
    if (done.compare_exchange_weak(known, position))
      break;
}

} // namespace sycl::detail
