import shutil
import subprocess
import sys

import pytest
from support.compiling import ROOT, lambda_kernel

pytestmark = pytest.mark.skipif(not shutil.which("make"), reason="make is missing")

NVCC = """#!/bin/sh
echo "$@" >>"$0.log"
for last; do :; done
printf '.version 7.8\\n.target sm_90\\n.address_size 64\\n.entry k() { ret; }\\n' >"$last"
"""
FILES = {
    "a/main.cpp": lambda_kernel(),
    "a/host.cpp": "int main() { return 0; }\n",
    "b/Makefile": "all:\n\tnvcc -O3 -DN=4 --use_fast_math main.cu helper.cpp\n",
    "b/main.cu": "",
    "b/helper.cpp": "",
    "broken/main.cpp": lambda_kernel(body="*out = missing;"),
    "nvcc": NVCC,
}


def test_pairs_are_compared_in_rounds(tmp_path):
    for name, text in FILES.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(text)
    (tmp_path / "nvcc").chmod(0o755)
    folders = [tmp_path / name for name in ("a", "b", "broken", "b")]
    options = ["--nvcc", tmp_path / "nvcc", "--markdown", "--rounds=2"]
    command = [sys.executable, "-m", "benchmarks.corpus.twins", *options, *folders]
    printed = subprocess.check_output(command, cwd=ROOT, text=True)

    assert "left out broken: broken.sycl2ptx failed on main.cpp" in printed
    assert "| a | 1 / 1 |" in printed
    assert "more than nvcc's: none" in printed
    calls = (tmp_path / "nvcc.log").read_text().splitlines()
    assert len(calls) == 3  # the broken pair is given up in its first round
    assert calls[0].startswith("-ptx -arch=sm_90 -D N=4 --use_fast_math main.cu -o ")
