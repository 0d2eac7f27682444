// The threads that run the CPU device's commands and host tasks, and the wait for them at exit.
#include "graph.hpp"
#include "lane.hpp"

#include <cstdlib>
#include <dlfcn.h>
#include <thread>

namespace sycl::detail {
namespace {

constexpr std::size_t max_host_threads = 64;
constexpr std::chrono::microseconds nap_length{200};
constexpr int naps_before_sleep = 20;

enum class thread_duty { none, runs_host_task, ends_host_task };
thread_local thread_duty duty = thread_duty::none;
thread_local bool is_ending_cpu_command = false;

std::atomic<bool> is_exit_prepared{false};

// While commands keep coming it only naps, so that `submit` need not wake it. A thread that
// submits and then waits so runs its own command, and no thread is woken at all.
void serve_cpu() {
  graph &all = the_graph();
  held_lock lock(all.lock);
  std::uint64_t seen = 0;
  for (int naps = 0;;) {
    if (std::exchange(seen, all.last_cpu_serial) != all.last_cpu_serial)
      naps = 0;
    if (!all.cpu_running && !all.cpu_ready.empty()) {
      run_next_cpu_command(lock);
      naps = 0;
    } else if (naps < naps_before_sleep) {
      ++naps;
      all.is_cpu_worker_napping = true;
      all.cpu_wanted.wait_for(lock, nap_length);
      all.is_cpu_worker_napping = false;
    } else {
      all.cpu_wanted.wait(lock);
    }
  }
}

void run_host_task(const shared_command &work) {
  if (work->waits_on_stream)
    work->on_lane->order(*work);
  wait_for_streams(*work);
  work->start_time = nanoseconds_now();
  duty = thread_duty::runs_host_task;
  perform(*work, nullptr);
  duty = thread_duty::ends_host_task;
  work->action = nullptr;
  duty = thread_duty::none;
  work->end_time = nanoseconds_now();
  if (work->on_lane)
    work->on_lane->append(work);
}

void serve_host() {
  graph &all = the_graph();
  for (held_lock lock(all.lock);;) {
    all.host_wanted.wait(lock, [&] { return !all.host_ready.empty(); });
    const shared_command work = all.host_ready.pop();
    work->now = phase::running;
    lock.unlock();
    run_host_task(work);
    lock.lock();
    --all.host_tasks_due; // so that a successor is left to this thread
    finish(lock, work);
    wake_cpu_worker(false);
  }
}

template <class Condition> void drain_until(Condition is_met) {
  graph &all = the_graph();
  held_lock lock(all.lock);
  wake_cpu_worker(false);
  ++all.drainers;
  all.progress.wait(lock, [&] { return is_met(all); });
  --all.drainers;
}

// Commands behind a host accessor that is still alive cannot be waited for.
void finish_at_exit() {
  is_exit_prepared = false; // a static object's destructor may submit more
  const std::size_t own_tasks = duty != thread_duty::none; // a host task has called `exit`
  drain_until([&](const graph &all) {
    return !all.cpu_running && all.cpu_ready.empty() && all.host_tasks_due == own_tasks &&
           !all.gpu_commands_due;
  });
  lane::finish_all();
}

} // namespace

void prepare_for_exit() {
  if (is_exit_prepared.load(std::memory_order_relaxed) || is_exit_prepared.exchange(true))
    return;
  // If this runtime is a library's, its threads need that library to stay.
  if (Dl_info own; dladdr(&is_exit_prepared, &own))
    dlopen(own.dli_fname, RTLD_LAZY | RTLD_NOLOAD | RTLD_NODELETE);
  std::atexit(finish_at_exit);
}

void run_next_cpu_command(held_lock &lock) {
  static device_stream *const stream = cpu_driver().new_stream().release();
  graph &all = the_graph();
  const shared_command work = all.cpu_ready.pop();
  work->now = phase::running;
  all.cpu_running = work.get();
  lock.unlock();
  wait_for_streams(*work);
  if (work->is_timed())
    work->start_time = nanoseconds_now();
  perform(*work, stream);
  is_ending_cpu_command = true;
  work->action = nullptr;
  is_ending_cpu_command = false;
  if (work->is_timed())
    work->end_time = nanoseconds_now();
  lock.lock();
  all.cpu_running = nullptr;
  finish(lock, work);
}

void wake_cpu_worker(bool can_wait_a_nap) {
  graph &all = the_graph();
  if (all.cpu_running || all.cpu_ready.empty())
    return;
  if (!std::exchange(all.has_cpu_worker, true))
    std::thread(serve_cpu).detach();
  else if (!can_wait_a_nap || !all.is_cpu_worker_napping)
    all.cpu_wanted.notify_one();
}

// Each task that is due gets a thread, because one may wait for another.
void hand_to_host_thread(const shared_command &work) {
  graph &all = the_graph();
  all.host_ready.push(work);
  if (++all.host_tasks_due > all.host_threads && all.host_threads < max_host_threads) {
    std::thread(serve_host).detach();
    ++all.host_threads;
  } else {
    all.host_wanted.notify_one();
  }
}

bool is_ending_host_task() { return duty == thread_duty::ends_host_task; }

void finish_runnable_cpu_work() {
  if (is_ending_cpu_command) // a copy's `shared_ptr` frees its memory, and would wait for itself
    return;
  std::uint64_t too_new = 0;
  drain_until([&](const graph &all) {
    too_new = too_new ? too_new : all.next_serial;
    for (const command *each = all.cpu_ready.front(); each; each = each->next_ready.get())
      if (each->serial < too_new)
        return false;
    return !all.cpu_running || all.cpu_running->serial >= too_new;
  });
}

} // namespace sycl::detail
