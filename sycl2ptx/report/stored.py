"""Reads a report's JSON back. Users keep baselines, so version 1 must be read for ever."""

from __future__ import annotations

import json
from functools import cache
from types import UnionType
from typing import Any, Union, get_args, get_origin, get_type_hints

from ..compiling.inputs import read_bytes
from ..core.diagnostics import Diagnostic
from ..errors import CompileError
from ..frontend.source import decode
from ..nvptx.architectures import architecture
from .records import VERSION, KernelReport, Report

_ADVICE = "write one with --emit report -o FILE.json"
_fields_of = cache(get_type_hints)


def read_report(path: str, data: bytes | None = None) -> Report:
    """Keys that this release does not know are skipped. Raises `CompileError`."""
    try:
        document = json.loads(decode(read_bytes(path) if data is None else data))
        if (version := document["version"]) != VERSION:
            problem = f"unknown version {version!r} of the report; this release reads {VERSION}"
            raise CompileError([Diagnostic("error", problem, path)])
        kernels = _built(tuple[KernelReport, ...], document["kernels"], "kernels")
        return Report(VERSION, tuple(map(_completed, kernels)))
    except (KeyError, TypeError, json.JSONDecodeError, RecursionError):
        problem = f"this is not a report in JSON; {_ADVICE}"
    except ValueError as error:
        problem = f"this report is damaged: {error}"
    raise CompileError([Diagnostic("error", problem, path)])


def _completed(kernel: KernelReport) -> KernelReport:
    architecture(kernel.arch)
    if not kernel.launches:
        raise ValueError(f"kernel '{kernel.name}' has no launches")
    return kernel._replace(source=kernel.source or kernel.file, identity=None)


def _built(kind: Any, value: Any, key: str) -> Any:
    """`value` as the type that a record declares. Raises ValueError if it does not fit."""
    if get_origin(kind) in (Union, UnionType):
        *firsts, last = get_args(kind)
        for each in firsts:
            try:
                return _built(each, value, key)
            except ValueError:
                continue
        return _built(last, value, key)
    if get_origin(kind) is tuple and isinstance(value, list):
        return tuple(_built(get_args(kind)[0], each, key) for each in value)
    if hasattr(kind, "_fields") and isinstance(value, dict):
        for name in kind._fields:
            if name not in value and name not in kind._field_defaults:
                raise ValueError(f"'{name}' is missing in '{key}'")
        fields = _fields_of(kind).items()
        return kind(**{name: _built(t, value[name], name) for name, t in fields if name in value})
    is_number = type(value) in (int, float)
    if (type(value) is kind or (is_number and kind is float)) and (not is_number or value >= 0):
        return value
    raise ValueError(f"'{key}' cannot be {json.dumps(value):.40}")
