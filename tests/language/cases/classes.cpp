#include "cases.hpp"

namespace passing_by_value {
struct S {
  char c;
  double d;
  int a[3];
};
S changed(S s) {
  s.a[1]++;
  s.c = 'z';
  return s;
}
int both(S a, S &b) {
  b.c = 1;
  return a.c;
}
TEST {
  S s{'a', 1, {1, 2, 3}}, t = changed(changed(s));
  CHECK(s.a[1] == 2 && t.a[1] == 4 && changed(s).a[1] == 3 && both(s, s) == 'a' && s.c == 1);
}
}

namespace qualified_methods {
struct S {
  mutable int calls = 0;
  int which() { return 1; }
  int which() const {
    calls++;
    return 2;
  }
  int kind() & { return 1; }
  int kind() const & { return 2; }
  int kind() && { return 3; }
  int through() const { return which(); }
  S &self() { return *this; }
};
TEST {
  S s;
  const S k;
  const S *p = &s;
  CHECK(s.which() == 1 && k.which() == 2 && p->which() == 2 && s.through() == 2 && s.calls == 2);
  CHECK(k.calls == 1);
  CHECK(s.kind() == 1 && k.kind() == 2 && S().kind() == 3 && moved(k).kind() == 2);
  CHECK(S().self().kind() == 1);
  CHECK(HAS_TYPE(p->calls, int) && HAS_TYPE((p->calls), int &) && HAS_TYPE((S().calls), int &&));
}
}

namespace static_members {
struct S {
  static const int a = 1;
  static constexpr double b = 2.5;
  static const int c;
  static constexpr int table[] = {4, 5};
  static inline const int d = 6;
  enum { e = 7 };
  char only;
  static int twice(int x) { return 2 * x; }
};
const int S::c = a + 2;
TEST {
  S s[2] = {};
  int i = 0;
  CHECK(S::a + s->b + S::c + S::table[1] + S::d + s->e == 24.5 && sizeof(S) == 1);
  CHECK(sizeof(S::only) == 1);
  CHECK(s[i++].twice(2) == 4 && i == 1);
  CHECK(s[i++].a == 1 && i == 2);
}
}

namespace out_of_line_members {
struct S {
  struct Inner;
  using T = long;
  int v;
  S();
  explicit S(T);
  ~S();
  T get(T add = 3) const;
  static T make();
  operator T() const;
  S &operator+=(T);
};
struct S::Inner {
  T w;
  T twice() const;
};
S::S() : S(make()) {}
S::S(T x) : v(x) {}
S::~S() {}
auto S::get(T more) const -> T { return v + more; }
S::T S::make() { return 4; }
S::operator T() const { return -v; }
S &S::operator+=(T x) {
  v += x;
  return *this;
}
inline S::T S::Inner::twice() const { return 2 * w; }
TEST {
  S s;
  s += 1;
  CHECK(s.get() == 8 && long(s) == -5 && S::Inner{4}.twice() == 8);
}
}

namespace defaulted_out_of_line {
struct S {
  int v = 2;
  S();
  S(const S &);
  S &operator=(const S &);
};
S::S() = default;
S::S(const S &) = default;
S &S::operator=(const S &) = default;
TEST {
  S a;
  a.v++;
  S b = a, c;
  c = b;
  CHECK(b.v == 3 && c.v == 3);
}
}

namespace friends {
class Secret {
  int v = 4;
  friend int peek(const Secret &);
  friend struct Pal;
  friend int hidden(Secret s) { return s.v + 1; }
  template <class T> friend T as(const Secret &s) { return s.v; }

public:
  struct Nested {
    static int get(const Secret &s) { return s.v; }
  };
};
int peek(const Secret &s) { return s.v; }
struct Pal {
  static int get(Secret s) { return s.v; }
};
TEST {
  Secret s;
  CHECK(peek(s) == 4 && hidden(s) == 5 && Pal::get(s) == 4 && Secret::Nested::get(s) == 4);
  CHECK(as<long>(s) == 4);
}
}

namespace local_classes {
TEST {
  const int n = 3;
  struct Local {
    int a[n];
    int size() const { return n; }
    struct Deep { char c; } deep;
  } local{{1, 2, 3}, {4}};
  struct { int x, y; } unnamed{1, 2}, other = unnamed;
  typedef struct { short s; } Alias;
  CHECK(local.size() == 3 && local.deep.c == 4 && other.y == 2 && sizeof(Alias) == 2);
  {
    struct Local { char c; };
    CHECK(sizeof(Local) == 1);
  }
}
}

namespace linked_nodes {
struct Node;
int total(const Node *);
struct Node {
  int v;
  struct Node *next;
};
int total(const Node *n) {
  int sum = 0;
  for (; n; n = n->next) sum += n->v;
  return sum;
}
TEST {
  Node c{3}, b{2, &c}, a{1, &b};
  CHECK(total(&a) == 6 && a.next->next->v == 3);
}
}

