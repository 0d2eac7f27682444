namespace sycl::ext::oneapi {

// One bit for each work-item that a sub-group can have, also if this one is shorter.
class sub_group_mask {
  unsigned bits;

  static unsigned bit(size_t i) { return i < 32 ? 1u << i : 0; }

public:
  static constexpr size_t max_bits = 32;

  class reference {
    sub_group_mask& mask;
    size_t position;

  public:
    reference(sub_group_mask& whole, size_t i) : mask(whole), position(i) {}
    reference(const reference&) = default;
    reference& operator=(bool value) { return mask.set(position, value), *this; }
    reference& operator=(const reference& other) { return *this = bool(other); }
    reference& flip() { return mask.flip(position), *this; }
    operator bool() const { return mask.test(position); }
    bool operator~() const { return !mask.test(position); }
  };

  sub_group_mask(unsigned long long value = 0) : bits(value) {}
  template <class T, size_t N> sub_group_mask(const marray<T, N>& parts) : bits(0) {
    insert_bits(parts);
  }

  bool test(size_t i) const { return bits & bit(i); }
  bool operator[](size_t i) const { return test(i); }
  reference operator[](size_t i) { return reference(*this, i); }
  bool any() const { return bits != 0; }
  bool none() const { return bits == 0; }
  bool all() const { return bits == ~0u; }
  unsigned count() const { return sycl::popcount(bits); }
  unsigned size() const { return 32; }
  auto find_low() const { return id<1>(sycl::ctz(bits)); }
  auto find_high() const { return id<1>(bits == 0 ? 32 : 31 - sycl::clz(bits)); }

  // An `marray`'s first element has the lowest bits.
  template <class T> void extract_bits(T& out, size_t first = 0) const {
    if constexpr (__integer<T>) out = T((*this >> first).bits);
    else for (int i = 0; i < T::__count; ++i) extract_bits(out[i], first + i * 8 * sizeof(out[i]));
  }
  template <class T> void insert_bits(const T& part, size_t first = 0) {
    if constexpr (__integer<T>) {
      using Bits = __unsigned_of<sizeof(T)>;
      *this = (*this & ~(sub_group_mask(Bits(-1)) << first)) | sub_group_mask(Bits(part)) << first;
    } else {
      for (int i = 0; i < T::__count; ++i) insert_bits(part[i], first + i * 8 * sizeof(part[i]));
    }
  }

  void set() { bits = ~0u; }
  void set(size_t i, bool value = true) { bits = value ? bits | bit(i) : bits & ~bit(i); }
  void reset() { bits = 0; }
  void reset(size_t i) { set(i, false); }
  void reset_low() { bits &= bits - 1; }
  void reset_high() { reset(find_high()); }
  void flip() { bits = ~bits; }
  void flip(size_t i) { bits ^= bit(i); }

  bool operator==(const sub_group_mask& other) const { return bits == other.bits; }
  bool operator!=(const sub_group_mask& other) const { return bits != other.bits; }
  sub_group_mask operator~() const { return ~bits; }
  sub_group_mask operator<<(size_t n) const { return n < 32 ? bits << n : 0; }
  sub_group_mask operator>>(size_t n) const { return n < 32 ? bits >> n : 0; }
  sub_group_mask& operator<<=(size_t n) { return *this = *this << n; }
  sub_group_mask& operator>>=(size_t n) { return *this = *this >> n; }
#define BITWISE(OP) \
  sub_group_mask operator OP(const sub_group_mask& other) const { return bits OP other.bits; } \
  sub_group_mask& operator OP##=(const sub_group_mask& other) { return *this = *this OP other; }
  BITWISE(&) BITWISE(|) BITWISE(^)
};

inline sub_group_mask group_ballot(sycl::sub_group, bool predicate = true) {
  return __intrinsic<unsigned>("ballot", predicate);
}

}
