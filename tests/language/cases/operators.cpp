#include "cases.hpp"

namespace precedence {
TEST {
  int a = 1, b = 2, c = 3;
  CHECK(a + b * c == 7 && (a << b + 1) == 8 && (a | b ^ c & a) == 3 && (a & c == c) == 1);
  CHECK(c - b - a == 0 && 12 / c / b == 2 && (c > b > a) == 0 && -a * -b == 2 && !a + 1 == 1);
  CHECK((a ? b : c ? 7 : 8) == 2 && (a || b && 0) && a+++b == 3 && a == 2 && - -a == 2);
  a ? b : c = 9;
  CHECK(b == 2 && c == 3);
  a = b = c += 1;
  CHECK(a == 4 && b == 4 && sizeof a + 1 == 5 && sizeof(char) * 2 == 2);
}
}

namespace alternative_spellings {
TEST {
  int a = 6;
  a and_eq 3;
  a or_eq 8;
  a xor_eq 1;
  CHECK(a == 11 and not (a not_eq 11) and (a bitand 2) == 2 and (compl a bitor 1) == -11 and (a xor a or a));
}
}

namespace division_and_shifts {
TEST {
  int m = -7;
  unsigned u = 0x80000000;
  long wide = 33;
  char narrow = 3;
  CHECK(m / 2 == -3 && m % 2 == -1 && 7 % m == 0 && 8 % -3 == 2 && m % 4u == 1);
  CHECK(m >> 1 == -4 && u >> 31 == 1 && m >> 1u == -4 && u << 1 == 0 && m << 1 == -14);
  CHECK(1L << wide == 8589934592 && 1L << narrow == 8 && 1 << (wide - 2) < 0);
}
}

namespace compound_assignment {
TEST {
  int i = 7;
  i *= 1.5;
  CHECK(i == 10);
  i = -7;
  i /= 2u;
  CHECK(i == 2147483644);
  i = -1;
  i += .5;
  CHECK(i == 0);
  unsigned char c = 200;
  c /= -2;
  CHECK(c == 156);
  signed char s = -128;
  s >>= 1;
  CHECK(s == -64);
  s = 127;
  s++;
  CHECK(s == -128);
  c = 128;
  c <<= 1;
  CHECK(c == 0);
  c--;
  CHECK(c == 255);
  bool b = false;
  b += 2;
  CHECK(b == 1);
  b &= 2;
  CHECK(!b);
  b -= 1;
  CHECK(b);
  b *= .5;
  CHECK(b);
  float f = 1;
  f += 0x1.000001p-24;
  CHECK(f > 1);
  unsigned u = 8;
  u /= -2L;
  CHECK(u == -4u);
  long l = -8;
  l >>= 1u;
  l %= 3u;
  CHECK(l == -1);
  f = .5f;
  f++;
  --f;
  ++f;
  CHECK(f == 1.5f);
}
}

namespace results_that_are_lvalues {
TEST {
  int a = 1, b = 2;
  (a = 5) += 1;
  ++ ++b;
  (a > b ? a : b) *= 2;
  (a, b) = 9;
  CHECK(a == 12 && b == 9 && &(a = 1) == &a && &++b == &b);
  unsigned char c;
  int wide = c = 300;
  CHECK(wide == 44 && HAS_TYPE(c++, unsigned char) && HAS_TYPE(++c, unsigned char &));
  CHECK(HAS_TYPE((a, b), int &));
}
}

namespace operands_are_evaluated_once {
TEST {
  int a[3] = {}, i = 0, *p = a;
  a[i++] += 5;
  a[i++]++;
  *p++ *= 2;
  CHECK(i == 2 && a[0] == 10 && a[1] == 1 && p == a + 1);
  CHECK(sizeof(i++) == 4 && HAS_TYPE(i++, int) && i == 2);
}
}

