"""The command as a process: its files, streams and exit status."""

import json
import os
import pty
import signal
import subprocess

import pytest
from support.compiling import (
    CALLEE,
    CALLER,
    COMMAND,
    HEADER,
    SAXPY,
    entries,
    lambda_kernel,
    run_command,
)

import sycl2ptx
from sycl2ptx.cli import command, products

GOOD = lambda_kernel()
WARNED = lambda_kernel("[[intel::min_work_groups_per_cu(2)]]")
HALF_BAD = f"""{HEADER}void run(sycl::queue &q, int *out) {{
  q.single_task<class Good>([=] {{ *out = 1; }});
  q.single_task<class Bad>([=] {{ *out = missing; }});
}}"""


@pytest.fixture
def folder(tmp_path, monkeypatch):
    for name, text in (("good", GOOD), ("warned", WARNED), ("bad", HALF_BAD)):
        (tmp_path / f"{name}.cpp").write_text(text)
    monkeypatch.chdir(tmp_path)
    return tmp_path


@pytest.fixture
def run(folder, capfd):
    """Runs the command in this process, which is much quicker than starting one."""

    def run(*arguments):
        status = command.run([str(argument) for argument in arguments])
        return subprocess.CompletedProcess(arguments, status, *capfd.readouterr())

    return run


def made_in(folder):
    files = (path for path in folder.rglob("*") if path.is_file() and path.suffix != ".cpp")
    return sorted(str(path.relative_to(folder)) for path in files)


def test_ptx_goes_to_standard_output_and_is_the_same_in_every_process():
    for seed in ("1", "2"):
        result = run_command(SAXPY, env={**os.environ, "PYTHONHASHSEED": seed})
        assert (result.returncode, result.stderr) == (0, "")
        assert result.stdout == sycl2ptx.compile_file(SAXPY).ptx


def test_standard_input():
    result = run_command("-", stdin=WARNED)
    assert (result.returncode, entries(result.stdout)) == (0, ["K"])
    assert result.stderr.startswith("<stdin>:")


def test_help_and_version():
    assert "--keep-going" in run_command("--help").stdout
    assert run_command("--version").stdout == f"sycl2ptx {sycl2ptx.__version__}\n"


@pytest.mark.parametrize(
    ("kind", "mark"),
    [
        ("ptx", b".entry K("),
        ("llvm", b'!"kernel", i32 1'),
        ("llvm-opt", b"ptx_kernel void @K("),
        ("cubin", b"\x7fELF"),
        ("ast", b"K"),
        ("preprocessed", b"parallel_for<class K>"),
        ("json", b'"symbol": "K"'),
    ],
)
def test_each_kind_of_output(run, folder, kind, mark):
    result = run("--emit", kind, "good.cpp", "-o", "out")
    assert (result.returncode, result.stdout, result.stderr) == (0, "", "")
    assert mark in (folder / "out").read_bytes()
    assert made_in(folder) == ["out"]


def test_json_is_one_document_for_all_files(run):
    document = json.loads(run("--emit=json", SAXPY, "warned.cpp").stdout)
    saxpy, other = document["kernels"]
    assert (saxpy["name"], saxpy["symbol"], saxpy["dimensions"]) == ("saxpy", "saxpy", 1)
    assert saxpy["parameters"][0] == {"name": "a", "type": "float"}
    assert saxpy["bounds"] == {"max_work_group_size": [1, 1, 256], "min_work_groups_per_cu": 2}
    assert (other["file"], other["bounds"]) == ("warned.cpp", {})
    (warning,) = document["diagnostics"]
    assert (warning["severity"], warning["file"], warning["line"]) == ("warning", "warned.cpp", 6)


def test_json_tells_of_errors(run):
    result = run("--emit=json", "good.cpp", "bad.cpp")
    document = json.loads(result.stdout)
    assert (result.returncode, document["kernels"]) == (1, [])
    assert "'missing'" in document["diagnostics"][0]["message"]


