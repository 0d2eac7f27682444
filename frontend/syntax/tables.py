"""Has Lark build the grammar's LALR tables, and keeps them as plain data.

Importing Lark and loading its own pickled cache takes longer than compiling a small kernel, so
Lark is imported only when the grammar has changed.
"""

from __future__ import annotations

import os
from functools import cache
from typing import Any, TypedDict

from ...core import stamps
from ...core.derived_cache import cached

GRAMMAR_PATH = os.path.join(os.path.dirname(__file__), "grammar.lark")
START_SYMBOLS = ["block", "expression", "template_argument", "type_id", "variable_initializer"]


Rule = tuple[str, int, list[int], str, bool]


class Tables(TypedDict):
    # For each state, by symbol: the next state, or ~n to reduce by rule n.
    actions: list[dict[str, int]]
    # The symbol that a rule makes, its length, the positions that it keeps, and the node's kind:
    # "" passes its only child on, and "_" splices its children into the parent. The last says that
    # the kept positions are neighbours, and that none of them is spliced.
    rules: list[Rule]
    start_states: dict[str, int]
    end_states: dict[str, int]


@cache
def load() -> Tables:
    return cached("grammar", _build, stamps.of_lark())


def _build() -> Tables:
    from lark import Lark
    from lark.parsers.lalr_analysis import Shift

    lark = Lark.open(GRAMMAR_PATH, parser="lalr", lexer="basic", start=START_SYMBOLS)
    table = lark.parse_interactive("", start="block").parser_state.parse_conf.parse_table
    spelling = {terminal.name: terminal.pattern.value for terminal in lark.terminals}
    numbers = {rule: number for number, rule in enumerate(lark.rules)}
    actions = [
        {
            str(spelling.get(symbol, symbol)): target if action is Shift else ~numbers[target]
            for symbol, (action, target) in table.states[state].items()
        }
        for state in range(len(table.states))
    ]
    return {
        "actions": actions,
        "rules": [_describe(rule) for rule in lark.rules],
        "start_states": table.start_states,
        "end_states": table.end_states,
    }


def _describe(rule: Any) -> Rule:
    kept = [
        position
        for position, symbol in enumerate(rule.expansion)
        if rule.options.keep_all_tokens or not (symbol.is_term and symbol.filter_out)
    ]
    name = str(rule.origin.name)
    passes_on = rule.options.expand1 and len(rule.expansion) == 1
    kind = rule.alias or ("_" if name.startswith("_") else "" if passes_on else name)
    parts = [rule.expansion[position] for position in kept]
    splices = any(not part.is_term and part.name.startswith("_") for part in parts)
    is_slice = bool(kept) and kept[-1] - kept[0] < len(kept) and not splices and kind != "_"
    return name, len(rule.expansion), kept, str(kind), is_slice
