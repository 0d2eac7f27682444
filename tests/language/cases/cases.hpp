// A case is a namespace that opens on a line of its own and holds one TEST.
// A line with a CHECK must run, and be true each time. g++ has to agree with every one.
#pragma once

#define TEST void test(unsigned long *outcomes)
#define CHECK(...) (outcomes[__LINE__] |= (__VA_ARGS__) ? 1 : 2)

template <class A, class B> constexpr bool same = false;
template <class A> constexpr bool same<A, A> = true;
#define HAS_TYPE(expression, ...) same<decltype(expression), __VA_ARGS__>

template <class T> constexpr T &&moved(T &value) { return static_cast<T &&>(value); }

// Records events in order, as the digits of a number.
struct Log {
  long digits = 0;
  int add(int digit) { digits = digits * 10 + digit; return digit; }
  long take() { long all = digits; digits = 0; return all; }
};

// Logs its number when it is destroyed.
struct Guard {
  Log &log;
  int id;
  Guard(Log &log, int id) : log(log), id(id) {}
  Guard(const Guard &) = delete;
  ~Guard() { log.add(id); }
  explicit operator bool() const { return id != 0; }
};
