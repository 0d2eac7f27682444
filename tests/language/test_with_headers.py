"""Rules of the language that depend on a header, on the standard, or that earn a diagnostic."""

import numpy as np
import pytest
from support.compiling import errors_of
from support.language import as_kernel, compile_entry, run_on_queue

import sycl2ptx


def value_of(expression, declarations="", **options):
    source = f"""#include <sycl/sycl.hpp>
        {declarations}
        void entry(unsigned long *data) {{ *data = {expression}; }}"""
    program = compile_entry(source, 0, **options)
    return run_on_queue(sycl2ptx.Queue("cpu"), program, np.zeros(1, np.uint64))[0]


@pytest.mark.parametrize(
    ("before", "size"),
    [
        ("#include <math.h>", 4),
        ("#include <cmath>", 8),
        ("using namespace std;", 4),
        ("using namespace sycl;", 4),
        ("using std::sqrt;", 4),
    ],
)
def test_the_global_math_functions_are_for_double(before, size):
    assert value_of("sizeof(sqrt(2.f))", before) == size


def test_a_template_does_not_replace_a_function_of_the_library():
    own = "template <class T> T fmax(T, T) { return 7; }"
    assert value_of("fmax(1., 2.) * 10 + fmax(1.f, 2.f)", own) == 27


def test_null_is_an_integer_and_a_null_pointer():
    assert value_of("(0 == NULL) + (data != NULL) + sizeof(NULL)") == 10


def test_an_initializer_list_may_be_empty_or_have_another_name():
    sized = """using List = std::initializer_list<int>;
        struct Sized { int n; Sized(List l) : n(l.size() + 1) {} Sized(int, int) : n(9) {} };"""
    assert value_of("Sized{}.n * 10 + Sized{5, 6}.n", sized) == 13


def test_the_elements_of_an_initializer_list_live_as_long_as_it_does():
    declarations = """struct Dying { int v; ~Dying() { v = 0; } };
        int first() { std::initializer_list<Dying> all = {Dying{5}}; return all.begin()->v; }"""
    assert value_of("first()", declarations) == 5


def test_a_comparison_is_derived_from_a_three_way_one():
    reverse = """struct Reverse {
        int v;
        int operator<=>(const Reverse &other) const { return other.v - v; }
        operator int() const { return v; }
    };"""
    assert value_of("Reverse{2} < Reverse{1}", reverse) == 1


@pytest.mark.parametrize(("standard", "differ"), [("c++17", 0), ("c++20", 1)])
def test_only_cxx20_rewrites_comparisons(standard, differ):
    classes = """struct Base { bool operator!=(const Base &) const { return false; } };
        struct Derived : Base { bool operator==(const Derived &) const { return false; } };"""
    assert value_of("Derived() != Derived()", classes, standard=standard) == differ


def test_a_defaulted_constructor_leaves_an_aggregate_in_cxx17():
    assert value_of("S{4}.v", "struct S { S() = default; int v; };", standard="c++17") == 4


def needing(aspects):
    return f"""#include <sycl/sycl.hpp>
        using enum sycl::aspect;
        void run(sycl::queue &q) {{ q.single_task([]() [[sycl::device_has({aspects})]] {{}}); }}"""


def test_a_kernel_cannot_need_what_no_gpu_has():
    assert sycl2ptx.compile(needing("fp16, fp64, gpu")).diagnostics == ()
    (error,) = errors_of(needing("fp16, cpu"))
    assert error.message == "the kernel needs 'cpu', which no NVIDIA GPU has"


@pytest.mark.parametrize(
    ("body", "warns"),
    [
        ("if (x) return 1;", True),
        ("for (; x < 9; ++x) if (x & 4) return x;", True),
        ("if (x) return 1; else return 2;", False),
        ("while (true) if (++x) return x;", False),
        ("if (x) return 1; __builtin_unreachable();", False),
    ],
)
def test_a_path_without_a_result_earns_a_warning(body, warns):
    source = f"int f(int x) {{ {body} }} void entry(unsigned long *data) {{ *data = f(*data); }}"
    messages = [each.message for each in sycl2ptx.compile(as_kernel(source)).diagnostics]
    assert messages == ["'f' does not return a value on every path"] * warns


def test_early_exits_share_their_destructor_calls():
    exits = "".join(f"Loud a{n}{{data}}; if (data[{n}]) return;" for n in range(40))
    source = f"""struct Loud {{ unsigned long *at; ~Loud() {{ ++*at; }} }};
        void entry(unsigned long *data) {{ {exits} }}"""
    lines = compile_entry(source, 0).llvm_ir.splitlines()
    assert 40 <= sum("call" in line and "Loud" in line for line in lines) <= 80
