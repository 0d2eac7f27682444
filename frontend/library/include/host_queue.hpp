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
  void wait();
  void wait_and_throw();
};

}
