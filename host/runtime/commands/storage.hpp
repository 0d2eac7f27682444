// A buffer's memory on the host and on each GPU, and which of it is up to date.
#pragma once

#include "scheduler.hpp"

#include <sycl/commands/buffers/buffer.hpp>

namespace sycl::detail {

// Where a copy of the data is: on this GPU, or on the host if null. The CPU works in host memory.
using place = device_driver *;
inline place place_of(device_driver &device) { return device.is_cpu() ? nullptr : &device; }

class buffer_storage;

// What a command needs of a buffer or a sub-buffer.
struct requirement {
  explicit requirement(const buffer_access &access);
  requirement(buffer_storage &of, std::size_t first, std::size_t bytes)
      : storage(&of), begin(first), end(first + bytes) {}

  buffer_storage *storage;
  std::size_t begin, end;
  bool needs_data = true, writes = false;
  place where = nullptr;
};

// Orders `work` after the commands that conflict with it, adds the transfers that it needs, and
// notes it in the histories. Each requirement's `memory_at` must have been called.
void plan_access(submission &graph, const shared_command &work, const requirement *first,
                 const requirement *last);

class buffer_storage : public host_copy {
public:
  buffer_storage(std::size_t size, std::size_t element_alignment, host_data data,
                 host_allocation allocate);
  buffer_storage(const buffer_storage &) = delete;
  buffer_storage &operator=(const buffer_storage &) = delete;
  ~buffer_storage();

  static buffer_storage &of(const accessor_view &view) {
    return *static_cast<buffer_storage *>(static_cast<host_copy *>(view.storage));
  }

  // Allocates on first use; the address then never changes. Null if the buffer is empty.
  std::byte *memory_at(place where);
  // From now on the program's memory is only read, unless it is already in use as the host's copy.
  void spare_initial_memory();
  void note_filled_on_host();

  const std::size_t bytes;
  const host_data initial;
  std::weak_ptr<buffer_state> owner;
  std::atomic<bool> was_written{false};

private:
  friend void plan_access(submission &, const shared_command &, const requirement *,
                          const requirement *);

  struct valid_copy {
    place where;
    shared_command producer; // null if it has always been there
  };
  // Sub-buffers divide the storage, so that commands on separate parts are independent.
  struct segment {
    std::size_t begin, end;
    std::vector<valid_copy> copies; // the first is the last writer's; none if it has no data yet
    std::vector<shared_command> readers;
    std::size_t readers_to_prune = 16;
  };

  std::byte *allocate_on_host();
  std::byte *allocate_on_gpu(device_driver &gpu);
  const std::byte *source_at(place where);
  std::size_t split_at(std::size_t offset);
  void order_after_history(submission &graph, const shared_command &work, const requirement &need);
  void add_to_history(submission &graph, const shared_command &work, const requirement &need);
  shared_command add_transfer(submission &graph, segment &part, const command &user, place to);
  static void add_reader(submission &graph, segment &part, const shared_command &reader);

  std::vector<segment> segments; // under the scheduler's lock

  std::mutex memory_lock;
  const std::size_t alignment;
  const host_allocation allocate_for_program;
  bool may_work_in_initial;
  std::shared_ptr<void> own_host_memory;
  std::vector<std::pair<place, std::byte *>> gpu_memory;
};

// What the copies of a `sycl::buffer` share, and those that reinterpret it.
struct buffer_state {
  ~buffer_state();

  std::shared_ptr<buffer_storage> storage;
  std::shared_ptr<buffer_state> parent; // of a sub-buffer
  std::size_t byte_offset = 0, bytes = 0;
  property_list properties;
  final_writer write_final; // empty if there is nowhere to write back to
  bool wants_write_back = true;
};

} // namespace sycl::detail
