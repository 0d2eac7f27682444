// Each way to launch a kernel, and all that a launch can hand to it.
#include "expect.hpp"

using namespace sycl;
namespace oneapi = ext::oneapi::experimental;

constexpr specialization_id<int> factor(3);
template <class T, bundle_state> constexpr specialization_id<T> each_its_own(1);
oneapi::device_global<int[3]> table{1, 2, 3};
oneapi::device_global<const int[2]> factors{1, 10};

class scaled;
class never_launched;

void forms(queue &q, int *out) {
  const event first = q.single_task([=] { out[0] = 1; });
  const event second = q.parallel_for(2, first, [=](auto i) { out[1 + i] = out[0] + 1; });
  q.parallel_for({2, 2}, {first, second}, [=](item<2> it) {
     out[3 + it.get_linear_id()] = out[2] + it[0];
   }).wait();
  EXPECT(holds(span(out, 7), {1, 2, 2, 2, 2, 3, 3}));

  q.submit([&](handler &h) {
     h.parallel_for_work_group(range(2), range(2), [=](group<1> all) {
       all.parallel_for_work_item([&](h_item<1> it) { out[it.get_global_id(0)] = all[0]; });
     });
   }).wait();
  EXPECT(holds(span(out, 4), {0, 0, 1, 1}));

  q.parallel_for(range(1), id(1), [=](id<1> i) { out[i] = 9; }).wait();
  EXPECT(holds(span(out, 2), {0, 9}));
  for (const size_t from : {0, 2})
    q.parallel_for(nd_range<2>({1, 2}, {1, 1}, {from, from}), [=](nd_item<2> it) {
       out[it.get_global_id(1)] = 10 * it.get_offset()[0] + it.get_global_linear_id();
     }).wait();
  EXPECT(holds(span(out, 4), {0, 1, 20, 21}));

  // Without a size, a kernel that asks for global ids gets one work-item in each group.
  q.submit([&](handler &h) {
     h.parallel_for_work_group(range(3), [=](group<1> all) {
       all.parallel_for_work_item([&](h_item<1> it) { out[it.get_global_id(0)] = 5; });
     });
   }).wait();
  EXPECT(holds(span(out, 4), {5, 5, 5, 21}));

#define SECOND_OF(FIRST, SECOND) (FIRST({}), q.parallel_for(1, SECOND).wait())
#define ALIKE_BUT_FOR_TYPES SECOND_OF([=](id<2>) { *out = 1; }, [=](id<1>) { *out = 2; })
  ALIKE_BUT_FOR_TYPES;
  EXPECT(*out == 2);
}

// They mean the same outside the work-item that got them.
void stored_indices(queue &q) {
  auto *items = malloc_shared<item<1>>(1, q);
  auto *parts = malloc_shared<h_item<1>>(4, q);
  auto *groups = malloc_shared<group<1>>(2, q);
  auto *sizes = malloc_shared<nd_range<1>>(1, q);
  q.submit([&](handler &h) {
     h.parallel_for_work_group(range(2), range(2), [=](group<1> all) {
       groups[all[0]] = all;
       all.parallel_for_work_item([&](h_item<1> it) { parts[it.get_global_id(0)] = it; });
     });
   }).wait();
  q.parallel_for(range(1), id(5), [=](item<1> it) {
     *items = it;
     *sizes = nd_range<1>(4, 2, parts[3].get_global_id());
   }).wait();
  EXPECT(items->get_id() == 5 && items->get_offset() == 5 && items->get_linear_id() == 0);
  EXPECT(parts[2].get_global_id() == 2 && parts[2].get_local_id() == 0 && parts[0] != parts[2]);
  EXPECT(*sizes == nd_range<1>(4, 2, 3) && *sizes != nd_range<1>(4, 2));
  EXPECT(groups[1].get_group_id() == 1 && groups[1].get_global_range(0) == 4);
  EXPECT(groups[0] != groups[1] && groups[0] == groups[0]);
  free(items, q), free(parts, q), free(sizes, q), free(groups, q);
}

