// Lets a standard container keep its elements in unified shared memory.
#pragma once

#include "usm.hpp"

#include <type_traits>

namespace sycl {

template <class T, usm::alloc Kind, std::size_t Alignment = 0> class usm_allocator {
  static_assert(Kind == usm::alloc::host || Kind == usm::alloc::shared,
                "a container reads its elements on the host, so use usm::alloc::host or shared");

public:
  using value_type = T;
  using propagate_on_container_copy_assignment = std::true_type;
  using propagate_on_container_move_assignment = std::true_type;
  using propagate_on_container_swap = std::true_type;
  template <class U> struct rebind {
    using other = usm_allocator<U, Kind, Alignment>;
  };

  usm_allocator() = delete;
  usm_allocator(const context &in, const device &on, const property_list &given = {})
      : owner(in), target(on), properties(given) {}
  usm_allocator(const queue &like, const property_list &given = {})
      : usm_allocator(detail::context_of(like), detail::device_of(like), given) {}
  template <class U>
  usm_allocator(const usm_allocator<U, Kind, Alignment> &other) noexcept
      : owner(other.owner), target(other.target), properties(other.properties) {}
  // Moving copies, since a container that was moved from may allocate again.
  usm_allocator(const usm_allocator &) = default;
  usm_allocator &operator=(const usm_allocator &) = default;

  T *allocate(std::size_t count) {
    T *memory = detail::allocate_usm<T>(Kind, Alignment, count, target, owner);
    if (count && !memory)
      detail::fail(errc::memory_allocation, "usm_allocator cannot allocate " +
                                                std::to_string(count) + " elements of " +
                                                std::to_string(sizeof(T)) + " bytes");
    return memory;
  }
  void deallocate(T *memory, std::size_t) { sycl::free(memory, owner); }

  template <class Property> bool has_property() const noexcept {
    return properties.has_property<Property>();
  }
  template <class Property> Property get_property() const {
    return properties.get_property<Property>();
  }

  template <class U, usm::alloc OtherKind, std::size_t OtherAlignment>
  bool operator==(const usm_allocator<U, OtherKind, OtherAlignment> &other) const {
    return Kind == OtherKind && Alignment == OtherAlignment && owner == other.owner &&
           target == other.target;
  }
  template <class U, usm::alloc OtherKind, std::size_t OtherAlignment>
  bool operator!=(const usm_allocator<U, OtherKind, OtherAlignment> &other) const {
    return !(*this == other);
  }

private:
  template <class, usm::alloc, std::size_t> friend class usm_allocator;

  context owner;
  device target;
  property_list properties;
};

} // namespace sycl
