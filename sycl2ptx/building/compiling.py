"""One source file's whole way to an object file that holds its kernels.

The host compiler compiles the file unchanged. Its object says which kernels exist and what they
capture. We compile those, write a key for each into the object, and join the two.
"""

from __future__ import annotations

import os
import subprocess
from pathlib import Path
from tempfile import mkdtemp

from ..host import built_once, depfiles, precompiled
from ..host.compiler import INCLUDE_FOLDER, finish, output_of
from ..host.objects import HostObject
from ..support.cores import has_idle_core
from .job import EXTERNAL, Job, Rule


def compile_file(source: str, output: str, rule: Rule | None, job: Job) -> None:
    folder = mkdtemp(dir=job.scratch)
    own_rule = Rule(os.path.join(folder, "host.d"), ["-MMD"])
    host = _compile_host(source, os.path.join(folder, "host.o"), rule or own_rule, job)
    parts = [host.path]
    headers: list[str] = []
    if host.has_kernels or _may_define_external(rule or own_rule):
        from .kernels import compile_for

        image, headers = compile_for(host, source, job)
        if image:
            parts.append(os.path.join(folder, "kernels.o"))
            Path(parts[-1]).write_bytes(image)
    if rule:
        depfiles.amend(rule.file, headers, built_once.folder(job.scratch), "-MP" in rule.flags)
    stripping = [] if job.keeps_debug_information else ["-S"]
    output_of(["ld", "-r", *stripping, *parts, "-o", output])


def _compile_host(source: str, path: str, rule: Rule, job: Job) -> HostObject:
    compiler = job.compiler
    flags = [*job.flags, *compiler.debug_flags(job.keeps_debug_information)]
    header = precompiled.flags_for(source, compiler, flags, job.scratch)
    flags += [*header, *rule.flags, "-MF", rule.file, "-c", "-x", "c++"]
    with subprocess.Popen([compiler.path, *flags, source, "-o", path]) as process:
        if header and has_idle_core():  # it is a SYCL file
            from .kernels import warm_up

            warm_up(is_over=lambda: process.poll() is not None)
        finish(process)
    return HostObject(path, compiler)


def _may_define_external(rule: Rule) -> bool:
    """The file's headers count, since a definition need not repeat the macro."""
    read = (path for path in depfiles.prerequisites(rule.file) if os.path.isfile(path))
    theirs = (path for path in read if not path.startswith(INCLUDE_FOLDER))
    return any(EXTERNAL in Path(path).read_bytes() for path in theirs)
