#include <complex>
#include <optional>
#include <string_view>
#include <variant>
#include "cases.hpp"

// Logs 1 when it is copied, 2 when it is moved, 3 when it is assigned and 4 when it is destroyed.
struct Tracked {
  Log *log;
  Tracked(Log &log) : log(&log) {}
  Tracked(const Tracked &other) : log(other.log) { log->add(1); }
  Tracked(Tracked &&other) noexcept : log(other.log) { log->add(2); }
  Tracked &operator=(const Tracked &) { return log->add(3), *this; }
  ~Tracked() { log->add(4); }
};

namespace optional {
constexpr std::optional<int> half(int n) {
  std::optional<int> result;
  if (n % 2 == 0) result.emplace(n / 2);
  return result;
}
TEST {
  std::optional<int> none, four = half(8);
  std::optional<double> wide = four;
  CHECK(!none && none.value_or(2) == 2 && four.value() == 4 && *wide == 4 && sizeof wide == 16);
  CHECK(none < four && none == std::nullopt && four > 3 && 5 >= four && four == wide && none != 0);
  CHECK((none <=> four) < 0 && std::nullopt < four && std::is_trivially_copyable_v<decltype(four)>);
  none = 1, four = {};
  std::swap(none, four);
  CHECK(four == 1 && !none.has_value() && std::make_optional<std::pair<int, char>>(1, 2)->second == 2);
  static_assert(half(6) == 3 && !half(1));
  Log log;
  {
    std::optional<Tracked> a(std::in_place, log), b = a, c;
    c = a, b = a, a = std::nullopt;
    CHECK(log.take() == 1134 && !std::is_trivially_copyable_v<decltype(a)>);
  }
  CHECK(log.take() == 44);
}
}

namespace variant {
template <class... F> struct Overloaded : F... { using F::operator()...; };
template <class... F> Overloaded(F...) -> Overloaded<F...>;
using Number = std::variant<std::monostate, int, double>;
constexpr double twice(Number n) {
  if (auto *whole = std::get_if<int>(&n)) n = *whole * 2.0;
  return std::get<2>(n);
}
TEST {
  Number none, whole = short(3), real = 0.5f;
  auto value = Overloaded{[](std::monostate) { return -1.0; }, [](auto n) { return double(n); }};
  CHECK(none.index() == 0 && std::get<int>(whole) == 3 && std::holds_alternative<double>(real));
  CHECK(std::visit(value, none) == -1 && std::visit(value, real) == 0.5 && sizeof(Number) == 16);
  CHECK(std::visit([&](auto a, auto b) { return value(a) * value(b); }, whole, real) == 1.5);
  CHECK(none < whole && whole < real && whole != real && whole == Number(3) && (real <=> real) == 0);
  CHECK(std::variant<float, long>(1).index() == 1 && std::variant_size_v<Number> == 3);
  CHECK(std::variant<bool, std::string_view>("text").index() == 1);
  whole.swap(real);
  CHECK(real.emplace<1>(7) == 7 && !std::get_if<1>(&whole) && std::visit<int>(value, real) == 7);
  static_assert(twice(2) == 4 && std::is_trivially_copyable_v<Number>);
  Log log;
  {
    std::variant<int, Tracked> a(std::in_place_type<Tracked>, log), b = a, c = moved(a);
    b = c, a = 1;
    CHECK(log.take() == 1234);
  }
  CHECK(log.take() == 44);
}
}

namespace string_view {
using namespace std::literals;
constexpr std::string_view words[] = {"one", "three"sv};
TEST {
  volatile int one = 1;
  std::string_view text = "a banana", word = words[one];
  CHECK(word.size() == 5 && word.back() == 'e' && word == "three" && word > words[0] && text != word);
  CHECK(text.find("an") == 3 && text.rfind('a', 6) == 5 && text.find("x") == text.npos);
  CHECK(text.find_first_not_of("a ") == 2 && text.find_last_of("bn") == 6 && text.rfind("") == 8);
  CHECK(text.substr(2, 3) == "ban"sv && text.starts_with('a') && !word.ends_with("one three"));
  text.remove_prefix(2);
  CHECK(text.compare("banana") == 0 && "\xff"sv > "a"sv && "a\0b"sv.size() == 3 && (2.5if).imag() == 2.5f);
  static_assert(words[1].substr(1).front() == 'h');
}
}

namespace destructors_at_compile_time {
struct Adds {
  int &digits, digit;
  constexpr ~Adds() { digits = 10 * digits + digit; }
};
struct Two { Adds first, second; };
constexpr int order() {
  int digits = 0;
  for (Adds outer{digits, 5}; Adds{digits, 1}.digit;) {
    Two two{{digits, 4}, {digits, 3}};
    const Adds &kept = Adds{digits, 2};
    break;
  }
  return digits;
}
TEST {
  constexpr int digits = order();
  CHECK(digits == 12345 && order() == 12345);
}
}

namespace gnu_vectors {
typedef float Floats __attribute__((vector_size(16)));
using Ints = int __attribute__((__vector_size__(4 * sizeof(int))));
template <class T, int N> struct Wide { typedef T type __attribute__((vector_size(N * sizeof(T)))); };
struct Padded { char c; Wide<double, 4>::type v; };
float last(float __attribute__((vector_size(16))) v) { return v[3]; }
TEST {
  Floats a = {1, 2, 3, 4}, b = 2 * a + a / 2, zero{};
  Ints less = a < 3, bits = (Ints)a, whole = __builtin_convertvector(b, Ints);
  CHECK(b[1] == 5 && last(-a) == -4 && zero[2] == 0 && sizeof(Padded) == 64 && alignof(Ints) == 16);
  CHECK(less[1] == -1 && less[2] == 0 && bits[0] == 0x3f800000 && whole[2] == 7 && (whole >> 1)[3] == 5);
  a[0] = 9, a -= 1, whole++;
  Floats chosen = less ? a : b, mixed = __builtin_shufflevector(a, b, 7, 0, 1, 4);
  CHECK(chosen[0] == 8 && chosen[3] == 10 && whole[0] == 3 && mixed[0] == 10 && mixed[1] == 8);
  CHECK((long)Wide<int, 2>::type{1, 2} == 0x200000001 && (~less & 3)[2] == 3 && !std::is_class_v<Ints>);
}
}
