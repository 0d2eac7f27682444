"""Calls a function in a child process, for LLVM's sake: it is slow to load, its options last as
long as the process, and it ends the process on many faults.

The function's name and arguments go to the child through a pipe, and its result comes back through
another. All of them must be plain data. A child serves one call.
"""

from __future__ import annotations

import marshal
import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from importlib import import_module
from typing import Any, BinaryIO

_SIGKILL = 9  # importing `signal` takes 1 ms

_is_forking_allowed = False


@contextmanager
def allowing_forks() -> Iterator[None]:
    """For a command. Another program's libraries may not survive a fork."""
    global _is_forking_allowed
    _is_forking_allowed = sys.platform == "linux"
    try:
        yield
    finally:
        _is_forking_allowed = False


def may_fork() -> bool:
    import threading

    return _is_forking_allowed and threading.active_count() == 1


class ChildError(Exception):
    """The function raised an exception, or its process died."""

    def __init__(self, log: str, status: int) -> None:
        super().__init__(log.strip() or f"it ended with status {status}")
        self.status = status  # negative for a signal


def call_apart(function: Callable[..., str], *arguments: Any) -> str:
    """As `call_in_new_python`, but in a fork if that is allowed, which starts much sooner."""
    if not may_fork():
        return call_in_new_python(function, *arguments)
    child = Fork(lambda: None)
    try:
        return child.call(function, *arguments)
    finally:
        child.end()


def call_in_new_python(function: Callable[..., str], *arguments: Any) -> str:
    """Safe in any program. Raises `ChildError`, or `OSError` if Python cannot be started."""
    import subprocess

    search_path = os.pathsep.join(map(os.path.abspath, sys.path))
    run = subprocess.run(
        [sys.executable, "-P", "-m", __name__],
        input=_request(function, arguments),
        capture_output=True,
        env=os.environ | {"PYTHONPATH": search_path},
        check=False,
    )
    return _result(run.stdout, run.returncode, run.stderr.decode(errors="replace"))


class Fork:
    """A copy of this process, which runs `prepare` and then waits for its call.

    It starts at once, but only a program with one thread may make one. Importing `multiprocessing`
    for this would take much of the time that it saves.
    """

    def __init__(self, prepare: Callable[[], object]) -> None:
        requests, replies = os.pipe(), os.pipe()
        self._id = os.fork()
        if not self._id:
            try:
                os.close(requests[1])
                os.close(replies[0])
                prepare()
                with open(requests[0], "rb") as reader, open(replies[1], "wb") as writer:
                    _serve(reader, writer)
            finally:
                os._exit(0)
        os.close(requests[0])
        os.close(replies[1])
        self._writer = open(requests[1], "wb")  # noqa: SIM115
        self._reader = open(replies[0], "rb")  # noqa: SIM115

    @property
    def is_waiting(self) -> bool:
        return not self._writer.closed

    def call(self, function: Callable[..., str], *arguments: Any) -> str:
        """Raises `ChildError`."""
        with suppress(BrokenPipeError), self._writer:
            self._writer.write(_request(function, arguments))
        reply = self._reader.read()
        return _result(reply, 0 if reply else self._wait())

    def end(self) -> None:
        if self._id:
            with suppress(ProcessLookupError):
                os.kill(self._id, _SIGKILL)
            self._wait()
        self._writer.close()
        self._reader.close()

    def _wait(self) -> int:
        process, self._id = self._id, 0
        try:
            return os.waitstatus_to_exitcode(os.waitpid(process, 0)[1])
        except ChildProcessError:  # whoever started us ignores SIGCHLD
            return 0


def _request(function: Callable[..., str], arguments: tuple[Any, ...]) -> bytes:
    return marshal.dumps((function.__module__, function.__name__, arguments))


def _serve(reader: BinaryIO, writer: BinaryIO) -> None:
    module, name, arguments = marshal.loads(reader.read())
    try:
        reply = getattr(import_module(module), name)(*arguments), ""
    except Exception as error:
        reply = None, str(error) or repr(error)
    writer.write(marshal.dumps(reply))


def _result(reply: bytes, status: int, log: str = "") -> str:
    try:
        result, problem = marshal.loads(reply)
    except (EOFError, ValueError, TypeError):  # the child died before it had answered
        result, problem = None, ""
    if not isinstance(result, str):
        raise ChildError(log + problem, status)
    return result


if __name__ == "__main__":
    if sys.platform != "win32":
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))  # the parent reports LLVM's abort
    _serve(sys.stdin.buffer, sys.stdout.buffer)
