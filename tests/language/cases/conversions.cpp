#include "cases.hpp"

namespace integer_promotions {
TEST {
  unsigned char a = 200, b = 100;
  unsigned short w = 65535;
  bool t = true;
  CHECK(a + b == 300 && ~a == -201 && -w == -65535 && t + t == 2 && (a << 8) == 51200);
  CHECK(HAS_TYPE(+a, int) && HAS_TYPE(-t, int) && HAS_TYPE(w * w, int) && HAS_TYPE(a << 1L, int));
  CHECK(HAS_TYPE(+u'a', int) && HAS_TYPE(+U'a', unsigned) && HAS_TYPE(+L'a', int));
  CHECK(HAS_TYPE(+u8'a', int));
}
}

namespace usual_arithmetic_conversions {
TEST {
  int m = -1;
  unsigned u = 1;
  long l = -1;
  unsigned long ul = 1;
  long long ll = -1;
  CHECK(m > u && l < u && l > ul && ll > ul && m / 2u == 2147483647 && l / 2u == 0);
  CHECK(HAS_TYPE(ll + ul, unsigned long long) && HAS_TYPE(l + ll, long long));
  CHECK(HAS_TYPE(l + u, long));
  CHECK(HAS_TYPE(ul * 1.f, float) && HAS_TYPE(1.f + 1., double) && HAS_TYPE(u >> l, unsigned));
  int big = 16777217;
  CHECK(big == 16777216.f && big != 16777216. && long(m + u - 1) == 4294967295);
}
}

namespace integer_literals {
TEST {
  CHECK(HAS_TYPE(2147483647, int) && HAS_TYPE(2147483648, long) && HAS_TYPE(0x80000000, unsigned));
  CHECK(HAS_TYPE(0x100000000, long) && HAS_TYPE(0x8000000000000000, unsigned long));
  CHECK(HAS_TYPE(1uLL, unsigned long long));
  CHECK(HAS_TYPE(020000000000, unsigned) && HAS_TYPE(4294967296u, unsigned long));
  CHECK(HAS_TYPE(-2147483648, long));
  CHECK(010 == 8 && 0b101 == 5 && 0XfF == 255 && 1'000'000 == 1000000 && 0x1e + 1 == 31 && 00 == 0);
}
}

namespace floating_literals {
TEST {
  CHECK(0.1f != 0.1 && 0x1.8p1 == 3 && 1e2f == 100 && .5 == 5e-1 && 1.E+1 == 10 && 09.5 == 9.5);
  CHECK(1.00000005960464477539062500001f > 1 && 1e-45f > 0 && 4.9e-324 > 0 && 0x.8p0f == .5);
  CHECK(1 / -0.0 < 0 && 1 / (0.0 * -1) < 0 && 1 / float(-0.0) < 0 && 1 / double(-0) > 0);
}
}

namespace character_literals {
TEST {
  CHECK('\377' == -1 && '\x41' == 'A' && '\0' == 0 && '\'' == 39 && '\\' == 92 && '"' == 34);
  CHECK('\?' == 63);
  CHECK(sizeof 'a' == 1 && 'ab' == 0x6162 && u'\u00e9' == 233 && U'\U0001F600' == 0x1F600);
  CHECK(sizeof "a\0b" == 4 && "\x41" "B"[1] == 'B' && "\1011"[1] == '1' && "\xff"[0] == -1);
  CHECK(sizeof R"x(a\n)")x" == 6 && sizeof "\u00e9" == 3);
  CHECK(!same<char, signed char> && !same<long, long long> && HAS_TYPE("ab", const char (&)[3]));
}
}

namespace to_bool {
TEST {
  int even = 256;
  long high = 1L << 40;
  float half = .5f, zero = 0;
  double nan = zero / zero;
  bool a = even, b = high, c = half, d = -zero, e = nan;
  CHECK(a && b && c && !d && e && a + b + c == 3 && bool(256) && bool(.1) && !!high == 1);
  CHECK(float(a) == 1 && long(a) == 1 && (unsigned char)a == 1 && ~a == -2);
}
}

