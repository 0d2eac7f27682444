#include "cases.hpp"

template <class... T> struct List { static constexpr int size = sizeof...(T); };
template <int... N> struct Numbers {};

namespace folds {
template <class... T> int left(T... x) { return (... - x); }
template <class... T> int right(T... x) { return (x - ...); }
template <class... T> int from_left(T... x) { return (100 - ... - x); }
template <class... T> int from_right(T... x) { return (x - ... - 100); }
template <class... T> bool all(T... x) { return (x && ...); }
template <class... T> bool any(T... x) { return (... || x); }
template <class... T> void each(Log &log, T... x) { (log.add(x), ...); }
template <int... N> constexpr int squares = ((N * N) + ... + 0);
template <class... T> int scaled(T... x) { return 2 * (x + ...) * (sizeof(T) + ...); }
TEST {
  Log log;
  each(log);
  each(log, 1, 2, 3);
  CHECK(left(9, 3, 1) == 5 && right(9, 3, 1) == 7 && from_left(1, 2) == 97);
  CHECK(from_right(1, 2) == 99 && from_left() == 100 && left(4) == 4);
  CHECK(all() && !any() && !all(1, 0) && any(0, 2) && log.take() == 123 && squares<1, 2, 3> == 14);
  CHECK(scaled(1, 'a') == 980);
}
}

namespace folds_of_shifts {
template <class... T> int down(T... x) { return (256 >> ... >> x); }
template <class... T> bool greater(T... x) { return (x > ...); }
TEST {
  CHECK(down(1, 2) == 32 && greater(2, 1));
}
}

namespace peeling {
int sum() { return 0; }
template <class T, class... R> int sum(T x, R... rest) { return x + sum(rest...); }
template <class T> int last(T x) { return x; }
template <class T, class... R> int last(T, R... rest) { return last(rest...); }
template <class... T> int which(T...) { return 1; }
template <class T> int which(T) { return 2; }
template <class... T> int which(T *...) { return 3; }
TEST {
  int i;
  CHECK(sum(1, 2.5, 'a') == 100 && last(1, 2, 3) == 3 && which(1, 2) == 1 && which(1) == 2);
  CHECK(which(&i, &i) == 3);
}
}

namespace patterns {
int digits(int a, int b, int c) { return a * 100 + b * 10 + c; }
template <class... T> int total(T... x) { return (x + ... + 0); }
template <class... T> int doubled(T... x) { return digits(2 * x...); }
template <class... T> int listed(T... x) {
  int a[] = {0, int(x + sizeof...(x))...};
  return a[sizeof...(T)] * 10 + sizeof a / 4;
}
template <class... T> int nested(T... x) { return digits(total(x...) + x...); }
template <class... T> int inner_pattern(T... x) { return digits((total(x * 1 ...) - x)...); }
template <class... A, class... B> int zipped(List<A...>, B... b) { return total(A(b)...); }
template <class... T> int inner_fold(T... x) { return digits(((x + ...) - x)...); }
TEST {
  CHECK(doubled(1, 2, 3) == 246 && listed(1, 2) == 43 && listed() == 1 && nested(1, 2, 3) == 789);
  CHECK(zipped(List<char, int>(), 257, 2.5) == 3);
  CHECK(inner_pattern(1, 2, 3) == 543);
  CHECK(inner_fold(1, 2, 3) == 543);
}
}

namespace an_inner_expansion_of_another_pack {
template <class... T> int total(T... x) { return (x + ... + 0); }
template <int... N, class... T> int cross(Numbers<N...>, T... x) {
  return total(total((x * 2)...) * N...);
}
TEST {
  CHECK(cross(Numbers<1, 10>(), 1, 2) == 66);
}
}

