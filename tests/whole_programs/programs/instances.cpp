// Kernels that only the host compiler can find, and captures that only it can type.
#include <sycl/sycl.hpp>

#include <cstdio>
#include <functional>
#include <map>
#include <variant>

sycl::queue &queue() {
  static sycl::queue only{sycl::property::queue::in_order{}};
  return only;
}
double *out = sycl::malloc_shared<double>(4, queue());

void show(const char *what, int count = 1) {
  queue().wait();
  std::printf("%s:", what);
  for (int i = 0; i < count; ++i)
    std::printf(" %g", out[i]);
  std::printf("\n");
}

enum class Mode { add, scale };
template <class T, int N, Mode M, std::enable_if_t<(N > 0), int> = 0, class... Rest>
void with_pack(T start, Rest... rest) {
  double *to = out;
  queue().submit([&](auto &h) {
    T bias = N + (rest + ...);
    h.parallel_for(1, [=](auto i) { to[i] = M == Mode::add ? start + bias : -1; });
  });
}

template <class T> struct Solver {
  T factor;
  template <class U> void step(U offset) const;
  struct Inner {
    double *to;
    void operator()() const { *to = sizeof(T); }
  };
};
template <class T> template <class U> void Solver<T>::step(U offset) const {
  queue().single_task([*this, offset, to = out] { *to = factor + offset; });
}
template <class T> struct Solver<T *> {
  virtual ~Solver() = default;
  virtual void step() {
    queue().single_task([to = out] { *to = -double(sizeof(T)); });
  }
};

template <class, int, class...> struct Unnamed;
template <class T, int N, class... More> struct Unnamed {
  double *to;
  void operator()() const { *to = N * 10 + int(sizeof...(More)); }
};

template <class First, class Second> void both(First first, Second second) {
  double *to = out;
  queue().single_task([=] { *to = first(10) - second(10); });
}
template <class F> struct Wrapped {
  char tag;
  F function;
  double *to;
  void operator()() const { *to = function(tag); }
};
auto make_adder(std::map<int, float> values) {
  auto amount = values.begin()->second;
  return [=](int x) { return x + amount; };
}

#define TWICE(target)                                                                              \
  queue().single_task([=] { target[0] = 1; });                                                     \
  queue().single_task([=] { target[1] = 2; })
#define SAME(...) __VA_ARGS__
#define LAUNCH(target) queue().parallel_for(1, [=](sycl::id<1>) { target[0] = 2; })
#define OVERLOADS                                                                                  \
  void overloaded(int n) {                                                                         \
    queue().single_task([n, to = out] { *to = n + 100; });                                         \
  }                                                                                                \
  void overloaded(float n) {                                                                       \
    queue().single_task([n, to = out] { *to = n + 200; });                                         \
  }
OVERLOADS

namespace {
void local_class() {
  struct Fill {
    double *to;
    short value;
    void operator()() const { *to = value; }
    void launch() const {
      queue().single_task([copy = *this] { copy.to[1] = -copy.value; });
    }
  };
  queue().single_task(Fill{out, 7});
  Fill{out, 8}.launch();
}
} // namespace

auto at_namespace_scope = [](int value) {
  queue().single_task([=, to = out] { *to = value; });
};
template <class... T> void each_type() {
  double *to = out;
  (queue().single_task([=] { to[sizeof(T) / 4] = sizeof(T); }), ...);
}
typedef struct {
  unsigned low : 3, high : 7;
  float rest[2];
} Packed;
struct Base {
  char first;
};
struct Derived : Base {
  sycl::accessor<int> view;
  std::array<sycl::accessor<int>, 2> more;
  void operator()() const { view[0] = first + more[0][0] + more[1][0]; }
};

namespace steps {
static int next(int x) { return x + 1; }
static int next(float x) { return x + 2; }
template <int N, class T> int next(T x) { return x + N; }
template <int N, class T> int next(T *) { return -N; }
struct Tools {
  static int square(int x) noexcept { return x * x; }
};
} // namespace steps
extern "C" int negated(int x) { return -x; }
template <int (*F)(int)> struct Stepper {
  int start;
  int operator()() const { return F(start); }
};
template <class Type, Type &F, int (*G)(int), int (*H)(int) = nullptr> void with_functions(int at) {
  double *to = out;
  Stepper<G> stepper{3};
  queue().single_task([=] { to[at] = 100 * F(1) + stepper() + (H != nullptr ? H(1000) : 0); });
}

