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


TEMPLATE = """template <int N> void f(queue &q) { %s; q.parallel_for(%s, [](auto) {}); }
void g(queue &q) { f<32>(q); f<64>(q); }"""


@pytest.mark.parametrize(
    ("setup", "extent", "sizes"),
    [
        ("", "nd_range<1>(1024, N)", "1, 1, N"),
        ("", "sycl::nd_range<2>({64, 64}, {2, N >> 1})", "1, 2, N >> 1"),
        ("constexpr int B = 2 * N; range<1> l(B); auto r = nd_range<1>(l, l)", "r", "1, 1, B"),
        ("size_t l = N * sizeof(int)", "nd_range<1>{1024, l}", "1, 1, N * sizeof(int)"),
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
        (TEMPLATE % ("int n = N", "nd_range<1>(256, 2 * n)"), {}, "need other bounds"),
        (TEMPLATE % ("", "nd_range<1>(N, N)"), {"kernels": "f<32>"}, "were not compiled"),
        (
            TEMPLATE % ("", "nd_range<1>(N, N)"),
            {"max_work_group_size": 32, "bounds_for": "f<32>"},
            "need other bounds",
        ),
    ],
)
def test_what_cannot_be_written_is_a_warning_for_each_kernel(file, source, options, reason):
    file.write_text(HEAD + source)
    program, patch, warnings = patch_of(file, infer_bounds=True, **options)
    assert patch == ""
    assert [reason in each.message for each in warnings] == [True] * len(program.kernels)
