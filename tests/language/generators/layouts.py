"""Writes random classes, and a program that reports where everything in them lies."""

import re
from typing import NamedTuple

INTEGERS = {"bool": 1, "char": 8, "short": 16, "int": 32, "unsigned": 32, "long": 64, "Small": 8}
SCALARS = [*INTEGERS, "float", "double", "void *"]
PRELUDE = """
enum Small : unsigned char {};
template <class T, class Base> long base_offset(T *object) {
  return (char *)static_cast<Base *>(object) - (char *)object;
}
long first_bit(volatile unsigned char *bytes) {
  long at = 0;
  while (!(bytes[at / 8] >> at % 8 & 1)) at++;
  bytes[at / 8] = 0;
  return at;
}
"""
SCRATCH_WORDS = 1 << 14  # after the answers, to hold an object of any of the classes


class Class(NamedTuple):
    name: str
    ancestors: frozenset[str]  # itself too
    can_be_a_base: bool
    has_members: bool
    depth: int
    is_unusual: bool  # somewhere in it is a virtual function or a `no_unique_address`


class Layouts:
    """`source` defines `entry(data)`, which stores the answer to each of `questions`."""

    def __init__(self, random, count):
        self.random = random
        self.classes = []
        self.questions = []
        self.definitions = []
        self._statements = []
        for number in range(count):
            self._define(f"C{number}")
        body = "\n".join(self._statements)
        self.source = "\n".join([
            PRELUDE,
            *self.definitions,
            "void entry(unsigned long *data) {",
            f"unsigned char *bytes = (unsigned char *)(data + {len(self.questions)});",
            f"bytes += -(unsigned long)bytes % 64;\n{body}\n}}",
        ])  # fmt: skip

    def _chance(self, percent):
        return self.random.randrange(100) < percent

    def _ask(self, expression):
        self._statements.append(f"data[{len(self.questions)}] = {expression};")
        self.questions.append(expression)

    def _earlier(self):
        """The depth is limited to keep sizes small."""
        return [each for each in self.classes if each.depth < 2]

    def _define(self, name):
        is_union = self._chance(12)
        options = [each for each in self._earlier() if each.can_be_a_base and not is_union]
        bases = self.random.sample(options, min(len(options), self.random.choice([0, 0, 1, 1, 2])))
        if len(bases) == 2 and any(a.name in b.ancestors for a, b in (bases, bases[::-1])):
            bases.pop()
        self._used = [*bases]
        count = self.random.choice([0, 0, 1, 2, 3, 4, 6])
        members = [self._member(name, f"m{number}") for number in range(count)]
        # Each of these ends being plain old data, so that a derived class may use the padding.
        extras = [f"{name}();", f"~{name}();", "private: char hidden;", "char preset = 1;"]
        extras.append("virtual void f();")
        members += [self.random.choice(extras)] * (self._chance(35) and not is_union)
        is_unusual = any(each.is_unusual for each in self._used)
        is_unusual |= any("virtual" in each or "unique" in each for each in members)
        # g++ packs nested classes, and those that meet an empty base, by rules that we refuse.
        is_simple = all(each.has_members and not each.depth for each in self._used)
        is_packed = is_simple and not is_unusual and self._chance(18)
        attributes = " __attribute__((packed))" * is_packed
        attributes += f" __attribute__((aligned({self._alignment()})))" * self._chance(12)
        inherits = " : " * bool(bases) + ", ".join(each.name for each in bases)
        key = "union" if is_union else "struct"
        text = f"{key}{attributes} {name}{inherits} {{ {' '.join(members)} }};"
        # We refuse g++'s quirks where the pragma meets the attribute or an aligned empty base.
        is_plain = not is_packed and not is_unusual and all(each.has_members for each in bases)
        if is_plain and self._chance(15):
            text = f"#pragma pack(push, {self._alignment() % 32 or 1})\n{text}\n#pragma pack(pop)"
        self.definitions.append(text)
        self._ask(f"sizeof({name})")
        self._ask(f"alignof({name})")
        for base in bases:
            self._ask(f"base_offset<{name}, {base.name}>(({name} *)bytes)")
        ancestors = frozenset([name]).union(*(each.ancestors for each in bases))
        depth = max((each.depth + 1 for each in self._used), default=0)
        has_members = any(re.search(r"\bm\d", member) for member in members)
        self.classes.append(Class(name, ancestors, not is_union, has_members, depth, is_unusual))

    def _alignment(self):
        return 2 ** self.random.randrange(6)

    def _member(self, owner, name):
        if self._chance(35):
            type_, bits = self.random.choice(list(INTEGERS.items()))
            if self._chance(20):
                return f"{type_} : {self.random.choice([0, self.random.randint(0, bits)])};"
            self._ask(f"((({owner} *)bytes)->{name} = {type_}(1), first_bit(bytes))")
            return f"{type_} {name} : {self.random.randint(1, bits)};"
        self._ask(f"__builtin_offsetof({owner}, {name})")
        type_, before = self.random.choice(SCALARS), ""
        if self._earlier() and self._chance(30):
            self._used.append(self.random.choice(self._earlier()))
            type_, before = self._used[-1].name, "[[no_unique_address]] " * self._chance(40)
        elif self._chance(8):
            before = f"alignas({max(self._alignment(), 8)}) "
        bound = f"[{self.random.randint(1, 3)}]" * self._chance(20)
        after = " __attribute__((packed))" * (type_ in SCALARS and self._chance(7))
        return f"{before}{type_} {name}{bound}{after};"
