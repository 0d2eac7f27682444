#include "cases.hpp"

namespace copies_are_taken_at_creation {
TEST {
  int x = 1, a[2] = {1, 2};
  int &r = x;
  auto copy = [=] { return x + a[1] + r; };
  auto view = [&] { return x + a[1] + r; };
  auto mixed = [=, &x] { return x * 10 + a[1]; };
  auto other = [&, x] { return x * 10 + a[1]; };
  x = 5;
  a[1] = 7;
  CHECK(copy() == 4 && view() == 17 && mixed() == 52 && other() == 17);
}
}

namespace mutable_state {
TEST {
  int n = 0;
  auto next = [n]() mutable { return ++n; };
  next();
  auto twin = next;
  next();
  CHECK(next() == 3 && twin() == 2 && n == 0);
}
}

namespace init_captures {
TEST {
  int x = 1, y = 2;
  const int k = 3;
  auto f = [x = x + 1, &z = y, w{x}, y = x * 5] {
    z += 10;
    return x * 100 + w * 10 + y;
  };
  auto g = [k = k]() mutable { return ++k; };
  CHECK(f() == 215 && y == 12 && g() == 4);
  Log log;
  auto h = [a = log.add(1), b = log.add(2)] { return b + a; };
  CHECK(log.take() == 12 && h() == 3);
}
}

namespace nesting {
TEST {
  int x = 1;
  auto outer = [=]() mutable {
    auto inner = [&] { return ++x; };
    inner();
    return x;
  };
  auto through = [&] { return [=] { return x; }; };
  auto deep = [&](int a) { return [&, a](int b) { return [=] { return x + a + b; }; }; };
  auto held = through();
  x = 5;
  CHECK(outer() == 2 && outer() == 3 && held() == 1 && deep(10)(100)() == 115);
}
}

namespace constness {
int kind(int &) { return 1; }
int kind(const int &) { return 2; }
TEST {
  int x = 0;
  CHECK([=] { return kind(x); }() == 2 && [=]() mutable { return kind(x); }() == 1);
  CHECK([&] { return kind(x); }() == 1);
  CHECK([=] { return [&] { return kind(x); }(); }() == 2 && [=] { return HAS_TYPE(x, int); }());
}
}

namespace this_captures {
struct S {
  int v = 1;
  int get() const { return v; }
  auto by_pointer() {
    return [this] { return v++; };
  }
  auto implied() {
    return [&] { return [=, this] { return get() + this->v; }(); };
  }
  auto by_copy() {
    return [*this]() mutable { return ++v + get(); };
  }
  auto generic() {
    return [=, this](auto x) { return x + get(); };
  }
  int kind() { return 1; }
  int kind() const { return 2; }
  int copied_kind() {
    return [*this] { return kind(); }();
  }
};
TEST {
  S s;
  auto p = s.by_pointer();
  auto i = s.implied();
  auto c = s.by_copy();
  auto g = s.generic();
  s.v = 10;
  CHECK(p() == 10 && i() == 22 && c() == 4 && s.v == 11 && g(.5) == 11.5);
  CHECK(s.copied_kind() == 2);
}
}

namespace constants_need_no_capture {
TEST {
  const int n = 3;
  constexpr double d = 1.5;
  static const int table[] = {1, 2};
  CHECK([] { int a[n]; return sizeof a + n + d + table[1]; }() == 18.5);
}
}

namespace generic_lambdas {
template <class F> auto twice(F f) {
  return [f](auto x) { return f(f(x)); };
}
TEST {
  int k = 2, calls = 0;
  auto times = [=](auto x) { return x * k; };
  auto count = [&](auto &&...) { calls++; };
  auto sized = []<class T, int N>(T(&)[N]) { return N * sizeof(T); };
  auto curried = [=](auto a) { return [=](auto b) { return a + b + k; }; };
  k = 3;
  count();
  count(1, 2);
  short a[3];
  CHECK(times(2) == 4 && times(.25) == .5 && twice(times)(1) == 4 && calls == 2 && sized(a) == 6);
  CHECK(curried(1)(.5) == 3.5);
}
}

