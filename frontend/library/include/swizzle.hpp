namespace sycl {

// Several elements of a modifiable `vec`. It is read as the `vec` that it derives from, a copy
// made when the swizzle was; every way of writing to it also writes to the original.
template <class T, int... I> class __swizzle : public vec<T, sizeof...(I)> {
  using value = vec<T, sizeof...(I)>;
  T* source;

  static constexpr int position(int i) {
    int positions[] = {I...};
    return positions[i];
  }
  value current() const { return value(source[I]...); }

public:
  __swizzle(T* elements, const T* copy) : value(copy[I]...), source(elements) {}

  __swizzle& operator=(value from) {
    for (int i = 0; i < value::__count; ++i) source[position(i)] = this->__data[i] = from.__data[i];
    return *this;
  }
  __swizzle& operator=(const __swizzle& from) { return *this = from.current(); }
  __swizzle& operator=(T from) { return *this = value(from); }

#define COMPOUND(OP) \
  template <class A> __swizzle& operator OP##=(const A& operand) { \
    return *this = current() OP operand; \
  }
  COMPOUND(+) COMPOUND(-) COMPOUND(*) COMPOUND(/) COMPOUND(%)
  COMPOUND(&) COMPOUND(|) COMPOUND(^) COMPOUND(<<) COMPOUND(>>)
  __swizzle& operator++() { return *this += T(1); }
  __swizzle& operator--() { return *this -= T(1); }
  value operator++(int) { value old = current(); ++*this; return old; }
  value operator--(int) { value old = current(); --*this; return old; }

  T& operator[](size_t i) const { return source[position(i)]; }
  template <int... J> decltype(auto) swizzle() const {
    if constexpr (sizeof...(J) == 1) return source[position((J + ...))];
    else return __swizzle<T, position(J)...>(source, source);
  }
  T& x() const { return swizzle<0>(); }
  T& y() const { return swizzle<1>(); }
  T& z() const { return swizzle<2>(); }
  T& w() const { return swizzle<3>(); }

  // These give constant copies, so that an assignment to one is refused rather than lost.
  const auto lo() const { const value copy = current(); return copy.lo(); }
  const auto hi() const { const value copy = current(); return copy.hi(); }
  const auto even() const { const value copy = current(); return copy.even(); }
  const auto odd() const { const value copy = current(); return copy.odd(); }

  template <class Pointer> void load(size_t offset, Pointer from) {
    value loaded;
    loaded.load(offset, from);
    *this = loaded;
  }
};

}