void accessors(queue &q) {
  const int source[6] = {1, 2, 3, 4, 5, 6};
  buffer<int> whole(source, 6);
  auto rows = buffer<int>(whole, 2, 4).reinterpret<int>(range(2, 2));
  accessor placeholder(rows, {2, 1}, {0, 1});
  const auto swap_column = [&](bool is_required, size_t group_size) {
    q.submit([&](handler &h) {
      if (is_required)
        h.require(placeholder);
      const local_accessor<int> tile(group_size, h);
      h.parallel_for(nd_range<1>(2, group_size), [=](nd_item<1> it) {
        const size_t i = it.get_local_id(0);
        tile[i] = placeholder[i][0];
        group_barrier(it.get_group());
        placeholder[i][0] = tile[1 - i];
      });
    });
  };
  swap_column(true, 2);
  EXPECT_ERROR(kernel_argument, swap_column(false, 2));
  EXPECT_ERROR(nd_range, swap_column(true, 3));
  EXPECT(holds(host_accessor(whole), {1, 2, 3, 6, 5, 4}) && source[3] == 4);

  bool is_empty = false;
  q.submit([&](handler &h) {
     buffer<int> nothing(0);
     buffer answer{&is_empty, {1}};
     const accessor<int, 0> none(nothing, h);
     const accessor<bool, 0> result(answer, h);
     h.single_task([=] { result = none.empty() && !result.empty() && !result.is_placeholder(); });
   }).wait();
  EXPECT(is_empty);

  q.submit([&](handler &h) {
     const stream out(256, 64, h);
     const auto counter = whole.get_access<access::mode::atomic>(h);
     h.single_task(
         [=] { out << "printed " << counter[1].fetch_add(1) << " of " << out.size() << endl; });
   }).wait();
}

void reductions(queue &q, int *out) {
  const property_list reset{property::reduction::initialize_to_identity()};
  const auto reduce = [&](size_t count, const property_list &given) {
    std::fill_n(out, 4, 100);
    q.submit([&](handler &h) {
       buffer<int> largest(out + 3, 1);
       h.parallel_for(count, reduction(out, plus<>(), given),
                      reduction(span<int, 2>(out + 1, 2), 1, multiplies<int>(), given),
                      reduction(largest, h, maximum<>(), given),
                      [=](id<1> i, auto &sum, auto &products, auto &most) {
                        static_assert(!std::is_copy_assignable_v<std::decay_t<decltype(sum)>>);
                        sum += i;
                        products[i % 2] *= i + 1;
                        most.combine(i);
                      });
     }).wait();
    return span(out, 4);
  };
  EXPECT(holds(reduce(4, {}), {106, 300, 800, 100}));
  EXPECT(holds(reduce(4, reset), {6, 3, 8, 3}));
  EXPECT(holds(reduce(0, {}), {100, 100, 100, 100}));
  EXPECT(holds(reduce(0, reset), {0, 1, 1, INT_MIN}));
  using triple = std::array<int, 3>; // no atomic operation is as large
  const auto add = [](triple a, triple b) { return triple{a[0] + b[0], a[1] + b[1], a[2] + b[2]}; };
  triple *const sums = new (out) triple{1, 2, 3};
  q.parallel_for(nd_range<1>(6, 2), reduction(sums, add), [](nd_item<1> item, auto &sum) {
     sum.combine({1, int(item.get_global_id(0)), -1});
   }).wait();
  EXPECT(holds(*sums, {7, 17, -3}));
  const short modulus = out[0];
  out[0] = out[1] = 2;
  const auto multiply = [modulus](int a, int b) { return a * b % modulus; };
  q.parallel_for(4, reduction(out + 1, plus<>()), reduction(out, 1, multiply),
                 [](id<1> i, auto &count, auto &product) {
                   product.combine(i == 0 ? product.identity() : 3);
                   ++count;
                 })
      .wait();
  EXPECT(holds(span(out, 2), {2 * 27 % 7, 6}));
  EXPECT_ERROR(invalid, reduction(out, [](int a, int b) { return a + b; }, reset));
  EXPECT_ERROR(invalid, q.submit([](handler &h) { reduction(buffer<int>(2), h, plus<>()); }));
}