namespace copy_constructor_overloads {
struct S {
  int how = 0;
  S() {}
  S(S &) : how(1) {}
  S(const S &) : how(2) {}
};
struct Greedy {
  int how = 0;
  Greedy() {}
  template <class T> Greedy(T &&) : how(1) {}
};
struct Modest {
  int how = 0;
  Modest() {}
  template <class T> Modest(const T &) : how(1) {}
};
struct Holder {
  S s;
  Greedy g;
};
TEST {
  S s;
  const S k;
  Greedy g;
  const Greedy h;
  Modest m;
  Holder a, b = a;
  CHECK(S(s).how == 1 && S(k).how == 2);
  CHECK(Greedy(g).how == 1 && Greedy(h).how == 0 && Modest(m).how == 0);
  CHECK(b.s.how == 2 && b.g.how == 0);
}
}

namespace a_variadic_constructor_outbids_the_copy {
struct S {
  int how = 0;
  S() {}
  template <class... T> S(T &&...) : how(1) {}
};
TEST {
  S s;
  S t(s);
  CHECK(t.how == 1);
}
}

namespace assignment_overloads {
struct ByValue {
  int v;
  ByValue &operator=(ByValue o) {
    v = o.v + 1;
    return *this;
  }
};
struct FromInt {
  int v;
  void operator=(int x) { v = x * 2; }
};
struct Greedy {
  int v;
  template <class T> void operator=(T &&) { v = -1; }
};
struct Outer {
  ByValue b;
  FromInt f;
  unsigned bits : 3;
  unsigned : 2;
};
TEST {
  ByValue a{1}, b{};
  b = a;
  FromInt f{1}, g{};
  g = f;
  f = 4;
  Greedy x{1}, y{2};
  x = y;
  CHECK(b.v == 2 && g.v == 1 && f.v == 8 && x.v == -1);
  Outer o{{1}, {2}, 3}, p{};
  p = o;
  CHECK(p.b.v == 2 && p.f.v == 2 && p.bits == 3);
}
}

namespace members_used_before_their_declaration {
constexpr int later = 1;
struct S {
  int get() const { return later + helper() + Inner{}.v; }
  int first = size;
  int helper(int x = size) const { return x; }
  int later = 10;
  static constexpr int size = 100;
  struct Inner { int v = 1000; };
};
TEST {
  CHECK(S().get() == 1110 && S().first == 100);
}
}

namespace arrays_in_classes {
struct M {
  float m[2][2];
  float *operator[](int i) { return m[i]; }
  const float *operator[](int i) const { return m[i]; }
};
M mul(const M &a, const M &b) {
  M r{};
  for (int i = 0; i < 2; i++)
    for (int j = 0; j < 2; j++)
      for (int k = 0; k < 2; k++) r[i][j] += a[i][k] * b[k][j];
  return r;
}
struct Q {
  float x, y;
  Q(float x, float y) : x(x), y(y) {}
  Q operator*(const Q &o) const { return Q(x * o.x - y * o.y, x * o.y + y * o.x); }
  Q &operator*=(const Q &o) { return *this = *this * o; }
};
TEST {
  M a{{{1, 2}, {3, 4}}};
  a = mul(a, a);
  Q q(1, 2);
  q *= q;
  q = true ? Q(q.y, q.x) : q;
  CHECK(a[1][1] == 22 && a[0][1] == 10 && q.x == 4 && q.y == -3);
}
}

namespace arguments_are_copied_when_evaluated {
struct P { int v; };
struct Two {
  int a, b;
  Two(P p, int x) : a(p.v), b(x) {}
};
int change(P p, P *to) {
  to->v = 9;
  return p.v;
}
const P &pick(const P &p) { return p; }
TEST {
  P p{1};
  Two t{p, p.v = 5};
  CHECK(t.a == 1 && change(p, &p) == 5);
  P q{1};
  p = (q.v = 3, q);
  CHECK(p.v == 3);
  auto c = pick(q);
  c.v++;
  CHECK(q.v == 3);
}
}

namespace const_objects_and_mutable_members {
struct S {
  mutable int n;
  int get() const { return ++n; }
};
TEST {
  const S s{1};
  s.get();
  CHECK(s.n == 2);
}
}

namespace sizes_of_things {
struct E {};
struct F { E a, b; };
struct G : E {
  E e;
  int i;
};
struct R {
  int &r;
  char c;
};
struct Flex {
  int n;
  double d[];
};
TEST {
  CHECK(sizeof(E) == 1 && sizeof(F) == 2 && sizeof(G) == 8 && sizeof(R) == 16 && sizeof(Flex) == 8);
  CHECK(sizeof(wchar_t) == 4 && sizeof(long double) == 16);
}
}

namespace const_return_values {
struct S {
  int f() { return 1; }
  int f() const { return 2; }
};
const S make() { return {}; }
TEST {
  S s;
  const S k;
  CHECK(make().f() == 2 && static_cast<const S>(s).f() == 2);
  CHECK((true ? s : k).f() == 2);
  CHECK((true ? S() : k).f() == 2);
  CHECK((0, make()).f() == 2);
}
}
