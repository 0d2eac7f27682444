"""Damages the hand-written cases, as a slip of the hand would."""

import re
from functools import cache

from support.language import CASE_FILES

_CASE = re.compile(r"^namespace (\w+) \{\n.*?^\}\n(?=\n|\Z)", re.MULTILINE | re.DOTALL)
_TOKEN = re.compile(r"""\w+|"[^"\n]*"|'[^'\n]*'|\.\.\.|::|->|\+\+|--|&&|\|\||[-+*<>=!]=|\S""")
_BRACKETS = set("()[]{}")


@cache
def single_cases():
    """Each case's name, and its file without the other cases."""
    found = []
    for path in CASE_FILES:
        text = path.read_text()
        shared = _CASE.sub("", text)
        found += [(match[1], shared + match[0]) for match in _CASE.finditer(text)]
    return found


def mutated(text, random):
    """Deletes, doubles, swaps or replaces a token or two of the case at the end of `text`."""
    for _ in range(random.randint(1, 2)):
        start = text.index(
            "\n", list(re.finditer(r"^namespace \w+ \{$", text, re.MULTILINE))[-1].end()
        )
        tokens = list(_TOKEN.finditer(text, start))
        if random.random() < 0.9:  # an unmatched bracket never gets past the outline
            tokens = [each for each in tokens if each[0] not in _BRACKETS]
        index = random.randrange(len(tokens) - 1)
        token, following = tokens[index : index + 2]
        before, between = text[: token.start()], text[token.end() : following.start()]
        first, second = random.choice([
            ("", following[0]),
            (f"{token[0]} {token[0]}", following[0]),
            (following[0], token[0]),
            (random.choice(tokens)[0], following[0]),
        ])  # fmt: skip
        text = f"{before} {first} {between} {second} {text[following.end() :]}"
    return text
