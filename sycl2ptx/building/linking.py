"""Links an executable or a shared library, with the runtime and with what waited for the link."""

from __future__ import annotations

import os
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path

from ..core.diagnostics import Diagnostic
from ..host import runtime_library
from ..host.compiler import output_of, run_tool
from . import link_records
from .job import Job

_ARCHIVE, _THIN_ARCHIVE, _ELF = b"!<arch>\n", b"!<thin>\n", b"\x7fELF"
_RELOCATABLE = b"\x01\x00"  # an ELF header's e_type, at byte 16
_SIGNS_OF_SYCL = (b"4sycl", b"sycl2ptx_")


def link(words: Sequence[str], job: Job) -> None:
    """`words` are the host compiler's whole command, with objects in place of sources."""
    records: list[link_records.LinkRecord] = []
    uses_sycl = False
    for path, data in _linked_files(words):
        records += link_records.records_in(data, path)
        uses_sycl = uses_sycl or any(sign in data for sign in _SIGNS_OF_SYCL)
    added = []
    if uses_sycl and "-r" not in words:
        from .kernel_object import scheduler_object

        added = [*_waiting_objects(records, job)]
        added += runtime_library.link_flags(
            job.compiler, words, scheduler_object(), job.scratch, lambda: _announce(job)
        )
    run_tool([job.compiler.path, *words, *added])


def _announce(job: Job) -> None:
    if sys.stderr and sys.stderr.isatty():
        job.report(
            [Diagnostic("note", "compiling the runtime, which happens once", "sycl2ptx-cxx")]
        )


def _waiting_objects(records: list[link_records.LinkRecord], job: Job) -> Iterator[str]:
    for number, record in enumerate(records):
        if record.waiting:
            from .kernels import compile_waiting

            others = [each for each in records if each is not record]
            path = Path(job.scratch, f"linked_kernels_{number}.o")
            path.write_bytes(compile_waiting(record, others, job))
            yield str(path)


def _linked_files(words: Sequence[str]) -> Iterator[tuple[str, bytes]]:
    """The objects and archives, each once."""
    for path in dict.fromkeys(map(os.path.realpath, _paths(words))):
        with open(path, "rb") as file:
            head = file.read(18)
            if head.startswith(_ARCHIVE) or (head.startswith(_ELF) and head[16:] == _RELOCATABLE):
                yield path, head + file.read()
            elif head.startswith(_THIN_ARCHIVE):
                yield from _linked_files(output_of(["ar", "t", path]).splitlines())


def _paths(words: Sequence[str]) -> Iterator[str]:
    folders = [word[2:] for word in words if word.startswith("-L")]
    folders += [*os.environ.get("LIBRARY_PATH", "").split(os.pathsep), "/usr/local/lib"]
    for before, word in zip(["", *words], words, strict=False):
        if word.startswith("-l"):
            name = word[3:] if word.startswith("-l:") else f"lib{word[2:]}.a"
            found = (os.path.join(each, name) for each in folders if each)
            yield from [*filter(os.path.isfile, found)][:1]
        elif before != "-o":
            named = word.split(",")[1:] if word.startswith("-Wl,") else [word]
            yield from filter(os.path.isfile, named)
