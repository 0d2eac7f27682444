// The compiler puts each variable of this class into local memory, and runs no constructor for it.
// With the constructors deleted, no other object of the class can be made.

namespace sycl::ext::oneapi::experimental {

template <class T> class work_group_static final {
  static_assert(__is_same(T, std::remove_cv_t<T>),
                "a work_group_static cannot hold a const or volatile type");
  T storage;

public:
  work_group_static() = delete;
  work_group_static(const work_group_static&) = delete;
  work_group_static& operator=(const work_group_static&) = delete;

  operator T&() noexcept { return storage; }
  T* operator&() noexcept { return &storage; }
  work_group_static& operator=(const T& value) noexcept requires(!std::is_array_v<T>) {
    storage = value;
    return *this;
  }
};

}
