// `sycl::stream`. Only kernels print to it; the host gives it its sizes.
#pragma once

#include "../values/only_in_kernels.hpp"
#include "buffers/access.hpp"

namespace sycl {

enum class stream_manipulator {
  flush,
  dec,
  hex,
  oct,
  noshowbase,
  showbase,
  noshowpos,
  showpos,
  endl,
  fixed,
  scientific,
  hexfloat,
  defaultfloat
};
inline constexpr stream_manipulator flush = stream_manipulator::flush,
                                    dec = stream_manipulator::dec, hex = stream_manipulator::hex,
                                    oct = stream_manipulator::oct,
                                    noshowbase = stream_manipulator::noshowbase,
                                    showbase = stream_manipulator::showbase,
                                    noshowpos = stream_manipulator::noshowpos,
                                    showpos = stream_manipulator::showpos,
                                    endl = stream_manipulator::endl,
                                    fixed = stream_manipulator::fixed,
                                    scientific = stream_manipulator::scientific,
                                    hexfloat = stream_manipulator::hexfloat,
                                    defaultfloat = stream_manipulator::defaultfloat;

// They have the names that kernels know them by.
struct __precision {
  int digits;
};
struct __field_width {
  int columns;
};
constexpr __precision setprecision(int digits) { return {digits}; }
constexpr __field_width setw(int columns) { return {columns}; }

class stream {
public:
  stream(size_t total_bytes, size_t item_bytes, handler &, const property_list & = {})
      : view{total_bytes, item_bytes}, serial(detail::new_serial()) {}

  size_t size() const noexcept { return view.total_bytes; }
  size_t get_size() const { return size(); }
  size_t get_work_item_buffer_size() const { return view.item_bytes; }
  size_t get_max_statement_size() const { return view.item_bytes; }

  template <class Property> bool has_property() const noexcept { return false; }
  template <class Property> Property get_property() const {
    return property_list().get_property<Property>();
  }

  friend std::uint64_t serial_of(const stream &it) { return it.serial; }
  friend bool operator==(const stream &a, const stream &b) { return a.serial == b.serial; }
  friend bool operator!=(const stream &a, const stream &b) { return a.serial != b.serial; }

private:
  detail::stream_view view;
  std::uint64_t serial;
};

// The kernel compiler says which types can be printed.
template <class T> const stream &operator<<(const stream &, const T &) {
  detail::only_in_kernels("stream's operator<<");
}

} // namespace sycl

template <> struct std::hash<sycl::stream> : sycl::detail::serial_hash {};
