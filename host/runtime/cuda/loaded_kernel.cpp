// Loads a kernel's PTX, opts in to what a launch needs, and launches it.
#include "loaded_kernel.hpp"
#include "../bounds/specialization.hpp"
#include "../kernels/direct_entry.hpp"

#include <algorithm>

namespace sycl::detail::cuda {

namespace {

constexpr std::size_t local_bytes_without_opt_in = 48 << 10;
constexpr std::size_t portable_cluster_size = 8;
// The driver's own 1 MiB holds only a few thousand lines, and later ones overwrite them.
constexpr std::size_t least_printf_bytes = 64 << 20;

const kernel_variant &variant_on(const gpu &owner, const kernel_record &kernel) {
  if (const kernel_variant *variant = variant_for(kernel, owner.limits().architecture))
    return *variant;
  const std::string architecture = "sm_" + std::to_string(owner.limits().architecture);
  fail(errc::kernel_not_supported, std::string("'") + kernel.name + "' has no code for " +
                                       owner.label() + "; build it with --arch " + architecture);
}

std::size_t count_of(const std::array<std::uint32_t, 3> &shape) {
  return std::size_t{shape[0]} * shape[1] * shape[2];
}

} // namespace

loaded_kernel::loaded_kernel(gpu &on, const kernel_record &stored, bool may_be_direct)
    : owner(on), kernel(stored), variant(variant_on(on, stored)),
      is_direct(may_be_direct && variant.direct_ptx &&
                launching::may_specialize(kernel.name, variant.symbol)) {
  if (variant.prints) {
    make_room_to_print(0);
    owner.may_print = true;
  }
  compile();
  SYCL2PTX_CALL(owner, cuModuleGetFunction, &function, code.get(), variant.symbol);
  facts.max_threads = attribute(FUNC_ATTRIBUTE_MAX_THREADS_PER_BLOCK);
  facts.registers = attribute(FUNC_ATTRIBUTE_NUM_REGS);
  facts.static_local_bytes = attribute(FUNC_ATTRIBUTE_SHARED_SIZE_BYTES);
  facts.private_bytes = attribute(FUNC_ATTRIBUTE_LOCAL_SIZE_BYTES);
  allowed_local_bytes =
      local_bytes_without_opt_in - std::min(facts.static_local_bytes, local_bytes_without_opt_in);
}

void loaded_kernel::compile() {
  char log[8192] = {};
  int options[] = {JIT_ERROR_LOG_BUFFER, JIT_ERROR_LOG_BUFFER_SIZE_BYTES};
  void *values[] = {log, reinterpret_cast<void *>(sizeof log - 1)};
  CUmod_st *made = nullptr;
  const char *ptx = is_direct ? variant.direct_ptx : variant.ptx;
  const int status = api.cuModuleLoadDataEx(&made, ptx, 2, options, values);
  if (!status) {
    code.reset(made);
    return;
  }
  std::string text = owner.label() + " cannot load '" + kernel.name + "': ";
  if (status == ERROR_UNSUPPORTED_PTX_VERSION)
    text += std::string("its PTX for ") + variant.architecture_name +
            " is too new for this driver, which is for CUDA " + spelled_version() +
            "; update the NVIDIA driver";
  else
    text += failure("cuModuleLoadDataEx", status) + (*log ? "\n" : "") + log;
  fail(errc::build, text);
}

loaded_kernel &loaded_kernel::with_general_entry() {
  const std::lock_guard lock(loading_general);
  if (!general)
    general = std::make_unique<loaded_kernel>(owner, kernel, false);
  return *general;
}

std::size_t loaded_kernel::attribute(int which) const {
  int value = 0;
  SYCL2PTX_CALL(owner, cuFuncGetAttribute, &value, which, function);
  return static_cast<std::size_t>(value);
}

// The driver's printf buffer can grow only until a kernel has printed.
void loaded_kernel::make_room_to_print(std::size_t stream_bytes) {
  std::size_t size = 0;
  SYCL2PTX_CALL(owner, cuCtxGetLimit, &size, LIMIT_PRINTF_FIFO_SIZE);
  const std::size_t wanted = std::max(stream_bytes, least_printf_bytes);
  if (size < wanted && api.cuCtxSetLimit(LIMIT_PRINTF_FIFO_SIZE, wanted) && size < stream_bytes)
    fail(errc::memory_allocation,
         std::string("the streams of '") + kernel.name + "' may print " +
             std::to_string(stream_bytes) + " bytes, and the driver's buffer of " +
             std::to_string(size) +
             " cannot grow; launch it before any other kernel that prints, or make them smaller");
}

// The allowance only grows, since another thread's launch may rely on it.
void loaded_kernel::allow_local_bytes(std::size_t bytes) {
  if (bytes <= allowed_local_bytes)
    return;
  const std::lock_guard lock(opting_in);
  if (bytes <= allowed_local_bytes)
    return;
  SYCL2PTX_CALL(owner, cuFuncSetAttribute, function, FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES,
                static_cast<int>(bytes));
  allowed_local_bytes = bytes;
}

std::size_t loaded_kernel::groups_per_multiprocessor(std::size_t threads,
                                                     std::size_t dynamic_local_bytes) {
  const std::size_t free_local_bytes = owner.limits().max_local_bytes - facts.static_local_bytes;
  if (!threads || threads > facts.max_threads || dynamic_local_bytes > free_local_bytes)
    return 0;
  allow_local_bytes(dynamic_local_bytes);
  int groups = 0;
  SYCL2PTX_CALL(owner, cuOccupancyMaxActiveBlocksPerMultiprocessor, &groups, function,
                static_cast<int>(threads), dynamic_local_bytes);
  return static_cast<std::size_t>(groups);
}

// Only the driver knows, because it depends on the individual chip.
void loaded_kernel::require_clusters_to_fit(const checked_launch &launch,
                                            const launch_config &config) {
  int clusters = 0;
  const int status = api.cuOccupancyMaxActiveClusters(&clusters, function, &config);
  if (status != ERROR_INVALID_CLUSTER_SIZE)
    owner.check("cuOccupancyMaxActiveClusters", status);
  const std::size_t size = count_of(launch.cluster), groups = count_of(launch.grid);
  const std::size_t most = status ? 0 : static_cast<std::size_t>(clusters) * size;
  if (most && (!launch.is_cooperative || groups <= most))
    return;
  std::string text = std::string("cannot launch '") + kernel.name + "': ";
  if (!most)
    text +=
        owner.name() + " cannot hold one cluster of " + std::to_string(size) +
        " of these work-groups; use a smaller cluster, smaller work-groups or less local memory";
  else
    text += "a cooperative launch runs all its " + std::to_string(groups) +
            " work-groups at once, and " + owner.name() + " holds " + std::to_string(most) +
            " in clusters of " + std::to_string(size) + "; launch fewer and loop over the data";
  fail(errc::nd_range, text);
}

void loaded_kernel::launch(const checked_launch &launch, CUstream stream,
                           std::vector<void *> &pointers) {
  if (is_direct && !launching::allows_direct_entry(launch))
    return with_general_entry().launch(launch, stream, pointers);
  allow_local_bytes(launch.dynamic_local_bytes);
  if (launch.stream_bytes)
    make_room_to_print(launch.stream_bytes);

  launch_attribute attributes[2];
  launch_config config{{launch.grid[0], launch.grid[1], launch.grid[2]},
                       {launch.block[0], launch.block[1], launch.block[2]},
                       static_cast<unsigned>(launch.dynamic_local_bytes),
                       stream,
                       attributes,
                       0};
  if (const std::size_t cluster_size = count_of(launch.cluster)) {
    attributes[config.attribute_count++] = {
        LAUNCH_ATTRIBUTE_CLUSTER_DIMENSION,
        {launch.cluster[0], launch.cluster[1], launch.cluster[2]}};
    const bool is_large = cluster_size > portable_cluster_size;
    if (is_large)
      SYCL2PTX_CALL(owner, cuFuncSetAttribute, function,
                    FUNC_ATTRIBUTE_NON_PORTABLE_CLUSTER_SIZE_ALLOWED, 1);
    if (is_large || launch.is_cooperative)
      require_clusters_to_fit(launch, config);
  }
  if (launch.is_cooperative)
    attributes[config.attribute_count++] = {LAUNCH_ATTRIBUTE_COOPERATIVE, {1}};

  pointers.clear();
  for (const parameter_place &place : variant.parameters)
    pointers.push_back(const_cast<std::byte *>(launch.arguments.data()) + place.offset);
  owner.check("cuLaunchKernelEx",
              api.cuLaunchKernelEx(&config, function, pointers.empty() ? nullptr : pointers.data(),
                                   nullptr));
  owner.last_kernel.store(kernel.name, std::memory_order_relaxed);
}

} // namespace sycl::detail::cuda