template <auto &Changed> void constants_of_a_template(queue &q, int *out) {
  q.submit([&](handler &h) {
     h.set_specialization_constant<Changed>(7);
     h.single_task([=](kernel_handler constants) {
       out[0] = constants.get_specialization_constant<Changed>();
       out[1] = constants.get_specialization_constant<each_its_own<int, bundle_state::input>>();
     });
   }).wait();
  EXPECT(holds(span(out, 2), {7, 1}));
}

void constants_and_bundles(queue &q, int *out) {
  constants_of_a_template<each_its_own<int, bundle_state::object>>(q, out);
  const auto scale = [&](std::function<void(handler &)> prepare) {
    q.submit([&](handler &h) {
       h.single_task<scaled>([=](kernel_handler constants) {
         *out = 10 * constants.get_specialization_constant<factor>();
       });
       prepare(h);
     }).wait();
    return *out;
  };
  EXPECT(scale([](handler &h) { h.set_specialization_constant<factor>(4); }) == 40);
  EXPECT(scale([](handler &h) { EXPECT(h.get_specialization_constant<factor>() == 3); }) == 30);

  const context owner = q.get_context();
  auto input = get_kernel_bundle<scaled, bundle_state::input>(owner);
  EXPECT(input.has_specialization_constant<factor>() && input.get_kernel_ids().size() == 1);
  input.set_specialization_constant<factor>(5);
  const auto built = link(compile(input));
  EXPECT(scale([&](handler &h) { h.use_kernel_bundle(built); }) == 50);
  const auto all = get_kernel_bundle<bundle_state::executable>(owner);
  const auto others = get_kernel_bundle<bundle_state::executable>(
      owner, [](const auto &image) { return !image.has_kernel(get_kernel_id<scaled>()); });
  EXPECT_ERROR(kernel_not_supported, scale([&](handler &h) { h.use_kernel_bundle(others); }));
  EXPECT(join(std::vector{built, others}).get_kernel_ids().size() == get_kernel_ids().size());
  EXPECT(all.has_kernel<scaled>(q.get_device()) && is_compatible<scaled>(q.get_device()));
  EXPECT(std::strstr(get_kernel_id<scaled>().get_name(), "scaled"));
  EXPECT_ERROR(runtime, get_kernel_id<never_launched>());
}

struct reverses_through_scratch {
  int *values;
  auto get(oneapi::properties_tag) const {
    return oneapi::properties{oneapi::work_group_size<4>, oneapi::work_group_scratch_size(16)};
  }
  void operator()(nd_item<1> it) const {
    int *scratch = static_cast<int *>(oneapi::get_work_group_scratch_memory());
    const size_t i = it.get_local_id(0);
    scratch[i] = values[i];
    group_barrier(it.get_group());
    values[i] = scratch[3 - i];
  }
};

SYCL_EXT_ONEAPI_FUNCTION_PROPERTY((oneapi::nd_range_kernel<1>))
void add_table(int *values, short extra) {
  const size_t i = ext::oneapi::this_work_item::get_nd_item<1>().get_global_id(0);
  values[i] += table[i]++ + extra;
}

