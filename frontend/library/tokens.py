"""A library file's tokens. A header's are kept on disk, folded, as they are slow to preprocess."""

from __future__ import annotations

import marshal

from ...core.derived_cache import cached
from ..diagnostics import Reporter
from ..preprocess import preprocessor
from ..preprocess.inclusion.headers import read_library_file
from ..source import Source, Token, Tokens
from ..syntax import sealing

# Library tokens come before all of the user's, so our code never sees a user's name but by ADL.
_FIRST_ORDER = -(1 << 40)
_WHOLE = 0  # among the orders of a header's FOLDED tokens

_pieces: dict[Source, dict[int, bytes]] = {}


def sealed(source: Source) -> Tokens:
    reporter = Reporter()
    tokens = sealing.seal(preprocessor.Preprocessor(reporter).run(source), _FIRST_ORDER)
    assert not reporter.diagnostics, reporter.diagnostics
    return tokens


def of_header(name: str) -> Tokens:
    """Folded: see folding.py."""
    source = read_library_file(name)
    _pieces[source] = cached(name, lambda: _pieces_of(source))
    return _unpacked(source, _WHOLE)


def unfolded(folded: Token) -> Tokens:
    return _unpacked(folded.source, folded.order)


def _pieces_of(source: Source) -> dict[int, bytes]:
    from .folding import Folds, fold

    folds: Folds = {}
    whole = fold(sealed(source), folds)
    return {_WHOLE: _packed(whole)} | {at.order: _packed(each) for at, each in folds.items()}


def _packed(tokens: Tokens) -> bytes:
    return marshal.dumps([(t.kind, t.text, t.offset, t.spaced, t.order, t.width) for t in tokens])


def _unpacked(source: Source, piece: int) -> Tokens:
    tokens = []
    for kind, text, offset, spaced, order, width in marshal.loads(_pieces[source][piece]):
        tokens.append(token := Token(kind, text, source, offset, spaced))
        token.order, token.width = order, width
    return tokens
