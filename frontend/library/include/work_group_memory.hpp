// To a launch, this is a local accessor: of one dimension for a `T[]`, else of none.

namespace sycl::ext::oneapi::experimental {

struct indeterminate_t {};
inline constexpr indeterminate_t indeterminate{};

template <class T> struct __view_of { using type = __local_view<T, 0>; };
template <class T> struct __view_of<T[]> { using type = __local_view<T, 1>; };

template <class T, class Properties = properties<>>
class work_group_memory : public __view_of<T>::type {
  static_assert(__is_same(Properties, properties<>), "work_group_memory takes no properties");
  using View = typename __view_of<T>::type;
  static constexpr bool has_count = !__is_same(View, __local_view<T, 0>);

public:
  using value_type = std::remove_all_extents_t<T>;

  work_group_memory(const indeterminate_t&) : View() {}
  work_group_memory(handler&) requires (!has_count);
  work_group_memory(size_t count, handler&) requires (has_count);

  operator T&() const { return *(T*)this->__data(); }
  T* operator&() const { return (T*)this->__data(); }
  const work_group_memory& operator=(const T& value) const requires (!std::is_array_v<T>) {
    *this->__data() = value;
    return *this;
  }

  template <access::decorated Decorated = access::decorated::no> auto get_multi_ptr() const {
    using Pointer = multi_ptr<value_type, access::address_space::local_space, Decorated>;
    return Pointer((value_type*)this->__data());
  }
};

}
