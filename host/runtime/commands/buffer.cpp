// Buffers from their construction to their write-back, and the host's access to them.
#include "storage.hpp"

#include <cstring>

namespace sycl::detail {
namespace {

std::string listed(const std::size_t *sizes, int dimensions) {
  std::string text = "(";
  for (int d = 0; d < dimensions; ++d)
    text += std::to_string(sizes[d]) + (d + 1 < dimensions ? ", " : ")");
  return text;
}

void check_within(const char *what, const std::size_t *sizes, const std::size_t *offset,
                  const std::size_t *whole, int dimensions) {
  for (int d = 0; d < dimensions; ++d)
    if (sizes[d] > whole[d] || offset[d] > whole[d] - sizes[d])
      fail(errc::invalid, what + (" of range " + listed(sizes, dimensions)) + " at the offset " +
                              listed(offset, dimensions) + " does not fit in its buffer of range " +
                              listed(whole, dimensions));
}

void submit_on_host(const shared_command &work, const requirement &need) {
  submission graph;
  plan_access(graph, work, &need, &need + 1);
  graph.add(work);
}

// Conflicting commands wait while it lives.
class host_turn {
public:
  explicit host_turn(const requirement &need)
      : turn(std::make_shared<command>(runner::caller, nullptr)) {
    submit_on_host(turn, need);
    wait_for_turn(*turn);
    sources = std::move(turn->sources);
  }
  host_turn(const host_turn &) = delete;
  host_turn &operator=(const host_turn &) = delete;
  ~host_turn() { end_turn(*turn); }

  void throw_unhandled_faults() const {
    for (const std::shared_ptr<queue_books> &each : sources)
      each->throw_unhandled_fault();
  }

  std::shared_ptr<buffer_state> buffer; // which so ends only after the turn

private:
  shared_command turn;
  std::vector<std::shared_ptr<queue_books>> sources;
};

void write_back(const final_writer &write, const void *data, std::size_t bytes,
                const property_list &properties) {
  std::unique_lock<std::mutex> lock;
  if (properties.has_property<property::buffer::use_mutex>())
    lock =
        std::unique_lock(*properties.get_property<property::buffer::use_mutex>().get_mutex_ptr());
  write(data, bytes);
}

} // namespace

std::uint64_t new_serial() noexcept {
  static std::atomic<std::uint64_t> last{0};
  return last.fetch_add(1, std::memory_order_relaxed) + 1;
}

buffer_state::~buffer_state() {
  if (!storage)
    return;
  const bool writes_back = write_final && wants_write_back && storage->was_written;
  if (parent && !writes_back)
    return;
  requirement need(*storage, byte_offset, bytes);
  need.needs_data = writes_back;
  need.writes = !parent; // so that it waits for readers too
  std::function<void(device_stream *)> last_step = [kept = storage](device_stream *) {};
  if (writes_back)
    last_step = [kept = storage, data = storage->memory_at(nullptr) + byte_offset, size = bytes,
                 write = std::move(write_final),
                 given = properties](device_stream *) { write_back(write, data, size, given); };

  // It must not wait for the host task that held its last copy. And it need not wait for what the
  // host may be holding up, unless the program's own memory is involved.
  if (is_ending_host_task() || (!writes_back && !storage->initial.address && is_host_involved())) {
    const auto later = std::make_shared<command>(runner::host, nullptr);
    later->action = std::move(last_step);
    submit_on_host(later, need);
  } else {
    const host_turn turn(need);
    last_step(nullptr);
  }
}

void untyped_buffer::create(const size_t *sizes, int dimensions, size_t element_bytes,
                            size_t alignment, host_data data, host_allocation allocate,
                            const property_list &given) {
  size_t bytes = element_bytes;
  for (int d = 0; d < dimensions; ++d)
    if (__builtin_mul_overflow(bytes, sizes[d], &bytes))
      fail(errc::memory_allocation, "a buffer of range " + listed(sizes, dimensions) +
                                        " has more bytes than a size_t can count");
  state = std::make_shared<buffer_state>();
  state->bytes = bytes;
  state->properties = given;
  if (data.address && data.is_writable)
    state->write_final = [to = const_cast<void *>(data.address)](const void *from, size_t size) {
      if (from != to && size)
        std::memcpy(to, from, size);
    };
  state->storage =
      std::make_shared<buffer_storage>(bytes, alignment, std::move(data), std::move(allocate));
  state->storage->owner = state;
}

void untyped_buffer::narrow(const size_t *whole, const size_t *offset, const size_t *sizes,
                            int dimensions, size_t element_bytes) {
  if (state->parent)
    fail(errc::invalid, "a sub-buffer cannot have sub-buffers; take them from its parent");
  check_within("a sub-buffer", sizes, offset, whole, dimensions);
  size_t first = 0, count = 1;
  for (int d = 0; d < dimensions; ++d) {
    if (count > 1 && sizes[d] != whole[d])
      fail(errc::invalid, "a sub-buffer of range " + listed(sizes, dimensions) +
                              " is not contiguous in its buffer of range " +
                              listed(whole, dimensions) + "; use a ranged accessor");
    first = first * whole[d] + offset[d];
    count *= sizes[d];
  }
  const std::shared_ptr<buffer_state> parent =
      std::exchange(state, std::make_shared<buffer_state>());
  state->storage = parent->storage;
  state->parent = parent;
  state->byte_offset = count ? first * element_bytes : 0;
  state->bytes = count * element_bytes;
  state->properties = parent->properties;
}

void *untyped_buffer::host_memory_to_fill() {
  state->storage->note_filled_on_host();
  return state->storage->memory_at(nullptr);
}

// A program that turns the write-back off or elsewhere expects its memory to stay as it is, on the
// CPU device too.
void untyped_buffer::set_final_writer(final_writer writer) {
  state->write_final = std::move(writer);
  if (!state->parent && !has_property<property::buffer::use_host_ptr>())
    state->storage->spare_initial_memory();
}

void untyped_buffer::set_write_back(bool is_wanted) {
  state->wants_write_back = is_wanted;
  if (!is_wanted && !state->parent && !has_property<property::buffer::use_host_ptr>())
    state->storage->spare_initial_memory();
}

bool untyped_buffer::is_sub_buffer() const { return state->parent != nullptr; }
size_t untyped_buffer::byte_size() const noexcept { return state->bytes; }
const property_list &untyped_buffer::given_properties() const noexcept { return state->properties; }

void buffer_access::attach(const buffer_state &buffer, access_mode mode,
                           const property_list &given) {
  check_within("an accessor", access_range, access_offset, buffer_range, dimensions);
  has_no_init = given.has_property<property::no_init>();
  writes = mode != access_mode::read;
  if (has_no_init && !writes)
    fail(errc::invalid, "no_init discards the data, so an accessor that only reads cannot have it");
  const bool is_whole = std::equal(access_range, access_range + dimensions, buffer_range);
  discards = is_whole && (has_no_init || mode == access_mode::discard_write ||
                          mode == access_mode::discard_read_write);
  storage = static_cast<host_copy *>(buffer.storage.get());
  byte_offset = buffer.byte_offset;
  buffer_bytes = buffer.bytes;
  serial = new_serial();
  if (is_for_host)
    buffer.storage->memory_at(nullptr);
}

std::shared_ptr<void> acquire_on_host(const buffer_access &access) {
  const requirement need(access);
  const auto turn = std::make_shared<host_turn>(need);
  turn->buffer = need.storage->owner.lock();
  turn->throw_unhandled_faults();
  return turn;
}

} // namespace sycl::detail
