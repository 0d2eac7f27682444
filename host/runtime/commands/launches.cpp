// A command group's kernel, with its reductions and specialization constants.
#include "../kernels/kernel_record.hpp"
#include "command_group.hpp"

#include <cstring>

namespace sycl {
namespace detail {
namespace {

class group_arguments final : public argument_source {
public:
  explicit group_arguments(const command_group &of) : group(of) {}

  void *address_of(const accessor_view &view) override {
    if (!view.storage)
      return nullptr;
    return buffer_storage::of(view).memory_at(place_of(group.driver())) + view.byte_offset;
  }
  void *reduction_target(std::size_t number) override {
    const auto &variable = group.reductions[number];
    return variable.access.storage ? address_of(variable.access) : variable.address;
  }
  const void *constant_value(const void *id) override {
    return (group.bundle ? group.bundle->constants : group.constants).find(id);
  }

private:
  const command_group &group;
};

// Otherwise nothing would order the kernel with the buffer's other users.
void check_accessors_are_required(const command_group &group, const checked_launch &launch) {
  for (const argument_piece &piece : launch.variant->pieces) {
    if (piece.kind != piece_kind::accessor)
      continue;
    buffer_access access; // whose base the piece points to
    std::memcpy(static_cast<void *>(&access), group.function.data() + piece.source, sizeof access);
    if (access.storage && !group.find(access))
      fail(errc::kernel_argument,
           std::string("cannot launch '") + launch.kernel->name + "': the accessor '" + piece.name +
               "' is not of this command group; pass it to handler::require");
  }
}

} // namespace

void refuse_kernel_object() {
  fail(errc::feature_not_supported, "a sycl::kernel cannot be launched or given arguments; "
                                    "launch its lambda or function object");
}

reduction_target::reduction_target(const buffer_access &of_buffer) : access(of_buffer) {
  if (access.buffer_bytes != access.element_bytes)
    fail(errc::invalid, "a reduction's buffer must have one element, not " +
                            std::to_string(access.buffer_bytes / access.element_bytes));
}

void reduction_target::read_properties(const property_list &given, const void *identity,
                                       size_t bytes) {
  if (!given.has_property<property::reduction::initialize_to_identity>())
    return;
  if (!identity)
    fail(errc::invalid, "initialize_to_identity needs an identity, and none is known for this "
                        "operation and type; pass one to sycl::reduction");
  const auto *first = static_cast<const std::byte *>(identity);
  first_value.assign(first, first + bytes);
}

void add_reduction(command_group &group, const reduction_target &variable) {
  if (variable.access.storage && !group.find(variable.access))
    fail(errc::invalid, "this reduction was made for another command group");
  group.reductions.push_back(variable);
}

void set_kernel(command_group &group, const kernel_slot &slot, const launch_shape &shape,
                const void *function, size_t bytes) {
  group.claim();
  const launch_options &options = shape.options;
  if (options.cluster_dimensions && options.cluster_dimensions != shape.dimensions)
    fail(errc::nd_range, "cluster_size has " + std::to_string(options.cluster_dimensions) +
                             " dimensions, but the launch has " + std::to_string(shape.dimensions));
  launch_request &request = group.request;
  std::copy_n(shape.global, 3, request.global.begin());
  std::copy_n(shape.local, 3, request.local.begin());
  std::copy_n(options.cluster, 3, request.cluster.begin());
  request.is_cooperative = options.is_cooperative;
  request.scratch_bytes = options.scratch_bytes;
  const auto *first = static_cast<const std::byte *>(function);
  group.function.assign(first, first + bytes);
  request.kernel = &kernel_in(slot);
  if (request.kernel->takes_offset) {
    const auto *offset = reinterpret_cast<const std::byte *>(shape.offset);
    group.function.insert(group.function.end(), offset, offset + sizeof shape.offset);
  } else if (shape.offset[0] || shape.offset[1] || shape.offset[2]) {
    fail(errc::feature_not_supported,
         std::string("cannot launch '") + request.kernel->name +
             "' with an offset: make the nd_range in the source file that launches the kernel");
  }
  for (const reduction_target &each : group.reductions)
    group.function.insert(group.function.end(), each.kind.begin(), each.kind.end());
  request.function = group.function.data();
}

void prepare_launch(command_group &group, command &work) {
  const kernel_record &kernel = *group.request.kernel;
  if (group.bundle && !group.bundle->has({from_state{}, kernel}))
    fail(errc::kernel_not_supported,
         std::string("'") + kernel.name + "' is not in the bundle given to use_kernel_bundle");
  work.launch = check_launch(group.request, group.driver());
  check_accessors_are_required(group, work.launch);
  group_arguments source(group);
  bind_arguments(work.launch, group.request.function, source, group.driver());

  std::vector<reduction_target> resets;
  for (std::size_t number = 0; number < group.reductions.size(); ++number)
    if (!group.reductions[number].first_value.empty())
      resets.emplace_back(group.reductions[number]).address = source.reduction_target(number);
  if (!resets.empty())
    work.action = [resets = std::move(resets)](device_stream *stream) {
      for (const reduction_target &each : resets)
        stream->fill(each.address, each.first_value.data(), each.first_value.size(), each.count);
    };
}

void constant_values::set(const void *id, std::shared_ptr<const void> value) {
  for (auto &[known, old_value] : entries)
    if (known == id)
      return old_value.swap(value);
  entries.emplace_back(id, std::move(value));
}

void constant_values::add_all(const constant_values &others) {
  for (const auto &[id, value] : others.entries)
    set(id, value);
}

const void *constant_values::find(const void *id) const {
  for (const auto &[known, value] : entries)
    if (known == id)
      return value.get();
  return nullptr;
}

} // namespace detail

detail::constant_values &handler::own_constants() {
  if (group->bundle)
    detail::fail(errc::invalid, "a command group that uses a kernel bundle has the bundle's "
                                "specialization constants; set and get them there");
  return group->constants;
}

void handler::use_kernel_bundle(const kernel_bundle<bundle_state::executable> &bundle) {
  if (bundle.get_context() != group->queue.context)
    detail::fail(errc::invalid, "the kernel bundle is of another context than the queue");
  if (!group->constants.empty())
    detail::fail(errc::invalid, "a command group that has set a specialization constant cannot "
                                "use a kernel bundle; set the constant in the bundle");
  group->bundle = state_of(bundle);
}

} // namespace sycl
