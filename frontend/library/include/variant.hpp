// <variant>, laid out as by libstdc++: a union of the alternatives, then the index of the one in
// use. Where the host's would throw, a kernel traps.

#define FORWARD(VALUE) static_cast<decltype(VALUE)>(VALUE)

namespace std {

struct monostate {
  constexpr bool operator==(monostate) const noexcept { return true; }
  constexpr auto operator<=>(monostate) const noexcept { return 0 <=> 0; }
};
inline constexpr size_t variant_npos = size_t(-1);

template <class... T> union __alternatives {};
template <class First, class... Rest> union __alternatives<First, Rest...> {
  remove_const_t<First> first;
  __alternatives<Rest...> rest;

  constexpr __alternatives() {}
  template <size_t I, class... A> requires (I == 0)
  constexpr __alternatives(in_place_index_t<I>, A&&... arguments) : first(FORWARD(arguments)...) {}
  template <size_t I, class... A> requires (I > 0)
  constexpr __alternatives(in_place_index_t<I>, A&&... arguments)
      : rest(in_place_index<I - 1>, FORWARD(arguments)...) {}
  ~__alternatives() = default;
  constexpr ~__alternatives() requires (!__plainly_destroyed<First, Rest...>) {}
};

template <size_t I, class U> constexpr auto&& __alternative(U&& all) noexcept {
  if constexpr (I == 0) return FORWARD(all).first;
  else return std::__alternative<I - 1>(FORWARD(all).rest);
}

// Calls `action` with `index` as a constant.
template <size_t Count, size_t I = 0, class F>
constexpr decltype(auto) __with_index(size_t index, F&& action) {
  if constexpr (I + 1 < Count)
    if (index != I) return std::__with_index<Count, I + 1>(index, action);
  return action(integral_constant<size_t, I>());
}

// Overload resolution chooses among the alternatives that a value becomes without narrowing.
template <class T> struct __one_element { T element[1]; };
template <size_t I, class T, class U> struct __offer {
  static integral_constant<size_t, I> take(T)
  requires requires { __one_element<T>{{declval<U>()}}; };
};
template <class U, class Indices, class... T> struct __offers;
template <class U, size_t... I, class... T>
struct __offers<U, index_sequence<I...>, T...> : __offer<I, T, U>... {
  using std::__offer<I, T, U>::take...;
};

template <class Wanted, class... T> constexpr size_t __position_of() {
  static_assert((__is_same(Wanted, T) + ... + 0) == 1, "the type must occur once in this variant");
  size_t index = 0;
  ((__is_same(Wanted, T) || (++index, false)) || ...);
  return index;
}

template <class... T> class variant {
  static constexpr bool __is_known = !(__mentions_sketch(T) || ...);
  static constexpr size_t __count = sizeof...(T);
  using __index_type = __either<(__count < 256), unsigned char, unsigned short>;
  template <size_t I> using __at = typename __nth<I, T...>::type;
  template <class U>
  using __chosen = decltype(__offers<U, index_sequence_for<T...>, T...>::take(declval<U>()));

  constexpr void __destroy() {
    if constexpr (!__plainly_destroyed<T...>)
      __with_index<__count>(__index,
                            [&](auto i) { destroy_at(addressof(__alternative<i>(__storage))); });
  }
  template <size_t I, class... A> constexpr void __make(A&&... arguments) {
    ::new (&__storage) decltype(__storage)(in_place_index<I>, FORWARD(arguments)...);
    __index = I;
  }
  template <size_t I, class U> constexpr void __assign(U&& value) {
    if (__index == I) std::__alternative<I>(__storage) = FORWARD(value);
    else emplace<I>(FORWARD(value));
  }

public:
  __alternatives<T...> __storage;
  __index_type __index;

  variant(...) requires (!__is_known);  // for host code
  constexpr variant() requires (__is_known && __is_constructible(__at<0>)) : variant(in_place_index<0>) {}
  template <size_t I, class... A> requires (__is_known && __is_constructible(__at<I>, A...))
  constexpr explicit variant(in_place_index_t<I> which, A&&... arguments)
      : __storage(which, FORWARD(arguments)...), __index(I) {}
  template <class U, class... A> constexpr explicit variant(in_place_type_t<U>, A&&... arguments)
      : variant(in_place_index<__position_of<U, T...>()>, FORWARD(arguments)...) {}

#define FROM_VALUE \
  template <class U> \
  requires (__is_known && !__is_same(remove_cvref_t<U>, variant) && requires { typename __chosen<U>; })
  FROM_VALUE constexpr variant(U&& value)
      : variant(in_place_index<__chosen<U>::value>, FORWARD(value)) {}
  FROM_VALUE constexpr variant& operator=(U&& value) {
    return __assign<__chosen<U>::value>(FORWARD(value)), *this;
  }

#define FROM(CONST, REFERENCE) \
  variant(CONST variant REFERENCE) requires (__is_known && __plainly_copied<T...>) = default; \
  constexpr variant(CONST variant REFERENCE other) \
  requires (__is_known && !__plainly_copied<T...> && (__is_constructible(T, CONST T REFERENCE) && ...)) { \
    __with_index<__count>(other.__index, [&](auto i) { \
      __make<i>(std::__alternative<i>(FORWARD(other).__storage)); \
    }); \
  } \
  variant& operator=(CONST variant REFERENCE) requires (__is_known && __plainly_assigned<T...>) = default; \
  constexpr variant& operator=(CONST variant REFERENCE other) \
  requires (__is_known && !__plainly_assigned<T...> && (is_assignable_v<T&, CONST T REFERENCE> && ...)) { \
    __with_index<__count>(other.__index, [&](auto i) { \
      __assign<i>(std::__alternative<i>(FORWARD(other).__storage)); \
    }); \
    return *this; \
  }
  FROM(const, &) FROM(, &&)

  ~variant() = default;
  constexpr ~variant() requires (!__plainly_destroyed<T...>) { __destroy(); }

  template <size_t I, class... A> constexpr __at<I>& emplace(A&&... arguments) {
    // Such a value is made first, since the arguments may be a part of the old one.
    if constexpr (is_trivially_copyable_v<__at<I>> && is_move_constructible_v<__at<I>>) {
      __at<I> value = __at<I>(FORWARD(arguments)...);
      __destroy(), __make<I>(std::move(value));
    } else __destroy(), __make<I>(FORWARD(arguments)...);
    return std::__alternative<I>(__storage);
  }
  template <class U, class... A> constexpr U& emplace(A&&... arguments) {
    return emplace<__position_of<U, T...>()>(FORWARD(arguments)...);
  }
  constexpr void swap(variant& other) {
    __with_index<__count>(other.__index, [&](auto i) {
      if (__index == i)
        return std::__swap(__alternative<i>(__storage), __alternative<i>(other.__storage));
      auto value = std::move(std::__alternative<i>(other.__storage));
      other = std::move(*this);
      emplace<i>(std::move(value));
    });
  }
  using __swaps_itself = variant;

  constexpr bool valueless_by_exception() const noexcept { return __index == __index_type(-1); }
  constexpr size_t index() const noexcept {
    return valueless_by_exception() ? variant_npos : __index;
  }

#define RELATION(RESULT, OP) \
  template <class = void> friend constexpr auto operator OP(const variant& a, const variant& b) { \
    using Result = RESULT; \
    if (a.__index != b.__index) return Result(a.index() + 1 OP b.index() + 1); \
    return __with_index<sizeof...(T)>(a.__index, [&](auto i) -> Result { \
      return std::__alternative<i>(a.__storage) OP std::__alternative<i>(b.__storage); \
    }); \
  }
  RELATION(bool, ==) RELATION(bool, !=) RELATION(bool, <) RELATION(bool, <=) RELATION(bool, >)
  RELATION(bool, >=) RELATION(common_comparison_category_t<compare_three_way_result_t<T>...>, <=>)
};

template <class V> struct variant_size;
template <class V> struct variant_size<const V> : variant_size<V> {};
template <class... T>
struct variant_size<variant<T...>> : integral_constant<size_t, sizeof...(T)> {};
template <class V> inline constexpr size_t variant_size_v = variant_size<V>::value;
template <size_t I, class V> struct variant_alternative;
template <size_t I, class V> using variant_alternative_t = typename variant_alternative<I, V>::type;
template <size_t I, class V> struct variant_alternative<I, const V> {
  using type = const variant_alternative_t<I, V>;
};
template <size_t I, class... T> struct variant_alternative<I, variant<T...>> : __nth<I, T...> {};

template <class U, class... T> constexpr bool holds_alternative(const variant<T...>& v) noexcept {
  return v.__index == __position_of<U, T...>();
}

#define GET(CONST, REFERENCE) \
  template <size_t I, class... T> \
  constexpr CONST typename __nth<I, T...>::type REFERENCE get(CONST variant<T...> REFERENCE v) { \
    if (v.__index != I) \
      __intrinsic<void>("trap"); \
    return std::__alternative<I>(FORWARD(v).__storage); \
  } \
  template <class U, class... T> \
  constexpr CONST U REFERENCE get(CONST variant<T...> REFERENCE v) { \
    return std::get<__position_of<U, T...>()>(FORWARD(v)); \
  }
GET(, &) GET(const, &) GET(, &&) GET(const, &&)

#define GET_IF(CONST) \
  template <size_t I, class... T> \
  constexpr CONST typename __nth<I, T...>::type* get_if(CONST variant<T...>* v) noexcept { \
    return v && v->__index == I ? std::addressof(std::__alternative<I>(v->__storage)) : nullptr; \
  } \
  template <class U, class... T> constexpr CONST U* get_if(CONST variant<T...>* v) noexcept { \
    return std::get_if<__position_of<U, T...>()>(v); \
  }
GET_IF() GET_IF(const)

template <class... T> constexpr size_t __count_of(const variant<T...>*) { return sizeof...(T); }

template <class V> inline constexpr size_t __count_in = std::__count_of(add_pointer_t<V>());

// Each combination of the variants' indices has a number, whose digits they are.
template <class... V> constexpr size_t __digit(size_t number, size_t position) {
  size_t counts[] = {__count_in<V>..., 0};
  for (size_t i = sizeof...(V) - 1; i > position; --i) number /= counts[i];
  return number % counts[position];
}

struct __any_result;

// It has no lambda of its own, since the search of host code follows the visitor through it.
template <class R, size_t First, size_t End, size_t... J, class F, class... V>
constexpr decltype(auto) __visit(size_t number, index_sequence<J...> all, F&& visitor, V&&... v) {
#define WITHIN(FIRST, END) std::__visit<R, FIRST, END>(number, all, FORWARD(visitor), FORWARD(v)...)
#define VISITED FORWARD(visitor)(std::get<std::__digit<V...>(First, J)>(FORWARD(v))...)
  if constexpr (End - First > 1) {
    if (number < (First + End) / 2) return WITHIN(First, (First + End) / 2);
    return WITHIN((First + End) / 2, End);
  } else if constexpr (__is_same(R, __any_result)) return VISITED;
  else return static_cast<R>(VISITED);
}

template <class R = __any_result, class F, class... V>
constexpr decltype(auto) visit(F&& visitor, V&&... variants) {
  size_t number = 0;
  ((number = number * __count_in<V> + variants.__index), ...);
  return std::__visit<R, 0, (__count_in<V> * ... * 1)>(number, index_sequence_for<V...>(),
                                                       FORWARD(visitor), FORWARD(variants)...);
}

}
