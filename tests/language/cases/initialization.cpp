#include <initializer_list>

#include "cases.hpp"

// Fills an object with garbage, so that a second turn of a loop shows what was left uninitialised.
template <class T> void soil(T &object) {
  for (unsigned long i = 0; i < sizeof object; i++) ((volatile unsigned char *)&object)[i] = 0x55;
}

namespace scalars {
TEST {
  int a(1), b{2}, c = {3}, d{}, e = int(), f = {};
  double g{1};
  char h{65};
  auto i{5L};
  auto j(2.f);
  CHECK(a + b + c == 6 && !d && !e && !f && g == 1 && h == 'A' && HAS_TYPE(i, long));
  CHECK(HAS_TYPE(j, float));
  a = {};
  b = {7};
  CHECK(a == 0 && b == 7);
}
}

namespace the_rest_is_zero {
struct S {
  char c;
  double d;
  int *p;
  int a[3];
};
TEST {
  for (int turn = 0; turn < 2; turn++) {
    int a[40] = {1};
    S s{1}, many[3] = {{1}}, made = S();
    char text[8] = "ab";
    float grid[3][3] = {{1}, {2}};
    CHECK(!a[1] && !a[39] && !s.d && !s.p && !s.a[2] && !many[0].a[0] && !many[2].a[2]);
    CHECK(!made.a[1]);
    CHECK(!text[2] && !text[7] && !grid[0][2] && grid[1][0] == 2 && !grid[2][2]);
    soil(a);
    soil(s);
    soil(many);
    soil(made);
    soil(text);
    soil(grid);
  }
}
}

namespace value_initialization {
struct Sets { int v = 5; };
struct Mixed {
  int plain;
  Sets sets;
  Mixed() = default;
};
struct Base { int b; };
struct Child : Base {
  int c, a[2];
  Mixed m;
  Child() : Base(), c(), a(), m() {}
};
class Closed {
  int hidden;
  Sets sets;

public:
  int get() const { return hidden + sets.v; }
};
TEST {
  for (int turn = 0; turn < 2; turn++) {
    Mixed m{}, n = Mixed(), list[2] = {};
    Child c;
    Closed closed{}, row[2]{};
    CHECK(!m.plain && m.sets.v == 5 && !n.plain && !list[1].plain && list[1].sets.v == 5);
    CHECK(!c.b && !c.c && !c.a[1] && !c.m.plain && closed.get() == 5 && row[1].get() == 5);
    soil(m);
    soil(n);
    soil(list);
    soil(c);
    soil(closed);
    soil(row);
  }
}
}

namespace elided_braces {
struct P { int x, y; };
struct S {
  P p;
  int a[2];
  P q[2];
};
struct Named {
  char name[4];
  int id;
};
TEST {
  S s = {1, 2, 3, 4, 5, 6, 7}, t = {P{1, 2}, {3}, 5, 6, P{7, 8}};
  int grid[][2] = {1, 2, 3};
  P ps[] = {1, 2, {3}, 5};
  CHECK(s.a[0] == 3 && s.q[1].x == 7 && !s.q[1].y && !t.a[1] && t.q[0].y == 6 && t.q[1].y == 8);
  CHECK(sizeof grid == 16 && grid[1][0] == 3 && sizeof ps == 24 && ps[2].x == 5);
  Named names[] = {"ab", 1, {"cd", 2}, {{'e'}, 3}};
  char words[][3] = {"a", "bc"};
  const char *texts[] = {"xyz"};
  CHECK(names[0].id == 1 && names[1].name[1] == 'd' && names[2].id == 3 && words[1][1] == 'c');
  CHECK(sizeof texts == 8);
  unsigned char bytes[] = "\xff";
  char braced[] = {"ab"};
  bool truth[] = {"ab"[0] == 'a'};
  CHECK(bytes[0] == 255 && sizeof braced == 3 && sizeof truth == 1);
}
}

namespace designators {
struct P { int x = 1, y = 2, z = 3; };
struct S {
  int a;
  P p;
  float f[2];
};
int sum(P p) { return p.x + p.y + p.z; }
TEST {
  S s{.p = {.y = 7}, .f{1, 2}};
  CHECK(!s.a && s.p.x == 1 && s.p.y == 7 && s.p.z == 3 && s.f[1] == 2 && sum({.z = 10}) == 13);
}
}

namespace default_member_initializers {
struct S {
  int a = 1, b{a + 1}, c[2] = {b, b * 2};
  S() {}
  S(int a) : a(a) {}
  S(char) : b(9) {}
};
struct One { int v = 7; };
TEST {
  CHECK(S().c[1] == 4 && S(5).c[0] == 6 && S('x').c[1] == 18);
  One ones[3] = {{1}}, bare[2][2];
  CHECK(ones[0].v == 1 && ones[2].v == 7 && bare[1][1].v == 7);
}
}

