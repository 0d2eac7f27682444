"""One run of the command: compile every input, then write everything or nothing."""

from __future__ import annotations

import os
import sys
from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

from ..errors import CompileError, OptionError
from ..frontend.diagnostics import Diagnostic
from ..progress import with_progress
from . import outputs
from .arguments import STANDARD_STREAM, Request, read_request

if TYPE_CHECKING:
    from .products import Product

SUCCESS, FAILURE, WRONG_USAGE = 0, 1, 2


def run(arguments: Sequence[str]) -> int:
    request = None
    try:
        return _serve(request := read_request(arguments))
    except OptionError as error:
        _report([_ours("error", str(error)), _ours("note", "--help lists the options")], request)
        return WRONG_USAGE


def _serve(request: Request) -> int:
    destinations = outputs.plan(request)
    _report([_ours("warning", text) for text in request.unknown_warnings], request)
    products = _products(request)
    contents, said = _contents(request, destinations, products)
    said += [verdict for each in products for verdict in each.verdicts]
    outputs.refuse_overwriting(contents, [path for each in products for path in each.files])
    for path, data in contents.items():
        try:
            if path != STANDARD_STREAM and (folder := outputs.output_folder(request)):
                os.makedirs(folder, exist_ok=True)
            outputs.write(path, data)
        except BrokenPipeError:
            raise
        except OSError as error:
            said.append(_ours("error", f"cannot write '{path}': {error.strerror}"))
            break
    _report(said, request)
    return FAILURE if _has_errors(said) or any(each.has_errors for each in products) else SUCCESS


def _products(request: Request) -> list[Product]:
    """One for each module, then perhaps one that holds the errors of the whole run."""
    from ..bounds.resolution import unmatched_globs
    from .products import Product, produce  # the compiler: not needed for `--help` or wrong usage

    options = request.options
    try:
        _ = options.bounds_tables  # a fault of the file is told once, not for each module
    except CompileError as error:
        _report(error.diagnostics, request)
        return [Product(None, error.diagnostics)]
    products = []
    for paths in with_progress(request.modules, "Compiling"):
        products.append(produce(paths, request))
        _report(products[-1].diagnostics, request)
    has_all_kernels = request.kind != "preprocessed" and not any(p.has_errors for p in products)
    if has_all_kernels and not options.checks_globs:
        names = [name for each in products for name in each.names]
        products.append(Product(None, list(unmatched_globs(names, options))))
        _report(products[-1].diagnostics, request)
    return products


def _contents(
    request: Request, destinations: list[outputs.Destination], products: list[Product]
) -> tuple[dict[str, bytes], list[Diagnostic]]:
    """What is to be written, by path, and what there is to say of it."""
    from . import documents

    keeps_going = request.options.keep_going
    emits = keeps_going or not any(each.has_errors for each in products)
    sharing: dict[str, list[Product]] = defaultdict(list)
    rules: dict[str, bytes] = defaultdict(bytes)
    for paths, destination, product in zip(request.modules, destinations, products, strict=False):
        if emits and product.data is not None:
            sharing[destination.output].append(product)
            if destination.dependency_file:
                read = [*paths, *product.files, *filter(None, [request.options.bounds_file])]
                rule = outputs.make_rule(destination.dependency_target, read)
                rules[destination.dependency_file] += rule
    if request.kind == "json" and request.output == STANDARD_STREAM:
        # A tool that reads us gets one document, and needs it most when there are errors.
        sharing[STANDARD_STREAM] = [p if emits else p._replace(kernels=()) for p in products]
    contents: dict[str, bytes] = defaultdict(bytes)
    said: list[Diagnostic] = []
    for path, group in sharing.items():
        if request.kind in documents.KINDS:
            contents[path], warnings = documents.document(group, request)
            said += warnings
        else:
            contents[path] = b"".join(each.data or b"" for each in group)
    for path, rule in rules.items():
        contents[path] += rule
    return {} if _has_errors(said) and not keeps_going else contents, said


def _has_errors(diagnostics: Iterable[Diagnostic]) -> bool:
    return any(each.severity == "error" for each in diagnostics)


def _ours(severity: str, message: str) -> Diagnostic:
    return Diagnostic(severity, message, "sycl2ptx")


def _report(diagnostics: Iterable[Diagnostic], request: Request | None) -> None:
    if sys.stderr is not None:
        is_coloured = outputs.wants_colour(request.colour if request else "auto", sys.stderr)
        for diagnostic in diagnostics:
            print(diagnostic.render(is_coloured), file=sys.stderr)
