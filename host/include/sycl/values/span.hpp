// `sycl::span`: C++20's `std::span` for C++17, with the same bytes.
#pragma once

#include "kinds.hpp"

#include <array>
#include <iterator>

namespace sycl {

inline constexpr size_t dynamic_extent = ~size_t(0);

namespace detail {

template <class T, size_t Extent> struct span_view {
  T *start = nullptr;
  static constexpr size_t count = Extent;
};
template <class T> struct span_view<T, dynamic_extent> {
  T *start = nullptr;
  size_t count = 0;
};

} // namespace detail

template <class T, size_t Extent = dynamic_extent> class span {
  detail::span_view<T, Extent> view;

public:
  using element_type = T;
  using value_type = std::remove_cv_t<T>;
  using size_type = size_t;
  using difference_type = std::ptrdiff_t;
  using pointer = T *;
  using const_pointer = const T *;
  using reference = T &;
  using const_reference = const T &;
  using iterator = T *;
  using reverse_iterator = std::reverse_iterator<T *>;
  static constexpr size_t extent = Extent;

  constexpr span() = default;
  constexpr span(T *start, [[maybe_unused]] size_t count) : view{start} {
    if constexpr (Extent == dynamic_extent)
      view.count = count;
  }
  template <class End, detail::when<std::is_convertible_v<End, T *>> = 0>
  constexpr span(T *start, End stop) : span(start, size_t(stop - start)) {}
  template <size_t N> constexpr span(detail::undeduced<T> (&array)[N]) : span(array, N) {}
  template <class Container,
            class Element = std::remove_pointer_t<decltype(std::declval<Container &>().data())>,
            detail::when<std::is_convertible_v<Element (*)[], T (*)[]>> = 0>
  constexpr span(Container &&container) : span(container.data(), container.size()) {}

  constexpr T *data() const { return view.start; }
  constexpr size_t size() const { return view.count; }
  constexpr size_t size_bytes() const { return size() * sizeof(T); }
  constexpr bool empty() const { return size() == 0; }
  constexpr T &operator[](size_t i) const { return data()[i]; }
  constexpr T &front() const { return data()[0]; }
  constexpr T &back() const { return data()[size() - 1]; }
  constexpr T *begin() const { return data(); }
  constexpr T *end() const { return data() + size(); }
  constexpr reverse_iterator rbegin() const { return reverse_iterator(end()); }
  constexpr reverse_iterator rend() const { return reverse_iterator(begin()); }

  constexpr span<T> first(size_t count) const { return subspan(0, count); }
  constexpr span<T> last(size_t count) const { return subspan(size() - count); }
  constexpr span<T> subspan(size_t offset, size_t count = dynamic_extent) const {
    return span<T>(data() + offset, count == dynamic_extent ? size() - offset : count);
  }
  template <size_t N> constexpr span<T, N> first() const { return {data(), N}; }
  template <size_t N> constexpr span<T, N> last() const { return {end() - N, N}; }
  template <size_t Offset, size_t N = dynamic_extent> constexpr auto subspan() const {
    constexpr size_t left = Extent == dynamic_extent ? Extent : Extent - Offset;
    return span<T, N == dynamic_extent ? left : N>(data() + Offset, subspan(Offset, N).size());
  }
};
template <class T, size_t N> span(T (&)[N]) -> span<T, N>;
template <class T, size_t N> span(std::array<T, N> &) -> span<T, N>;
template <class T, size_t N> span(const std::array<T, N> &) -> span<const T, N>;
template <class Container>
span(Container &whole) -> span<std::remove_pointer_t<decltype(whole.data())>>;

} // namespace sycl
