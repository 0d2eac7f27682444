#include "cases.hpp"

namespace dangling_else {
int pick(bool a, bool b) {
  if (a)
    if (b) return 1;
    else return 2;
  return 3;
}
int through_loop(bool a) {
  if (a)
    for (;;)
      if (!a) return 1;
      else return 2;
  return 3;
}
TEST {
  CHECK(pick(1, 1) == 1 && pick(1, 0) == 2 && pick(0, 0) == 3 && through_loop(1) == 2);
  CHECK(through_loop(0) == 3);
}
}

namespace loops {
TEST {
  Log log;
  int i = 0;
  do {
    if (++i == 2) continue;
    log.add(i);
  } while (i < 2);
  CHECK(log.take() == 1);
  for (int a = 1, b = 5; a < b; a++, b--) log.add(a), log.add(b);
  CHECK(log.take() == 1524);
  for (i = 0;; i++) {
    if (i % 2) continue;
    if (i > 4) break;
    log.add(i + 1);
  }
  CHECK(log.take() == 135);
  while (i--);
  CHECK(i == -1);
  do log.add(7);
  while (false);
  CHECK(log.take() == 7);
  for (unsigned char c = 254; c != 1; c++) log.add(1);
  CHECK(log.take() == 111);
  for (int a = 0; a < 2; a++) {
    int fresh = 0;
    fresh++;
    int zeros[2] = {};
    zeros[1]++;
    log.add(fresh + zeros[1]);
  }
  CHECK(log.take() == 22);
}
}

namespace declarations_in_conditions {
TEST {
  Log log;
  int n = 3;
  if (int a = n - 3) log.add(9);
  else if (int b = a + 2) log.add(a + b);
  CHECK(log.take() == 2);
  if (int a = 4; a > n) log.add(a);
  CHECK(log.take() == 4);
  while (int left = n--) log.add(left);
  CHECK(log.take() == 321);
  for (n = 0; int left = 2 - n; n += left > 0) log.add(left);
  CHECK(log.take() == 21);
  switch (int a = 1; int b = a + 1) {
  case 2: log.add(a + b);
  }
  CHECK(log.take() == 3);
  if (int *p = &n) log.add(*p);
  if (const auto x{5}) log.add(x);
  CHECK(log.take() == 25);
}
}

namespace switches {
long trace(long x) {
  Log log;
  switch (x) {
    int skipped;
  case 1: log.add(1); [[fallthrough]];
  default: log.add(2);
  case -1:
    skipped = 3;
    log.add(skipped);
    break;
  case 1L << 32:
  case 'a': {
    log.add(4);
    switch (x) {
    case 'a': log.add(5); break;
    }
    log.add(6);
  }
  }
  return log.take();
}
TEST {
  CHECK(trace(1) == 123 && trace(0) == 23 && trace(-1) == 3 && trace(1L << 32) == 46);
  CHECK(trace(97) == 456);
  Log log;
  unsigned char c = 255;
  for (int i = 0; i < 3; i++) {
    switch (i) {
    case 0: continue;
    case 1: break;
    }
    log.add(i);
  }
  switch (c) {
  case 255: log.add(3);
  }
  switch (c > 0)
  case true:
    log.add(4);
  switch (c) {}
  CHECK(log.take() == 1234);
}
}

namespace switch_into_a_loop {
int count(int n) {
  int done = 0, rounds = (n + 2) / 3;
  switch (n % 3) {
  case 0: do { done++;
    case 2: done++;
    case 1: done++;
    } while (--rounds > 0);
  }
  return done;
}
TEST {
  CHECK(count(1) == 1 && count(5) == 5 && count(9) == 9);
}
}

namespace gotos {
TEST {
  Log log;
  int i = 0;
again:
  log.add(++i);
  if (i < 3) goto again;
  for (;;)
    for (;;) goto out;
out:
  goto inside;
  while (i < 5) {
    log.add(9);
  inside:
    i++;
  }
  {
    goto i;
    int unset;
  i:
    unset = 4;
    log.add(unset);
  }
  CHECK(log.take() == 12394);
}
}

