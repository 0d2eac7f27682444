// <optional>, laid out as by libstdc++: the value, then whether there is one.
// Where the host's would throw, a kernel traps.

#define FORWARD(VALUE) static_cast<decltype(VALUE)>(VALUE)

namespace std {

struct nullopt_t { constexpr explicit nullopt_t(int) noexcept {} };
inline constexpr nullopt_t nullopt{0};

template <class T> inline constexpr bool __is_optional = false;
template <class T> inline constexpr bool __is_optional<optional<T>> = true;

template <class T> union __optional_storage {
  char nothing;
  T value;

  constexpr __optional_storage() noexcept : nothing() {}
  template <class... A>
  constexpr __optional_storage(in_place_t, A&&... arguments) : value(FORWARD(arguments)...) {}
  ~__optional_storage() = default;
  constexpr ~__optional_storage() requires (!__plainly_destroyed<T>) {}
};

template <class T> class optional {
  __optional_storage<remove_const_t<T>> __storage;
  bool __has_value = false;

  static constexpr bool __is_known = !__mentions_sketch(T);
  template <class U> static constexpr bool __takes_value = __is_constructible(T, U) &&
      !__is_same(remove_cvref_t<U>, in_place_t) && !__is_same(remove_cvref_t<U>, optional);
  // A `T` that can be made of a whole `optional<U>` is not made of its value.
  template <class U, class Value> static constexpr bool __unwraps = !__is_same(T, U) &&
      __is_constructible(T, Value) && !__is_constructible(T, optional<U>&) &&
      !__is_constructible(T, optional<U>);

  template <class Other> constexpr optional& __assign(Other&& other) {
    if (!other) reset();
    else if (__has_value) **this = *FORWARD(other);
    else emplace(*FORWARD(other));
    return *this;
  }

public:
  using value_type = T;

  optional(...) requires (!__is_known);  // for host code
  constexpr optional() noexcept {}
  constexpr optional(nullopt_t) noexcept {}
  template <class... A> requires (__is_known && __is_constructible(T, A...))
  constexpr explicit optional(in_place_t, A&&... arguments)
      : __storage(in_place, FORWARD(arguments)...), __has_value(true) {}
  template <class U = T> requires (__is_known && !__is_same(remove_cvref_t<U>, optional) && __takes_value<U>)
  constexpr explicit(!__is_convertible(U, T)) optional(U&& value)
      noexcept(__is_nothrow_constructible(T, U))
      : __storage(in_place, FORWARD(value)), __has_value(true) {}

#define FROM(CONST, REFERENCE) \
  optional(CONST optional REFERENCE) requires (__is_known && __plainly_copied<T>) = default; \
  constexpr optional(CONST optional REFERENCE other) \
  noexcept(__is_nothrow_constructible(T, CONST T REFERENCE)) \
  requires (__is_known && !__plainly_copied<T> && __is_constructible(T, CONST T REFERENCE)) { \
    if (other) emplace(*FORWARD(other)); \
  } \
  template <class U> requires (__is_known && __unwraps<U, CONST U REFERENCE>) \
  constexpr explicit(!__is_convertible(CONST U REFERENCE, T)) \
  optional(CONST optional<U> REFERENCE other) { \
    if (other) emplace(*FORWARD(other)); \
  } \
  optional& operator=(CONST optional REFERENCE) requires (__is_known && __plainly_assigned<T>) = default; \
  constexpr optional& operator=(CONST optional REFERENCE other) \
  requires (__is_known && !__plainly_assigned<T> && is_assignable_v<T&, CONST T REFERENCE>) { \
    return __assign(FORWARD(other)); \
  } \
  template <class U> \
  requires (__is_known && __unwraps<U, CONST U REFERENCE> && is_assignable_v<T&, CONST U REFERENCE>) \
  constexpr optional& operator=(CONST optional<U> REFERENCE other) { \
    return __assign(FORWARD(other)); \
  }
  FROM(const, &) FROM(, &&)

  ~optional() = default;
  constexpr ~optional() requires (!__plainly_destroyed<T>) { reset(); }

  constexpr optional& operator=(nullopt_t) noexcept { return reset(), *this; }
  // `= {}` empties it, also where that could be a number.
  template <class U = T>
  requires (__is_known && !__is_same(remove_cvref_t<U>, optional) && __takes_value<U> && is_assignable_v<T&, U> &&
            !(is_scalar_v<T> && __is_same(T, decay_t<U>)))
  constexpr optional& operator=(U&& value) {
    if (__has_value) **this = FORWARD(value);
    else emplace(FORWARD(value));
    return *this;
  }

  template <class... A> constexpr T& emplace(A&&... arguments) {
    reset();
    ::new (&__storage) decltype(__storage)(in_place, FORWARD(arguments)...);
    __has_value = true;
    return **this;
  }
  constexpr void reset() noexcept {
    if constexpr (!__plainly_destroyed<T>)
      if (__has_value) __storage.value.~T();
    __has_value = false;
  }
  constexpr void swap(optional& other) {
    if (*this && other) std::__swap(**this, *other);
    else if (other) emplace(std::move(*other)), other.reset();
    else if (*this) other.emplace(std::move(**this)), reset();
  }
  using __swaps_itself = optional;

  constexpr bool has_value() const noexcept { return __has_value; }
  constexpr explicit operator bool() const noexcept { return __has_value; }
  constexpr T* operator->() noexcept { return std::addressof(__storage.value); }
  constexpr const T* operator->() const noexcept { return std::addressof(__storage.value); }

#define ACCESS(CONST, REFERENCE) \
  constexpr CONST T REFERENCE operator*() CONST REFERENCE noexcept { \
    return static_cast<CONST T REFERENCE>(__storage.value); \
  } \
  constexpr CONST T REFERENCE value() CONST REFERENCE { \
    if (!__has_value) __intrinsic<void>("trap"); \
    return static_cast<CONST T REFERENCE>(__storage.value); \
  }
  ACCESS(, &) ACCESS(const, &) ACCESS(, &&) ACCESS(const, &&)

  template <class U> constexpr T value_or(U&& other) const& {
    return __has_value ? **this : static_cast<T>(FORWARD(other));
  }
  template <class U> constexpr T value_or(U&& other) && {
    return __has_value ? std::move(**this) : static_cast<T>(FORWARD(other));
  }

// An empty one is less than every value.
#define RELATION(OP) \
  template <class U> constexpr bool operator OP(const optional<U>& other) const { \
    return *this && other ? **this OP *other : int(__has_value) OP int(other.has_value()); \
  } \
  template <class U> requires (!__is_optional<U> && !__is_same(U, nullopt_t)) \
  constexpr bool operator OP(const U& value) const { return *this ? **this OP value : 0 OP 1; } \
  template <class U> requires (!__is_optional<U> && !__is_same(U, nullopt_t)) \
  friend constexpr bool operator OP(const U& value, const optional& self) { \
    return self ? value OP *self : 1 OP 0; \
  }
  RELATION(==) RELATION(!=) RELATION(<) RELATION(<=) RELATION(>) RELATION(>=)
  constexpr bool operator==(nullopt_t) const noexcept { return !__has_value; }
  constexpr auto operator<=>(nullopt_t) const noexcept { return __has_value <=> false; }
  template <class U>
  constexpr compare_three_way_result_t<T, U> operator<=>(const optional<U>& other) const {
    if (*this && other) return **this <=> *other;
    return __has_value <=> other.has_value();
  }
  template <class U> requires (!__is_optional<U>)
  constexpr compare_three_way_result_t<T, U> operator<=>(const U& value) const {
    if (*this) return **this <=> value;
    return 0 <=> 1;
  }
};
template <class T> optional(T) -> optional<T>;

template <class T> constexpr optional<decay_t<T>> make_optional(T&& value) {
  return optional<decay_t<T>>(FORWARD(value));
}
template <class T, class... A> constexpr optional<T> make_optional(A&&... arguments) {
  return optional<T>(in_place, FORWARD(arguments)...);
}

}
