// The suffixes of the standard library's literals.

namespace std {
inline namespace literals {

inline namespace string_view_literals {
#define VIEW(C) \
  constexpr basic_string_view<C> operator""sv(const C* text, size_t size) noexcept { \
    return {text, size}; \
  }
VIEW(char) VIEW(wchar_t) VIEW(char8_t) VIEW(char16_t) VIEW(char32_t)
}

inline namespace complex_literals {
#define IMAGINARY(NUMBER) \
  constexpr complex<double> operator""i(NUMBER value) { return {0, double(value)}; } \
  constexpr complex<float> operator""if(NUMBER value) { return {0, float(value)}; }
IMAGINARY(long double) IMAGINARY(unsigned long long)
}

}
}
