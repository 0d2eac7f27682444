// Declarations that nearly match: specialisations, constrained templates and rewritten operators.
#include "cases.hpp"

template <class T> concept Small = sizeof(T) <= 4;
template <class T> concept Tiny = Small<T> && sizeof(T) == 1;
template <class T> concept Flagged = T::value;

namespace specializations_need_all_their_arguments {
template <auto V> int size() { return sizeof(V); }
template <> int size<1>() { return 100; }
template <class T, bool Fast = false> int mode(T) { return Fast ? 1 : 2; }
template <> int mode<float>(float) { return 3; }
template <class T, class U = int> int second(T) { return sizeof(U); }
template <> int second(char) { return 0; }
template <class R> R make() { return 1; }
template <> long make() { return 2; }
template <class T> int forwards(T &&) { return 1; }
template <> int forwards(const int &) { return 2; }
TEST {
  const int k = 0;
  CHECK(size<1>() == 100 && size<1L>() == 8 && size<true>() == 1);
  CHECK(mode<float, true>(1.f) == 1 && mode(1.f) == 3);
  CHECK(second('a') == 0 && second<char, long>('a') == 8);
  CHECK(make<int>() == 1 && make<long>() == 2 && forwards(k) == 2 && forwards(0) == 1);
}
}

namespace definitions_find_their_declarations {
template <class T> requires Small<T> int g(T);
template <class T> int g(T) { return 2; }
template <class U> requires Small<U> int g(U) { return 1; }
template <class T> int h(T, int);
template <class T> int h(T *, int);
template <class T> int h(T, int) { return 3; }
template <class T> int h(T *, int) { return 4; }
int abbreviated(Tiny auto);
int abbreviated(Small auto) { return 5; }
int abbreviated(Tiny auto) { return 6; }
template <class T> struct S { int f() requires Small<T>; int f(); };
template <class U> int S<U>::f() { return 7; }
template <class U> int S<U>::f() requires Small<U> { return 8; }
TEST {
  CHECK(g(1) == 1 && g(1.) == 2 && h(1, 1) == 3 && h(outcomes, 1) == 4);
  CHECK(abbreviated(1) == 5 && abbreviated('a') == 6);
  CHECK(S<long>().f() == 7 && S<int>().f() == 8);
}
}

namespace constraints_are_read_piece_by_piece {
template <class T> requires Small<T> || (T::value) int either(T) { return 1; }
template <class T> int either(T) { return 2; }
template <class T> requires (!Flagged<T>) int negated(T) { return 1; }
template <class T> int negated(T) { return 2; }
template <class T> struct Kind { static constexpr int id = 0; };
template <Small T> struct Kind<T> { static constexpr int id = 1; };
template <Tiny T> struct Kind<T> { static constexpr int id = 2; };
TEST {
  CHECK(either(1) == 1 && either(1.) == 2 && negated(1) == 1 && !Flagged<int>);
  CHECK(Kind<long>::id == 0 && Kind<int>::id == 1 && Kind<char>::id == 2);
}
}

namespace access_decides_overloads {
struct A { int v; };
class Secret : A {};
class Made { Made(int); friend struct A; };
class Mute { operator int() const; };
class Lasting { ~Lasting(); };
class Hides { using type = int; friend struct A; };
class Picky { int v; friend int peek(Picky); };
template <class T> int peek(T *t) { return requires { t->v; }; }
struct Guarded { protected: int p; };
struct Sibling : Guarded {};
struct Heir : Guarded { template <class T> bool sees(T t) { return requires { t.p; }; } };
struct Shy : A { private: using A::v; };
void take(const A &);
void take_pointer(A *);
void take_int(int);
template <class T> concept Binds = requires(T t) { take(t); };
template <class T> concept Points = requires(T *t) { take_pointer(t); };
template <class T> concept Counts = requires(T t) { take_int(t); };
template <class T> concept FromInt = requires { T(1); };
template <class T> concept Temporary = requires { T(); };
template <class T> concept HasV = requires(T t) { t.v; };
template <class T, class = int> struct Has { static constexpr bool value = false; };
template <class T> struct Has<T, typename T::type> { static constexpr bool value = true; };
TEST {
  CHECK(Binds<A> && !Binds<Secret> && Points<A> && !Points<Secret>);
  CHECK(!Counts<Mute> && !FromInt<Made> && !Temporary<Lasting> && !HasV<Shy>);
  CHECK(Heir().sees(Heir()) && !Heir().sees(Sibling()));
  CHECK(!peek((Picky *)outcomes) && !Has<Hides>::value);
}
}

namespace comparisons_are_ranked_together {
struct Base { int v; bool operator!=(const Base &b) const { return v != b.v; } };
struct Derived : Base { int w; bool operator==(const Derived &b) const { return v == b.v && w == b.w; } };
struct Left { bool operator==(long) const { return false; } };
bool operator==(int, const Left &) { return true; }
struct Loose { bool operator==(const Loose &) { return true; } };
TEST {
  CHECK((Derived{{1}, 2} != Derived{{1}, 3}));
  CHECK(Left() == 1 && !(Left() == 1L) && !(1 != Left()));
  Loose a, b;
  CHECK(a == b);
}
}

