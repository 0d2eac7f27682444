// Stores and finds run-time properties.
#include <sycl/platform/property_list.hpp>

#include <cstring>

namespace sycl {

void property_list::add(const char *key, void *value, void (*destroy)(void *)) {
  entries.push_back({key, {value, destroy}});
}

const void *property_list::find(const char *key) const noexcept {
  for (const entry &each : entries)
    if (each.key == key || std::strcmp(each.key, key) == 0)
      return each.value.get();
  return nullptr;
}

} // namespace sycl
