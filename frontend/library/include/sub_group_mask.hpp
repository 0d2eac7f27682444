namespace sycl::ext::oneapi {

// One bit for each work-item of a sub-group.
class sub_group_mask {
  unsigned bits;
  unsigned length;

  sub_group_mask with(unsigned value) const { return sub_group_mask(value, length); }

public:
  static constexpr size_t max_bits = 32;

  sub_group_mask(unsigned long long value = 0, unsigned size = 32)
      : bits(value & ~0u >> (32 - size)), length(size) {}

  bool test(size_t i) const { return i < 32 && (bits >> i & 1); }
  bool operator[](size_t i) const { return test(i); }
  bool any() const { return bits != 0; }
  bool none() const { return bits == 0; }
  bool all() const { return count() == length; }
  unsigned count() const { return sycl::popcount(bits); }
  unsigned size() const { return length; }
  auto find_low() const { return id<1>(bits == 0 ? length : sycl::ctz(bits)); }
  auto find_high() const { return id<1>(bits == 0 ? length : 31 - sycl::clz(bits)); }
  template <class T> void extract_bits(T& out, size_t first = 0) const {
    out = T(first < 32 ? bits >> first : 0);
  }

  void set() { *this = with(~0u); }
  void set(size_t i, bool value = true) { bits = (bits & ~(1u << i)) | unsigned(value) << i; }
  void reset() { bits = 0; }
  void reset(size_t i) { set(i, false); }
  void reset_low() { bits &= bits - 1; }
  void reset_high() { if (bits != 0) reset(find_high()); }
  void flip() { *this = ~*this; }
  void flip(size_t i) { bits ^= 1u << i; }

  bool operator==(const sub_group_mask& other) const { return bits == other.bits; }
  bool operator!=(const sub_group_mask& other) const { return bits != other.bits; }
  sub_group_mask operator~() const { return with(~bits); }
  sub_group_mask operator<<(size_t n) const { return with(n < 32 ? bits << n : 0); }
  sub_group_mask operator>>(size_t n) const { return with(n < 32 ? bits >> n : 0); }
  sub_group_mask& operator<<=(size_t n) { return *this = *this << n; }
  sub_group_mask& operator>>=(size_t n) { return *this = *this >> n; }
#define BITWISE(OP) \
  sub_group_mask operator OP(const sub_group_mask& other) const { \
    return with(bits OP other.bits); \
  } \
  sub_group_mask& operator OP##=(const sub_group_mask& other) { return *this = *this OP other; }
  BITWISE(&) BITWISE(|) BITWISE(^)
};

inline sub_group_mask group_ballot(sycl::sub_group group, bool predicate = true) {
  return sub_group_mask(__intrinsic<unsigned>("ballot", predicate), group.get_local_linear_range());
}

}