namespace built_in_operators_compete {
enum E { a = 1, b = 2 };
enum F { c = 1, d = 2 };
template <class T> requires (__is_enum(T)) bool operator<(T x, T y) { return (int)x > (int)y; }
template <class T> requires (__is_enum(T)) int operator|(T, T) { return 9; }
bool operator>(F, F) { return true; }
struct Wrapped { Wrapped(E) {} };
int operator+(Wrapped, int) { return 9; }
struct Base { int operator*(int) const { return 1; } };
struct Derived : Base {};
int operator*(const Derived &, int) { return 2; }
TEST {
  CHECK(a < b && (a | b) == 9 && c > d && a + 1 == 2);
  CHECK(Derived() * 1 == 2 && Base() * 1 == 1);
}
}

namespace objects_as_template_arguments {
struct Tuning { int width; char mode; };
struct Count { int n; constexpr Count(int n) : n(n) {} constexpr operator int() const { return n; } };
constexpr Tuning usual{64, 1}, chosen{64, 1}, wide{256, 1};
constexpr Count three = 3;
template <Tuning T> struct Plan { static constexpr int width = T.width; };
template <auto V> struct Any { static constexpr int size = sizeof(V); };
template <const Tuning &T> struct Named {};
template <Count C> constexpr int counted = C.n;
template <int N> constexpr int plain = N;
template <Tuning T> int width_of(Plan<T>) { return T.width; }
template <Tuning T> constexpr int id = 0;
template <> constexpr int id<Tuning{256, 1}> = 1;
TEST {
  CHECK(same<Plan<usual>, Plan<chosen>> && !same<Plan<usual>, Plan<wide>>);
  CHECK(same<Plan<usual>, Plan<Tuning{64, 1}>> && same<Any<usual>, Any<chosen>>);
  CHECK(!same<Named<usual>, Named<chosen>> && !same<Any<three>, Any<3>>);
  CHECK(counted<5> == 5 && plain<three> == 3 && width_of(Plan<wide>()) == 256);
  CHECK(id<usual> == 0 && id<wide> == 1);
}
}

namespace casts_end_bit_fields {
struct Pixel { unsigned r : 8, a : 8; unsigned long mid : 20; };
TEST {
  Pixel p{1, 200, 0xfffff};
  CHECK(((unsigned)p.a << 24) >> 24 == 200 && (unsigned{p.a} << 24) >> 24 == 200);
  CHECK((unsigned long)p.mid * p.mid == 1099509530625 && HAS_TYPE(+p.mid, int));
}
}

namespace packing {
#pragma pack(push, outer, 2)
#pragma pack(push, 1)
struct One { char c; int i; };
inline int size() { return sizeof(struct One) + sizeof(const struct One *); }
#pragma pack(pop, outer)
struct Restored { char c; int i; };
#pragma pack(2)
#pragma pack(0)
struct Zero { char c; int i; };
#pragma pack()
TEST {
  CHECK(size() == 13 && sizeof(Restored) == 8 && sizeof(Zero) == 8);
  alignas(32) int wide = 0;
  One one;
  CHECK(__alignof__(wide) == 32 && __alignof__(one.i) == 1);
}
}

namespace constants_have_addresses {
constexpr int where() { return __builtin_is_constant_evaluated() ? 1 : 2; }
TEST {
  const int c = 3;
  constexpr int k = 4;
  const int *pc = &c, *pk = &k;
  CHECK([&] { return &c == pc && &k == pk; }());
  CHECK([=] { return &c != pc && &k != pk; }());
  CHECK([=] { const int *own = &c; return [&] { return &c == own; }(); }());
  const int folded = where();
  int computed = where();
  CHECK(folded == 1 && computed == 2);
}
}

namespace temporaries_in_conditionals {
struct Loud { Log &log; int id; ~Loud() { log.add(id); } };
int leave(Log &log, int at) {
  for (int turn = 0; turn < 2; ++turn) {
    Guard a(log, 1);
    if (at == 1) return 10;
    if (at == 4) continue;
    Guard b(log, 2);
    if (at == 2) return 20;
    if (at == 5) continue;
    if (at == 3) break;
    if (at == 6) goto end;
  }
  log.add(8);
end:
  return 30;
}
TEST {
  Log log;
  for (int i = 0; i < 2; ++i) {
    const Loud &r = i ? static_cast<const Loud &>(Loud{log, 1}) : static_cast<const Loud &>(Loud{log, 2});
    log.add(r.id + 5);
  }
  CHECK(log.take() == 7261);
  CHECK(leave(log, 1) == 10 && log.take() == 1 && leave(log, 2) == 20 && log.take() == 21);
  CHECK(leave(log, 3) == 30 && log.take() == 218 && leave(log, 4) == 30 && log.take() == 118);
  CHECK(leave(log, 5) == 30 && log.take() == 21218 && leave(log, 6) == 30 && log.take() == 21);
}
}

namespace one_parameter_can_spoil_the_more_specialized {
template <class T> struct Id { using type = T; };
template <class T> int pick(typename Id<T>::type, T &) { return 1; }
template <class T> int pick(unsigned, T &&) { return 2; }
template <class T> constexpr bool can_pick = requires(long n, T value) { pick(n, value); };
TEST { CHECK(!can_pick<double>); }
}