namespace generic_lambdas_with_local_names {
struct Counted {
  int *copies;
  Counted(int *c) : copies(c) {}
  Counted(const Counted &o) : copies(o.copies) { ++*copies; }
};
TEST {
  int copies = 0, i = 7;
  Counted c(&copies);
  auto f = [](auto n) {
    int sum = 0;
    for (int i = 0; i < n; i++) sum += i;
    return sum;
  };
  auto g = [=](auto n) {
    int c = n;
    return c;
  };
  CHECK(f(4) == 6 && g(1) == 1);
}
}

namespace results {
TEST {
  int x = 1;
  const int k = 2;
  auto ref = [&]() -> int & { return x; };
  ref() = 4;
  auto narrow = [](int v) -> char { return v; };
  auto defaulted = [](int a, int b = 2) { return a * b; };
  CHECK(x == 4 && narrow(257) == 1 && defaulted(3) == 6);
  CHECK([] { return 1; }() + [] { return 2; }() == 3);
  auto value = [&] { return k; };
  auto nothing = [] {};
  CHECK(HAS_TYPE(value(), int) && HAS_TYPE(nothing(), void) && sizeof nothing == 1);
  CHECK([]() constexpr noexcept { return 1; }() == 1 && decltype(defaulted)()(1) == 2);
}
}

namespace captures_in_loops {
template <class F> void repeat(int n, F &&f) {
  for (int i = 0; i < n; i++) f(i);
}
struct P { int a, b; };
TEST {
  Log log;
  for (int i = 1; i < 3; i++)
    repeat(2, [&, i](int j) {
      if (j) return;
      log.add(i);
    });
  auto [a, b] = P{3, 4};
  [=, &log] { log.add(a); }();
  [&] { log.add(b); }();
  CHECK(log.take() == 1234);
}
}

namespace lambdas_outside_functions {
constexpr auto square = [](int x) { return x * x; };
struct S {
  int a = 2;
  int b = [this] { return a * 3; }();
  S() {}
};
int f(int x = [] { return 5; }()) { return x; }
TEST {
  CHECK(square(3) == 9 && S().b == 6 && f() == 5);
}
}

namespace parameters_hide_captures {
TEST {
  int x = 1, y = 2;
  CHECK([=](int x) { int sum = x + y; { int y = 10; sum += y; } return sum; }(5) == 17);
  CHECK([=] { int z = x; int x = 7; return z + x; }() == 8);
}
}

namespace generic_lambda_static_recursion {
template <int N, class F> void unroll(F f) {
  if constexpr (N > 0) {
    unroll<N - 1>(f);
    f.template operator()<N>();
  }
}
template <int N> struct C {
  static constexpr int value = N;
  constexpr operator int() const { return N; }
};
TEST {
  Log log;
  unroll<3>([&]<int I>() { log.add(I); });
  CHECK(log.take() == 123);
  auto g = [&](auto i) {
    int a[i];
    log.add(sizeof a / 4 + C<decltype(i)::value>::value);
  };
  g(C<1>());
  g(C<2>());
  CHECK(log.take() == 24);
}
}

namespace lambda_in_template_loops {
template <class T> T sum(T x) {
  auto f = [x](T y) { return x + y; };
  return f(x);
}
template <class F, class G> constexpr bool differ(F, G) { return !same<F, G>; }
TEST {
  CHECK(sum(1) == 2 && sum(.25) == .5 && differ([] {}, [] {}));
  int x = 1;
  auto a = [&] { return x; };
  {
    int x = 2;
    auto b = [&] { return x + a(); };
    CHECK(b() == 3);
  }
}
}

namespace generic_lambda_shadowing {
TEST {
  int x = 1, y = 10;
  auto f = [=](auto a) {
    {
      int y = 3;
      a += y;
    }
    return a + y + [&](auto x) { return x; }(100) + x;
  };
  struct P { int x; } p{5};
  auto g = [=](auto) { return p.x + P{.x = x}.x; };
  x = 0;
  y = 0;
  CHECK(f(0) == 114 && g(0) == 6);
}
}
