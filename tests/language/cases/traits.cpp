#include <type_traits>
#include <utility>

#include "cases.hpp"

namespace enable_if_in_each_position {
template <class T> std::enable_if_t<std::is_integral_v<T>, int> result(T) { return 1; }
template <class T> typename std::enable_if<!std::is_integral<T>::value, int>::type result(T) {
  return 2;
}
template <class T, std::enable_if_t<(sizeof(T) > 4), int> = 0> int value(T) { return 1; }
template <class T, std::enable_if_t<sizeof(T) <= 4, int> = 0> int value(T) { return 2; }
template <class T> int parameter(T, std::enable_if_t<std::is_signed_v<T>> * = nullptr) { return 1; }
template <class T> int parameter(T, std::enable_if_t<std::is_unsigned_v<T>> * = nullptr) {
  return 2;
}
template <class T, class = std::enable_if_t<std::is_pointer_v<T>>> int type(T, int) { return 1; }
template <class T> int type(T, long) { return 2; }
TEST {
  CHECK(result(1) == 1 && result(1.) == 2 && value(1.) == 1 && value(1) == 2);
  CHECK(parameter(1) == 1 && parameter(1u) == 2 && type("", 0) == 1 && type(1, 0) == 2);
}
}

#define DETECT(name, ...)                                                                          \
  template <class T, class = void> constexpr bool name = false;                                    \
  template <class T> constexpr bool name<T, std::void_t<__VA_ARGS__>> = true
#define AN(T) std::declval<T>()

namespace detecting_members {
DETECT(has_type, typename T::type);
DETECT(has_size, decltype(AN(T).size()));
DETECT(has_x, decltype(T::x));
struct Full {
  using type = int;
  int x;
  int size();
};
struct Other {
  int type;
  int size(int);
};
class Closed {
  using type = int;
  int x;
  int size();
};
TEST {
  CHECK(has_type<Full> && !has_type<int> && !has_type<Other> && has_size<Full>);
  CHECK(!has_size<const Full> && !has_size<Other> && has_x<Full> && !has_x<Other>);
  CHECK(!has_size<Closed> && !has_x<Closed>);
  CHECK(!has_type<Closed>);
}
}

namespace detecting_operators {
DETECT(adds, decltype(AN(T) + AN(T)));
DETECT(divides, decltype(AN(T) % 2));
DETECT(points, decltype(*AN(T)));
DETECT(counts, decltype(++AN(T &)));
DETECT(assigns, decltype(AN(T &) = AN(T)));
DETECT(calls, decltype(AN(T)(1)));
enum class Scoped {};
enum Plain {};
struct Deleted {
  void operator()(int) = delete;
  Deleted &operator=(const Deleted &) = delete;
};
struct Fixed { const int k; };
TEST {
  CHECK(adds<int> && adds<Plain> && !adds<int *> && !adds<Scoped> && !adds<Fixed> && divides<char>);
  CHECK(!divides<float>);
  CHECK(points<int *> && !points<int> && !points<void *> && counts<int *> && !counts<bool>);
  CHECK(!counts<const int> && !counts<Plain>);
  CHECK(assigns<int> && !assigns<const int> && !assigns<Deleted> && !assigns<Fixed>);
  CHECK(!calls<Deleted> && !calls<int>);
}
}

namespace detecting_bad_types {
DETECT(pointable, T *);
DETECT(referable, T &);
DETECT(listable, T[2]);
DETECT(complete, decltype(sizeof(T)));
DETECT(fits, decltype(T{AN(long)}));
template <int N> int positive(char (*)[N] = nullptr) { return 1; }
template <int N, class... T> int positive(T...) { return 2; }
struct Undefined;
TEST {
  CHECK(pointable<int> && !pointable<int &>);
  CHECK(referable<int> && !referable<void>);
  CHECK(listable<int> && !listable<void> && !listable<int &>);
  CHECK(complete<int> && !complete<void> && !complete<Undefined>);
  CHECK(fits<long> && !fits<int> && !fits<float>);
  CHECK(positive<-1>() == 2);
  CHECK(positive<0>() == 2);
}
}

namespace trailing_decltype {
template <class T> auto size(const T &x, int) -> decltype(x.size(), int()) { return x.size(); }
template <class T> int size(const T &, long) { return -1; }
template <class T> struct Test {
  template <class U> static char check(typename U::type *);
  template <class U> static long check(...);
  static const bool value = sizeof(check<T>(0)) == 1;
};
struct S {
  using type = int;
  int size() const { return 3; }
};
TEST {
  CHECK(size(S(), 0) == 3 && size(1, 0) == -1 && Test<S>::value && !Test<int>::value);
}
}

