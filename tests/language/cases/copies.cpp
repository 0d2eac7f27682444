#include "cases.hpp"

// Logs 1 when made, 2 when copied, 3 when moved, 4 and 5 when assigned so, and 9 when destroyed.
struct Noisy {
  Log *log;
  Noisy(Log &to) : log(&to) { log->add(1); }
  Noisy(const Noisy &o) : log(o.log) { log->add(2); }
  Noisy(Noisy &&o) : log(o.log) { log->add(3); }
  Noisy &operator=(const Noisy &) {
    log->add(4);
    return *this;
  }
  Noisy &operator=(Noisy &&) {
    log->add(5);
    return *this;
  }
  ~Noisy() { log->add(9); }
};

namespace elision {
Noisy make(Log &log) { return Noisy(log); }
Noisy again(Log &log) { return make(log); }
Guard immovable(Log &log) { return {log, 7}; }
struct Self {
  Self *at;
  Self() : at(this) {}
  Self(const Self &) : at(nullptr) {}
};
Self self() { return Self(); }
TEST {
  Log log;
  { Noisy n = Noisy(again(log)); }
  CHECK(log.take() == 19);
  {
    Guard g = immovable(log);
    log.add(1);
  }
  CHECK(log.take() == 17);
  again(log);
  CHECK(log.take() == 19);
  Self s = self();
  CHECK(s.at == &s);
}
}

namespace copies_and_moves {
void take(Noisy) {}
Noisy give_back(Noisy n) { return n; }
Noisy copy_of(Noisy &n) { return n; }
TEST {
  Log log;
  Noisy n(log);
  const Noisy k(log);
  log.take();
  take(n);
  take(moved(n));
  take(moved(k));
  take(log);
  CHECK(log.take() == 29392919);
  give_back(n);
  CHECK(log.take() == 2399);
  copy_of(n);
  CHECK(log.take() == 29);
  n = k;
  n = moved(n);
  n = log;
  CHECK(log.take() == 45159);
  true ? n : Noisy(log);
  CHECK(log.take() == 29);
}
}

namespace implicit_members {
struct Two {
  Noisy a;
  int plain;
  Noisy b[2];
};
struct NoMove {
  Noisy a;
  ~NoMove() {}
};
struct Defaulted {
  Noisy a;
  Defaulted(Log &log) : a(log) {}
  Defaulted(Defaulted &&) = default;
  Defaulted &operator=(Defaulted &&) = default;
};
TEST {
  Log log;
  Two x{log, 7, {log, log}};
  CHECK(log.take() == 111);
  Two y = x;
  CHECK(log.take() == 222 && y.plain == 7);
  Two z = moved(x);
  CHECK(log.take() == 333);
  x.plain = 8;
  y = x;
  z = moved(x);
  CHECK(log.take() == 444555 && z.plain == 8);
  NoMove m{log};
  NoMove o = moved(m);
  o = moved(m);
  CHECK(log.take() == 124);
  Defaulted d(log), e(moved(d));
  d = moved(e);
  CHECK(log.take() == 135);
  Noisy part = Two(x).a;
  CHECK(log.take() == 2223999);
}
}

namespace captured_objects {
TEST {
  Log log;
  Noisy n(log);
  log.take();
  {
    auto f = [n] {};
    auto g = f;
    auto h = moved(f);
  }
  CHECK(log.take() == 223999);
  {
    auto f = [m = moved(n), &n] {};
  }
  CHECK(log.take() == 39);
  {
    auto f = [=] { return n.log; };
  }
  CHECK(log.take() == 29);
}
}

namespace rvalue_members {
struct T {
  int how = 0;
  T() {}
  T(const T &) : how(1) {}
  T(T &&) : how(2) {}
};
struct H {
  T t;
  T &r;
  T a[1];
};
T give(T &&t) { return t; }
T member(H h) { return h.t; }
T outer() {
  T t;
  return [&] { return t; }();
}
T chosen(T t, T u, bool b) { return b ? t : u; }
T parens(T t) { return (t); }
TEST {
  T x;
  H h{{}, x};
  CHECK(T(moved(h).t).how == 2 && T(moved(h).r).how == 1 && T(moved(h).a[0]).how == 2);
  CHECK(member(h).how == 1 && outer().how == 1 && chosen(x, x, true).how == 1);
  CHECK(parens(x).how == 2);
  CHECK(give(T()).how == 2);
}
}
