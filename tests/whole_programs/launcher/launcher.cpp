// Launches kernels through launch.hpp alone, as its input says, and prints what came of each.
//
// A line is a kernel's number and settings such as `global=64,8`. A setting that is named like one
// of the kernel's parameters gives its value. Pointers and accessors are into one array of `ints`.
#include "cpu/cpu_code.hpp"
#include "device_driver.hpp"

#include <sycl/platform/exception.hpp>

#include <cfenv>
#include <cstdio>
#include <cstring>
#include <dlfcn.h>
#include <thread>

using namespace sycl::detail;

namespace {

thread_local std::vector<memory_region> allocations;

struct command {
  const char *line;

  // Zeros where it gives none.
  std::array<std::size_t, 9> operator[](const std::string &name) const {
    std::array<std::size_t, 9> values{};
    if (const char *found = std::strstr(line, (" " + name + "=").c_str())) {
      char *rest = const_cast<char *>(std::strchr(found, '='));
      for (std::size_t n = 0; *rest == '=' || *rest == ','; ++n)
        values.at(n) = std::strtoull(rest + 1, &rest, 10);
    }
    return values;
  }

  bool has(const std::string &name) const { return std::strstr(line, (" " + name + "=").c_str()); }

  sizes triple(const char *name) const {
    const auto values = (*this)[name];
    return {values[0], values[1], values[2]};
  }
};

// It gives the answers that `gpu=` has for it, and runs nothing.
struct described_gpu final : device_driver {
  launch_limits given_limits;
  loaded_kernel_facts facts;
  std::size_t resident = 0;

  bool is_cpu() const override { return false; }
  const launch_limits &limits() const override { return given_limits; }
  void *allocate(memory_kind, std::size_t, std::size_t) override { return nullptr; }
  void release(memory_kind, void *) noexcept override {}
  std::unique_ptr<device_stream> new_stream() override { return nullptr; }
  loaded_kernel_facts load(const kernel_record &kernel) override {
    facts.static_local_bytes = variant_for(kernel, given_limits.architecture)->static_local_bytes;
    return facts;
  }
  std::size_t resident_groups(const kernel_record &, std::size_t, std::size_t) override {
    return resident;
  }
  void forget(const kernel_record &kernel) noexcept override {
    std::printf("the GPU forgets %s\n", name_of(kernel));
  }
} gpu;

device_driver &device_for(const command &given) {
  if (!given.has("gpu"))
    return cpu_driver();
  const auto answers = given["gpu"];
  gpu.given_limits = {static_cast<int>(answers[0]), answers[1], 0, answers[2]};
  gpu.facts = {answers[3], answers[4], 0, answers[6]};
  gpu.resident = answers[5];
  return gpu;
}

struct arguments final : argument_source {
  std::vector<int> array;
  std::vector<std::byte> function;
  std::size_t constant;
  bool has_constant;

  arguments(const kernel_record &kernel, const command &given)
      : array(given["ints"][0]), function(4096), constant(given["constant"][0]),
        has_constant(given.has("constant")) {
    allocations = {{array.data(), array.size() * sizeof(int), true}};
    for (const argument_piece &piece : kernel.cpu.pieces) {
      const auto values = given[piece.name];
      const auto put = [&](auto value) {
        std::memcpy(&function[piece.source], &value, sizeof value);
      };
      if (piece.kind == piece_kind::accessor)
        put(accessor_view{array.data(),
                          0,
                          {values[0], values[1]},
                          {values[2], values[3]},
                          {values[4], values[5]}});
      else if (piece.kind == piece_kind::local_accessor)
        put(local_view{values[0], {values[1], values[2]}});
      else if (piece.kind == piece_kind::stream)
        put(stream_view{values[0], 0});
      else if (piece.kind == piece_kind::bytes && std::strcmp(piece.name, "out") == 0)
        put(reinterpret_cast<std::uintptr_t>(array.data()) + sizeof(int) * values[0]);
      else if (piece.kind == piece_kind::bytes)
        put(values[0]);
    }
  }

