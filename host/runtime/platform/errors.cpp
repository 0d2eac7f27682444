// Exceptions and their category.
#include <sycl/platform/context.hpp>

#include <iterator>

namespace sycl {

namespace {

struct category_of_sycl final : std::error_category {
  const char *name() const noexcept override { return "sycl"; }

  std::string message(int value) const override {
    // In the order of `errc`.
    static const char *const meanings[] = {"success",
                                           "run-time error",
                                           "a kernel failed",
                                           "invalid use of an accessor",
                                           "invalid nd_range",
                                           "invalid use of an event",
                                           "invalid kernel argument",
                                           "a kernel cannot be built",
                                           "invalid use of an object",
                                           "memory cannot be allocated",
                                           "platform error",
                                           "no profiling information",
                                           "the device lacks a feature",
                                           "the device cannot run the kernel",
                                           "the object has another back end"};
    const auto index = static_cast<std::size_t>(value);
    return index < std::size(meanings) ? meanings[index] : "unknown error";
  }
};

} // namespace

const std::error_category &sycl_category() noexcept {
  static const std::error_category *const category = new category_of_sycl;
  return *category;
}

std::error_code make_error_code(errc code) noexcept {
  return {static_cast<int>(code), sycl_category()};
}

exception::exception(std::error_code code, const std::string &message)
    : error(code), text(new std::string(message.empty() ? code.message() : message)) {}
exception::exception(std::error_code code, const char *message)
    : exception(code, std::string(message ? message : "")) {}
exception::exception(int value, const std::error_category &category, const std::string &message)
    : exception({value, category}, message) {}
exception::exception(int value, const std::error_category &category, const char *message)
    : exception({value, category}, message) {}
exception::exception(context origin, std::error_code code, const std::string &message)
    : exception(code, message) {
  where.reset(new context(std::move(origin)));
}
exception::exception(context origin, std::error_code code, const char *message)
    : exception(std::move(origin), code, std::string(message ? message : "")) {}
exception::exception(context origin, int value, const std::error_category &category,
                     const std::string &message)
    : exception(std::move(origin), {value, category}, message) {}
exception::exception(context origin, int value, const std::error_category &category,
                     const char *message)
    : exception(std::move(origin), {value, category}, message) {}
exception::exception(const exception &) noexcept = default;
exception &exception::operator=(const exception &) noexcept = default;
exception::~exception() = default;

context exception::get_context() const {
  if (!where)
    detail::fail(errc::invalid, "this exception has no context; ask has_context");
  return *where;
}

void detail::fail(errc code, const char *message) { throw exception(code, message); }
void detail::fail(errc code, const std::string &message) { throw exception(code, message); }

} // namespace sycl
