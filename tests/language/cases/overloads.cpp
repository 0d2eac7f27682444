#include "cases.hpp"

namespace promotions_beat_conversions {
int f(int) { return 1; }
int f(unsigned) { return 2; }
int f(long) { return 3; }
int f(double) { return 4; }
int g(char) { return 1; }
int g(signed char) { return 2; }
int g(unsigned char) { return 3; }
int g(long long) { return 4; }
enum Small { small };
enum Large { large = 0x80000000 };
enum Huge { huge = 1L << 40 };
enum Byte : unsigned char { byte };
TEST {
  CHECK(f('a') == 1 && f(true) == 1 && f((unsigned short)1) == 1 && f(1.f) == 4 && f(1u) == 2);
  CHECK(f(U'a') == 2);
  CHECK(f(small) == 1 && f(large) == 2 && f(byte) == 1 && g(byte) == 3 && g('a') == 1);
  CHECK(g((signed char)1) == 2 && g(1LL) == 4);
}
}

namespace references {
int f(int &) { return 1; }
int f(const int &) { return 2; }
int f(int &&) { return 3; }
int g(const int &) { return 1; }
int g(long &&) { return 2; }
int h(const long &) { return 1; }
int h(long &&) { return 2; }
struct S { int v; };
TEST {
  int i = 0;
  const int k = 0;
  int &&named = 1;
  short s = 0;
  CHECK(f(i) == 1 && f(k) == 2 && f(1) == 3 && f(named) == 1 && f(moved(i)) == 3);
  CHECK(f(moved(k)) == 2 && f(s) == 3);
  CHECK(f(i++) == 3 && f(++i) == 1 && f(S().v) == 3 && f(i ? i : i) == 1 && f(i ? i : 0) == 3);
  CHECK(f(+i) == 3 && f((i)) == 1);
  CHECK(g(1) == 1 && g(1L) == 2 && h(i) == 2);
}
}

namespace pointers {
struct A {};
struct B : A {};
struct C : B {};
int f(A *) { return 1; }
int f(B *) { return 2; }
int f(void *) { return 3; }
int f(bool) { return 4; }
int f(const void *) { return 5; }
int g(int *) { return 1; }
int g(const int *) { return 2; }
int g(decltype(nullptr)) { return 3; }
int g(int) { return 4; }
int h(const A &) { return 1; }
int h(const B &) { return 2; }
int n(void *) { return 1; }
template <class... T> int n(T...) = delete;
int n(int *, int = 0) { return 2; }
TEST {
  C c;
  int i;
  const int k = 0;
  int a[1];
  CHECK(f(&c) == 2 && f((A *)&c) == 1 && f(&i) == 3 && f(&k) == 5 && f("a") == 5 && f(1) == 4);
  CHECK(h(c) == 2);
  CHECK(g(&i) == 1 && g(&k) == 2 && g(a) == 1 && g(nullptr) == 3 && g(0) == 4 && n(&i) == 2);
}
}

namespace only_a_literal_zero_is_null {
struct Any {
  Any(long) {}
};
int f(void *) { return 1; }
int f(Any) { return 2; }
TEST {
  const int zero = 0;
  CHECK(f(0) == 1 && f(0L) == 1 && f(zero) == 2 && f(1 - 1) == 2 && f('\0') == 2 && f(false) == 2);
}
}

namespace user_conversions_come_last {
struct W {
  W(int) {}
};
struct Int {
  operator int() const { return 0; }
};
int f(W) { return 1; }
int f(double) { return 2; }
int g(int) { return 1; }
int g(double) { return 2; }
struct Text {
  Text(const char *) {}
};
int h(Text) { return 1; }
int h(bool) { return 2; }
TEST {
  CHECK(f(1) == 2 && f(W(1)) == 1 && f(Int()) == 2 && g(Int()) == 1 && h("a") == 2);
}
}

namespace default_arguments {
constexpr int base = 1;
int f(int a, int b = base + 1, int c = 3);
int f(int x, int y, int z) { return x * 100 + y * 10 + z; }
struct P { int x, y; };
int h(P p = {1, 2}, float f = 1 < 2) { return p.y + f; }
TEST {
  int base = 5;
  CHECK(f(1) == 123 && f(1, base) == 153 && h() == 3);
}
}

namespace redeclarations {
int f(const int);
int f(int x) { return ++x; }
int g(int a[3]);
int g(int *a) { return *a; }
int h(void);
int h() { return 3; }
typedef int Int;
int k(Int);
int k(signed x) { return x; }
TEST {
  int a[] = {4};
  CHECK(f(1) == 2 && g(a) == 4 && h() == 3 && k(5) == 5);
}
}

namespace templates_against_functions {
int f(int) { return 1; }
template <class T> int f(T) { return 2; }
template <class T> int f(T *) { return 3; }
template <class T> int f(const T *) { return 4; }
template <class T> int g(T &) { return 1; }
template <class T> int g(const T &) { return 2; }
template <class T> int h(T &&) { return 1; }
template <class T> int h(const T &) { return 2; }
template <class T, class U> int two(T, U) { return 1; }
template <class T> int two(T, T) { return 2; }
template <class T> int two(T, char) { return 3; }
TEST {
  int i;
  const int k = 0;
  CHECK(f(1) == 1 && f('a') == 2 && f<>(1) == 2 && f(&i) == 3 && f(&k) == 4 && f<int *>(&i) == 2);
  CHECK(g(i) == 1 && g(k) == 2 && g(1) == 2 && h(i) == 1 && h(k) == 2 && h(1) == 1);
  CHECK(two(1, 2.) == 1 && two(1, 2) == 2 && two(1, 'a') == 3);
}
}

