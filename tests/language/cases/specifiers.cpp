#include <array>
#include <type_traits>
#include <utility>
#include "cases.hpp"

namespace exceptions {
int quiet() noexcept;
int loud(int = 0);
int defaults(int = loud()) noexcept;
template <class T> T twice(T value) noexcept(noexcept(value + value)) { return value + value; }
struct Loud { Loud(); Loud(const Loud &); Loud(Loud &&) noexcept; Loud operator+(Loud &); };
struct Ends { ~Ends() noexcept(false); };
struct Holds { Ends ends; };
struct Plain { ~Plain() {} int a = quiet(); };
struct Outer { Loud loud; };
template <class T> concept calm = requires(T a) { { a + a } noexcept -> std::same_as<T>; };
TEST {
  int x = 1;
  std::array<int, 2> list;
  CHECK(noexcept(quiet() + x) && !noexcept(loud()) && !noexcept(defaults()) && noexcept(defaults(1)));
  CHECK(noexcept(twice(x)) && !noexcept(twice(std::declval<Loud>())) && twice(x) == 2);
  CHECK(!noexcept(Ends()) && !noexcept(Holds()) && noexcept(Plain()) && !noexcept(Outer()));
  CHECK(std::is_nothrow_move_constructible_v<Outer> && !std::is_nothrow_copy_constructible_v<Outer>);
  CHECK(!std::is_nothrow_destructible_v<Holds> && std::is_nothrow_destructible_v<Plain>);
  CHECK(noexcept(std::swap(x, x)) && noexcept(std::move(x)) && noexcept(list[0] = list.size()));
  CHECK(calm<int> && !calm<Loud> && std::is_nothrow_assignable_v<int &, float>);
}
}

namespace conditionally_explicit {
template <class T> struct Box {
  T value;
  template <class U> explicit(!std::is_same_v<T, U>) Box(U given) : value(given) {}
  explicit(sizeof(T) > 4) operator T() const { return value; }
};
int pick(Box<int>) { return 1; }
int pick(Box<char>) { return 2; }
TEST {
  CHECK(pick(1) == 1 && pick('a') == 2 && Box<int>(2.5).value == 2 && Box<int>(3) + 1 == 4);
  CHECK(!std::is_convertible_v<Box<long>, long> && long(Box<long>(4)) == 4);
}
}

namespace no_unique_address {
struct Empty {};
struct Other {};
struct Padded { int a; char b; Padded() : a(1), b(2) {} };
struct One { [[no_unique_address]] Empty e; int a; };
struct Twice { [[no_unique_address]] Empty e, f; [[no_unique_address]] Other o; char c; };
struct Tail { [[no_unique_address]] Padded p; char c = 3; };
struct Nothing { [[no_unique_address]] Empty e; };
struct Derived : Nothing { int a; };
TEST {
  CHECK(sizeof(One) == 4 && sizeof(Twice) == 2 && sizeof(Tail) == 8 && sizeof(Derived) == 4);
  One one{{}, 7};
  Tail tail;
  one.e = Empty(), tail.p = Padded();
  CHECK(one.a == 7 && tail.c == 3 && std::is_empty_v<Nothing>);
}
}

namespace virtual_functions {
struct Data { char tag = 1; };
struct Shape {
  int sides = 0;
  virtual int area() const = 0;
  virtual int id() const { return 1; }
  int corners() const { return sides; }
  virtual ~Shape() = default;
};
struct Square : Data, Shape {
  short edge;
  Square(short edge) : edge(edge) { sides = 4; }
  int area() const override { return edge * edge; }
  auto id() const -> int final { return Shape::id() + 1; }
};
struct Leaf final : Square { Leaf() : Square(2) {} int area() const { return -1; } };
struct Logged { Log &log; Logged(Log &log) : log(log) {} virtual ~Logged() { log.add(1); } };
TEST {
  Square square(3), copy = square, list[2] = {5, 6};
  Leaf leaf, &same_leaf = leaf;
  Square &some = leaf;
  Shape *shape = &copy;
  CHECK(sizeof(Shape) == 16 && sizeof(Square) == 16 && (char *)shape == (char *)&copy);
  CHECK(&copy.tag - (char *)&copy == 12 && shape->corners() == 4 && copy.area() == 9);
  CHECK(some.id() == 2 && same_leaf.area() == -1 && some.Square::area() == 4 && list[1].area() == 36);
  void *table = *(void **)&leaf;
  *(void **)&square = &table, some = square, *(void **)&square = *(void **)&copy;
  CHECK(*(void **)&leaf == table && leaf.edge == 3);
  CHECK(std::is_abstract_v<Shape> && !std::is_abstract_v<Square> && std::is_polymorphic_v<Leaf>);
  CHECK(!std::is_trivially_copyable_v<Leaf> && !std::is_default_constructible_v<Shape>);
  Log log;
  { Logged logged(log); }
  CHECK(log.take() == 1);
}
}
