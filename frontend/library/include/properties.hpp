// Property lists. Each property names its key, and each key has a rank, which is the same in the
// host's library. A list is sorted by rank, so that its type does not depend on the order written.

namespace sycl::ext::oneapi::experimental {

// A property whose type holds its one value.
template <class Key, class T = bool, T Value = true> struct __setting {
  using key_t = Key;
  static constexpr T value = Value;
  template <T Other> constexpr bool operator==(__setting<Key, T, Other>) const {
    return Value == Other;
  }
  template <T Other> constexpr bool operator!=(__setting<Key, T, Other>) const {
    return Value != Other;
  }
};

template <class P> struct __key { using type = void; };
template <class P> requires requires { P::key_t::__rank; }
struct __key<P> { using type = typename P::key_t; };
template <class Key> inline constexpr int __rank_of_key = 0;
template <class Key> requires requires { Key::__rank; }
inline constexpr int __rank_of_key<Key> = Key::__rank;
template <class P> inline constexpr int __rank_of = __rank_of_key<typename __key<P>::type>;

template <class Key, class... P> struct __with_key { using type = void; };
template <class Key, class P, class... Rest> struct __with_key<Key, P, Rest...> {
  using type = __either<__is_same(typename __key<P>::type, Key), P,
                        typename __with_key<Key, Rest...>::type>;
};
template <class P, class... All> inline constexpr bool __is_among = (__is_same(P, All) || ...);

template <class... P> struct properties {
  constexpr properties(P...) {}
  // In another order, or without those whose type says all.
  template <class... Q>
    requires ((__is_among<Q, P...> && ...) &&
              ((__is_among<P, Q...> || std::is_empty_v<P>) && ...))
  constexpr properties(Q...) {}

  template <class Key> static constexpr bool has_property() {
    return __is_among<Key, typename __key<P>::type...>;
  }
  template <class Key, class Found = typename __with_key<Key, P...>::type>
    requires (std::is_empty_v<Found>)
  static constexpr Found get_property() { return {}; }
  // The value of a launch property is kept only on the host.
  template <class Key, class Found = typename __with_key<Key, P...>::type>
    requires (__is_class(Found) && !std::is_empty_v<Found>)
  Found get_property() const;
};

// The rank of what sorting puts where `rank` stands now. 0 if two ranks are equal.
template <size_t N> constexpr int __sorted_rank(const int (&ranks)[N], int rank) {
  int result = 0;
  for (int each : ranks) {
    int lower = 0, equal = 0;
    for (int other : ranks) lower += other < each, equal += other == each;
    if (equal > 1) return 0;
    if (ranks[lower] == rank) result = each;
  }
  return result;
}
template <int Rank, class... P> struct __with_rank { using type = void; };
template <int Rank, class P, class... Rest> struct __with_rank<Rank, P, Rest...> {
  using type = __either<__rank_of<P> == Rank, P, typename __with_rank<Rank, Rest...>::type>;
};
template <class P, class... All> struct __sorted_at {
  static constexpr int ranks[] = {__rank_of<All>...};
  static constexpr int rank = __sorted_rank(ranks, __rank_of<P>);
  using type = __either<((rank > 0) && ... && (__rank_of<All> > 0)),
                        typename __with_rank<rank, All...>::type, P>;
};
template <class... P> requires (sizeof...(P) > 1)
properties(P...) -> properties<typename __sorted_at<P, P...>::type...>;

using empty_properties_t = properties<>;
template <class... P> using properties_t = decltype(properties(std::declval<P>()...));

#define TRAIT(NAME, VALUE) \
  template <class T> struct NAME : std::bool_constant<(VALUE)> {}; \
  template <class T> inline constexpr bool NAME##_v = NAME<T>::value;
TRAIT(is_property_key, __rank_of_key<T> > 0)
TRAIT(is_property_value, __rank_of<T> > 0)
TRAIT(is_property_list, false)
template <class... P> struct is_property_list<properties<P...>> : std::true_type {};

}
