// Host classes. They are declared, never defined: just enough to give a capture its type.

namespace sycl {

class event {
public:
  void wait();
  void wait_and_throw();
  template <class Query> unsigned long get_profiling_info() const;
};

class handler {};

class queue {
public:
  explicit queue(...);
  device get_device() const;
  context get_context() const;
  event submit(...);
  event memcpy(...);
  event memset(...);
  event prefetch(...);
  event ext_oneapi_submit_barrier(...);
  template <class = void> event fill(...);
  template <class = void> event copy(...);
  template <class = void> event parallel_for(...);
  template <class = void> event single_task(...);
  void wait();
  void wait_and_throw();
};

}
