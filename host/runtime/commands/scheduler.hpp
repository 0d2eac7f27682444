// Starts each command when those that it depends on allow it.
//
// A command blocks its successors until it has ended or is on a GPU's stream. A GPU's command that
// nothing blocks goes onto a stream at once, in whichever thread unblocked it. One lock guards the
// graph and the buffers' histories; it is not held while work is done or waited for.
#pragma once

#include "command.hpp"

namespace sycl::detail {

// First in, first out, without allocating.
class ready_list {
public:
  bool empty() const { return !first; }
  const command *front() const { return first.get(); }
  void push(shared_command work);
  shared_command pop();

private:
  shared_command first;
  command *last = nullptr;
};

// Holds the lock while commands are added to the graph, and starts them when it ends.
class submission {
public:
  submission();
  submission(const submission &) = delete;
  submission &operator=(const submission &) = delete;
  ~submission();

  // Before `add(later)`. `earlier` may be null.
  void order(const shared_command &later, const shared_command &earlier);
  void add(const shared_command &work);
  // Both say no where they cannot tell at once.
  bool follows(const shared_command &later, const shared_command &earlier) const;
  bool is_known_done(const command &work) const;

private:
  std::unique_lock<std::mutex> lock;
  ready_list for_gpus;
  queue_books *books = nullptr; // of the last command added
};

std::unique_lock<std::mutex> lock_scheduler();

void wait_until_done(command &work);
void wait_until_done(queue_books &books); // for all that was submitted before the call
bool is_idle(queue_books &books);
phase phase_of(command &work); // `complete` too once its stream has passed it

// For a `runner::caller`, whose turn lasts from the one call to the other.
void wait_for_turn(command &work);
void end_turn(command &work);

// Whether a host accessor or a host task may be holding commands up.
bool is_host_involved();
// Whether this thread is destroying a host task's function object, before the task counts as done.
bool is_ending_host_task();

} // namespace sycl::detail
