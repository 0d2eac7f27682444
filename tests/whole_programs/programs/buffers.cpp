// Buffers and accessors: what they hold, what they write back, and what they refuse.
#include "expect.hpp"

#include <list>

using namespace sycl;

template <class Buffer> void fill(queue &q, Buffer target, int value) {
  q.submit([&](handler &h) { h.fill(accessor(target, h, write_only), value); });
}
template <class Buffer> bool contains(Buffer &asked, std::initializer_list<int> wanted) {
  return holds(host_accessor(asked, read_only), wanted);
}

void write_back(queue &q) {
  int data[2] = {1, 2}, sink[2] = {};
  fill(q, buffer(data, range(2)), 3);
  EXPECT(holds(data, {3, 3}));
  {
    buffer from_const(static_cast<const int *>(data), range(2));
    EXPECT(contains(from_const, {3, 3}));
    fill(q, from_const, 4);
    EXPECT(contains(from_const, {4, 4}));
  }
  {
    buffer<int> turned_off(data, 2), redirected(data, 2), nowhere(data, 2);
    turned_off.set_write_back(false);
    redirected.set_final_data(sink);
    nowhere.set_final_data();
    for (const auto &each : {turned_off, redirected, nowhere})
      fill(q, each, 5);
  }
  EXPECT(holds(data, {3, 3}) && holds(sink, {5, 5}));
  {
    buffer<int> only_read(data, 2), turned_on_again(data, 1);
    only_read.set_final_data(sink);
    EXPECT(contains(only_read, {3, 3}));
    turned_on_again.set_write_back(false);
    fill(q, turned_on_again, 6);
    turned_on_again.set_write_back();
  }
  EXPECT(holds(data, {6, 3}) && holds(sink, {5, 5}));

  std::vector<int> container{1, 2}, appended;
  const std::list<int> listed{7, 8};
  std::istringstream text("9 10");
  const std::shared_ptr<int[]> shared(new int[2]{}), watched(new int[2]{});
  {
    buffer copied(listed.begin(), listed.end());
    buffer read_once(std::istream_iterator<int>{text}, std::istream_iterator<int>{});
    EXPECT(contains(copied, {7, 8}) && contains(read_once, {9, 10}));
    copied.set_final_data(std::back_inserter(appended));
    read_once.set_final_data(std::weak_ptr<int[]>(watched));
    for (const auto &each : {copied, read_once, buffer(container), buffer<int>(shared, 2)})
      fill(q, each, 11);
  }
  EXPECT(holds(container, {11, 11}) && holds(appended, {11, 11}) && holds(listed, {7, 8}));
  EXPECT(shared[1] == 11 && watched[1] == 11);

  q.submit([&](handler &h) { h.fill(buffer(data, range(2)).get_access(h), 12); });
  EXPECT(holds(data, {12, 12}));
  {
    const host_accessor outlives_buffer{buffer(data, range(2))};
    outlives_buffer[1] = 13;
  }
  EXPECT(holds(data, {12, 13}));
}

int blocks_in_use = 0;
template <class T> struct counting_allocator {
  using value_type = T;
  counting_allocator() = default;
  template <class U> counting_allocator(counting_allocator<U>) {}
  T *allocate(size_t count) { return ++blocks_in_use, new T[count]; }
  void deallocate(T *memory, size_t) { --blocks_in_use, delete[] memory; }
};

void allocators_and_properties(queue &q) {
  {
    buffer<int, 1, counting_allocator<int>> counted(2, counting_allocator<int>());
    fill(q, counted, 1);
    EXPECT(contains(counted, {1, 1}) && blocks_in_use == 1);
    EXPECT(counted.reinterpret<char>().size() == 8);
  }
  EXPECT(blocks_in_use == 0);

  int data = 0;
  std::mutex guard;
  using namespace property::buffer;
  buffer<int> given(&data, 1, {use_host_ptr(), use_mutex(guard)}), copy = given, empty(0);
  EXPECT(given.get_property<use_mutex>().get_mutex_ptr() == &guard);
  EXPECT(!given.has_property<context_bound>() && given.get_host_access().get_pointer() == &data);
  EXPECT(copy == given && copy != empty);
  EXPECT(std::hash<buffer<int>>()(copy) == std::hash<buffer<int>>()(given));
  fill(q, empty, 1);
  EXPECT(contains(empty, {}));
  buffer<int> bound(1, context_bound(context(q.get_device())));
  fill(q, bound, 1);
  EXPECT(contains(bound, {1}));
  EXPECT_ERROR(memory_allocation, buffer<int, 2>({size_t(1) << 40, size_t(1) << 40}));
}

void sub_buffers(queue &q) {
  int data[6] = {0, 1, 2, 3, 4, 5};
  {
    buffer<int, 2> whole(data, {3, 2});
    buffer<int, 2> top(whole, {0, 0}, {1, 2}), rest(whole, {1, 0}, {2, 2});
    EXPECT(rest.is_sub_buffer() && !whole.is_sub_buffer() && rest.byte_size() == 16);
    fill(q, whole, 1);
    {
      const host_accessor held(top);
      auto halves = rest.reinterpret<short>(range(8));
      q.submit([&](handler &h) { h.fill(accessor(halves, h, 2, 2), short(-1)); }).wait();
      EXPECT(halves.is_sub_buffer() && contains(rest, {1, -1, 1, 1}));
      held[0][1] = 7;
    }
    int seen[6];
    q.copy(accessor(whole, read_only), seen).wait();
    EXPECT(holds(seen, {1, 7, 1, -1, 1, 1}));
    fill(q, top, 8);

    EXPECT_ERROR(invalid, buffer<int, 2>(whole, {0, 0}, {2, 1}));
    EXPECT_ERROR(invalid, buffer<int, 2>(whole, {2, 0}, {2, 2}));
    EXPECT_ERROR(invalid, buffer<int, 2>(rest, {0, 0}, {1, 2}));
    EXPECT_ERROR(invalid, whole.reinterpret<char>(range(5)));
  }
  EXPECT(holds(data, {8, 8, 1, -1, 1, 1}));
}

