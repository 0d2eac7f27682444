// How host code reaches a buffer. Given a handler, as DPC++ allows, it serves a host task.
#pragma once

#include "buffer_elements.hpp"

namespace sycl {

template <class T, int D, access_mode Mode>
class host_accessor : public detail::buffer_elements<detail::held_on_host, T, D, Mode, true> {
  using base = detail::buffer_elements<detail::held_on_host, T, D, Mode, true>;

public:
  using base::base;
  host_accessor() = default;
  template <class U, access_mode Other,
            detail::when<detail::access_converts<U, Other, T, Mode>> = 0>
  host_accessor(const host_accessor<U, D, Other> &other) {
    static_cast<detail::held_on_host &>(*this) = other;
  }

  template <int N = D, detail::when<N == 0 && Mode != access_mode::read> = 0>
  const host_accessor &operator=(const T &value) const {
    *this->first_in_array() = value;
    return *this;
  }

  detail::accessed_type<T, Mode> *get_pointer() const noexcept { return this->first_in_array(); }
  void swap(host_accessor &other) { std::swap(*this, other); }
};

#define SYCL2PTX_TAGGED() host_accessor<T, D, Mode>
SYCL2PTX_GUIDES(host_accessor, SYCL2PTX_TAGGED)
#undef SYCL2PTX_TAGGED

template <class T, int D, access_mode Mode>
struct is_property_of<property::no_init, host_accessor<T, D, Mode>> : std::true_type {};

} // namespace sycl

template <class T, int D, sycl::access_mode Mode>
struct std::hash<sycl::host_accessor<T, D, Mode>> : sycl::detail::serial_hash {};
