"""The specification of generated code and diagnostics. docs/testing.md explains it."""

import os
import shlex
import sys
from pathlib import Path

import lit.formats
from lit.TestingConfig import SubstituteCaptures

from sycl2ptx.nvptx.toolkit import ptxas_path

config, lit_config = globals()["config"], globals()["lit_config"]
here = Path(__file__).resolve().parent
python = shlex.quote(sys.executable)

# `%ptx(ARCH FLAGS)` prints the test's own PTX, and fails on any warning of ours or of ptxas.
# A plain `cat` would be lit's own, which starts another Python.
ASSEMBLED_PTX = SubstituteCaptures(
    r"%sycl2ptx %s -Werror --arch \1\2 -o %t.ptx"
    r" && %ptxas -arch=\1 --warning-as-error %t.ptx && /bin/cat %t.ptx"
)
BOUNDS = "maxntid|reqntid|minctasm|minnctapersm|maxclusterrank|maxnreg"

config.name = "sycl2ptx"
config.suffixes = [".cpp", ".ll"]
config.excludes = ["Inputs"]
config.test_format = lit.formats.ShTest()
config.test_source_root = str(here)
config.test_exec_root = lit_config.params.get("scratch") or str(here.parent / "build" / "lit")
# Each RUN line compiles anew. Only then do its diagnostics always come before its output.
config.environment.update(os.environ, SYCL2PTX_CACHE="0")
config.substitutions += [
    (r"%ptx\((\w+)([^)]*)\)", ASSEMBLED_PTX),
    ("%sycl2ptx", f"{python} -m sycl2ptx"),
    ("%ptxas", f"{shlex.quote(str(ptxas_path()))} -o %t.cubin"),
    ("%examples", shlex.quote(str(here.parent / "examples"))),
    ("%no-other-bounds", f"--implicit-check-not='{{{{{BOUNDS}}}}}'"),
    ("%no-other-diagnostics", "--implicit-check-not='{{(error|warning|note): }}'"),
    (r"\bFileCheck\b", f"{python} {shlex.quote(str(here / 'strict_filecheck.py'))}"),
]
