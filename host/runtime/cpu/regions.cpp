// See regions.hpp. A kernel searches the table from its start, so its arguments come first.
#include "regions.hpp"
#include "../device_driver.hpp"
#include "../kernels/arguments.hpp"
#include "../kernels/messages.hpp"
#include "../kernels/padded_sizes.hpp"

namespace sycl::detail::on_cpu {
namespace {

using launching::formatted;
using launching::read_at;

// Of the memory of an accessor whose sizes lie at this offset among the arguments.
std::size_t accessor_bytes(const argument_piece &piece, const std::byte *arguments,
                           std::size_t sizes_at) {
  std::size_t bytes = piece.element_bytes;
  for (std::size_t dimension = 0; dimension < piece.dimensions; ++dimension)
    bytes *= read_at<std::size_t>(arguments, sizes_at + dimension * sizeof bytes);
  return bytes;
}

} // namespace

launch_regions::launch_regions(const checked_launch &launch, const cpu_code &checked_code,
                               std::byte *arguments, launch_state &state)
    : code(checked_code), layout(state), of_origin(checked_code.origins.count, SIZE_MAX) {
  add_arguments(launch, arguments);
  add_own_memory();
  add_allocations(launch);
  state.regions = extents.data();
  state.region_count = extents.size();
}

void launch_regions::add(const extent_state &extent, std::string name) {
  extents.push_back(extent);
  names.push_back(std::move(name));
}

void launch_regions::add_arguments(const checked_launch &launch, std::byte *arguments) {
  constexpr std::size_t word = sizeof(std::size_t);
  for (const argument_piece &piece : launch.variant->pieces) {
    if (piece.kind == piece_kind::bytes || piece.kind == piece_kind::stream ||
        piece.kind == piece_kind::constant)
      continue;
    const auto begin = read_at<std::uint64_t>(arguments, piece.offset);
    const std::string name = formatted("'%s'", piece.name);
    if (piece.kind != piece_kind::local_accessor) {
      const std::size_t buffer_range_at = piece.offset + word + word * piece.dimensions;
      const std::size_t size = piece.kind == piece_kind::accessor
                                   ? accessor_bytes(piece, arguments, buffer_range_at)
                                   : piece.bytes;
      if (begin)
        add({begin, size, piece.is_read_only ? 0 : size, space_kind::global}, name);
      continue;
    }
    const std::size_t size = accessor_bytes(piece, arguments, piece.offset + word);
    for (std::size_t index = 0; index < code.origins.count; ++index)
      if (const memory_origin &origin = code.origins[index];
          origin.kind == origin_kind::local_accessor && origin.place == piece.offset) {
        const std::size_t readable_and_writable[] = {size, size};
        std::memcpy(arguments + origin.bounds_at, readable_and_writable, 2 * word);
        of_origin[index] = extents.size();
      }
    add({code.dynamic_offset + begin, size, size, space_kind::local}, name);
  }
}

void launch_regions::add_own_memory() {
  for (std::size_t index = 0; index < code.origins.count; ++index) {
    const memory_origin &origin = code.origins[index];
    extent_state extent{origin.place, origin.size, origin.size, space_kind::local};
    if (origin.kind == origin_kind::constant)
      extent = {reinterpret_cast<std::uintptr_t>(code.constants[index]), origin.size, 0,
                space_kind::global};
    else if (origin.kind == origin_kind::scratch && layout.scratch_bytes)
      extent.size = extent.writable = layout.scratch_bytes;
    else if (origin.kind == origin_kind::variable && origin.has_place)
      extent.space = space_kind::private_;
    else if (origin.kind != origin_kind::local_block)
      continue;
    of_origin[index] = extents.size();
    add(extent, origin.name);
  }
}

void launch_regions::add_allocations(const checked_launch &launch) {
  std::vector<std::pair<std::uintptr_t, const char *>> pointers; // or any words that look so
  constexpr std::size_t word = sizeof(void *);
  for (const argument_piece &piece : launch.variant->pieces)
    if (piece.kind == piece_kind::bytes)
      for (std::size_t at = 0; at + word <= piece.bytes; at += word)
        pointers.emplace_back(read_at<std::uintptr_t>(launch.arguments.data(), piece.offset + at),
                              piece.name);
  std::vector<extent_state> others;
  for (const memory_region &allocation : usm_regions()) {
    const extent_state extent{reinterpret_cast<std::uintptr_t>(allocation.begin), allocation.bytes,
                              allocation.is_writable ? allocation.bytes : 0, space_kind::global};
    const auto into = std::find_if(pointers.begin(), pointers.end(), [&](const auto &pointer) {
      return pointer.first - extent.begin < extent.size;
    });
    if (into == pointers.end())
      others.push_back(extent);
    else
      add(extent, formatted("the allocation that '%s' points into", into->second));
  }
  extents.insert(extents.end(), others.begin(), others.end());
}

place_in_region launch_regions::start_of_origin(std::size_t number) const {
  if (const std::size_t index = of_origin[number - 1]; index != SIZE_MAX)
    return {names[index], extents[index], 0};
  const memory_origin &origin = code.origins[number - 1];
  return {origin.name, {0, origin.size, origin.size, space_kind::private_}, 0};
}

place_in_region launch_regions::around(std::uintptr_t address, viewpoint from) const {
  std::uint64_t in_group = address - from.team_memory;
  if (in_group < layout.items_offset)
    in_group %= layout.local_stride;
  const std::uint64_t by_space[] = {address, in_group, address - from.private_memory};
  std::size_t best = SIZE_MAX, best_offset = 0;
  for (std::size_t index = 0; index < extents.size(); ++index) {
    const extent_state &extent = extents[index];
    const std::uint64_t offset = by_space[static_cast<std::size_t>(extent.space)] - extent.begin;
    if (offset <= extent.size &&
        (best == SIZE_MAX || extent.size - offset > extents[best].size - best_offset)) {
      best = index;
      best_offset = offset;
    }
  }
  if (best == SIZE_MAX)
    return {};
  return {best < names.size() ? names[best] : "a USM allocation", extents[best], best_offset};
}

std::size_t memory_reader::room_at(std::uintptr_t address) const {
  if (!regions)
    return SIZE_MAX;
  const place_in_region place = regions->around(address, from);
  return place.extent.size - place.offset;
}

std::string memory_reader::string_at(std::uintptr_t address, std::size_t most) const {
  if (address < 1 << 16) // null, or a number given for `%s`
    return "(null)";
  const auto *text = reinterpret_cast<const char *>(address);
  const std::size_t room = room_at(address), limit = std::min(room, most);
  const std::size_t length = limit == SIZE_MAX ? std::strlen(text) : strnlen(text, limit);
  if (length == room && room != most)
    launching::refuse(errc::kernel, "the string at %#zx %s", address,
                      room ? "runs past the end of its array" : "lies in no array");
  return {text, length};
}

} // namespace sycl::detail::on_cpu
