"""Compiles the jobs on standard input for replay.py, with the compiler that PYTHONPATH names."""

import json
import os
import sys
from pathlib import Path
from typing import Any

import sycl2ptx


def _outcome(sources: list[str], **keywords: Any) -> str:
    """Returns the errors as comments, followed by the PTX of the kernels that compile."""
    try:
        program = sycl2ptx.compile_file(*sources, keep_going=True, cache=False, **keywords)
        diagnostics, ptx = program.diagnostics, program.ptx
    except sycl2ptx.CompileError as error:
        diagnostics, ptx = error.diagnostics, ""
    except sycl2ptx.Error as error:
        return f"// {type(error).__name__}\n"
    errors = [each for each in diagnostics if each.severity == "error"]
    return "".join(f"// {each.file}:{each.line}: {each.message!a}\n" for each in errors) + ptx


def main() -> None:
    if not Path(sycl2ptx.__file__).is_relative_to(os.environ["PYTHONPATH"]):
        sys.exit(f"{sycl2ptx.__file__} hides the compiler that is to be compared")
    for job in json.load(sys.stdin):
        output = Path(sys.argv[1], f"{job.pop('name')}.ptx")
        os.chdir(job.pop("folder"))
        output.write_text(_outcome(**job))


if __name__ == "__main__":
    main()
