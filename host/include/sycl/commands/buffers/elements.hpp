// The subscripts, iterators and sizes that all accessors have.
#pragma once

#include "../../values/multi_ptr.hpp"
#include "access.hpp"

#include <iterator>

namespace sycl {

template <class T, access::address_space Space> class atomic;

namespace detail {

// An element is a reference, or in `access_mode::atomic` a `sycl::atomic`.
template <class T> struct plain_element {
  static T &at(T *address) { return *address; }
};
template <class T, access::address_space Space> struct atomic_element {
  static atomic<T, Space> at(T *address) { return multi_ptr<T, Space>(address); }
};

template <class T, class Element> struct element_row {
  T *first;
  decltype(auto) operator[](size_t i) const { return Element::at(first + i); }
};
template <class T, class Element> struct element_plane {
  T *first;
  size_t row_length;
  element_row<T, Element> operator[](size_t i) const { return {first + i * row_length}; }
};

// Visits a box within an array of several dimensions, the last dimension fastest.
template <class T, int D> class box_iterator {
  template <class, int> friend class box_iterator;

  T *corner = nullptr;
  range<D> box, whole;
  std::ptrdiff_t position = 0;

public:
  using iterator_category = std::random_access_iterator_tag;
  using value_type = std::remove_cv_t<T>;
  using difference_type = std::ptrdiff_t;
  using pointer = T *;
  using reference = T &;

  box_iterator() = default;
  box_iterator(T *first, range<D> sizes, range<D> around)
      : corner(first), box(sizes), whole(around) {}
  template <class U, when<std::is_same_v<const U, T>> = 0>
  box_iterator(const box_iterator<U, D> &other)
      : corner(other.corner), box(other.box), whole(other.whole), position(other.position) {}

  T &operator*() const {
    id<D> at;
    size_t rest = position;
    for (int d = D - 1; d > 0; --d) {
      at[d] = rest % box[d];
      rest /= box[d];
    }
    at[0] = rest;
    return corner[linear(at, whole)];
  }
  T *operator->() const { return &**this; }
  T &operator[](difference_type n) const { return *(*this + n); }

  box_iterator &operator+=(difference_type n) { return position += n, *this; }
  box_iterator &operator-=(difference_type n) { return *this += -n; }
  box_iterator &operator++() { return *this += 1; }
  box_iterator &operator--() { return *this -= 1; }
  box_iterator operator++(int) { return ++*this - 1; }
  box_iterator operator--(int) { return --*this + 1; }

  using self = box_iterator;
  friend self operator+(self from, difference_type n) { return from += n; }
  friend self operator+(difference_type n, self from) { return from += n; }
  friend self operator-(self from, difference_type n) { return from -= n; }
  friend difference_type operator-(const self &a, const self &b) { return a.position - b.position; }
  friend bool operator==(const self &a, const self &b) { return a.position == b.position; }
  friend bool operator!=(const self &a, const self &b) { return a.position != b.position; }
  friend bool operator<(const self &a, const self &b) { return a.position < b.position; }
  friend bool operator>(const self &a, const self &b) { return a.position > b.position; }
  friend bool operator<=(const self &a, const self &b) { return a.position <= b.position; }
  friend bool operator>=(const self &a, const self &b) { return a.position >= b.position; }
};

// `Place` says where the elements are: it has `array_start`, `box_size`, `array_size`,
// `box_offset` and `serial_number`.
template <class Place, class T, int D, class Element = plain_element<T>>
class elements : public Place {
  static constexpr int rank = at_least_one<D>;
  using element = decltype(Element::at(nullptr));

  // An `item<1>` converts both to a number and to an `id<1>`, and is taken as the latter.
  template <class Index>
  static constexpr bool is_subscript =
      std::is_convertible_v<const Index &, size_t> &&
      !(std::is_class_v<Index> && std::is_convertible_v<const Index &, id<rank>>);

  T *address_at(const id<rank> &index) const {
    size_t position = 0;
    for (int d = 0; d < rank; ++d)
      position = position * this->array_size(d) + this->box_offset(d) + index[d];
    return first_in_array() + position;
  }

protected:
  T *first_in_array() const { return static_cast<T *>(this->array_start()); }

public:
  using value_type = T;
  using reference = T &;
  using const_reference = const T &;
  using size_type = size_t;
  using difference_type = std::ptrdiff_t;
  // Only with several dimensions can the elements of a ranged accessor lie apart.
  using iterator = std::conditional_t<(D < 2), T *, box_iterator<T, rank>>;
  using const_iterator = std::conditional_t<(D < 2), const T *, box_iterator<const T, rank>>;
  using reverse_iterator = std::reverse_iterator<iterator>;
  using const_reverse_iterator = std::reverse_iterator<const_iterator>;

  range<rank> get_range() const {
    range<rank> sizes;
    for (int d = 0; d < rank; ++d)
      sizes[d] = this->box_size(d);
    return sizes;
  }
  id<rank> get_offset() const {
    id<rank> offset;
    for (int d = 0; d < rank; ++d)
      offset[d] = this->box_offset(d);
    return offset;
  }
  size_t size() const noexcept { return get_range().size(); }
  size_t byte_size() const noexcept { return size() * sizeof(T); }
  size_t max_size() const noexcept { return ~size_t() / 2 / sizeof(T); }
  size_t get_count() const { return size(); }
  size_t get_size() const { return byte_size(); }
  bool empty() const noexcept { return size() == 0; }

  operator std::conditional_t<D == 0, element, no_conversion>() const {
    if constexpr (D == 0)
      return Element::at(first_in_array());
    else
      return {};
  }
  element operator[](const id<rank> &index) const { return Element::at(address_at(index)); }
  template <class Index, when<is_subscript<Index>> = 0>
  std::conditional_t<(D < 2), element,
                     std::conditional_t<D == 2, element_row<T, Element>, element_plane<T, Element>>>
  operator[](const Index &first) const {
    id<rank> index;
    index[0] = static_cast<size_t>(first);
    if constexpr (D < 2)
      return Element::at(address_at(index));
    else if constexpr (D == 2)
      return {address_at(index)};
    else
      return {address_at(index), this->array_size(2)};
  }

  iterator begin() const {
    if constexpr (D < 2) {
      return empty() ? nullptr : address_at({});
    } else {
      range<D> whole;
      for (int d = 0; d < D; ++d)
        whole[d] = this->array_size(d);
      return {empty() ? nullptr : address_at({}), get_range(), whole};
    }
  }
  iterator end() const { return begin() + size(); }
  const_iterator cbegin() const { return begin(); }
  const_iterator cend() const { return end(); }
  reverse_iterator rbegin() const { return reverse_iterator(end()); }
  reverse_iterator rend() const { return reverse_iterator(begin()); }
  const_reverse_iterator crbegin() const { return const_reverse_iterator(cend()); }
  const_reverse_iterator crend() const { return const_reverse_iterator(cbegin()); }

  friend std::uint64_t serial_of(const elements &it) { return it.serial_number(); }
  friend bool operator==(const elements &a, const elements &b) {
    return serial_of(a) == serial_of(b);
  }
  friend bool operator!=(const elements &a, const elements &b) { return !(a == b); }
};

} // namespace detail

} // namespace sycl
