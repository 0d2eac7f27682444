"""Golden IR, PTX and diagnostics. pytest runs these too; alone: `lit -v lit`."""

import os
import shlex
import sys
from pathlib import Path

import lit.formats

from sycl2ptx.nvptx.toolkit import ptxas_path

config, lit_config = globals()["config"], globals()["lit_config"]
here = Path(__file__).resolve().parent
python = shlex.quote(sys.executable)

config.name = "sycl2ptx"
config.suffixes = [".cpp", ".ll"]
config.test_format = lit.formats.ShTest()
config.test_source_root = str(here)
config.test_exec_root = lit_config.params.get("scratch") or str(here.parent / "build" / "lit")
config.environment.update(os.environ)
config.substitutions += [
    ("%sycl2ptx", f"{python} -m sycl2ptx"),
    ("%ptxas", f"{shlex.quote(str(ptxas_path()))} -o %t.cubin"),
    ("%examples", shlex.quote(str(here.parent / "examples"))),
    (r"\bFileCheck\b", f"{python} {shlex.quote(str(here / 'strict_filecheck.py'))}"),
]
