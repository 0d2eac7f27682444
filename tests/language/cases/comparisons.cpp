#include <array>
#include <compare>
#include <tuple>
#include "cases.hpp"

namespace built_in {
enum class Level { low, high };
TEST {
  int a = 1, b = 2, pair[2];
  unsigned u = 3;
  float nan = __builtin_nanf("");
  CHECK(a <=> b < 0 && b <=> a > 0 && a <=> a == 0 && 0 > a <=> b && a <=> b != 0 && u <=> 3 >= 0);
  CHECK(HAS_TYPE(a <=> 1L, std::strong_ordering) && HAS_TYPE(a <=> 1.f, std::partial_ordering));
  CHECK(nan <=> 1 == std::partial_ordering::unordered && !(nan <=> 1 <= 0) && !(nan <=> 1 >= 0));
  CHECK(0.0 <=> -0.0 == 0 && pair <=> pair + 1 < 0 && Level::high <=> Level::low > 0);
  CHECK(std::is_lt(a <=> b) && std::is_gteq(0 <=> (a <=> b)) && a++ <=> 1 << 1 < 0 && a == 2);
  std::weak_ordering weak = a <=> 5;
  CHECK(weak == std::strong_ordering::less && std::compare_three_way()(1, 0.5) > 0);
  static_assert(1 <=> 2 < 0 && sizeof(weak) == 1);
}
}

namespace viability {
template <class A, class B> concept ordered = requires(A a, B b) { a <=> b; };
struct None {};
struct Holder { None none; auto operator<=>(const Holder &) const = default; };
template <class T> concept equal = requires(T a) { a == a; };
TEST {
  CHECK(!ordered<int, unsigned> && ordered<long, unsigned> && !ordered<bool, int>);
  CHECK(!ordered<None, None> && !ordered<Holder, Holder> && !equal<Holder>);
  CHECK(std::three_way_comparable<float> && !std::three_way_comparable<float, std::weak_ordering>);
}
}

namespace defaulted {
struct Base { int id; auto operator<=>(const Base &) const = default; };
struct Point : Base {
  short at[2][2];
  float weight;
  auto operator<=>(const Point &) const = default;
};
class Secret {
  int bits : 4, rest;
public:
  constexpr Secret(int bits, int rest) : bits(bits), rest(rest) {}
  friend std::weak_ordering operator<=>(Secret, Secret) = default;
};
struct Equal {
  int a;
  bool operator==(const Equal &) const = default;
  bool operator!=(const Equal &) const = default;
};
struct Empty { auto operator<=>(const Empty &) const = default; };
TEST {
  Point p{{1}, {{1, 2}, {3, 4}}, 1}, q = p;
  CHECK(p == q && p <= q && !(p < q) && HAS_TYPE(p <=> q, std::partial_ordering));
  q.at[1][0] = 2, q.weight = 9;
  CHECK(p != q && p > q && q < p);
  q.id = 2;
  CHECK(p < q && HAS_TYPE(Base{} <=> Base{}, std::strong_ordering));
  CHECK(Secret(-1, 5) < Secret(1, 0) && Secret(1, 2) == Secret(1, 2) && Secret(1, 3) >= Secret(1, 2));
  CHECK(Equal{1} != Equal{2} && !(Equal{1} != Equal{1}) && Empty{} == Empty{} && Empty{} <= Empty{});
  static_assert(Base{1} < Base{2} && noexcept(p == q));
}
}

namespace rewritten {
struct Meters {
  int value;
  std::strong_ordering operator<=>(int other) const { return value <=> other; }
};
struct Old {
  int value;
  bool operator==(const Old &other) const { return value == other.value; }
  bool operator<(const Old &other) const { return value > other.value; }
};
struct New { Old old; std::strong_ordering operator<=>(const New &) const = default; };
TEST {
  Meters m{3};
  CHECK(m < 4 && 2 < m && (5 <=> m) > 0 && (m <=> 5) < 0 && New{{2}} < New{{1}});
  CHECK((std::pair(1, 2.f) <=> std::pair(1, 3.f)) == std::partial_ordering::less);
  CHECK((std::tuple(1, Old{1}) <=> std::tuple(1, Old{2})) == std::weak_ordering::greater);
  CHECK((std::array{1, 2} <=> std::array{1, 2}) == 0 && std::pair(1, 2) < std::pair(1, 3));
}
}
