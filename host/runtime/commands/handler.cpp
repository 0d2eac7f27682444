// Collects a command group's dependencies, and turns the group into a command.
#include "command_group.hpp"

namespace sycl {
namespace detail {
namespace {

runner runner_for(const command_group &group) {
  if (group.task)
    return runner::host;
  return group.driver().is_cpu() ? runner::cpu : runner::gpu;
}

std::vector<requirement> requirements_of(const command_group &group) {
  std::vector<requirement> all;
  all.reserve(group.accesses.size());
  for (const required_access &each : group.accesses) {
    requirement &need = all.emplace_back(each.access);
    need.where = group.place_for(each.access);
    need.storage->memory_at(need.where);
    // `update_host` and an empty command group change nothing, whatever their accessors allow.
    need.writes &= group.task || group.action || group.request.kernel;
    need.needs_data |= !need.writes;
  }
  return all;
}

void order_in_queue(submission &graph, const command_group &group, const shared_command &work) {
  queue_state &queue = group.queue;
  graph.order(work, queue.fence);
  if (work->is_full_barrier)
    for (command *each = queue.books->newest; each; each = each->older) {
      graph.order(work, each->shared_from_this());
      if (each->is_full_barrier)
        break;
    }
  if (queue.books->is_in_order || group.is_barrier)
    queue.fence = work;
}

} // namespace

void command_group::claim() {
  if (std::exchange(is_claimed, true))
    fail(errc::runtime, "a command group can hold only one kernel, copy or host task; "
                        "submit each by itself");
}

const required_access *command_group::find(const buffer_access &access) const {
  for (const required_access &each : accesses)
    if (each.access.serial == access.serial)
      return &each;
  return nullptr;
}

place command_group::place_for(const buffer_access &access) const {
  const bool is_on_host = on_host == host_use::plain_task || on_host == host_use::update ||
                          (task && access.is_for_host);
  return is_on_host ? nullptr : place_of(driver());
}

std::byte *command_group::address_of(const buffer_access &access) const {
  if (!access.storage)
    return nullptr;
  return buffer_storage::of(access).memory_at(place_for(access)) + access.byte_offset;
}

void add_dependency(command_group &group, const event &earlier) {
  group.dependencies.push_back(state_of(earlier));
}

void add_dependency(command_group &group, const std::vector<event> &earlier) {
  for (const event &each : earlier)
    add_dependency(group, each);
}

void require_access(handler &group, const buffer_access &access) { group.require(access); }

} // namespace detail

handler::handler(const queue &owner) : group(new detail::command_group(*state_of(owner))) {}
handler::~handler() { delete group; }

void handler::require(const access &placeholder) {
  if (!placeholder.storage || group->find(placeholder))
    return;
  std::shared_ptr<detail::buffer_state> buffer =
      detail::buffer_storage::of(placeholder).owner.lock();
  group->accesses.push_back({placeholder, std::move(buffer)});
}

handler &handler::after(detail::events_before earlier) {
  for (const event &each : earlier)
    depends_on(each);
  return *this;
}

void handler::ext_oneapi_barrier() {
  ext_oneapi_barrier({});
  group->is_full_barrier = !group->queue.books->is_in_order;
}

void handler::ext_oneapi_barrier(const std::vector<event> &earlier) {
  group->claim();
  group->is_barrier = true;
  depends_on(earlier);
}

event handler::submit() {
  using namespace detail;
  auto work = std::make_shared<command>(runner_for(*group), group->queue.books);
  if (work->is_timed())
    work->submit_time = nanoseconds_now();
  const std::vector<requirement> needs = requirements_of(*group);
  work->is_full_barrier = group->is_full_barrier;
  work->wait_list.assign(group->dependencies.begin(), group->dependencies.end());
  if (group->request.kernel)
    prepare_launch(*group, *work);
  else if (group->task)
    prepare_host_task(*group, *work);
  else
    work->action = std::move(group->action);

  submission graph;
  for (const shared_command &earlier : group->dependencies)
    graph.order(work, earlier);
  order_in_queue(graph, *group, work);
  plan_access(graph, work, needs.data(), needs.data() + needs.size());
  graph.add(work);
  if (group->kept_memory) {
    const auto release = std::make_shared<command>(runner::host, nullptr);
    release->action = [kept = std::move(group->kept_memory)](device_stream *) {};
    graph.order(release, work);
    graph.add(release);
  }
  return {from_state{}, std::move(work)};
}

} // namespace sycl
