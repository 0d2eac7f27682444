import shutil
import subprocess

import pytest
from support.programs import HEAD

import sycl2ptx
from sycl2ptx.report.patch import make_patch

pytestmark = pytest.mark.skipif(not shutil.which("git"), reason="git applies the patches")

LAMBDA = "void f(queue &q, int *p) { q.parallel_for(nd_range<1>(256, 64), %s{ *p = 1; }); }"


@pytest.fixture
def file(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return tmp_path / "my kernel.cpp"


def patch_of(file, **options):
    program = sycl2ptx.compile_file(file, **options)
    return program, *make_patch(program.kernels.values())


def patched(file, text, **options):
    """The text with the patch applied, after checking that it means what the options did."""
    file.write_bytes(text)
    program, patch, warnings = patch_of(file, **options)
    assert not warnings
    data = patch.encode(errors="surrogateescape")
    subprocess.run(["git", "apply", "--whitespace=nowarn"], input=data, check=True)
    assert sycl2ptx.compile_file(file).ptx == program.ptx
    assert patch_of(file, **options)[1:] == ("", [])
    return file.read_bytes()


def guarded(*attributes):
    lines = [f"[[intel::{each}]]" for each in attributes]
    if len(lines) > 1:
        ignored = 'ignored \\"-Wc++23-lambda-attributes\\"'
        push, ignore, pop = (f'_Pragma("clang diagnostic {w}")' for w in ("push", ignored, "pop"))
        lines = [push, ignore, *lines, pop]
    return "\n#ifdef __NVPTX__\n" + "".join(f"    {line}\n" for line in lines) + "#endif\n"


MAXIMUM = "max_work_group_size(1, 1, 64)"
WITH_MINIMUM = guarded(MAXIMUM, "min_work_groups_per_cu(4)")


@pytest.mark.parametrize(
    ("before", "options", "after"),
    [
        ("[=](auto) ", {}, "[=](auto)" + guarded(MAXIMUM)),
        (
            "[=](auto)" + guarded("max_work_group_size(1, 1, 99)"),
            {},
            "[=](auto)" + guarded(MAXIMUM),
        ),
        (
            "[=](auto)" + guarded(MAXIMUM),
            {"min_work_groups_per_cu": 4},
            f"[=]{WITH_MINIMUM}(auto)\n",
        ),
        (
            "[=](auto) [[intel::max_work_group_size(1, 1, 2 * 32), "
            "sycl::reqd_sub_group_size(32)]] ",
            {"min_work_groups_per_cu": 3, "max_work_groups_per_mp": 2},
            "[=]"
            + guarded(
                "max_work_group_size(1, 1, 2 * 32)",
                "min_work_groups_per_cu(3)",
                "max_work_groups_per_mp(2)",
            )
            + "(auto) [[sycl::reqd_sub_group_size(32)]] ",
        ),
        (
            "[=] [[intel::min_work_groups_per_cu(4)]] "
            "[[intel::max_work_group_size(1, 1, 512)]] (auto) ",
            {},
            f"[=]{WITH_MINIMUM}(auto) ",
        ),
        ("[=](auto) [[intel::min_work_groups_per_cu(4)]] ", {}, f"[=]{WITH_MINIMUM}(auto) "),
    ],
)
def test_attributes_are_for_nvptx_alone_and_where_dpcpp_takes_them(file, before, options, after):
    text = patched(file, (HEAD + LAMBDA % before).encode(), infer_bounds=True, **options)
    assert text.decode() == HEAD + LAMBDA % after


def test_a_patched_file_still_has_its_sizes_inferred(file):
    source = (HEAD + LAMBDA % "[=](auto)").encode()
    patched(file, source, max_work_group_size=512, min_work_groups_per_cu=2)
    bounds = sycl2ptx.compile_file(file, infer_bounds=True).kernels["f"].bounds
    assert bounds["max_work_group_size"] == (1, 1, 64)


BY_TYPE = """template <class T> void f(queue &q) {
  int n = sizeof(T); q.parallel_for(nd_range<1>(64, 2 * n), [](auto) {}); }
void g(queue &q) { f<int>(q); f<long>(q); }"""
TEMPLATE = """template <int N> void f(queue &q) { %s; q.parallel_for(%s, [](auto) {}); }
void g(queue &q) { f<32>(q); f<64>(q); }"""


@pytest.mark.parametrize(
    ("setup", "extent", "sizes"),
    [
        ("", "nd_range<1>(1024, N)", "1, 1, N"),
        ("", "sycl::nd_range<2>({64, 64}, {2, N >> 1})", "1, 2, N >> 1"),
        ("constexpr int B = 2 * N; range<1> l(B); auto r = nd_range<1>(l, l)", "r", "1, 1, B"),
        ("size_t l = N * sizeof(int)", "nd_range<1>{1024, l}", "1, 1, N * sizeof(int)"),
        ("\n#define ROWS 2\n", "nd_range<1>(1024, N * ROWS)", "1, 1, N * 2"),
        ("int n = N", "nd_range<1>(1024, 1 * n)", "1, 1, N"),
        ("int n = N", "nd_range<1>(1024, 2 * n)", "1, 1, N == 32 ? 64 : 128"),
    ],
)
def test_a_templates_size_is_written_as_its_expression(file, setup, extent, sizes):
    text = patched(file, (HEAD + TEMPLATE % (setup, extent)).encode(), infer_bounds=True)
    assert f"max_work_group_size({sizes})" in text.decode()


@pytest.mark.parametrize("name", ["a\tb.cpp", 'a"b\\.cpp', "a\nb c.cpp", "größe.cpp"])
@pytest.mark.parametrize("tool", [["git", "apply"], ["patch", "-sp1"]])
def test_odd_file_names(file, name, tool):
    if not shutil.which(tool[0]):
        pytest.skip(f"needs {tool[0]}")
    (file := file.with_name(name)).write_text(HEAD + LAMBDA % "[=](auto)")
    subprocess.run(tool, input=patch_of(file, infer_bounds=True)[1].encode(), check=True)
    assert MAXIMUM in file.read_text()


def test_functors_free_functions_and_a_lambda_without_parameters(file):
    source = """
    struct Work { void operator()(nd_item<1>) const {} };
    SYCL_EXT_ONEAPI_FUNCTION_PROPERTY((ext::oneapi::experimental::nd_range_kernel<1>))
    void alone(int *p) { *p = 1; }
    void f(queue &q) { q.parallel_for(nd_range<1>(64, 64), Work{}); q.single_task([=] {}); }
    """
    text = patched(file, (HEAD + source).encode(), max_work_group_size=(1, 1, 128))
    assert text.count(b"[[intel::max_work_group_size(1, 1, 128)]]") == 3


def test_line_ends_a_byte_order_mark_and_other_encodings_survive(file):
    def saved(kernel):
        return (
            b"\xef\xbb\xbf/* caf\xe9 */ " + (HEAD + LAMBDA % kernel).replace("\n", "\r\n").encode()
        )

    wanted = saved("[=](auto)" + guarded(MAXIMUM))
    assert patched(file, saved("[=](auto)"), infer_bounds=True) == wanted


@pytest.mark.parametrize(
    ("source", "options", "reason"),
    [
        ("#define KERNEL [=](auto)\n" + LAMBDA % "KERNEL", {}, "inside a macro"),
        (LAMBDA % "[=](auto)", {"max_registers": 32}, "max_registers"),
        (BY_TYPE, {}, "need other bounds"),
        (TEMPLATE % ("", "nd_range<1>(N, N)"), {"kernels": "f<32>"}, "were not compiled"),
    ],
)
def test_what_cannot_be_written_is_a_warning_for_each_kernel(file, source, options, reason):
    file.write_text(HEAD + source)
    program, patch, warnings = patch_of(file, infer_bounds=True, **options)
    assert patch == ""
    assert [reason in each.message for each in warnings] == [True] * len(program.kernels)


def test_an_instance_that_was_not_selected_gets_no_bound(file):
    file.write_text(HEAD + TEMPLATE % ("", "nd_range<1>(N, N)"))
    _, patch, (warning,) = patch_of(file, max_work_group_size=32, bounds_for="f<32>")
    assert patch == "" and "need other bounds" in warning.message


def test_the_instances_of_a_functor_get_their_own_maximum_and_minimum(file):
    file.with_name("b.toml").write_text(
        "version = 2\n"
        + "".join(
            f"[[kernels]]\nname = 'Work<{n}>'\nmin-work-groups-per-cu = {512 // n}\n"
            for n in (64, 128)
        )
    )
    source = """template <int N> struct Work { void operator()(nd_item<1>) const {} };
    template <int M> void f(queue &q) { q.parallel_for(nd_range<1>(1024, M), Work<M>{}); }
    void g(queue &q) { f<64>(q); f<128>(q); }"""
    text = patched(file, (HEAD + source).encode(), infer_bounds=True, bounds_file="b.toml")
    assert b"max_work_group_size(1, 1, N)" in text and b"per_cu(512 / N)" in text


@pytest.mark.parametrize(
    ("extent", "sizes"),
    [
        ("nd_range<1>(n, n)", "1, 1, 256"),
        ("nd_range<2>({n, n}, {8, 16})", "1, 8, 32"),
        ("nd_range<2>({n, n}, {n, 16})", None),
        ("nd_range<2>({n, n}, {3, 16})", None),
    ],
)
def test_a_count_of_work_items_becomes_a_shape_that_fits_the_launch(file, extent, sizes):
    file.write_text(
        f"{HEAD} void f(queue &q, size_t n) {{ q.parallel_for({extent}, [](auto) {{}}); }}"
    )
    _, patch, warnings = patch_of(file, max_linear_work_group_size=256)
    if sizes:
        assert f"max_work_group_size({sizes})" in patch and not warnings
    else:
        assert not patch and "takes a shape" in warnings[0].message


@pytest.mark.parametrize(("size", "sizes"), [("N", "1, 1, N"), ("64", "1, 1, 64"), ("2 * n", None)])
def test_a_template_of_a_header_gets_only_what_holds_for_unseen_instances(file, size, sizes):
    template = (TEMPLATE % ("int n = N", f"nd_range<1>(1024, {size})")).partition("\n")[0]
    file.with_name("f.hpp").write_text(HEAD + template)
    file.write_text('#include "f.hpp"\nvoid g(queue &q) { f<32>(q); }')
    _, patch, warnings = patch_of(file, infer_bounds=True)
    if sizes:
        assert f"max_work_group_size({sizes})" in patch and not warnings
    else:
        assert not patch and "other files may have instances" in warnings[0].message
