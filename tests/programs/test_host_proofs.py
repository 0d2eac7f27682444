"""What we cannot prove of host code is an error: a capture, a layout, an assertion, a property."""

import numpy as np
import pytest
from support.programs import HEAD, kernels_of, only_kernel, run

import sycl2ptx

EXPERIMENTAL = "namespace ex = ext::oneapi::experimental;\n"


def refusal(source, **options):
    with pytest.raises(sycl2ptx.CompileError) as raised:
        sycl2ptx.compile(HEAD + source, **options)
    return str(raised.value)


def hiding(host):
    """`@` captures `n`, which is a constant unless the host's code declares another."""
    return f"""constexpr char n = 1; long given(); struct Point {{ long x, y; }};
    void f(queue &q, long *out) {{ {host.replace("@", "q.single_task([=] { *out = n; });")} }}"""


@pytest.mark.parametrize(
    "host",
    [
        "long(n) = 7; @",
        "int64_t((n)){7}; @",
        "long (n); @",
        "long a, (n); @",
        "[[maybe_unused]] long n; @",
        "decltype(given()) n; @",
        "if (long n{given()}) @",
        "if (long n{given()}) {} else @",
        "while (long n{given()}) @",
        "switch (long n{given()}) { default: @ }",
        "for (; long n = given();) @",
        "for (long i = 0, n = 2;;) @",
        "long all[2]; for (int i = 0; long n : all) @",
        "auto [m, n]{std::pair{1, 2L}}; @",
        "try {} catch (long n) { @ }",
        "int x = ({ long n = 7; @ 1; });",
        "[&, n = 7L] { @ }();",
        "[&, a = [&] { long n; @ }] {};",
        "struct Local { static void go(queue &q, long *out, long n) { @ } };",
        "const long n = given(); @",
        "LIB_ALIGNED(8) long n; @",
        'SECTION("a") { long n; @ }',
        'SECTION("a") {} long n; @',
        "LIB_TRY { long n; @ } LIB_CATCH(e) { long other; }",
        "struct S { mutable long n; }; static constexpr S s{1}; const long n = s.n; @",
    ],
)
def test_a_declaration_hides_an_outer_constant(host):
    parameters = only_kernel(hiding(host)).parameters
    assert [(each.name, each.type) for each in parameters] == [("out", "long *"), ("n", "long")]


@pytest.mark.parametrize("host", ["try {} catch (long n) {} catch (...) { @ }", "given(n); @"])
def test_what_declares_nothing_there_hides_nothing(host):
    assert [each.name for each in only_kernel(hiding(host)).parameters] == ["out"]


@pytest.mark.parametrize(
    "host",
    [
        "lib::type(n) = 7; @",
        "union { long n; char c; }; @",
        "long Point::*n; @",
        "std::vector<bool> bits(1); auto n = bits[0]; @",
        "auto n = pick(lib::value()); @",
        "auto n = first(lib::pointer()); @",
    ],
)
def test_a_capture_whose_type_is_in_doubt_is_an_error(host):
    overloads = """int pick(int); template <class T> T pick(T);
    template <class T = int> T first(T *);"""
    assert "error" in refusal(overloads + hiding(host))


def layout_of(members, body):
    return f"""struct S {{ {members} }};
    void f(queue &q, void *p, long *out) {{ q.single_task([=] {{ S *s = (S *) p; {body}; }}); }}"""


