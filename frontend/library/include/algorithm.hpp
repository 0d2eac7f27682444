// The sequential algorithms that kernels use on small arrays.

namespace std {

template <class Out, class T> constexpr void fill(Out first, Out last, const T& value) {
  for (; first != last; ++first) *first = value;
}
template <class Out, class Count, class T>
constexpr Out fill_n(Out out, Count count, const T& value) {
  for (; count > 0; --count, ++out) *out = value;
  return out;
}
template <class In, class Out> constexpr Out copy(In first, In last, Out out) {
  for (; first != last; ++first, ++out) *out = *first;
  return out;
}
template <class In, class Count, class Out> constexpr Out copy_n(In first, Count count, Out out) {
  for (; count > 0; --count, ++first, ++out) *out = *first;
  return out;
}
template <class In, class Other> constexpr bool equal(In first, In last, Other other) {
  for (; first != last; ++first, ++other)
    if (!(*first == *other)) return false;
  return true;
}
template <class It> constexpr void reverse(It first, It last) {
  for (; first != last && first != --last; ++first) std::__swap(*first, *last);
}
template <class In, class T> constexpr In find(In first, In last, const T& value) {
  while (first != last && !(*first == value)) ++first;
  return first;
}
template <class In, class Test> constexpr ptrdiff_t count_if(In first, In last, Test test) {
  ptrdiff_t found = 0;
  for (; first != last; ++first) found += bool(test(*first));
  return found;
}
template <class In, class T> constexpr ptrdiff_t count(In first, In last, const T& value) {
  return std::count_if(first, last, [&](auto&& each) { return each == value; });
}
template <class In, class Test> constexpr In find_if(In first, In last, Test test) {
  while (first != last && !test(*first)) ++first;
  return first;
}
template <class In, class Test> constexpr bool any_of(In first, In last, Test test) {
  return std::find_if(first, last, test) != last;
}
template <class In, class Test> constexpr bool none_of(In first, In last, Test test) {
  return !std::any_of(first, last, test);
}
template <class In, class Test> constexpr bool all_of(In first, In last, Test test) {
  while (first != last && test(*first)) ++first;
  return first == last;
}

template <class In, class Out, class Function>
constexpr Out transform(In first, In last, Out out, Function function) {
  for (; first != last; ++first, ++out) *out = function(*first);
  return out;
}
template <class In, class Other, class Out, class Function>
constexpr Out transform(In first, In last, Other other, Out out, Function function) {
  for (; first != last; ++first, ++other, ++out) *out = function(*first, *other);
  return out;
}
template <class In, class Function>
constexpr Function for_each(In first, In last, Function function) {
  for (; first != last; ++first) function(*first);
  return function;
}
template <class T, class Less = less<>>
constexpr pair<const T&, const T&> minmax(const T& a, const T& b, Less is_less = Less()) {
  return is_less(b, a) ? pair<const T&, const T&>(b, a) : pair<const T&, const T&>(a, b);
}

#define SEARCH(NAME, IS_BEFORE) \
  template <class It, class T, class Less = less<>> \
  constexpr It NAME(It first, It last, const T& value, Less is_less = Less()) { \
    while (first != last) { \
      It middle = first + (last - first) / 2; \
      if (IS_BEFORE) first = middle + 1; \
      else last = middle; \
    } \
    return first; \
  }
SEARCH(lower_bound, is_less(*middle, value))
SEARCH(upper_bound, !is_less(value, *middle))

#define EXTREME(NAME, IS_BETTER) \
  template <class It, class Less = less<>> constexpr It NAME(It first, It last, \
      Less is_less = Less()) { \
    It best = first; \
    while (first != last && ++first != last) \
      if (IS_BETTER) best = first; \
    return best; \
  }
EXTREME(min_element, is_less(*first, *best))
EXTREME(max_element, is_less(*best, *first))

}