namespace range_for {
struct Count {
  int n;
  struct End {};
  struct At {
    int i, n;
    int operator*() const { return i; }
    void operator++() { i++; }
    bool operator!=(End) const { return i <= n; }
  };
  At begin() const { return {1, n}; }
  End end() const { return {}; }
};
struct Free { int a[2]; };
const int *begin(const Free &f) { return f.a; }
const int *end(const Free &f) { return f.a + 2; }
TEST {
  Log log;
  int grid[2][2] = {{1, 2}, {3, 4}};
  for (auto &row : grid)
    for (int &x : row) x++;
  for (auto x : grid[0]) x = 0;
  for (const auto &row : grid)
    for (long x : row) log.add(x);
  CHECK(log.take() == 2345);
  for (int x : Count{log.add(3)}) {
    if (x == 2) continue;
    log.add(x);
  }
  CHECK(log.take() == 313);
  for (int k = 1; int x : Free{{5, 6}}) log.add(x + k);
  CHECK(log.take() == 67);
  for (char c : "12") log.add(c ? c - '0' : 9);
  CHECK(log.take() == 129);
  for (int x : true ? grid[0] : grid[1])
    for (int grid : grid[1]) log.add(grid - x);
  CHECK(log.take() == 2312);
}
}

namespace scopes {
constexpr int x = 1;
TEST {
  int before = x, x = 2, after = x;
  {
    int y = x;
    int x = y + 1;
    CHECK(x == 3);
  }
  for (int x = 5; x < 6; x++) CHECK(x == 5);
  if (true) int x = 9;
  CHECK(before == 1 && after == 2 && x == 2 && scopes::x == 1);
  {
    const int n = 2;
    {
      int n[n];
      CHECK(sizeof n == 8);
    }
  }
  {
    long x = sizeof x;
    CHECK(x == 8);
  }
}
}

namespace returns {
void set(int &x) { x = 1; }
void forward(int &x) { return set(x); }
unsigned char narrow(int x) { return x; }
bool truth(float x) { return x; }
int &pick(int *a) { return a[1]; }
auto trailing(int x) -> double { return x; }
int zero() { return {}; }
TEST {
  int a[2] = {};
  forward(a[0]);
  pick(a) = 2;
  CHECK(a[0] == 1 && a[1] == 2 && narrow(257) == 1 && truth(.1f) && trailing(1) / 2 == .5);
  CHECK(zero() == 0);
}
}

namespace unrolled_loops {
TEST {
  int sum = 0;
#pragma unroll
  for (int i = 0; i < 5; i++) sum += i;
  if (sum)
#pragma unroll 3
    for (int i = 0; i < 7; i++) sum += i;
  else sum = -1;
  if (sum > 0) [[likely]]
    sum++;
  CHECK(sum == 32);
}
}

namespace structured_bindings {
struct P {
  int a;
  double b;
};
struct Holder {
  int &r;
  const int k;
};
TEST {
  P p{1, 2.5};
  auto [a, b] = p;
  auto &[c, d] = p;
  a = 7;
  c = 8;
  CHECK(p.a == 8 && a == 7 && b == 2.5 && &d == &p.b && HAS_TYPE(c, int));
  const auto &[e, f] = P{3, 4};
  CHECK(e == 3 && f == 4 && HAS_TYPE(e, const int));
  auto [r, k] = Holder{a, 2};
  r = 9;
  CHECK(a == 9 && k == 2);
  P all[] = {{1, 2}, {3, 4}};
  for (auto &[x, y] : all) x += y;
  CHECK(all[1].a == 7);
}
}

namespace bindings_copy_an_array {
TEST {
  int a[2] = {1, 2};
  auto [x, y] = a;
  auto &[u, v] = a;
  x = 5;
  v = 6;
  CHECK(a[0] == 1 && a[1] == 6 && x == 5 && y == 2);
}
}

namespace bindings_of_a_base {
struct Base { int a, b; };
struct Derived : Base {};
TEST {
  auto [a, b] = Derived{{1, 2}};
  CHECK(a == 1 && b == 2);
}
}

namespace statement_expressions {
#define LARGER(a, b)                                                                               \
  ({                                                                                               \
    auto x_ = (a);                                                                                 \
    auto y_ = (b);                                                                                 \
    x_ > y_ ? x_ : y_;                                                                             \
  })
TEST {
  int i = 1;
  Log log;
  CHECK(LARGER(i++, .5) == 1 && i == 2 && LARGER(LARGER(1, 3), 2) == 3);
  log.add(({
    Guard g(log, 1);
    2;
  }));
  CHECK(log.take() == 12);
  Guard(log, 3), ({
    log.add(1);
    log.add(2);
  });
  CHECK(log.take() == 123);
}
}

namespace static_locals {
int f(int i) {
  static const int a = 3, b[] = {a, a + 1};
  static constexpr struct { int x; } s{4};
  return b[i] + s.x;
}
TEST {
  CHECK(f(1) == 8);
}
}
