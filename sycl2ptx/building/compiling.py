"""One source file's whole way to an object file that holds its kernels.

The host compiler compiles the file unchanged. Its object says which kernels exist and what they
capture. We compile those, write a key for each into the object, and join the two.
"""

from __future__ import annotations

import os
import subprocess
from collections.abc import Mapping, Sequence
from pathlib import Path
from tempfile import mkdtemp

from ..compiling.front_end import File
from ..compiling.inputs import as_source, read_bytes
from ..core import stamps
from ..core.program_kernels import ProgramKernel
from ..errors import CompileError
from ..frontend.kernels.building.reach import NO_DEFINITION
from ..frontend.preprocess.inclusion.file_system import Snapshot
from ..host import built_once, depfiles, precompiled
from ..host.compiler import finish, output_of
from ..host.objects import HostObject
from . import host_variables, link_records
from .host_variables import HostVariables
from .job import Device, Job, Rule
from .kernel_object import kernel_object
from .link_records import LinkRecord, Waiting
from .variants import Compiled, Outcome, compile_kernels

_EXTERNAL = "SYCL_EXTERNAL"
_KEY_BYTES = 16


def compile_file(source: str, output: str, rule: Rule | None, job: Job) -> None:
    """`output` appears only if all went well."""
    folder = mkdtemp(dir=job.scratch)
    host = _compile_host(source, os.path.join(folder, "host.o"), rule, job)
    parts = [host.path]
    headers: list[str] = []
    if host.has_kernels or _may_define_external(source, folder, rule):
        device = job.device()
        kernels, headers = _add_kernels(source, host, device, job)
        if kernels:
            parts.append(os.path.join(folder, "kernels.o"))
            Path(parts[-1]).write_bytes(kernel_object(kernels, device.options, device.cpu))
    if rule:
        depfiles.amend(rule.file, headers, built_once.folder(job.scratch), "-MP" in rule.flags)
    stripping = [] if job.keeps_debug_information else ["-S"]
    output_of(["ld", "-r", *stripping, *parts, "-o", output])


def _compile_host(source: str, path: str, rule: Rule | None, job: Job) -> HostObject:
    compiler = job.compiler
    flags = [*job.flags, *compiler.debug_flags(job.keeps_debug_information)]
    flags += precompiled.flags_for(source, compiler, flags, job.scratch)
    flags += [*rule.flags, "-MF", rule.file] if rule else ["-MMD", "-MF", f"{path}.d"]
    with subprocess.Popen(
        [compiler.path, *flags, "-c", "-x", "c++", source, "-o", path]
    ) as process:
        finish(process)
    return HostObject(path, compiler)


def _may_define_external(source: str, folder: str, rule: Rule | None) -> bool:
    """Its own headers count, since a definition need not repeat the macro."""
    read = depfiles.prerequisites(rule.file if rule else os.path.join(folder, "host.o.d"))
    theirs = [path for path in read if "/host/include/sycl/" not in path and os.path.isfile(path)]
    return any(_EXTERNAL.encode() in Path(path).read_bytes() for path in {source, *theirs})


def _add_kernels(
    path: str, host: HostObject, device: Device, job: Job
) -> tuple[list[ProgramKernel], list[str]]:
    """Prepares the host's object for them. Also gives the headers that they were read from."""
    source = as_source(path, read_bytes(path), trusts_suffix=False)
    answers = host.answers()
    outcome = compile_kernels([File(source, device.options)], answers, device.architectures)
    probes = [
        (q, subject, answer) for q, subject, answer in dict.fromkeys(outcome.translation.probes)
    ]
    texts = [
        source.written.encode(errors="replace"),
        *(a for _, _, a in probes if isinstance(a, bytes)),
    ]
    is_linkable = any(_EXTERNAL.encode() in text for text in texts)
    must_wait = is_linkable and _lacks_only_definitions(outcome)
    if not must_wait:
        _report(outcome, job)

    # The same file may be in one program twice, with macros that only its kernels use.
    file_key = stamps.digest(
        Path(host.path).read_bytes() + b"".join(texts) + ascii(device).encode()
    )
    keys = {each.symbol: _key(file_key, each.symbol) for each in answers.instances}
    host.write_keys(keys)
    pieces = (p for each in outcome.kernels for v in (each.cpu, *each.gpu) for p in v.pieces)
    wanted = None if must_wait else {each.identity for each in pieces if each.identity}
    variables = host_variables.expose(host, wanted, file_key[:_KEY_BYTES])
    if is_linkable:
        waiting = Waiting(answers, keys, variables, device.architectures, device.cpu)
        disk = Snapshot(probes, os.getcwd())
        record = LinkRecord(
            path, source.written, device.options, disk, waiting if must_wait else None
        )
        link_records.add_to(host.path, record)
    return program_kernels(outcome.kernels, keys, variables), outcome.translation.files


def _key(file_key: str, slot: str) -> bytes:
    return stamps.new_hash(os.fsencode(file_key + slot)).digest()[:_KEY_BYTES]


def _lacks_only_definitions(outcome: Outcome) -> bool:
    errors = [each for each in outcome.diagnostics if each.severity == "error"]
    return bool(errors) and all(NO_DEFINITION in each.message for each in errors)


def _report(outcome: Outcome, job: Job) -> None:
    if any(each.severity == "error" for each in outcome.diagnostics):
        raise CompileError(outcome.diagnostics)
    job.report(outcome.diagnostics)


def program_kernels(
    kernels: Sequence[Compiled], keys: Mapping[str, bytes], variables: HostVariables
) -> list[ProgramKernel]:
    return [
        ProgramKernel(
            keys[hosted.slot],
            tuple(map(variables.tied, gpu)),
            variables.tied(cpu),
            hosted.is_hierarchical,
        )
        for hosted, gpu, cpu in kernels
    ]


def compile_waiting(record: LinkRecord, others: Sequence[LinkRecord], job: Job) -> bytes:
    """The object for the kernels that had to wait for the other files of the link."""
    assert record.waiting is not None
    answers, keys, variables, architectures, cpu = record.waiting
    files = [
        File(
            as_source(each.name, each.text.encode(errors="surrogateescape"), False),
            each.options,
            each.disk,
        )
        for each in (record, *others)
    ]
    _report(outcome := compile_kernels(files, answers, architectures), job)
    return kernel_object(program_kernels(outcome.kernels, keys, variables), record.options, cpu)
