"""What the pragmas on arithmetic and layout ask for. Each is honoured or refused.

A pragma that takes a liberty from the optimiser does so for its whole file. That is right for the
code outside its reach too, since no program may count on a liberty being taken.
"""

from __future__ import annotations

import re

from ...core.tuples import NamedTuple
from ..dialects import CONTRACT, FAST_MATH, NO_OVERFLOW
from ..errors import SourceError
from ..source import Token, Tokens, spell


class _Rule(NamedTuple):
    pattern: str  # for the pragma's tokens, with one space after each
    forbids: tuple[str, ...]


_GCC = r"GCC optimize .*[\" ,](-f)?"
_RULES = (
    _Rule(r"STDC FP_CONTRACT OFF|fp_contract \( off|clang fp .*contract \( off", (CONTRACT,)),
    _Rule(r"clang fp .*reassociate \( off", ("reassociate",)),
    _Rule(r"clang fp .*reciprocal \( off", ("reciprocal",)),
    _Rule(r"float_control \( precise (, on|\))", FAST_MATH),
    _Rule(r"float_control \( (strict|except , on)|fenv_access \( on", (*FAST_MATH, CONTRACT)),
    _Rule(r"STDC FENV_ACCESS ON|clang fp .*exceptions \( (strict|maytrap)", (*FAST_MATH, CONTRACT)),
    _Rule(_GCC + r"fp-contract=off", (CONTRACT,)),
    _Rule(_GCC + r"(wrapv|no-strict-overflow)", (NO_OVERFLOW,)),
    _Rule(_GCC + r"(no-\S*math|signed-zeros|(trapping|rounding)-math|signaling-nans)", FAST_MATH),
    _Rule(r"GCC optimize .*[\" ,]-?O?0\b|clang optimize off", (*FAST_MATH, CONTRACT)),
)
_REFUSED = (
    r"STDC FENV_ROUND (?!FE_TONEAREST|FE_DYNAMIC)",
    r"clang fp .*eval_method \( (?!source)|float_control \( (double|extended)",
    r"scalar_storage_order big|ms_struct on|(options )?align [=(] (?!natural|native|power|reset)",
    r"clang attribute .*(work_group|sub_group_size|packed|aligned|ms_struct)",
    _GCC + r"(single-precision-constant|short-enums|pack-struct|unsigned-char|trapv)",
)
_SUBJECTS = frozenset(
    """STDC GCC clang fp_contract float_control fenv_access scalar_storage_order ms_struct options
    align""".split()
)


def forbidden_by(directive: Token, line: Tokens) -> set[str]:
    """The liberties that the pragma takes away. Raises for one that we cannot obey."""
    if line[0].text not in _SUBJECTS or (line[1:] and line[1].text in ("diagnostic", "loop")):
        return set()
    words = "".join(f"{token.text} " for token in line)
    if any(re.match(pattern, words) for pattern in _REFUSED):
        raise SourceError(directive, f"'#pragma {spell(line)}' is not supported")
    return {name for rule in _RULES if re.match(rule.pattern, words) for name in rule.forbids}
