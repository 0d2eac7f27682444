#include "cases.hpp"

template <class T> struct Is {};

namespace deduction {
template <class T> Is<T> value(T);
template <class T> Is<T> ref(T &);
template <class T> Is<T> view(const T &);
template <class T> Is<T> forward(T &&);
template <class T> Is<T> pointer(T *);
template <class T> Is<T> to_const(const T *);
template <class T> Is<T> deep(const T *const *);
TEST {
  int i, a[2], *p;
  const int k = 0, table[2] = {};
  CHECK(HAS_TYPE(value(k), Is<int>) && HAS_TYPE(value(a), Is<int *>));
  CHECK(HAS_TYPE(value(table), Is<const int *>));
  CHECK(HAS_TYPE(ref(k), Is<const int>) && HAS_TYPE(ref(a), Is<int[2]>));
  CHECK(HAS_TYPE(view(table), Is<int[2]>) && HAS_TYPE(view("a"), Is<char[2]>));
  CHECK(HAS_TYPE(forward(i), Is<int &>) && HAS_TYPE(forward(1), Is<int>));
  CHECK(HAS_TYPE(forward(moved(k)), Is<const int>));
  CHECK(HAS_TYPE(pointer(&k), Is<const int>) && HAS_TYPE(to_const(&i), Is<int>));
  CHECK(HAS_TYPE(view(p), Is<int *>));
  CHECK(HAS_TYPE(deep(&p), Is<int>));
}
}

namespace auto_variables {
int &first(int *a) { return *a; }
auto by_value(int *a) { return first(a); }
decltype(auto) as_it_is(int *a) { return first(a); }
auto &by_reference(int *a) { return *a; }
TEST {
  int a[2] = {};
  const int k = 1;
  auto b = k;
  auto &c = k;
  auto &&d = a[0];
  auto &&e = 1;
  const auto *f = a;
  auto &g = a;
  CHECK(HAS_TYPE(b, int) && HAS_TYPE(c, const int &) && HAS_TYPE(d, int &) && HAS_TYPE(e, int &&));
  CHECK(HAS_TYPE(f, const int *) && sizeof g == 8);
  decltype(auto) h = b;
  decltype(auto) j = (b);
  j = 5;
  as_it_is(a) = 3;
  by_reference(a)++;
  CHECK(h == 1 && b == 5 && a[0] == 4 && HAS_TYPE(by_value(a), int));
}
}

namespace explicit_and_default_arguments {
template <class R, class T = R, int N = sizeof(T)> R scale(T x) { return x * N; }
template <class T> struct Identity { using type = T; };
template <class T> T add(T a, typename Identity<T>::type b) { return a + b; }
template <class T> T pick(T a = 7) { return a; }
template <class T, class U = T *, int N = 2> struct S { U items[N]; };
TEST {
  CHECK(scale<int>(1.5) == 12 && scale<int, int>(1.5) == 4 && scale<char, short, 3>(2) == 6);
  CHECK(add(1, 2.9) == 3 && pick<long>() == 7);
  CHECK(sizeof(S<char>) == 16 && same<S<int>, S<int, int *, 1 + 1>> && !same<S<int>, S<const int>>);
}
}

namespace value_parameters {
enum class Mode { a, b };
template <int N> constexpr int number = N;
template <unsigned char C, bool B, Mode M, long L> long mix() { return C + B + int(M) + L; }
template <auto V> auto get() { return V; }
template <class T, T V> struct Constant { static constexpr T value = V; };
template <unsigned N> bool wraps() { return N - 2 > 0; }
template <class T, int N> int length(T (&)[N]) { return N; }
template <class T, unsigned long R, unsigned long C> int shape(const T (&)[R][C]) {
  return R * 10 + C;
}
TEST {
  int a[3], grid[2][5];
  CHECK(number<-1> == -1 && number<(2 > 1)> == 1 && number<'a'> == 97);
  CHECK(mix<255, true, Mode::b, -1>() == 256 && wraps<1>());
  CHECK(HAS_TYPE(get<'a'>(), char) && HAS_TYPE(get<97>(), int) && HAS_TYPE(get<97u>(), unsigned));
  CHECK(get<Mode::b>() == Mode::b);
  CHECK(Constant<short, -3>::value == -3 && length(a) == 3 && shape(grid) == 25);
  CHECK(length("abc") == 4);
}
}

