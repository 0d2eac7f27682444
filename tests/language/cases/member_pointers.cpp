#include <functional>
#include <tuple>
#include <type_traits>
#include "cases.hpp"

struct Tag { long tag = 7; };
struct Point {
  int x, y;
  union { float weight; char bytes[4]; };
  constexpr int sum(int more) const { return x + y + more; }
  int &pick(char) & noexcept { return x; }
  int &pick(long) & { return y; }
  template <class T> T as() { return T(x) / 2; }
};
struct Tagged : Tag, Point { int z; };

namespace to_fields {
int get(const Point &p, int Point::*field) { return p.*field; }
template <class T, class C> void bump(C *object, T C::*field) { ++(object->*field); }
struct Choice { int Point::*field; int n; };
struct Arrow { int operator->*(int n) { return n + 1; } };
constexpr int Point::*axes[] = {&Point::x, &Point::y, nullptr};
constexpr int swapped(Point p) { p.*axes[0] = p.*axes[1]; return p.x; }
TEST {
  Tagged t{{}, {1, 2, {0.5f}}, 3};
  int Point::*m = &Point::y, Point::*none = nullptr, plain = 1;
  int Tagged::*wide = m, Tagged::*wide_none = none;
  bump<int, Point>(&t, &Point::x);
  CHECK(get(t, m) == 2 && t.x == 2 && t.*&Point::weight == 0.5f && (t.*&Point::bytes)[3] == 63);
  CHECK(m && !none && !wide_none && wide == m && wide != &Tagged::z && m != nullptr && none == 0);
  t.*wide = 5;
  CHECK(t.y == 5 && static_cast<int Point::*>(wide) == m && t.*axes[plain] == 5 && !axes[plain + 1]);
  Choice zero{}, list[3] = {{&Point::x, 1}}, made = Choice();
  CHECK(!zero.field && list[0].field && !list[2].field && !made.field && sizeof m == 8);
  CHECK(HAS_TYPE(&Tagged::x, int Point::*) && HAS_TYPE(moved(t).*m, int &&) && Arrow()->*1 == 2);
  CHECK(std::invoke(m, t) == 5 && std::invoke(m, &t) == 5 && (plain ? m : nullptr) == m);
  static_assert(swapped({1, 2, {}}) == 2 && std::is_member_object_pointer_v<decltype(m)>);
}
}

namespace to_functions {
template <auto Method, class C> int call(C &object) { return (object.*Method)(1); }
template <int &(Point::*Method)(long) &> int overloaded(Point *p) { return (p->*Method)(0); }
template <class F> struct Traits : Traits<decltype(&F::operator())> {};
template <class R, class C, class... A> struct Traits<R (C::*)(A...) const> {
  using Result = R;
  static constexpr int count = sizeof...(A);
};
template <class T> concept has_sum = requires { &T::sum; };
typedef float (Point::*Halve)();
constexpr std::tuple fields{&Point::y, &Point::sum};
TEST {
  Tagged t{{}, {1, 2, {}}, 3};
  constexpr Halve halve = &Point::as;
  constexpr int (Tagged::*inherited)(int) const = &Point::sum;
  auto lambda = [](int, char) { return 1.0; };
  CHECK(call<&Point::sum>(t) == 4 && overloaded<&Point::pick>(&t) == 2 && (t.*halve)() == 0.5f);
  CHECK((t.*inherited)(2) == 5 && (t.*std::get<1>(fields))(t.*std::get<0>(fields)) == 5);
  CHECK(Traits<decltype(lambda)>::count == 2 && same<Traits<decltype(lambda)>::Result, double>);
  CHECK((t.*static_cast<int &(Point::*)(char) &>(&Point::pick))(0) == 1 && halve && sizeof halve == 16);
  CHECK(has_sum<Point> && !has_sum<Tag> && std::is_member_function_pointer_v<Halve>);
  CHECK(same<std::invoke_result_t<Halve, Point *>, float> && !std::is_invocable_v<Halve, const Point>);
  static_assert(std::invoke(&Point::sum, Point{1, 2, {}}, 3) == 6 && inherited == &Point::sum);
}
}

namespace as_template_arguments {
constexpr int table[] = {3, 4, 5}, single = 6;
constexpr char name[] = "abc";
int counter;
struct View { const int *data; int Point::*field; };
template <const int *P> int second() { return P[1]; }
template <auto P> struct Holder { static constexpr auto value = P; };
template <const auto &Array> int size() { return sizeof Array; }
template <const char *Text = nullptr> int first() { if constexpr (Text) return *Text; else return 0; }
template <int Point::*...Fields> int total(Point p) { return ((p.*Fields) + ...); }
template <View V> int view(Point p) { return V.data[p.*V.field]; }
template <class> struct Owner;
template <class T, class C, T C::*M> struct Owner<Holder<M>> { using type = C; };
TEST {
  Point p{1, 2, {}};
  CHECK(second<table>() == 4 && *Holder<&single>::value == 6 && Holder<table>::value == table);
  CHECK(size<table>() == 12 && first<name>() == 'a' && first<>() == 0 && view<View{table, &Point::y}>(p) == 5);
  CHECK(same<Holder<&counter>, Holder<&counter>> && !same<Holder<&single>, Holder<&table>>);
  CHECK(total<&Point::x, &Point::y>(p) == 3 && !same<Holder<&Point::x>, Holder<&Point::y>>);
  CHECK(view<{table, &Point::x}>(p) == 4 && same<Owner<Holder<&Tagged::x>>::type, Point>);
}
}

namespace tables_of_pointers {
constexpr int values[] = {1, 2, 3};
constexpr Point origin{8, 9, {}};
struct Entry { char code; const char *name; const int *value; const void *any; };
const char *const names[] = {"zero", "one" + 1, nullptr};
constexpr Entry entries[] = {{'a', "first", values + 2, &origin}, {'b', "second", &origin.y, names}};
constexpr const Entry *chosen[] = {&entries[1], entries};
constexpr std::initializer_list<int> list = {4, 5};
TEST {
  volatile int one = 1;
  CHECK(names[one][0] == 'n' && names[one - 1][3] == 'o' && !names[one + 1] && list.begin()[one] == 5);
  CHECK(*entries[one].value == 9 && entries[one - 1].value == &values[2] && entries[one].code == 'b');
  CHECK(chosen[one]->name[1] == 'i' && chosen[one]->any == &origin && chosen[one - 1] == entries + 1);
}
}
