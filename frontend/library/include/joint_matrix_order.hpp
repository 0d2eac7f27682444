// Moves elements between fragments of different kinds, whose orders PTX leaves open. Loading a
// matrix of row numbers, and one of column numbers, shows where each kind keeps which element.

namespace sycl::ext::oneapi::experimental::matrix {

#define UNROLLED _Pragma("unroll")

// A line is a row or a column, whichever lies in one piece in memory.
template <class T, int Length, int Elements> struct __numbering {
  alignas(32) T line[Elements];
  alignas(32) T within_line[Elements];

  constexpr __numbering() : line(), within_line() {
    for (int i = 0; i < Elements; ++i) line[i] = T(i / Length), within_line[i] = T(i % Length);
  }
};
template <class T, int Length, int Elements>
inline constexpr __numbering<T, Length, Elements> __numbered{};

// The row and the column of each element of this work-item's fragment.
template <class Matrix> struct __places {
  unsigned row[Matrix::__count], column[Matrix::__count];

  __places() {
    constexpr bool by_columns = Matrix::__layout == layout::col_major;
    constexpr int length = by_columns ? Matrix::__rows : Matrix::__columns;
    const auto& numbers =
        __numbered<typename Matrix::__element, length, Matrix::__rows * Matrix::__columns>;
    constexpr auto space = access::address_space::generic_space;
    Matrix rows, columns;
    __load<space>(rows, by_columns ? numbers.within_line : numbers.line, length, Matrix::__layout);
    __load<space>(columns, by_columns ? numbers.line : numbers.within_line, length,
                  Matrix::__layout);
    UNROLLED for (int i = 0; i < Matrix::__count; ++i)
      row[i] = float(rows.__data[i]), column[i] = float(columns.__data[i]);
  }
};

// Work-item n gets the mask of those whose `number`, which is below 32, is n.
inline unsigned __work_items_with_mine(unsigned number) {
  unsigned mine = sub_group().get_local_linear_id(), mask = ~0u;
  UNROLLED for (int bit = 0; bit < 5; ++bit) {
    unsigned votes = __intrinsic<unsigned>("ballot", bool(number >> bit & 1));
    mask &= mine >> bit & 1 ? votes : ~votes;
  }
  return mask;
}

// `from` is in the order of a `From`, and `to` in that of a `To`. In each round every work-item
// offers one element. The arrays shift instead of being indexed, so that they stay in registers.
template <class From, class To, class T, class U>
void __rearrange(const T (&from)[From::__count], U (&to)[To::__count]) {
  __places<From> held;
  __places<To> wanted;
  U offered[From::__count];
  UNROLLED for (int i = 0; i < From::__count; ++i) offered[i] = static_cast<U>(from[i]);
  UNROLLED for (int i = 0; i < To::__count; ++i) to[i] = offered[0];
  _Pragma("unroll 1") for (int round = 0; round < From::__count; ++round) {
    unsigned in_row = __work_items_with_mine(held.row[0]);
    unsigned in_column = __work_items_with_mine(held.column[0]);
    UNROLLED for (int i = 0; i < To::__count; ++i) {
      unsigned holders = __shuffle_index(in_row, wanted.row[i]);
      holders &= __shuffle_index(in_column, wanted.column[i]);
      U value = __shuffle_index(offered[0], 31 - sycl::clz(holders | 1));
      to[i] = holders ? value : to[i];
    }
    UNROLLED for (int i = 1; i < From::__count; ++i) {
      offered[i - 1] = offered[i];
      held.row[i - 1] = held.row[i], held.column[i - 1] = held.column[i];
    }
  }
}

}
