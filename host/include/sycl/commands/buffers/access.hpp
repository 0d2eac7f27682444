// What every accessor of a buffer holds whatever its type, and the tags that choose its type.
#pragma once

#include "../../detail/kernel_instance.hpp"
#include "../../platform/property_list.hpp"
#include "../../values/access.hpp"
#include "../../values/index.hpp"

namespace sycl {

class handler;

template <access_mode Mode, target Target> struct mode_target_tag_t {
  explicit mode_target_tag_t() = default;
};
template <access_mode Mode> using mode_tag_t = mode_target_tag_t<Mode, target::device>;

inline constexpr mode_tag_t<access_mode::read> read_only{};
inline constexpr mode_tag_t<access_mode::write> write_only{};
inline constexpr mode_tag_t<access_mode::read_write> read_write{};
inline constexpr mode_target_tag_t<access_mode::read, target::constant_buffer> read_constant{};
inline constexpr mode_target_tag_t<access_mode::read, target::host_task> read_only_host_task{};
inline constexpr mode_target_tag_t<access_mode::write, target::host_task> write_only_host_task{};
inline constexpr mode_target_tag_t<access_mode::read_write, target::host_task>
    read_write_host_task{};

namespace property {
struct no_init : detail::runtime_property {};
} // namespace property
inline constexpr property::no_init no_init{}, noinit{};

namespace detail {

struct buffer_state;

template <class T>
inline constexpr access_mode default_mode =
    std::is_const_v<T> ? access_mode::read : access_mode::read_write;
template <class T, access_mode Mode>
using accessed_type = std::conditional_t<Mode == access_mode::read, const T, T>;

// An accessor of no dimensions reaches the first element of a buffer of one.
template <int D> inline constexpr int at_least_one = D > 0 ? D : 1;

// The base of what `accessor_view::storage` points to.
struct host_copy {
  std::byte *host_memory = nullptr; // it never moves once it is there
};

// It owns nothing, so a kernel's function object can be copied as plain bytes.
struct buffer_access : accessor_view {
  std::uint64_t serial = 0;     // copies have the same
  std::size_t buffer_bytes = 0; // of the buffer or sub-buffer
  std::size_t element_bytes = 0;
  unsigned char dimensions = 1;
  bool writes = false, discards = false, is_for_host = false;
  bool has_no_init = false, lacks_handler = false;

  // Checks the sizes and properties, and connects to the buffer.
  void attach(const buffer_state &buffer, access_mode mode, const property_list &given);
};

// Makes the command group wait for the data, and later commands for the command group.
void require_access(handler &group, const buffer_access &access);

// Returns when the host may use the data. Conflicting commands wait until the result is dropped.
std::shared_ptr<void> acquire_on_host(const buffer_access &access);

std::uint64_t new_serial() noexcept;

// The base of the `std::hash` of each class that has a serial number.
struct serial_hash {
  template <class Object> std::size_t operator()(const Object &object) const noexcept {
    return serial_of(object);
  }
};

} // namespace detail

} // namespace sycl
