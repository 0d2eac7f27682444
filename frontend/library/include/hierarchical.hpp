// The work-item's side of `parallel_for_work_group`. The group's is in work_group_scope.py.

namespace sycl {

template <int D> item<D, false> __item_at(const id<D>& index, const range<D>& sizes) {
  item<D, false> made;
  for (int d = 0; d < D; ++d) made.__id[d] = index[d], made.__range[d] = sizes[d];
  return made;
}

template <int D> class h_item {
  item<D, false> global, logical, physical;

public:
  static constexpr int dimensions = D;
  explicit h_item(const item<D, false>& position)
      : global(__item_at(nd_item<D>().get_global_id(), nd_item<D>().get_global_range())),
        logical(position),
        physical(__item_at(group<D>().get_local_id(), group<D>().get_local_range())) {}

  item<D, false> get_global() const { return global; }
  item<D, false> get_local() const { return logical; }
  item<D, false> get_logical_local() const { return logical; }
  item<D, false> get_physical_local() const { return physical; }

#define QUERIES(WHOLE) \
  id<D> WHOLE##_id() const { return WHOLE().get_id(); } \
  size_t WHOLE##_id(int d) const { return WHOLE().get_id(d); } \
  range<D> WHOLE##_range() const { return WHOLE().get_range(); } \
  size_t WHOLE##_range(int d) const { return WHOLE().get_range(d); }
  QUERIES(get_global)
  QUERIES(get_local)
  QUERIES(get_logical_local)
  QUERIES(get_physical_local)

  friend bool operator==(const h_item& a, const h_item& b) {
    return a.global == b.global && a.logical == b.logical && a.physical == b.physical;
  }
};

template <class T, int D = 1> class private_memory {
  T value;

public:
  private_memory(const group<D>&) {}
  T& operator()(const h_item<D>&) { return value; }
};

// Work-items stride over a logical range, which may be larger or smaller than the group.
template <int Dimension, int D, class Body>
void __for_work_items(id<D> at, const range<D>& logical, const Body& body) {
  if constexpr (Dimension == D) {
    h_item<D> position(__item_at(at, logical));
    body(position);
  } else {
    size_t step = group<D>().get_local_range(Dimension);
    for (size_t i = group<D>().get_local_id(Dimension); i < logical[Dimension]; i += step) {
      at[Dimension] = i;
      __for_work_items<Dimension + 1>(at, logical, body);
    }
  }
}

}
