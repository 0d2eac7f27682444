"""PTX text as variables and functions, whose bodies are lists of statements."""

import re
from dataclasses import dataclass, field
from math import prod

from .errors import Unsupported

NAME = r"[%$\w]+"
_IGNORED = re.compile(r'//.*|/\*[\s\S]*?\*/|^\s*\.(?:loc|file)\s.*|\.pragma "[^"]*";', re.M)
_SECTION = re.compile(r"\.section\s[^{]*\{[^}]*\}")
_TOP_LEVEL = re.compile(
    rf"""\s*(?:
      \.(?:version|target|address_size)\s.*
    | (?:\.(?:visible|weak|extern)\s+)?
      (?: \.(?P<kind>entry|func)\s*(?:\((?P<results>[^)]*)\))?\s*(?P<name>{NAME})\s*
          (?:\((?P<parameters>[^)]*)\))?(?P<directives>[^{{;]*)(?P<end>[{{;])
        | (?P<variable>\.(?:global|shared)\s[^;]*);))""",
    re.X,
)
_STATEMENT = re.compile(rf"\s*([{{}}]|{NAME}:(?!:)|[^;]*;)")
_VARIABLE = re.compile(
    rf"""\.(?P<space>\w+)\s+(?:\.align\s+(?P<alignment>\d+)\s+)?\.[busf](?P<bits>\d+)\s+
    (?:\.ptr\s+(?:\.global\s+)?\.align\s+(?P<pointee_alignment>\d+)\s+)?
    (?P<name>{NAME})(?P<lengths>(?:\[\d*\])*)(?:\s*=\s*\{{?(?P<values>[^{{}}]*)\}}?)?""",
    re.X,
)


@dataclass
class Variable:
    name: str
    space: str
    size: int  # zero for dynamic shared memory
    alignment: int
    pointee_alignment: int
    contents: bytes
    links: dict[int, tuple[str, int]]  # by a pointer's place: its variable, and the offset in that


@dataclass
class Function:
    is_kernel: bool
    results: list[Variable]
    parameters: list[Variable]
    directives: dict[str, list[int]]
    body: list[tuple[int, str]] = field(default_factory=list)  # with their lines


def number(text):
    """An integer, or the bits of a float."""
    if re.fullmatch(r"0[fF][\dA-Fa-f]{8}|0[dD][\dA-Fa-f]{16}", text):
        return int(text[2:], 16)
    if re.fullmatch(r"-?(0|[1-9]\d*|0[xX][\dA-Fa-f]+)U?", text):
        return int(text.rstrip("U"), 0)
    raise Unsupported(f"the simulator lacks the operand {text}")


def variable(text):
    if not (found := _VARIABLE.fullmatch(text.strip())):
        raise Unsupported(f"the simulator lacks the declaration {text.strip()}")
    element = int(found["bits"]) // 8
    lengths = [int(each or 0) for each in re.findall(r"\[(\d*)\]", found["lengths"])]
    written = re.findall(r"[^,\s]+", found["values"] or "")
    links = {
        index * element: (link[1], int(link[2] or 0))
        for index, each in enumerate(written)
        if element == 8 and (link := re.fullmatch(rf"generic\(({NAME})\)\+?(-?\d+)?", each))
    }
    values = [
        0 if i * element in links else number(e) % 256**element for i, e in enumerate(written)
    ]
    return Variable(
        found["name"],
        found["space"],
        element * prod(lengths),
        int(found["alignment"] or element),
        int(found["pointee_alignment"] or 1),
        b"".join(each.to_bytes(element, "little") for each in values),
        links,
    )


def parse(text):
    """The module's variables, and the functions that it defines by their names."""
    for pattern in (_IGNORED, _SECTION):
        text = pattern.sub(lambda found: "\n" * found[0].count("\n"), text)
    text = text.rstrip()
    variables, functions, at = [], {}, 0
    while at < len(text):
        if not (found := _TOP_LEVEL.match(text, at)):
            raise Unsupported(f"the simulator cannot read {text[at:].strip().splitlines()[0]}")
        at = found.end()
        if found["variable"]:
            variables.append(variable(found["variable"]))
        elif found["end"] == "{":
            function = functions[found["name"]] = _heading(found)
            at = _read_body(text, at, function.body)
    return variables, functions


def _heading(found):
    results, parameters = (
        [variable(each) for each in (found[part] or "").split(",") if each.strip()]
        for part in ("results", "parameters")
    )
    directives = {
        name: [int(each) for each in re.findall(r"\d+", numbers)]
        for name, numbers in re.findall(r"\.(\w+)([^.]*)", found["directives"])
    }
    return Function(found["kind"] == "entry", results, parameters, directives)


def _read_body(text, at, body):
    line, depth = text.count("\n", 0, at) + 1, 1
    while True:
        found = _STATEMENT.match(text, at)
        at, line = found.end(), line + found[0].count("\n")
        depth += (found[1] == "{") - (found[1] == "}")
        if not depth:
            return at
        body.append((line, found[1].removesuffix(";").strip()))