namespace aggregate_defaults_see_earlier_members {
struct S {
  int a;
  int b = a * 2;
  int *self = &a;
};
TEST {
  S s{4};
  CHECK(s.b == 8 && s.self == &s.a);
}
}

namespace aggregate_defaults_inside_a_method {
struct S {
  int a = 1;
  int b = a * 2;
  int other() const {
    S s{10};
    return s.b;
  }
};
TEST {
  CHECK(S{3, 0}.other() == 20);
}
}

namespace assignment_from_itself {
struct P { int x, y; };
P flipped(const P &p) { return {p.y, p.x}; }
TEST {
  P p{1, 2};
  p = {p.y, p.x};
  CHECK(p.x == 2 && p.y == 1);
  p = flipped(p);
  CHECK(p.x == 1 && p.y == 2);
  p = P{p.y, p.x};
  p = p;
  CHECK(p.x == 2 && p.y == 1);
  int a[3] = {1, a[0] + 1, a[1] + 1};
  CHECK(a[2] == 3);
  p = (P){5, 6};
  CHECK(p.y == 6);
}
}

namespace parenthesised_aggregates {
struct P {
  int x;
  double y;
};
TEST {
  P p(1.9, 2), q(3);
  CHECK(p.x == 1 && p.y == 2 && q.x == 3 && !q.y && P(4, 5).y == 5);
}
}

namespace explicit_constructors {
struct S {
  int how;
  explicit S(int) : how(1) {}
  S(long) : how(2) {}
  S(int, int) : how(3) {}
};
S make() { return {1, 2}; }
TEST {
  S a(1), b = 1, c{1}, d = {1, 2};
  CHECK(a.how == 1 && b.how == 2 && c.how == 1 && d.how == 3 && ((S)1).how == 1);
  CHECK(static_cast<S>(1).how == 1 && make().how == 3);
}
}

namespace default_arguments_of_constructors {
struct S {
  int v;
  S(int v = 3) : v(v) {}
};
struct Holder {
  S s, many[2];
  int x;
};
struct Copy {
  int v;
  Copy() : v(0) {}
  Copy(const Copy &o, int add = 1) : v(o.v + add) {}
};
TEST {
  S s, list[3] = {1};
  Holder h, g{};
  Copy a, b = a, c = b;
  CHECK(s.v == 3 && list[0].v == 1 && list[2].v == 3 && h.many[1].v == 3 && g.s.v == 3 && c.v == 2);
}
}

namespace members_are_set_in_declared_order {
struct S {
  int a, b;
  int &r;
  const int k;
  S(int a, int &r) : b(this->a + a), a(a * 2), r(r), k{r} {}
};
TEST {
  int x = 5;
  S s(1, x);
  s.r++;
  S t = s;
  t.r++;
  CHECK(s.b == 3 && x == 7 && t.k == 5);
}
}

namespace each_element_gets_its_own_temporaries {
struct Mark {
  int *count = nullptr;
  ~Mark() { ++*count; }
};
struct Self {
  Self *at = this;
  int deaths = 0;
  Self(Mark &&m = Mark()) { m.count = &deaths; }
};
TEST {
  Self all[3];
  CHECK(all[2].at == all + 2 && all[0].deaths == 1 && all[2].deaths == 1);
}
}

namespace initializer_lists {
struct S {
  int how;
  S() : how(0) {}
  S(int, int) : how(-1) {}
  S(std::initializer_list<int> l) : how(l.size()) {}
};
int sum(std::initializer_list<double> list) {
  double s = 0;
  for (double x : list) s += x;
  return s;
}
TEST {
  CHECK(S{1, 2}.how == 2 && S(1, 2).how == -1 && S{}.how == 0 && S{7}.how == 1);
  CHECK(S({1, 2, 3}).how == 3);
  int n = 0;
  for (int x : {1, 2, 3}) n = n * 10 + x;
  CHECK(n == 123 && sum({1, 2.5, 3.5f}) == 7 && sum({}) == 0);
}
}

namespace a_list_parameter_wins {
int f(int) { return 1; }
int f(std::initializer_list<long>) { return 2; }
TEST {
  CHECK(f({1}) == 2 && f(1) == 1);
}
}

namespace defaulted_and_nested_value_init {
struct In {
  int v;
  In() : v(3) {}
};
struct Out {
  In in;
  int z;
};
struct Der : Out { int w; };
template <class T> T make() { return T(); }
template <class T> struct W {
  T t{};
  T u = T();
  T a[2] = {};
};
TEST {
  CHECK(make<Der>().in.v == 3 && !make<Der>().w && !make<int *>() && W<Out>().a[1].in.v == 3);
  CHECK(!W<float>().u);
}
}