namespace forwarding {
int kind(int &) { return 1; }
int kind(const int &) { return 2; }
int kind(int &&) { return 3; }
template <class... T> long kinds(T &&...x) {
  Log log;
  (log.add(kind(static_cast<T &&>(x))), ...);
  return log.take();
}
template <class... T> void bump(T &...x) { (++x, ...); }
template <class R, class... T> R make(T... x) { return R{x...}; }
template <class... T> List<T...> types(T...);
struct P { int x, y; };
TEST {
  int i = 0;
  const int k = 0;
  long l = 5;
  bump(i, l);
  CHECK(kinds(i, k, 1) == 123 && i == 1 && l == 6 && make<P>(1, 2).y == 2 && make<int>() == 0);
  CHECK(HAS_TYPE(types(1L, 'a'), List<long, char>) && HAS_TYPE(types(), List<>));
}
}

namespace type_lists {
template <int I, class... T> struct At;
template <class H, class... T> struct At<0, H, T...> { using type = H; };
template <int I, class H, class... T> struct At<I, H, T...> : At<I - 1, T...> {};
template <class A, class B> struct Join;
template <class... A, class... B> struct Join<List<A...>, List<B...>> {
  using type = List<A..., B *...>;
};
template <int N, int... I> struct Count : Count<N - 1, N - 1, I...> {};
template <int... I> struct Count<0, I...> { using type = Numbers<I...>; };
template <int... I> int weigh(const int *a, Numbers<I...>) { return ((a[I] * I) + ...); }
TEST {
  int a[] = {5, 6, 7};
  CHECK(same<At<2, int, char, long>::type, long>);
  CHECK(same<Join<List<int>, List<char, long>>::type, List<int, char *, long *>>);
  CHECK(Join<List<>, List<>>::type::size == 0 && weigh(a, Count<3>::type()) == 20);
}
}

namespace packs_of_bases {
template <int N> struct Part {
  int v;
  Part(int v) : v(v * N) {}
  int operator()(Numbers<N>) const { return v; }
};
template <class... B> struct All : B... {
  All(int x) : B(x)... {}
  int sum() const { return (B::v + ...); }
};
template <class... T> struct Tuple {};
template <class H, class... T> struct Tuple<H, T...> : Tuple<T...> {
  H head;
  Tuple(H h, T... t) : Tuple<T...>(t...), head(h) {}
};
template <class H, class... T> H front(const Tuple<H, T...> &t) { return t.head; }
TEST {
  Tuple<int, double, char> t(1, 2.5, 'a');
  CHECK(All<Part<1>, Part<10>>(2).sum() == 22 && front(t) == 1);
  CHECK(static_cast<Tuple<double, char> &>(t).head == 2.5);
}
}

namespace packs_of_using_declarations {
template <class... F> struct Overloaded : F... { using F::operator()...; };
template <class... F> Overloaded(F...) -> Overloaded<F...>;
TEST {
  Overloaded f{[](int) { return 1; }, [](double) { return 2; }};
  CHECK(f(1) == 1 && f(1.) == 2);
}
}

namespace packs_in_lambdas {
template <class... T> int captured(T... x) {
  return [x...] { return (x + ...); }() + [&] { return (x * ...); }();
}
template <class... T> int one_each(T... x) {
  return ([=] { return x * 2; }() + ...);
}
TEST {
  CHECK(captured(2, 3) == 11 && one_each(1, 2) == 6);
  CHECK([](auto... x) { return sizeof...(x); }(1, 2) == 2);
}
}

namespace expansions_inside_a_fold {
template <class T, class... All> constexpr int copies = (0 + ... + (sizeof(T) == sizeof(All)));
template <class... P> struct Among {
  template <class... Q> static int count() { return (copies<Q, P...> + ...); }
  template <class... Q> static int sizes() { return (List<P..., Q>::size + ... + sizeof...(P)); }
};
TEST {
  CHECK((Among<int, char, int>::count<char, int>() == 3));
  CHECK((Among<int, char, int>::sizes<char, int>() == 11));
}
}
