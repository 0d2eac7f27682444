// Host declarations for `auto p = malloc_device<T>(...)`.

#define ALLOCATOR(NAME) \
  void* NAME(...); \
  template <class T> T* NAME(...);

namespace sycl {

ALLOCATOR(malloc_device) ALLOCATOR(malloc_shared) ALLOCATOR(malloc_host)
ALLOCATOR(aligned_alloc_device) ALLOCATOR(aligned_alloc_shared) ALLOCATOR(aligned_alloc_host)

void* malloc(size_t, __anything, __anything, ...);
template <class T> T* malloc(...);
template <class T> T* aligned_alloc(...);

namespace usm {
enum class alloc { host, device, shared, unknown };
}

template <class T, usm::alloc Kind, size_t Alignment = 0> class usm_allocator {
public:
  using value_type = T;
  explicit usm_allocator(...);
  T* allocate(size_t);
};

}
