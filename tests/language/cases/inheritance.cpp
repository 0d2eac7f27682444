#include "cases.hpp"

struct A {
  int a = 1;
  int get_a() const { return a; }
};
struct B {
  long b = 2;
  long get_b() const { return b; }
  const B *self() const { return this; }
};
struct AB : A, B { int c = 3; };
struct Deep : AB { int d = 4; };

namespace second_bases {
long by_value(B b) { return b.b; }
TEST {
  Deep d;
  B &r = d;
  B *p = &d;
  r.b = 7;
  CHECK(d.get_b() == 7 && p->b == 7 && by_value(d) == 7 && (char *)p - (char *)&d == 8);
  CHECK(d.self() == p);
  CHECK(p == &d && &d == p && static_cast<Deep *>(p) == &d && static_cast<Deep &>(r).d == 4);
  CHECK(((AB *)p)->c == 3);
  CHECK((void *)p != (void *)&d && reinterpret_cast<B *>(&d) != p && (true ? &d : p) == p);
  const B *k = p;
  CHECK((Deep *)k == &d && ((Deep &)*k).c == 3 && (B *)(const Deep *)&d == p);
  Deep *null = nullptr;
  B *base = null;
  CHECK(!base && !static_cast<Deep *>(base));
  Deep row[2];
  row->b = 5;
  B *first = row;
  B *const &bound = &d;
  CHECK(first->b == 5 && bound == p);
}
}

namespace slicing {
TEST {
  AB x, y;
  x.b = 5;
  x.c = 6;
  B sliced = x;
  static_cast<B &>(y) = x;
  CHECK(sliced.b == 5 && y.b == 5 && y.c == 3);
  y.B::operator=(B{9});
  CHECK(y.b == 9 && y.a == 1);
}
}

namespace tail_padding_is_kept {
struct Base {
  long l;
  char c;
  Base() : l(1), c(2) {}
};
struct Child : Base { char d = 3; };
struct Empty {};
struct OnEmpty : Empty { char c = 4; };
TEST {
  Child child;
  Base other;
  static_cast<Base &>(child) = other;
  (Base &)child = Base();
  OnEmpty on;
  static_cast<Empty &>(on) = Empty{};
  CHECK(sizeof(Child) == 16 && child.d == 3 && sizeof on == 1 && on.c == 4);
}
}

namespace hiding {
struct Base {
  int v = 1;
  int f(int) { return 1; }
  int g(int) { return 1; }
  int h(int) { return 1; }
  static constexpr int k = 1;
};
struct Child : Base {
  int v = 2;
  int f(double) { return 2; }
  using Base::g;
  int g(double) { return 2; }
  using Base::h;
  int h(int) { return 2; }
  int both() { return Base::v * 10 + v + Base::f(0) * 100; }
  static constexpr int k = Base::k + 1;
};
TEST {
  Child c;
  Child *p = &c;
  CHECK(c.f(1) == 2 && c.Base::f(1.) == 1 && c.g(1) == 1 && c.g(1.) == 2 && c.h(1) == 2);
  CHECK(c.v == 2 && p->Base::v == 1 && c.both() == 112 && Child::k == 2);
}
}

namespace repeated_bases {
struct Left : A {
  int left() { return a; }
};
struct Right : A {
  int right() { return a; }
};
struct Both : Left, Right {
  void set() { Right::a = 6; }
};
TEST {
  Both both;
  static_cast<Left &>(both).a = 5;
  static_cast<Right &>(both).a = 7;
  CHECK(both.left() == 5 && both.right() == 7 && sizeof both == 8);
}
}

namespace inherited_constructors {
struct Base {
  int v;
  Base(int v) : v(v) {}
  Base(int a, int b) : v(a + b) {}
  template <class T> Base(T *) : v(sizeof(T)) {}
};
struct Child : A, Base {
  using Base::Base;
  int w = 7;
  Child(int a, int b) : Base(a * b) {}
};
struct Grandchild : Child { using Child::Child; };
TEST {
  double d;
  CHECK(Child(2).v == 2 && Child(2).w == 7 && Child(2).a == 1 && Child(2, 5).v == 10);
  CHECK(Child(&d).v == 8 && Grandchild(3).v == 3);
}
}

namespace inherited_constructors_keep_the_default {
struct Base {
  int v;
  Base() : v(1) {}
  Base(int v) : v(v) {}
};
struct Child : Base {
  using Base::Base;
  int w = v + 1;
};
TEST {
  Child c, d(5), e = d;
  CHECK(c.w == 2 && d.w == 6 && e.w == 6);
}
}

namespace a_constructor_from_the_derived_class {
struct Child;
struct Base {
  int how = 0;
  Base() = default;
  Base(const Child &) : how(1) {}
};
struct Child : Base {};
struct Open {
  int how = 0;
  Open() = default;
  template <class T> Open(const T &) : how(1) {}
};
struct Below : Open {};
TEST {
  Child c;
  Base b = c;
  CHECK(b.how == 1);
  Below below;
  Open o(below);
  CHECK(o.how == 1);
}
}

namespace aggregates_with_bases {
TEST {
  AB x{{5}, {6}, 7}, y{8, 9};
  CHECK(x.a == 5 && x.b == 6 && x.c == 7 && y.b == 9 && y.c == 3);
}
}

namespace static_dispatch {
template <class Self> struct Shape {
  long pad = 0;
  int twice() const { return 2 * static_cast<const Self *>(this)->area(); }
};
struct Square : A, Shape<Square> {
  int side = 3;
  int area() const { return side * side; }
};
TEST {
  CHECK(Square().twice() == 18);
}
}

namespace closed_bases {
class Base {
protected:
  int v = 3;
  int get() const { return v; }
};
class Child : Base {
public:
  using Base::get;
  void set(int x) { v = x; }
};
struct Last final : protected Child {
  int read() {
    set(4);
    return get();
  }
};
TEST {
  Child c;
  c.set(5);
  CHECK(c.get() == 5 && Last().read() == 4);
}
}

namespace inherited_operators {
struct Base {
  int v = 2;
  int operator()(int x) const { return v * x; }
  operator int() const { return v; }
  friend int operator-(const Base &b) { return b.v + 40; }
};
struct Child : B, Base {};
TEST {
  Child c;
  c.v = 3;
  CHECK(c(2) == 6 && c + 1 == 4 && -c == 43);
}
}

namespace using_a_base_method_ranks_as_the_derived {
struct Base {
  int f(int) { return 1; }
};
struct Child : Base {
  using Base::f;
  int f(long) { return 2; }
  int f(int) const { return 3; }
};
TEST {
  Child c;
  CHECK(c.f(1) == 1 && c.f(1L) == 2);
}
}
