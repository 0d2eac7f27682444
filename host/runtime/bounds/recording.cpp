// See recording.hpp.
#include "recording.hpp"
#include "../kernels/messages.hpp"
#include "../kernels/registry.hpp"
#include "bounds_text.hpp"
#include "shared_file.hpp"

#include <cstdio>
#include <cstdlib>
#include <mutex>
#include <set>

namespace sycl::detail::launching {
namespace {

class recorder {
public:
  explicit recorder(const std::string &named) : shown_path(named) {
    attempt([&] {
      const std::size_t start_of_name = named.rfind('/') + 1;
      folder = real_path(named.substr(0, start_of_name) + ".");
      path = folder + "/" + named.substr(start_of_name);
      edit_shared_file(path, checked_bounds_text);
    });
  }

  void add(const kernel_record &kernel, const sizes &local) {
    const std::lock_guard<std::mutex> lock(mutex);
    if (has_failed ||
        !seen.insert({kernel.key[0], kernel.key[1], local[0], local[1], local[2]}).second)
      return;
    const std::vector<const kernel_record *> copies = unused_copies_of(kernel);
    attempt([&] {
      edit_shared_file(path, [&](const std::string &before) {
        std::string text = admitting(before, kernel, local, folder);
        for (const kernel_record *copy : copies)
          text = admitting(std::move(text), *copy, local, folder);
        return text;
      });
    });
  }

private:
  void attempt(const std::function<void()> &work) try { work(); } catch (const refusal &problem) {
    has_failed = true;
    std::fprintf(stderr, "%s: warning: SYCL2PTX_RECORD leaves this file as it is: %s\n",
                 shown_path.c_str(), problem.reason.c_str());
  }

  std::string shown_path, folder, path;
  std::mutex mutex;
  std::set<std::array<std::uint64_t, 5>> seen;
  bool has_failed = false;
};

recorder *the_recorder() {
  static recorder *const only = [] {
    const char *path = std::getenv("SYCL2PTX_RECORD");
    return path && *path ? new recorder(path) : nullptr;
  }();
  return only;
}

// Before the program can change its folder, and so that one without launches leaves a file too.
[[gnu::constructor]] void start_recording() { the_recorder(); }

} // namespace

void record_local_size(const kernel_record &kernel, const sizes &local) {
  if (recorder *active = the_recorder())
    active->add(kernel, local);
}

} // namespace sycl::detail::launching