@pytest.mark.parametrize(
    ("member", "size"),
    [
        ("std::vector<char>", 24),
        ("std::string", 32),
        ("std::unique_ptr<int[]>", 8),
        ("std::shared_ptr<int>", 16),
        ("std::optional<double>", 16),
        ("std::optional<std::string>", 40),
    ],
)
def test_common_members_of_the_hosts_have_their_real_size(queue, member, size):
    kernel = only_kernel(layout_of(f"{member} held; long n;", "*out = s[1].n + sizeof(S)"))
    words, out = np.arange(16) * 1000, np.zeros(1, np.int64)
    run(queue, kernel, p=words, out=out)
    assert out[0] == words[2 * size // 8 + 1] + size + 8


@pytest.mark.parametrize(
    "member",
    ["queue", "buffer<int>", "std::optional<queue>", "std::vector<bool>", "event[2]"],
)
@pytest.mark.parametrize(
    "use",
    ["s->after", "s[1].before", "sizeof(S)", "alignof(S)", "offsetof(S, after)", "(long) ++s"],
)
def test_no_kernel_depends_on_the_layout_of_any_other(member, use):
    members = f"long before; std::type_identity_t<{member}> held; long after;"
    assert "layout of 'S' is not known" in refusal(layout_of(members, f"*out = {use}"))


def test_a_member_before_one_of_the_hosts_is_found(queue):
    out = np.zeros(1, np.int64)
    kernel = only_kernel(layout_of("int a; long before; queue held;", "*out = s->before"))
    run(queue, kernel, p=np.array([1, 2]), out=out)
    assert out[0] == 2


@pytest.mark.parametrize(
    "question",
    [
        "requires(T &v) { v.push_back(1); }",
        "std::is_trivially_copyable_v<T>",
        "std::is_convertible_v<float, T>",
    ],
)
def test_no_instance_is_chosen_by_what_a_sketch_lacks(question):
    source = f"""template <class T> constexpr bool holds = {question};
    template <bool B> void put(queue &q) {{ q.single_task([] {{}}); }}
    void f(queue &q) {{ if constexpr (holds<std::vector<int>>) put<1>(q); else put<0>(q); }}"""
    assert "'std::vector<int" in refusal(source)


PLACES_OF_AN_ASSERTION = [
    "@ void f(queue &q) { LAUNCH }",
    "namespace a { struct Host { @ }; } void f(queue &q) { LAUNCH }",
    "void f(queue &q) { LAUNCH @ }",
    "void f(queue &q) { if (q.empty()) { @ } LAUNCH }",
    "void f(queue &q) { q.submit([&](auto &h) { @ }); LAUNCH }",
    "template <class T> void g(queue &q) { LAUNCH }"
    "template <class T> void f(queue &q) { @ g<T>(q); } template void f<int>(queue &);",
]


def asserting(place, condition):
    source = place.replace("@", f'static_assert({condition}, "mind");')
    return "struct P { float x, y, z; };" + source.replace("LAUNCH", "q.single_task([] {});")


@pytest.mark.parametrize("place", PLACES_OF_AN_ASSERTION)
def test_an_assertion_in_host_code_must_hold(place):
    holds = "sizeof(P) == 12 && std::is_class_v<P> && is_device_copyable_v<std::pair<P, int>>"
    assert kernels_of(asserting(place, holds))
    assert "static assertion failed: mind" in refusal(asserting(place, "sizeof(P) == 16"))
    assert "layout of 'sycl::queue'" in refusal(asserting(place, "sizeof(queue) == 16"))


def test_the_remedy_for_an_assertion_that_we_cannot_tell_works():
    source = asserting(PLACES_OF_AN_ASSERTION[0], "lib::version > 2")
    assert "between '#ifndef __SYCL2PTX__' and '#endif'" in refusal(source)
    guarded = source.replace("static_assert", "\n#ifndef __SYCL2PTX__\nstatic_assert")
    assert kernels_of(guarded.replace("void f", "\n#endif\nvoid f"))


def test_in_a_function_that_leads_to_no_launch_only_a_sure_failure_counts():
    place = "void other() { @ } void f(queue &q) { LAUNCH }"
    assert kernels_of(asserting(place, "lib::version > 2"))
    assert "static assertion failed" in refusal(asserting(place, "sizeof(P) == 16"))


def capturing(declarations, type_):
    return f"{declarations} void f(queue &q, {type_} x) {{ q.single_task([=] {{ (void) x; }}); }}"


OWNER = "struct Owner { int *p; Owner(const Owner &); };"
COPYABLE = "template <> struct sycl::is_device_copyable<@> : std::true_type {};"


@pytest.mark.parametrize(
    ("declarations", "type_"),
    [
        (OWNER, "Owner"),
        ("struct Guard { int n; ~Guard() {} };", "Guard"),
        (OWNER + "struct Outer { Owner all[2]; };", "Outer"),
        (OWNER + "struct Derived : Owner {};", "Derived"),
        (OWNER, "std::pair<int, Owner>"),
    ],
)
def test_a_capture_must_be_device_copyable(declarations, type_):
    assert "is not device copyable" in refusal(capturing(declarations, type_))
    declared = COPYABLE.replace("@", "Owner" if "pair" in type_ else type_)
    assert kernels_of(capturing(declarations + declared, type_))


def test_an_assignment_operator_or_a_library_member_does_not_forbid_copying():
    declarations = "struct S { accessor<int> a; std::tuple<int> t; S &operator=(const S &); };"
    assert kernels_of(capturing(declarations, "S"))


def functor(getter):
    return f"""{EXPERIMENTAL} struct Base {{ {getter} }};
    struct K : Base {{ void operator()(nd_item<1>) const {{}} }};
    void f(queue &q, nd_range<1> r) {{ q.parallel_for(r, K{{}}); }}"""


@pytest.mark.parametrize(
    "head",
    [
        "auto get(ex::properties_tag) const",
        "auto get(const ex::properties_tag &)",
        "static constexpr auto get(ex::properties_tag)",
        "template <int N = 1> auto get(ex::properties_tag) const",
        "int get(int) const; int get() const; auto get(auto tag) const",
        "int get(ex::properties_tag); auto get(ex::properties_tag) const",
    ],
)
def test_a_functors_properties_come_from_whichever_getter_takes_the_tag(head):
    kernel = only_kernel(functor(head + "{ return ex::properties{ex::work_group_size<64>}; }"))
    assert kernel.bounds["reqd_work_group_size"][-1] == 64


@pytest.mark.parametrize(
    ("body", "size"),
    [
        ("return SCRATCH(4 * sizeof(int));", 16),
        ("size_t bytes = 8; bytes += 8; return SCRATCH(bytes);", None),
        ("return SCRATCH(n);", None),
        ("if (n) return SCRATCH(8); return SCRATCH(16);", None),
    ],
)
def test_a_getters_scratch_size_is_the_default_only_if_it_is_constant(body, size):
    source = "#define SCRATCH(N) ex::properties{ex::work_group_scratch_size(N)}\n"
    kernel = only_kernel(
        source + functor(f"int n; auto get(ex::properties_tag) const {{ {body} }}")
    )
    if size is None:
        with pytest.raises(sycl2ptx.LaunchError, match="pass scratch_bytes"):
            sycl2ptx.check_launch(kernel, 32, 32)
    else:
        assert sycl2ptx.check_launch(kernel, 32, 32).local_memory == size


def parameters_of(source, **options):
    (kernel,) = kernels_of(source, **options).values()
    return [each.name for each in kernel.parameters]


def test_an_argument_before_the_kernel_is_never_dropped():
    source = "void f(queue &q, int *p, event e) { q.parallel_for(range<1>(4), @, [](id<1>) {}); }"
    assert "put it in a typed variable" in refusal(source.replace("@", "lib::tuning()"))
    for offset in ("2", "{2}"):
        assert parameters_of(source.replace("@", offset)) == ["offset0"]
    for events in ("e", "{e, lib::event()}", "std::vector<event>{e}", "q.fill(p, 0, 4)"):
        assert kernels_of(source.replace("@", events))


def test_an_offset_is_not_lost_on_its_way_through_a_parameter():
    source = """void f(queue &q, nd_range<1> r) { q.parallel_for(r, [](nd_item<1>) {}); }
    void g(queue &q) { f(q, nd_range<1>(8, 4, OFFSET)); }"""
    assert parameters_of(source, defines=["OFFSET=2"]) == ["offset0"]
    assert parameters_of(source, defines=["OFFSET=0"]) == []


@pytest.mark.parametrize(
    ("setting", "has_default"),
    [
        ("h.set_specialization_constant<other>(2);", True),
        ("h.set_specialization_constant<used>(2);", False),
        ("set<used>(h);", False),
    ],
)
def test_a_specialization_constant_that_the_host_may_set_has_no_default(setting, has_default):
    helper = "template <auto &Id> void set(handler &h) { h.set_specialization_constant<Id>(2); }"
    kernel = only_kernel(f"""constexpr specialization_id<int> used(1), other(1);
    {helper * ("set<" in setting)}
    void f(handler &h) {{ {setting}
      h.single_task([](kernel_handler k) {{ k.get_specialization_constant<used>(); }}); }}""")
    assert (kernel.parameters[0].default is not None) == has_default


@pytest.mark.parametrize(
    ("before", "properties", "is_known"),
    [
        ("", "{RESET}", True),
        ("auto reset = RESET;", "reset", True),
        ("property_list list{RESET};", "list", True),
        ("property_list list{RESET}; list = {};", "list", False),
        ("", "flag ? property_list{RESET} : property_list{}", False),
    ],
)
def test_a_reduction_is_reset_only_if_that_is_certain(before, properties, is_known):
    source = f"""#define RESET property::reduction::initialize_to_identity{{}}
    void f(queue &q, int *sum, bool flag) {{ {before}
      q.parallel_for(range<1>(4), reduction(sum, plus<>(), {properties}),
                     [](id<1>, auto &r) {{}}); }}"""
    if is_known:
        assert only_kernel(source).parameters[0].reset_to == bytes(4)
    else:
        assert "cannot tell this reduction's properties" in refusal(source)
