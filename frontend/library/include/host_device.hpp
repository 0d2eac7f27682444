// Host declarations for `auto size = device.get_info<...>()`.

#define QUERY(NAME, ...) struct NAME { using return_type = __VA_ARGS__; };

namespace sycl {

namespace info::device {
QUERY(max_compute_units, unsigned)
QUERY(max_work_item_dimensions, unsigned)
QUERY(max_work_group_size, size_t)
QUERY(max_num_sub_groups, unsigned)
QUERY(max_clock_frequency, unsigned)
QUERY(sub_group_sizes, std::vector<size_t>)
QUERY(local_mem_size, unsigned long)
QUERY(global_mem_size, unsigned long)
QUERY(global_mem_cache_size, unsigned long)
QUERY(global_mem_cache_line_size, unsigned)
QUERY(max_mem_alloc_size, unsigned long)
QUERY(preferred_vector_width_int, unsigned)
QUERY(preferred_vector_width_float, unsigned)
QUERY(native_vector_width_int, unsigned)
QUERY(native_vector_width_float, unsigned)
template <int D = 3> QUERY(max_work_item_sizes, range<D>)
}

class device {
public:
  explicit device(...);
  template <class Query> typename Query::return_type get_info() const;
  bool has(...) const;
  bool is_cpu() const;
  bool is_gpu() const;
};

class context {
public:
  explicit context(...);
};

// One that is built already. Launching it makes no new kernel.
class kernel {
public:
  context get_context() const;
};

enum class backend {
  host,
  opencl,
  ext_oneapi_level_zero,
  ext_oneapi_cuda,
  all,
  ext_oneapi_hip,
  ext_oneapi_native_cpu
};

class property_list {
public:
  property_list(...);
};

}
