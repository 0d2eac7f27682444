// `sycl::reduction` says which variable a launch combines into. Kernels get a `reducer` for it.
#pragma once

#include "../values/functional.hpp"
#include "../values/span.hpp"
#include "buffers/accessor.hpp"

#include <cstring>

namespace sycl {

namespace property::reduction {
struct initialize_to_identity : detail::runtime_property {};
} // namespace property::reduction

template <class T, class Operation, int Dimensions = 0> class reducer {
public:
  using value_type = T;
  using binary_operation = Operation;
  static constexpr int dimensions = Dimensions;

  reducer(const reducer &) = delete;
  reducer &operator=(const reducer &) = delete;

  reducer &combine(const T &) { detail::only_in_kernels("reducer::combine"); }
  T identity() const { detail::only_in_kernels("reducer::identity"); }
  reducer<T, Operation> &operator[](size_t) { detail::only_in_kernels("reducer::operator[]"); }

  reducer &operator+=(const T &partial) { return combine(partial); }
  reducer &operator*=(const T &partial) { return combine(partial); }
  reducer &operator&=(const T &partial) { return combine(partial); }
  reducer &operator|=(const T &partial) { return combine(partial); }
  reducer &operator^=(const T &partial) { return combine(partial); }
  reducer &operator++() { return combine(T(1)); }
  void operator++(int) { combine(T(1)); }
};

namespace detail {

struct reduction_target {
  void *address = nullptr; // null if it is in a buffer
  buffer_access access;
  size_t count = 1;
  std::vector<std::byte> first_value; // of each element; empty if its own value counts
  std::vector<std::byte> kind;        // the bytes of its `reduction_kind`

  reduction_target(void *first, size_t elements) : address(first), count(elements) {}
  explicit reduction_target(const buffer_access &of_buffer);
  // `identity` is null if it is not known.
  void read_properties(const property_list &given, const void *identity, size_t bytes);
};

template <class T, class Operation, size_t Extent, bool HasIdentity>
struct reduction_of : reduction_target {
  static_assert(Extent != dynamic_extent, "a reduction's span must have a fixed extent");

  reduction_of(reduction_target variable, const Operation &operation, const T *identity,
               const property_list &given)
      : reduction_target(std::move(variable)) {
    const size_t identity_at = (sizeof(Operation) + alignof(T) - 1) / alignof(T) * alignof(T);
    kind.resize(sizeof(reduction_kind<T, Operation, Extent, HasIdentity>));
    if constexpr (!std::is_empty_v<Operation>)
      std::memcpy(kind.data(), std::addressof(operation), sizeof(Operation));
    if constexpr (HasIdentity)
      std::memcpy(kind.data() + identity_at, identity, sizeof(T));
    if constexpr (has_known_identity_v<Operation, T>) {
      const T known = known_identity_v<Operation, T>;
      read_properties(given, identity ? identity : &known, sizeof(T));
    } else {
      read_properties(given, identity, sizeof(T));
    }
  }
};

template <class Operation, class T>
using when_combines = when<!std::is_convertible_v<Operation, property_list> &&
                           (std::is_empty_v<Operation> || !std::is_convertible_v<Operation, T>)>;

} // namespace detail

template <class T, class Operation, detail::when_combines<Operation, T> = 0>
detail::reduction_of<T, Operation, 0, false> reduction(T *variable, Operation operation,
                                                       const property_list &given = {}) {
  return {{variable, 1}, operation, nullptr, given};
}
template <class T, class Operation, detail::when_combines<Operation, T> = 0>
detail::reduction_of<T, Operation, 0, true>
reduction(T *variable, const detail::undeduced<T> &identity, Operation operation,
          const property_list &given = {}) {
  return {{variable, 1}, operation, &identity, given};
}

template <class T, size_t N, class Operation, detail::when_combines<Operation, T> = 0>
detail::reduction_of<T, Operation, N, false> reduction(span<T, N> variables, Operation operation,
                                                       const property_list &given = {}) {
  return {{variables.data(), N}, operation, nullptr, given};
}
template <class T, size_t N, class Operation, detail::when_combines<Operation, T> = 0>
detail::reduction_of<T, Operation, N, true>
reduction(span<T, N> variables, const detail::undeduced<T> &identity, Operation operation,
          const property_list &given = {}) {
  return {{variables.data(), N}, operation, &identity, given};
}

template <class T, int D, class A, class Operation, detail::when_combines<Operation, T> = 0>
detail::reduction_of<T, Operation, 0, false> reduction(const buffer<T, D, A> &variable,
                                                       handler &group, Operation operation,
                                                       const property_list &given = {}) {
  return {detail::reduction_target(accessor<T, D>(variable, group)), operation, nullptr, given};
}
template <class T, int D, class A, class Operation, detail::when_combines<Operation, T> = 0>
detail::reduction_of<T, Operation, 0, true>
reduction(const buffer<T, D, A> &variable, handler &group, const detail::undeduced<T> &identity,
          Operation operation, const property_list &given = {}) {
  return {detail::reduction_target(accessor<T, D>(variable, group)), operation, &identity, given};
}

} // namespace sycl
