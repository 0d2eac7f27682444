// The kernels of the executable and of each library that is loaded.
//
// The loader holds its lock while it calls us, so we never call the loader while we hold ours.
#include "registry.hpp"
#include "../bounds/specialization.hpp"
#include "device_globals.hpp"
#include "hardware_limits.hpp"
#include "kernel_record.hpp"

#include <sycl/platform/exception.hpp>

#include <algorithm>
#include <atomic>
#include <cstdlib>
#include <cstring>
#include <dlfcn.h>
#include <link.h>
#include <mutex>
#include <unordered_map>

namespace sycl::detail::launching {
namespace {

// An executable or a library.
struct loaded_file {
  std::uintptr_t begin = 0, end = 0;
  const char *path = ""; // empty for the executable

  bool holds(const void *address) const {
    return reinterpret_cast<std::uintptr_t>(address) - begin < end - begin;
  }
};

loaded_file file_that_holds(const void *address) {
  struct search {
    const void *address;
    loaded_file found;
  } state{address, {}};
  const auto visit = [](dl_phdr_info *info, std::size_t, void *context) {
    loaded_file file{UINTPTR_MAX, 0, info->dlpi_name};
    for (const auto &segment : stored_list<ElfW(Phdr)>{info->dlpi_phdr, info->dlpi_phnum})
      if (segment.p_type == PT_LOAD) {
        file.begin = std::min(file.begin, info->dlpi_addr + segment.p_vaddr);
        file.end = std::max(file.end, info->dlpi_addr + segment.p_vaddr + segment.p_memsz);
      }
    search &wanted = *static_cast<search *>(context);
    if (!file.holds(wanted.address))
      return 0;
    wanted.found = file;
    return 1;
  };
  dl_iterate_phdr(visit, &state);
  return state.found;
}

struct registered_kernel {
  const kernel_record *record;
  loaded_file file;
};

struct kernel_registry {
  std::mutex mutex;
  // By the first half of the key. An object that is linked into two files is here twice.
  std::unordered_multimap<std::uint64_t, registered_kernel> kernels;
  std::vector<const kernel_slot *> slots;
  std::vector<device_driver *> devices;
};

kernel_registry &registry() {
  static auto *const only = new kernel_registry;
  return *only;
}

// Nothing is unloaded at exit, and static objects may still launch kernels or wait for them.
std::atomic<bool> is_exiting{false};

std::atomic<std::size_t> newest_compiled_for{0};

void prepare_for_launches() {
  static std::atomic<bool> is_prepared{false};
  if (is_prepared.load(std::memory_order_relaxed) || is_prepared.exchange(true))
    return;
  // If this runtime is a library's, its threads need that library to stay.
  if (const char *path = file_that_holds(&is_exiting).path; *path)
    dlopen(path, RTLD_LAZY | RTLD_NOLOAD | RTLD_NODELETE);
  std::atexit([] { is_exiting = true; });
}

} // namespace

std::size_t newest_architecture() {
  const std::size_t newest = newest_compiled_for;
  return newest ? newest : sycl2ptx_hardware_limits.usual_architecture;
}

std::vector<const kernel_record *> unused_copies_of(const kernel_record &kernel) {
  kernel_registry &known = registry();
  const std::lock_guard<std::mutex> lock(known.mutex);
  std::vector<const kernel_record *> copies;
  for (const auto &entry : known.kernels) {
    const kernel_record &other = *entry.second.record;
    const auto launches_it = [&](const kernel_slot *slot) { return slot->key[0] == other.key[0]; };
    if (!std::strcmp(other.name, kernel.name) &&
        !std::strcmp(other.written_at, kernel.written_at) &&
        std::none_of(known.slots.begin(), known.slots.end(), launches_it))
      copies.push_back(&other);
  }
  return copies;
}

void note_use_of(device_driver &device) {
  static thread_local const device_driver *latest = nullptr;
  if (std::exchange(latest, &device) == &device)
    return;
  kernel_registry &known = registry();
  const std::lock_guard<std::mutex> lock(known.mutex);
  if (std::count(known.devices.begin(), known.devices.end(), &device) == 0)
    known.devices.push_back(&device);
}

// Each kernel object's constructor and destructor call these two.
extern "C" void sycl2ptx_register_kernels(const stored_list<kernel_record> &kernels) {
  const loaded_file file = file_that_holds(&kernels);
  kernel_registry &known = registry();
  const std::lock_guard<std::mutex> lock(known.mutex);
  for (const kernel_record &kernel : kernels) {
    known.kernels.emplace(kernel.key[0], registered_kernel{&kernel, file});
    newest_compiled_for = std::max(newest_compiled_for.load(), kernel.cpu.architecture);
  }
}

extern "C" void sycl2ptx_forget_kernels(const stored_list<kernel_record> &kernels) {
  const loaded_file file = file_that_holds(&kernels);
  if (is_exiting || !*file.path)
    return;
  kernel_registry &known = registry();
  std::unique_lock<std::mutex> lock(known.mutex);
  for (const kernel_record &kernel : kernels) {
    const auto [first, last] = known.kernels.equal_range(kernel.key[0]);
    known.kernels.erase(
        std::find_if(first, last, [&](const auto &each) { return each.second.record == &kernel; }));
  }
  const std::vector<device_driver *> devices = known.devices;
  lock.unlock();
  const auto forget = [&](const kernel_record &kernel) {
    for (device_driver *device : devices)
      device->forget(kernel);
  };
  for (const kernel_record &kernel : kernels) {
    drop_specializations(kernel, forget);
    forget(kernel);
  }
  release_device_globals(file.begin, file.end);
}

} // namespace sycl::detail::launching

namespace sycl::detail {

const kernel_record &kernel_in(const kernel_slot &slot) {
  launching::prepare_for_launches();
  launching::kernel_registry &known = launching::registry();
  const std::lock_guard<std::mutex> lock(known.mutex);
  const kernel_record *found = nullptr;
  for (auto [each, last] = known.kernels.equal_range(slot.key[0]); each != last; ++each) {
    const auto &[record, file] = each->second;
    if (record->key[1] == slot.key[1] && (!found || file.holds(&slot)))
      found = record;
  }
  if (!found)
    fail(errc::runtime, "this kernel has no device code; compile the file that launches it with "
                        "sycl2ptx-cxx, not with the host compiler alone");
  return *found;
}

const char *name_of(const kernel_record &kernel) { return kernel.name; }

std::vector<const kernel_slot *> listed_slots() {
  launching::kernel_registry &known = launching::registry();
  const std::lock_guard<std::mutex> lock(known.mutex);
  return known.slots;
}

slot_listing::slot_listing(kernel_slot &listed) : slot(listed) {
  launching::kernel_registry &known = launching::registry();
  const std::lock_guard<std::mutex> lock(known.mutex);
  known.slots.push_back(&slot);
}

slot_listing::~slot_listing() {
  if (launching::is_exiting)
    return;
  launching::kernel_registry &known = launching::registry();
  const std::lock_guard<std::mutex> lock(known.mutex);
  // Listings end in reverse order, so the search is short from the back.
  known.slots.erase(std::find(known.slots.rbegin(), known.slots.rend(), &slot).base() - 1);
}

} // namespace sycl::detail
