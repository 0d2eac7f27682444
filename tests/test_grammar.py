"""The grammar has one conflict, and our loop over Lark's tables parses as Lark itself does."""

import logging
import re
from collections import defaultdict
from functools import cache
from math import inf

import lark
import pytest
from hypothesis import note
from support.language import share_accepted

from sycl2ptx.frontend.errors import SourceError
from sycl2ptx.frontend.source import Source, Token
from sycl2ptx.frontend.syntax import parser, tables

SETTINGS = {"parser": "lalr", "lexer": "basic", "start": tables.START_SYMBOLS}
SOURCE = Source("test.cpp", "")


def test_the_dangling_else_is_the_only_conflict(caplog):
    """Lark resolves a shift/reduce conflict silently, so each one is pinned here."""
    with caplog.at_level(logging.DEBUG, logger="lark"):
        lark.Lark.open(tables.GRAMMAR_PATH, **SETTINGS, debug=True)
    assert set(re.findall(r"conflict for terminal (\w+)", caplog.text)) == {"ELSE"}


@cache
def larks_parser():
    return lark.Lark.open(tables.GRAMMAR_PATH, **SETTINGS, propagate_positions=True)


@cache
def alternatives():
    """The right-hand sides of each symbol's rules. The first is the shortest way to terminals."""
    found, heights = defaultdict(list), {}
    for rule in larks_parser().rules:
        found[rule.origin.name].append([symbol.name for symbol in rule.expansion])

    def height(symbols):
        return max((heights.get(each, inf) for each in symbols if each in found), default=0) + 1

    for _ in found:
        heights |= {name: min(map(height, sides)) for name, sides in found.items()}
    return {name: sorted(sides, key=height) for name, sides in found.items()}


def sentence(start, random):
    """The names of the terminals of a random derivation."""
    symbols, steps = [start], 0
    while places := [n for n, symbol in enumerate(symbols) if symbol in alternatives()]:
        steps += 1
        place = random.choice(places)
        sides = alternatives()[symbols[place]]
        # An operand lies fifteen rules deep, so most steps must take the shortest way to reach it.
        is_free = steps < 300 and random.random() < max(0.25, 1 / len(places))
        symbols[place : place + 1] = random.choice(sides) if is_free else sides[0]
    return symbols


def larks_result(start, names):
    """The tree, or else the position of the terminal that was refused."""
    parsing = larks_parser().parse_interactive("", start=start)
    for position, name in enumerate([*names, "$END"]):
        try:
            tree = parsing.feed_token(lark.Token(name, name, position))
        except lark.UnexpectedToken:
            return min(position, len(names) - 1)
    return tree


def our_result(start, names):
    spelling = {each.name: each.pattern.value for each in larks_parser().terminals}
    kinds = [spelling.get(name, name) for name in names]
    tokens = [Token(kind, kind, SOURCE, position, False) for position, kind in enumerate(kinds)]
    terminals = [(token.kind, token, token) for token in tokens]
    try:
        return parser.parse(start, terminals, Token("", "", SOURCE, -1, False))
    except SourceError as error:
        return error.token.offset


def assert_same_tree(ours, larks):
    if isinstance(larks, lark.Token):
        assert ours.offset == larks.start_pos
        return
    assert ours.kind == larks.data
    assert larks.meta.empty or ours.token.offset == larks.meta.start_pos
    for pair in zip(ours.children, larks.children, strict=True):
        assert_same_tree(*pair)


@pytest.mark.parametrize("start", tables.START_SYMBOLS)
def test_we_give_larks_tree_or_refuse_the_same_terminal(start):
    def attempt(random):
        names = sentence(start, random)
        if random.random() < 0.4:  # insert, delete or replace a terminal
            place = random.randint(0, len(names))
            strangers = sentence(random.choice([start, "expression"]), random) or ["NAME"]
            new = random.choices(strangers, k=random.randint(0, 1))
            names[place : place + random.randint(0, 1)] = new
        note(" ".join(names))
        ours, larks = our_result(start, names), larks_result(start, names)
        if is_refused := isinstance(larks, int):
            assert ours == larks
        else:
            assert_same_tree(ours, larks)
        return not is_refused

    assert 0.5 < share_accepted(attempt, examples=200) < 0.95
