// `joint_matrix` without tensor cores. The work-items hold the elements row by row, a share each.

namespace sycl::ext::oneapi::experimental::matrix {

inline void __meet() {
  unsigned work_items = sub_group().get_local_linear_range();
  if (work_items != 32) __intrinsic<void>("matrix.refuse.short_sub_group", work_items);
  __intrinsic<void>("barrier.sub_group");
}

// What a GPU needs of the address at which each row or column starts.
template <class Matrix, class T> void __check_alignment(const T* memory, size_t stride) {
  constexpr unsigned bytes = sizeof(Matrix) < 16 ? sizeof(Matrix) : 16;
  if (((size_t)memory | stride * sizeof(T)) % bytes)
    __intrinsic<void>("matrix.refuse.misaligned", bytes);
}

template <class Matrix> size_t __place_in_memory(int i, size_t stride, bool by_columns) {
  unsigned element = sub_group().get_local_linear_id() * Matrix::__share + i % Matrix::__share;
  unsigned row = element / Matrix::__columns, column = element % Matrix::__columns;
  return by_columns ? column * stride + row : row * stride + column;
}

template <class Matrix, class T>
void __load_on_cpu(Matrix& m, const T* memory, size_t stride, bool by_columns) {
  __meet();
  __check_alignment<Matrix>(memory, stride);
  for (int i = 0; i < Matrix::__count; ++i)
    m.__data[i] = memory[__place_in_memory<Matrix>(i, stride, by_columns)];
  __intrinsic<void>("barrier.sub_group");
}

template <class Matrix, class T>
void __store_on_cpu(const Matrix& m, T* memory, size_t stride, bool by_columns) {
  __meet();
  __check_alignment<Matrix>(memory, stride);
  for (int i = 0; i < Matrix::__count; ++i)
    memory[__place_in_memory<Matrix>(i, stride, by_columns)] = m.__data[i];
  __intrinsic<void>("barrier.sub_group");
}

// Tensor cores ignore the bits of a `float` that a tf32 lacks.
template <class Sum, class T, class Element> Sum __factor(Element x) {
  if constexpr (!__is_same(T, precision::tf32)) return x;
  else return __builtin_bit_cast(float, __builtin_bit_cast(unsigned, float(x)) & 0xffffe000);
}

// An element of the matrix whose shares begin at `first` in what each work-item shows.
template <class Sum, unsigned Share> Sum __shown(unsigned first, unsigned element) {
  unsigned lane = element / Share, index = first + element % Share;
  if constexpr (sizeof(Sum) == 8) return __intrinsic<double>("matrix.shown.64", lane, index);
  else return __builtin_bit_cast(Sum, __intrinsic<unsigned>("matrix.shown.32", lane, index));
}

// Each work-item shows its factors to the others, and reads those that its sums need.
template <class T, class D, class A, class B, class C>
void __multiply_on_cpu(D& d, const A& a, const B& b, const C& c) {
  using Sum = __either<__integer<T>, unsigned, __either<__is_same(T, double), double, float>>;
  Sum shown[A::__share + B::__share], sums[D::__count];
  for (int i = 0; i < A::__share; ++i) shown[i] = __factor<Sum, T>(a.__data[i]);
  for (int i = 0; i < B::__share; ++i) shown[A::__share + i] = __factor<Sum, T>(b.__data[i]);
  __intrinsic<void>("matrix.show", (const void*)shown);
  __meet();
  unsigned first = sub_group().get_local_linear_id() * D::__count;
  unsigned row = first / D::__columns, column = first % D::__columns;
  for (int i = 0; i < D::__count; ++i) sums[i] = c.__data[i];
  for (unsigned k = 0; k < A::__columns; ++k) {
    Sum left = __shown<Sum, A::__share>(0, row * A::__columns + k);
    for (int i = 0; i < D::__count; ++i) {
      Sum right = __shown<Sum, B::__share>(A::__share, k * B::__columns + column + i);
      if constexpr (__integer<T>) sums[i] += left * right;
      else sums[i] = sycl::fma(left, right, sums[i]);
    }
  }
  __intrinsic<void>("barrier.sub_group");
  for (int i = 0; i < D::__count; ++i) d.__data[i] = sums[i];
}

}
