// How a command reaches a buffer. The targets `local` and `host_buffer` are SYCL 1.2.1's.
#pragma once

#include "buffer_elements.hpp"
#include "local_accessor.hpp"

namespace sycl {

namespace detail {

template <target Target>
inline constexpr access::address_space space_of =
    Target == target::local             ? access::address_space::local_space
    : Target == target::constant_buffer ? access::address_space::constant_space
                                        : access::address_space::global_space;
template <target Target>
inline constexpr bool is_host_target = Target == target::host_task || Target == target::host_buffer;

template <class T, access_mode Mode, target Target>
using element_for =
    std::conditional_t<Mode == access_mode::atomic, atomic_element<T, space_of<Target>>,
                       plain_element<accessed_type<T, Mode>>>;

template <class T, int D, access_mode Mode>
struct local_target
    : elements<in_local_memory, accessed_type<T, Mode>, D, element_for<T, Mode, target::local>> {
  local_target() = default;
  local_target(handler &, const property_list & = {}) {
    static_assert(D == 0, "a local accessor needs a range");
    this->reserve(range<1>(1));
  }
  local_target(range<at_least_one<D>> sizes, handler &, const property_list & = {}) {
    this->reserve(sizes);
  }
};

template <class T, int D, access_mode Mode, target Target>
using accessor_base = std::conditional_t<
    Target == target::local, local_target<T, D, Mode>,
    buffer_elements<std::conditional_t<Target == target::host_buffer, held_on_host, in_buffer>, T,
                    D, Mode, is_host_target<Target>, element_for<T, Mode, Target>>>;

} // namespace detail

template <class T, int D, access_mode Mode, target Target, access::placeholder Placeholder>
class accessor : public detail::accessor_base<T, D, Mode, Target> {
  static_assert(Target < target::image, "images are not supported");

  using base = detail::accessor_base<T, D, Mode, Target>;
  using accessed = detail::accessed_type<T, Mode>;

public:
  template <access::decorated Decorated>
  using accessor_ptr = multi_ptr<accessed, detail::space_of<Target>, Decorated>;

  using base::base;
  accessor() = default;
  template <class U, access_mode Other, access::placeholder P,
            detail::when<detail::access_converts<U, Other, T, Mode> && Target != target::local> = 0>
  accessor(const accessor<U, D, Other, Target, P> &other) {
    using place =
        std::conditional_t<Target == target::host_buffer, detail::held_on_host, detail::in_buffer>;
    static_cast<place &>(*this) = other;
  }

  template <int N = D, detail::when<N == 0 && Mode != access_mode::read> = 0>
  const accessor &operator=(const T &value) const {
    *this->first_in_array() = value;
    return *this;
  }

  auto get_pointer() const {
    accessed *first = this->first_in_array();
    if constexpr (detail::is_host_target<Target>)
      return first;
    else if constexpr (Target == target::constant_buffer)
      return constant_ptr<T>(const_cast<T *>(first));
    else
      return accessor_ptr<access::decorated::legacy>(first);
  }
  template <access::decorated Decorated> accessor_ptr<Decorated> get_multi_ptr() const {
    return this->first_in_array();
  }
  void swap(accessor &other) { std::swap(*this, other); }
};

#define SYCL2PTX_TAGGED() accessor<T, D, Mode, Target>
SYCL2PTX_GUIDES(accessor, SYCL2PTX_TAGGED)
#undef SYCL2PTX_TAGGED

template <class T, int D, access_mode Mode, target Target, access::placeholder Placeholder>
struct is_property_of<property::no_init, accessor<T, D, Mode, Target, Placeholder>>
    : std::true_type {};

} // namespace sycl

template <class T, int D, sycl::access_mode Mode, sycl::target Target,
          sycl::access::placeholder Placeholder>
struct std::hash<sycl::accessor<T, D, Mode, Target, Placeholder>> : sycl::detail::serial_hash {};
