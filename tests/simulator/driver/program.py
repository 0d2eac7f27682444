"""Starts a program on the stand-in driver, and answers its calls until it ends."""

import os
import socket
import struct
import subprocess
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory, TemporaryFile

from .memory import REGION_BYTES, SHARED_START, Memory

_RETURN, _READ, _WRITE, _PRINT = range(4)
_CALL = struct.Struct("8Q")


class Program:
    """The other end of libcuda.c, during a call."""

    def __init__(self, line):
        self._line = line
        self._input = line.makefile("rb")

    def next_call(self):
        """The function's number, the thread's context and six registers; None at the end."""
        call = self._input.read(_CALL.size)
        return _CALL.unpack(call) if call else None

    def read(self, address, size):
        if not size:
            return b""
        self._order(_READ, address, size)
        if len(data := self._input.read(size)) < size:
            raise ConnectionError
        return data

    def read_text(self, address):
        text = b""
        while b"\0" not in text[-4096:]:  # a page at a time, as the next may not be mapped
            text += self.read(address + len(text), 4096 - (address + len(text)) % 4096)
        return text.partition(b"\0")[0].decode()

    def write(self, address, data):
        self._order(_WRITE, address, len(data), data)

    def print(self, text):
        self._order(_PRINT, 0, len(data := text.encode()), data)

    def answer(self, status):
        self._order(_RETURN, 0, status)

    def close(self):
        self._input.close()
        self._line.close()

    def _order(self, order, address, value, data=b""):
        self._line.sendall(struct.pack("3Q", order, address, value) + data)


@cache
def _library_folder(names):
    folder = TemporaryDirectory(prefix="simulated-libcuda-")
    functions = "".join(f"FORWARD({number}, {name})" for number, name in enumerate(names))
    macros = {"FUNCTIONS": functions, "SHARED_START": SHARED_START, "REGION_BYTES": REGION_BYTES}
    flags = ["-shared", "-fPIC", *(f"-D{name}={value}" for name, value in macros.items())]
    source = Path(__file__).with_name("libcuda.c")
    subprocess.run(["cc", *flags, source, "-o", f"{folder.name}/libcuda.so.1"], check=True)
    return folder


def run_program(command, names, serve, env, cwd):
    """`names` are the driver's functions, and `serve` answers their calls."""
    env = dict(os.environ if env is None else env)
    ours, theirs = socket.socketpair()
    program = Program(ours)
    with Memory(program) as memory, TemporaryFile() as output, TemporaryFile() as errors:
        folders = [_library_folder(names).name, *filter(None, [env.get("LD_LIBRARY_PATH")])]
        env |= {"LD_LIBRARY_PATH": os.pathsep.join(folders)}
        env |= {"SIMULATOR_SOCKET": str(theirs.fileno()), "SIMULATOR_MEMORY": str(memory.file)}
        with theirs:
            shared = theirs.fileno(), memory.file
            process = subprocess.Popen(
                command, env=env, cwd=cwd, stdout=output, stderr=errors, pass_fds=shared
            )
        try:
            try:
                serve(program, memory)
            except ConnectionError:
                program.close()  # it has crashed, and its status says how
            process.wait()
        finally:
            process.kill()
            process.wait()
            program.close()
        output.seek(0), errors.seek(0)
        texts = [each.read().decode(errors="replace") for each in (output, errors)]
    return subprocess.CompletedProcess(command, process.returncode, *texts)
