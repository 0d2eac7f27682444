"""What sycl2ptx-cxx makes of one file, and what it refuses."""

import re

import pytest
from support.building import PROGRAMS, needs_clang

CLANG = "-fsycl-host-compiler=clang++"
START = "#include <sycl/sycl.hpp>\n"
PACK = """template <class... T> void run(sycl::queue &q, double *out, T... values) {
  q.single_task([=] { *out = (values - ...); }).wait();
}
int main() {
  sycl::queue q;
  double *out = sycl::malloc_shared<double>(1, q);
  run(q, out, 'a', 0.5, short(3), 8.0);
  std::printf("%g", *out);
}"""


def compile_only(builder, text, *flags):
    builder.write(main_cpp=START + text)
    builder.cxx("-c", "main.cpp", *flags)
    return (builder.folder / "main.o").read_bytes().decode("latin-1")


def refusal_of(builder, text, *flags):
    builder.write(main_cpp=START + text)
    message = builder.refusal("-c", "main.cpp", *flags)
    assert not (builder.folder / "main.o").exists()
    return message


@needs_clang
def test_clang_can_be_the_host_compiler(builder):
    builder.cxx(CLANG, "-c", PROGRAMS / "instances.cpp")
    builder.cxx("instances.o")
    assert builder.run("./a.out") == (PROGRAMS / "instances.out").read_text()
    assert "capture a std::tuple of it" in refusal_of(builder, PACK, CLANG)


def test_gcc_tells_apart_the_lambdas_of_one_line(builder):
    text = "#include <err.h>\nusing namespace sycl;\n"  # which comes from the system's folder
    text += "int main() { queue q; int *p = malloc_shared<int>(1, q); /* é */"
    text += "auto a = [=] { *p = 1; }; auto b = [=] { *p = id(2); };"
    text += "q.single_task(b).wait(); return *p - 2; }"
    assert builder.output_of(START + text) == ""


def test_a_captured_pack_keeps_its_order(builder):
    assert builder.output_of(START + PACK) == "91.5"


def test_each_disagreement_with_the_host_names_its_member(builder):
    message = refusal_of(
        builder,
        """#ifdef __SYCL_DEVICE_ONLY__
        #define SIDES(device, host) device
        #else
        #define SIDES(device, host) host
        #endif
        struct Moved { SIDES(, int extra;) int value; };
        struct Outer { int count; Moved inner; };
        struct Bits { int a : SIDES(3, 4), b : 5; };
        using Real = SIDES(float, int);
        void run(sycl::queue &q, int *out, Outer outer, Outer *pointer, Bits bits, Real real, int n,
                 sycl::buffer<Moved> &buffer) {
          q.single_task([=] { *out = outer.inner.value; });
          q.single_task([=] { *out = pointer->count; });
          q.single_task([=] { *out = bits.b; });
          q.single_task([=] { *out = real; });
          q.single_task([=] { *out = SIDES(n, 0); });
          q.submit([&](sycl::handler &h) {
            sycl::accessor view{buffer, h};
            h.single_task([=] { view[0].value = 1; });
          });
        #ifndef __SYCL_DEVICE_ONLY__
          q.single_task([=] { *out = 1; });
        #endif
        }""",
    )
    assert sorted(re.findall("error: (.*)", message)) == [
        "'bits.a' is 3 bits at bit 0 in the kernel, but 4 bits at bit 0 on the host",
        "'n' is captured in the kernel, but not on the host",
        "'outer.inner.value' is at byte 0 in the kernel, but at byte 4 on the host",
        "'pointer[0].inner.value' is at byte 0 in the kernel, but at byte 4 on the host",
        "'real' is a 'float' of 4 bytes in the kernel, but a 'int' of 4 on the host",
        "'view[0].value' is at byte 0 in the kernel, but at byte 4 on the host",
        "the host compiler has a lambda at main.cpp:23, but the device's side has none there;"
        " is it hidden by an #if?",
    ]


def test_bounds_reach_each_architecture_that_has_them(builder):
    made = compile_only(
        builder,
        """void run(sycl::queue &q, int *p) {
          q.parallel_for<class Scale>(sycl::nd_range<2>({8, 64}, {2, 32}),
              [=](sycl::nd_item<2>) [[intel::max_work_groups_per_mp(4)]] { *p = 1; });
        }""",
        "--infer-bounds",
        "-w",
        "-Wall",
        "-Werror",
    )
    modules = re.findall(r"\.target (\w+)[^\0]*?\.entry Scale[^{]*?\)([^{]*)", made)
    assert [(arch, " ".join(directives.split())) for arch, directives in modules] == [
        ("sm_75", ".maxntid 32, 2, 1"),
        ("sm_90", ".maxntid 32, 2, 1 .maxclusterrank 4"),
    ]


def test_a_kernel_that_tests_the_architecture_is_compiled_for_each_answer(builder):
    text = """void run(sycl::queue &q, int *p) { q.single_task([=] {
    #if __SYCL_CUDA_ARCH__ >= 860
      *p = 86086;
    #else
      *p = 75075;
    #endif
    }); }"""
    modules = re.findall(r"\.target (\w+)[^\0]*?(86086|75075)", compile_only(builder, text))
    assert modules == [("sm_75", "75075"), ("sm_86", "86086")]


def test_the_precompiled_header_does_not_come_before_a_macro_that_it_tests(builder):
    builder.write(main_cpp="#define NDEBUG\n" + START + "int main() { assert(false); }")
    builder.cxx("main.cpp")
    assert builder.run("./a.out") == ""


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["main.cpp", "-o", "main.cpp"], "'main.cpp' is an input, and would be overwritten"),
        (["main.cpp", "--emit", "ptx"], "sycl2ptx-cxx does not take --emit"),
        (["main.cpp", "-o"], "-o needs a value"),
        (["main.cpp", "-fsycl-host-compiler=g+++"], "the host compiler 'g+++' was not found"),
        (["main.cpp", "--arch", "sm_50"], "architecture 'sm_50' is too old"),
    ],
)
def test_wrong_usage_gets_one_line(builder, arguments, message):
    text = START + "void run(sycl::queue &q) { q.single_task([] {}); }"
    builder.write(main_cpp=text)
    (line,) = builder.refusal(*arguments).splitlines()
    assert line.startswith(f"sycl2ptx-cxx: error: {message}")
    assert (builder.folder / "main.cpp").read_text() == text


def test_a_program_without_checked_code_says_so_when_asked_to_check(builder):
    text = """int main() try {
      sycl::queue q;
      int *p = sycl::malloc_shared<int>(1, q);
      q.single_task([=] { *p = 7; }).wait();
      std::cout << *p;
    } catch (const sycl::exception &error) { std::cout << error.what(); }"""
    assert builder.output_of(START + text, "--no-checked-code") == "7"
    assert "needs a build without --no-checked-code" in builder.run("./main", SYCL2PTX_CHECK="1")
