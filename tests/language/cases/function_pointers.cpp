#include "cases.hpp"

int up(int x) { return x + 1; }
constexpr int down(int x) { return x - 1; }
template <int N> int plus(int x) { return x + N; }
typedef int (*Step)(int);
template <Step F> int twice(int x) { return F(F(x)); }

namespace as_template_arguments {
int later(int);
template <int (*F)(const int) = up> struct Holder {
  static constexpr Step held = F;
  int operator()(int x) const { return (*F)(x); }
};
using Early = Holder<later>;
int later(int x) { return 3 * x; }
struct Tools { static int square(int x) { return x * x; } };
template <int (&F)(int)> int by_reference(int x) { return twice<F>(x); }
template <int F(int)> int decayed(int x) { return F(x); }
template <int (*...F)(int)> int sum(int x) { return (F(x) + ...); }
template <class T, T (*F)(T)> T typed(T x) { return F(x); }
template <auto F, class... A> decltype(auto) any(A &&...a) { return F(a...); }
int &first(int *p, int = 0) { return *p; }
int quiet(int x) noexcept { return -x; }
struct Pair { int a, b; };
Pair swapped(Pair p) { return {p.b, p.a}; }
TEST {
  CHECK(twice<up>(1) == 3 && twice<&down>(1) == -1 && twice<plus<5>>(1) == 11);
  CHECK(twice<Tools::square>(3) == 81 && twice<twice<plus<2>>>(0) == 8 && twice<quiet>(4) == 4);
  CHECK(Holder<>()(1) == 2 && Early()(2) == 6 && Early::held(3) == 9 && twice<Early::held>(1) == 9);
  CHECK(same<Early, Holder<&later>> && !same<Early, Holder<up>> && same<Holder<>, Holder<up>>);
  CHECK(by_reference<up>(0) == 2 && decayed<down>(0) == -1 && sum<up, down, plus<7>>(10) == 37);
  int cell = 1;
  any<first>(&cell, 0) = 5;
  CHECK(cell == 5 && typed<int, up>(1) == 2 && any<swapped>(Pair{1, 2}).a == 2);
}
}

namespace overloads {
int which(int) { return 1; }
int which(float) { return 2; }
template <class T> int which(T) { return 3; }
template <class T> int which(T *) { return 4; }
template <class T> T made() { return T(2.5); }
template <class T, int (*F)(T)> int pass() { return F(T()); }
template <double (*F)()> double get() { return F(); }
int two(int) { return 1; }
long two(int, int) { return 2; }
template <class R> constexpr int size_of_result(R (*)(int, int)) { return sizeof(R); }
template <int (*F)(int)> int kind() { return 1; }
template <long (*F)(long)> int kind() { return 2; }
long wide(long x) { return x; }
TEST {
  CHECK(pass<int, which>() == 1 && pass<float, &which>() == 2 && pass<char, which>() == 3);
  CHECK(pass<int *, which>() == 4 && pass<int, which<>>() == 3 && get<made>() == 2.5);
  CHECK(static_cast<int (*)(float)>(which)(1) == 2 && size_of_result(two) == 8);
  CHECK(kind<up>() == 1 && kind<wide>() == 2 && (&which)(1.f) == 2);
}
}

namespace constants {
template <int N> constexpr Step pick() {
  if constexpr (N == 0) return up;
  else if constexpr (N == 1) return plus<10>;
  else return nullptr;
}
constexpr int (*table[])(int) = {up, down, plus<3>};
struct Operations { Step forward, back; };
constexpr Operations operations{up, down};
constexpr int apply(int step(int), int x) { return step(x); }
template <Step F> int if_given(int x) { return F ? F(x) : -1; }
template <Step F> constexpr int number = 0;
template <> constexpr int number<down> = 7;
template <Step F> int is_up() { return F == up; }
TEST {
  constexpr Step near = pick<0>(), far = pick<1>();
  constexpr auto chosen = sizeof(int) == 4 ? down : up;
  CHECK(near(1) == 2 && far(1) == 11 && chosen(1) == 0 && [] { return far(2); }() == 12);
  CHECK(table[2](1) == 4 && operations.back(1) == 0 && twice<table[1]>(5) == 3);
  constexpr int at_compile_time = apply(down, 5);
  CHECK(at_compile_time == 4 && number<chosen> == 7 && number<up> == 0);
  CHECK(if_given<pick<2>()>(1) == -1 && if_given<nullptr>(1) == -1 && if_given<near>(1) == 2);
  CHECK(is_up<near>() && !is_up<down>() && near != far && far != nullptr);
  static_assert(near == up && near != far && !pick<2>());
}
}

namespace lambdas {
constexpr Step halve = [](int x) { return x / 2; };
constexpr auto triple = [](auto x) { return 3 * x; };
constexpr auto negate = [](int x) { return -x; };
constexpr int kind(Step) { return 1; }
constexpr int kind(long (*)(int)) { return 2; }
template <class T> constexpr bool converts = requires(T t) { kind(t); };
TEST {
  constexpr int offset = 4;
  constexpr auto shift = +[](int x) { return x + offset; };
  constexpr Step tripled = triple;
  CHECK(twice<halve>(12) == 3 && shift(1) == 5 && tripled(2) == 6 && twice<negate>(1) == 1);
  CHECK(kind(negate) == 1 && kind([](int) { return 1L; }) == 2 && HAS_TYPE(shift, const Step));
  auto captures = [=](int x) { return x; };
  CHECK(converts<decltype(negate)> && !converts<decltype(captures)>);
}
}

namespace function_types {
template <class> struct Parts { static constexpr int count = -1; };
template <class R, class... A> struct Parts<R(A...)> {
  using Result = R;
  static constexpr int count = sizeof...(A);
};
typedef float Named(int, const char);
using Quiet = void() noexcept;
template <class F, F *f> int through(int x) { return f(x); }
template <class T> T &&value();
template <int N> constexpr int number = N;
TEST {
  CHECK(Parts<Named>::count == 2 && Parts<void()>::count == 0 && Parts<Quiet>::count == -1);
  CHECK(same<Named, float(int x, char y)> && same<Parts<char *(int[3])>::Result, char *>);
  CHECK(HAS_TYPE(up, int(int)) && HAS_TYPE(&up, Step) && HAS_TYPE((up), int (&)(int)));
  CHECK(!same<int (*)(), long (*)()> && !same<Quiet *, void (*)()> && same<const Named, Named>);
  CHECK(HAS_TYPE(value<Named *>()(1, 2), float) && through<decltype(up), up>(1) == 2);
  CHECK(number<int(3)> == 3 && number<int(char(4))> == 4 && same<void(int(int)), void(Step)>);
}
}
