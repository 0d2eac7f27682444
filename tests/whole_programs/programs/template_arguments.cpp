// The kinds of type and template argument that template libraries use mean the same on both sides.
#include <optional>
#include <string_view>
#include <variant>

#include "expect.hpp"

struct base {
  int first;
};
struct point : base {
  int second;
  int scaled(int by) { return by; }
  int scaled(int by) const { return first * by; }
};
struct settings {
  base inner;
  float weights[3];
  union {
    int whole;
    float real;
  } number;
  const int *table;
  int point::*field;
};
template <int N> struct text {
  char letters[N];
  constexpr text(const char (&given)[N]) { std::copy_n(given, N, letters); }
};
constexpr int primes[] = {2, 3, 5};
constexpr std::string_view words[] = {"one", "three"};
using floats = float __attribute__((vector_size(16)));

template <class F> double computed(sycl::queue &q, F compute) {
  double *result = sycl::malloc_shared<double>(1, q);
  q.single_task([=] { *result = compute(); }).wait();
  double value = *result;
  sycl::free(result, q);
  return value;
}

template <settings S, text Name, const int *Table, int point::*Field, int point::*None>
double with_values(sycl::queue &q, point p) {
  return computed(q, [=] {
    return S.inner.first + S.weights[1] + S.weights[2] + S.number.real + S.table[p.*S.field] +
           Name.letters[1] + Table[p.*Field] + (None == nullptr);
  });
}

template <int (point::*Method)(int) const, const auto &Array> struct caller {
  point p;
  int operator()() const { return (p.*Method)(sizeof Array); }
};

void arguments(sycl::queue &q) {
  point p{{2}, 1};
  constexpr settings s{{-1000}, {1, 0.5f}, {.real = 0.25f}, primes, &point::second};
  EXPECT(with_values<s, "ab", primes, &point::second, nullptr>(q, p) == -1000 + 0.75 + 3 + 'b' + 4);
  EXPECT(computed(q, caller<&point::scaled, primes>{p}) == 24);
}

template <class V, class M> double with_types(sycl::queue &q, V vector, M field, point p) {
  return computed(q, [=] { return (vector * 2)[p.*field]; });
}

void captures(sycl::queue &q) {
  EXPECT(with_types(q, floats{1, 2, 3, 4}, &point::second, {{0}, 3}) == 8);
  char *letters = sycl::malloc_shared<char>(5, q);
  std::copy_n("three", 5, letters);
  auto view = std::string_view(letters, 5);
  auto some = std::make_optional(short(4));
  std::optional<double> none;
  std::variant<char, double, point> choice = 0.5;
  EXPECT(computed(q, [=] {
           double chosen = std::visit([](auto each) { return double(sizeof each); }, choice);
           return (view == words[*some - 3]) + none.value_or(10) + chosen + std::get<1>(choice);
         }) == 19.5);
  sycl::free(letters, q);
}

struct shape {
  virtual int sides() const { return 0; }
  [[no_unique_address]] std::less<> order;
  int size = 1;
};
struct square : base, shape {
  int sides() const override { return 4; }
};

void virtual_functions(sycl::queue &q) {
  square *shared = new (sycl::malloc_shared<square>(1, q)) square;
  EXPECT(computed(q, [=] {
           square own;
           own.first = 2, own.size = own.sides();
           *shared = own;
           return shared->square::sides();
         }) == 4);
  shape *volatile seen = shared;
  EXPECT(seen->sides() == 4 && seen->size == 4 && shared->first == 2);
  sycl::free(shared, q);
}

int main() {
  sycl::queue q;
  RUN(arguments, q);
  RUN(captures, q);
  RUN(virtual_functions, q);
}
