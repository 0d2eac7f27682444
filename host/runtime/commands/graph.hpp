// What the scheduler and its worker threads share.
#pragma once

#include "scheduler.hpp"

#include <condition_variable>

namespace sycl::detail {

using held_lock = std::unique_lock<std::mutex>;

struct graph {
  std::mutex lock;
  std::condition_variable progress; // an awaited command has come further
  std::uint64_t next_serial = 1, last_cpu_serial = 0;
  std::size_t host_commands = 0; // host tasks and host accessors that have not ended
  std::size_t drainers = 0;      // threads that want to hear of every command's end

  std::size_t gpu_commands_due = 0; // on their way to a stream

  ready_list cpu_ready;
  const command *cpu_running = nullptr;
  std::condition_variable cpu_wanted;
  bool has_cpu_worker = false, is_cpu_worker_napping = false;

  ready_list host_ready;
  std::condition_variable host_wanted;
  std::size_t host_threads = 0, host_tasks_due = 0; // the tasks that are ready or running
};

graph &the_graph();

// These are called under the lock. Those that take it release it for a while.
void finish(held_lock &lock, const shared_command &work);
void run_next_cpu_command(held_lock &lock);
void wake_cpu_worker(bool can_wait_a_nap); // if there is work for it
void hand_to_host_thread(const shared_command &work);

// These are called without it.
void wait_for_streams(command &work);
void prepare_for_exit();

} // namespace sycl::detail