def test_several_files_go_into_a_folder(run, folder):
    assert run("good.cpp", "-o", "build/ptx", SAXPY).returncode == 0
    assert made_in(folder) == ["build/ptx/good.ptx", "build/ptx/saxpy.ptx"]
    assert entries((folder / "build/ptx/saxpy.ptx").read_text()) == ["saxpy"]


def test_link_makes_one_module(run, folder):
    (folder / "caller.cpp").write_text(CALLER)
    (folder / "callee.cpp").write_text(CALLEE)
    assert "'answer'" in run("caller.cpp").stderr
    assert run("--link", "caller.cpp", "callee.cpp", SAXPY, "-MD", "-o", "out").returncode == 0
    ptx = (folder / "out").read_text()
    assert entries(ptx) == ["K", "saxpy"]
    assert "4242" in ptx
    assert "callee.cpp" in (folder / "out.d").read_text()
    assert run("--link", "caller.cpp", "callee.cpp", "-o", "callee.cpp").returncode == 2


@pytest.mark.parametrize("inputs", [["bad.cpp"], ["good.cpp", "bad.cpp"], ["absent.cpp"], ["."]])
def test_a_failed_run_writes_nothing(run, folder, inputs):
    result = run(*inputs, "-MD", "-o", "out")
    assert (result.returncode, result.stdout, made_in(folder)) == (1, "", [])
    assert result.stderr.startswith(f"{inputs[-1]}:")


def test_keep_going_emits_the_rest_and_still_fails(run):
    result = run("--keep-going", "bad.cpp")
    assert (result.returncode, entries(result.stdout)) == (1, ["Good"])
    assert "bad.cpp:5:41: error:" in result.stderr


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ([], "no input file"),
        (["good.cpp", "--keep-gong"], "did you mean '--keep-going'"),
        (["good.cpp", "--arch", "sm_70"], "sm_75"),
        (["good.cpp", "--emit", "spirv"], "spirv"),
        (["good.cpp", "-o"], "-o"),
        (["kernel.ll", "--emit", "ast"], "LLVM IR"),
        (["-", "-"], "only once"),
        (["good.cpp", "sub/good.cpp", "-o", "out"], "both be written"),
        (["good.cpp", "-o", "out.d", "-MD"], "both be written"),
        (["good.cpp", "warned.cpp", "-o", "bad.cpp"], "names a folder"),
        (["good.cpp", "warned.cpp", "--emit=cubin"], "binary"),
    ],
)
def test_wrong_usage(run, folder, arguments, message):
    result = run(*arguments)
    assert (result.returncode, result.stdout, made_in(folder)) == (2, "", [])
    assert message in result.stderr


@pytest.mark.parametrize("flag", ["-o", "-MF"])
@pytest.mark.parametrize("output", ["./good.cpp", "link.cpp", "header.h"])
def test_an_input_is_never_overwritten(run, folder, flag, output):
    (folder / "link.cpp").symlink_to("good.cpp")
    (folder / "header.h").write_text("// kept\n")
    before = (folder / output).read_text()
    result = run("good.cpp", "-include", "header.h", flag, output)
    assert (result.returncode, (folder / output).read_text()) == (2, before)
    assert "would overwrite an input" in result.stderr


def test_a_write_that_fails_leaves_the_former_output(run, folder, monkeypatch):
    def refuse(*_):
        raise OSError(28, "No space left on device")

    (folder / "out.ptx").write_text("former")
    monkeypatch.setattr(os, "replace", refuse)
    result = run("good.cpp", "-o", "out.ptx")
    assert result.returncode == 1
    assert "cannot write 'out.ptx': No space left" in result.stderr
    assert (made_in(folder), (folder / "out.ptx").read_text()) == (["out.ptx"], "former")


def test_a_pipe_is_written_to_and_not_replaced(run, folder):
    os.mkfifo("pipe")
    with open(os.open("pipe", os.O_RDONLY | os.O_NONBLOCK)) as pipe:
        assert run("good.cpp", "-o", "pipe").returncode == 0
        assert entries(pipe.read()) == ["K"]
    assert (folder / "pipe").is_fifo()


