// The offset of a launch over an `nd_range`. Any function may ask for it, so the kernel's entry
// leaves it in the group's local memory.

namespace sycl {

inline size_t* __launch_offset() { return (size_t*)__static_local(3 * sizeof(size_t), 8); }

template <class... Sizes> void __keep_offset(Sizes... by) {
  size_t* place = __launch_offset();
  ((*place++ = by), ...);
}

}
