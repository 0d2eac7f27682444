"""What we do not compile gets an error at its place: never code, and never a traceback."""

import re
import subprocess
from pathlib import Path
from typing import NamedTuple

import pytest
from support.compiling import errors_of
from support.language import GXX, as_kernel, needs_gxx


class Row(NamedTuple):
    words: str
    declarations: str
    statements: str

    @property
    def source(self):
        """The row's own text is on lines 1 and 3."""
        return f"""{self.declarations}
            void entry(unsigned long *data) {{ int x = *data, *p = &x; const int k = 1; float f = x;
              {self.statements}
              *data = x + f;
            }}"""


def read_table(name):
    lines = Path(__file__).with_name(name).read_text().splitlines()
    rows = [line.split("|", 2) for line in lines if line and not line.startswith("#")]
    return [Row(*map(str.strip, row)) for row in rows]


INVALID, UNSUPPORTED = read_table("invalid.txt"), read_table("unsupported.txt")


@pytest.mark.parametrize("row", INVALID + UNSUPPORTED, ids=lambda row: " ".join(row[1:]).strip())
def test_it_is_refused_at_its_place(row):
    first = errors_of(as_kernel(row.source), cache=False)[0]
    assert row.words
    assert row.words in first.message
    assert first.line in (1, 3)
    assert first.column > 0


def rejected_by_gxx(rows, folder, *flags):
    files = [f"{number}.cpp" for number in range(len(rows))]
    for file, row in zip(files, rows, strict=True):
        (folder / file).write_text(row.source)
    command = [*GXX, *flags, "-fsyntax-only", "-ftemplate-depth=50", *files]
    messages = subprocess.run(command, cwd=folder, capture_output=True, text=True).stderr
    numbers = re.findall(r"^(\d+)\.cpp:[\d:]+ (?:fatal )?error", messages, re.MULTILINE)
    return [rows[number] for number in sorted(set(map(int, numbers)))]


@needs_gxx
def test_gxx_rejects_what_we_call_invalid(tmp_path):
    assert rejected_by_gxx(INVALID, tmp_path, "-pedantic-errors") == INVALID


@needs_gxx
def test_gxx_accepts_what_we_call_unsupported(tmp_path):
    assert rejected_by_gxx(UNSUPPORTED, tmp_path) == []
