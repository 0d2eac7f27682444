import json
import shutil
import subprocess
import sys

import pytest
from support.compiling import CALLEE, CALLER, ROOT, lambda_kernel

pytestmark = pytest.mark.skipif(not shutil.which("make"), reason="make is missing")

HOST_ONLY = "int main() { return 0; }\n"
FILES = {
    "built/Makefile": "all:\n\tcd src && $(CXX) -I ../include -DSIZE=4 \\\n\t-c kernel.cpp\n"
    "\t$(CXX) main.cpp -o main\n",
    "built/include/value.h": "constexpr int value = SIZE;\n",
    "built/src/kernel.cpp": lambda_kernel(body="*out = value;", prelude="#include <value.h>"),
    "built/main.cpp": HOST_ONLY,
    "built/not_built.cpp": lambda_kernel(body="*out = missing;"),
    "plain/main.cpp": lambda_kernel(),
    "split/main.cpp": CALLER,
    "split/answer.cpp": CALLEE,
    "half_broken/good.cpp": lambda_kernel(),
    "half_broken/main.cpp": lambda_kernel(body="*out = missing;"),
    "host_only/main.cpp": HOST_ONLY,
    "refused_by_ptxas/main.cpp": lambda_kernel(
        body="auto huge = sycl::ext::oneapi::group_local_memory<int[1 << 20]>(item.get_group());"
        "(*huge)[out[0]] = 1; *out = (*huge)[out[1]];"
    ),
}


def run_corpus(folder, *arguments):
    command = [sys.executable, "-m", "benchmarks.corpus", *arguments, "--json", folder / "out.json"]
    printed = subprocess.check_output(command, cwd=ROOT, text=True)
    programs = json.loads((folder / "out.json").read_text())["programs"]
    return printed, {each["folder"].rpartition("/")[2]: each for each in programs}


def test_verdicts_and_a_retry(tmp_path):
    for name, text in FILES.items():
        (tmp_path / "corpus" / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / "corpus" / name).write_text(text)

    printed, first = run_corpus(tmp_path, tmp_path / "corpus")
    failed = [name for name, each in first.items() if each["failures"]]
    assert failed == ["half_broken", "refused_by_ptxas"]
    assert [name for name, each in first.items() if each["is_linked"]] == ["split"]
    assert "no kernel was found in 1: host_only" in printed
    assert (first["built"]["sources"], first["built"]["kernels"]) == (2, 1)
    assert "ptxas" in first["refused_by_ptxas"]["failures"][0]["message"]
    assert "half_broken: main.cpp:6:" in printed
    assert "3 of 6 programs pass" in printed

    (tmp_path / "corpus/half_broken/main.cpp").write_text(HOST_ONLY)
    printed, second = run_corpus(tmp_path, "--retry", tmp_path / "out.json")
    assert second["built"] == first["built"]
    assert "4 of 6 programs pass" in printed
    assert "3 of these results were carried over" in printed


def test_whole_programs_are_judged_by_what_they_print_and_how_they_end(tmp_path):
    recipes = {  # the build, and the run
        "broken": ("echo 'a.cpp:1:2: error: no luck'; false", "true"),
        "crashing": ("true", "echo PASS; echo lost; false"),
        "endless": ("true", "while true; do :; done"),
        "launched": ("true", "false"),
        "quiet": ("true", "true"),
        "wrong": ("true", "echo PASS; echo FAIL"),
    }
    for name, (build, run) in recipes.items():
        (folder := tmp_path / "corpus" / name).mkdir(parents=True)
        (folder / "Makefile").write_text(f"all:\n\t{build}\nrun:\n\t{run}\n")
    (tmp_path / "commands.json").write_text(json.dumps({"launched": "echo $WORD"}))
    command = [sys.executable, "-m", "benchmarks.corpus.whole", tmp_path / "corpus"]
    command += ["--commands", tmp_path / "commands.json", "--launcher", "env WORD=PASS"]
    command += ["--run-timeout", "1", "--keep", tmp_path / "kept"]
    printed = subprocess.check_output(command, cwd=ROOT, text=True)

    verdicts = [line.split()[0] for line in printed.splitlines()[: len(recipes)]]
    assert verdicts == ["unbuilt", "failed", "timeout", "passed", "ran", "failed"]
    assert "broken: a.cpp:1:2: no luck" in printed and "crashing: : lost" in printed
    assert (tmp_path / "kept/wrong/run.log").read_text() == "PASS\nFAIL\n"
