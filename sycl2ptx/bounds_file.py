"""Reads a bounds file. Users keep these files, so version 1 must be read for ever."""

from __future__ import annotations

import re
import tomllib
from typing import Any, NamedTuple

from .bound_values import GIVEN_BOUNDS, checked_bound, checked_policy
from .core.diagnostics import Diagnostic, proposal
from .errors import CompileError, OptionError
from .frontend.preprocess.strays import first_pasted
from .frontend.source import Source, decode, read_limited

_PLACE = re.compile(r" \(at line (\d+), column (\d+)\)")
_KEYS = [name.replace("_", "-") for name in (*GIVEN_BOUNDS, "policy", "infer_bounds")]


class Table(NamedTuple):
    glob: str
    settings: dict[str, Any]  # keyed like the fields of `Options`


def read_tables(path: str) -> tuple[Table, ...]:
    try:
        with open(path, "rb") as file:
            text = Source(path, decode(read_limited(file))).written
        return _tables(tomllib.loads(text))
    except OSError as error:
        problem = f"cannot read the bounds file: {error.strerror}"
    except OptionError as error:
        problem = str(error)
    except (ValueError, RecursionError) as error:
        problem = f"the bounds file is not valid TOML: {error}"
        if place := _PLACE.search(problem):
            raise CompileError([_at(path, text, problem, int(place[1]), int(place[2]))]) from None
    raise CompileError([Diagnostic("error", problem, path)])


def _at(path: str, text: str, problem: str, line: int, column: int) -> Diagnostic:
    source_line = text.split("\n")[line - 1]
    found = first_pasted(source_line, column - 1)
    column, problem = (found[0] + 1, found[1]) if found else (column, _PLACE.sub("", problem))
    return Diagnostic("error", problem, path, line, column, source_line=source_line)


def _tables(document: dict[str, Any]) -> tuple[Table, ...]:
    if "version" not in document:
        raise OptionError("a bounds file starts with 'version = 1'")
    if type(version := document["version"]) is not int or version != 1:
        raise OptionError(f"unknown version {version!r} of the bounds file; this release reads 1")
    for key in document:
        if key not in ("version", "kernels"):
            hint = proposal(key, ["kernels"]) or '; bounds go in a [kernels."GLOB"] table'
            raise OptionError(f"unknown key '{key}'{hint}")
    kernels = document.get("kernels", {})
    if not isinstance(kernels, dict) or not all(isinstance(t, dict) for t in kernels.values()):
        raise OptionError("'kernels' holds one table for each glob, as in [kernels.\"*\"]")
    return tuple(Table(glob, _settings(glob, table)) for glob, table in kernels.items())


def _settings(glob: str, table: dict[str, Any]) -> dict[str, Any]:
    settings: dict[str, Any] = {}
    try:
        for key, value in table.items():
            if (flag := key.replace("_", "-")) not in _KEYS:
                hint = proposal(flag, _KEYS) or f"; the keys are {', '.join(_KEYS)}"
                raise OptionError(f"unknown key '{key}'{hint}")
            if (name := key.replace("-", "_")) in settings:
                raise OptionError(f"'{flag}' is given twice")
            settings[name] = _checked(name, value)
    except OptionError as error:
        raise OptionError(f'in [kernels."{glob}"]: {error}') from None
    return settings


def _checked(name: str, value: object) -> object:
    if name in GIVEN_BOUNDS:
        return checked_bound(name, value)
    if name == "policy":
        return checked_policy(value)
    if not isinstance(value, bool):
        raise OptionError(f"infer-bounds is true or false, not {value!r}")
    return value
