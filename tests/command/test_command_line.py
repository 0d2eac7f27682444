"""The command as a process: its files, streams and exit status."""

import json
import os
import pty
import signal
import subprocess
import sys

import pytest
from support.command import WARNED, made_in
from support.compiling import (
    CALLEE,
    CALLER,
    COMMAND,
    SAXPY,
    entries,
    run_command,
)

import sycl2ptx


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
        (["good.cpp", "./good.cpp", "-o", "out"], "both be written"),
        (["good.cpp", "-o", "out.d", "-MD"], "both be written"),
        (["good.cpp", "warned.cpp", "-o", "bad.cpp"], "names a folder"),
        (["good.cpp", "warned.cpp", "--emit=cubin"], "binary"),
    ],
)
def test_wrong_usage(run, folder, arguments, message):
    result = run(*arguments)
    assert (result.returncode, result.stdout, made_in(folder)) == (2, "", [])
    assert message in result.stderr


@pytest.mark.parametrize("flag", ["-o", "-MF", "--sarif"])
@pytest.mark.parametrize("output", ["./good.cpp", "link.cpp", "hard.cpp", "header.h", "inner.h"])
def test_an_input_is_never_overwritten(run, folder, flag, output):
    (folder / "link.cpp").symlink_to("good.cpp")
    (folder / "hard.cpp").hardlink_to("good.cpp")
    (folder / "header.h").write_text('#include "inner.h"\n')
    (folder / "inner.h").write_text("// kept\n")
    before = (folder / output).read_text()
    result = run("good.cpp", "-include", "header.h", flag, output)
    assert (result.returncode, (folder / output).read_text()) == (2, before)
    assert "would overwrite an input" in result.stderr


def test_a_header_of_a_failed_compile_is_an_input_too(run, folder):
    (folder / "inner.h").write_text("// kept\n")
    (folder / "main.cpp").write_text('#include "inner.h"\n#error stop\n')
    assert run("main.cpp", "--sarif", "inner.h").returncode == 2
    assert (folder / "inner.h").read_text() == "// kept\n"


def test_no_output_is_replaced_unless_all_can_be(run, folder):
    (folder / "out.ptx").write_text("former")
    result = run("good.cpp", "-o", "out.ptx", "-MF", "absent/rule.d")
    assert (result.returncode, made_in(folder)) == (1, ["out.ptx"])
    assert "cannot write 'absent/rule.d'" in result.stderr
    assert (folder / "out.ptx").read_text() == "former"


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


def test_warning_flags(run):
    assert "[-Wignored-attributes]" in run("warned.cpp", "-Wall").stderr
    assert run("warned.cpp", "-w", "-Werror").stderr == ""
    assert run("warned.cpp", "-Wno-ignored-attributes", "-Wno-register").stderr == ""
    assert run("warned.cpp", "-Werror").returncode == 1
    assert "did you mean 'ignored-attributes'" in run("good.cpp", "-Wno-ignored-attribute").stderr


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


@pytest.mark.parametrize("arguments", [[SAXPY], ["-j2", SAXPY, "good.cpp"], ["--help"]])
def test_a_closed_pipe_is_quiet(folder, arguments, monkeypatch):
    monkeypatch.delenv("PYTHONUNBUFFERED", raising=False)
    reader, writer = os.pipe()
    os.close(reader)
    for _ in ("compiled", "replayed"):
        result = subprocess.run(
            [*COMMAND, *arguments], stdout=writer, stderr=subprocess.PIPE, timeout=120
        )
        assert (result.returncode, result.stderr) == (141, b"")
    os.close(writer)


def test_a_closed_standard_output_is_an_error():
    result = run_command(SAXPY, preexec_fn=lambda: os.close(1))
    assert result.returncode == 1
    assert result.stderr.startswith("sycl2ptx: error: cannot write")


@pytest.mark.parametrize(
    ("more", "send", "number"),
    [
        ([], os.killpg, signal.SIGINT),
        (["-j2", "good.cpp"], os.killpg, signal.SIGINT),
        (["-j2", "good.cpp"], os.kill, signal.SIGINT),
        (["-j2", "good.cpp"], os.kill, signal.SIGKILL),
    ],
    ids=["one file", "Ctrl-C under -j", "the command alone", "killed"],
)
def test_an_interrupt_is_quiet_and_leaves_no_process(folder, more, send, number):
    os.mkfifo("slow.cpp")
    with (
        subprocess.Popen(
            [*COMMAND, "slow.cpp", *more, "-o", "out"],
            stderr=subprocess.PIPE,
            process_group=0,
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        ) as process,
        open("slow.cpp", "w"),  # returns once the command has opened it too
    ):
        send(process.pid, number)
        # The pipe ends only when the last worker has.
        assert (process.communicate(timeout=120)[1], process.returncode) == (b"", -number)
    assert made_in(folder) == []


@pytest.mark.parametrize("locale", ["C.UTF-8", "C"])
def test_spaces_and_accents_in_any_locale(folder, locale):
    (home := folder / "mes idées").mkdir()
    (home / "größe.h").write_text("#define SIZE 4242\n", encoding="utf-8")
    source = '#include "größe.h"\n' + WARNED.replace("= 1;", "= SIZE + é;").replace("K>", "π>")
    (home / "naïve.cpp").write_text(source, encoding="utf-8")
    environment = os.environ | {"LC_ALL": locale}
    flags = ["-Dé=1", "--kernel", "π", "-MD", "-o", "mes idées/€.ptx"]
    result = run_command("mes idées/naïve.cpp", *flags, env=environment, encoding="utf-8")
    assert (result.returncode, result.stderr[:20]) == (0, "mes idées/naïve.cpp:")
    assert "4243" in (home / "€.ptx").read_text()
    assert "mes\\ idées/größe.h" in (home / "€.d").read_text(encoding="utf-8")


@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere arguments are always Unicode")
def test_an_accent_is_refused_where_python_would_misread_it(folder):
    legacy = os.environ | {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    refused = run_command("good.cpp", '-DNAME="é"', env=legacy)
    assert (refused.returncode, "set PYTHONUTF8=1" in refused.stderr) == (2, True)
    assert run_command("good.cpp", env=legacy).returncode == 0
    assert run_command("good.cpp", '-DNAME="é"', env=legacy | {"PYTHONUTF8": "1"}).returncode == 0