namespace member_templates {
template <class T> struct Box {
  T v;
  template <class U> Box<U> as() const { return {U(v)}; }
  template <int N> T times() const;
  template <class U> struct Pair {
    T a;
    U b;
    U sum() const { return a + b; }
  };
  template <class U> using Other = Box<U>;
  static const int size;
  T never() { return v.missing(); }
};
template <class T> template <int N> T Box<T>::times() const { return v * N; }
template <class T> const int Box<T>::size = sizeof(T);
template <class T> int use(Box<T> *b) {
  typename Box<T>::template Pair<int> p{b->v, 1};
  return b->template as<int>().template times<2>() + p.sum();
}
TEST {
  Box<double> b{2.5};
  CHECK(use(&b) == 7 && b.times<2>() == 5 && Box<short>::size == 2);
  CHECK(sizeof(Box<int>::Other<char>) == 1);
}
}

namespace dependent_bases {
int f() { return 1; }
constexpr int v = 1;
template <class T> struct Base {
  int f() { return 2; }
  int v = 2;
  using type = T;
};
template <class T> struct Child : Base<T> {
  using typename Base<T>::type;
  Child() : Base<T>() {}
  int plain() { return f() * 10 + v; }
  type member() { return this->f() * 10 + Base<T>::v; }
};
template <class T> struct Mixin : T {
  int plain() { return f(); }
};
TEST {
  Child<int> c;
  CHECK(c.plain() == 11 && c.member() == 22 && Mixin<Base<int>>().plain() == 1);
}
}

namespace injected_names {
template <class T> struct S {
  T v;
  S twice() const {
    S s = *this;
    s.v *= 2;
    return s;
  }
  S<char> narrow() const { return {char(v)}; }
  friend S operator+(S a, S b) { return {T(a.v + b.v)}; }
};
TEST {
  S<int> s{200};
  CHECK((s.twice() + s).v == 600 && (s.narrow() + S<char>{1}).v == -55);
}
}

namespace deduction_through_classes {
template <class T, int N> struct Vec { T v[N]; };
struct Three : Vec<short, 3> {};
template <class T, int N> int size(const Vec<T, N> &) { return N * sizeof(T); }
template <class T> int nested(Vec<Vec<T, 2>, 2> *) { return sizeof(T); }
template <class T> using Two = Vec<T, 2>;
template <class T> int aliased(Two<T>) { return sizeof(T); }
template <int N> Vec<int, N + 1> grow(Vec<int, N>) { return {}; }
TEST {
  Two<Two<char>> m;
  CHECK(size(Three()) == 6 && nested(&m) == 1 && aliased(Two<long>()) == 8);
  CHECK(size(grow(Two<int>())) == 12);
}
}

namespace template_template_parameters {
template <class T> struct Twice {
  T operator()(T x) const { return 2 * x; }
};
template <template <class> class F, class T> T apply(T x) { return F<T>()(x); }
template <template <class> class F> struct Holder { F<int> f; };
TEST {
  CHECK(apply<Twice>(1.25) == 2.5 && Holder<Twice>().f(1.25) == 2);
}
}

namespace deduced_template_template_parameters {
template <class T> struct Box { T v; };
template <template <class> class F, class T> F<char> rebind(F<T>) { return {}; }
TEST {
  CHECK(sizeof rebind(Box<long>()) == 1);
}
}

namespace class_argument_deduction {
template <class A, class B> struct Pair {
  A a;
  B b;
  Pair(A a, const B &b) : a(a), b(b) {}
};
template <class T> struct Box {
  T v;
  Box(T v) : v(v) {}
};
template <class T> Box(T *) -> Box<const T *>;
template <class T = char> struct Empty { T v; };
template <class T, int N> struct Array { T v[N]; };
template <class T, class... U> Array(T, U...) -> Array<T, 1 + sizeof...(U)>;
TEST {
  int i;
  Pair p(1, 2.5);
  Pair q = p;
  Box b{1.f};
  Box c{&i};
  Box d{b};
  Empty e;
  Array a{1, 2, 3};
  CHECK(HAS_TYPE(q, Pair<int, double>) && HAS_TYPE(b, Box<float>) && HAS_TYPE(c, Box<const int *>));
  CHECK(HAS_TYPE(d, Box<float>));
  CHECK(sizeof e == 1 && a.v[2] == 3 && sizeof a == 12 && Pair{'a', 1}.a == 'a');
}
}

namespace constexpr_if {
template <class T> auto describe(T x) {
  if constexpr (sizeof(T) == 1) return 1.5;
  else if constexpr (same<T, int *>) return *x;
  else return x.v;
}
template <int N> int sum() {
  if constexpr (N == 0) return 0;
  else return N + sum<N - 1>();
}
struct S { long v; };
TEST {
  int i = 3;
  CHECK(describe('a') == 1.5 && describe(&i) == 3 && describe(S{4}) == 4 && sum<10>() == 55);
}
}

