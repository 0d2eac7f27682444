"""Builds and runs whole programs, as a user would."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

CXX = str(Path(sys.executable).with_name("sycl2ptx-cxx"))
PROGRAMS = Path(__file__).parents[1] / "whole_programs" / "programs"

needs_clang = pytest.mark.skipif(not shutil.which("clang++"), reason="there is no clang++")


class Builder:
    """Works in one folder. All builders share a cache, so that the runtime is compiled once."""

    def __init__(self, folder, cache):
        self.folder = folder
        outside = {k: v for k, v in os.environ.items() if not k.startswith(("SYCL2PTX", "ONEAPI"))}
        self.environment = outside | {"SYCL2PTX_CACHE_DIR": str(cache), "SYCL2PTX_DEVICE": "cpu"}

    def write(self, **files):
        """`main_cpp=...` writes main.cpp."""
        for name, text in files.items():
            (self.folder / ".".join(name.rsplit("_", 1))).write_text(text)

    def attempt(self, *command, gpu=None, **variables):
        """A variable that is None is unset. With a `simulator.driver.Driver` it runs on that."""
        variables = self.environment | ({"SYCL2PTX_DEVICE": "cuda"} if gpu else {}) | variables
        environment = {k: v for k, v in variables.items() if v is not None}
        words = [str(each) for each in command]
        if gpu:
            return gpu.run(words, env=environment, cwd=self.folder)
        return subprocess.run(
            words, cwd=self.folder, env=environment, capture_output=True, text=True
        )

    def run(self, *command, **variables):
        """Gives its output, and fails the test if it fails or complains."""
        done = self.attempt(*command, **variables)
        assert (done.returncode, done.stderr) == (0, ""), done.stdout + done.stderr
        return done.stdout

    def cxx(self, *arguments, **variables):
        return self.run(CXX, *arguments, **variables)

    def refusal(self, *arguments, **variables):
        done = self.attempt(CXX, *arguments, **variables)
        assert done.returncode == 1 and "internal compiler error" not in done.stderr, done.stderr
        return done.stderr

    def output_of(self, source, *flags):
        """Builds this text, and runs it."""
        self.write(main_cpp=source)
        self.cxx("main.cpp", "-o", "main", *flags)
        return self.run("./main")