namespace order_of_evaluation {
struct Pair {
  int a, b;
  Pair(int a, int b) : a(a), b(b) {}
};
TEST {
  Log log;
  int a[4] = {};
  a[log.add(2)] = log.add(1);
  CHECK(log.take() == 12);
  a[log.add(2)] += log.add(1);
  CHECK(log.take() == 12);
  int shifted = log.add(1) << log.add(2);
  CHECK(log.take() == 12 && shifted == 4);
  (log.add(1), a)[log.add(2)] = 0;
  CHECK(log.take() == 12);
  Pair p{log.add(1), log.add(2)};
  CHECK(log.take() == 12);
  int i = 0;
  int list[] = {i++, i++, i};
  CHECK(list[1] == 1 && list[2] == 2);
  i = 1;
  i = i++ + 1;
  CHECK(i == 2);
}
}

namespace order_of_overloaded_assignment {
struct S {
  int v;
  S &operator=(int x) {
    v = x;
    return *this;
  }
  void operator+=(int x) { v += x; }
};
struct Plain { int v; };
TEST {
  Log log;
  S s[3] = {};
  Plain p[3] = {};
  s[log.add(2)] = log.add(1);
  CHECK(log.take() == 12);
  s[log.add(2)] += log.add(1);
  CHECK(log.take() == 12);
  p[log.add(2)] = p[log.add(1)];
  CHECK(log.take() == 12);
}
}

namespace short_circuits {
TEST {
  Log log;
  int *null = nullptr;
  log.add(1) || log.add(2);
  !log.add(3) && log.add(4);
  log.add(5) ? log.add(6) : log.add(7);
  CHECK(log.take() == 1356 && !(null && *null) && (2 && 4) == 1 && (0 || .5) == 1);
  log.digits ? void() : void(log.add(8));
  CHECK(log.take() == 8);
}
}

namespace not_a_number {
TEST {
  float zero = 0, nan = zero / zero;
  CHECK(nan != nan && !(nan == nan) && !(nan < 1) && !(nan >= 1) && !(nan <= nan) && !!nan);
  CHECK(1 / -zero < 0 && 1 / (0 - zero) > 0 && zero == -zero);
}
}

namespace overloaded_operators {
struct N {
  int v;
  N operator-() const { return {-v}; }
  N operator-(N o) const { return {v - o.v}; }
  N &operator++() {
    v += 10;
    return *this;
  }
  N operator++(int) {
    N old = *this;
    v += 100;
    return old;
  }
  int operator()(int a, int b = 2) const { return v * a + b; }
  int operator[](int i) const { return v + i; }
  int operator&() const { return 42; }
  int operator*() const { return 43; }
  int operator!() const { return 44; }
  int operator,(int x) const { return v + x; }
  bool operator&&(int) const { return true; }
  friend N operator*(int k, N n) { return {k * n.v}; }
};
N &operator<<=(N &n, int k) {
  n.v += k;
  return n;
}
int operator--(N &, int) { return 45; }
TEST {
  N n{1};
  Log log;
  CHECK((-n - n).v == -2 && (++n).v == 11 && (n++).v == 11 && n.v == 111 && n-- == 45);
  n.v = 3;
  CHECK(n(2) == 8 && n(2, 0) == 6 && n[4] == 7 && &n == 42 && *n == 43 && !n == 44 && (n, 1) == 4);
  CHECK((2 * n).v == 6 && (n <<= 2).v == 5 && n.operator-(n).v == 0 && operator--(n, 0) == 45);
  N{0} && log.add(1);
  CHECK(log.take() == 1);
}
}

namespace arrow_chains {
struct Leaf {
  int v;
  int get() const { return v; }
};
struct Inner {
  Leaf *leaf;
  Leaf *operator->() const { return leaf; }
};
struct Outer {
  Leaf *leaf;
  Inner operator->() const { return {leaf}; }
};
TEST {
  Leaf leaf{1};
  Outer outer{&leaf};
  outer->v = 5;
  CHECK(leaf.v == 5 && outer->get() == 5);
}
}