int main() {
  with_functions<int(int), steps::next, steps::Tools::square>(0);
  with_functions<int(float), steps::next, negated>(1);
  with_functions<int(int), steps::next<4>, steps::next, negated>(2);
  show("functions as template arguments", 3);
  double *to = out;
  with_pack<float, 3, Mode::add>(0.5f, 'a', 2.0, short(4));
  show("pack");
  Solver<double>{1.5}.step('\2');
  show("member template");
  queue().single_task(Solver<short>::Inner{to});
  show("nested class");
  Solver<int *>().step();
  show("partial specialisation");
  queue().single_task(Unnamed<char, -2, int, long>{to});
  show("unnamed parameters");

  int a = 3;
  double b = 0.25;
  both([=](int x) { return x * a; },
       [=](int x) { return x * b; });
  show("lambdas as arguments");
  auto adder = make_adder({{1, 2.5f}});
  queue().single_task(Wrapped<decltype(adder)>{4, adder, to});
  show("lambda in a struct");
  queue().single_task([=] { *to = adder(1); });
  show("returned lambda");

  queue().single_task([a, // the compilers differ on which of these lines a lambda is on
                       to] { *to = -a; });
  show("long capture list");
  queue().parallel_for(4, sycl::reduction(to, 1., [](double x, double y) { return x * y; }),
                       [](sycl::id<1> i, auto &product) { product.combine(i + 1.); });
  show("reduction by a lambda");

  queue().parallel_for(sycl::range{1, 2}, sycl::id{30, 400}, [=](sycl::item<2> item) {
    to[item.get_linear_id()] = item[0] + item[1] + item.get_offset(0) / 60.;
  });
  show("offset", 2);

  TWICE(to);
  show("one macro", 2);
  SAME(queue().single_task<class InArgument>(
      [=] { *to = a; }));
  show("macro argument");
  SAME(LAUNCH(to));
  show("macro in a macro argument");
  overloaded(1);
  show("overload");
  overloaded(1.f);
  show("overload");
  local_class();
  show("local class", 2);
  at_namespace_scope(5);
  show("namespace scope");
  each_type<char, int, double>();
  show("fold", 3);

  std::variant<int, double> either = 1.25;
  std::visit([&](auto value) { queue().single_task([=] { *to = value * sizeof(value); }); }, either);
  show("visit");
  for (auto &[key, value] : std::map<long, float>{{6, 0.5f}}) {
    auto product = key * value;
    queue().single_task([=] { *to = product + sizeof(product); });
  }
  show("deduced by the host");

  Packed packed{5, 100, {1, 2}};
  std::tuple<char, double, int> tuple{1, 2, 3};
  const int constant = 9;
  int table[2][2] = {{1, 2}, {3, 4}};
  sycl::half half = 0.5f;
  sycl::float4 vector{1, 2, 3, 4};
  queue().single_task([=] {
    to[0] = packed.low + packed.high + packed.rest[1];
    to[1] = std::get<0>(tuple) + std::get<1>(tuple) * std::get<2>(tuple);
    to[2] = table[1][0] * constant;
    to[3] = half * vector.w();
  });
  show("values", 4);

  int numbers[] = {0, 20, 300};
  {
    sycl::buffer<int> x{numbers, 1}, y{numbers + 1, 1}, z{numbers + 2, 1};
    queue().submit([&](sycl::handler &h) {
      h.single_task(Derived{{1}, {x, h}, {sycl::accessor<int>{y, h}, sycl::accessor<int>{z, h}}});
    });
  }
  std::printf("accessors in a struct: %d\n", numbers[0]);
  {
    sycl::buffer<Unnamed<int, 3>> stored(1);
    sycl::buffer<int> constants(numbers, 1);
    queue().submit([&](sycl::handler &h) {
      auto view = stored.get_access(h);
      auto fixed = constants.get_access<sycl::access_mode::read, sycl::target::constant_buffer>(h);
      h.single_task([=] {
        view[0] = {to};
        view[0]();
        const sycl::constant_ptr<int> given = fixed.get_pointer(), made = fixed;
        to[1] = *given + *made;
      });
    });
  }
  show("elements that the debug information lacks", 2);
  sycl::free(out, queue());
}
