// `joint_matrix`: a matrix that the 32 work-items of a sub-group hold together, in fragments.
// kernels/building/matrices.py knows which types and sizes exist. On a GPU, PTX does not say which
// element is where in a fragment, and nothing here assumes an order.

namespace sycl::ext::oneapi::experimental::matrix {

enum class use { a, b, accumulator };
enum class layout { row_major, col_major, dynamic };

namespace precision {
class tf32 {
  tf32() = delete;
};
}

template <class Group, class T, use Use, size_t Rows, size_t Cols, layout Layout = layout::dynamic>
struct joint_matrix {
  static_assert(__is_same(Group, sub_group), "a joint_matrix belongs to a sub_group");
  static_assert(Use == use::accumulator || Layout != layout::dynamic,
                "a joint_matrix for use::a or use::b needs layout::row_major or layout::col_major");
  static_assert(Use != use::accumulator || Layout == layout::dynamic,
                "a joint_matrix for use::accumulator has layout::dynamic; its loads and stores "
                "name the layout");

  using __element = __either<__is_same(T, precision::tf32), float, T>;
  static constexpr int __rows = Rows, __columns = Cols;
  static constexpr layout __layout = Layout;
  // A fragment has its share of the elements, but that of a `half` factor repeats them to make 16.
  static constexpr int __share = Rows * Cols < 32 ? 1 : Rows * Cols / 32;
  static constexpr int __count = __is_same(T, _Float16) && Use != use::accumulator ? 16 : __share;

  alignas(sizeof(__element) < 4 ? 4 : sizeof(__element)) __element __data[__count];

  joint_matrix() { __intrinsic<void>("matrix.declare", this); }
};

#define UNROLLED _Pragma("unroll")
#define MOVE(NAME, PORTABLE) { \
    static_assert(Space != access::address_space::private_space, \
                  "a joint_matrix cannot be loaded from or stored to private memory"); \
    bool by_columns = order == layout::col_major; \
    if (!__intrinsic<bool>("gpu_only.is_present")) PORTABLE(m, memory, stride, by_columns); \
    else if constexpr (Space == access::address_space::global_space) \
      __intrinsic<void>(NAME ".global", &m, memory, stride, by_columns); \
    else if constexpr (Space == access::address_space::local_space) \
      __intrinsic<void>(NAME ".shared", &m, memory, stride, by_columns); \
    else __intrinsic<void>(NAME ".generic", &m, memory, stride, by_columns); \
  }
template <access::address_space Space, class Matrix, class T>
void __load(Matrix& m, const T* memory, unsigned stride, layout order)
    MOVE("matrix.load", __load_on_cpu)
template <access::address_space Space, class Matrix, class T>
void __store(const Matrix& m, T* memory, unsigned stride, layout order)
    MOVE("matrix.store", __store_on_cpu)

#define CHECK_ELEMENTS(CONDITION) \
  static_assert(CONDITION, "the pointer's elements must have the joint_matrix's type, or be " \
                           "'float' for tf32");

template <class Group, class T, class U, size_t Rows, size_t Cols, access::address_space Space,
          access::decorated Decorated>
void joint_matrix_load(Group, joint_matrix<Group, T, use::accumulator, Rows, Cols>& m,
                       multi_ptr<U, Space, Decorated> from, size_t stride, layout order) {
  CHECK_ELEMENTS(__is_same(const U, const T))
  __load<Space>(m, from.get(), stride, order);
}
template <class Group, class T, class U, use Use, size_t Rows, size_t Cols, layout Layout,
          access::address_space Space, access::decorated Decorated>
void joint_matrix_load(Group, joint_matrix<Group, T, Use, Rows, Cols, Layout>& m,
                       multi_ptr<U, Space, Decorated> from, size_t stride) {
  static_assert(Use != use::accumulator, "loading an accumulator takes a layout after the stride");
  CHECK_ELEMENTS(__is_same(const U, const __either<__is_same(T, precision::tf32), float, T>))
  __load<Space>(m, from.get(), stride, Layout);
}

