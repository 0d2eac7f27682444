#include <initializer_list>
#include "cases.hpp"

namespace numbers {
struct Angle { float radians; };
template <int N> struct Int { static constexpr int value = N; };
constexpr unsigned long long operator""_k(unsigned long long n) { return n << 10; }
constexpr double operator"" _k(long double x) { return x * 1000; }
constexpr Angle operator""_deg(long double x) { return {float(x * 3.14159265358979323846L / 180)}; }
constexpr double operator""_rest(long double x) { return (x + 1) - 1; }
int operator""_first(const char *digits) { return digits[0]; }
template <char... Digits> constexpr auto operator""_c() {
  constexpr int value = [] { int n = 0; ((n = 10 * n + Digits - '0'), ...); return n; }();
  return Int<value>();
}
TEST {
  CHECK(2_k == 2048 && 0x1F_k == 31744 && 1'0_k == 10240 && 1.5_k == 1500 && 1e-3_k == 1);
  CHECK((180._deg).radians == 3.14159265f && 1e-18_rest > 0 && 1e-18_rest != 1e-18);
  CHECK(7.5_first == '7' && HAS_TYPE(123_c, Int<123>) && operator""_k(1ull) == 1024);
}
}

namespace texts {
template <int N> struct Text {
  char letters[N];
  constexpr Text(const char (&given)[N]) { for (int i = 0; i < N; ++i) letters[i] = given[i]; }
};
template <Text T> constexpr int operator""_last() { return T.letters[sizeof T.letters - 2]; }
template <Text T> struct Named { static constexpr int size = sizeof T.letters; };
  namespace inner {
  constexpr int operator""_n(const char *, unsigned long size) { return size; }
  constexpr int operator""_n(const char16_t *, unsigned long size) { return -int(size); }
  constexpr int operator""_n(char letter) { return letter - 'a'; }
  }
using inner::operator""_n;
TEST {
  CHECK("ab" "c"_n == 3 && u"ab"_n == -2 && 'c'_n == 2 && "xyz"_last == 'z');
  CHECK(Named<"four">::size == 5 && same<Named<"a">, Named<"a">> && !same<Named<"a">, Named<"b">>);
  char32_t wide[] = U"a\U0001F600";
  const char16_t *pairs = u"\U0001F600" "b";
  CHECK(sizeof wide == 12 && wide[1] == 0x1F600 && pairs[1] == 0xDE00 && pairs[2] == 'b');
  CHECK(sizeof L"ab" == 12 && LR"(\é)"[1] == 233 && !pairs[3]);
}
}

namespace lists {
TEST {
  auto list = {1, 2, 4};
  int sum = 0, designated[] = {[0] = 5, [1] = 6, [2] = 7};
  for (int each : list) sum += each;
  CHECK(HAS_TYPE(list, std::initializer_list<int>) && sum == 7);
  CHECK(sizeof designated == 12 && designated[1] == 6 && designated[2] == 7);
}
}
