// A buffer: an array that the runtime moves to wherever commands need it.
#pragma once

#include "../../platform/context.hpp"
#include "access.hpp"

#include <algorithm>
#include <iterator>
#include <mutex>

namespace sycl {

template <class T> using buffer_allocator = std::allocator<T>;

template <class T, int D = 1, access_mode Mode = detail::default_mode<T>,
          target Target = target::device,
          access::placeholder Placeholder = access::placeholder::false_t>
class accessor;
template <class T, int D = 1, access_mode Mode = detail::default_mode<T>> class host_accessor;

namespace property::buffer {

struct use_host_ptr : detail::runtime_property {};

class use_mutex : public detail::runtime_property {
  std::mutex *guard;

public:
  use_mutex(std::mutex &of_host_data) : guard(&of_host_data) {}
  std::mutex *get_mutex_ptr() const { return guard; }
};

class context_bound : public detail::runtime_property {
  context only;

public:
  context_bound(context bound_to) : only(std::move(bound_to)) {}
  context get_context() const { return only; }
};

} // namespace property::buffer

namespace detail {

// Gives host memory for so many bytes from the program's own allocator.
using host_allocation = std::function<std::shared_ptr<void>(size_t)>;
using final_writer = std::function<void(const void *data, size_t bytes)>;

// The program's memory that a buffer starts from.
struct host_data {
  const void *address = nullptr;
  bool is_writable = false;
  std::shared_ptr<const void> owner = nullptr;
};

class untyped_buffer : public handle<untyped_buffer, buffer_state> {
public:
  bool is_sub_buffer() const;
  void set_write_back(bool is_wanted = true);
  size_t byte_size() const noexcept;
  size_t get_size() const { return byte_size(); }

  template <class Property> bool has_property() const noexcept {
    return given_properties().has_property<Property>();
  }
  template <class Property> Property get_property() const {
    return given_properties().get_property<Property>();
  }

protected:
  void create(const size_t *sizes, int dimensions, size_t element_bytes, size_t alignment,
              host_data data, host_allocation allocate, const property_list &given);
  void narrow(const size_t *whole, const size_t *offset, const size_t *sizes, int dimensions,
              size_t element_bytes);
  void *host_memory_to_fill();
  void set_final_writer(final_writer writer);

private:
  const property_list &given_properties() const noexcept;
};

// What an accessor needs of a buffer, whatever its allocator.
template <class T, int D> class typed_buffer : public untyped_buffer {
public:
  range<D> get_range() const { return extent; }
  size_t size() const noexcept { return extent.size(); }
  size_t get_count() const { return size(); }

protected:
  range<D> extent;
};

template <class Container, class T>
using when_contiguous =
    when<std::is_convertible_v<decltype(std::data(std::declval<Container &>())), const T *> &&
         std::is_integral_v<decltype(std::size(std::declval<Container &>()))>>;
template <class Iterator>
using category_of = typename std::iterator_traits<Iterator>::iterator_category;

template <class T> inline constexpr bool is_weak_pointer = false;
template <class T> inline constexpr bool is_weak_pointer<std::weak_ptr<T>> = true;
template <class T> inline constexpr bool is_shared_pointer = false;
template <class T> inline constexpr bool is_shared_pointer<std::shared_ptr<T>> = true;

} // namespace detail

template <class T, int D = 1, class Allocator = buffer_allocator<std::remove_const_t<T>>>
class buffer : public detail::typed_buffer<std::remove_const_t<T>, D> {
  using stored = std::remove_const_t<T>;
  template <class U>
  using allocator_for = typename std::allocator_traits<Allocator>::template rebind_alloc<U>;
  template <class, int, class> friend class buffer;

  Allocator allocator;

  buffer(detail::host_data data, range<D> sizes, Allocator source, const property_list &given)
      : allocator(source) {
    detail::host_allocation allocate;
    if constexpr (!std::is_same_v<Allocator, std::allocator<stored>>)
      allocate = [typed = allocator_for<stored>(source)](size_t bytes) mutable {
        const size_t count = bytes / sizeof(T);
        return std::shared_ptr<void>(typed.allocate(count), [typed, count](stored *memory) mutable {
          typed.deallocate(memory, count);
        });
      };
    this->extent = sizes;
    this->create(&sizes[0], D, sizeof(T), alignof(T), std::move(data), std::move(allocate), given);
  }
  buffer(detail::from_state, const detail::untyped_buffer &same, range<D> sizes, Allocator source)
      : allocator(source) {
    this->state = state_of(same);
    this->extent = sizes;
  }

