import shutil
import subprocess

import pytest
from support.programs import HEAD

import sycl2ptx
from sycl2ptx.patch import make_patch

pytestmark = pytest.mark.skipif(not shutil.which("git"), reason="git applies the patches")

LAMBDA = "void f(queue &q, int *p) { q.parallel_for(nd_range<1>(256, 64), %s { *p = 1; }); }"
ALL_THREE = {"infer_bounds": True, "min_work_groups_per_cu": 3, "max_work_groups_per_mp": 2}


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


@pytest.mark.parametrize(
    ("before", "options", "after"),
    [
        (
            "[=](auto)",
            {"infer_bounds": True},
            "[=] [[intel::max_work_group_size(1, 1, 64)]] (auto)",
        ),
        (
            "[=](auto) [[intel::max_work_group_size(1, 1, 2 * 16 * 2), "
            "sycl::reqd_sub_group_size(32)]]",
            ALL_THREE,
            "[=] [[intel::max_work_group_size(1, 1, 2 * 16 * 2), intel::min_work_groups_per_cu(3), "
            "intel::max_work_groups_per_mp(2)]] (auto) [[sycl::reqd_sub_group_size(32)]]",
        ),
        (
            "[=] [[intel::min_work_groups_per_cu(4)]] "
            "[[intel::max_work_group_size(1, 1, 512)]] (auto)",
            {"infer_bounds": True},
            "[=] [[intel::max_work_group_size(1, 1, 64), intel::min_work_groups_per_cu(4)]] (auto)",
        ),
        (
            "[=](auto) [[intel::min_work_groups_per_cu(4)]]",
            {"infer_bounds": True},
            "[=] [[intel::max_work_group_size(1, 1, 64), intel::min_work_groups_per_cu(4)]] (auto)",
        ),
    ],
)
def test_attributes_come_before_the_parameters_and_in_order(file, before, options, after):
    assert (
        patched(file, (HEAD + LAMBDA % before).encode(), **options).decode()
        == HEAD + LAMBDA % after
    )


def test_functors_free_functions_and_a_lambda_without_parameters(file):
    source = """
    struct Work { void operator()(nd_item<1>) const {} };
    SYCL_EXT_ONEAPI_FUNCTION_PROPERTY((ext::oneapi::experimental::nd_range_kernel<1>))
    void alone(int *p) { *p = 1; }
    void f(queue &q) { q.parallel_for(nd_range<1>(64, 64), Work{}); q.single_task([=] {}); }
    """
    text = patched(file, (HEAD + source).encode(), max_work_group_size=(1, 1, 128))
    assert text.count(b"[[intel::max_work_group_size(1, 1, 128)]] (") == 3


def test_line_ends_a_byte_order_mark_and_other_encodings_survive(file):
    def saved(kernel):
        return (
            b"\xef\xbb\xbf/* caf\xe9 */ " + (HEAD + LAMBDA % kernel).replace("\n", "\r\n").encode()
        )

    wanted = saved("[=] [[intel::max_work_group_size(1, 1, 64)]] (auto)")
    assert patched(file, saved("[=](auto)"), infer_bounds=True) == wanted


@pytest.mark.parametrize(
    ("source", "options", "reason"),
    [
        ("#define KERNEL [=](auto)\n" + LAMBDA % "KERNEL", {}, "inside a macro"),
        (LAMBDA % "[=](auto)", {"max_registers": 32}, "max_registers"),
        (
            """template <int N> void f(queue &q) { q.parallel_for(nd_range<1>(N, N), [](auto) {}); }
            void g(queue &q) { f<32>(q); f<64>(q); }""",
            {},
            "need other bounds",
        ),
    ],
)
def test_what_cannot_be_written_is_a_warning(file, source, options, reason):
    file.write_text(HEAD + source)
    _, patch, (warning,) = patch_of(file, infer_bounds=True, **options)
    assert patch == ""
    assert reason in warning.message