  void *address_of(const accessor_view &view) override { return view.storage; }
  void *reduction_target(std::size_t number) override { return &array.at(number); }
  const void *constant_value(const void *) override { return has_constant ? &constant : nullptr; }
};

template <class Numbers> std::string listed(const Numbers &numbers) {
  std::string text;
  for (const auto number : numbers)
    text.append(text.empty() ? "" : " ").append(std::to_string(number));
  return text;
}

std::string outcome(const command &given) try {
  const kernel_slot slot{{std::strtoull(given.line, nullptr, 10), 0}, nullptr};
  kernel_record changed = kernel_in(slot);
  cpu_code portable{};
  if (given.has("portable")) {
    portable = *changed.unchecked_code;
    portable.faster_start = nullptr;
    changed.unchecked_code = &portable;
  }
  const kernel_record &kernel = given.has("portable") ? changed : kernel_in(slot);
  device_driver &device = device_for(given);
  if (given.has("facts")) {
    const kernel_facts facts = facts_of(kernel, device);
    return listed(sizes{facts.argument_count, facts.max_work_group_size, facts.registers}) + " " +
           listed(facts.required_local_size) + facts.unusable_because;
  }
  arguments source(kernel, given);
  checked_launch launch =
      check_launch({&kernel, given.triple("global"), given.triple("local"), given.triple("cluster"),
                    given.has("cooperative"), given["scratch"][0], source.function.data()},
                   device);
  if (!device.is_cpu())
    return listed(launch.grid) + " " + listed(launch.block) + " " +
           listed(sizes{launch.is_cooperative, launch.dynamic_local_bytes, launch.stream_bytes}) +
           " " + std::to_string(launch.variant->architecture);
  bind_arguments(launch, source.function.data(), source, device);
  const int rounding = given.has("round_upward") ? FE_UPWARD : FE_TONEAREST;
  std::fesetround(rounding);
  for (std::size_t round = 0; round <= given["again"][0]; ++round)
    device.new_stream()->launch(launch);
  return std::fegetround() == rounding ? listed(source.array) : "the rounding mode has changed";
} catch (const sycl::exception &error) {
  return "error " + std::to_string(error.code().value()) + ": " + error.what();
}

// What is left in bytes 0 to 99,999 by a fill of bytes 1 to 90,000, and then by a copy of rows.
std::string memory_commands() {
  std::string bytes(100000, '-');
  const auto stream = cpu_driver().new_stream();
  stream->fill(&bytes[1], "abc", 3, 30000);
  stream->fill(&bytes[0], "x", 1, 0);
  stream->copy_rows(&bytes[99990], 4, "123456789", 3, 2, 3);
  return bytes;
}

std::string slots_as_listings_end() {
  kernel_slot slots[] = {{{1, 0}, nullptr}, {{2, 0}, nullptr}, {{3, 0}, nullptr}};
  std::unique_ptr<slot_listing> listings[3];
  for (std::size_t n = 0; n < 3; ++n)
    listings[n] = std::make_unique<slot_listing>(slots[n]);
  std::string seen;
  for (const std::size_t ending : {1, 2, 0}) {
    listings[ending].reset();
    for (const kernel_slot *slot : listed_slots())
      seen += std::to_string(slot->key[0]);
    seen += ";";
  }
  return seen;
}

} // namespace

std::vector<memory_region> sycl::detail::usm_regions() { return allocations; }
void sycl::detail::finish_runnable_cpu_work() {} // each launch ends before the next line is read

int main() {
  void *library = nullptr;
  for (char line[4096]; std::fgets(line, sizeof line, stdin); std::puts("\f")) {
    line[std::strcspn(line, "\n")] = '\0';
    if (std::strncmp(line, "open ", 5) == 0) {
      library = dlopen(line + 5, RTLD_NOW);
    } else if (std::strcmp(line, "close") == 0) {
      dlclose(library);
    } else if (std::strcmp(line, "slots") == 0) {
      std::puts(slots_as_listings_end().c_str());
    } else if (std::strcmp(line, "memory") == 0) {
      std::puts(memory_commands().c_str());
    } else {
      const command given{line};
      std::vector<std::thread> others;
      for (std::size_t n = 1; n < given["threads"][0]; ++n)
        others.emplace_back([&] { std::puts(outcome(given).c_str()); });
      std::puts(outcome(given).c_str());
      for (std::thread &other : others)
        other.join();
    }
  }
}
