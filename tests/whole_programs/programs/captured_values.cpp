// Values that the host computes reach a kernel unchanged, alone and as members of a struct.
#include <sycl/sycl.hpp>

#include <dpct/dpct.hpp>

using namespace sycl;
using ext::oneapi::bfloat16;

struct mixture {
  char tag;
  half scale;
  float3 position;
  marray<half, 3> weights;
  bfloat16 bias;
  double16 wide;
  range<2> sizes;
};

template <class T, class Operation> T combined(queue &q, T a, T b, Operation operation) {
  T *result = malloc_shared<T>(1, q);
  q.single_task([=] { *result = operation(a, b); }).wait();
  T value = *result;
  free(result, q);
  return value;
}

int main() {
  queue &q = dpct::get_default_queue();
  float *out = malloc_shared<float>(8, q);

  mixture m{'a', 1.5f, {1, 2, 3}, {0.25f, 0.5f, 4}, 2.0f, double16(7), {3, 5}};
  half h = sycl::sqrt(half(6.25f));
  short4 v = float4(1.5f, 2.5f, -3, 4).convert<short>().swizzle<3, 2, 1, 0>();
  nd_range<2> shape({8, 6}, {2, 3});
  dpct::dim3 grid(4, 2);
  span<float> whole(out, 8);
  span<float, 2> tail = whole.last<2>();
  global_ptr<float> second(out + 1);
  q.single_task([=] {
     whole[0] = m.scale * m.position.z() + m.weights[2] + float(m.bias);
     *second = float(m.wide.sF()) + m.sizes.size() + m.tag;
     whole[2] = h * 2;
     whole[3] = v.x() * 100 + v.y() * 10 + v.w();
     whole[4] = shape.get_group_range().size();
     whole[5] = range<3>(grid)[2] + dpct::ffs(8);
     tail[0] = whole.size();
     tail[1] = dpct::byte_level_permute(0x01020304, 0, 0x4442);
   }).wait();
  for (float value : whole)
    std::cout << value << '\n';

  std::cout << combined(q, h, half(0.25f), sycl::plus<half>()) << '\n';
  std::cout << combined(q, half2(1, 5), half2(3, 2), maximum<>()).x() << '\n';
  std::cout << combined(q, bfloat16(3), bfloat16(0.5f), sycl::multiplies<>()) << '\n';
  std::cout << dpct::ffs(8) << ' ' << dpct::byte_level_permute(0x01020304, 0, 0x4442) << '\n';

  try {
    ext::oneapi::this_work_item::get_sub_group().get_local_id();
  } catch (const sycl::exception &error) {
    std::cout << error.what() << '\n';
  }
  free(out, q);
}
