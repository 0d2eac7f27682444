// The program's kernels as objects, and the questions about them.
#pragma once

#include "queue.hpp"

namespace sycl {

namespace detail {
struct kernel_record;
struct bundle_contents;
} // namespace detail

class kernel_id {
public:
  kernel_id(detail::from_state, const detail::kernel_record &of) : record(&of) {}

  const char *get_name() const noexcept;

  friend const detail::kernel_record &record_of(const kernel_id &id) { return *id.record; }
  friend bool operator==(const kernel_id &a, const kernel_id &b) { return a.record == b.record; }
  friend bool operator!=(const kernel_id &a, const kernel_id &b) { return a.record != b.record; }

private:
  const detail::kernel_record *record;
};

namespace detail {
kernel_id kernel_named(const void *name_tag);
}

template <class Name> kernel_id get_kernel_id() {
  return detail::kernel_named(&detail::name_tag<Name>);
}
std::vector<kernel_id> get_kernel_ids();

bool is_compatible(const std::vector<kernel_id> &kernels, const device &target);
template <class Name> bool is_compatible(const device &target) {
  return is_compatible({get_kernel_id<Name>()}, target);
}

class kernel {
public:
  kernel(detail::from_state, std::shared_ptr<detail::bundle_contents> from, kernel_id which)
      : bundle(std::move(from)), id(which) {}

  backend get_backend() const noexcept;
  context get_context() const;
  kernel_bundle<bundle_state::executable> get_kernel_bundle() const;

  template <class Question> typename Question::return_type get_info() const {
    return Question::of(*this);
  }
  template <class Question> typename Question::return_type get_info(const device &target) const {
    return Question::of(*this, target);
  }
  // In DPC++ a question about sub-groups may name a work-group's size.
  template <class Question>
  typename Question::return_type get_info(const device &target, const range<3> &) const {
    return Question::of(*this, target);
  }
  template <class Question> typename Question::return_type get_backend_info() const {
    return Question::of(*this);
  }
  template <class Question, class... Arguments>
  typename Question::return_type ext_oneapi_get_info(const queue &in,
                                                     const Arguments &...arguments) const {
    return Question::of(*this, in.get_device(), arguments...);
  }

  friend kernel_id id_of(const kernel &it) { return it.id; }
  friend bool operator==(const kernel &a, const kernel &b) {
    return a.bundle == b.bundle && a.id == b.id;
  }
  friend bool operator!=(const kernel &a, const kernel &b) { return !(a == b); }

private:
  std::shared_ptr<detail::bundle_contents> bundle;
  kernel_id id;
};

#define SYCL2PTX_QUESTION(NAME, RESULT, ...)                                                       \
  struct NAME {                                                                                    \
    using return_type = RESULT;                                                                    \
    static return_type of(__VA_ARGS__);                                                            \
  };
#define SYCL2PTX_ON_DEVICE(NAME, RESULT)                                                           \
  SYCL2PTX_QUESTION(NAME, RESULT, const sycl::kernel &asked, const sycl::device &target)

namespace info::kernel {
SYCL2PTX_QUESTION(num_args, std::uint32_t, const sycl::kernel &asked)
SYCL2PTX_QUESTION(attributes, std::string, const sycl::kernel &asked)
SYCL2PTX_QUESTION(function_name, std::string, const sycl::kernel &asked)
} // namespace info::kernel

namespace info::kernel_device_specific {
SYCL2PTX_ON_DEVICE(global_work_size, range<3>)
SYCL2PTX_ON_DEVICE(work_group_size, size_t)
SYCL2PTX_ON_DEVICE(compile_work_group_size, range<3>)
SYCL2PTX_ON_DEVICE(preferred_work_group_size_multiple, size_t)
SYCL2PTX_ON_DEVICE(private_mem_size, size_t)
SYCL2PTX_ON_DEVICE(max_num_sub_groups, std::uint32_t)
SYCL2PTX_ON_DEVICE(compile_num_sub_groups, std::uint32_t)
SYCL2PTX_ON_DEVICE(max_sub_group_size, std::uint32_t)
SYCL2PTX_ON_DEVICE(compile_sub_group_size, std::uint32_t)
SYCL2PTX_ON_DEVICE(ext_codeplay_num_regs, std::uint32_t)
} // namespace info::kernel_device_specific

#undef SYCL2PTX_ON_DEVICE
#undef SYCL2PTX_QUESTION

namespace ext::oneapi::experimental::info::kernel_queue_specific {

using max_work_group_size = sycl::info::kernel_device_specific::work_group_size;

// How many work-groups can run at once, which is the most that `use_root_sync` allows.
struct max_num_work_groups {
  using return_type = size_t;
  static size_t of(const kernel &asked, const sycl::device &target, size_t group_size,
                   size_t dynamic_local_bytes);
  template <int D>
  static size_t of(const kernel &asked, const sycl::device &target, const range<D> &group,
                   size_t dynamic_local_bytes) {
    return of(asked, target, group.size(), dynamic_local_bytes);
  }
};

} // namespace ext::oneapi::experimental::info::kernel_queue_specific

} // namespace sycl

template <> struct std::hash<sycl::kernel_id> {
  std::size_t operator()(const sycl::kernel_id &id) const noexcept {
    return std::hash<const void *>()(&record_of(id));
  }
};
template <> struct std::hash<sycl::kernel> {
  std::size_t operator()(const sycl::kernel &it) const noexcept {
    return std::hash<sycl::kernel_id>()(id_of(it));
  }
};
