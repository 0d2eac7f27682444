#include "cases.hpp"

constexpr int where = 0;

namespace nesting {
constexpr int where = 1;
  namespace a::b {
    constexpr int where = 2;
    int get() { return where + nesting::where * 10 + ::where * 100; }
  }
  namespace a {
    int get() { return where; }
    int later();
    constexpr int k = 5;
  }
int a::later() { return k; }
namespace shorter = a::b;
  namespace {
    constexpr int hidden = 3;
  }
  inline namespace v2 {
    int version() { return 2; }
  }
TEST {
  namespace local = shorter;
  CHECK(local::get() == 12 && a::get() == 1 && a::later() == 5 && hidden == 3);
  CHECK(nesting::version() == 2 && nesting::hidden == 3);
}
}

namespace directives {
constexpr int v = 1;
  namespace far {
    constexpr int v = 2, only = 3;
    int f(int) { return 1; }
  }
  namespace middle {
    using namespace far;
    int f(double) { return 2; }
  }
  namespace user {
    constexpr int only = 4;
    int get() {
      using namespace far;
      return only;
    }
  }
TEST {
  CHECK(user::get() == 4 && middle::only == 3 && middle::f(1) == 2);
  {
    using namespace middle;
    CHECK(f(1) == 1 && f(1.) == 2 && only == 3);
  }
  {
    using far::v;
    CHECK(v == 2);
  }
  CHECK(v == 1);
}
}

namespace using_declarations {
  namespace n {
    int f(double) { return 1; }
  }
using n::f;
  namespace n {
    int f(int) { return 2; }
    struct S { int v = 3; };
    template <class T> T id(T x) { return x; }
  }
int f(char) { return 3; }
TEST {
  using n::S, n::id;
  CHECK(f(1.f) == 1 && f('a') == 3 && n::f(1) == 2 && id(S()).v == 3);
}
}

namespace inner_functions_hide_outer_ones {
int f(int) { return 1; }
  namespace inner {
    int f(double) { return 2; }
    int call() { return f(1); }
  }
struct S {
  int f(double) { return 3; }
  int call() { return f(1); }
};
TEST {
  CHECK(inner::call() == 2 && S().call() == 3);
}
}

namespace by_arguments {
  namespace n {
    struct S {
      struct In {};
    };
    enum E { e };
    int f(S) { return 1; }
    int f(E) { return 2; }
    int f(S::In) { return 3; }
    int f(const S *) { return 4; }
    template <class T> int g(T) { return 5; }
    int operator+(S, S) { return 6; }
    template <int N> int h(S) { return N; }
  }
struct Child : n::S {};
template <class T> struct Box {};
struct Any {
  template <class T> Any(T) {}
};
int f(Any) { return 0; }
struct Member {
  int f(Any) { return 9; }
  int call() { return f(n::S()); }
};
TEST {
  n::S s;
  CHECK(f(s) == 1 && f(n::e) == 2 && f(n::S::In()) == 3 && f(&s) == 4 && f(Child()) == 1);
  CHECK(g(Box<n::S>()) == 5 && s + s == 6);
  CHECK((f)(s) == 0 && by_arguments::f(s) == 0 && Member().call() == 9);
  auto f = [](n::S) { return 8; };
  CHECK(f(s) == 8);
}
}

namespace template_arguments_by_arguments {
  namespace n {
    struct S {};
    template <int N> int h(S) { return N; }
  }
TEST {
  CHECK(h<7>(n::S()) == 7);
}
}

namespace hidden_friends {
struct S {
  int v;
  S(int v) : v(v) {}
  friend int f(S) { return 1; }
};
struct Any {
  Any(int) {}
};
int f(Any) { return 2; }
TEST {
  CHECK(f(S(1)) == 1 && f(1) == 2);
}
}

namespace tags_and_values {
struct stat { int v; };
int stat(int x) { return x + 1; }
struct T { static constexpr int k = 2; };
typedef struct Same { int v; } Same;
TEST {
  struct stat s{stat(1)};
  int T = 5;
  struct T t;
  Same same{3};
  CHECK(s.v == 2 && T::k + T == 7 && sizeof t == 1 && sizeof(T) == 4 && same.v == 3);
}
}

namespace members_see_what_came_before {
constexpr int size = 2;
using T = char;
struct S {
  int a[size];
  T t;
};
  namespace inner {
    struct U { T t; };
    int early() { return size; }
    using T = long;
    constexpr int size = 9;
    struct V { T t; };
  }
template <class T> struct Own { T t; };
TEST {
  CHECK(sizeof(S) == 12 && sizeof(inner::U) == 1 && sizeof(inner::V) == 8 && inner::early() == 2);
  CHECK(sizeof(Own<int>) == 4);
}
}

namespace linkage {
extern "C" {
static inline int c_function(int x) { return x + 1; }
}
extern "C++" int cpp_function() { return 2; }
extern const int declared;
int read() { return declared; }
const int declared = 4;
TEST {
  CHECK(c_function(1) == 2 && cpp_function() == 2 && read() == 4);
}
}

namespace same_names_stay_apart {
  namespace a {
    struct S {
      int f() { return 1; }
    };
    const int t[] = {1};
    template <class T> int g() { return 1; }
  }
  namespace b {
    struct S {
      int f() { return 2; }
    };
    const int t[] = {2};
    template <class T> int g() { return 2; }
  }
int a_b() { return 3; }
int a__b() { return 4; }
int sinf_(int x) { return x; }
int entry() { return 5; }
TEST {
  int i = 0;
  CHECK(a::S().f() + b::S().f() == 3 && a::t[i] + b::t[i] == 3 && a::g<int>() + b::g<int>() == 3);
  CHECK(a_b() + a__b() == 7 && entry() == 5);
}
}

namespace using_in_blocks {
  namespace a {
    int f(int) { return 1; }
    struct S {};
    int swap(S &, S &) { return 1; }
  }
  namespace b {
    int f(double) { return 2; }
    template <class T> int swap(T &, T &) { return 2; }
  }
int f(char) { return 3; }
TEST {
  a::S s;
  int i;
  {
    using b::f;
    CHECK(f('a') == 2);
  }
  {
    using a::f;
    using b::f;
    CHECK(f(1.f) == 2 && f('a') == 1);
  }
  using b::swap;
  CHECK(swap(s, s) == 1 && swap(i, i) == 2);
}
}
