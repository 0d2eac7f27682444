"""The examples that run kernels, and the code in docs/running.md."""

import re
import runpy
from pathlib import Path

import pytest

import sycl2ptx

ROOT = Path(__file__).parent.parent.parent
EXAMPLES = ["tiled_matmul", "cooperative_reduction", "cluster_launch", "torch_softmax"]


@pytest.mark.parametrize("name", EXAMPLES)
def test_an_example_checks_its_own_result(name, capsys):
    if name.startswith("torch"):
        pytest.importorskip("torch")
    runpy.run_path(str(ROOT / "examples" / f"{name}.py"))
    assert "matches" in capsys.readouterr().out


@pytest.mark.parametrize("name", EXAMPLES)
def test_an_example_assembles_without_a_warning(name):
    program = sycl2ptx.compile_file(ROOT / "examples" / f"{name}.cpp")
    assert program.diagnostics == () and program.cubin.startswith(b"\x7fELF")


def test_the_manuals_code_prints_what_it_says(capsys):
    page, names = (ROOT / "docs/running.md").read_text(), {}
    for code in re.findall(r"```python\n(.*?)```", page, re.DOTALL):
        exec(code, names)
    printed = capsys.readouterr().out.splitlines()
    assert printed and [line for line in printed if line not in page] == []