def test_dependency_files(run, folder):
    (folder / "my sizes.h").write_text("")
    (folder / "main.cpp").write_text('#include "my sizes.h"\n' * 2 + GOOD)
    assert run("main.cpp", "-MD", "-o", "out.ptx").returncode == 0
    assert (folder / "out.d").read_text() == "out.ptx: \\\n  main.cpp \\\n  my\\ sizes.h\n"
    assert run("good.cpp", "-MD", "-MF", "rule", "-MT", "all").returncode == 0
    assert (folder / "rule").read_text() == "all: \\\n  good.cpp\n"


def test_warning_flags(run):
    assert "[-Wignored-attributes]" in run("warned.cpp", "-Wall").stderr
    assert run("warned.cpp", "-w", "-Werror").stderr == ""
    assert run("warned.cpp", "-Wno-ignored-attributes", "-Wno-register").stderr == ""
    assert run("warned.cpp", "-Werror").returncode == 1
    assert "did you mean 'ignored-attributes'" in run("good.cpp", "-Wno-ignored-attribute").stderr


def test_an_internal_error_is_reported_as_ours(run, monkeypatch):
    monkeypatch.delenv("SYCL2PTX_TRACEBACK", raising=False)
    monkeypatch.setattr(products, "cached_translation", lambda *_: 1 // 0)
    result = run("good.cpp")
    assert result.returncode == 1
    assert "good.cpp: error: internal compiler error" in result.stderr
    assert "not of your code" in result.stderr
    assert "Traceback" not in result.stderr


@pytest.mark.parametrize(("no_color", "is_coloured"), [("", True), ("1", False)])
def test_colour_on_a_terminal(folder, no_color, is_coloured):
    reader, terminal = pty.openpty()
    environment = {**os.environ, "TERM": "xterm", "NO_COLOR": no_color}
    subprocess.run([*COMMAND, "bad.cpp"], stderr=terminal, env=environment, timeout=120)
    os.close(terminal)
    with open(reader, "rb", buffering=0) as screen:
        shown = screen.read(4096)
    assert b"error:" in shown
    assert (b"\x1b[" in shown) == is_coloured


def test_several_files_show_progress_on_a_terminal_alone(folder):
    reader, terminal = pty.openpty()
    arguments = [*COMMAND, SAXPY, "bad.cpp", "-o", "out"]
    subprocess.run(arguments, stderr=terminal, env={**os.environ, "TERM": "xterm"}, timeout=120)
    os.close(terminal)
    with open(reader, "rb", buffering=0) as screen:
        shown = screen.read(4096)
    assert b"Compiling" in shown
    assert b"error:" in shown
    assert b"Compiling" not in subprocess.run(arguments, capture_output=True, timeout=120).stderr


def test_a_closed_pipe_is_quiet():
    reader, writer = os.pipe()
    os.close(reader)
    result = subprocess.run([*COMMAND, SAXPY], stdout=writer, stderr=subprocess.PIPE, timeout=120)
    os.close(writer)
    assert (result.returncode, result.stderr) == (141, b"")


def test_a_closed_standard_output_is_an_error():
    result = run_command(SAXPY, preexec_fn=lambda: os.close(1))
    assert result.returncode == 1
    assert result.stderr.startswith("sycl2ptx: error: cannot write")


def test_an_interrupt_is_quiet(folder):
    os.mkfifo("slow.cpp")
    with (
        subprocess.Popen(
            [*COMMAND, "slow.cpp", "-o", "out"],
            stderr=subprocess.PIPE,
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        ) as process,
        open("slow.cpp", "w") as source,  # returns once the command has opened it too
    ):
        process.send_signal(signal.SIGINT)
        source.close()
        assert (process.stderr.read(), process.wait()) == (b"", -signal.SIGINT)
    assert made_in(folder) == []
