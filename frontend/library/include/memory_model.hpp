#define CLUSTER memory_scope::ext_codeplay_cuda_cluster_group

namespace sycl {

enum class memory_order { relaxed, acquire, release, acq_rel, seq_cst };
inline constexpr memory_order memory_order_relaxed = memory_order::relaxed;
inline constexpr memory_order memory_order_acquire = memory_order::acquire;
inline constexpr memory_order memory_order_release = memory_order::release;
inline constexpr memory_order memory_order_acq_rel = memory_order::acq_rel;
inline constexpr memory_order memory_order_seq_cst = memory_order::seq_cst;

enum class memory_scope {
  work_item, sub_group, work_group, device, system, ext_codeplay_cuda_cluster_group
};
inline constexpr memory_scope memory_scope_work_item = memory_scope::work_item;
inline constexpr memory_scope memory_scope_sub_group = memory_scope::sub_group;
inline constexpr memory_scope memory_scope_work_group = memory_scope::work_group;
inline constexpr memory_scope memory_scope_device = memory_scope::device;
inline constexpr memory_scope memory_scope_system = memory_scope::system;
namespace ext::codeplay::experimental::cuda {
inline constexpr memory_scope memory_scope_cluster_group =
    memory_scope::ext_codeplay_cuda_cluster_group;
}

inline void atomic_fence(memory_order order, memory_scope scope) {
  if (order == memory_order::relaxed) return;
  if (order == memory_order::seq_cst) {
    if (scope == memory_scope::system) __intrinsic<void>("fence.seq_cst.system");
    else if (scope == memory_scope::device) __intrinsic<void>("fence.seq_cst.device");
    else if (scope == CLUSTER) __intrinsic<void>("fence.seq_cst.cluster");
    else __intrinsic<void>("fence.seq_cst.group");
  } else {
    if (scope == memory_scope::system) __intrinsic<void>("fence.acq_rel.system");
    else if (scope == memory_scope::device) __intrinsic<void>("fence.acq_rel.device");
    else if (scope == CLUSTER) __intrinsic<void>("fence.acq_rel.cluster");
    else __intrinsic<void>("fence.acq_rel.group");
  }
}

template <class Group> void group_barrier(Group group) { group.__barrier(); }

// A cluster lies between a work-group and the device, although its enumerator comes last.
constexpr int __breadth(memory_scope scope) {
  return scope == CLUSTER ? 2 * int(memory_scope::work_group) + 1 : 2 * int(scope);
}

// A barrier orders memory within its group; a wider scope needs a fence on each side.
template <class Group> void group_barrier(Group group, memory_scope scope) {
  bool is_wider = __breadth(scope) > __breadth(Group::fence_scope);
  if (is_wider) atomic_fence(memory_order::release, scope);
  group.__barrier();
  if (is_wider) atomic_fence(memory_order::acquire, scope);
}

namespace ext::oneapi {
using memory_order = sycl::memory_order;
using memory_scope = sycl::memory_scope;
using sycl::atomic_fence;
}

}
