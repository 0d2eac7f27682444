// See storage.hpp. Transfers are planned when a command is submitted, as commands of their own.
#include "storage.hpp"

#include <cstring>

namespace sycl::detail {
namespace {

constexpr std::size_t buffer_alignment = 256; // programs rely on what CUDA gives them

[[noreturn]] void refuse_allocation(std::size_t bytes, const char *where) {
  fail(errc::memory_allocation,
       "cannot allocate a buffer of " + std::to_string(bytes) + " bytes on the " + where);
}

} // namespace

requirement::requirement(const buffer_access &access)
    : requirement(buffer_storage::of(access), access.byte_offset, access.buffer_bytes) {
  needs_data = !access.discards;
  writes = access.writes;
}

buffer_storage::buffer_storage(std::size_t size, std::size_t element_alignment, host_data data,
                               host_allocation allocate)
    : bytes(size), initial(std::move(data)), segments{{0, size, {}, {}}},
      alignment(std::max(element_alignment, buffer_alignment)),
      allocate_for_program(std::move(allocate)),
      may_work_in_initial(initial.address && initial.is_writable) {
  if (initial.address)
    note_filled_on_host();
}

buffer_storage::~buffer_storage() {
  for (const auto &[gpu, memory] : gpu_memory)
    gpu->release(memory_kind::device, memory);
}

void buffer_storage::note_filled_on_host() { segments[0].copies = {{nullptr, nullptr}}; }

void buffer_storage::spare_initial_memory() {
  const std::lock_guard lock(memory_lock);
  may_work_in_initial = false;
}

std::byte *buffer_storage::allocate_on_host() {
  if (may_work_in_initial)
    return static_cast<std::byte *>(const_cast<void *>(initial.address));
  if (allocate_for_program)
    own_host_memory = allocate_for_program(bytes);
  else
    own_host_memory.reset(cpu_driver().allocate(memory_kind::host, bytes, alignment),
                          [](void *memory) { cpu_driver().release(memory_kind::host, memory); });
  if (!own_host_memory)
    refuse_allocation(bytes, "host");
  if (initial.address)
    std::memcpy(own_host_memory.get(), initial.address, bytes);
  return static_cast<std::byte *>(own_host_memory.get());
}

std::byte *buffer_storage::allocate_on_gpu(device_driver &gpu) {
  void *memory = gpu.allocate(memory_kind::device, bytes, alignment);
  if (!memory)
    refuse_allocation(bytes, "GPU");
  return gpu_memory.emplace_back(&gpu, static_cast<std::byte *>(memory)).second;
}

std::byte *buffer_storage::memory_at(place where) {
  if (!bytes)
    return nullptr;
  const std::lock_guard lock(memory_lock);
  if (!where)
    return host_memory ? host_memory : host_memory = allocate_on_host();
  for (const auto &[gpu, memory] : gpu_memory)
    if (gpu == where)
      return memory;
  return allocate_on_gpu(*where);
}

// Data that only a GPU uses needs no copy of ours on the host.
const std::byte *buffer_storage::source_at(place where) {
  if (const std::lock_guard lock(memory_lock); !where && !host_memory)
    return static_cast<const std::byte *>(initial.address);
  return memory_at(where);
}

// The index of the segment that now begins at this offset.
std::size_t buffer_storage::split_at(std::size_t offset) {
  auto found = std::partition_point(segments.begin(), segments.end(),
                                    [&](const segment &each) { return each.end <= offset; });
  if (found != segments.end() && found->begin < offset) {
    segment rest = *found;
    found->end = rest.begin = offset;
    found = segments.insert(found + 1, std::move(rest));
  }
  return found - segments.begin();
}

void buffer_storage::add_reader(submission &graph, segment &part, const shared_command &reader) {
  std::vector<shared_command> &readers = part.readers;
  if (!readers.empty() && graph.follows(reader, readers.back()))
    readers.pop_back();
  if (readers.size() >= part.readers_to_prune) {
    const auto is_done = [&](const shared_command &each) { return graph.is_known_done(*each); };
    readers.erase(std::remove_if(readers.begin(), readers.end(), is_done), readers.end());
    part.readers_to_prune = 2 * readers.size() + 16;
  }
  readers.push_back(reader);
}

// A transfer to the host belongs to the queue that made the data, and any other to the user's.
shared_command buffer_storage::add_transfer(submission &graph, segment &part, const command &user,
                                            place to) {
  const valid_copy &from = part.copies[0];
  auto transfer = std::make_shared<command>(runner::gpu, to ? user.books : from.producer->books);
  transfer->action =
      [target = memory_at(to) + part.begin, source = source_at(from.where) + part.begin,
       size = part.end - part.begin](device_stream *stream) { stream->copy(target, source, size); };
  transfer->is_download = !to;
  graph.order(transfer, from.producer);
  // CUDA keeps the caller until a copy to pageable memory has ended, and that must not be `submit`.
  if (!to && user.run_by != runner::caller) {
    const auto other_thread = std::make_shared<command>(runner::host, nullptr);
    graph.order(other_thread, from.producer);
    graph.order(transfer, other_thread);
    graph.add(other_thread);
  }
  graph.add(transfer);
  part.readers.push_back(transfer);
  part.copies.push_back({to, transfer});
  return transfer;
}

void buffer_storage::order_after_history(submission &graph, const shared_command &work,
                                         const requirement &need) {
  const std::size_t first = split_at(need.begin), last = split_at(need.end);
  for (std::size_t index = first; index < last; ++index) {
    segment &part = segments[index];
    if (need.writes)
      for (const shared_command &reader : part.readers)
        graph.order(work, reader);
    if (part.copies.empty())
      continue;
    const auto here =
        std::find_if(part.copies.begin(), part.copies.end(),
                     [&](const valid_copy &each) { return each.where == need.where; });
    if (here != part.copies.end())
      graph.order(work, here->producer);
    else if (need.needs_data)
      graph.order(work, add_transfer(graph, part, *work, need.where));
    else
      graph.order(work, part.copies[0].producer);
  }
}

void buffer_storage::add_to_history(submission &graph, const shared_command &work,
                                    const requirement &need) {
  const std::size_t first = split_at(need.begin), last = split_at(need.end);
  if (first == last)
    return;
  if (!need.writes) {
    for (std::size_t index = first; index < last; ++index)
      add_reader(graph, segments[index], work);
    return;
  }
  segments.erase(segments.begin() + first + 1, segments.begin() + last);
  segment &whole = segments[first];
  whole.end = need.end;
  whole.copies.assign(1, {need.where, work});
  whole.readers.clear();
  was_written.store(true, std::memory_order_relaxed);
}

void plan_access(submission &graph, const shared_command &work, const requirement *first,
                 const requirement *last) {
  for (const requirement *each = first; each != last; ++each)
    each->storage->order_after_history(graph, work, *each);
  for (const requirement *each = first; each != last; ++each)
    each->storage->add_to_history(graph, work, *each);
}

} // namespace sycl::detail
