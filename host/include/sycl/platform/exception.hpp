// Errors, and the list in which asynchronous ones reach a handler.
#pragma once

#include <cstddef>
#include <exception>
#include <functional>
#include <memory>
#include <string>
#include <system_error>
#include <utility>
#include <vector>

namespace sycl {

class context;

enum class errc {
  success,
  runtime,
  kernel,
  accessor,
  nd_range,
  event,
  kernel_argument,
  build,
  invalid,
  memory_allocation,
  platform,
  profiling,
  feature_not_supported,
  kernel_not_supported,
  backend_mismatch
};

const std::error_category &sycl_category() noexcept;
std::error_code make_error_code(errc code) noexcept;

} // namespace sycl

template <> struct std::is_error_code_enum<sycl::errc> : std::true_type {};

namespace sycl {

class exception : public virtual std::exception {
public:
  exception(std::error_code code, const std::string &message);
  exception(std::error_code code, const char *message = "");
  exception(int value, const std::error_category &category, const std::string &message);
  exception(int value, const std::error_category &category, const char *message = "");
  exception(context origin, std::error_code code, const std::string &message);
  exception(context origin, std::error_code code, const char *message = "");
  exception(context origin, int value, const std::error_category &category,
            const std::string &message);
  exception(context origin, int value, const std::error_category &category,
            const char *message = "");
  exception(const exception &) noexcept;
  exception &operator=(const exception &) noexcept;
  ~exception() override;

  const std::error_code &code() const noexcept { return error; }
  const std::error_category &category() const noexcept { return error.category(); }
  const char *what() const noexcept override { return text->c_str(); }
  bool has_context() const noexcept { return where != nullptr; }
  context get_context() const;

private:
  std::error_code error;
  // Shared, so that copying cannot throw.
  std::shared_ptr<const std::string> text;
  std::shared_ptr<const context> where;
};

class exception_list {
public:
  using value_type = std::exception_ptr;
  using reference = value_type &;
  using const_reference = const value_type &;
  using size_type = std::size_t;
  using const_iterator = std::vector<value_type>::const_iterator;
  using iterator = const_iterator;

  exception_list() = default;
  explicit exception_list(std::vector<value_type> thrown) : errors(std::move(thrown)) {}

  size_type size() const { return errors.size(); }
  iterator begin() const { return errors.begin(); }
  iterator end() const { return errors.end(); }

private:
  std::vector<value_type> errors;
};

using async_handler = std::function<void(exception_list)>;

namespace detail {
// Out of line, so that a check costs its caller little code.
[[noreturn]] void fail(errc code, const char *message);
[[noreturn]] void fail(errc code, const std::string &message);
} // namespace detail

} // namespace sycl