template <class Group, class T, size_t Rows, size_t Cols, access::address_space Space,
          access::decorated Decorated>
void joint_matrix_store(Group, const joint_matrix<Group, T, use::accumulator, Rows, Cols>& m,
                        multi_ptr<T, Space, Decorated> to, size_t stride, layout order) {
  __store<Space>(m, to.get(), stride, order);
}

template <class Group, class Ta, class Tb, class Tc, class Td, size_t M, size_t K, size_t N,
          layout LayoutA, layout LayoutB>
void joint_matrix_mad(Group, joint_matrix<Group, Td, use::accumulator, M, N>& d,
                      const joint_matrix<Group, Ta, use::a, M, K, LayoutA>& a,
                      const joint_matrix<Group, Tb, use::b, K, N, LayoutB>& b,
                      const joint_matrix<Group, Tc, use::accumulator, M, N>& c) {
  if (__intrinsic<bool>("gpu_only.is_present")) __intrinsic<void>("matrix.mad", &d, &a, &b, &c);
  else __multiply_on_cpu<Ta>(d, a, b, c);
}

template <class Group, class T, size_t Rows, size_t Cols, use Use, layout Layout, class Value>
void joint_matrix_fill(Group, joint_matrix<Group, T, Use, Rows, Cols, Layout>& m,
                       const Value& value) {
  using Matrix = joint_matrix<Group, T, Use, Rows, Cols, Layout>;
  auto element = static_cast<typename Matrix::__element>(value);
  UNROLLED for (int i = 0; i < Matrix::__count; ++i) m.__data[i] = element;
}

template <class Group, class T, use Use, size_t Rows, size_t Cols, layout Layout, class F>
void joint_matrix_apply(Group, joint_matrix<Group, T, Use, Rows, Cols, Layout>& m, F&& function) {
  using Matrix = joint_matrix<Group, T, Use, Rows, Cols, Layout>;
  UNROLLED for (int i = 0; i < Matrix::__count; ++i) function(m.__data[i]);
}
template <class Group, class T, class U, use Use, size_t Rows, size_t Cols, layout Layout, class F>
void joint_matrix_apply(Group, joint_matrix<Group, T, Use, Rows, Cols, Layout>& first,
                        joint_matrix<Group, U, Use, Rows, Cols, Layout>& second, F&& function) {
  using First = joint_matrix<Group, T, Use, Rows, Cols, Layout>;
  using Second = joint_matrix<Group, U, Use, Rows, Cols, Layout>;
  if constexpr (__is_same(T, U)) {
    UNROLLED for (int i = 0; i < First::__count; ++i) function(first.__data[i], second.__data[i]);
  } else {
    typename Second::__element partners[First::__count];
    __rearrange<Second, First>(second.__data, partners);
    UNROLLED for (int i = 0; i < First::__count; ++i) function(first.__data[i], partners[i]);
    __rearrange<First, Second>(partners, second.__data);
  }
}

template <class Group, class T, class U, size_t Rows, size_t Cols, use FromUse, use ToUse,
          layout FromLayout, layout ToLayout>
void joint_matrix_copy(Group, const joint_matrix<Group, T, FromUse, Rows, Cols, FromLayout>& from,
                       joint_matrix<Group, U, ToUse, Rows, Cols, ToLayout>& to) {
  using From = joint_matrix<Group, T, FromUse, Rows, Cols, FromLayout>;
  using To = joint_matrix<Group, U, ToUse, Rows, Cols, ToLayout>;
  if constexpr (__is_same(From, To)) to = from;
  else __rearrange<From, To>(from.__data, to.__data);
}

// To the nearest number with 11 significant bits, and ties away from zero.
inline float round_to_tf32(float x) {
  unsigned bits = __builtin_bit_cast(unsigned, x);
  if (__intrinsic<bool>("matrix.has_tf32")) bits = __intrinsic<unsigned>("matrix.round_to_tf32", x);
  else bits = (x != x ? bits : bits + 0x1000) & 0xffffe000;
  return __builtin_bit_cast(float, bits);
}

}
