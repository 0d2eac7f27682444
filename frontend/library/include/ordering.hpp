// How `pair`, `tuple` and `array` compare: by the first elements that differ, as `<=>` does.

namespace std {

enum __order { __less, __equal, __greater, __unordered };

template <class A, class B> constexpr __order __compare(const A& a, const B& b) {
  if constexpr (requires { a.__compare_with(b); }) return a.__compare_with(b);
  else if constexpr (__floating<A> || __floating<B>)
    return a < b ? __less : b < a ? __greater : a == b ? __equal : __unordered;
  else return a < b ? __less : b < a ? __greater : __equal;
}

}
