#define FIXED_WIDTH_TYPES \
  using int8_t = signed char; \
  using int16_t = short; \
  using int32_t = int; \
  using int64_t = long; \
  using uint8_t = unsigned char; \
  using uint16_t = unsigned short; \
  using uint32_t = unsigned; \
  using uint64_t = unsigned long; \
  using intptr_t = long; \
  using uintptr_t = unsigned long;

FIXED_WIDTH_TYPES
namespace std { FIXED_WIDTH_TYPES }

// From <sys/types.h>.
using ushort = unsigned short;
using uint = unsigned;
using ulong = unsigned long;

namespace sycl {
using schar = signed char;
using uchar = unsigned char;
using ushort = unsigned short;
using uint = unsigned;
using ulong = unsigned long;
using longlong = long long;
using ulonglong = unsigned long long;
using half = _Float16;
}
