// Classes that are declared only so that an error can say what they are.

#define REFUSED(NAME, WHAT, ...) \
  template <class T, __VA_ARGS__> class NAME { \
    static_assert(!__is_same(T, T), WHAT " not supported"); \
  };

namespace sycl {

REFUSED(sampled_image_accessor, "images are", auto...)
REFUSED(unsampled_image_accessor, "images are", auto...)

}
