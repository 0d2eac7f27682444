// Unified shared memory: allocating it, freeing it, and asking what a pointer is.
#pragma once

#include "context.hpp"

#include <cstddef>

namespace sycl {

class queue;

namespace usm {
enum class alloc { host, device, shared, unknown };
}

namespace detail {

device device_of(const queue &owner);
context context_of(const queue &owner);

// Null if there is no room, if nothing is asked for, or if `alignment` is not 0 or a power of two.
struct usm_request {
  usm::alloc kind;
  std::size_t alignment, count, element_bytes = 1, element_alignment = 1;

  void *from(const device &target, const context &owner) const;
  void *from(const context &owner) const;
  void *from(const queue &owner) const;
};

template <class T, class... Place>
T *allocate_usm(usm::alloc kind, std::size_t alignment, std::size_t count, const Place &...place) {
  return static_cast<T *>(
      usm_request{kind, alignment, count, sizeof(T), alignof(T)}.from(place...));
}

} // namespace detail

// Each function has four forms: with or without an alignment, and in bytes or in elements.
#define SYCL2PTX_LIST(...) __VA_ARGS__
#define SYCL2PTX_ALLOCATORS(PLAIN, ALIGNED, KIND, PARAMETERS, ...)                                 \
  inline void *PLAIN(std::size_t bytes, SYCL2PTX_LIST PARAMETERS, const property_list & = {}) {    \
    return detail::usm_request{KIND, 0, bytes}.from(__VA_ARGS__);                                  \
  }                                                                                                \
  template <class T>                                                                               \
  T *PLAIN(std::size_t count, SYCL2PTX_LIST PARAMETERS, const property_list & = {}) {              \
    return detail::allocate_usm<T>(KIND, 0, count, __VA_ARGS__);                                   \
  }                                                                                                \
  inline void *ALIGNED(std::size_t alignment, std::size_t bytes, SYCL2PTX_LIST PARAMETERS,         \
                       const property_list & = {}) {                                               \
    return detail::usm_request{KIND, alignment, bytes}.from(__VA_ARGS__);                          \
  }                                                                                                \
  template <class T>                                                                               \
  T *ALIGNED(std::size_t alignment, std::size_t count, SYCL2PTX_LIST PARAMETERS,                   \
             const property_list & = {}) {                                                         \
    return detail::allocate_usm<T>(KIND, alignment, count, __VA_ARGS__);                           \
  }

SYCL2PTX_ALLOCATORS(malloc_device, aligned_alloc_device, usm::alloc::device,
                    (const device &target, const context &owner), target, owner)
SYCL2PTX_ALLOCATORS(malloc_device, aligned_alloc_device, usm::alloc::device, (const queue &owner),
                    owner)
SYCL2PTX_ALLOCATORS(malloc_shared, aligned_alloc_shared, usm::alloc::shared,
                    (const device &target, const context &owner), target, owner)
SYCL2PTX_ALLOCATORS(malloc_shared, aligned_alloc_shared, usm::alloc::shared, (const queue &owner),
                    owner)
SYCL2PTX_ALLOCATORS(malloc_host, aligned_alloc_host, usm::alloc::host, (const context &owner),
                    owner)
SYCL2PTX_ALLOCATORS(malloc_host, aligned_alloc_host, usm::alloc::host, (const queue &owner), owner)
SYCL2PTX_ALLOCATORS(malloc, aligned_alloc, kind,
                    (const device &target, const context &owner, usm::alloc kind), target, owner)
SYCL2PTX_ALLOCATORS(malloc, aligned_alloc, kind, (const queue &owner, usm::alloc kind), owner)

#undef SYCL2PTX_ALLOCATORS
#undef SYCL2PTX_LIST

void free(void *memory, const context &owner);
void free(void *memory, const queue &owner);

// These two take any address within an allocation.
usm::alloc get_pointer_type(const void *memory, const context &owner);
device get_pointer_device(const void *memory, const context &owner);

} // namespace sycl
