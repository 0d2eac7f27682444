namespace sycl {

inline bool any_of_group(sub_group, bool predicate) {
  return __intrinsic<unsigned>("ballot", predicate) != 0;
}

template <int D> bool any_of_group(group<D> g, bool predicate) {
  bool* votes = (bool*)__static_local(32, 1);
  sub_group warp;
  predicate = sycl::any_of_group(warp, predicate);
  if (warp.leader()) votes[warp.get_group_linear_id()] = predicate;
  g.__barrier();
  predicate = false;
  for (unsigned i = 0; i < warp.get_group_linear_range(); ++i) predicate |= votes[i];
  g.__barrier();
  return predicate;
}

template <class Group> bool all_of_group(Group g, bool predicate) {
  return !sycl::any_of_group(g, !predicate);
}
template <class Group> bool none_of_group(Group g, bool predicate) {
  return !sycl::any_of_group(g, predicate);
}

#define WITH_PREDICATE(NAME) \
  template <class Group, class T, class Predicate> bool NAME(Group g, T x, Predicate predicate) { \
    return sycl::NAME(g, bool(predicate(x))); \
  }
WITH_PREDICATE(any_of_group) WITH_PREDICATE(all_of_group) WITH_PREDICATE(none_of_group)

}
