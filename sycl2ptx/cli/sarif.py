"""Diagnostics as a SARIF 2.1.0 log, which editors and code-scanning services read."""

from __future__ import annotations

import json
import os
from collections.abc import Iterable
from pathlib import Path
from typing import Any
from urllib.parse import quote

from ..core.diagnostics import Diagnostic
from ..support.version import __version__

_SCHEMA = "https://json.schemastore.org/sarif-2.1.0.json"
_NO_FILES = ("sycl2ptx", "<stdin>", "<command line>", "--instantiate")


def as_sarif(diagnostics: Iterable[Diagnostic], has_succeeded: bool) -> bytes:
    results: list[dict[str, Any]] = []
    for each in diagnostics:
        message = {"text": _text(each.message)}
        is_about_a_kernel = each.line and not each.source_line  # as on an inferred bound
        is_about_a_file = each.message.startswith("skipped:")
        if each.severity == "note" and results and not (is_about_a_kernel or is_about_a_file):
            related = results[-1].setdefault("relatedLocations", [])
            related.append({"id": len(related), "message": message, **_location(each)})
            continue
        rule = each.flag or each.severity
        results.append({"ruleId": rule, "level": each.severity, "message": message})
        if location := _location(each):
            results[-1]["locations"] = [location]
    rules = [{"id": name} for name in sorted({each["ruleId"] for each in results})]
    run = {
        "tool": {"driver": {"name": "sycl2ptx", "version": __version__, "rules": rules}},
        "invocations": [{"executionSuccessful": has_succeeded}],
        "columnKind": "unicodeCodePoints",
        "results": results,
    }
    log = {"$schema": _SCHEMA, "version": "2.1.0", "runs": [run]}
    return json.dumps(log, indent=2).encode() + b"\n"


def _text(message: str) -> str:
    """SARIF reads `[text](0)` as a link, and `{0}` as a placeholder."""
    valid = message.encode("utf-8", "replace").decode()
    return valid.replace("](", "\\](").replace("{", "{{").replace("}", "}}")


def _location(diagnostic: Diagnostic) -> dict[str, Any]:
    if diagnostic.file in _NO_FILES or diagnostic.file.startswith("<sycl2ptx>"):
        return {}
    physical: dict[str, Any] = {"artifactLocation": {"uri": _uri(diagnostic.file)}}
    if diagnostic.line:
        column = max(diagnostic.column, 1)
        physical["region"] = {
            "startLine": diagnostic.line,
            "startColumn": column,
            "endColumn": column + diagnostic.length,
        }
    return {"physicalLocation": physical}


def _uri(file: str) -> str:
    """Relative below the working folder, which is how a service finds a repository's files."""
    path = Path(os.path.abspath(file))
    if path.is_relative_to(here := Path.cwd()):
        return quote(os.fsencode(path.relative_to(here).as_posix()))
    return path.as_uri()
