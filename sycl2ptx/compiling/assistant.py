"""A forked process that starts on jobs before anybody asks for their results. For Linux.

Jobs are plain data. They are appended to a nameless file, and only their places go through a pipe,
so posting one does not wait for the process. When results are asked for, it shares what is left
among all cores, and sends its progress until it sends the results.
"""

from __future__ import annotations

import marshal
import os
import struct
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from typing import Any, BinaryIO, Generic, TypeVar

from ..cache.results import written_together
from ..core import progress
from ..nvptx.processes import ChildError, Fork

Job = TypeVar("Job")
Ticket = tuple[int, int]  # a job's length and offset in the file

_MESSAGE = struct.Struct("?QQ")  # whether it asks for results; the place of a job, or of tickets


class Assistant(Generic[Job]):
    def __init__(self, prepare: Callable[[], object], work: Callable[[Job], str]) -> None:
        self._file = _nameless_file()

        def serve(requests: BinaryIO, replies: BinaryIO) -> None:
            prepare()
            _Server(work, self._file.fileno(), requests.fileno(), replies).serve()

        self._fork = Fork(serve)

    def post(self, job: Job) -> Ticket:
        return self._send(job, asks=False)

    def results(self, tickets: Sequence[Ticket]) -> list[str]:
        """Raises `ChildError` if the process has died, or has met an exception in any job."""
        self._send(tickets, asks=True)
        try:
            while isinstance(reply := marshal.load(self._fork.replies), tuple):
                progress.note(*reply)
        except EOFError:
            raise ChildError("", self._fork.wait()) from None
        return list(reply)

    def end(self) -> None:
        self._fork.end()
        with suppress(OSError):
            self._file.close()

    def _send(self, content: Any, asks: bool) -> Ticket:
        offset, length = self._file.tell(), self._file.write(marshal.dumps(content))
        self._file.flush()
        with suppress(BrokenPipeError):  # `results` tells why it has gone
            os.write(self._fork.requests.fileno(), _MESSAGE.pack(asks, length, offset))
        return length, offset


def _nameless_file() -> BinaryIO:
    if hasattr(os, "memfd_create"):  # a Python that was built for an old C library lacks it
        return open(os.memfd_create("sycl2ptx"), "ab")
    import tempfile

    return tempfile.TemporaryFile("a+b")


class _Server:
    """The process's own side."""

    def __init__(self, work: Callable[[Any], str], file: int, requests: int, replies: BinaryIO):
        self._work, self._file, self._requests, self._replies = work, file, requests, replies
        self._waiting: deque[Ticket] = deque()
        self._done: dict[Ticket, str] = {}
        self._id = os.getpid()

    def serve(self) -> None:
        while True:
            with written_together():  # before the reply, after which the process may be ended
                wanted = self._work_until_asked()
                self._finish([each for each in dict.fromkeys(wanted) if each not in self._done])
            self._reply([self._done[each] for each in wanted])

    def _work_until_asked(self) -> list[Ticket]:
        while True:
            for asks, place in self._messages():
                if asks:
                    return list(self._read(place))
                self._waiting.append(place)
            if (ticket := self._waiting.popleft()) not in self._done:
                self._done[ticket] = self._work(self._read(ticket))

    def _messages(self) -> Iterator[tuple[bool, Ticket]]:
        """Waits for one only while there is nothing to do."""
        with suppress(BlockingIOError):
            while True:
                os.set_blocking(self._requests, not self._waiting)
                if not (message := os.read(self._requests, _MESSAGE.size)):
                    raise EOFError
                asks, length, offset = _MESSAGE.unpack(message)
                yield asks, (length, offset)

    def _finish(self, tickets: list[Ticket]) -> None:
        from .side_by_side import results_of

        made = results_of([partial(self._work_and_tell, each) for each in tickets])
        self._done.update(zip(tickets, made, strict=True))

    def _work_and_tell(self, ticket: Ticket) -> str:
        if os.getpid() == self._id:  # and not one of its workers
            self._reply(progress.state())
        return self._work(self._read(ticket))

    def _read(self, place: Ticket) -> Any:
        return marshal.loads(os.pread(self._file, *place))

    def _reply(self, content: Any) -> None:
        self._replies.write(marshal.dumps(content))
        self._replies.flush()