  static detail::host_data at(stored *data) { return {data, !std::is_const_v<T>}; }
  static detail::host_data at(const stored *data) { return {data, false}; }
  template <class U> static detail::host_data at(const std::shared_ptr<U> &data) {
    return {data.get(), at(data.get()).is_writable, data};
  }

public:
  using value_type = T;
  using reference = T &;
  using const_reference = const T &;
  using allocator_type = Allocator;

// Each constructor comes with an allocator and without.
#define SYCL2PTX_FROM(PARAMETER)                                                                   \
  buffer(PARAMETER, const range<D> &sizes, Allocator source, const property_list &given = {})      \
      : buffer(at(data), sizes, source, given) {}                                                  \
  buffer(PARAMETER, const range<D> &sizes, const property_list &given = {})                        \
      : buffer(at(data), sizes, Allocator(), given) {}
  SYCL2PTX_FROM(const stored *data)
  SYCL2PTX_FROM(const std::shared_ptr<T> &data)
  SYCL2PTX_FROM(const std::shared_ptr<T[]> &data)
#undef SYCL2PTX_FROM
  // Templates, so that `nullptr` has one best match.
  template <class = void>
  buffer(stored *data, const range<D> &sizes, Allocator source, const property_list &given = {})
      : buffer(at(data), sizes, source, given) {}
  template <class = void>
  buffer(stored *data, const range<D> &sizes, const property_list &given = {})
      : buffer(at(data), sizes, Allocator(), given) {}

  buffer(const range<D> &sizes, Allocator source, const property_list &given = {})
      : buffer(detail::host_data{}, sizes, source, given) {}
  buffer(const range<D> &sizes, const property_list &given = {})
      : buffer(detail::host_data{}, sizes, Allocator(), given) {}

  template <class Container, detail::when_contiguous<Container, T> = 0>
  buffer(Container &data, Allocator source, const property_list &given = {})
      : buffer(at(std::data(data)), range<1>(std::size(data)), source, given) {}
  template <class Container, detail::when_contiguous<Container, T> = 0>
  buffer(Container &data, const property_list &given = {}) : buffer(data, Allocator(), given) {}

  template <class Iterator, class Category = detail::category_of<Iterator>>
  buffer(Iterator first, Iterator last, Allocator source, const property_list &given = {})
      : allocator(source) {
    if constexpr (std::is_base_of_v<std::forward_iterator_tag, Category>) {
      this->extent = range<1>(std::distance(first, last));
      this->state = state_of(buffer(this->extent, source, given));
      std::uninitialized_copy(first, last, static_cast<stored *>(this->host_memory_to_fill()));
    } else { // it can be read only once
      const std::vector<stored> all(first, last);
      this->extent = range<1>(all.size());
      this->state = state_of(buffer(all.begin(), all.end(), source, given));
    }
  }
  template <class Iterator, class = detail::category_of<Iterator>>
  buffer(Iterator first, Iterator last, const property_list &given = {})
      : buffer(first, last, Allocator(), given) {}

  buffer(const buffer &parent, id<D> offset, range<D> sizes) : buffer(parent) {
    this->narrow(&this->extent[0], &offset[0], &sizes[0], D, sizeof(T));
    this->extent = sizes;
  }

  Allocator get_allocator() const { return allocator; }

