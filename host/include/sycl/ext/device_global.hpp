// A variable that each device has its own copy of. The host's object holds the first value.
#pragma once

#include "../values/multi_ptr.hpp"
#include "../values/only_in_kernels.hpp"
#include "properties.hpp"

namespace sycl::ext::oneapi::experimental {

template <class T, class Properties = properties<>> class device_global {
  T value;

public:
  using element_type = std::remove_extent_t<T>;

  constexpr device_global() : value{} {}
  template <class... Values>
  explicit constexpr device_global(Values... values)
      : value{static_cast<element_type>(values)...} {}
  device_global(const device_global &) = delete;

  T &get() { sycl::detail::only_in_kernels("device_global::get"); }
  constexpr const T &get() const { return value; }
  operator T &() { return get(); }
  constexpr operator const T &() const { return value; }
  device_global &operator=(const T &other) {
    get() = other;
    return *this;
  }
  auto &operator[](std::ptrdiff_t index) { return get()[index]; }
  constexpr auto &operator[](std::ptrdiff_t index) const { return value[index]; }
  auto operator->() { return get(); }
  template <access::decorated Decorated> global_ptr<T, Decorated> get_multi_ptr() { return &get(); }
  template <access::decorated Decorated> global_ptr<const T, Decorated> get_multi_ptr() const {
    return &value;
  }
};

// They change nothing. The type has the name that the kernel compiler knows.
struct __device_global_property {};
inline constexpr __device_global_property device_image_scope{}, host_access_read{},
    host_access_write{}, host_access_read_write{}, host_access_none{};

} // namespace sycl::ext::oneapi::experimental
