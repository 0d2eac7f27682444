namespace sycl {

// What `a[i]` gives for three dimensions; for two it is a pointer to the row.
template <class T> struct __plane {
  T* data;
  size_t row_length;
  T* operator[](size_t row) const {
    return data + __intrinsic<size_t>("element_index", row * row_length);
  }
};

}
