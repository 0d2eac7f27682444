"""Every instance that host code launches is compiled, however it is reached, or it is an error."""

from pathlib import Path

import pytest
from support.programs import HEAD

import sycl2ptx

# `put<T>` is the only kernel, so the kernels' names tell which instances were found.
PRELUDE = r"""
template <class T> void put(queue &q) { q.single_task([] { T(); }); }
queue q;
#define MAIN(...) int main(int n, char **) { put<char>(q); __VA_ARGS__ }
#define JOB template <class T> struct Job { void operator()() const { put<T>(q); } };
#define ANY_JOB struct AnyJob { template <class T> void operator()(T) const { put<T>(q); } };
#define BOX template <class T> struct Box { T value; };
#define MADE template <class T> struct Made { Made() { put<T>(q); } Made(int) { put<T *>(q); } };
#define SOLVER struct Base { virtual void step() = 0; virtual ~Base() {} }; \
  template <class T> struct Solver : Base { \
    void step() { put<T>(q); } \
    void idle() { put<T *>(q); } \
  };
"""
CASES = Path(__file__).with_name("instances.txt").read_text().split("\n\n")[1:]


def found(source, **options):
    kernels = sycl2ptx.compile(HEAD + PRELUDE + source, **options).kernels
    return sorted(name.removeprefix("put<")[:-1] for name in kernels)


@pytest.mark.parametrize("case", CASES, ids=lambda case: case.splitlines()[0][3:])
def test_instances_that_are_reached_through(case):
    expected = case.splitlines()[0].rpartition(": ")[2]
    if expected == "error":
        with pytest.raises(sycl2ptx.CompileError, match="cannot|not supported|declared|expected"):
            found(case)
    else:
        assert found(case) == sorted({"char", *expected.split(", ")} - {"none"})


def test_the_error_says_what_to_write_and_asking_for_the_instances_settles_it():
    source = "ANY_JOB MAIN(std::thread t(AnyJob{}, 1);)"
    with pytest.raises(sycl2ptx.CompileError, match="lambda whose parameters have written types"):
        found(source)
    assert found(source.replace("AnyJob{}", "[](int x) { AnyJob{}(x); }")) == ["char", "int"]
    assert found(source, instantiate="AnyJob::operator()<int>") == ["char", "int"]


@pytest.mark.parametrize(
    ("calls", "names"),
    [
        ("by(q, [&](auto x) { @ });", ["f"]),
        ("lib::each([&](auto x) { @ });", ["f"]),
        ("auto go = [&](auto &h) { @ }; q.submit(go);", ["f"]),
        ("auto go = [&](auto x) { @ }; go(1);", ["f<int>"]),
        ("twice([&](auto x) { @ });", ["f<int>", "f<long>"]),
    ],
)
def test_a_generic_lambdas_arguments_name_its_kernel_where_they_tell_something(calls, names):
    source = f"""{HEAD} template <class F> void by(queue &, F f) {{ f(1); }}
    template <class F> void twice(F f) {{ f(1); f(1L); }}
    void f(queue &q) {{ {calls.replace("@", "q.single_task([] {});")} }}"""
    assert list(sycl2ptx.compile(source).kernels) == names


def test_a_generic_lambda_that_nothing_calls_warns():
    source = HEAD + "void f(queue &q) { auto go = [&](auto) { q.single_task([] {}); }; }"
    assert [each.flag for each in sycl2ptx.compile(source).diagnostics] == ["uninstantiated-kernel"]
