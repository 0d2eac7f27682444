namespace std {
constexpr int abs(int x) { return x < 0 ? -x : x; }
constexpr long abs(long x) { return x < 0 ? -x : x; }
constexpr long long abs(long long x) { return x < 0 ? -x : x; }
inline float abs(float x) { return __intrinsic<float>("llvm.fabs.$", x); }
inline double abs(double x) { return __intrinsic<double>("llvm.fabs.$", x); }
template <class T> requires (__is_same(T, _Float16)) float abs(T x) { return abs(float(x)); }
template <class Z, class = typename Z::__is_complex> auto abs(const Z& z) {
  return __complex::abs(z);
}
constexpr long labs(long x) { return x < 0 ? -x : x; }
constexpr long long llabs(long long x) { return x < 0 ? -x : x; }
}

using std::abs, std::labs, std::llabs;
