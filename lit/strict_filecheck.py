"""FileCheck for our tests: PyPI's `filecheck`, less the ways in which that passes unchecked.

Usage: strict_filecheck.py FILE [--check-prefixes=A,B] < INPUT

A check of a whole file's diagnostics writes `[[# @LINE + 1]]`, with exactly those spaces, and a
`CHECK-NOT` where LLVM's FileCheck would take `--implicit-check-not`.
"""

import argparse
import re
import sys
from pathlib import Path

from filecheck.main import main as filecheck

KINDS = re.compile(r"(-(DAG|COUNT-\d+|NOT|EMPTY|NEXT|SAME|LABEL))?(\{LITERAL\})?")


def faults(text: str, prefixes: list[str]) -> list[str]:
    """The reasons why some check in `text` would be skipped."""
    invocations = re.findall(r"\bFileCheck %s(?: --check-prefix(?:es)?=([\w,]+))?", text)
    in_use = {prefix for given in invocations for prefix in (given or "CHECK").split(",")}
    checks = re.findall(r"(?://|^;)\s*(?!RUN:|COM:)([A-Z][A-Z0-9]+)(\S*?\s*):", text, re.MULTILINE)
    found = [f"nothing checks the prefix {p}" for p in prefixes if p not in dict(checks)]
    for prefix, kind in checks:
        if prefix not in in_use:
            found.append(f"no RUN line uses the prefix {prefix}")
        if not KINDS.fullmatch(kind):
            found.append(f"'{prefix}{kind}:' is no directive")
    return found


def main() -> None:
    parser = argparse.ArgumentParser(allow_abbrev=False)  # filecheck's own ignores what it lacks
    parser.add_argument("file", type=Path)
    parser.add_argument("--check-prefixes", "--check-prefix", default="CHECK")
    arguments = parser.parse_args()
    prefixes = arguments.check_prefixes
    if found := faults(arguments.file.read_text(encoding="utf-8"), prefixes.split(",")):
        sys.exit("\n".join(f"{arguments.file}: error: {fault}" for fault in found))
    filecheck(["filecheck", str(arguments.file), f"--check-prefixes={prefixes}"])


if __name__ == "__main__":
    main()
