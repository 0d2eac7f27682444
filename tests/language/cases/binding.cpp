// Which declarations a name can see: in templates, through bases, by ADL and outside a class.
#include "cases.hpp"

namespace call_binds_where_it_is_written {
struct Base {};
struct Derived : Base {};
int f(Base) { return 1; }
int operator-(Base) { return 1; }
template <class T> int fixed(T) { return f(Derived{}); }
template <class T> int dependent(T t) { return f(t); }
template <class T> int through_auto(T t) { auto same = t; auto other = Derived{}; return f(same) * 10 + f(other); }
template <class T> int through_cast(T t) { return f(static_cast<Derived>(t)) * 10 + f((T)Derived{}); }
template <class T> int negated(T t) { return -t * 10 + -Derived{}; }
template <class... T> int each(T... t) { return (f(t) + ...); }
template <int N> int by_value() { Derived row[2]; return f(row[N]); }
template <class T> struct Holder {
  Derived plain;
  T held;
  int get() { return f(plain) * 10 + f(held); }
};
template <class T> int through_loop(T) { Derived row[1]; for (auto each : row) return f(each); return 0; }
template <class T> int through_binding(T) { Derived row[1]; auto [one] = row; return f(one); }
template <class... T> int with_pack(T... t) { return f(Derived{}, t...); }
struct Preset { int value = f(Derived{}); };
int defaulted(int value = f(Derived{})) { return value; }
int f(Derived) { return 2; }
int operator-(Derived) { return 2; }
TEST {
  Derived d;
  CHECK(fixed(0) == 1 && dependent(d) == 2);
  CHECK(through_auto(d) == 21 && through_cast(d) == 12 && negated(d) == 21);
  CHECK(each(d, d) == 4 && by_value<1>() == 1);
  CHECK(through_loop(0) == 1 && through_binding(0) == 1 && with_pack() == 2);
  CHECK(Holder<Derived>().get() == 12);
  CHECK(Preset().value == 1 && defaulted() == 1);
}
}

namespace dependent_bases_are_not_searched {
constexpr int w = 1;
template <class T> struct Base { static constexpr int w = 2; };
template <int N> struct Sized { static constexpr int w = 2; };
template <class T> struct Outer {
  using Alias = Base<T>;
  using Fixed = Base<int>;
  static constexpr int size = sizeof(T);
  struct Near { static constexpr int w = 2; };
  struct ByAlias : Alias { int get() { return w; } };
  struct ByConstant : Sized<size> { int get() { return w; } };
  struct ByNested : Near { int get() { return w; } };
  struct NotDependent : Fixed { int get() { return w; } };
};
template <template <class> class B> struct ByTemplate : B<int> { int get() { return w; } };
template <class T> struct Chosen;
template <> struct Chosen<int> : Base<int> { int get() { return w; } };
template <class T> int local(T t) {
  struct Local : Base<decltype(t)> { int get() { return w; } };
  return Local().get();
}
int plain() {
  using Alias = Base<int>;
  struct Local : Alias { int get() { return w; } };
  return Local().get();
}
TEST {
  CHECK(Outer<int>::ByAlias().get() == 1 && Outer<int>::ByConstant().get() == 1);
  CHECK(Outer<int>::ByNested().get() == 1 && Outer<int>::NotDependent().get() == 2);
  CHECK(ByTemplate<Base>().get() == 1 && Chosen<int>().get() == 2);
  CHECK(local(0) == 1 && plain() == 2);
}
}

namespace definitions_outside_have_their_own_parameters {
template <class T, int N> struct S {
  int f();
  int g();
  static const int k;
  struct In { int h(); };
};
constexpr int N = 4;
template <class U, int M> int S<U, M>::f() { return N * 10 + M; }
template <class U, int M> const int S<U, M>::k = N;
template <class U, int M> int S<U, M>::In::h() { return N * 10 + M; }
template <> int S<char, 1>::g() { return N; }
template <class A, class B> struct Swapped { int size(); };
template <class B, class A> int Swapped<B, A>::size() { return sizeof(A); }
TEST {
  CHECK(S<int, 9>().f() == 49 && S<int, 9>::k == 4 && S<int, 9>::In().h() == 49);
  CHECK(S<char, 1>().g() == 4 && Swapped<char, long>().size() == 8);
}
}

namespace associated_namespaces {
template <class T> int f(T, long) { return 0; }
namespace outer { inline namespace v1 { struct Versioned {}; } int f(Versioned, int) { return 1; } }
namespace secret { struct Open {}; namespace { int f(Open, int) { return 2; } } }
namespace parts { struct Part {}; template <class T> int f(T, int) { return 3; } template <class> struct Form {}; }
template <class T> struct Box {};
template <template <class> class> struct Mould {};
struct Boxed : Box<parts::Part> {};
struct Befriending { friend int f(Befriending, int); };
int early() { return f(Befriending(), 0); }
int f(Befriending, int) { return 4; }
TEST {
  CHECK(f(outer::Versioned(), 0) == 1 && f(secret::Open(), 0) == 0);
  CHECK(f(Box<parts::Part>(), 0) == 3 && f(Boxed(), 0) == 0 && f(Mould<parts::Form>(), 0) == 3);
  CHECK(early() == 4);
}
}

namespace qualified_names_stop_at_the_first_namespace {
namespace far { int f(int) { return 1; } }
namespace near { using namespace far; int f(long) { return 2; } }
namespace top { using namespace near; }
namespace own { int f(long) { return 3; } namespace { int f(int) { return 4; } } }
TEST { CHECK(top::f(0) == 2 && own::f(0) == 3); }
}

namespace point_of_declaration {
constexpr int n = 3;
namespace inner { enum { n = n + 1, m = n + 1 }; }
char f(long) { return 1; }
auto f(int) -> decltype(f(0)) { return 2; }
int g(long) { return 5; }
int g(int a, int b = g(0)) { return a + b; }
template <template <class> class C> int size() { return sizeof(C<int>); }
template <class T> struct Late { T a[2]; };
TEST {
  CHECK(inner::n == 4 && inner::m == 5);
  CHECK(sizeof(f(0)) == 1 && g(1) == 6 && size<Late>() == 8);
}
}

namespace members_named_like_templates {
template <class T> T min(T a, T b) { return a < b ? a : b; }
struct Box { int min, max; };
namespace lib { template <class T, int N> struct buffer { T data[N]; }; }
template <class T> struct Wrap { T held; };
struct Owner { Wrap<lib::buffer<int, 2>> buffer; };
TEST {
  Box b{1, 5};
  int x = 2, y = 1;
  CHECK(b.min < x && b.max > (y + 1));
  CHECK(b.min < 2 && 3 > (y));
  CHECK(sizeof(Owner) == 8);
}
}
