// DPC++'s extension for tensor cores. Its types and sizes are checked when a kernel is compiled.
#pragma once

#include "../platform/matrix_combinations.hpp"
#include "../values/multi_ptr.hpp"
#include "group.hpp"

#include <cstdint>
#include <cstring>

namespace sycl::ext::oneapi::experimental::matrix {

enum class use { a, b, accumulator };
enum class layout { row_major, col_major, dynamic };

namespace precision {
class tf32 {
  tf32() = delete;
};
} // namespace precision

template <class Group, class T, use Use, std::size_t Rows, std::size_t Cols,
          layout Layout = layout::dynamic>
struct joint_matrix {
  joint_matrix() { sycl::detail::only_in_kernels("joint_matrix"); }
};

// Only a kernel can have a matrix to call these with.
template <class Group, class Matrix, class T, access::address_space Space, access::decorated D>
void joint_matrix_load(Group, Matrix &, multi_ptr<T, Space, D>, std::size_t, layout = {}) {}
template <class Group, class Matrix, class T, access::address_space Space, access::decorated D>
void joint_matrix_store(Group, const Matrix &, multi_ptr<T, Space, D>, std::size_t, layout) {}
template <class Group, class D, class A, class B, class C>
void joint_matrix_mad(Group, D &, const A &, const B &, const C &) {}
template <class Group, class Matrix, class T> void joint_matrix_fill(Group, Matrix &, const T &) {}
template <class Group, class Matrix, class F> void joint_matrix_apply(Group, Matrix &, F &&) {}
template <class Group, class First, class Second, class F>
void joint_matrix_apply(Group, First &, Second &, F &&) {}
template <class Group, class From, class To> void joint_matrix_copy(Group, const From &, To &) {}

// To the nearest number with 11 significant bits, and ties away from zero.
inline float round_to_tf32(float x) {
  std::uint32_t bits;
  std::memcpy(&bits, &x, sizeof bits);
  bits = (__builtin_isnan(x) ? bits : bits + 0x1000) & 0xffffe000;
  std::memcpy(&x, &bits, sizeof bits);
  return x;
}

} // namespace sycl::ext::oneapi::experimental::matrix