namespace constraints {
template <class T>
concept Small = sizeof(T) < 4;
template <class T>
concept Tiny = Small<T> && sizeof(T) == 1;
template <Small T> int f(T) { return 1; }
template <class T> int f(T) { return 2; }
template <class T>
  requires Small<T>
int g(T) {
  return 1;
}
template <class T>
int g(T)
  requires(!Small<T>)
{
  return 2;
}
int h(Small auto) { return 1; }
int h(auto) { return 2; }
template <class T> struct S {
  int get()
    requires Small<T>
  {
    return 1;
  }
  int get() { return 2; }
};
template <class T> struct K { int v = 2; };
template <Small T> struct K<T> { int v = 1; };
TEST {
  CHECK(f('a') == 1 && f(1) == 2 && g('a') == 1 && g(1) == 2 && Tiny<char> && !Tiny<short>);
  CHECK(h('a') == 1 && h(1) == 2);
  CHECK(S<char>().get() == 1 && S<int>().get() == 2 && K<char>().v == 1 && K<int>().v == 2);
}
}

namespace tag_dispatch {
int f(std::true_type) { return 1; }
int f(std::false_type) { return 2; }
TEST {
  CHECK(f(std::is_floating_point<float>()) == 1 && f(std::is_same<int, long>{}) == 2);
  CHECK(std::integral_constant<int, 3>() + 1 == 4);
}
}

namespace class_traits {
struct Empty {};
struct Base { int v; };
struct Child : Base {};
class Private : Base {};
struct Explicit { explicit Explicit(int); };
struct Copies { Copies(const Copies &); };
struct Dies { ~Dies(); };
struct NoCopy { NoCopy(const NoCopy &) = delete; };
struct HoldsNoCopy { NoCopy n; };
struct HoldsReference { int &r; };
class Hidden { Hidden(int); };
TEST {
  CHECK(std::is_empty_v<Empty> && !std::is_empty_v<Child> && std::is_base_of_v<Base, Private>);
  CHECK(!std::is_base_of_v<Child, Base> && !std::is_base_of_v<int, int>);
  CHECK(std::is_convertible_v<Child *, Base *> && !std::is_convertible_v<Base *, Child *>);
  CHECK(!std::is_convertible_v<int, Explicit>);
  CHECK(!std::is_convertible_v<Private *, Base *>);
  CHECK(std::is_constructible_v<Explicit, int> && !std::is_constructible_v<Explicit>);
  CHECK(!std::is_constructible_v<NoCopy, NoCopy &> && !std::is_constructible_v<int &, int>);
  CHECK(!std::is_constructible_v<HoldsNoCopy, HoldsNoCopy &>);
  CHECK(!std::is_constructible_v<HoldsReference>);
  CHECK(!std::is_constructible_v<Hidden, int>);
  CHECK(std::is_trivially_copyable_v<Child> && !std::is_trivially_copyable_v<Copies>);
  CHECK(!std::is_trivially_copyable_v<Dies>);
  CHECK(std::is_swappable_v<Child> && std::is_swappable_v<int[2]>);
  CHECK(!std::is_swappable_v<const int>);
}
}

namespace requires_expressions {
template <class A, class B> concept Same = same<A, B>;
template <class T> concept Adds = requires(T a, const T &b) { a + b; { a += b } -> Same<T &>; };
template <class T> concept Holds = requires { typename T::type; requires sizeof(T) > 1; };
struct Small { using type = int; };
struct Large : Small { int size() { return 7; } long a; };
template <class T> int size_of(T t) { if constexpr (requires { t.size(); }) return t.size(); else return 0; }
template <class T> requires requires(T t) { *t; } int kind(T) { return 1; }
template <class T> int kind(T) { return 2; }
TEST {
  CHECK(Adds<int> && !Adds<Small> && !Adds<int *> && !Adds<const int>);
  CHECK(Holds<Large> && !Holds<Small> && !Holds<long>);
  CHECK(size_of(Large{}) == 7 && size_of(1) == 0 && kind("") == 1 && kind(0) == 2);
}
}

namespace noexcept_operator {
int quiet(int) noexcept;
int loud(int);
int told(int) noexcept(false);
struct Number { Number(int); int get() const noexcept(true); };
int takes(Number) noexcept;
template <class T> constexpr bool gets = noexcept(std::declval<T &>().get());
TEST {
  int n = 0;
  CHECK(noexcept(++n) && n == 0 && noexcept(quiet(n) + 1));
  CHECK(!noexcept(quiet(loud(n))) && !noexcept(told(n)) && !noexcept(takes(1)));
  CHECK(noexcept(sizeof(loud(n))) && gets<Number>);
}
}
