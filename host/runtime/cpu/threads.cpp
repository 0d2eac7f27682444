// The caller works too, and the pool's threads join it as they become free. So a small launch does
// not wait for a thread to wake, and no launch waits for another.
#include "threads.hpp"
#include "../kernels/messages.hpp"

#include <algorithm>
#include <atomic>
#include <chrono>
#include <condition_variable>
#include <cstdint>
#include <mutex>
#include <pthread.h>
#include <sched.h>
#include <utility>

namespace sycl::detail::on_cpu {
namespace {

constexpr std::size_t mebibyte = 1 << 20;
constexpr std::size_t spare_stack = 8 * mebibyte; // for spills, libm and printf
constexpr std::size_t fits_any_stack = 64 << 10;
constexpr std::size_t fits_pool_stack = 2 * mebibyte;

bool start_thread(pthread_t &thread, void *(*function)(void *), void *argument,
                  std::size_t stack_bytes) {
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setstacksize(&attributes, stack_bytes / mebibyte * mebibyte + spare_stack);
  const int error = pthread_create(&thread, &attributes, function, argument);
  pthread_attr_destroy(&attributes);
  return error == 0;
}

// Going to sleep and being woken takes longer than many launches do.
template <class Condition> void spin_briefly_until(Condition is_met) {
  if (is_met())
    return;
  const auto end = std::chrono::steady_clock::now() + std::chrono::microseconds(50);
  while (!is_met() && std::chrono::steady_clock::now() < end)
    sched_yield();
}

class thread_pool {
public:
  void run(shared_work &work, std::size_t helpers) {
    job mine{work, helpers};
    std::unique_lock<std::mutex> lock(mutex);
    open_jobs.push_back(&mine);
    has_open_job = true;
    for (pthread_t thread; started < helpers && start_thread(thread, serve, this, 0); ++started)
      pthread_detach(thread);
    const bool needs_all = helpers >= started;
    lock.unlock();
    if (needs_all)
      job_opened.notify_all();
    else
      for (std::size_t woken = 0; woken < helpers; ++woken)
        job_opened.notify_one();

    work.take_part();

    lock.lock();
    close(mine);
    lock.unlock();
    const auto is_deserted = [&] { return mine.busy_helpers == 0; };
    spin_briefly_until(is_deserted);
    if (!is_deserted()) {
      lock.lock();
      helper_left.wait(lock, is_deserted);
    }
  }

private:
  struct job {
    shared_work &work;
    std::size_t free_seats;
    std::atomic<std::size_t> busy_helpers{0};
  };

  void close(job &full) {
    open_jobs.erase(std::remove(open_jobs.begin(), open_jobs.end(), &full), open_jobs.end());
    has_open_job = !open_jobs.empty();
  }

  static void *serve(void *pool) {
    for (;;)
      static_cast<thread_pool *>(pool)->help_once();
  }

  void help_once() {
    const auto is_wanted = [&] { return has_open_job.load(); };
    spin_briefly_until(is_wanted);
    std::unique_lock<std::mutex> lock(mutex);
    job_opened.wait(lock, is_wanted);
    job &taken = *open_jobs.front();
    ++taken.busy_helpers;
    if (--taken.free_seats == 0)
      close(taken);
    lock.unlock();

    taken.work.take_part();

    lock.lock();
    close(taken);         // its pile is empty
    --taken.busy_helpers; // after which it may be gone
    helper_left.notify_all();
  }

  std::mutex mutex;
  std::condition_variable job_opened, helper_left;
  std::vector<job *> open_jobs;
  std::atomic<bool> has_open_job{false};
  std::size_t started = 0;
};

thread_pool &pool() {
  static thread_pool *current = [] {
    pthread_atfork(nullptr, nullptr, [] { current = new thread_pool; }); // the threads are gone
    return new thread_pool;
  }();
  return *current;
}

// False also on a stack that is not the thread's own, such as a fiber's.
bool fits_this_stack(std::size_t stack_bytes) {
  thread_local const auto extent = [] {
    void *lowest = nullptr;
    std::size_t size = 0;
    if (pthread_attr_t attributes; pthread_getattr_np(pthread_self(), &attributes) == 0) {
      pthread_attr_getstack(&attributes, &lowest, &size);
      pthread_attr_destroy(&attributes);
    }
    return std::pair(reinterpret_cast<std::uintptr_t>(lowest), size);
  }();
  const auto room = reinterpret_cast<std::uintptr_t>(__builtin_frame_address(0)) - extent.first;
  return room < extent.second && room > stack_bytes + 2 * mebibyte;
}

void run_on_own_threads(shared_work &work, std::size_t count, std::size_t stack_bytes) {
  const auto take_part = [](void *shared) -> void * {
    static_cast<shared_work *>(shared)->take_part();
    return nullptr;
  };
  std::vector<pthread_t> threads(count);
  std::size_t started = 0;
  while (started < count && start_thread(threads[started], take_part, &work, stack_bytes))
    ++started;
  if (!started)
    fail(errc::memory_allocation,
         launching::formatted("cannot start a thread with the %zu bytes of stack that this "
                              "kernel's private variables need",
                              stack_bytes));
  while (started)
    pthread_join(threads[--started], nullptr);
}

} // namespace

std::size_t usable_cores() {
  static const std::size_t count = [] {
    cpu_set_t allowed[8]; // for 8,192 cores
    const bool is_known = sched_getaffinity(0, sizeof allowed, allowed) == 0;
    return static_cast<std::size_t>(is_known ? CPU_COUNT_S(sizeof allowed, allowed) : 1);
  }();
  return count;
}

void share_out(shared_work &work, std::size_t threads, std::size_t stack_bytes) {
  // Starting threads takes longer than many launches do.
  if (stack_bytes > fits_pool_stack ||
      (stack_bytes > fits_any_stack && !fits_this_stack(stack_bytes)))
    run_on_own_threads(work, threads, stack_bytes);
  else if (threads > 1)
    pool().run(work, threads - 1);
  else
    work.take_part();
}

} // namespace sycl::detail::on_cpu
