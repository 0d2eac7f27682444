// See device_globals.hpp.
#include "device_globals.hpp"
#include "../device_driver.hpp"
#include "messages.hpp"

#include <map>
#include <mutex>

namespace sycl::detail::launching {
namespace {

constexpr std::size_t global_alignment = 256;

struct global_table {
  std::mutex mutex;
  std::map<std::pair<std::uintptr_t, device_driver *>, void *> memory;
};

global_table &globals() {
  static auto *const only = new global_table;
  return *only;
}

void *new_global(const void *initial, std::size_t bytes, device_driver &device) {
  void *memory = device.allocate(memory_kind::device, bytes, global_alignment);
  if (!memory)
    fail(errc::memory_allocation,
         formatted("cannot allocate the %zu bytes of a device_global", bytes));
  try {
    const auto stream = device.new_stream();
    const unsigned char zero = 0;
    if (initial)
      stream->copy(memory, initial, bytes);
    else
      stream->fill(memory, &zero, 1, bytes);
    stream->synchronize();
  } catch (...) {
    device.release(memory_kind::device, memory);
    throw;
  }
  return memory;
}

} // namespace

void release_device_globals(std::uintptr_t begin, std::uintptr_t end) {
  global_table &table = globals();
  const std::lock_guard<std::mutex> lock(table.mutex);
  auto each = table.memory.lower_bound({begin, nullptr});
  for (; each != table.memory.end() && each->first.first < end; each = table.memory.erase(each))
    if (each->second)
      each->first.second->release(memory_kind::device, each->second);
}

} // namespace sycl::detail::launching

void *sycl::detail::device_global_address(const void *variable, const void *initial,
                                          std::size_t bytes, device_driver &device) {
  launching::global_table &table = launching::globals();
  const std::lock_guard<std::mutex> lock(table.mutex);
  void *&memory = table.memory[{reinterpret_cast<std::uintptr_t>(variable), &device}];
  if (!memory)
    memory = launching::new_global(initial, bytes, device);
  return memory;
}
