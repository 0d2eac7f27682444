// Work-group local memory. On the host a local accessor only has a size.
#pragma once

#include "../../values/only_in_kernels.hpp"
#include "elements.hpp"

namespace sycl {

namespace detail {

class in_local_memory : public local_view {
public:
  template <class Property> bool has_property() const noexcept { return false; }
  template <class Property> Property get_property() const {
    return property_list().get_property<Property>();
  }

protected:
  template <int D> void reserve(const range<D> &sizes) {
    serial = new_serial();
    for (int d = 0; d < D; ++d)
      local_range[d] = sizes[d];
  }

  void *array_start() const { only_in_kernels("a local accessor's memory"); }
  size_t box_size(int d) const { return local_range[d]; }
  size_t array_size(int d) const { return local_range[d]; }
  size_t box_offset(int) const { return 0; }
  std::uint64_t serial_number() const { return serial; }
};

} // namespace detail

template <class T, int D = 1>
class local_accessor : public detail::elements<detail::in_local_memory, T, D> {
public:
  template <access::decorated Decorated>
  using accessor_ptr = multi_ptr<T, access::address_space::local_space, Decorated>;

  local_accessor() = default;
  template <int N = D, detail::when<N == 0> = 0>
  local_accessor(handler &, const property_list & = {}) {
    this->reserve(range<1>(1));
  }
  local_accessor(range<detail::at_least_one<D>> sizes, handler &, const property_list & = {}) {
    static_assert(D > 0, "a local accessor of no dimensions takes no range");
    this->reserve(sizes);
  }
  template <class U, detail::when<std::is_same_v<const U, T>> = 0>
  local_accessor(const local_accessor<U, D> &other) {
    static_cast<detail::local_view &>(*this) = other;
  }

  template <int N = D, detail::when<N == 0> = 0>
  const local_accessor &operator=(const T &value) const {
    *this->first_in_array() = value;
    return *this;
  }

  local_ptr<T> get_pointer() const { return this->first_in_array(); }
  template <access::decorated Decorated> accessor_ptr<Decorated> get_multi_ptr() const {
    return this->first_in_array();
  }
  void swap(local_accessor &other) { std::swap(*this, other); }
};

} // namespace sycl

template <class T, int D>
struct std::hash<sycl::local_accessor<T, D>> : sycl::detail::serial_hash {};