  template <access_mode Mode = detail::default_mode<T>, target Target = target::device>
  accessor<T, D, Mode, Target> get_access(handler &group) const {
    return {*this, group};
  }
  template <access_mode Mode = detail::default_mode<T>, target Target = target::device>
  accessor<T, D, Mode, Target> get_access(handler &group, range<D> sizes, id<D> offset = {}) const {
    return {*this, group, sizes, offset};
  }
  template <access_mode Mode> accessor<T, D, Mode, target::host_buffer> get_access() const {
    return {*this};
  }
  template <access_mode Mode>
  accessor<T, D, Mode, target::host_buffer> get_access(range<D> sizes, id<D> offset = {}) const {
    return {*this, sizes, offset};
  }
  template <class... Arguments> auto get_access(Arguments &&...arguments) const {
    return accessor(*this, arguments...);
  }
  template <class... Arguments> auto get_host_access(Arguments &&...arguments) const {
    return host_accessor(*this, arguments...);
  }

  template <class Destination = std::nullptr_t> void set_final_data(Destination to = nullptr) {
    if constexpr (std::is_null_pointer_v<Destination>) {
      this->set_final_writer(nullptr);
    } else if constexpr (detail::is_shared_pointer<Destination>) {
      set_final_data(typename Destination::weak_type(to));
    } else {
      this->set_final_writer([to](const void *data, size_t bytes) {
        const auto *first = static_cast<const T *>(data);
        const auto copy_to = [=](auto place) {
          if constexpr (std::is_pointer_v<decltype(place)>)
            if (!place || place == data)
              return;
          if constexpr (std::is_same_v<decltype(place), void *>)
            std::copy_n(first, bytes / sizeof(T), static_cast<stored *>(place));
          else
            std::copy_n(first, bytes / sizeof(T), place);
        };
        if constexpr (detail::is_weak_pointer<Destination>)
          copy_to(to.lock().get());
        else
          copy_to(to);
      });
    }
  }

  template <class U, int N>
  buffer<U, N, allocator_for<std::remove_const_t<U>>> reinterpret(range<N> sizes) const {
    if (sizes.size() * sizeof(U) != this->byte_size())
      detail::fail(errc::invalid, "a buffer of " + std::to_string(this->byte_size()) +
                                      " bytes cannot be reinterpreted as " +
                                      std::to_string(sizes.size()) + " elements of " +
                                      std::to_string(sizeof(U)) + " bytes");
    return {detail::from_state{}, *this, sizes, allocator_for<std::remove_const_t<U>>(allocator)};
  }
  template <class U, int N = D> auto reinterpret() const {
    static_assert(N == 1 || (N == D && sizeof(U) == sizeof(T)), "give reinterpret the new range");
    if constexpr (N == 1)
      return reinterpret<U, 1>(range<1>(this->byte_size() / sizeof(U)));
    else
      return reinterpret<U, N>(this->extent);
  }
};

namespace detail {
template <class Allocator> using when_allocator = typename Allocator::value_type;
template <class Iterator> using value_of = typename std::iterator_traits<Iterator>::value_type;
} // namespace detail

template <class I, class A, class = detail::when_allocator<A>>
buffer(I, I, A, const property_list & = {}) -> buffer<detail::value_of<I>, 1, A>;
template <class I> buffer(I, I, const property_list & = {}) -> buffer<detail::value_of<I>, 1>;
template <class T, int D, class A, class = detail::when_allocator<A>>
buffer(const T *, const range<D> &, A, const property_list & = {}) -> buffer<T, D, A>;
template <class T, int D = 1>
buffer(const T *, const range<D> &, const property_list & = {}) -> buffer<T, D>;
template <class C, class A, class = detail::when_allocator<A>,
          class = decltype(std::data(std::declval<C &>()))>
buffer(C &, A, const property_list & = {}) -> buffer<typename C::value_type, 1, A>;
template <class C, class = decltype(std::data(std::declval<C &>()))>
buffer(C &, const property_list & = {}) -> buffer<typename C::value_type, 1>;

template <class T, int D, class A>
struct is_property_of<property::buffer::use_host_ptr, buffer<T, D, A>> : std::true_type {};
template <class T, int D, class A>
struct is_property_of<property::buffer::use_mutex, buffer<T, D, A>> : std::true_type {};
template <class T, int D, class A>
struct is_property_of<property::buffer::context_bound, buffer<T, D, A>> : std::true_type {};

} // namespace sycl

template <class T, int D, class A>
struct std::hash<sycl::buffer<T, D, A>> : sycl::detail::handle_hash {};
