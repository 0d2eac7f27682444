// `item`: a work-item of a launch over a `range`.
#pragma once

#include "../values/access.hpp"
#include "../values/index.hpp"
#include "../values/memory_model.hpp"
#include "../values/only_in_kernels.hpp"

namespace sycl {

template <int D, bool WithOffset> class item {
  id<D> position;
  range<D> sizes;
  id<D> offset;

  item(id<D> at, range<D> within, id<D> from) : position(at), sizes(within), offset(from) {}
  friend class item<D, !WithOffset>;

public:
  static constexpr int dimensions = D;
  id<D> get_id() const { return position; }
  size_t get_id(int dimension) const { return position[dimension]; }
  size_t operator[](int dimension) const { return position[dimension]; }
  range<D> get_range() const { return sizes; }
  size_t get_range(int dimension) const { return sizes[dimension]; }
  id<D> get_offset() const { return offset; }
  size_t get_offset(int dimension) const { return offset[dimension]; }
  size_t get_linear_id() const { return detail::linear(position - offset, sizes); }
  operator std::conditional_t<D == 1, size_t, detail::no_conversion>() const { return position[0]; }
  operator item<D, !WithOffset>() const { return {position, sizes, offset}; }

  friend bool operator==(const item &a, const item &b) {
    return a.position == b.position && a.sizes == b.sizes && a.offset == b.offset;
  }
  friend bool operator!=(const item &a, const item &b) { return !(a == b); }
};

} // namespace sycl
