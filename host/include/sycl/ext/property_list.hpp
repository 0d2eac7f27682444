// Lists of the extensions' properties. Each property names its key, and each key has a rank, which
// is the same in the kernels' library. A list is sorted by rank, so that its type does not depend
// on the order written.
#pragma once

#include <cstddef>
#include <type_traits>
#include <utility>

namespace sycl::detail {

template <class Key, class = void> inline constexpr int rank_of_key = 0;
template <class Key>
inline constexpr int rank_of_key<Key, std::void_t<decltype(Key::__rank)>> = Key::__rank;

template <class Property, class = void> struct key_of {
  using type = void;
};
template <class Property> struct key_of<Property, std::void_t<typename Property::key_t>> {
  using type = typename Property::key_t;
};
template <class Property>
inline constexpr int rank_of = rank_of_key<typename key_of<Property>::type>;

template <class T, class... All> inline constexpr bool is_listed = (std::is_same_v<T, All> || ...);

// The first of the properties that has this rank.
template <int Rank, class... Properties> struct with_rank {
  using type = void;
};
template <int Rank, class First, class... Rest> struct with_rank<Rank, First, Rest...> {
  using type =
      std::conditional_t<rank_of<First> == Rank, First, typename with_rank<Rank, Rest...>::type>;
};

// What sorting puts where `Property` stands now. A faulty list stays as it is written.
template <class Property, class... All> struct sorted_at {
  static constexpr int rank() {
    const int ranks[] = {rank_of<All>...};
    int result = 0;
    for (const int each : ranks) {
      int lower = 0, equal = 0;
      for (const int other : ranks) {
        lower += other < each;
        equal += other == each;
      }
      if (each == 0 || equal > 1)
        return 0;
      if (ranks[lower] == rank_of<Property>)
        result = each;
    }
    return result;
  }
  using type = std::conditional_t<rank() == 0, Property, typename with_rank<rank(), All...>::type>;
};

template <class Wanted> constexpr Wanted picked() { return {}; }
template <class Wanted, class First, class... Rest>
constexpr Wanted picked([[maybe_unused]] First first, [[maybe_unused]] Rest... rest) {
  if constexpr (std::is_same_v<Wanted, First>)
    return first;
  else
    return picked<Wanted>(rest...);
}

// It is empty unless the property has a value, so most lists of properties are empty too.
template <std::size_t Index, class Property, bool = std::is_empty_v<Property>>
struct kept_property {
  Property value;
  constexpr explicit kept_property(Property given) : value(given) {}
  constexpr Property kept() const { return value; }
};
template <std::size_t Index, class Property> struct kept_property<Index, Property, true> {
  constexpr explicit kept_property(Property) {}
  constexpr Property kept() const { return {}; }
};

template <class Indices, class... Properties> struct kept_properties;
template <std::size_t... Index, class... Properties>
struct kept_properties<std::index_sequence<Index...>, Properties...>
    : kept_property<Index, Properties>... {
  constexpr explicit kept_properties(Properties... given)
      : kept_property<Index, Properties>(given)... {}
  template <class Options> constexpr void apply_to([[maybe_unused]] Options &options) const {
    (options.apply(kept_property<Index, Properties>::kept()), ...);
  }
  template <class Wanted> constexpr Wanted value_of() const {
    return picked<Wanted>(kept_property<Index, Properties>::kept()...);
  }
};

} // namespace sycl::detail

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

template <class... P>
class properties : public sycl::detail::kept_properties<std::index_sequence_for<P...>, P...> {
  using values = sycl::detail::kept_properties<std::index_sequence_for<P...>, P...>;
  template <class Key>
  using with_key = typename sycl::detail::with_rank<sycl::detail::rank_of_key<Key>, P...>::type;
  template <class... Q>
  static constexpr bool is_made_of =
      (sycl::detail::is_listed<Q, P...> && ...) &&
      ((sycl::detail::is_listed<P, Q...> || std::is_empty_v<P>) && ...);

public:
  constexpr properties(P... given) : values(given...) {}
  // In another order, or without those whose type says all.
  template <class... Q, std::enable_if_t<is_made_of<Q...>, int> = 0>
  constexpr properties([[maybe_unused]] Q... given)
      : values(sycl::detail::picked<P>(given...)...) {}

  template <class Key> static constexpr bool has_property() {
    return sycl::detail::is_listed<Key, typename sycl::detail::key_of<P>::type...>;
  }
  template <class Key, std::enable_if_t<std::is_empty_v<with_key<Key>>, int> = 0>
  static constexpr with_key<Key> get_property() {
    return {};
  }
  template <class Key, std::enable_if_t<std::is_same_v<with_key<Key>, Key>, int> = 0>
  constexpr Key get_property() const {
    return this->template value_of<Key>();
  }
};
template <class A, class B, class... Rest>
properties(A, B, Rest...)
    -> properties<typename sycl::detail::sorted_at<A, A, B, Rest...>::type,
                  typename sycl::detail::sorted_at<B, A, B, Rest...>::type,
                  typename sycl::detail::sorted_at<Rest, A, B, Rest...>::type...>;

using empty_properties_t = properties<>;
template <class... P> using properties_t = decltype(properties(std::declval<P>()...));

template <class T> struct is_property_list : std::false_type {};
template <class... P> struct is_property_list<properties<P...>> : std::true_type {};
template <class T> inline constexpr bool is_property_list_v = is_property_list<T>::value;
template <class T> inline constexpr bool is_property_key_v = sycl::detail::rank_of_key<T> > 0;
template <class T> struct is_property_key : std::bool_constant<is_property_key_v<T>> {};
template <class T> inline constexpr bool is_property_value_v = sycl::detail::rank_of<T> > 0;
template <class T> struct is_property_value : std::bool_constant<is_property_value_v<T>> {};

} // namespace sycl::ext::oneapi::experimental
