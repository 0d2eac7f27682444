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

  template <class Key> static constexpr bool has_property() {
    return Properties::template has_property<Key>();
  }
  template <class Key> static constexpr auto get_property() {
    return Properties::template get_property<Key>();
  }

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

// They change nothing. The types have the names that the kernel compiler knows.
struct device_image_scope_key {
  static constexpr int __rank = 20;
  using value_t = __setting<device_image_scope_key>;
};
inline constexpr device_image_scope_key::value_t device_image_scope{};

enum class host_access_enum { read, write, read_write, none };
struct host_access_key {
  static constexpr int __rank = 21;
  template <host_access_enum Access>
  using value_t = __setting<host_access_key, host_access_enum, Access>;
};
template <host_access_enum Access> inline constexpr host_access_key::value_t<Access> host_access{};
inline constexpr auto host_access_read = host_access<host_access_enum::read>;
inline constexpr auto host_access_write = host_access<host_access_enum::write>;
inline constexpr auto host_access_read_write = host_access<host_access_enum::read_write>;
inline constexpr auto host_access_none = host_access<host_access_enum::none>;

} // namespace sycl::ext::oneapi::experimental
