"""A library file's tokens. A header's are kept on disk, as they are slow to preprocess."""

from __future__ import annotations

from ...core.derived_cache import cached
from ..diagnostics import Reporter
from ..preprocess import preprocessor
from ..preprocess.inclusion.headers import read_library_file
from ..source import Source, Token, Tokens
from ..syntax import sealing

# Library tokens come before all of the user's, so our code never sees a user's name but by ADL.
_FIRST_ORDER = -(1 << 40)


def sealed(source: Source) -> Tokens:
    reporter = Reporter()
    tokens = sealing.seal(preprocessor.Preprocessor(reporter).run(source), _FIRST_ORDER)
    assert not reporter.diagnostics, reporter.diagnostics
    return tokens


def of_header(name: str) -> Tokens:
    source = read_library_file(name)

    def rows() -> list[tuple[str, str, int, bool, int]]:
        return [(t.kind, t.text, t.offset, t.spaced, t.width) for t in sealed(source)]

    tokens = []
    stored = cached(name, rows)
    for order, (kind, text, offset, spaced, width) in enumerate(stored, _FIRST_ORDER):
        tokens.append(token := Token(kind, text, source, offset, spaced))
        token.order, token.width = order, width
    return tokens
