namespace sycl {

// What `a[i]` gives for three dimensions; for two it is a pointer to the row.
template <class T> struct __plane {
  T* data;
  size_t row_length;
  T* operator[](size_t row) const { return data + row * row_length; }
};

template <int D> range<D> __range_of(const size_t* sizes) {
  if constexpr (D == 1) return range<D>(sizes[0]);
  else if constexpr (D == 2) return range<D>(sizes[0], sizes[1]);
  else return range<D>(sizes[0], sizes[1], sizes[2]);
}

}