void extensions(int *out) {
  queue q(property::queue::in_order{});
  const int digits[] = {1, 2, 3, 4}, seven = 7;
  oneapi::copy(q, digits, out, 4);
  oneapi::nd_launch(q, nd_range<1>(4, 4), reverses_through_scratch{out});
  q.copy(&seven, table, 1, 2);
  oneapi::nd_launch(q, nd_range<1>(3, 1), oneapi::kernel_function<add_table>, out, 10);
  q.copy(table, out + 4).wait();
  EXPECT(holds(span(out, 7), {15, 15, 19, 1, 2, 3, 8}));
  EXPECT_ERROR(invalid, q.copy(table, out, 2, 2));
  q.copy(&seven, factors, 1);
  q.single_task([=] { out[7] = factors[0] * factors[1]; }).wait();
  EXPECT(out[7] == 70);

  const oneapi::launch_config together(nd_range<1>(2, 1),
                                       oneapi::properties(oneapi::use_root_sync));
  oneapi::submit(q, [&](handler &h) {
    oneapi::nd_launch(h, together, [=](nd_item<1> it) {
      const size_t i = it.get_global_id(0);
      const int other = out[2 - 2 * i];
      group_barrier(it.ext_oneapi_get_root_group());
      out[2 * i] = other;
    });
  });
  q.wait();
  EXPECT(holds(span(out, 3), {19, 15, 15}));

  q.parallel_for(nd_range<1>(3, 3), [=](nd_item<1> it) {
     oneapi::work_group_static<int[3]> shared;
     const size_t i = it.get_local_id(0);
     shared[i] = out[i] + i;
     group_barrier(it.get_group());
     out[i] = shared[2 - i];
   }).wait();
  EXPECT(holds(span(out, 3), {17, 16, 19}));

  const kernel asked = get_kernel_bundle<bundle_state::executable>(q.get_context())
                           .get_kernel<reverses_through_scratch>();
  using namespace info::kernel_device_specific;
  using oneapi::info::kernel_queue_specific::max_num_work_groups;
  EXPECT(asked.get_info<work_group_size>(q.get_device()) == 4);
  EXPECT(asked.get_info<compile_work_group_size>(q.get_device()) == range(4, 1, 1));
  EXPECT(asked.ext_oneapi_get_info<max_num_work_groups>(q, range(4), 16) > 1);
}

// The simulator poses as an sm_90 GPU, and the CPU has what that has.
void tensor_cores(queue &q) {
  using namespace oneapi::matrix;
  using ext::oneapi::bfloat16;
  const auto forms = q.get_device().get_info<oneapi::info::device::matrix_combinations>();
  EXPECT(forms.size() == 23 && forms[1].msize == 8 && forms[1].nsize == 32);
  EXPECT(round_to_tf32(1 + 0x1p-11f) == 1 + 0x1p-10f);
  EXPECT(oneapi::fma(bfloat16(7), bfloat16(37), bfloat16(-0x1p-60f)) == 258);

  std::vector<float> values(256);
  std::iota(values.begin(), values.end(), 0);
  buffer sums(values);
  q.submit([&](handler &h) {
    accessor all(sums, h);
    h.parallel_for(nd_range<1>(32, 32), [=](nd_item<1> it) {
      const sub_group g = it.get_sub_group();
      joint_matrix<sub_group, bfloat16, use::a, 16, 16, layout::row_major> a;
      joint_matrix<sub_group, bfloat16, use::b, 16, 16, layout::col_major> b;
      joint_matrix<sub_group, float, use::accumulator, 16, 16> c;
      joint_matrix_fill(g, a, 2);
      joint_matrix_fill(g, b, 3);
      joint_matrix_load(g, c, all.get_multi_ptr<access::decorated::no>(), 16, layout::row_major);
      joint_matrix_mad(g, c, a, b, c);
      joint_matrix_apply(g, c, [](auto &x) { x *= 2; });
      joint_matrix_store(g, c, all.get_multi_ptr<access::decorated::no>(), 16, layout::col_major);
    });
  });
  EXPECT(holds(span(&host_accessor(sums)[0], 2), {192, 224}));
}

// SYCL leaves this undefined, but kernels that come from CUDA rely on what a GPU does.
void returns_before_barriers(queue &q, int *out) {
  q.submit([&](handler &h) {
     local_accessor<int> shared(3, h);
     h.parallel_for(nd_range<1>(128, 128), [=](nd_item<1> it) {
       const int i = it.get_local_id(0);
       if (i % 48)
         return;
       shared[i / 48] = i;
       group_barrier(it.get_sub_group());
       group_barrier(it.get_group());
       out[i / 48] = shared[2 - i / 48];
     });
   }).wait();
  EXPECT(holds(span(out, 3), {96, 48, 0}));
}

int main() {
  queue q;
  int *out = malloc_shared<int>(8, q);
  RUN(forms, q, out);
  RUN(stored_indices, q);
  RUN(accessors, q);
  RUN(reductions, q, out);
  RUN(constants_and_bundles, q, out);
  RUN(extensions, out);
  RUN(tensor_cores, q);
  RUN(returns_before_barriers, q, out);
  free(out, q);
}
