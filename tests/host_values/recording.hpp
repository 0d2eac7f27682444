// Writes down the type and the value of an expression, in the same way on the host and in a kernel.
#include <cmath>
#include <limits>
#include <tuple>

using namespace sycl;
namespace experimental = ext::oneapi::experimental;
using ext::oneapi::bfloat16;
template <class T> using limits = std::numeric_limits<T>;
template <class T> using shared = atomic_ref<T, memory_order::relaxed, memory_scope::device>;
extern const nd_item<2> it; // only named in TYPE_OF
#define TYPE_OF(...) std::decay_t<decltype(__VA_ARGS__)>()

template <class T, class First, class... Rest> constexpr int position_among() {
  if constexpr (std::is_same_v<T, First>)
    return 0;
  else
    return 1 + position_among<T, Rest...>();
}

// The order is that of ELEMENTS in test_host_values.py.
template <class T>
constexpr int element_code =
    position_among<T, half, bfloat16, float, double, bool, char, schar, uchar, short, ushort, int,
                   uint, long, ulong, longlong, ulonglong>();

// An entry is a container's code, an element's code, a count, and that many elements.
struct recorder {
  long *next;

  template <class T, class Elements> void entry(int container, int count, const Elements &values) {
    *next++ = container, *next++ = element_code<T>, *next++ = count;
    for (int k = 0; k < count; ++k) {
      if constexpr (std::is_integral_v<T>)
        *next++ = long(values[k]);
      else
        *next++ = sycl::bit_cast<long>(double(values[k]));
    }
  }
  template <class T> void operator()(T value) { entry<T>(0, 1, &value); }
  template <class T, int N> void operator()(const vec<T, N> &value) { entry<T>(1, N, value); }
  template <class T, size_t N> void operator()(const marray<T, N> &value) { entry<T>(2, N, value); }
  template <int D> void operator()(id<D> value) { entry<size_t>(3, D, value); }
  template <int D> void operator()(range<D> value) { entry<size_t>(4, D, value); }
};
