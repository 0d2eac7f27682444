// Copies and fills, of pointers and of what accessors reach.
#include "command_group.hpp"

namespace sycl {
namespace detail {
namespace {

// Bytes in rows, and rows in planes. Rows that follow each other without a gap count as one.
struct strided_memory {
  std::byte *first;
  std::size_t row_bytes, rows = 1, row_pitch = 0, planes = 1, plane_pitch = 0;

  std::size_t bytes() const { return row_bytes * rows * planes; }
  std::byte *at(std::size_t position) const {
    const std::size_t row = position / row_bytes;
    return first + row / rows * plane_pitch + row % rows * row_pitch + position % row_bytes;
  }
  std::size_t left_in_row(std::size_t position) const { return row_bytes - position % row_bytes; }

  // How many pieces of this width follow at an even pitch, and that pitch.
  std::pair<std::size_t, std::size_t> pieces(std::size_t position, std::size_t width) const {
    if (width == row_bytes && rows > 1)
      return {rows - position / row_bytes % rows, row_pitch};
    return {left_in_row(position) / width, width};
  }
};

strided_memory plain_memory(const void *first, std::size_t bytes) {
  return {static_cast<std::byte *>(const_cast<void *>(first)), bytes};
}

strided_memory memory_of(const command_group &group, const buffer_access &access) {
  strided_memory memory{group.address_of(access), access.storage ? access.element_bytes : 0};
  std::size_t pitch = access.element_bytes;
  for (int d = access.dimensions - 1; d >= 0; pitch *= access.buffer_range[d--]) {
    const std::size_t count = access.access_range[d];
    memory.first += access.access_offset[d] * pitch;
    if (memory.rows == 1 && memory.row_bytes == pitch) {
      memory.row_bytes *= count;
    } else if (memory.rows == 1) {
      memory.rows = count;
      memory.row_pitch = pitch;
    } else {
      memory.planes = count;
      memory.plane_pitch = pitch;
    }
  }
  return memory;
}

void set_copy(command_group &group, const strided_memory &to, const strided_memory &from) {
  group.claim();
  const std::size_t total = from.bytes();
  if (total > to.bytes())
    fail(errc::invalid, "cannot copy " + std::to_string(total) + " bytes to an accessor of " +
                            std::to_string(to.bytes()));
  if (total && (!to.first || !from.first))
    fail(errc::invalid, "cannot copy " + std::to_string(total) + " bytes " +
                            (to.first ? "from" : "to") + " a null pointer");
  group.action = [to, from, total](device_stream *stream) {
    for (std::size_t done = 0; done < total;) {
      const std::size_t width = std::min(to.left_in_row(done), from.left_in_row(done));
      const auto [to_count, to_pitch] = to.pieces(done, width);
      const auto [from_count, from_pitch] = from.pieces(done, width);
      const std::size_t count = std::min(to_count, from_count);
      stream->copy_rows(to.at(done), to_pitch, from.at(done), from_pitch, width, count);
      done += width * count;
    }
  };
}

void set_fill(command_group &group, const strided_memory &to, const void *pattern,
              std::size_t pattern_bytes) {
  group.claim();
  if (to.bytes() && !to.first)
    fail(errc::invalid, "cannot fill " + std::to_string(to.bytes()) + " bytes at a null pointer");
  const std::string value(static_cast<const char *>(pattern), pattern_bytes);
  group.action = [to, value](device_stream *stream) {
    for (std::size_t done = 0; done < to.bytes(); done += to.row_bytes)
      stream->fill(to.at(done), value.data(), value.size(), to.row_bytes / value.size());
  };
}

strided_memory rows_at(const void *first, std::size_t pitch, std::size_t width, std::size_t rows) {
  if (width > pitch)
    fail(errc::invalid, "a row of " + std::to_string(width) + " bytes is wider than its pitch of " +
                            std::to_string(pitch));
  strided_memory memory = plain_memory(first, width == pitch ? width * rows : width);
  if (width < pitch) {
    memory.rows = rows;
    memory.row_pitch = pitch;
  }
  return memory;
}

// The old data need not be brought where all of it is overwritten.
void note_overwritten(command_group &group, const buffer_access &to, std::size_t bytes) {
  if (to.storage && !to.writes)
    fail(errc::invalid, "a copy or a fill cannot write through an accessor that only reads");
  for (required_access &each : group.accesses)
    if (each.access.serial == to.serial && bytes == to.buffer_bytes)
      each.access.discards = true;
}

// An accessor that may write is here only read.
void note_only_read(command_group &group, const buffer_access &from) {
  for (required_access &each : group.accesses)
    if (each.access.serial == from.serial)
      each.access.writes = false;
}

} // namespace
} // namespace detail

void handler::memcpy(void *to, const void *from, size_t bytes) {
  detail::set_copy(*group, detail::plain_memory(to, bytes), detail::plain_memory(from, bytes));
}

void handler::ext_oneapi_memcpy2d(void *to, size_t to_pitch, const void *from, size_t from_pitch,
                                  size_t width, size_t height) {
  detail::set_copy(*group, detail::rows_at(to, to_pitch, width, height),
                   detail::rows_at(from, from_pitch, width, height));
}

void handler::memset(void *to, int value, size_t bytes) {
  ext_oneapi_memset2d(to, bytes, value, bytes, 1);
}

void handler::ext_oneapi_memset2d(void *to, size_t pitch, int value, size_t width, size_t height) {
  const auto pattern = static_cast<unsigned char>(value);
  fill_rows(to, pitch, &pattern, 1, width, height);
}

void handler::fill_rows(void *to, size_t pitch, const void *pattern, size_t pattern_bytes,
                        size_t width, size_t height) {
  detail::set_fill(*group, detail::rows_at(to, pitch, width * pattern_bytes, height), pattern,
                   pattern_bytes);
}

void handler::prefetch(const void *memory, size_t bytes) {
  group->claim();
  if (memory && bytes)
    group->action = [=](detail::device_stream *stream) { stream->prefetch(memory, bytes); };
}

// Advice is a hint whose values each implementation defines, and we define none.
void handler::mem_advise(const void *, size_t, int) { group->claim(); }

void handler::copy(const access &from, void *to) {
  require(from);
  const detail::strided_memory source = detail::memory_of(*group, from);
  detail::set_copy(*group, detail::plain_memory(to, source.bytes()), source);
  detail::note_only_read(*group, from);
}

void handler::copy(const void *from, const access &to) {
  require(to);
  const detail::strided_memory target = detail::memory_of(*group, to);
  detail::note_overwritten(*group, to, target.bytes());
  detail::set_copy(*group, target, detail::plain_memory(from, target.bytes()));
}

void handler::copy(const access &from, const access &to) {
  require(from);
  require(to);
  const detail::strided_memory source = detail::memory_of(*group, from);
  detail::note_overwritten(*group, to, source.bytes());
  detail::set_copy(*group, detail::memory_of(*group, to), source);
  detail::note_only_read(*group, from);
}

void handler::fill_elements(const access &to, const void *value) {
  require(to);
  const detail::strided_memory target = detail::memory_of(*group, to);
  detail::note_overwritten(*group, to, target.bytes());
  detail::set_fill(*group, target, value, to.element_bytes);
}

void handler::update_host(const access &data) {
  require(data);
  group->claim();
  group->on_host = detail::host_use::update;
}

void handler::keep_until_done(std::shared_ptr<const void> memory) {
  group->kept_memory = std::move(memory);
}

void *handler::part_of_global(const void *variable, size_t whole, size_t offset, size_t bytes) {
  if (bytes > whole || offset > whole - bytes)
    detail::fail(errc::invalid, "cannot copy " + std::to_string(bytes) + " bytes at the offset " +
                                    std::to_string(offset) + " of a device_global of " +
                                    std::to_string(whole) + " bytes");
  void *memory = detail::device_global_address(variable, variable, whole, group->driver());
  return static_cast<std::byte *>(memory) + offset;
}

} // namespace sycl
