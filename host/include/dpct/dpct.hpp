// The helpers that kernels migrated from CUDA call, and the default queues. The rest of the
// migration tool's library is missing.
#pragma once

#include <math.h>
#include <sycl/sycl.hpp>

#define __dpct_inline__ inline
#define __dpct_noinline__ __attribute__((noinline))
#define __dpct_align__(n) __attribute__((aligned(n)))

namespace dpct {

// The element type is written first or deduced, depending on the migration tool's version.
#define SYCL2PTX_ORDER_AND_SCOPE                                                                   \
  sycl::memory_order Order = sycl::memory_order::relaxed,                                          \
                     sycl::memory_scope Scope = sycl::memory_scope::device
#define SYCL2PTX_ATOMIC(NAME, PARAMETERS, ...)                                                     \
  template <class T, sycl::addrspace = sycl::addrspace::global_space, SYCL2PTX_ORDER_AND_SCOPE>    \
  T atomic_##NAME PARAMETERS {                                                                     \
    sycl::atomic_ref<T, Order, Scope> object(*address);                                            \
    __VA_ARGS__                                                                                    \
  }                                                                                                \
  template <sycl::addrspace, SYCL2PTX_ORDER_AND_SCOPE, class T> T atomic_##NAME PARAMETERS {       \
    sycl::atomic_ref<T, Order, Scope> object(*address);                                            \
    __VA_ARGS__                                                                                    \
  }
#define SYCL2PTX_FETCH(NAME)                                                                       \
  SYCL2PTX_ATOMIC(NAME, (T * address, sycl::detail::undeduced<T> x, sycl::memory_order = Order),   \
                  return object.NAME(x);)
#define SYCL2PTX_COUNT(NAME, NEXT)                                                                 \
  SYCL2PTX_ATOMIC(                                                                                 \
      NAME, (T * address, sycl::detail::undeduced<T> limit), T old = object;                       \
      while (!object.compare_exchange_strong(old, NEXT)) {} return old;)
SYCL2PTX_FETCH(exchange)
SYCL2PTX_FETCH(fetch_add)
SYCL2PTX_FETCH(fetch_sub)
SYCL2PTX_FETCH(fetch_and)
SYCL2PTX_FETCH(fetch_or)
SYCL2PTX_FETCH(fetch_xor)
SYCL2PTX_FETCH(fetch_min)
SYCL2PTX_FETCH(fetch_max)
SYCL2PTX_COUNT(fetch_compare_inc, old >= limit ? 0 : old + 1)
SYCL2PTX_COUNT(fetch_compare_dec, old == 0 || old > limit ? limit : old - 1)
SYCL2PTX_ATOMIC(compare_exchange_strong,
                (T * address, sycl::detail::undeduced<T> expected, sycl::detail::undeduced<T> x),
                object.compare_exchange_strong(expected, x);
                return expected;)
#undef SYCL2PTX_COUNT
#undef SYCL2PTX_FETCH
#undef SYCL2PTX_ATOMIC
#undef SYCL2PTX_ORDER_AND_SCOPE

template <class T> T select_from_sub_group(sycl::sub_group, T, int, int = 32) {
  sycl::detail::only_in_kernels("select_from_sub_group");
}
template <class T> T shift_sub_group_left(sycl::sub_group, T, unsigned, int = 32) {
  sycl::detail::only_in_kernels("shift_sub_group_left");
}
template <class T> T shift_sub_group_right(sycl::sub_group, T, unsigned, int = 32) {
  sycl::detail::only_in_kernels("shift_sub_group_right");
}
template <class T> T permute_sub_group_by_xor(sycl::sub_group, T, unsigned, int = 32) {
  sycl::detail::only_in_kernels("permute_sub_group_by_xor");
}

using sycl::clamp, sycl::max, sycl::min;

template <class A, class B> auto pow(A base, B exponent) {
  if constexpr (sycl::detail::is_floating<A> && std::is_integral_v<B>)
    return sycl::pown(base, int(exponent));
  else
    return std::pow(base, exponent);
}

template <class T> int ffs(T x) { return x == 0 ? 0 : int(sycl::ctz(x)) + 1; }
template <class T> T reverse_bits(T x) {
  std::uint64_t reversed = 0;
  for (unsigned i = 0; i < 8 * sizeof(T); ++i)
    reversed = reversed << 1 | (x >> i & 1);
  return T(reversed);
}

inline unsigned byte_level_permute(unsigned low, unsigned high, unsigned selector) {
  std::uint64_t bytes = sycl::upsample(high, low);
  unsigned result = 0;
  for (int i = 0; i < 4; ++i)
    result |= unsigned(bytes >> 8 * (selector >> 4 * i & 7) & 0xff) << 8 * i;
  return result;
}

inline int cast_double_to_int(double x, bool high = true) {
  return int(sycl::bit_cast<std::uint64_t>(x) >> (high ? 32 : 0));
}
inline double cast_ints_to_double(int high, int low) {
  return sycl::bit_cast<double>(sycl::upsample(high, unsigned(low)));
}

template <class A, class B, class C> auto dp4a(A a, B b, C sum) {
  using Result = std::conditional_t<std::is_signed_v<A> || std::is_signed_v<B>, int, unsigned>;
  return Result(sycl::ext::oneapi::dot_acc(a, b, int(sum)));
}

struct dim3 {
  unsigned x, y, z;
  constexpr dim3(unsigned across = 1, unsigned down = 1, unsigned deep = 1)
      : x(across), y(down), z(deep) {}
  constexpr operator sycl::range<3>() const { return sycl::range<3>(z, y, x); }
};

// Never destroyed, so that a static object's destructor may still use them.
inline sycl::queue &get_in_order_queue() {
  static auto *queue = new sycl::queue(sycl::property::queue::in_order());
  return *queue;
}
inline sycl::queue &get_out_of_order_queue() {
  static auto *queue = new sycl::queue();
  return *queue;
}
inline sycl::queue &get_default_queue() { return get_in_order_queue(); }
using queue_ptr = sycl::queue *;

} // namespace dpct
