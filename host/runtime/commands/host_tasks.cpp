// Host tasks, and what they can have of CUDA.
#include "command_group.hpp"
#include "lane.hpp"

namespace sycl {
namespace detail {

struct interop_state {
  sycl::device device;
  command &task;
  std::vector<std::pair<std::uint64_t, void *>> addresses; // by each accessor's serial
};

void prepare_host_task(command_group &group, command &work) {
  work.uses_stream = group.on_host != host_use::plain_task && !group.driver().is_cpu();
  work.waits_on_stream = work.uses_stream && group.on_host == host_use::native_command;
  interop_state native{group.queue.device, work, {}};
  if (work.uses_stream)
    for (const required_access &each : group.accesses)
      native.addresses.emplace_back(each.access.serial, group.address_of(each.access));
  work.action = [task = std::move(group.task),
                 native = std::move(native)](device_stream *) mutable {
    if (native.task.on_lane)
      native.task.on_lane->native(); // which makes the GPU's context current
    task(interop_handle(native));
  };
}

CUstream native_object<backend::ext_oneapi_cuda, queue>::of(const queue &owner) {
  queue_books &books = *state_of(owner)->books;
  std::unique_lock lock = lock_scheduler();
  const bool was_lent = std::exchange(books.is_lent, true);
  const std::vector<lane *> lanes = books.lanes;
  lock.unlock();
  for (std::size_t index = 1; index < lanes.size() && !was_lent; ++index)
    lanes[0]->wait_for_lane(*lanes[index], books);
  return static_cast<CUstream>(lanes[0]->native());
}

} // namespace detail

void handler::set_host_task(std::function<void(interop_handle)> task, task_kind kind) {
  using detail::host_use;
  group->claim();
  group->task = std::move(task);
  group->on_host = kind == task_kind::plain     ? host_use::plain_task
                   : kind == task_kind::interop ? host_use::interop_task
                                                : host_use::native_command;
}

backend interop_handle::get_backend() const noexcept { return task->device.get_backend(); }
device interop_handle::get_device() const { return task->device; }
void *interop_handle::lend_stream() const { return task->task.on_lane->native(); }

void *interop_handle::address_of(const detail::buffer_access &access) const {
  for (const auto &[serial, address] : task->addresses)
    if (serial == access.serial)
      return address;
  detail::fail(errc::invalid, "this accessor is not of the host task's command group; "
                              "pass it to handler::require");
}

} // namespace sycl
