// `sub_group_mask`: one bit for each work-item that a sub-group can have.
#pragma once

#include "group.hpp"

namespace sycl::ext::oneapi {

class sub_group_mask {
  std::uint32_t bits;

  static std::uint32_t bit(size_t i) { return i < 32 ? 1u << i : 0; }

public:
  static constexpr size_t max_bits = 32;

  class reference {
    sub_group_mask &mask;
    size_t position;

  public:
    reference(sub_group_mask &whole, size_t i) : mask(whole), position(i) {}
    reference(const reference &) = default;
    reference &operator=(bool value) {
      mask.set(position, value);
      return *this;
    }
    reference &operator=(const reference &other) { return *this = bool(other); }
    reference &flip() { return *this = ~*this; }
    operator bool() const { return mask.test(position); }
    bool operator~() const { return !mask.test(position); }
  };

  sub_group_mask(unsigned long long value = 0) : bits(std::uint32_t(value)) {}
  template <class T, size_t N> sub_group_mask(const marray<T, N> &parts) : bits(0) {
    insert_bits(parts);
  }

  bool test(size_t i) const { return bits & bit(i); }
  bool operator[](size_t i) const { return test(i); }
  reference operator[](size_t i) { return {*this, i}; }
  bool any() const { return bits != 0; }
  bool none() const { return bits == 0; }
  bool all() const { return bits == ~0u; }
  unsigned count() const { return unsigned(__builtin_popcount(bits)); }
  unsigned size() const { return 32; }
  id<1> find_low() const { return size_t(none() ? 32 : __builtin_ctz(bits)); }
  id<1> find_high() const { return size_t(none() ? 32 : 31 - __builtin_clz(bits)); }

  // An `marray`'s first element has the lowest bits.
  template <class T> void extract_bits(T &out, size_t first = 0) const {
    if constexpr (std::is_integral_v<T>)
      out = T((*this >> first).bits);
    else
      for (size_t i = 0; i < out.size(); ++i)
        extract_bits(out[i], first + i * 8 * sizeof(out[i]));
  }
  template <class T> void insert_bits(const T &part, size_t first = 0) {
    if constexpr (std::is_integral_v<T>) {
      using Bits = sycl::detail::unsigned_of<sizeof(T)>;
      *this &= ~(sub_group_mask(Bits(-1)) << first);
      *this |= sub_group_mask(Bits(part)) << first;
    } else {
      for (size_t i = 0; i < part.size(); ++i)
        insert_bits(part[i], first + i * 8 * sizeof(part[i]));
    }
  }

  void set() { bits = ~0u; }
  void set(size_t i, bool value = true) { bits = value ? bits | bit(i) : bits & ~bit(i); }
  void reset() { bits = 0; }
  void reset(size_t i) { set(i, false); }
  void reset_low() { reset(find_low()); }
  void reset_high() { reset(find_high()); }
  void flip() { bits = ~bits; }
  void flip(size_t i) { bits ^= bit(i); }

  bool operator==(const sub_group_mask &other) const { return bits == other.bits; }
  bool operator!=(const sub_group_mask &other) const { return bits != other.bits; }
  sub_group_mask operator~() const { return ~bits; }
  sub_group_mask operator<<(size_t n) const { return n < 32 ? bits << n : 0; }
  sub_group_mask operator>>(size_t n) const { return n < 32 ? bits >> n : 0; }
  sub_group_mask operator&(const sub_group_mask &other) const { return bits & other.bits; }
  sub_group_mask operator|(const sub_group_mask &other) const { return bits | other.bits; }
  sub_group_mask operator^(const sub_group_mask &other) const { return bits ^ other.bits; }
  sub_group_mask &operator<<=(size_t n) { return *this = *this << n; }
  sub_group_mask &operator>>=(size_t n) { return *this = *this >> n; }
  sub_group_mask &operator&=(const sub_group_mask &other) { return *this = *this & other; }
  sub_group_mask &operator|=(const sub_group_mask &other) { return *this = *this | other; }
  sub_group_mask &operator^=(const sub_group_mask &other) { return *this = *this ^ other; }
};

inline sub_group_mask group_ballot(sycl::sub_group, bool = true) {
  sycl::detail::only_in_kernels("group_ballot");
}

} // namespace sycl::ext::oneapi
