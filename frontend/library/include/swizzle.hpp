namespace sycl {

#define PART(...) return static_cast<V&&>(whole).template swizzle<__VA_ARGS__>();
template <int F, int Step, class V> auto __half_of(V&& whole) {
  constexpr int n = std::remove_reference_t<V>::__count, s = Step;
  if constexpr (n <= 2) PART(F)
  else if constexpr (n <= 4) PART(F, F + s)
  else if constexpr (n == 8) PART(F, F + s, F + 2 * s, F + 3 * s)
  else PART(F, F + s, F + 2 * s, F + 3 * s, F + 4 * s, F + 5 * s, F + 6 * s, F + 7 * s)
}

// A view of several elements of a `Source`. It converts to the `Value` that they make, whose
// operators argument-dependent lookup finds because that is a template argument.
template <class Value, class Source, int... I> class __swizzle {
  using T = typename Source::value_type;
  Source* source;

  // The fourth of three elements, which `hi` and `odd` name, is the padding.
  static constexpr int position(int i) {
    int positions[] = {I..., sizeof(Source) / sizeof(T) - 1};
    return positions[i];
  }
  constexpr Value current() const {
    Source whole = *source;
    return Value(whole.__data[I]...);
  }

public:
  using element_type = T;
  using value_type = T;
  using __has_lanes = void;
  using __vector = Value;
  template <class U> using __with = typename Value::template __with<U>;
  using __mask = typename Value::__mask;
  static constexpr int __count = sizeof...(I), __true = -1;

  explicit constexpr __swizzle(Source* viewed) : source(viewed) {}
  __swizzle(const __swizzle&) = default;
  constexpr operator Value() const { return current(); }

  static constexpr size_t size() noexcept { return __count; }
  static constexpr size_t byte_size() noexcept { return Value::byte_size(); }
  static constexpr size_t get_count() { return size(); }
  static constexpr size_t get_size() { return byte_size(); }

  const __swizzle& operator=(Value from) const {
    int next = 0;
    ((source->__data[I] = from.__data[next++]), ...);
    return *this;
  }
  const __swizzle& operator=(const __swizzle& from) const { return *this = from.current(); }
  const __swizzle& operator=(T from) const { return *this = Value(from); }

#define COMPOUND(OP) \
  template <class A> const __swizzle& operator OP##=(const A& operand) const { \
    return *this = current() OP operand; \
  }
  COMPOUND(+) COMPOUND(-) COMPOUND(*) COMPOUND(/) COMPOUND(%)
  COMPOUND(&) COMPOUND(|) COMPOUND(^) COMPOUND(<<) COMPOUND(>>)
  const __swizzle& operator++() const { return *this += T(1); }
  const __swizzle& operator--() const { return *this -= T(1); }
  Value operator++(int) const { Value old = current(); ++*this; return old; }
  Value operator--(int) const { Value old = current(); --*this; return old; }

  constexpr auto& operator[](size_t i) const { return source->__data[position(i)]; }
  template <int J> constexpr auto& __named() const {
    static_assert(J < __count, "this swizzle has no such element");
    return source->__data[position(J)];
  }
  template <int... J> constexpr auto swizzle() const {
    return source->template swizzle<position(J)...>();
  }
  auto lo() const { return __half_of<0, 1>(*this); }
  auto hi() const { return __half_of<(__count + 1) / 2, 1>(*this); }
  auto even() const { return __half_of<0, 2>(*this); }
  auto odd() const { return __half_of<1, 2>(*this); }

  template <class U, rounding_mode Mode = rounding_mode::automatic> auto convert() const {
    return current().template convert<U, Mode>();
  }
  template <class Vector> Vector as() const { return current().template as<Vector>(); }
  template <class Pointer> void store(size_t offset, Pointer to) const {
    current().store(offset, to);
  }
  template <class Pointer> void load(size_t offset, Pointer from) const {
    Value loaded;
    loaded.load(offset, from);
    *this = loaded;
  }
};

}
