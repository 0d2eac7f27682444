"""Small sources, the command, and ways to read what the compiler made."""

import compileall
import re
import subprocess
import sys
from pathlib import Path

import pytest

import sycl2ptx

ROOT = Path(__file__).resolve().parents[2]
SAXPY = ROOT / "examples" / "saxpy.cpp"
COMMAND = [sys.executable, "-m", "sycl2ptx"]
HEADER = "#include <sycl/sycl.hpp>\nnamespace syclex = sycl::ext::oneapi::experimental;\n"

# The tests start the command often. Where Python is told to write no bytecode, as in many
# containers, each start would compile the compiler first.
for _folder in ("sycl2ptx", "core", "frontend", "lowering", "nvptx"):
    compileall.compile_dir(ROOT / _folder, quiet=2)


def lambda_kernel(attributes="", dimensions=1, *, body="*out = 1;", prelude="", properties="",
                  before_parameters=False):  # fmt: skip
    """A program with the one kernel `K`. With no dimensions it is a `single_task`."""
    parameters = f"(sycl::nd_item<{dimensions}> item)" if dimensions else "()"
    head = f"{attributes} {parameters}" if before_parameters else f"{parameters} {attributes}"
    arguments = ["range"] * bool(dimensions)
    arguments += [f"syclex::properties{{{properties}}}"] * bool(properties)
    arguments.append(f"[=] {head} {{ {body} }}")
    return f"""{HEADER}{prelude}
void run(sycl::queue &q, sycl::nd_range<{dimensions or 1}> range, unsigned *out) {{
  q.submit([&](sycl::handler &h) {{
    h.{"parallel_for" if dimensions else "single_task"}<class K>({", ".join(arguments)});
  }});
}}
"""


CALLER = lambda_kernel(body="*out = answer();", prelude="SYCL_EXTERNAL int answer();")
CALLEE = f"{HEADER}SYCL_EXTERNAL int answer() {{ return 4242; }}\n"


def errors_of(source, **options):
    with pytest.raises(sycl2ptx.CompileError) as caught:
        sycl2ptx.compile(source, **options)
    return [each for each in caught.value.diagnostics if each.severity == "error"]


def warnings_of(program):
    return [each for each in program.diagnostics if each.severity == "warning"]


def directives(ptx):
    """The launch bounds of the only kernel, with sizes padded to x, y and z."""
    found = {}
    pattern = r"^\.(maxntid|reqntid|minnctapersm|maxclusterrank) (.*)"
    for name, text in re.findall(pattern, ptx, re.MULTILINE):
        assert name not in found, f".{name} appears twice"
        numbers = [int(number) for number in text.split(",")]
        found[name] = [*numbers, 1, 1][:3] if name.endswith("ntid") else numbers[0]
    return found


def annotation_nodes(ir):
    """The key and value of each annotation node that holds exactly one pair."""
    nodes = re.findall(r'^!\d+ = !\{ptr @\w+, !"(\w+)", i32 (\d+)\}$', ir, re.MULTILINE)
    return [(key, int(value)) for key, value in nodes if key != "kernel"]


def entries(ptx):
    return re.findall(r"\.entry ([\w$]+)\(", ptx)


def run_command(*arguments, cwd=None, stdin="", **settings):
    return subprocess.run(
        [*COMMAND, *map(str, arguments)],
        cwd=cwd,
        input=stdin,
        capture_output=True,
        text=True,
        timeout=120,
        **settings,
    )
