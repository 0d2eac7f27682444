// Lets one GPU's kernels use the memory of another.
#include "states.hpp"

namespace sycl {

namespace {

void set_peer_access(const device &user, const device &peer, bool is_wanted) {
  namespace cuda = detail::cuda;
  if (user == peer)
    return;
  if (!user.ext_oneapi_can_access_peer(peer))
    detail::fail(errc::invalid, "this device cannot access that one's memory; ask "
                                "ext_oneapi_can_access_peer");
  cuda::gpu &gpu = *detail::gpu_of(user);
  const CUcontext other = detail::gpu_of(peer)->context();
  const cuda::in_context current(gpu);
  const int status = is_wanted ? cuda::api.cuCtxEnablePeerAccess(other, 0)
                               : cuda::api.cuCtxDisablePeerAccess(other);
  if (status == cuda::ERROR_PEER_ACCESS_ALREADY_ENABLED)
    detail::fail(errc::invalid, "access to this peer is already enabled");
  if (status == cuda::ERROR_PEER_ACCESS_NOT_ENABLED)
    detail::fail(errc::invalid, "access to this peer is not enabled");
  gpu.check("changing peer access", status);
}

} // namespace

bool device::ext_oneapi_can_access_peer(const device &peer, ext::oneapi::peer_access kind) const {
  namespace cuda = detail::cuda;
  if (peer == *this || is_cpu() || peer.is_cpu())
    return peer == *this;
  const int question = kind == ext::oneapi::peer_access::access_supported
                           ? cuda::DEVICE_P2P_ATTRIBUTE_ACCESS_SUPPORTED
                           : cuda::DEVICE_P2P_ATTRIBUTE_NATIVE_ATOMIC_SUPPORTED;
  const cuda::gpu &gpu = *detail::gpu_of(*this);
  int answer = 0;
  SYCL2PTX_CALL(gpu, cuDeviceGetP2PAttribute, &answer, question, gpu.handle,
                detail::gpu_of(peer)->handle);
  return answer != 0;
}

void device::ext_oneapi_enable_peer_access(const device &peer) const {
  set_peer_access(*this, peer, true);
}

void device::ext_oneapi_disable_peer_access(const device &peer) const {
  set_peer_access(*this, peer, false);
}

} // namespace sycl