void accessors(queue &q) {
  std::array<int, 24> data;
  std::iota(data.begin(), data.end(), 0);
  buffer<int, 3> cube(data.data(), {2, 3, 4});
  {
    const host_accessor box(cube, {2, 2, 2}, {0, 1, 1}, read_only);
    EXPECT(holds(box, {5, 6, 9, 10, 17, 18, 21, 22}) && *box.rbegin() == 22);
    EXPECT(box[1][0][1] == 18 && box[{1, 1, 0}] == 21 && box.get_pointer() == data.data());
    EXPECT(box.get_offset() == id(0, 1, 1) && box.end() - box.cbegin() == 8);
    const host_accessor<const int, 3> converted = box;
    EXPECT(converted.begin()[2] == 9 && converted.byte_size() == 32);
  }
  auto line = cube.reinterpret<int, 1>();
  host_accessor<int, 0>{line} = 100;
  EXPECT(line.get_access<access::mode::read>(2, 3)[1] == 4 && data[0] == 100);

  accessor placeholder(line, write_only, no_init);
  static_assert(std::is_same_v<decltype(placeholder), accessor<int, 1, access_mode::write>>);
  EXPECT(placeholder.is_placeholder() && placeholder.has_property<property::no_init>());
  EXPECT(accessor<int>().empty() && placeholder != accessor(line, write_only));
  q.submit([&](handler &h) {
    const accessor tagged(line, h, 2, read_write_host_task);
    const auto untagged = line.get_access<access_mode::read>(h);
    const auto as_in_dpcpp = line.get_host_access(h, read_only);
    EXPECT(!tagged.is_placeholder() && local_accessor<int, 2>({2, 3}, h).byte_size() == 24);
    h.host_task([=] { tagged[0] = untagged[2] + as_in_dpcpp[3]; });
  });
  EXPECT(host_accessor(line)[0] == 5);
  EXPECT_ERROR(invalid, host_accessor(line, 20, 5));
  EXPECT_ERROR(invalid, accessor(line, read_only, no_init));
}

void copies(queue &q) {
  std::vector<int> counted(24), seen(8);
  std::iota(counted.begin(), counted.end(), 0);
  buffer<int, 3> cube(range(2, 3, 4));
  buffer<int, 2> grid(range(3, 4));
  q.copy(counted.data(), accessor(cube));
  fill(q, grid, -1);
  const accessor box(cube, {2, 2, 2}, {0, 1, 1}, read_only);
  q.copy(box, seen.data()).wait();
  EXPECT(holds(seen, {5, 6, 9, 10, 17, 18, 21, 22}));
  q.copy(box, accessor(grid, {3, 3}, {0, 1}, write_only));
  EXPECT(contains(grid, {-1, 5, 6, 9, -1, 10, 17, 18, -1, 21, 22, -1}));
  // Only the accessor's own part loses its data.
  q.fill(accessor(grid, {2, 2}, {1, 1}, write_only, no_init), 0);
  EXPECT(contains(grid, {-1, 5, 6, 9, -1, 0, 0, 18, -1, 0, 0, -1}));
  EXPECT_ERROR(invalid, q.copy(accessor(cube), accessor(grid)));

  q.copy(std::shared_ptr<int[]>(new int[2]{3, 4}), accessor(grid, {1, 2}));
  EXPECT(host_accessor(grid)[0][1] == 4);

  int mirrored = 0;
  buffer<int> mirror(&mirrored, 1);
  fill(q, mirror, 9);
  q.update_host(accessor(mirror)).wait();
  EXPECT(mirrored == 9);
}

void shared_memory(queue &q) {
  struct three_bytes {
    char each[3];
  };
  char *memory = malloc_device<char>(12, q), text[13] = {};
  const auto shows = [&](event after, std::string wanted) {
    q.copy(memory, text, 12, after).wait();
    return text == wanted;
  };
  EXPECT(shows(q.fill(memory, three_bytes{{'a', 'b', 'c'}}, 4), "abcabcabcabc"));
  EXPECT(shows(q.ext_oneapi_memset2d(memory + 1, 4, '-', 2, 3), "a--ab--bc--c"));
  EXPECT(shows(q.ext_oneapi_copy2d("12x34", 3, memory, 6, 2, 2), "12-ab-34c--c"));
  const event first = q.memset(memory, 'x', 6), second = q.memset(memory + 6, 'y', 6);
  EXPECT(
      shows(q.mem_advise(memory, 12, 0, {first, q.prefetch(memory, 12, second)}), "xxxxxxyyyyyy"));
  q.memcpy(nullptr, nullptr, 0).wait();
  EXPECT_ERROR(invalid, q.memcpy(nullptr, memory, 1));
  EXPECT_ERROR(invalid, q.ext_oneapi_memset2d(memory, 2, 0, 3, 1));
  EXPECT_ERROR(runtime, q.submit([&](handler &h) {
    h.memset(memory, 0, 1);
    h.memset(memory, 0, 1);
  }));
  free(memory, q);
}

int main() {
  queue q;
  RUN(write_back, q);
  RUN(allocators_and_properties, q);
  RUN(sub_buffers, q);
  RUN(accessors, q);
  RUN(copies, q);
  RUN(shared_memory, q);
}
