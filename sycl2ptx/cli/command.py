"""One run of the command: compile every input, then write everything or nothing."""

from __future__ import annotations

import os
import sys
from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

from ..errors import OptionError
from ..frontend.diagnostics import Diagnostic
from . import outputs
from .arguments import STANDARD_STREAM, Request, read_request

if TYPE_CHECKING:
    from .products import Product

SUCCESS, FAILURE, WRONG_USAGE = 0, 1, 2


def run(arguments: Sequence[str]) -> int:
    try:
        return _serve(read_request(arguments))
    except OptionError as error:
        _report([_ours("error", str(error)), _ours("note", "--help lists the options")], "auto")
        return WRONG_USAGE


def _serve(request: Request) -> int:
    destinations = outputs.plan(request)
    _report([_ours("warning", text) for text in request.unknown_warnings], request.colour)

    from .products import produce  # the compiler: not needed for `--help` or wrong usage

    products = []
    for paths in request.modules:
        products.append(produce(paths, request.kind, request.options))
        _report(products[-1].diagnostics, request.colour)
    contents = _contents(request, destinations, products)
    outputs.refuse_overwriting(contents, [path for each in products for path in each.files])
    for path, data in contents.items():
        try:
            if path != STANDARD_STREAM and (folder := outputs.output_folder(request)):
                os.makedirs(folder, exist_ok=True)
            outputs.write(path, data)
        except BrokenPipeError:
            raise
        except OSError as error:
            _report([_ours("error", f"cannot write '{path}': {error.strerror}")], request.colour)
            return FAILURE
    return FAILURE if any(each.has_errors for each in products) else SUCCESS


def _contents(
    request: Request, destinations: list[outputs.Destination], products: list[Product]
) -> dict[str, bytes]:
    """What is to be written, by path."""
    from .products import as_json

    emits = request.options.keep_going or not any(each.has_errors for each in products)
    contents: dict[str, bytes] = defaultdict(bytes)
    for paths, destination, product in zip(request.modules, destinations, products, strict=True):
        if emits and product.data is not None:
            contents[destination.output] += product.data
            if destination.dependency_file:
                rule = outputs.make_rule(destination.dependency_target, [*paths, *product.files])
                contents[destination.dependency_file] += rule
    if request.kind == "json" and request.output == STANDARD_STREAM:
        # A tool that reads us gets one document, and needs it most when there are errors.
        contents[STANDARD_STREAM] = as_json(
            [kernel for each in products if emits for kernel in each.kernels],
            [diagnostic for each in products for diagnostic in each.diagnostics],
        )
    return contents


def _ours(severity: str, message: str) -> Diagnostic:
    return Diagnostic(severity, message, "sycl2ptx")


def _report(diagnostics: Iterable[Diagnostic], colour: str) -> None:
    if sys.stderr is None:
        return
    is_declined = os.environ.get("NO_COLOR") or os.environ.get("TERM") == "dumb"
    is_coloured = colour == "always" or (
        colour == "auto" and sys.stderr.isatty() and not is_declined
    )
    for diagnostic in diagnostics:
        print(diagnostic.render(is_coloured), file=sys.stderr)
