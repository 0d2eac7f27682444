"""One run of the command: compile every input, then write everything or nothing."""

from __future__ import annotations

import os
import sys
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, nullcontext
from typing import TYPE_CHECKING

from ..cache import keys
from ..compiling import llvm_process
from ..core.diagnostics import Diagnostic, has_errors
from ..errors import CompileError, InternalError, OptionError
from ..nvptx.processes import allowing_forks
from ..support import faults
from ..support.cores import has_idle_core
from ..support.progress import with_progress
from ..support.status_line import showing_progress
from . import files, outputs
from .arguments import Request, read_request
from .files import STANDARD_STREAM

if TYPE_CHECKING:
    from .products import Product
    from .replay import Run

SUCCESS, FAILURE, WRONG_USAGE = 0, 1, 2

_DOCUMENT_KINDS = ("json", "report", "patch")  # one output may cover several modules
_REPLAYED_KINDS = ("ptx", "llvm", "llvm-opt", "cubin", "json")


class _Log:
    """Prints diagnostics as they come, and keeps them."""

    def __init__(self) -> None:
        self.colour = "auto"
        self.diagnostics: list[Diagnostic] = []
        self.text = ""

    def add(self, diagnostics: Iterable[Diagnostic]) -> None:
        is_coloured = outputs.wants_colour(self.colour, sys.stderr)
        for diagnostic in diagnostics:
            self.diagnostics.append(diagnostic)
            self.text += (lines := diagnostic.render(is_coloured) + "\n")
            if sys.stderr is not None:
                sys.stderr.write(lines)

    def say(self, severity: str, message: str) -> None:
        self.add([Diagnostic(severity, message, "sycl2ptx")])

    @property
    def has_errors(self) -> bool:
        return has_errors(self.diagnostics)


def run(arguments: Sequence[str], cached_run: Run | None = None) -> int:
    log = _Log()
    try:
        with faults.as_internal_errors(faults.command_recipe):
            _serve(read_request(arguments), log, cached_run)
    except OptionError as error:
        log.say("error", str(error))
        log.say("note", "--help lists the options")
        return WRONG_USAGE
    except CompileError as error:
        log.add(error.diagnostics)
    except InternalError as error:
        log.add(faults.as_diagnostics(error, "sycl2ptx"))
    return FAILURE if log.has_errors else SUCCESS


def _serve(request: Request, log: _Log, cached_run: Run | None) -> None:
    from .products import Product
    from .verdicts import judge, read_baseline

    log.colour = request.colour
    destinations = outputs.plan(request)
    for text in request.unknown_warnings:
        log.say("warning", text)
    log.add(Diagnostic("note", "skipped: it is not C++", path) for path in request.other_languages)
    baseline = read_baseline(request)
    products = _products(request, log)
    verdicts = judge(products, request, baseline)
    if request.kind != "report":  # a report is written all the same, since it says why
        products.append(Product(None, verdicts))
        log.add(verdicts)
    contents = _contents(request, destinations, products, log)
    log.add(verdicts if request.kind == "report" else ())
    if request.sarif_file:
        from .sarif import as_sarif

        contents[request.sarif_file] = as_sarif(log.diagnostics, not log.has_errors)
    outputs.refuse_clashes(contents, [path for each in products for path in each.files])
    folder = outputs.output_folder(request)
    try:
        for each in (each for each in destinations if folder and each.output in contents):
            os.makedirs(os.path.dirname(each.output), exist_ok=True)
        files.write_all(contents)
    except BrokenPipeError:
        raise
    except OSError as error:
        log.say("error", f"cannot write '{error.filename}': {error.strerror}")
    if cached_run and not log.has_errors and not folder and _can_be_replayed(request, products[0]):
        cached_run.remember(keys.answers(products[0].probes), contents, log.text)