namespace narrowing_and_widening {
TEST {
  int x = 0x1ff80;
  signed char c = -2;
  unsigned u = 0xfffffffe;
  CHECK((signed char)x == -128 && (unsigned char)x == 128 && short(x) == -128);
  CHECK((unsigned short)x == 65408);
  CHECK((unsigned long)c == -2ul && (unsigned short)c == 65534 && long(u) == 4294967294);
  CHECK(long(int(u)) == -2);
}
}

namespace floats_and_integers {
TEST {
  float f = -2.9f;
  double big = 1e19, three = 3e9;
  unsigned long top = -1ul;
  unsigned u = -1u;
  CHECK(int(f) == -2 && (signed char)f == -2 && (unsigned long)big == 10000000000000000000ul);
  CHECK(unsigned(three) == 3000000000u && float(top) == 0x1p64f && double(u) == 4294967295.);
  long tie = (1L << 60) + (1L << 36) + 1;
  CHECK(float(tie) == 0x1.000002p60f && float(1152921573326323713) == 0x1.000002p60f);
  CHECK(unsigned(f + 2) == 0 && float(1e300) > 3e38f && float(1e-300) == 0);
}
}

namespace conditional_types {
TEST {
  bool t = true;
  char c = 1;
  short s = 2;
  const int k = 3;
  int i = -1;
  CHECK(HAS_TYPE(t ? c : c, char &) && HAS_TYPE(t ? c : s, int));
  CHECK(HAS_TYPE(t ? i : k, const int &));
  CHECK(HAS_TYPE(t ? 'a' : c, char) && HAS_TYPE(t ? k : 1, int));
  CHECK(HAS_TYPE(t ? &i : &k, const int *));
  CHECK((t ? i : 1u) > 0 && (t ? 1 : 2.) / 2 == .5 && HAS_TYPE(t ? &i : (void *)0, void *));
  CHECK(HAS_TYPE(t ? nullptr : &i, int *) && HAS_TYPE(t ? 0 : &i, int *));
  CHECK((t ? "a" : "bcd")[0] == 'a');
  CHECK(HAS_TYPE(t ? moved(i) : moved(i), int &&) && HAS_TYPE(t ? i : moved(i), int));
}
}

namespace casts_make_values {
TEST {
  int i = 1;
  const int &copy = int(i), &alias = (int &)i, &other = static_cast<int>(i), &plus = +i;
  const long &widened = i;
  i = 2;
  CHECK(copy == 1 && alias == 2 && other == 1 && plus == 1 && widened == 1);
  CHECK(HAS_TYPE((const int)i, int) && HAS_TYPE((int &&)i, int &&) && HAS_TYPE(void(i), void));
}
}

namespace reference_casts {
TEST {
  int i = 3;
  float f = 1;
  CHECK(static_cast<const float &>(i) == 3.f);
  CHECK((const double &)i == 3. && static_cast<long &&>(i) == 3);
  CHECK(reinterpret_cast<unsigned char &>(i) == 3 && ((unsigned char *)&f)[3] == 0x3f);
  const int &view = i;
  const_cast<int &>(view) = 4;
  CHECK(i == 4 && __builtin_bit_cast(unsigned, f) == 0x3f800000);
}
}

namespace conversion_functions {
struct Both {
  operator int() const { return 1; }
  operator double() const { return 2.5; }
};
struct Cell {
  int value;
  operator int &() { return value; }
};
struct Flag {
  explicit operator bool() const { return false; }
  operator int() const { return 7; }
};
struct Any {
  template <class T> operator T() const { return T(sizeof(T)); }
};
struct Handle {
  int *at;
  operator int *() const { return at; }
};
TEST {
  int i = Both();
  double d = Both();
  CHECK(i == 1 && d == 2.5 && (int)Both() == 1);
  Cell cell{1};
  int &inside = cell;
  inside = 5;
  const int &view = cell;
  cell.value++;
  CHECK(cell.value == 6 && view == 6 && cell + 1 == 7);
  bool copied = Flag();
  bool direct(Flag{});
  CHECK(copied && !direct && !Flag() && (Flag() ? 0 : 1) && Flag() + 1 == 8);
  short s = Any();
  double e = Any();
  CHECK(s == 2 && e == 8);
  int a[] = {1, 2};
  Handle h{a};
  CHECK(h[1] == 2 && *h == 1 && *(h + 1) == 2 && h == a && h != nullptr && h);
}
}

