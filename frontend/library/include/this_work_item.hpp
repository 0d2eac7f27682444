namespace sycl::ext::oneapi {

namespace this_work_item {
template <int D> nd_item<D> get_nd_item() { return nd_item<D>(); }
template <int D> auto get_work_group() { return sycl::group<D>(); }
inline auto get_sub_group() { return sycl::sub_group(); }
}

namespace experimental {
template <int D> nd_item<D> this_nd_item() { return nd_item<D>(); }
template <int D> auto this_group() { return sycl::group<D>(); }
inline auto this_sub_group() { return sycl::sub_group(); }

namespace this_work_item {
template <int D> auto get_root_group() { return root_group<D>(); }
}
}

}
