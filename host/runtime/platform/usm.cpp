// Allocates unified shared memory, and keeps the table that pointer queries look in.
#include "../commands/scheduler.hpp"
#include "states.hpp"

#include <sycl/platform/usm.hpp>

#include <algorithm>
#include <map>

namespace sycl {

namespace {

struct usm_allocation {
  std::size_t bytes;
  usm::alloc kind;
  device target;
  context owner;
};

struct usm_table {
  std::mutex lock;
  std::map<const char *, usm_allocation> by_address;
};

usm_table &live_allocations() {
  static usm_table *const table = new usm_table;
  return *table;
}

std::optional<usm_allocation> allocation_around(const void *memory, const context &owner) {
  usm_table &table = live_allocations();
  const auto *address = static_cast<const char *>(memory);
  const std::lock_guard lock(table.lock);
  const auto next = table.by_address.upper_bound(address);
  if (next == table.by_address.begin())
    return {};
  const auto &[begin, allocation] = *std::prev(next);
  if (address >= begin + allocation.bytes || allocation.owner != owner)
    return {};
  return allocation;
}

detail::memory_kind memory_kind_of(usm::alloc kind) {
  return kind == usm::alloc::host     ? detail::memory_kind::host
         : kind == usm::alloc::device ? detail::memory_kind::device
                                      : detail::memory_kind::shared;
}

} // namespace

void *detail::usm_request::from(const device &asked, const context &owner) const {
  const device &target = kind == usm::alloc::host ? state_of(owner)->devices.front() : asked;
  if (!contains(owner, target))
    fail(errc::invalid, "the device of an allocation must be in its context");
  if (kind == usm::alloc::shared && !target.has(aspect::usm_shared_allocations))
    fail(errc::feature_not_supported,
         "this device has no shared allocations; use malloc_device or malloc_host");

  std::size_t bytes = 0;
  const bool overflows = __builtin_mul_overflow(count, element_bytes, &bytes);
  if (overflows || !bytes || kind == usm::alloc::unknown || (alignment & (alignment - 1)))
    return nullptr;
  const std::size_t strictest = std::max({alignment, element_alignment, alignof(std::max_align_t)});
  void *memory = driver_of(target).allocate(memory_kind_of(kind), bytes, strictest);
  if (memory) {
    usm_table &table = live_allocations();
    const std::lock_guard lock(table.lock);
    table.by_address.insert_or_assign(static_cast<char *>(memory),
                                      usm_allocation{bytes, kind, target, owner});
  }
  return memory;
}

void *detail::usm_request::from(const context &owner) const {
  return from(state_of(owner)->devices.front(), owner);
}

void *detail::usm_request::from(const queue &owner) const {
  return from(device_of(owner), context_of(owner));
}

// The table knows the allocation's context, so one that is given wrongly does no harm.
void free(void *memory, const context &owner) {
  if (!memory)
    return;
  // A GPU's driver waits for the device before it frees, and many programs rely on that.
  if (owner.get_backend() != backend::ext_oneapi_cuda)
    detail::finish_runnable_cpu_work();
  usm_table &table = live_allocations();
  std::unique_lock lock(table.lock);
  const auto entry = table.by_address.extract(static_cast<char *>(memory));
  lock.unlock();
  if (!entry)
    detail::fail(errc::invalid, "sycl::free was given a pointer that no SYCL allocation returned, "
                                "or one that is already freed");
  detail::driver_of(entry.mapped().target).release(memory_kind_of(entry.mapped().kind), memory);
}

void free(void *memory, const queue &owner) { free(memory, detail::context_of(owner)); }

usm::alloc get_pointer_type(const void *memory, const context &owner) {
  const std::optional<usm_allocation> found = allocation_around(memory, owner);
  return found ? found->kind : usm::alloc::unknown;
}

device get_pointer_device(const void *memory, const context &owner) {
  const std::optional<usm_allocation> found = allocation_around(memory, owner);
  if (!found)
    detail::fail(errc::invalid, "the pointer is in no USM allocation of this context");
  return found->target;
}

std::vector<detail::memory_region> detail::usm_regions() {
  usm_table &table = live_allocations();
  const std::lock_guard lock(table.lock);
  std::vector<memory_region> regions;
  for (const auto &[begin, allocation] : table.by_address)
    regions.push_back({begin, allocation.bytes, true});
  return regions;
}

} // namespace sycl
