// Specialization constants. Each one that a kernel reads becomes a parameter of that kernel.

namespace sycl {

template <class T> class specialization_id {
public:
  using value_type = T;
  T __value;
  template <class... Arguments>
  explicit constexpr specialization_id(Arguments... arguments) : __value(T(arguments...)) {}
};

enum class bundle_state { input, object, executable };

class kernel_handler {
public:
  template <auto& Id> auto get_specialization_constant() const { return Id.__value; }
};

}
