"""FileCheck for our tests: PyPI's `filecheck`, made as strict as LLVM's.

Usage: strict_filecheck.py FILE [--check-prefixes=A,B] [--implicit-check-not=PATTERN]... < INPUT

`filecheck` ignores the options that it lacks, a misspelt directive and a prefix without checks.
Each is an error here. It also lacks `--implicit-check-not`, which this file adds.
"""

import argparse
import re
import sys
from pathlib import Path

from filecheck.finput import FInput
from filecheck.matcher import Matcher
from filecheck.options import parse_argv_options
from filecheck.parser import Parser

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


class RecordingMatcher(Matcher):
    """Remembers which parts of the input the checks matched."""

    def __post_init__(self):
        super().__post_init__()
        self.matched = []

    def capture_results(self, match, capture, op):
        self.matched.append(range(*match.span()))
        super().capture_results(match, capture, op)

    def check_label(self, op):
        label_start = self.file.range.end
        super().check_label(op)
        self.matched.append(range(label_start, self.file.range.start))

    def unmatched_lines_with(self, pattern: str) -> list[str]:
        """`pattern` is plain text, with regular expressions between {{ and }}."""
        parts = enumerate(re.split(r"\{\{(.*?)\}\}", pattern))
        regex = "".join(f"(?:{part})" if index % 2 else re.escape(part) for index, part in parts)
        text = self.file.content
        return [
            text.split("\n")[text.count("\n", 0, found.start())].strip()
            for found in re.finditer(regex, text, re.MULTILINE)
            if not any(found.start() in span for span in self.matched)
        ]


def main() -> None:
    parser = argparse.ArgumentParser(allow_abbrev=False)
    parser.add_argument("file", type=Path)
    parser.add_argument("--check-prefixes", "--check-prefix", default="CHECK")
    parser.add_argument("--implicit-check-not", action="append", default=[])
    arguments = parser.parse_args()
    file, prefixes = arguments.file, arguments.check_prefixes

    def fail_on(errors: list[str]) -> None:
        if errors:
            sys.exit("\n".join(f"{file}: error: {error}" for error in errors))

    fail_on(faults(file.read_text(encoding="utf-8"), prefixes.split(",")))
    options = parse_argv_options(["filecheck", str(file), f"--check-prefixes={prefixes}"])
    matcher = RecordingMatcher(options, FInput.from_opts(options), Parser.from_opts(options))
    if status := matcher.run():
        sys.exit(status)
    for pattern in arguments.implicit_check_not:
        fail_on([f"no check expects '{line}'" for line in matcher.unmatched_lines_with(pattern)])


if __name__ == "__main__":
    main()
