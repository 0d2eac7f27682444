#define ALIAS(NAME, T, N) using NAME##N = vec<T, N>;
#define ALIASES(NAME, T) \
  ALIAS(NAME, T, 2) ALIAS(NAME, T, 3) ALIAS(NAME, T, 4) ALIAS(NAME, T, 8) ALIAS(NAME, T, 16)

namespace sycl {
ALIASES(char, signed char) ALIASES(schar, signed char) ALIASES(uchar, unsigned char)
ALIASES(short, short) ALIASES(ushort, unsigned short) ALIASES(int, int) ALIASES(uint, unsigned)
ALIASES(long, long) ALIASES(ulong, unsigned long)
ALIASES(longlong, long long) ALIASES(ulonglong, unsigned long long)
ALIASES(half, _Float16) ALIASES(float, float) ALIASES(double, double)
}
