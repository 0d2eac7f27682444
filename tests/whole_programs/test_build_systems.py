"""sycl2ptx-cxx where make or CMake would have g++ or icpx."""

import shutil

import pytest
from support.building import CXX

HEADER = """
#include <sycl/sycl.hpp>
namespace ext = sycl::ext::oneapi::experimental;
inline ext::device_global<int> calls{100};
int from_a(sycl::queue &q), from_b(sycl::queue &q);

template <class Kernel> int result_of(sycl::queue &q, Kernel kernel) {
  int *out = sycl::malloc_shared<int>(1, q);
  q.single_task([=] { *out = kernel(); }).wait();
  const int result = *out;
  sycl::free(out, q);
  return result;
}
inline int count_call(sycl::queue &q) { return result_of(q, [] { return ++calls.get(); }); }
"""
PART = """
#include "shared.hpp"
static ext::device_global<int> own{VALUE};
static int same_name(sycl::queue &q) { return result_of(q, [] { return own + 1; }); }
int NAME(sycl::queue &q) { return count_call(q), same_name(q); }
"""
MAIN = """
#include <sycl/sycl.hpp>
#include "shared.hpp"
int main() {
  sycl::queue q;
  const int a = from_a(q), b = from_b(q);
  std::printf("%d %d %d\\n", a, b, count_call(q));
}
"""
CMAKE_LISTS = """
cmake_minimum_required(VERSION 3.16)
project(parts CXX)
add_compile_options(-fsycl -include sycl/sycl.hpp)
add_library(a STATIC part.cpp)
target_compile_definitions(a PRIVATE NAME=from_a VALUE=10)
add_library(b SHARED part.cpp)
target_compile_definitions(b PRIVATE NAME=from_b VALUE=20)
add_executable(main main.cpp)
target_link_libraries(main a b)
"""


@pytest.mark.skipif(not shutil.which("cmake"), reason="there is no cmake")
def test_cmake_builds_static_and_shared_libraries(builder):
    builder.write(shared_hpp=HEADER, part_cpp=PART, main_cpp=MAIN, CMakeLists_txt=CMAKE_LISTS)
    builder.run("cmake", "-S", ".", "-B", "build", CXX=CXX)
    builder.run("cmake", "--build", "build")
    assert builder.run("build/main") == "11 21 103\n"
    assert "Building" not in builder.run("cmake", "--build", "build")


def test_a_library_that_is_opened_later_works_on_the_programs_queue(builder):
    builder.write(
        plugin_cpp="""#include <sycl/sycl.hpp>
        extern "C" void add(sycl::queue &q, int *p) { q.single_task([=] { *p += AMOUNT; }); }""",
        main_cpp="""#include <sycl/sycl.hpp>
        #include <dlfcn.h>
        int main() {
          sycl::queue q;
          int *p = sycl::malloc_shared<int>(1, q);
          *p = 0;
          for (const char *name : {"./one.so", "./ten.so", "./one.so"}) {
            void *library = dlopen(name, RTLD_NOW);
            ((void (*)(sycl::queue &, int *))dlsym(library, "add"))(q, p);
            q.wait();
            const size_t kernels = sycl::get_kernel_ids().size();
            dlclose(library);
            std::printf("%d %zu %zu, ", *p, kernels, sycl::get_kernel_ids().size());
          }
        }""",
    )
    for name, amount in (("one", 1), ("ten", 10)):
        builder.cxx("-fPIC", "-shared", f"-DAMOUNT={amount}", "plugin.cpp", "-o", f"{name}.so")
    builder.cxx("main.cpp", "-o", "main")
    assert builder.run("./main") == "1 1 0, 11 1 0, 12 1 0, "


