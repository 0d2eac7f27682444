#include "cases.hpp"

namespace arithmetic {
struct Odd { char c[3]; };
TEST {
  long a[5] = {0, 1, 2, 3, 4}, *p = a + 3;
  unsigned one = 1;
  signed char back = -2;
  bool t = true;
  CHECK(p[-1] == 2 && *(p - one) == 2 && p[back] == 1 && *(t + p) == 4 && 2[a] == 2 && a - p == -3);
  p -= one;
  p += back;
  CHECK(p == a && p < a + 1 && p >= a && HAS_TYPE(p - p, long));
  CHECK(*p++ == 0 && *++p == 2 && (*p)++ == 2 && ++*p == 4 && *--p == 1 && &a[5] - a == 5);
  Odd odd[4];
  CHECK(&odd[3] - odd == 3 && (char *)(odd + 2) - (char *)odd == 6);
  CHECK((unsigned long)(a + 1) - (unsigned long)a == 8 && (long *)((unsigned long)a + 8) == a + 1);
}
}

namespace many_dimensions {
int corner(int grid[][3]) { return grid[1][2] + sizeof grid; }
int whole(int (&grid)[2][3]) { return sizeof grid; }
TEST {
  int grid[2][3] = {{1, 2, 3}, {4, 5, 6}}, (*row)[3] = grid, *cells[2] = {grid[1], grid[0]};
  CHECK(row[1][0] == 4 && (*++row)[1] == 5 && **cells == 4 && *(*(grid + 1) + 2) == 6);
  CHECK(sizeof grid == 24 && sizeof *grid == 12 && sizeof(grid + 0) == 8 && sizeof(0, grid) == 24);
  CHECK(corner(grid) == 14 && whole(grid) == 24 && (char *)(&grid + 1) - (char *)grid == 24);
  CHECK(HAS_TYPE(&grid, int (*)[2][3]) && HAS_TYPE(+grid, int (*)[3]));
  CHECK(HAS_TYPE(grid[0], int (&)[3]));
}
}

namespace declarators {
typedef int Row[3], *Pointer;
using Reference = int &;
TEST {
  int x = 1, *p = &x, **pp = &p, &r = **pp, *&rp = p, a[2] = {}, *const fixed = a;
  const Pointer k = &x;
  *k = 2;
  const Reference loose = x;
  loose++;
  Reference &&collapsed = x;
  CHECK(r == 3 && &collapsed == &x && HAS_TYPE(k, int *const) && sizeof(Row[2]) == 24);
  rp = fixed + 1;
  **pp = 5;
  CHECK(a[1] == 5);
  const Row constant = {};
  unsigned const long volatile int long mixed = 0;
  CHECK(HAS_TYPE(constant, const int[3]) && HAS_TYPE(mixed, const volatile unsigned long long));
  CHECK(sizeof(int *[3]) == 24 && sizeof(int (*)[3]) == 8 && sizeof(char &) == 1);
  CHECK(alignof(short[3]) == 2);
}
}

namespace null_pointers {
TEST {
  int x = 0, *a = 0, *b = nullptr, *c{}, *d = &x;
  void *v = d;
  decltype(nullptr) n = nullptr;
  CHECK(!a && a == b && c == 0 && 0 != d && d != n && v == d && static_cast<int *>(v) == d);
  CHECK(n == n);
  CHECK(sizeof n == 8 && bool(d) && (unsigned long)a == 0 && (int *)n == a);
}
}

namespace aliasing {
int twice(int *a, int *b) {
  *a = 1;
  *b = 2;
  return *a;
}
int apart(int *__restrict a, int *__restrict__ b) {
  *a = 1;
  *b = 2;
  return *a;
}
void swap(int &a, int &b) {
  int t = a;
  a = b;
  b = t;
}
TEST {
  int x = 0, y = 0;
  CHECK(twice(&x, &x) == 2 && apart(&x, &y) == 1);
  swap(x, y);
  swap(x, x);
  CHECK(x == 2 && y == 1);
  unsigned word = 0x04030201;
  auto *bytes = reinterpret_cast<unsigned char *>(&word);
  bytes[1] = 0;
  CHECK(word == 0x04030001 && bytes[3] == 4);
  volatile int v = 1;
  v = v + 1;
  CHECK(v == 2);
}
}