namespace braced_arguments {
struct P { int x, y; };
struct Q {
  Q(int, int, int) {}
};
int f(P) { return 1; }
int f(Q) { return 2; }
int f(int) { return 3; }
int g(const int (&)[2]) { return 2; }
int g(const int (&)[3]) { return 3; }
TEST {
  CHECK(f({1, 2}) == 1 && f({1, 2, 3}) == 2 && f({1}) == 3 && f({}) == 3 && g({1, 2, 3}) == 3);
  CHECK(g({1, 2}) == 2);
}
}

namespace only_earlier_overloads_count {
int f(double) { return 1; }
int early() { return f(1); }
template <class T> int generic(T x) { return f(x); }
struct S {};
int g(S, double) { return 1; }
int before() { return g(S(), 1); }
int operator+(S, double) { return 1; }
int sum() { return S() + 1; }
template <class T> int late(T x) { return g(x, 1); }
int f(int) { return 2; }
int g(S, int) { return 2; }
int operator+(S, int) { return 2; }
TEST {
  CHECK(early() == 1 && generic(1) == 1 && f(1) == 2 && late(S()) == 2);
  CHECK(before() == 1);
  CHECK(sum() == 1);
}
}

namespace static_and_plain_members {
struct S {
  static int f(int) { return 1; }
  int f(double) const { return 2; }
  static int g() { return f(1); }
};
TEST {
  S s;
  CHECK(s.f(1) == 1 && s.f(1.) == 2 && S::f(1) == 1 && S::g() == 1);
}
}

namespace member_against_free_operators {
struct S {
  int operator*(double) const { return 1; }
  template <class T> int operator/(T) const { return 1; }
};
int operator*(const S &, int) { return 2; }
template <class T> int operator/(const S &, T *) { return 2; }
TEST {
  S s;
  CHECK(s * 1. == 1 && s * 1 == 2 && s * 1.f == 1 && s / 1 == 1 && s / &s == 2);
}
}

namespace ellipsis_comes_last {
struct W {
  W(int) {}
};
char f(...);
long f(W);
TEST {
  CHECK(sizeof f(1) == 8 && sizeof f(nullptr) == 1 && sizeof f() == 1);
}
}

namespace overloads_by_template_header {
template <class T> int f(int) { return 1; }
template <int N> int f(int) { return 2; }
template <class T, class U> int f(int) { return 3; }
template <class T> int g(T);
template <class T> int g(T *);
template <class T> int g(T *) { return 2; }
template <class T> int g(T) { return 1; }
TEST {
  int i;
  CHECK(f<int>(0) == 1 && f<1>(0) == 2 && f<int, int>(0) == 3);
  CHECK(g(&i) == 2 && g<int *>(&i) == 1 && g(i) == 1);
}
}

namespace definitions_are_matched_by_their_constraints {
template <bool B, class T = int> struct If {};
template <class T> struct If<true, T> { using type = T; };
template <class T> typename If<sizeof(T) == 1>::type f(T);
template <class T> typename If<sizeof(T) != 1>::type f(T);
template <class T> typename If<sizeof(T) == 1>::type f(T) { return 1; }
template <class T> typename If<sizeof(T) != 1>::type f(T) { return 2; }
struct S {
  template <class T> int g(T);
  template <class T> int g(T *);
  int h();
  int h() const;
};
template <class T> int S::g(T) { return 1; }
template <class T> int S::g(T *) { return 2; }
int S::h() const { return 2; }
int S::h() { return 1; }
TEST {
  int i;
  const S k{};
  CHECK(f('a') == 1 && f(1) == 2);
  CHECK(S().g(i) == 1 && S().g(&i) == 2 && S().h() == 1 && k.h() == 2);
}
}

namespace partial_ordering_of_classes {
template <class T, int N> struct V {};
template <class T> int f(const T &) { return 1; }
template <class T, int N> int f(const V<T, N> &) { return 2; }
template <class T> int f(const V<T, 3> &) { return 3; }
template <int N> int f(const V<float, N> &, int = 0) { return 4; }
template <class T, int N> int f(const T (&)[N]) { return 5; }
struct D : V<int, 2> {};
template <class T, int N> int operator*(V<T, N>, V<T, N>) { return 1; }
template <class T, int N, class U> int operator*(V<T, N>, U) { return 2; }
template <class T, int N, class U> int operator*(U, V<T, N>) { return 3; }
TEST {
  int a[2];
  V<int, 2> v;
  CHECK(f(1) == 1 && f(v) == 2 && f(V<int, 3>()) == 3 && f(V<float, 2>()) == 4 && f(a) == 5);
  CHECK(f(D()) == 1);
  CHECK(v * v == 1 && v * 1 == 2 && 1 * v == 3);
}
}
