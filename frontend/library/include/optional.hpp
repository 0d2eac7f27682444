// `std::optional` of a trivially copyable type, laid out as in libstdc++. Any other is for the host.

namespace std {

struct nullopt_t {
  constexpr explicit nullopt_t(int) {}
};
inline constexpr nullopt_t nullopt{0};
struct in_place_t {
  explicit in_place_t() = default;
};
inline constexpr in_place_t in_place{};

template <class T> inline constexpr bool __is_optional = false;
template <class T> inline constexpr bool __is_optional<optional<T>> = true;

template <class T> requires (!__is_sketch(T)) && (__is_trivially_copyable(T)) class optional<T> {
  union {
    char __nothing;
    remove_const_t<T> __held;
  };
  bool __is_engaged;

  template <class U> static constexpr bool is_value =
      !__is_optional<remove_cvref_t<U>> && !__is_same(remove_cvref_t<U>, nullopt_t) &&
      !__is_same(remove_cvref_t<U>, in_place_t) && __is_constructible(T, U);

public:
  using value_type = T;

  constexpr optional() : __nothing(), __is_engaged(false) {}
  constexpr optional(nullopt_t) : optional() {}
  template <class... A> constexpr explicit optional(in_place_t, A&&... a)
      : __held(static_cast<A&&>(a)...), __is_engaged(true) {}
  template <class U = T> requires (is_value<U> && __is_convertible(U, T))
  constexpr optional(U&& value) : __held(static_cast<U&&>(value)), __is_engaged(true) {}
  template <class U = T> requires (is_value<U> && !__is_convertible(U, T))
  constexpr explicit optional(U&& value) : __held(static_cast<U&&>(value)), __is_engaged(true) {}
  template <class U>
  requires (!__is_same(U, T) && __is_convertible(const U&, T) && !__is_convertible(optional<U>, T))
  optional(const optional<U>& other) : optional() {
    if (other) emplace(*other);
  }

  template <class... A> T& emplace(A&&... a) {
    new ((void*)&__held) T(static_cast<A&&>(a)...);
    __is_engaged = true;
    return __held;
  }
  constexpr void reset() { __is_engaged = false; }
  void swap(optional& other) { std::swap(*this, other); }

  constexpr bool has_value() const { return __is_engaged; }
  constexpr explicit operator bool() const { return __is_engaged; }
  constexpr T& operator*() { return __held; }
  constexpr const T& operator*() const { return __held; }
  constexpr T* operator->() { return &__held; }
  constexpr const T* operator->() const { return &__held; }
  // A kernel cannot throw, so it stops.
  constexpr T& value() {
    if (!__is_engaged) __intrinsic<void>("trap");
    return __held;
  }
  constexpr const T& value() const { return const_cast<optional&>(*this).value(); }
  template <class U> constexpr remove_const_t<T> value_or(U&& other) const {
    return __is_engaged ? __held : static_cast<T>(static_cast<U&&>(other));
  }

// An empty one is less than every value.
#define PLAIN requires (!__is_optional<U> && !__is_same(U, nullopt_t)) friend constexpr bool operator
#define COMPARISON(OP) \
  template <class U> friend constexpr bool operator OP(const optional& a, const optional<U>& b) { \
    return a && b ? *a OP *b : a.has_value() OP b.has_value(); \
  } \
  friend constexpr bool operator OP(const optional& a, nullopt_t) { return a.has_value() OP false; } \
  friend constexpr bool operator OP(nullopt_t, const optional& b) { return false OP b.has_value(); } \
  template <class U> PLAIN OP(const optional& a, const U& b) { return a ? *a OP b : 0 OP 1; } \
  template <class U> PLAIN OP(const U& a, const optional& b) { return b ? a OP *b : 1 OP 0; }
  COMPARISON(==) COMPARISON(!=) COMPARISON(<) COMPARISON(>) COMPARISON(<=) COMPARISON(>=)
};
template <class T> optional(T) -> optional<T>;

template <class T> constexpr optional<decay_t<T>> make_optional(T&& value) {
  return optional<decay_t<T>>(static_cast<T&&>(value));
}

}
