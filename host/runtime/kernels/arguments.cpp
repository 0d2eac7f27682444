// See arguments.hpp. `Layout` in core/description.py says how a kernel takes accessors, and
// core/local_memory.py how local memory is laid out.
#include "arguments.hpp"
#include "messages.hpp"
#include "padded_sizes.hpp"

namespace sycl::detail::launching {
namespace {

constexpr std::size_t word = sizeof(std::size_t), local_base_alignment = 128;

// Ported CUDA often casts an array to `float4`.
std::size_t block_alignment(std::size_t bytes, std::size_t needed) {
  std::size_t alignment = 16;
  while (alignment > bytes)
    alignment /= 2;
  return std::max(alignment, needed);
}

// The earlier piece that is a copy of the same local accessor, or null.
const argument_piece *original_of(const argument_piece &piece, const kernel_variant &variant,
                                  const void *function) {
  const std::uint64_t serial = read_at<local_view>(function, piece.source).serial;
  for (const argument_piece *each = variant.pieces.begin(); serial && each != &piece; ++each)
    if (each->kind == piece_kind::local_accessor &&
        read_at<local_view>(function, each->source).serial == serial)
      return each;
  return nullptr;
}

void check_local_accessor(const argument_piece &piece, const local_view &view, stored_form form) {
  if (view.serial && (form == stored_form::single_task || form == stored_form::range))
    refuse(errc::kernel_argument,
           "'%s' is a local accessor, and a %s kernel has no work-groups; use an nd_range",
           piece.name, form == stored_form::range ? "range" : "single_task");
  if (!std::equal(piece.fixed_shape.begin(), piece.fixed_shape.end(), view.local_range))
    refuse(errc::kernel_argument, "the range of '%s' is %s, but the kernel was compiled for %s",
           piece.name, shown({view.local_range, piece.dimensions}).c_str(),
           shown(piece.fixed_shape).c_str());
  if (piece.element_alignment > local_base_alignment)
    refuse(errc::kernel_argument,
           "local memory is aligned to at most %zu bytes, and the elements of '%s' need %zu",
           local_base_alignment, piece.name, piece.element_alignment);
}

void pack_local_accessor(const argument_piece &piece, checked_launch &launch,
                         const void *function) {
  const auto view = read_at<local_view>(function, piece.source);
  check_local_accessor(piece, view, launch.kernel->form);
  const std::size_t elements = view.serial ? volume(padded(view.local_range, piece.dimensions)) : 0;
  const std::size_t bytes = capped_product(elements, piece.element_bytes);
  std::size_t &used = launch.dynamic_local_bytes, start = piece.fixed_offset;
  if (const argument_piece *original = original_of(piece, *launch.variant, function)) {
    start = read_at<std::size_t>(launch.arguments.data(), original->offset);
    if (piece.has_fixed_offset && start != piece.fixed_offset)
      refuse(errc::kernel_argument,
             "'%s' and '%s' are copies of one local accessor, but the kernel was compiled with "
             "separate memory for each; capture only one of them",
             original->name, piece.name);
  } else if (bytes && !piece.has_fixed_offset) {
    start = rounded_up(used, block_alignment(bytes, piece.element_alignment));
  }
  used = std::max(used, capped_sum(start, bytes));
  std::byte *place = launch.arguments.data() + piece.offset;
  std::memcpy(place, &start, word);
  std::memcpy(place + word, view.local_range, word * piece.dimensions);
}

void bind_accessor(const argument_piece &piece, std::byte *place, const accessor_view &view,
                   argument_source &source) {
  // Without dimensions, a null pointer is all that shows an accessor to be empty.
  const bool is_empty = !piece.dimensions && !view.access_range[0];
  const void *address = is_empty ? nullptr : source.address_of(view);
  std::memcpy(place, &address, word);
  place += word;
  for (const std::size_t *sides : {view.access_range, view.buffer_range, view.access_offset}) {
    std::memcpy(place, sides, word * piece.dimensions);
    place += word * piece.dimensions;
  }
}

} // namespace

void pack_arguments(checked_launch &launch, const void *function) {
  const kernel_variant &variant = *launch.variant;
  launch.arguments.resize(variant.argument_bytes);
  launch.dynamic_local_bytes = launch.scratch_bytes;
  for (const argument_piece &piece : variant.pieces)
    if (piece.kind == piece_kind::bytes && piece.bytes)
      std::memcpy(launch.arguments.data() + piece.offset,
                  static_cast<const std::byte *>(function) + piece.source, piece.bytes);
    else if (piece.kind == piece_kind::local_accessor)
      pack_local_accessor(piece, launch, function);
    else if (piece.kind == piece_kind::stream)
      launch.stream_bytes += read_at<stream_view>(function, piece.source).total_bytes;
  if (launch.kernel->form == stored_form::range) {
    const std::size_t bytes = word * launch.kernel->dimensions;
    std::memcpy(launch.arguments.data() + variant.argument_bytes - bytes, &launch.range, bytes);
  }
}

} // namespace sycl::detail::launching

void sycl::detail::bind_arguments(checked_launch &launch, const void *function,
                                  argument_source &source, device_driver &device) {
  for (const argument_piece &piece : launch.variant->pieces) {
    std::byte *place = launch.arguments.data() + piece.offset;
    const auto write_address = [&](void *address) { std::memcpy(place, &address, sizeof address); };
    if (piece.kind == piece_kind::accessor) {
      const auto view = launching::read_at<accessor_view>(function, piece.source);
      launching::bind_accessor(piece, place, view, source);
    } else if (piece.kind == piece_kind::reduction) {
      write_address(source.reduction_target(piece.source));
    } else if (piece.kind == piece_kind::device_global) {
      write_address(device_global_address(piece.variable, piece.initial, piece.bytes, device));
    } else if (piece.kind == piece_kind::constant) {
      const void *chosen = source.constant_value(piece.variable);
      if (const void *value = chosen ? chosen : piece.initial)
        std::memcpy(place, value, piece.bytes);
    }
  }
}