namespace built_in_update_through_a_conversion {
struct Cell {
  int value;
  operator int &() { return value; }
};
TEST {
  Cell cell{1};
  cell += 2;
  ++cell;
  CHECK(cell++ == 4 && cell.value == 5);
}
}

namespace conversion_hidden_by_the_derived_class {
struct Base {
  operator int() const { return 1; }
};
struct Derived : Base {
  operator int() { return 2; }
};
TEST {
  Derived d;
  int i = d;
  CHECK(i == 2);
}
}

namespace conversion_by_constness {
struct S {
  operator int() { return 1; }
  operator int() const { return 2; }
};
TEST {
  S s;
  const S k{};
  CHECK(s + 0 == 1 && k + 0 == 2 && long(s) == 1 && double(k) == 2);
}
}

namespace conversion_to_a_class {
struct To {
  int how;
  To(int how) : how(how) {}
};
struct From {
  operator To() const { return 9; }
};
struct Plain { int a, b; };
struct Maker {
  operator Plain() const { return {3, 4}; }
};
int take(const To &to) { return to.how; }
TEST {
  To a = From(), b(From{}), c = 2.9;
  Plain p = Maker(), q(Maker{}), many[] = {Maker(), 5, 6};
  CHECK(a.how == 9 && b.how == 9 && c.how == 2 && take(From()) == 9 && take('a') == 97);
  CHECK(p.b == 4 && q.b == 4 && many[0].b == 4 && many[1].b == 6);
}
}

namespace wide_integers {
TEST {
  unsigned long a = -1ul;
  unsigned __int128 p = (unsigned __int128)a * a;
  __int128 n = -5;
  CHECK((unsigned long)(p >> 64) == -2ul && (unsigned long)p == 1 && sizeof p == 16);
  CHECK(alignof(__int128) == 16);
  CHECK(n < 0 && n / 2 == -2 && n % 2 == -1 && n + a > 0 && HAS_TYPE(n + a, __int128));
  CHECK(p % 1000003 == 301656);
  CHECK(double(n) == -5 && __int128(double(a)) >> 64 == 1);
}
}

namespace conversion_templates_and_references {
struct V {
  int v;
  template <class T> explicit operator T() const { return T(v * 2); }
  operator int() const { return v; }
};
struct Ref {
  int *p;
  operator int &() const { return *p; }
};
int twice(int &x) { return x *= 2; }
TEST {
  V v{2};
  double d = v;
  int x = 2;
  CHECK(d == 2 && double(v) == 4 && int(v) == 2 && twice(Ref{&x}) == 4 && x == 4);
}
}

namespace long_double_constants {
constexpr double pi = 3.141592653589793238462643383279502884L;
TEST {
  float f = 1.5L;
  CHECK(pi == 3.141592653589793 && f == 1.5);
}
}

namespace volatile_things {
int f(int &) { return 1; }
int f(volatile int &) { return 2; }
struct S {
  int v;
  int g() volatile { return 2; }
  int g() { return 1; }
};
template <class T> T get(volatile T *p) { return *p; }
TEST {
  volatile int v = 3;
  volatile S s{1};
  volatile float a[2] = {1, 2};
  a[0] = a[0] + a[1];
  CHECK(f(v) == 2 && f(s.v) == 2 && s.g() == 2 && get(&v) == 3 && a[0] == 3 && HAS_TYPE(+v, int));
}
}
