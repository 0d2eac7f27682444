"""Compiles the kernels that a host object asks for: at once, or when the program is linked."""

from __future__ import annotations

import os
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from importlib import import_module
from pathlib import Path

from ..compiling import front_end
from ..compiling.front_end import File
from ..compiling.inputs import as_source, read_bytes
from ..core import progress, stamps
from ..core.diagnostics import has_errors
from ..core.program_kernels import ProgramKernel
from ..errors import CompileError
from ..frontend.kernels.building.reach import NO_DEFINITION
from ..frontend.preprocess.inclusion.file_system import Snapshot
from ..frontend.source import Source
from ..host.objects import HostObject
from ..nvptx.processes import allowing_forks
from ..options import Options
from ..support.status_line import showing_progress
from . import host_variables, link_records
from .host_variables import HostVariables
from .job import COMMAND, EXTERNAL, Device, Job
from .kernel_object import kernel_object
from .link_records import LinkRecord, Waiting
from .variants import Outcome, compile_kernels

_KEY_BYTES = 16
_NOT_LINKED = "has no definition here, and none that is SYCL_EXTERNAL in a file of the link"
_NEEDED_LATER = (
    "..host.answers",
    "..frontend.kernels.answered.launches",
    "..nvptx.compiler",
    "..lowering.targets.gpu.module",
    ".kernel_object.cpu_compiler",
)
_SMALL_KERNEL = """#include <sycl/sycl.hpp>
void run(sycl::queue &q, int *p) {
  q.parallel_for(sycl::nd_range<1>(1, 1), [=](sycl::nd_item<1> i) { p[i.get_global_id(0)] = 1; });
}"""


def warm_up(is_over: Callable[[], bool]) -> None:
    """Uses the time that the host compiler takes to load what the kernels will need."""
    for name in _NEEDED_LATER:
        if not is_over():
            import_module(name, __package__)
    if not is_over():
        front_end.translate(Source("<warm-up>", _SMALL_KERNEL), Options())


def compile_for(host: HostObject, path: str, job: Job) -> tuple[bytes, list[str]]:
    """Prepares `host` for its kernels. Gives their object, if any, and the headers they read."""
    options, architectures, *_ = device = job.device()
    source = as_source(path, read_bytes(path), trusts_suffix=False)
    with showing_progress(COMMAND):
        progress.note("reading the host compiler's answers")
        answers = host.answers()
        outcome = compile_kernels([File(source, options)], answers, architectures)
    texts = [source.written.encode(errors="replace")]
    texts += [each.answer for each in outcome.translation.probes if isinstance(each.answer, bytes)]
    is_linkable = any(EXTERNAL in text for text in texts)
    must_wait = is_linkable and _lacks_only_definitions(outcome)
    if not must_wait:
        _report(outcome, job)

    # The same file may be in one program twice, with macros that only its kernels use.
    known = b"".join([Path(host.path).read_bytes(), *texts, ascii(device).encode()])
    file_key = stamps.digest(known)[:_KEY_BYTES]
    keys = {each.symbol: _key(file_key, each.symbol) for each in answers.instances}
    host.write_keys(keys)
    variables = host_variables.expose(host, None if must_wait else _identities(outcome), file_key)
    if is_linkable:
        waiting = Waiting(answers, keys, variables, device)
        disk = Snapshot([*dict.fromkeys(outcome.translation.probes)], os.getcwd())
        record = LinkRecord(path, source.written, options, disk, waiting if must_wait else None)
        link_records.add_to(host.path, record)
    kernels = _tied(outcome, keys, variables)
    image = _object_of(kernels, device) if kernels else b""
    return image, [*outcome.translation.files, *options.files_of_bounds]


def compile_waiting(record: LinkRecord, others: Sequence[LinkRecord], job: Job) -> bytes:
    """The object for the kernels that had to wait for the other files of the link."""
    assert record.waiting is not None
    answers, keys, variables, device = record.waiting
    files = [File(Source(e.name, e.text), e.options, e.disk) for e in (record, *others)]
    _report(outcome := compile_kernels(files, answers, device.architectures), job)
    return _object_of(_tied(outcome, keys, variables), device)


def _object_of(kernels: Sequence[ProgramKernel], device: Device) -> bytes:
    with showing_progress(COMMAND), allowing_forks():
        return kernel_object(kernels, device)


def _key(file_key: str, slot: str) -> bytes:
    return stamps.new_hash(os.fsencode(file_key + slot)).digest()[:_KEY_BYTES]


def _lacks_only_definitions(outcome: Outcome) -> bool:
    errors = [each for each in outcome.diagnostics if each.severity == "error"]
    return bool(errors) and all(NO_DEFINITION in each.message for each in errors)


def _report(outcome: Outcome, job: Job) -> None:
    if has_errors(outcome.diagnostics):
        raise CompileError(
            replace(each, message=each.message.replace(NO_DEFINITION, _NOT_LINKED))
            for each in outcome.diagnostics
        )
    job.report(outcome.diagnostics)


def _identities(outcome: Outcome) -> set[str]:
    """Of the specialization constants and `device_global`s that the kernels use."""
    variants = (variant for each in outcome.kernels for variant in (each.cpu, *each.gpu))
    return {piece.identity for each in variants for piece in each.pieces if piece.identity}


def _tied(
    outcome: Outcome, keys: Mapping[str, bytes], variables: HostVariables
) -> list[ProgramKernel]:
    return [
        ProgramKernel(
            keys[hosted.slot],
            tuple(map(variables.tied, gpu)),
            variables.tied(cpu),
            hosted.needs,
        )
        for hosted, gpu, cpu in outcome.kernels
    ]
