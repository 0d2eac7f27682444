"""Reads a bounds file. Users keep these files, so each version must be read for ever."""

from __future__ import annotations

import glob
import json
import os
import re
import tomllib
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple

from .bound_values import GIVEN_BOUNDS, checked_bound, checked_policy
from .core.diagnostics import Diagnostic, proposal
from .errors import CompileError, OptionError
from .frontend.preprocess.strays import first_pasted
from .frontend.source import Source, decode, read_limited

_PLACE = re.compile(r" \(at line (\d+), column (\d+)\)")
_KEYS = [name.replace("_", "-") for name in (*GIVEN_BOUNDS, "policy", "infer_bounds")]
_SELECTORS = ("file", "name", "calls")
_NEW_KEYS = (*_SELECTORS, "budget")  # of version 2
_BUDGETS = {
    "spilled_bytes": ((int,), 0, 2**31 - 1, "an integer"),
    "registers": ((int,), 1, 255, "an integer"),
    "occupancy": ((int, float), 0, 100, "a percentage"),
}


class Budget(NamedTuple):
    """What the gate allows one kernel. None where no table says."""

    spilled_bytes: int | None = None  # at most
    registers: int | None = None  # at most
    occupancy: float | None = None  # at least, in percent


class Table(NamedTuple):
    heading: str  # for messages
    settings: dict[str, Any]  # keyed like the fields of `Options`
    name: str = "*"
    file: str = ""  # a glob for a whole path if it is absolute, else for a path's end
    calls: tuple[str, ...] = ()
    budget: Budget = Budget()
    must_match: bool = False


def read_tables(path: str) -> tuple[Table, ...]:
    try:
        with open(path, "rb") as file:
            text = Source(path, decode(read_limited(file))).written
        return _tables(tomllib.loads(text), os.path.dirname(os.path.abspath(path)))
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


def _tables(document: dict[str, Any], folder: str) -> tuple[Table, ...]:
    if "version" not in document:
        raise OptionError("a bounds file starts with 'version = 2', or 'version = 1'")
    if type(version := document["version"]) is not int or version not in (1, 2):
        raise OptionError(
            f"unknown version {version!r} of the bounds file; this release reads 1 and 2"
        )
    for key in document:
        if key not in ("version", "kernels"):
            form = '[kernels."GLOB"]' if version == 1 else "[[kernels]]"
            hint = proposal(key, ["kernels"]) or f"; bounds go in a {form} table"
            raise OptionError(f"unknown key '{key}'{hint}")
    if version == 1:
        return _of_version_1(document.get("kernels", {}))
    kernels = document.get("kernels", [])
    if not isinstance(kernels, list) or not all(isinstance(each, dict) for each in kernels):
        raise OptionError("in version 2 each table starts with [[kernels]], and may have a 'name'")
    return tuple(_of_version_2(each, n, folder) for n, each in enumerate(kernels, 1))


def _of_version_1(kernels: object) -> tuple[Table, ...]:
    if not isinstance(kernels, dict) or not all(isinstance(t, dict) for t in kernels.values()):
        hint = "; [[kernels]] needs 'version = 2'" * isinstance(kernels, list)
        raise OptionError(f"'kernels' holds one table for each glob, as in [kernels.\"*\"]{hint}")
    tables = []
    for name, written in kernels.items():
        with _inside(heading := f'[kernels."{name}"]'):
            for key in (key for key in written if key in _NEW_KEYS):
                raise OptionError(f"the key '{key}' needs 'version = 2'")
            tables.append(Table(heading, _settings(_named(written, _KEYS)), name, must_match=True))
    return tuple(tables)


def _of_version_2(written: dict[str, Any], number: int, folder: str) -> Table:
    shown = [f"{k} = {json.dumps(written[k], default=str)}" for k in _SELECTORS if k in written]
    heading = f"table {number}" + f" ({', '.join(shown)})" * bool(shown)
    with _inside(heading):
        values = _named(written, [*_KEYS, *_NEW_KEYS])
        name = _glob("name", values.pop("name", "*"))
        file = _glob("file", values.pop("file")) if "file" in values else ""
        calls = values.pop("calls", [])
        calls = [_glob("calls", each) for each in (calls if isinstance(calls, list) else [calls])]
        budget = _budget(values.pop("budget", {}))
        if file.startswith(("./", "../")):
            file = os.path.join(glob.escape(folder), file)
        file = file and os.path.normpath(file)
        return Table(heading, _settings(values), name, file, tuple(calls), budget)


@contextmanager
def _inside(heading: str) -> Iterator[None]:
    try:
        yield
    except OptionError as error:
        raise OptionError(f"in {heading}: {error}") from None


def _named(written: dict[str, Any], keys: list[str]) -> dict[str, Any]:
    """The values, keyed with `_`."""
    values: dict[str, Any] = {}
    for key, value in written.items():
        if (flag := key.replace("_", "-")) not in keys:
            hint = proposal(flag, keys) or f"; the keys are {', '.join(keys)}"
            raise OptionError(f"unknown key '{key}'{hint}")
        if (name := key.replace("-", "_")) in values:
            raise OptionError(f"'{flag}' is given twice")
        values[name] = value
    return values


def _glob(key: str, value: object) -> str:
    if not isinstance(value, str) or not value or "\0" in value:
        raise OptionError(f"'{key}' takes a name or a glob in quotes, not {value!r}")
    return value


def _budget(written: object) -> Budget:
    if not isinstance(written, dict):
        raise OptionError("a budget is written as in 'budget = { registers = 64 }'")
    values = _named(written, [name.replace("_", "-") for name in Budget._fields])
    for name, value in values.items():
        kinds, least, most, unit = _BUDGETS[name]
        if type(value) not in kinds or not least <= value <= most:
            key = name.replace("_", "-")
            raise OptionError(f"budget.{key} takes {unit} from {least} to {most:,}, not {value!r}")
    if 0 < values.get("occupancy", 0) < 1:  # it would let everything pass
        raise OptionError("budget.occupancy is in percent: write 50, not 0.5")
    return Budget(**values)


def _settings(values: dict[str, Any]) -> dict[str, Any]:
    return {name: _checked(name, value) for name, value in values.items()}


def _checked(name: str, value: object) -> object:
    if name in GIVEN_BOUNDS:
        return checked_bound(name, value)
    if name == "policy":
        return checked_policy(value)
    if not isinstance(value, bool):
        raise OptionError(f"infer-bounds is true or false, not {value!r}")
    return value
