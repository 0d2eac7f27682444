// `nd_item`, `group`, `sub_group` and the wider groups of the extensions. Only `group` holds
// anything: in a kernel the others' queries read the hardware's registers.
#pragma once

#include "item.hpp"

// A member function that only a kernel can call.
#define SYCL2PTX_QUERY(RESULT, NAME, ...)                                                          \
  RESULT NAME(__VA_ARGS__) const { ::sycl::detail::only_in_kernels(#NAME); }
// The same, for all dimensions and for one.
#define SYCL2PTX_QUERIES(RESULT, NAME)                                                             \
  SYCL2PTX_QUERY(RESULT, NAME) SYCL2PTX_QUERY(size_t, NAME, int)

namespace sycl {

template <int D> class h_item;

class device_event {
public:
  SYCL2PTX_QUERY(void, wait)
};

namespace detail {

// What every kind of group has.
template <int D, class LinearId, memory_scope Scope> class any_group {
public:
  using id_type = id<D>;
  using range_type = range<D>;
  using linear_id_type = LinearId;
  static constexpr int dimensions = D;
  static constexpr memory_scope fence_scope = Scope;

  SYCL2PTX_QUERIES(id<D>, get_group_id)
  SYCL2PTX_QUERIES(id<D>, get_local_id)
  SYCL2PTX_QUERIES(range<D>, get_group_range)
  SYCL2PTX_QUERIES(range<D>, get_local_range)
  SYCL2PTX_QUERY(range<D>, get_max_local_range)
  SYCL2PTX_QUERY(LinearId, get_group_linear_id)
  SYCL2PTX_QUERY(LinearId, get_local_linear_id)
  SYCL2PTX_QUERY(LinearId, get_group_linear_range)
  SYCL2PTX_QUERY(LinearId, get_local_linear_range)
  SYCL2PTX_QUERY(bool, leader)

  // A work-item only ever sees its own.
  friend bool operator==(any_group, any_group) { return true; }
  friend bool operator!=(any_group, any_group) { return false; }
};

// What `group` and `nd_item` both have.
class work_group_memory_operations {
public:
  template <access_mode = access_mode::read_write>
  SYCL2PTX_QUERY(void, mem_fence, access::fence_space = access::fence_space::global_and_local)
  template <class Element = void, class To, class From>
  SYCL2PTX_QUERY(device_event, async_work_group_copy, To, From, size_t, size_t = 1)
  template <class... Events>
  SYCL2PTX_QUERY(void, wait_for, Events...)
};

// What the non-uniform groups are. It has the size that it has in kernels.
class some_lanes : public any_group<1, unsigned, memory_scope::sub_group> {
public:
  unsigned __mask, __group, __groups;
};

} // namespace detail

template <int D = 1>
class group : public detail::any_group<D, size_t, memory_scope::work_group>,
              public detail::work_group_memory_operations {
  unsigned position[D], count[D], size[D]; // as a kernel stores them

public:
#define SYCL2PTX_STORED(RESULT, NAME, VALUE)                                                       \
  size_t NAME(int d) const { return VALUE; }                                                       \
  RESULT<D> NAME() const {                                                                         \
    RESULT<D> all;                                                                                 \
    for (int d = 0; d < D; ++d)                                                                    \
      all[d] = NAME(d);                                                                            \
    return all;                                                                                    \
  }
  SYCL2PTX_STORED(id, get_id, position[d])
  SYCL2PTX_STORED(id, get_group_id, position[d])
  SYCL2PTX_STORED(range, get_group_range, count[d])
  SYCL2PTX_STORED(range, get_local_range, size[d])
  SYCL2PTX_STORED(range, get_global_range, size_t(count[d]) * size[d])
#undef SYCL2PTX_STORED
  size_t operator[](int d) const { return position[d]; }
  range<D> get_max_local_range() const { return get_local_range(); }
  size_t get_linear_id() const { return detail::linear(get_id(), get_group_range()); }
  size_t get_group_linear_id() const { return get_linear_id(); }
  size_t get_group_linear_range() const { return get_group_range().size(); }
  size_t get_local_linear_range() const { return get_local_range().size(); }

  friend bool operator==(const group &a, const group &b) {
    return a.get_id() == b.get_id() && a.get_group_range() == b.get_group_range() &&
           a.get_local_range() == b.get_local_range();
  }
  friend bool operator!=(const group &a, const group &b) { return !(a == b); }

  template <class Body>
  SYCL2PTX_QUERY(void, parallel_for_work_item, const Body &)
  template <class Body>
  SYCL2PTX_QUERY(void, parallel_for_work_item, range<D>, const Body &)
};

class sub_group : public detail::any_group<1, unsigned, memory_scope::sub_group> {
  template <class Pointer> using loaded = std::decay_t<decltype(std::declval<Pointer>()[0])>;

public:
  SYCL2PTX_QUERY(void, barrier, access::fence_space = access::fence_space::global_and_local)
  template <class T>
  SYCL2PTX_QUERY(T, shuffle, T, unsigned)
  template <class T>
  SYCL2PTX_QUERY(T, shuffle_up, T, unsigned)
  template <class T>
  SYCL2PTX_QUERY(T, shuffle_down, T, unsigned)
  template <class T>
  SYCL2PTX_QUERY(T, shuffle_xor, T, unsigned)

  template <class Pointer>
  SYCL2PTX_QUERY(loaded<Pointer>, load, Pointer)
  template <int N, class Pointer, class Vector = vec<loaded<Pointer>, N>>
  SYCL2PTX_QUERY(Vector, load, Pointer)
  template <int N = 1, class Pointer, class T>
  SYCL2PTX_QUERY(void, store, Pointer, const T &)
};

namespace ext::oneapi {
using sycl::sub_group;
}

namespace ext::oneapi::experimental {
template <int D>
class root_group : public sycl::detail::any_group<D, size_t, memory_scope::device> {};
} // namespace ext::oneapi::experimental

namespace ext::codeplay::experimental::cuda {
template <int D>
class cluster_group
    : public sycl::detail::any_group<D, unsigned, memory_scope::ext_codeplay_cuda_cluster_group> {
public:
  template <class T> SYCL2PTX_QUERY(T *, map_cluster_local_pointer, T *, unsigned)
};
} // namespace ext::codeplay::experimental::cuda

template <int D = 1> class nd_item : public detail::work_group_memory_operations {
  nd_item() {} // only a launch makes one

public:
  static constexpr int dimensions = D;

  SYCL2PTX_QUERIES(id<D>, get_local_id)
  SYCL2PTX_QUERIES(id<D>, get_global_id)
  SYCL2PTX_QUERIES(group<D>, get_group)
  SYCL2PTX_QUERIES(range<D>, get_local_range)
  SYCL2PTX_QUERIES(range<D>, get_group_range)
  SYCL2PTX_QUERIES(range<D>, get_global_range)
  SYCL2PTX_QUERY(nd_range<D>, get_nd_range)
  SYCL2PTX_QUERY(id<D>, get_offset)
  SYCL2PTX_QUERY(size_t, get_local_linear_id)
  SYCL2PTX_QUERY(size_t, get_group_linear_id)
  SYCL2PTX_QUERY(size_t, get_global_linear_id)
  SYCL2PTX_QUERY(sub_group, get_sub_group)
  SYCL2PTX_QUERY(ext::oneapi::experimental::root_group<D>, ext_oneapi_get_root_group)
  SYCL2PTX_QUERY(ext::codeplay::experimental::cuda::cluster_group<D>,
                 ext_codeplay_cuda_get_cluster_group)
  SYCL2PTX_QUERY(void, barrier, access::fence_space = access::fence_space::global_and_local)

  friend bool operator==(nd_item, nd_item) { return true; }
  friend bool operator!=(nd_item, nd_item) { return false; }
};

template <int D> class h_item {
  using part = item<D, false>;
  part global, logical, physical;

public:
  static constexpr int dimensions = D;

#define SYCL2PTX_PART(NAME, MEMBER)                                                                \
  part NAME() const { return MEMBER; }                                                             \
  id<D> NAME##_id() const { return MEMBER.get_id(); }                                              \
  size_t NAME##_id(int d) const { return MEMBER.get_id(d); }                                       \
  range<D> NAME##_range() const { return MEMBER.get_range(); }                                     \
  size_t NAME##_range(int d) const { return MEMBER.get_range(d); }
  SYCL2PTX_PART(get_global, global)
  SYCL2PTX_PART(get_local, logical)
  SYCL2PTX_PART(get_logical_local, logical)
  SYCL2PTX_PART(get_physical_local, physical)
#undef SYCL2PTX_PART

  friend bool operator==(const h_item &a, const h_item &b) {
    return a.global == b.global && a.logical == b.logical && a.physical == b.physical;
  }
  friend bool operator!=(const h_item &a, const h_item &b) { return !(a == b); }
};

template <class T, int D = 1> class private_memory {
  T value;

public:
  private_memory(const group<D> &) {}
  T &operator()(const h_item<D> &) { return value; }
};

template <class T>
inline constexpr bool is_group_v =
    std::is_same_v<T, sub_group> || std::is_base_of_v<detail::some_lanes, T>;
template <int D> inline constexpr bool is_group_v<group<D>> = true;
template <class T> struct is_group : std::bool_constant<is_group_v<T>> {};

} // namespace sycl

#undef SYCL2PTX_QUERIES
#undef SYCL2PTX_QUERY
