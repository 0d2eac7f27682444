// What makes a candidate viable, and the exact types that such choices rest on.
#include "cases.hpp"

namespace deduction_needs_one_base {
template <class T> struct Base {};
struct Both : Base<int>, Base<long> {};
template <class T> int f(Base<T> *) { return 1; }
int f(void *) { return 2; }
template <class... A, class B> int leading(A..., B) { return sizeof...(A); }
TEST { CHECK(f((Both *)outcomes) == 2 && leading(1) == 0); }
}

namespace partial_ordering {
template <class T> struct Id { using type = T; };
template <class T> int f(T) { return 1; }
template <class T> int f(typename Id<T>::type) { return 2; }
template <class T, class U> int g(T, U) { return 1; }
template <class T> int g(decltype(nullptr), const T &) { return 2; }
template <class T> int h(T (&row)[2]);
template <class T> int h(T (&row)[2]) { return 3; }
TEST {
  int row[2];
  CHECK(f<int>(1) == 2 && g(nullptr, 1) == 2 && h(row) == 3);
}
}

namespace nearly_equal_conversions {
struct A {};
struct B : A {};
struct X {};
struct Both : B, X {};
int f(const int *const *) { return 1; }
int f(int *const *) { return 2; }
int g(const X &) { return 1; }
int g(A &&) { return 2; }
TEST { CHECK(f((int **)outcomes) == 2 && g(Both()) == 2); }
}

namespace template_template_parameters {
template <class, class = int> struct Defaulted {};
template <class, class> struct Two {};
template <template <class> class> int f(int) { return 1; }
template <template <class, class> class> int f(long) { return 2; }
template <class> constexpr int one = 0;
template <template <class> class C, class T> constexpr int one<C<T>> = 1;
TEST {
  CHECK(f<Two>(0) == 2 && f<Defaulted>(0) == 1);
  CHECK(one<Defaulted<char>> == 1 && one<Defaulted<char, long>> == 0 && one<Two<int, int>> == 0);
}
}

namespace member_templates_outside {
template <class T> struct Outer {
  template <class U> struct In { static constexpr int v = 1; };
  template <class U> struct In<U *> { static constexpr int v = 2; };
  template <class U> struct Later;
};
template <> template <class U> struct Outer<char>::In { static constexpr int v = 3; };
template <class T> template <class U> struct Outer<T>::Later { char bytes[sizeof(T) + sizeof(U)]; };
template <class T> struct Base { int f() { return 1; } };
int f() { return 2; }
template <class T> struct Derived : Base<T> { int g(); };
template <class T> int Derived<T>::g() { return f(); }
template <> int Derived<char>::g() { return f(); }
TEST {
  CHECK(Outer<int>::In<int *>::v == 2 && Outer<char>::In<int *>::v == 3);
  CHECK(sizeof(Outer<int>::Later<long>) == 12);
  CHECK(Derived<int>().g() == 2 && Derived<char>().g() == 1);
}
}

namespace a_class_parameter_does_not_forward {
template <class T> struct Held { Held(T &&) {} Held(const T &) {} };
TEST {
  int i = 0;
  Held held(i);
  CHECK(HAS_TYPE(held, Held<int>));
}
}

namespace implicitly_deleted_members {
struct Unique { Unique() = default; Unique(const Unique &) = delete; Unique(Unique &&) = default; };
struct Owner { Unique part; };
struct Bound { int &to; };
template <class T> concept Copies = requires(const T &t) { T(t); };
template <class T> concept Defaults = requires { T(); };
template <class T> concept Narrows = requires(T t) { bool{t}; };
template <class T> concept Orders = requires(T t) { t < nullptr; };
TEST {
  CHECK(!Copies<Owner> && Copies<Bound> && !Defaults<Bound> && Defaults<Owner>);
  CHECK(!Narrows<int *> && !Orders<int *>);
  CHECK(__is_trivially_copyable(Unique) && !__is_trivially_copyable(int &));
}
}

namespace constrained_destructors {
template <class T> struct Loud {
  Log &log;
  ~Loud() requires (sizeof(T) == 4) { log.add(1); }
  ~Loud() { log.add(2); }
};
TEST {
  Log log;
  { Loud<int> a{log}; }
  { Loud<long> b{log}; }
  CHECK(log.take() == 12);
}
}

namespace conversion_functions {
struct Ref { int n = 3; operator int &() { return n; } };
struct Base { operator int() { return 1; } operator double() { return 4; } };
struct Hiding : Base { operator int() const { return 2; } };
TEST {
  Ref ref;
  int other = 0;
  (outcomes ? ref : other) = 5;
  int hidden = Hiding();
  CHECK(ref.n == 5 && hidden == 4);
}
}

namespace copies_in_lambdas_are_const {
struct S {
  int which() { return 1; }
  int which() const { return 2; }
  int nested() { return [*this] { return [this] { return which(); }(); }(); }
};
struct Refers { int &to; };
TEST {
  int i = 0;
  auto [to] = Refers{i};
  CHECK(S().nested() == 2 && HAS_TYPE(to, int &));
  CHECK([=] { return HAS_TYPE((i), const int &) && HAS_TYPE(i, int); }());
}
}

namespace using_enum {
constexpr int x = 1;
enum class E { x = 7 };
namespace inner { int before() { return (int)x; } using enum E; int after() { return (int)x; } }
struct S { using enum E; int get() { return (int)x; } };
int local() { using enum E; return (int)x; }
TEST { CHECK(inner::before() == 1 && inner::after() == 7 && S().get() == 7 && local() == 7); }
}

namespace a_range_needs_both_members {
struct Half { int row[2] = {6, 7}; int *begin() { return row + 1; } };
int *begin(Half &half) { return half.row; }
int *end(Half &half) { return half.row + 2; }
TEST {
  int sum = 0;
  for (Half half; int each : half) sum += each;
  CHECK(sum == 13);
}
}

namespace more_alignments {
template <class... T> struct Widest { alignas(T...) char c; };
struct Bits { char c; __attribute__((aligned(8))) int x : 3; };
struct Small { unsigned u : 5; };
TEST {
  auto [u] = Small{3};
  CHECK(sizeof(Widest<char, long, int>) == 8 && sizeof(Bits) == 16 && u - 40 < 0);
}
}