def _can_be_replayed(request: Request, product: Product) -> bool:
    """Whether the probes of its one module are all that it knows of the disk."""
    (paths, *others), options = request.modules, request.options
    reads_more = others or request.settings_files or keys.names_a_file(options.ptxas_options)
    are_files = STANDARD_STREAM not in paths and all(map(os.path.isfile, paths))
    is_plain = request.kind in _REPLAYED_KINDS and not request.sarif_file
    return options.cache and is_plain and are_files and not reads_more and bool(product.probes)


def _products(request: Request, log: _Log) -> list[Product]:
    """One for each module, then perhaps one that holds the errors of the whole run."""
    from .products import Product  # the compiler: not needed for `--help` or wrong usage

    options = request.options
    try:
        for each in request.settings:  # read once, and a fault of the file told once
            options.share_files_with(each.options)
    except CompileError as error:
        log.add(error.diagnostics)
        return [Product(None, error.diagnostics)]
    products = []
    with _compiling(request) as results:
        for _ in with_progress(request.modules, "Compiling"):
            products.append(next(results))
            log.add(products[-1].diagnostics)
    if request.kind != "preprocessed" and not log.has_errors:
        from ..bounds.unmatched import Extent, unmatched

        kernels = [kernel for each in products for kernel in each.identities]
        extent: Extent = "build" if request.is_whole_build else "inputs"
        problems = [] if options.checks_globs else list(unmatched(kernels, options, extent))
        if request.is_whole_build and not kernels:
            problems = [Diagnostic("error", "no file of the build has a kernel", "sycl2ptx")]
        products.append(Product(None, problems))
        log.add(problems)
    return products


@contextmanager
def _compiling(request: Request) -> Iterator[Iterator[Product]]:
    count = len(request.modules)
    if min(request.jobs, count) > 1 and STANDARD_STREAM not in request.inputs:
        from .jobs import products_of

        with products_of(request) as results:
            yield results
    else:
        needs_llvm_once = count == 1 and request.kind in ("ptx", "cubin") and not request.has_gate
        loads_early = needs_llvm_once and has_idle_core()
        with allowing_forks(), llvm_process.loading_early() if loads_early else nullcontext():
            yield (_produce(index, request) for index in range(count))


def _produce(index: int, request: Request) -> Product:
    """Several files have a bar, and standard input may be waiting for the user."""
    from .products import produce

    is_alone = len(request.modules) == 1 and STANDARD_STREAM not in request.inputs
    with showing_progress("sycl2ptx") if is_alone else nullcontext():
        return produce(index, request)


def _contents(
    request: Request, destinations: list[outputs.Destination], products: list[Product], log: _Log
) -> dict[str, bytes]:
    """What is to be written, by path."""
    keeps_going = request.options.keep_going
    emits = keeps_going or not log.has_errors
    sharing: dict[str, list[Product]] = defaultdict(list)
    rules: dict[str, bytes] = defaultdict(bytes)
    for paths, destination, product in zip(request.modules, destinations, products, strict=False):
        if emits and product.data is not None:
            sharing[destination.output].append(product)
            if destination.dependency_file:
                rules[destination.dependency_file] += outputs.make_rule(
                    destination.dependency_target,
                    paths,
                    [*product.files, *request.settings_files],
                    request.has_phony_targets,
                )
    if request.kind == "json" and request.output == STANDARD_STREAM:
        # A tool that reads us gets one document, and needs it most when there are errors.
        sharing[STANDARD_STREAM] = products
        for product in () if emits else products:
            product.kernels = ()
    contents: dict[str, bytes] = {}
    for path, group in sharing.items():
        if request.kind in _DOCUMENT_KINDS:
            from .documents import document

            contents[path], warnings = document(group, request)
            log.add(warnings)
        else:
            contents[path] = b"".join(each.data or b"" for each in group)
    for path, rule in rules.items():
        contents[path] = contents.get(path, b"") + rule
    return {} if emits and log.has_errors and not keeps_going else contents
