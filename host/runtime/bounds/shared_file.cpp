// See shared_file.hpp.
#include "shared_file.hpp"
#include "../kernels/messages.hpp"

#include <cerrno>
#include <climits>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

namespace sycl::detail::launching {
namespace {

constexpr off_t most_file_bytes = 64 << 20;
constexpr int most_attempts = 100'000;

template <class Call> auto system_call(const char *doing, Call call) {
  for (;;)
    if (const auto result = call(); result >= 0)
      return result;
    else if (errno != EINTR)
      refuse(errc::invalid, "cannot %s: %s", doing, std::strerror(errno));
}

struct open_file {
  explicit open_file(int opened) : handle(opened) {}
  open_file(const open_file &) = delete;
  ~open_file() {
    flock(handle, LOCK_UN); // a child that was forked meanwhile would keep the lock
    close(handle);
  }

  const int handle;
};

std::string text_of(const open_file &file) {
  std::string text;
  char piece[4096];
  const auto read_piece = [&] { return read(file.handle, piece, sizeof piece); };
  while (const ssize_t count = system_call("read it", read_piece))
    text.append(piece, static_cast<std::size_t>(count));
  return text;
}

void replace_file(const std::string &path, const std::string &text, mode_t mode) {
  std::string draft = path + ".XXXXXX";
  const open_file file(
      system_call("write in its folder", [&] { return mkostemp(draft.data(), O_CLOEXEC); }));
  try {
    for (std::size_t done = 0; done < text.size();)
      done += static_cast<std::size_t>(system_call(
          "write it", [&] { return write(file.handle, &text[done], text.size() - done); }));
    fchmod(file.handle, mode); // some file systems have no modes
    system_call("write it", [&] { return fsync(file.handle); });
    system_call("replace it", [&] { return std::rename(draft.c_str(), path.c_str()); });
  } catch (...) {
    unlink(draft.c_str());
    throw;
  }
}

} // namespace

void edit_shared_file(const std::string &path,
                      const std::function<std::string(const std::string &)> &edit) {
  for (int attempt = 0; attempt < most_attempts; ++attempt) {
    constexpr int flags = O_RDWR | O_CREAT | O_CLOEXEC | O_NOCTTY | O_NONBLOCK;
    const open_file file(system_call("open it", [&] { return open(path.c_str(), flags, 0666); }));
    struct stat locked, named;
    system_call("open it", [&] { return fstat(file.handle, &locked); });
    if (!S_ISREG(locked.st_mode) || locked.st_size > most_file_bytes)
      refuse(errc::invalid, S_ISREG(locked.st_mode) ? "it is too large" : "it is not a plain file");
    system_call("lock it", [&] { return flock(file.handle, LOCK_EX); });
    // Whoever had the lock may have put another file in its place.
    if (stat(path.c_str(), &named) || named.st_ino != locked.st_ino)
      continue;
    const std::string before = text_of(file), after = edit(before);
    if (after != before)
      replace_file(real_path(path), after, locked.st_mode & 07777);
    return;
  }
  refuse(errc::invalid, "cannot lock it: it keeps being replaced");
}

std::string real_path(const std::string &path) {
  char found[PATH_MAX];
  system_call("find its folder", [&] { return realpath(path.c_str(), found) ? 0 : -1; });
  return found;
}

} // namespace sycl::detail::launching