def test_kernels_call_external_functions_of_other_files(builder):
    builder.write(
        api_hpp="struct Pair { int a, b; };\nSYCL_EXTERNAL int combine(Pair pair);",
        library_cpp="""#include <sycl/sycl.hpp>
        #include "api.hpp"
        int combine(Pair pair) { return pair.a * FACTOR + pair.b; }""",
        main_cpp="""#include <sycl/sycl.hpp>
        #include "api.hpp"
        constexpr sycl::specialization_id<int> bias{1};
        int main() {
          sycl::queue q;
          int *p = sycl::malloc_shared<int>(2, q);
          q.single_task([=] { p[0] = 5; });
          q.submit([&](sycl::handler &h) {
            h.set_specialization_constant<bias>(2);
            h.single_task([=](sycl::kernel_handler k) {
              p[1] = combine({4, k.get_specialization_constant<bias>()});
            });
          });
          q.wait();
          std::printf("%d %d\\n", p[0], p[1]);
        }""",
    )
    builder.cxx("-c", "-DFACTOR=10", "library.cpp", "main.cpp")
    builder.run("ar", "rcs", "libpairs.a", "library.o")
    for source in builder.folder.glob("*.[ch]pp"):
        source.unlink()
    assert "'combine' has no definition" in builder.refusal("main.o")
    builder.cxx("main.o", "-L", ".", "-lpairs")
    assert builder.run("./a.out") == "5 42\n"
    assert b"link record" not in (builder.folder / "a.out").read_bytes()


def test_a_make_rule_names_the_headers_of_both_sides_and_nothing_of_the_cache(builder):
    source = """#include <sycl/sycl.hpp>
    #ifdef __SYCL_DEVICE_ONLY__
    #include "device.hpp"
    #else
    #include "host.hpp"
    #endif
    void run(sycl::queue &q, int *p) { q.single_task([=] { *p = value; }); }"""
    builder.write(device_hpp="const int value = 1;", host_hpp="const int value = 1;")
    (builder.folder / "my file.cpp").write_text(source)
    (builder.folder / "flags").write_text("-fsycl -MMD -MP\n-c 'my file.cpp' -o out.o\n")
    builder.cxx("@flags")
    rule = (builder.folder / "out.d").read_text().replace("\\\n", "").split()
    assert " ".join(rule) == "out.o: my\\ file.cpp host.hpp device.hpp host.hpp: device.hpp:"


def test_an_executable_needs_nothing_of_ours(builder):
    builder.write(main_cpp=MAIN.replace("from_a(q), b = from_b(q)", "1, b = 2"), shared_hpp=HEADER)
    flags = "-fsycl -fsycl-targets=nvptx64-nvidia-cuda -Xsycl-target-backend --cuda-gpu-arch=sm_80"
    flags += " --gcc-toolchain= -fbracket-depth=512 -fconstexpr-steps=99999"  # clang's alone
    builder.cxx(*flags.split(), "main.cpp", "-o", "main")
    executable = (builder.folder / "main").read_bytes()
    assert b".target sm_80" in executable and b".target sm_75" not in executable
    assert b".debug_info" not in executable
    dynamic = builder.run("readelf", "-d", "main").splitlines()
    needed = {line.split("[")[1].split(".so")[0] for line in dynamic if "NEEDED" in line}
    assert needed <= {
        "libstdc++",
        "libm",
        "libgcc_s",
        "libc",
        "libdl",
        "libpthread",
        "ld-linux-x86-64",
    }
    assert builder.run("env", "-i", "SYCL2PTX_DEVICE=cpu", "./main") == "1 2 101\n"


def test_what_has_no_kernels_goes_to_the_host_compiler(builder):
    builder.write(plain_cpp='#include <cstdio>\nint main() { std::printf("%ld", __cplusplus); }')
    builder.cxx("-std=c++14", "-funsigned-char", "plain.cpp")
    assert builder.run("./a.out") == "201402"
    assert "int main()" in builder.cxx("-fsycl", "-E", "plain.cpp")
    assert builder.cxx("--version").startswith("sycl2ptx-cxx 0.")