namespace abbreviated_templates {
auto add(auto a, const auto &b) { return a + b; }
template <class T> T scaled(T a, auto b) { return a * b; }
TEST {
  CHECK(add(1, .5) == 1.5 && add('a', 1) == 98 && scaled<int>(2.9, 1.5) == 3);
}
}

namespace each_instance_has_its_own_statics {
template <int N> const int *table() {
  static const int values[] = {N, N + 1};
  return values;
}
template <class T> int local() {
  struct L { T v; };
  enum { size = sizeof(L) };
  return size;
}
template <class T> constexpr T third = T(1) / 3;
TEST {
  CHECK(table<1>()[1] == 2 && table<5>()[1] == 6 && table<1>() == table<1>());
  CHECK(local<char>() + local<long>() == 9 && third<float> != third<double>);
}
}

namespace declared_before_defined {
template <class T, int N = 2> struct S;
template <class T> T f(T, int = 3);
template <class U, int M> struct S { U v[M]; };
template <class U> U f(U x, int y) { return x + y; }
template long f<long>(long, int);
template struct S<char, 5>;
TEST {
  CHECK(sizeof(S<int>) == 8 && f(1) == 4 && f(1L) == 4 && sizeof(S<char, 5>) == 5);
}
}

namespace friend_templates {
template <class T> class S {
  T v = 2;
  template <class U> friend class S;
  template <class U> friend U get(const S<U> &);

public:
  template <class U> T plus(S<U> o) { return v + o.v; }
};
template <class U> U get(const S<U> &s) { return s.v; }
TEST {
  CHECK(S<int>().plus(S<char>()) == 4 && get(S<long>()) == 2);
}
}

namespace initializer_sees_template_parameters {
constexpr int N = 1;
template <int N> struct A {
  int v = N;
  static constexpr int k = N;
  struct In { int w = N; };
  int f(int x = N) { return x; }
  template <int M> int g(int x = N + M) { return x; }
};
template <int N> struct B : A<N + 1> {
  int own = N;
  int h() { return N; }
};
struct Base {
  static constexpr int N = 50;
  using T = char;
};
template <int N, class T> struct C : Base {
  int h() { return N + sizeof(T); }
};
TEST {
  B<5> b;
  CHECK(b.v == 6 && b.own == 5 && b.h() == 5 && b.f() == 6 && b.g<1>() == 7 && B<5>::In().w == 6);
  CHECK(C<1, long>().h() == 51);
}
}

namespace typedef_scopes {
template <class T> struct A {
  typedef T type;
  struct B { typedef type *type2; };
};
struct C : A<char> {
  type t;
  B::type2 p;
};
template <class T> using Ptr = T *;
template <class T> using Ref = T &;
TEST {
  CHECK(sizeof(C) == 16 && same<const Ptr<int>, int *const> && same<Ref<int &&>, int &>);
  CHECK(same<Ptr<const int>, const int *> && same<Ptr<int[2]>, int (*)[2]>);
}
}

namespace template_values_convert {
template <int N> struct I { static constexpr long v = N; };
template <bool B> int b() { return B; }
template <unsigned long N> long neg() { return -N / 2; }
template <char C> int size() { return sizeof(C); }
enum E { three = 3 };
template <int N> struct Of {};
template <int N> auto type(Of<N>) { return N; }
template <class T, short N> auto bound(T (&)[N]) { return N; }
template <unsigned N> int shift() { return -1 < N; }
TEST {
  int a[2];
  CHECK(I<three>::v == 3 && same<I<three>, I<3u>> && b<1>() == 1 && neg<2>() > 0);
  CHECK(size<65>() == 1 && HAS_TYPE(bound(a), short) && shift<1>() == 0);
}
}

namespace friend_operators_of_templates {
template <class T> struct S;
template <class T> S<T> operator+(const S<T> &, const S<T> &);
template <class T> struct S {
  T v;
  friend S operator+ <>(const S &, const S &);
  friend int g(S) { return sizeof(T); }
  template <class U> friend int h(S, U) { return sizeof(T) * 10 + sizeof(U); }
};
template <class T> S<T> operator+(const S<T> &a, const S<T> &b) { return {a.v + b.v}; }
TEST {
  CHECK((S<int>{1} + S<int>{2}).v == 3 && g(S<char>()) == 1 && g(S<long>()) == 8);
  CHECK(h(S<char>(), 1) == 14 && h(S<short>(), 'a') == 21);
}
}
