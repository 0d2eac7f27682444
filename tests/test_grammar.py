"""Lark resolves a shift/reduce conflict silently, so each one is pinned here."""

import logging
import re
from pathlib import Path

import lark

from sycl2ptx.frontend.syntax import tables


def test_the_dangling_else_is_the_only_conflict(caplog):
    grammar = Path(tables.GRAMMAR_PATH).read_text()
    with caplog.at_level(logging.DEBUG, logger="lark"):
        lark.Lark(grammar, parser="lalr", lexer="basic", start=tables.START_SYMBOLS, debug=True)
    assert set(re.findall(r"conflict for terminal (\w+)", caplog.text)) == {"ELSE"}