namespace constant_tables {
constexpr int primes[] = {2, 3, 5, 7};
const float weights[2][2] = {{.5f}, {1, 2}};
static const char word[] = "abc";
struct Entry {
  char key;
  double value;
  short more[2];
};
const Entry entries[] = {{'a', 1.5, {1, 2}}, {'b'}};
const int derived = primes[3] * 2;
int local(int i) {
  static const short table[] = {-1, -2};
  static constexpr bool flags[] = {true, false};
  return table[i] * flags[i];
}
TEST {
  int i = 1;
  CHECK(primes[i] == 3 && weights[0][i] == 0 && weights[i][i] == 2 && word[i] == 'b');
  CHECK(sizeof word == 4);
  CHECK(entries[0].more[i] == 2 && entries[i].key == 'b' && entries[i].value == 0);
  CHECK(*&derived == 14);
  CHECK(local(0) == -1 && local(i) == 0 && &primes[i] - primes == 1);
}
}

namespace constant_pointers {
constexpr int table[] = {1, 2, 3};
constexpr const int *second = table + 1;
constexpr const int &last = table[2];
constexpr const char *name = "xy";
TEST {
  int i = 1;
  CHECK(second[i] == 3 && second == table + 1 && &last == table + 2);
  CHECK(name[i] == 'y');
}
}

namespace long_lists {
TEST {
  signed char small[20] = {-1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, -17};
  bool flags[16] = {1, 0, 1, 0, 1, 0, 1, 0, 1, 0, 1, 0, 1, 0, 1, 1};
  float reals[] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, .1f};
  int *nulls[16] = {0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, nullptr};
  small[0]--;
  CHECK(small[0] == -2 && small[16] == -17 && small[19] == 0 && flags[15] && reals[15] == .1f);
  CHECK(!nulls[15]);
}
}

namespace alignment {
struct alignas(32) Wide { char c; };
TEST {
  char pad = 0;
  alignas(64) char buffer[3];
  Wide wide[2];
  alignas(double) char like;
  CHECK((unsigned long)buffer % 64 == 0 && (unsigned long)(wide + 1) % 32 == 0);
  CHECK((unsigned long)&like % 8 == 0);
}
}

namespace aligned_typedefs {
typedef struct __attribute__((aligned(16))) { float x, y; } Before;
typedef struct { float x, y; } __attribute__((aligned(16))) After;
TEST {
  CHECK(sizeof(Before) == 16 && sizeof(After) == 16 && alignof(After) == 16);
}
}

namespace packed_members {
struct __attribute__((packed)) P {
  char c;
  int i;
  double d[2];
};
#pragma pack(push, 2)
struct Q {
  char c;
  long l;
};
#pragma pack(pop)
struct R {
  char c;
  long l;
};
TEST {
  P p[2] = {{1, 2, {3, 4}}, {5, 6, {7, 8}}};
  int i = 1;
  p[i].d[i] += p[0].i;
  p[0] = p[1];
  CHECK(sizeof(P) == 21 && p[0].d[1] == 10 && sizeof(Q) == 10 && alignof(Q) == 2);
  CHECK(sizeof(R) == 16);
}
}

namespace pragma_pack_forms {
#pragma pack(1)
struct A {
  char c;
  int i;
};
template <class T> struct Tm {
  char c;
  T t;
};
#pragma pack()
struct B {
  char c;
  int i;
};
#pragma pack(push)
#pragma pack(2)
struct C {
  char c;
  struct In {
    char c;
    long l;
  } in;
};
#pragma pack(pop)
typedef struct {
  char c;
  int i;
} __attribute__((packed)) D;
struct [[gnu::packed]] E {
  char c;
  int i;
};
struct F {
  char c;
  int i __attribute__((aligned(16))), j;
};
struct G {
  char c;
  alignas(8) int i, j;
};
struct H {
  char c;
  __attribute__((aligned(8))) int i, j;
};
TEST {
  CHECK(sizeof(A) == 5 && sizeof(Tm<long>) == 9 && sizeof(B) == 8 && sizeof(C) == 12);
  CHECK(sizeof(D) == 5 && sizeof(E) == 5);
  CHECK(sizeof(F) == 32 && __builtin_offsetof(F, j) == 20 && sizeof(G) == 24 && sizeof(H) == 24);
}
}

namespace offsets_by_hand {
struct S {
  char c;
  int a[3];
  struct { short x, y; } in;
};
TEST {
  CHECK((unsigned long)&((S *)0)->in.y == 18);
  CHECK(__builtin_offsetof(S, a[2]) == 12 && __builtin_offsetof(S, in.y) == 18);
}
}
