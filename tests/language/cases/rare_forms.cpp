#include <new>
#include <tuple>
#include "cases.hpp"

struct Triple {
  int values[3];
  template <int I> int &get() & { return values[2 - I]; }
  template <int I> long get() && { return values[2 - I] * 10; }
};
struct Span { int first, count; };
template <int I> int get(const Span &span) { return span.first + I * span.count; }
template <> struct std::tuple_size<Triple> : std::integral_constant<std::size_t, 3> {};
template <std::size_t I> struct std::tuple_element<I, Triple> { using type = int; };
namespace std { template <> struct tuple_size<Span> { static constexpr int value = 2; }; }
template <std::size_t I> struct std::tuple_element<I, Span> { using type = int; };

namespace bindings_through_get {
struct Unrelated { int a, b; int get() { return 0; } };
TEST {
  Triple triple{{1, 2, 3}};
  auto &[a, b, c] = triple;
  auto [d, e, f] = triple;
  const auto [begin, end] = Span{4, 5};
  auto [g, h] = Unrelated{1, 2};
  a = 9;
  CHECK(triple.values[2] == 9 && c == 1 && d == 30 && f == 10 && begin == 4 && end == 9 && h == 2);
  auto [alias, own] = std::tuple<int &, int>(a, 1);
  CHECK(HAS_TYPE(a, int) && HAS_TYPE(end, const int) && HAS_TYPE(alias, int &) && HAS_TYPE(own, int));
}
}

namespace without_the_middle {
constexpr int next(int &n) { return n++; }
constexpr int first_of(int n) { return next(n) ?: -n; }
TEST {
  int n = 0, other = 5, *none = nullptr;
  CHECK((n++ ?: 7) == 7 && (n++ ?: 7) == 1 && n == 2 && (none ?: &other) == &other);
  CHECK(HAS_TYPE(n++ ?: 1.0, double) && (next(n) ?: 0.5) == 2);
  (++n ?: other) = 8;
  static_assert(first_of(0) == -1 && first_of(3) == 3);
  CHECK(n == 8 && other == 5);
}
}

namespace packs {
template <class... T> int sizes(T...) { return (0 + ... + sizeof(T)); }
template <class... T> auto later(T... values) {
  return [... twice = 2 * values] { return (twice + ...); };
}
template <class... T> void clear(T &...values) { [&... each = values](auto zero) { ((each = zero), ...); }(0); }
TEST {
  int a = 1, b = 2;
  clear(a, b);
  CHECK(sizes<long>(1, 'a', short(1)) == 11 && sizes<char>(1) == 1 && later(1, 2.5)() == 7 && !b);
}
}

namespace deduction_through_an_alias {
template <class A, class B> struct Two { A a; B b; Two(A a, B b) : a(a), b(b) {} };
template <class T> using WithLong = Two<T, long>;
template <class T> using Pair = std::pair<float, T>;
TEST {
  WithLong two('a', 1);
  Pair pair(1, 2);
  CHECK(HAS_TYPE(two, Two<char, long>) && HAS_TYPE(pair, std::pair<float, int>));
}
}

namespace defaults_of_a_template_parameter {
template <class T, int N = 1> struct Sized { static constexpr int size = N; };
template <template <class T, int = sizeof(T)> class Kind> int size() { return Kind<long>::size; }
TEST {
  CHECK(size<Sized>() == 8);
}
}

namespace declared_in_parts {
int digits(int a, int b, int c = 3);
int digits(int a, int b = 2, int c) { return 100 * a + 10 * b + c; }
template <class T> struct Outer {
  enum class Mode : char;
  enum Plain : int;
  template <class U> struct Inner { int size(); template <int N> int times(); };
};
template <class T> enum class Outer<T>::Mode : char { off, on = 4 };
template <class T> enum Outer<T>::Plain : int { seven = 7 };
template <class A> template <class B> int Outer<A>::Inner<B>::size() { return sizeof(A) + sizeof(B); }
template <class A> template <class B> template <int N> int Outer<A>::Inner<B>::times() {
  return N * sizeof(B);
}
template <float> struct Sign {};
TEST {
  Outer<char>::Inner<int> inner;
  int caf\u00e9s = 1;
  CHECK(digits(1) == 123 && int(Outer<int>::Mode::on) == 4 && Outer<int>::seven == 7);
  CHECK(inner.size() == 5 && inner.times<2>() == 8 && !same<Sign<0.f>, Sign<-0.f>> && cafés);
}
}

namespace own_operator_new {
struct Arena { alignas(8) char bytes[8]; unsigned long used = 0; };
struct Node {
  int value;
  void *operator new(unsigned long size, Arena &arena) noexcept {
    return arena.used == 8 ? nullptr : arena.bytes + (arena.used += size) - size;
  }
};
TEST {
  Arena arena;
  Node *a = new (arena) Node{1}, *b = new (arena) Node{2}, *c = new (arena) Node{3};
  CHECK(a->value == 1 && b == a + 1 && !c && (::new (a) Node{4})->value == 4);
}
}
