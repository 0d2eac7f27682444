// The orders and scopes of atomic operations and fences.
#pragma once

#include <atomic>

namespace sycl {

enum class memory_order { relaxed, acquire, release, acq_rel, seq_cst };
inline constexpr memory_order memory_order_relaxed = memory_order::relaxed;
inline constexpr memory_order memory_order_acquire = memory_order::acquire;
inline constexpr memory_order memory_order_release = memory_order::release;
inline constexpr memory_order memory_order_acq_rel = memory_order::acq_rel;
inline constexpr memory_order memory_order_seq_cst = memory_order::seq_cst;

enum class memory_scope {
  work_item,
  sub_group,
  work_group,
  device,
  system,
  ext_codeplay_cuda_cluster_group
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

inline void atomic_fence(memory_order order, memory_scope) {
  if (order != memory_order::relaxed)
    std::atomic_thread_fence(std::memory_order_seq_cst);
}

namespace ext::oneapi {
using memory_order = sycl::memory_order;
using memory_scope = sycl::memory_scope;
using sycl::atomic_fence;
} // namespace ext::oneapi

} // namespace sycl
