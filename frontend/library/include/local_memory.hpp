// Each call gets a block of its own, because a default argument is evaluated where the call stands.
#define BLOCK void* block = __static_local(sizeof(T), alignof(T))
#define POINTER multi_ptr<T, access::address_space::local_space>

namespace sycl::ext::oneapi {

template <class T, class... A> void __construct(T* object, A&&... a) {
  new ((void*)object) T(static_cast<A&&>(a)...);
}
template <class T, size_t N> void __construct(T (*array)[N]) {
  for (size_t i = 0; i < N; ++i) __construct(*array + i);
}

template <class T, class Group, class... A>
POINTER __construct_local(Group group, void* block, A&&... a) {
  if (group.leader()) __construct((T*)block, static_cast<A&&>(a)...);
  group.__barrier();
  return POINTER((T*)block);
}

template <class T, class Group> POINTER group_local_memory_for_overwrite(Group, BLOCK) {
  return POINTER((T*)block);
}

// The tag keeps a pointer argument from being taken for the block.
struct __block_follows {};
template <class T, class Group>
POINTER group_local_memory(Group group, __block_follows = {}, BLOCK) {
  return __construct_local<T>(group, block);
}
template <class T, class Group, class A>
POINTER group_local_memory(Group group, A&& a, __block_follows = {}, BLOCK) {
  return __construct_local<T>(group, block, (A&&)a);
}
template <class T, class Group, class A, class B>
POINTER group_local_memory(Group group, A&& a, B&& b, __block_follows = {}, BLOCK) {
  return __construct_local<T>(group, block, (A&&)a, (B&&)b);
}
template <class T, class Group, class A, class B, class C>
POINTER group_local_memory(Group group, A&& a, B&& b, C&& c, __block_follows = {}, BLOCK) {
  return __construct_local<T>(group, block, (A&&)a, (B&&)b, (C&&)c);
}

namespace experimental {
inline void* get_work_group_scratch_memory() { return __intrinsic<void*>("local_memory"); }
}

}
