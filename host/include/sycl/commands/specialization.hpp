// Specialization constants. Each one that a kernel reads is passed to it as an argument.
#pragma once

#include "../values/only_in_kernels.hpp"

#include <memory>
#include <utility>
#include <vector>

namespace sycl {

template <class T> class specialization_id {
public:
  using value_type = T;

  template <class... Arguments>
  explicit constexpr specialization_id(Arguments &&...arguments)
      : value(std::forward<Arguments>(arguments)...) {}
  specialization_id(const specialization_id &) = delete;
  specialization_id(specialization_id &&) = delete;
  specialization_id &operator=(const specialization_id &) = delete;

  friend constexpr const T &default_of(const specialization_id &id) { return id.value; }

private:
  T value;
};

namespace detail {

template <auto &Id>
using constant_type = typename std::remove_reference_t<decltype(Id)>::value_type;

// The values that a handler or a kernel bundle was given.
class constant_values {
public:
  void set(const void *id, std::shared_ptr<const void> value);
  void add_all(const constant_values &others);
  const void *find(const void *id) const; // null if it was not set
  bool empty() const { return entries.empty(); }

  template <class T> void set(const specialization_id<T> &id, const T &value) {
    set(&id, std::shared_ptr<const void>(new T(value)));
  }
  template <class T> T get(const specialization_id<T> &id) const {
    const void *value = find(&id);
    return value ? *static_cast<const T *>(value) : default_of(id);
  }

private:
  std::vector<std::pair<const void *, std::shared_ptr<const void>>> entries;
};

} // namespace detail

class kernel_handler {
public:
  template <auto &Id> detail::constant_type<Id> get_specialization_constant() const {
    detail::only_in_kernels("kernel_handler::get_specialization_constant");
  }
};

} // namespace sycl
