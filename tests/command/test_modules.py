"""Each kernel is compiled alone, and a file gives one module all the same."""

import os
import pty
import re
import subprocess
import sys

import pytest

import sycl2ptx
from sycl2ptx.compiling import pipeline
from sycl2ptx.nvptx.joining import joined

SOURCE = """#include <sycl/sycl.hpp>
constexpr int table[] = {3, 1, 4, 1, 5, 9, 2, 6};
[[gnu::noinline]] int scaled(int x, int by) { return x * by + table[x & 7]; }
template <int N> void run(sycl::queue &q, int *p, double *x, const int **seen) {
  q.parallel_for(sycl::nd_range<1>(32, 32), [=](sycl::nd_item<1> item) {
    int i = item.get_global_id(0);
    p[i] = sycl::reduce_over_group(item.get_group(), scaled(p[i], N), sycl::plus<>());
    x[i] = sycl::sin(x[i]);
    seen[N] = table;
    sycl::ext::oneapi::experimental::printf("%d", N);
  });
}
void all(sycl::queue &q, int *p, double *x, const int **seen) {
  run<1>(q, p, x, seen), run<2>(q, p, x, seen), run<3>(q, p, x, seen);
}"""


def test_kernels_share_their_constants_and_keep_their_functions():
    program = sycl2ptx.compile(SOURCE)
    ptx = program.ptx
    assert re.findall(r"\.entry (\w+)", ptx) == [each.symbol for each in program.kernels.values()]
    assert len(re.findall(r"(?m)^\.global .*c_table", ptx)) == 1
    assert ptx.count(".extern .func") == ptx.count(".version") == 1
    for number, body in enumerate(ptx.split(".entry")[1:]):
        called = re.findall(r"call\.uni .*?([\w$]*scaled[\w$]*)", body.partition("\n}")[0])
        assert called[0].endswith(f"$part{number}") == bool(number)
    assert program.cubin.startswith(b"\x7fELF")


LAUNCHED_TWICE = """#include <sycl/sycl.hpp>
void work(sycl::nd_item<1> item, int *p) { p[item.get_global_id(0)] += 7; }
void all(sycl::queue &q, sycl::nd_range<1> sizes, int *p) {
  q.parallel_for<class a>(sizes, [=](sycl::nd_item<1> item) { work(item, p); asm("// 1"); });
  q.parallel_for<class a_a>(sizes, [=](sycl::nd_item<1> item) %s { work(item, p); asm("// %s"); });
}"""


@pytest.mark.parametrize(
    ("difference", "compiles"),
    [(("", "1"), 1), (("", "1 ; at 2"), 2), (("[[intel::max_work_group_size(1, 1, 8)]]", "1"), 2)],
)
def test_kernels_with_the_same_code_are_compiled_once(monkeypatch, difference, compiles):
    together, apart = (sycl2ptx.compile(LAUNCHED_TWICE % difference, cache=False) for _ in "12")
    expected = joined([each.ptx for each in apart.kernels.values()])
    to_ptx, calls = pipeline.to_ptx, []
    monkeypatch.setattr(pipeline, "to_ptx", lambda *given: calls.append(1) or to_ptx(*given))
    assert (together.ptx, len(calls)) == (expected, compiles)


def module(version, declaration, body=""):
    header = f".version {version}\n.target sm_90\n.address_size 64\n"
    return f"{header}{declaration}\n.visible .entry k()\n{{\n{body}\n}}\n"


def test_the_module_meets_the_needs_of_each_part():
    table, inline = ".global .align {} .b8 t[2] = {{1, 2}};", ".shared .b8 own[4];"
    ptx = joined([module("8.1", table.format(16), inline), module("7.8", table.format(1), inline)])
    assert ptx.startswith(".version 8.1")
    assert re.findall(r"\.global .*", ptx) == [table.format(16)]
    assert ptx.count(f"{{\n{inline}") == 2


def test_parts_that_disagree_on_a_name_are_not_joined():
    assert joined([module("7.8", f".global .align 4 .u32 t = {n};") for n in (1, 2)]) is None


@pytest.mark.parametrize("seconds", [0.001, 1000])
def test_a_long_compile_shows_its_progress_on_a_terminal(tmp_path, seconds):
    (tmp_path / "k.cpp").write_text(SOURCE)
    script = f"""from sycl2ptx.support import status_line
status_line.QUIET_SECONDS = {seconds}
from sycl2ptx.cli import main_and_exit; main_and_exit()"""
    screen, terminal = pty.openpty()
    command = [sys.executable, "-c", script, "--no-cache", "k.cpp", "--emit", "llvm", "-o", "k.ll"]
    environment = os.environ | {"TERM": "xterm"}
    subprocess.run(command, cwd=tmp_path, stderr=terminal, env=environment, check=True)
    os.write(terminal, b"$")
    shown = b""
    while not shown.endswith(b"$"):
        shown += os.read(screen, 4096)
    os.close(screen)
    os.close(terminal)
    lines = rb"(\r\x1b\[Ksycl2ptx: [a-z ]+(, \d+%)? \(\d+ s\))+\r\x1b\[K" if seconds < 1 else b""
    assert re.fullmatch(lines + rb"\$", shown)
