namespace cl {
namespace sycl = ::sycl;
}
