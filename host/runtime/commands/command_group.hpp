// What a queue is, and what a handler has collected for it.
#pragma once

#include "storage.hpp"

#include <sycl/commands/kernel_bundle.hpp>

namespace sycl::detail {

struct queue_state {
  queue_state(const sycl::context &in, const sycl::device &on, const async_handler &given_handler,
              const property_list &given);
  queue_state(const queue_state &) = delete;
  queue_state &operator=(const queue_state &) = delete;
  ~queue_state();

  void deliver_errors(bool is_last_time = false) const;

  const sycl::context context;
  const sycl::device device;
  const async_handler on_error; // its own or its context's; empty if neither has one
  const property_list properties;
  const std::shared_ptr<queue_books> books;
  // Under the scheduler's lock. Every new command waits for it: the last command of an in-order
  // queue, and the last barrier of another.
  shared_command fence;
};

struct required_access {
  buffer_access access;
  std::shared_ptr<buffer_state> buffer; // one that is local to the command group ends after it
};

enum class host_use { none, plain_task, interop_task, native_command, update };

struct command_group {
  explicit command_group(queue_state &to) : queue(to) {}

  device_driver &driver() const { return queue.books->driver; }
  // A command group has one command, and this claims it.
  void claim();
  const required_access *find(const buffer_access &access) const;
  place place_for(const buffer_access &access) const;
  // Of the first byte of the buffer or sub-buffer, where this command uses it.
  std::byte *address_of(const buffer_access &access) const;

  queue_state &queue;
  std::vector<shared_command> dependencies;
  std::vector<required_access> accesses;
  bool is_claimed = false, is_barrier = false, is_full_barrier = false;

  std::function<void(device_stream *)> action;
  std::shared_ptr<const void> kept_memory;

  host_use on_host = host_use::none;
  std::function<void(interop_handle)> task;

  launch_request request;
  std::vector<std::byte> function;
  std::vector<reduction_target> reductions;
  constant_values constants;
  shared_contents bundle;
};

// Checks the group's launch, and makes it the command's work.
void prepare_launch(command_group &group, command &work);
// Likewise for its host task.
void prepare_host_task(command_group &group, command &work);

} // namespace sycl::detail
