"""Bounds, IR, reports and patches on the command line."""

import json
import re
import subprocess

import pytest
from support.bounds import IR, TWO_KERNELS, bounds_in
from support.compiling import lambda_kernel, run_command

from sycl2ptx import OptionError
from sycl2ptx.cli.arguments import read_request
from sycl2ptx.cli.command import run


@pytest.fixture
def command(tmp_path, monkeypatch, capfd):
    """Runs in this process, and gives the status, standard output and standard error."""
    monkeypatch.chdir(tmp_path)
    (tmp_path / "a.cpp").write_text(TWO_KERNELS)
    (tmp_path / "b.cpp").write_text(lambda_kernel())
    return lambda line: (run(line.split()), *capfd.readouterr())


def test_ir_from_standard_input():
    flags = ["-x", "ir", "-", "--max-work-group-size", "1,4,16", "--bounds-for", "two"]
    found = bounds_in(run_command(*flags, stdin=(IR / "clang14.ll").read_text()).stdout)
    assert (found["one"], found["two"]) == (".maxntid 128", ".maxntid 16, 4, 1 .minnctapersm 4")


def test_our_own_ir_gives_the_ptx_of_its_source(command):
    assert command("a.cpp --emit llvm -o a.ll")[0] == 0
    flags = "--max-linear-work-group-size 96 --max-registers 32"
    of_ir, of_source = (command(f"{name} {flags}") for name in ("a.ll", "a.cpp"))
    assert of_ir[::2] == of_source[::2] == (0, "")
    # Labels count the functions of a module, and a source's kernels are modules of their own.
    assert re.sub(r"BB\d+|\n", "", of_ir[1]) == re.sub(r"BB\d+|\n", "", of_source[1])


def test_json_of_bitcode(command, tmp_path):
    (tmp_path / "k.bc").write_bytes((IR / "clang14.bc").read_bytes())
    two = json.loads(command("k.bc --emit json --max-registers 40")[1])["kernels"][1]
    assert (two["name"], two["parameters"]) == ("two", [{"name": "0", "type": "ptr"}])
    assert two["bounds"]["min_work_groups_per_cu"] == 4
    assert two["origins"]["max_registers"] == "option"


def test_bytes_that_are_not_utf8_survive(command, tmp_path):
    ir = b"; caf\xe9\ndefine ptx_kernel void @k() {\n  ret void\n}\n"
    (tmp_path / "k.ll").write_bytes(ir)
    assert command("k.ll --emit llvm --max-registers 32 -o new.ll")[0] == 0
    assert (tmp_path / "new.ll").read_bytes().startswith(ir)


def kernel(body):
    return f"define ptx_kernel void @k(ptr %p) {{\n{body}\n  ret void\n}}\n".encode()


@pytest.mark.parametrize(
    ("name", "data", "words"),
    [
        ("k.ll", kernel("  nonsense"), "k.ll:2:3: error: expected instruction opcode"),
        ("k.ll", kernel("  %a = add i32 %b, 1\n  %b = add i32 1, 1"), "does not dominate"),
        ("k.ll", kernel("  call void @llvm.x86.sse2.pause()"), "Cannot select"),
        ("k.bc", (IR / "clang14.bc").read_bytes()[:1000], "LLVM cannot take this module"),
        ("k.bc", b"\0\1\2", "neither text nor bitcode"),
    ],
    ids=["syntax", "broken", "fatal", "cut", "binary"],
)  # fmt: skip
def test_bad_ir_is_an_error_and_no_abort(command, tmp_path, name, data, words):
    (tmp_path / name).write_bytes(data)
    status, _, errors = command(f"{name} -o out")
    assert (status, words in errors) == (1, True), errors
    assert not (tmp_path / "out").exists()


def test_a_glob_needs_a_match_in_only_one_input(command, tmp_path):
    (tmp_path / "b.toml").write_text("version = 1\n[kernels.K]\nmax-registers = 32")
    status, ptx, _ = command("a.cpp b.cpp --bounds-file b.toml")
    assert (status, bounds_in(ptx)["K"]) == (0, ".maxnreg 32")
    status, ptx, errors = command("a.cpp b.cpp --max-registers 32 --bounds-for nobody")
    assert (status, ptx, errors.count("error:")) == (1, "", 1)


def test_the_bounds_file_is_an_input(command, tmp_path):
    status, _, errors = command("a.cpp b.cpp --bounds-file b.toml")
    assert (status, errors.count("cannot read the bounds file")) == (1, 1)
    (tmp_path / "b.toml").write_text("version = 1")
    assert command("a.cpp --bounds-file b.toml -o b.toml")[0] == 2
    assert command("a.cpp --bounds-file b.toml -o a.ptx -MD")[0] == 0
    assert "b.toml" in (tmp_path / "a.d").read_text()


@pytest.mark.parametrize(
    "line",
    [
        "a.cpp --max-work-group-size 1,,2",
        "a.cpp --max-registers 0",
        "a.cpp --policy loosen",
        "a.cpp --bounds-for a --max-registers 32 --bounds-for b --max-registers 64",
        "a.cpp --bounds-file a --bounds-file b",
        "a.cpp --report-format json",
        "a.cpp --fail-on nothing",
        "a.ll --emit patch",
        "a.bc --kernel k",
        "a.ll b.cpp --link",
    ],
)
def test_wrong_usage(line):
    with pytest.raises(OptionError):
        read_request(line.split())


def test_one_report_covers_all_inputs_and_is_written_when_the_gate_fails(command, tmp_path):
    flags = "--emit report --no-what-if"
    status, _, errors = command(f"a.cpp b.cpp {flags} -o r.json --fail-on work-group-under=256")
    assert (status, errors.count("error:"), "'bounded'" in errors) == (1, 1, True)
    kernels = json.loads((tmp_path / "r.json").read_text())["kernels"]
    assert [each["name"] for each in kernels] == ["bounded", "plain", "K"]
    assert command(f"a.cpp b.cpp {flags} --report-format html -o pages")[0] == 0
    assert "<svg" in (tmp_path / "pages" / "b.report.html").read_text()
    status, text, _ = command(f"a.cpp {flags} --fail-on spill")
    assert (status, "bounded" in text, "\x1b" in text) == (0, True, False)


def test_the_gate_holds_other_output_back(command):
    assert command("a.cpp --fail-on work-group-under=256")[:2] == (1, "")


def test_a_patch_applies_and_then_is_empty(command):
    _, ptx, _ = command("a.cpp --infer-bounds")
    assert command("a.cpp b.cpp --infer-bounds --emit patch -o all.patch")[0] == 0
    subprocess.run(["git", "apply", "all.patch"], check=True)
    assert command("a.cpp --no-cache")[1] == ptx
    assert command("a.cpp --infer-bounds --emit patch") == (0, "", "")


def test_a_patch_that_leaves_a_bound_out_fails_under_werror(command):
    line = "b.cpp --max-registers 32 --emit patch"
    assert "warning:" in command(line)[2]
    assert command(f"{line} -w")[::2] == (0, "")
    assert command(f"{line} -Werror")[:2] == (1, "")


def test_no_cache():
    assert read_request(["a.cpp"]).options.cache
    assert not read_request(["a.cpp", "--no-cache"]).options.cache