namespace rewritten_equality {
struct S {
  int v;
  bool operator==(int x) const { return v == x; }
};
struct Near {
  int v;
  operator int() const { return v; }
  bool operator==(int) const { return true; }
};
TEST {
  CHECK(S{1} == 1 && 1 == S{1} && S{1} != 2 && 2 != S{1});
  CHECK(5 == Near{1} && !(Near{1} != 5));
}
}

namespace rewritten_equality_beats_a_conversion {
struct S {
  int v;
  S(int v) : v(v) {}
};
bool operator==(const S &, const S &) { return false; }
bool operator==(const S &, int) { return true; }
TEST {
  CHECK(S(1) == 1);
  CHECK(1 == S(1));
}
}

namespace built_in_beats_a_worse_overload {
enum E { one = 1 };
struct Wrapper {
  Wrapper(int) {}
};
int operator+(Wrapper, Wrapper) { return -1; }
struct Number {
  operator int() const { return 2; }
};
TEST {
  CHECK(one + one == 2 && one + 1 == 2 && Wrapper(1) + 1 == -1 && Number() * Number() == 4);
}
}

namespace conditional_objects {
struct Base { int v; };
struct Derived : Base { int w; };
struct Wide {
  int v;
  Wide(int v) : v(v * 2) {}
};
TEST {
  Base b{1};
  Derived d{{2}, 3};
  bool no = false;
  (no ? b : d).v = 7;
  CHECK(d.v == 7 && (no ? Wide(1) : 4).v == 8 && (no ? Base{5} : d).v == 7);
  (no ? Base{5} : b).v + 1;
  Base copy = no ? Base{5} : b;
  copy.v++;
  int x[2] = {1, 2}, y[2] = {3, 4};
  CHECK(b.v == 1 && sizeof(no ? x : y) == 8 && (no ? x : y)[1] == 4);
}
}

namespace mixed_operators_with_conversions {
struct Fixed {
  int raw;
  Fixed(int v) : raw(v * 16) {}
  explicit operator float() const { return raw / 16.f; }
  friend int operator+(Fixed a, Fixed b) { return a.raw + b.raw; }
};
struct Half {
  float v;
  operator float() const { return v; }
  Half operator*(Half o) const { return {-v * o.v}; }
};
struct Index {
  int v;
  operator int() const { return v; }
  bool operator<(const Index &) const { return false; }
};
enum E { e = 2 };
struct Scale {
  Scale(E) {}
};
int operator*(Scale, const Half &) { return 77; }
TEST {
  CHECK(Fixed(1) + 2 == 48 && 2 + Fixed(1) == 48 && float(Fixed(3)) == 3);
  Half h{2};
  CHECK(h * h == -4 && h * 2 == 4 && 2. * h == 4 && -h == -2 && HAS_TYPE(h + 1, float));
  CHECK(HAS_TYPE(h + 1., double));
  Index i{1};
  int a[] = {5, 6};
  float f = 1;
  f += h;
  f *= i;
  CHECK(!(i < Index{2}) && i < 2 && a[i] == 6 && f == 3);
  switch (i) {
  case 1: f = 0;
  }
  CHECK(f == 0 && (true ? h : 1) == 2 && (true ? h : 1.5) == 2);
}
}

namespace proxies {
struct Bit {
  unsigned &word;
  int at;
  operator bool() const { return word >> at & 1; }
  Bit &operator=(bool b) {
    word = word & ~(1u << at) | b << at;
    return *this;
  }
  Bit &operator=(const Bit &o) { return *this = bool(o); }
};
struct Bits {
  unsigned word;
  Bit operator[](int i) { return {word, i}; }
  bool operator[](int i) const { return word >> i & 1; }
};
TEST {
  Bits b{};
  b[1] = true;
  b[3] = b[2] = b[1];
  b[1] = 0;
  const Bits &k = b;
  auto r = b[0];
  r = 1;
  CHECK(b.word == 13 && k[3] && b[0] + b[2] == 2);
}
}
