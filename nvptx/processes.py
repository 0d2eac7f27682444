"""Calls a function in a child process, for LLVM's sake: it is slow to load, its options last as
long as the process, and it ends the process on many faults.

Its arguments and its result must be plain data, since they may go through a pipe.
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
    child = Fork(lambda _, replies: replies.write(_outcome(function, arguments)))
    try:
        reply = child.replies.read()
        return _result(reply, 0 if reply else child.wait())
    finally:
        child.end()


def call_in_new_python(function: Callable[..., str], *arguments: Any) -> str:
    """Safe in any program. Raises `ChildError`, or `OSError` if Python cannot be started."""
    import subprocess

    search_path = os.pathsep.join(map(os.path.abspath, sys.path))
    run = subprocess.run(
        [sys.executable, "-P", "-m", __name__],
        input=marshal.dumps((function.__module__, function.__name__, arguments)),
        capture_output=True,
        env=os.environ | {"PYTHONPATH": search_path},
        check=False,
    )
    return _result(run.stdout, run.returncode, run.stderr.decode(errors="replace"))


class Fork:
    """A copy of this process, which gives `serve` its ends of two pipes: requests and replies.

    It starts at once, but only a program with one thread may make one. Importing `multiprocessing`
    for this would take much of the time that it saves.
    """

    def __init__(self, serve: Callable[[BinaryIO, BinaryIO], object]) -> None:
        requests, replies = os.pipe(), os.pipe()
        self._id = os.fork()
        if not self._id:
            try:
                os.close(requests[1])
                os.close(replies[0])
                with open(requests[0], "rb") as reader, open(replies[1], "wb") as writer:
                    serve(reader, writer)
            finally:
                os._exit(0)
        os.close(requests[0])
        os.close(replies[1])
        self.requests = open(requests[1], "wb")  # noqa: SIM115
        self.replies = open(replies[0], "rb")  # noqa: SIM115

    def end(self) -> None:
        if self._id:
            with suppress(ProcessLookupError):
                os.kill(self._id, _SIGKILL)
            self.wait()
        self.requests.close()
        self.replies.close()

    def wait(self) -> int:
        process, self._id = self._id, 0
        try:
            return os.waitstatus_to_exitcode(os.waitpid(process, 0)[1])
        except ChildProcessError:  # whoever started us ignores SIGCHLD
            return 0


def _outcome(function: Callable[..., str], arguments: tuple[Any, ...]) -> bytes:
    try:
        return marshal.dumps((function(*arguments), ""))
    except Exception as error:
        return marshal.dumps((None, str(error) or repr(error)))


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
    module, name, arguments = marshal.loads(sys.stdin.buffer.read())
    sys.stdout.buffer.write(_outcome(getattr(import_module(module), name), arguments))
